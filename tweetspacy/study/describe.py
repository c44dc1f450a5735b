"""How many tweets there are, and their sources, languages and countries."""

from collections import Counter
from typing import Any, NamedTuple

from tweetspacy.study.names import country_name, language_name
from tweetspacy.study.study import Row, Study, shared


class Cell(NamedTuple):
    """What a group of tweets have in common."""

    day: str | None
    country: str | None
    lang: str | None
    source: str | None
    is_retweet: int
    in_language: int | None
    informative: int | None


@shared
def cells(study: Study) -> dict[Cell, int]:
    """The number of tweets in each cell. Counting here is quicker than SQLite's GROUP BY."""
    counted = Counter(
        study.select(
            "substr(t.created_at, 1, 10), t.country, t.lang, t.source, t.is_retweet, "
            "a.in_language, a.informative >= 0.5"
        )
    )
    return {Cell._make(cell): count for cell, count in counted.items()}


def tally(study: Study, field: str) -> Counter[Any]:
    """The number of tweets with each value of a `Cell` field. None is the unknown value."""
    counts: Counter[Any] = Counter()
    at = Cell._fields.index(field)
    for cell, count in cells(study).items():
        counts[cell[at]] += count
    return counts


def overview(study: Study) -> list[Row]:
    """One row of totals. The informative share is of the tweets that were classified."""
    days, places, labels, languages = (
        tally(study, field) for field in ("day", "country", "informative", "in_language")
    )
    dated, classified = days.keys() - {None}, labels[0] + labels[1]
    return [
        {
            "tweets": days.total(),
            "retweets": tally(study, "is_retweet")[1],
            "first_day": min(dated, default=None),
            "last_day": max(dated, default=None),
            "days": len(dated),
            "languages": len(tally(study, "lang").keys() - {None}),
            "countries": len(places.keys() - {None}),
            "without_date": days[None],
            "without_country": places[None],
            "analysed": languages[1],
            "not_annotated": languages[None],
            "classified": classified,
            "informative": labels[1] if classified else None,
            "informative_share": labels[1] / classified if classified else None,
        }
    ]


def sources(study: Study) -> list[Row]:
    """The top clients. Here and below, a share is of the tweets for which the value is known."""
    return [{"source": name, **size} for name, size in _ranked(study, "source")][
        : study.options.top
    ]


def languages(study: Study) -> list[Row]:
    """Every language, by number of tweets."""
    ranked = _ranked(study, "lang")
    return [{"lang": code, "name": language_name(code), **size} for code, size in ranked]


def countries(study: Study) -> list[Row]:
    """Every country, by number of tweets."""
    ranked = _ranked(study, "country")
    return [{"country": code, "name": country_name(code), **size} for code, size in ranked]


def _ranked(study: Study, field: str) -> list[tuple[str, Row]]:
    counts = tally(study, field)
    del counts[None]
    total = counts.total()
    ordered = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [(value, {"tweets": count, "share": count / total}) for value, count in ordered]
