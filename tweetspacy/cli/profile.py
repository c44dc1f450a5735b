"""`tweetspacy profile`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.ingest import with_read_options
from tweetspacy.cli.options import Config, Json, Model, overrides
from tweetspacy.cli.output import note, print_json, print_table
from tweetspacy.readers import ReadOptions

_SHOWN = 50


@with_read_options
def profile(
    context: typer.Context,
    options: ReadOptions,
    inputs: Annotated[list[Path], typer.Argument(help="PAN folders, tweet files, or a database.")],
    model: Model = None,
    config: Config = "arabic",
    as_json: Json = False,
) -> None:
    """Guess each author's traits: Arabic dialect, or whatever --model was trained on."""
    from tweetspacy.components.profile.model import best
    from tweetspacy.corpus import profiling
    from tweetspacy.corpus.authors import read_authors

    component = profiling.load_component(config, model, overrides(context))
    authors = read_authors(inputs, component.profiler.lang, options)
    shown: list[dict[str, Any]] = []
    totals: Counter[tuple[str, str]] = Counter()
    count = 0
    for author, found in profiling.profile(component, authors):
        count += 1
        labels, facts = best(found), {"author": author.name, "tweets": len(author.tweets)}
        totals.update(labels.items())
        if as_json:
            print_json(facts | labels | {"probabilities": found})
        elif count <= _SHOWN:
            cells = {name: _cell(label, found[name]) for name, label in labels.items()}
            shown.append(facts | cells)
    if not as_json:
        cut = f"The first {_SHOWN} of {count:,} authors (--json gives all)"
        print_table(cut if count > _SHOWN else "Authors", shown)
        rows = [
            {"trait": name, "label": label, "authors": n, "percent": round(100 * n / count, 1)}
            for (name, label), n in sorted(totals.items())
        ]
        print_table("Totals", rows)
    note("These are statistical guesses: fit for describing groups, not for judging a person.")


def _cell(label: str, shares: dict[str, float]) -> str:
    return f"{label} {shares[label]:.0%}" if len(shares) > 1 else label
