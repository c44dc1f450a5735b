"""`tweetspacy sample` and `tweetspacy validate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json, print_scores, print_table, say

_MEASURES = {
    "accuracy": "The model agrees with the coders",
    "alpha": "Krippendorff's alpha, model and coders",
    "coders_alpha": "Krippendorff's alpha, among coders",
    "tied": "Ties among coders, left out here",
}


@with_filters
def sample(
    filters: Any,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .csv or .xlsx file.")],
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="Tweets to draw.")] = 300,
    seed: Annotated[int, typer.Option(help="The same seed draws the same tweets.")] = 0,
    db: Db = DEFAULT_DB,
) -> None:
    """Write a random sample of tweets for people to label, without the model's answers."""
    from tweetspacy.corpus.coding import write_sample
    from tweetspacy.store import open_store

    with open_store(db, write=True) as store:
        drawn = write_sample(store, output, size, filters, seed)
    note(
        f"Wrote {drawn:,} tweets to {output}. Fill in `label`, then run "
        f"`tweetspacy validate {output} --db {db}`."
    )


def validate(
    sheets: Annotated[list[Path], typer.Argument(help="Coded sheets that `sample` wrote.")],
    field: Annotated[str, typer.Option(help="The field that was coded.")] = "sentiment",
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Check a field against people's labels, and correct the corpus's shares by them."""
    from tweetspacy.corpus import coding
    from tweetspacy.store import open_store

    with open_store(db, write=True) as store:
        found = coding.validate(store, sheets, field)
    if as_json:
        return print_json(found)
    say(
        f"{found['coded']:,} tweets, from {found['coders']} coder(s), stand for "
        f"{found['tweets']:,} scored ones"
        + (f" that match {found['filter']}." if found["filter"] else ".")
        + (f" {found['unscored']:,} more have no {field}." if found["unscored"] else "")
    )
    measured = {_MEASURES[name]: value for name, value in found["agreement"].items()}
    print_scores("Agreement", {name: v for name, v in measured.items() if v is not None}, False)
    print_table("Coders (rows) against the model (columns)", map(_flat, found["confusion"]))
    print_table("Shares, with 95% intervals", map(_readable, found["shares"]))


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    return {" ": ": ".join(filter(None, (row.get("label"), row["coded"])))} | row["model"]


def _readable(row: dict[str, Any]) -> dict[str, str]:
    return {
        "value": row["value"],
        "corrected": "{share:.1%} ({low:.1%} to {high:.1%})".format(**row),
        "model alone": "{model:.1%}".format(**row),
        "coders alone": "{coded:.1%} ({coded_low:.1%} to {coded_high:.1%})".format(**row),
    }
