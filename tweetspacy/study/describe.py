"""How many tweets there are, and their sources, languages and countries."""

from tweetspacy.study.columns import column, hours, preload, read
from tweetspacy.study.names import country_name, language_name
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.values.fields import THRESHOLD


@shared
def overview(study: Study) -> list[Row]:
    """One row of totals. The informative share is of the tweets that were classified."""
    preload(study, ["hour", "country", "is_retweet", "lang"])
    times, places, read_in_full = hours(study), column(study, "country"), analysed(study)
    days, tweets = sorted({hour[:10] for hour in times.values}), len(times.known)
    label = study.fields.get("informative")
    labels = read(study, f"{label.sql} >= {THRESHOLD}" if label and label.is_result else "NULL")
    classified, informative = len(labels.codes), int(labels.holding(1).sum())
    return [
        {
            "tweets": tweets,
            "retweets": int(column(study, "is_retweet").holding(1).sum()),
            "first_day": days[0] if days else None,
            "last_day": days[-1] if days else None,
            "days": len(days),
            "languages": len(column(study, "lang").values),
            "countries": len(places.values),
            "without_date": tweets - len(times.codes),
            "without_country": tweets - len(places.codes),
            "analysed": read_in_full,
            "not_annotated": tweets - len(read(study, "a.in_language").codes),
            "classified": classified,
            "informative": informative if classified else None,
            "informative_share": informative / classified if classified else None,
        }
    ]


def analysed(study: Study) -> int:
    """How many tweets are in a language that a pipeline read."""
    return int(read(study, "a.in_language").holding(1).sum())


def sources(study: Study) -> list[Row]:
    """The top clients. Here and below, a share is of the tweets for which the value is known."""
    return [{"source": name, **size} for name, size in _ranked(study, "source", study.options.top)]


def languages(study: Study) -> list[Row]:
    """Every language, by number of tweets."""
    ranked = _ranked(study, "lang")
    return [{"lang": code, "name": language_name(code), **size} for code, size in ranked]


def countries(study: Study) -> list[Row]:
    """Every country, by number of tweets."""
    ranked = _ranked(study, "country")
    return [{"country": code, "name": country_name(code), **size} for code, size in ranked]


def _ranked(study: Study, field: str, top: int | None = None) -> list[tuple[str, Row]]:
    found = column(study, field).commonest(top)
    total = int(found.known.sum())
    counts = zip(found.values, found.counts().tolist(), strict=True)
    return [(value, {"tweets": count, "share": count / total}) for value, count in counts]
