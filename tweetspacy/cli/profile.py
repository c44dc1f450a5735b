"""`tweetspacy profile`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tweetspacy.cli.ingest import with_read_options
from tweetspacy.cli.options import Config, Json, Model, overrides
from tweetspacy.cli.output import note, print_json, print_table, working
from tweetspacy.components.profile.task import FACTORY
from tweetspacy.learning.tasks import configured
from tweetspacy.readers import ReadOptions

if TYPE_CHECKING:
    from tweetspacy.components.profile.component import TweetProfile
    from tweetspacy.components.profile.model import Profile
    from tweetspacy.readers.authors import Author

_SHOWN = 50
_BATCH = 200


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
    from tweetspacy.corpus.authors import read_authors
    from tweetspacy.pipeline import load

    component = configured(load(config, overrides(context)), FACTORY, model=model)
    authors = read_authors(inputs, component.profiler.lang, options)
    shown: list[dict[str, Any]] = []
    totals: Counter[tuple[str, str]] = Counter()
    count = 0
    with nullcontext() if as_json else working("Profiling"):
        for author, found in _profiles(component, authors):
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


def _profiles(
    component: "TweetProfile", authors: Iterator["Author"]
) -> Iterator[tuple["Author", "Profile"]]:
    while batch := list(islice(authors, _BATCH)):
        yield from zip(batch, component.predict([author.text for author in batch]), strict=True)


def _cell(label: str, shares: dict[str, float]) -> str:
    return f"{label} {shares[label]:.0%}" if len(shares) > 1 else label
