"""`train profile` and `evaluate profile`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import note, print_json, print_table

Data = Annotated[list[Path], typer.Argument(help="PAN folders with truth.txt, or labelled tables.")]
Traits = Annotated[
    list[str] | None,
    typer.Option("--trait", help="A trait's column. Repeat it for more. Default: all."),
]
Text = Annotated[str | None, typer.Option("--text", help="A table's column with the tweets.")]
AuthorColumn = Annotated[
    str | None, typer.Option("--author", help="A table's column with the authors.")
]
Lang = Annotated[
    str | None,
    typer.Option(help="The language, such as ar. `profile` then skips tweets marked as another."),
]


def train(
    context: typer.Context,
    data: Data,
    output: options.Output,
    trait: Traits = None,
    text: Text = None,
    author: AuthorColumn = None,
    lang: Lang = None,
    config: options.Config = "arabic",
    as_json: options.Json = False,
) -> None:
    """Train an author profiler, for any language and any traits."""
    from tweetspacy.corpus import profiling
    from tweetspacy.corpus.authors import read_labelled

    component = profiling.load_component(config, overrides=options.overrides(context))
    authors = read_labelled(data, trait or (), text, author)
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


def evaluate(
    context: typer.Context,
    data: Data,
    model: options.Model = None,
    trait: Traits = None,
    text: Text = None,
    author: AuthorColumn = None,
    config: options.Config = "arabic",
    as_json: options.Json = False,
) -> None:
    """Score an author profiler on labelled authors. An answer of `unknown` counts as wrong."""
    from tweetspacy.corpus import profiling
    from tweetspacy.corpus.authors import read_labelled

    component = profiling.load_component(config, model, options.overrides(context))
    scores = profiling.evaluate(component, read_labelled(data, trait or (), text, author))
    if as_json:
        print_json(scores)
    else:
        print_table("Scores", ({"trait": name, **found} for name, found in scores.items()))
