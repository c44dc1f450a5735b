"""`train profile` and `evaluate profile`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import note, print_json, print_table
from tweetspacy.readers import ReadOptions

Data = Annotated[list[Path], typer.Argument(help="PAN folders with truth.txt, or labelled tables.")]
Traits = Annotated[
    list[str] | None,
    typer.Option("--trait", help="A trait's column. Repeat it for more. Default: all."),
]
Lang = Annotated[
    str | None,
    typer.Option(help="The language, such as ar. `profile` then skips tweets marked as another."),
]


def _table_options(
    text_column: Annotated[str | None, typer.Option(help="The text's column.")] = None,
    author_column: Annotated[str | None, typer.Option(help="The author's column.")] = None,
    encoding: Annotated[
        str | None, typer.Option(help="A table's encoding. Default: UTF-8.")
    ] = None,
) -> ReadOptions:
    columns = {"text": text_column, "author": author_column}
    return ReadOptions({part: name for part, name in columns.items() if name}, encoding=encoding)


@options.option_group("table", _table_options)
def train(
    context: typer.Context,
    data: Data,
    table: ReadOptions,
    output: options.Output,
    trait: Traits = None,
    lang: Lang = None,
    config: options.Config = "arabic",
    as_json: options.Json = False,
) -> None:
    """Train an author profiler, for any language and any traits."""
    from tweetspacy.corpus import profiling
    from tweetspacy.corpus.authors import read_labelled

    component = profiling.load_component(config, overrides=options.overrides(context))
    authors = read_labelled(data, trait or (), table)
    output.mkdir(parents=True, exist_ok=True)
    note(f"Training on {len(authors):,} examples.")
    profiling.train(component, authors, lang and lang.lower())
    component.to_disk(output)
    counts = sorted(Counter(pair for found in authors for pair in found.labels.items()).items())
    rows = [{"trait": name, "label": label, "examples": n} for (name, label), n in counts]
    if as_json:
        print_json({"model": output, "examples": len(authors), "labels": rows})
    else:
        print_table("Trained on", rows)
    note(f"Use it with: tweetspacy profile INPUT --model {output}")


@options.option_group("table", _table_options)
def evaluate(
    context: typer.Context,
    data: Data,
    table: ReadOptions,
    model: options.Model = None,
    trait: Traits = None,
    config: options.Config = "arabic",
    as_json: options.Json = False,
) -> None:
    """Score an author profiler on labelled authors. An answer of `unknown` counts as wrong."""
    from tweetspacy.corpus import profiling
    from tweetspacy.corpus.authors import read_labelled

    component = profiling.load_component(config, model, options.overrides(context))
    scores = profiling.evaluate(component, read_labelled(data, trait or (), table))
    if as_json:
        print_json(scores)
    else:
        print_table("Scores", ({"trait": name, **found} for name, found in scores.items()))
