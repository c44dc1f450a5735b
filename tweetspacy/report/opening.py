"""What the page opens with: what the corpus is, how much was scored, and what to beware of."""

from typing import NamedTuple

import numpy as np

from tweetspacy.report.sections.timeline import cap_warning
from tweetspacy.report.wording import listed, percent, plural, span
from tweetspacy.study import describe, provenance, reasons
from tweetspacy.study.columns import column, read, read_as, texts
from tweetspacy.study.labels import scored, viral_texts
from tweetspacy.study.names import language_name
from tweetspacy.study.study import Study

MAX_NAMED = 3
MOST = 0.9
NOTABLE = 0.01
"""A smaller share of the tweets is not worth a place among the totals."""


class Opening(NamedTuple):
    scope: str
    totals: dict[str, str]
    scored: str
    warnings: list[str]


def opening(study: Study) -> Opening:
    """The lines above the findings."""
    (row,) = describe.overview(study)
    tweets, annotated = row["tweets"], row["tweets"] and not row["not_annotated"]
    days = span(row["first_day"], row["last_day"], "day") if row["days"] else ""
    files = [provenance.file_name(path) for path in read(study, study.fields["file"].sql).values]
    named = len(files) <= MAX_NAMED and not study.options.pseudonyms
    source = listed(files) if named else plural(len(files), "file")
    totals = {"Tweets": f"{tweets:,}"}
    if annotated:
        totals["Distinct texts"] = f"{texts(study).max() + 1:,}"
        totals["Scored"] = percent(scored(study).mean())
    if row["retweets"] > NOTABLE * tweets:
        totals["Retweets"] = percent(row["retweets"] / tweets)
    counts = {"Authors": len(column(study, "author").values)}
    if column(study, "lang").counts().max(initial=0) < (1 - NOTABLE) * tweets:
        counts["Languages"] = row["languages"]
    totals |= {
        name: f"{n:,}" for name, n in (counts | {"Countries": row["countries"]}).items() if n > 1
    }
    scope = ", ".join(filter(None, [days, f"from {source}" if files else ""]))
    cut_short, failed = provenance.cut_short(study), provenance.failures(study)
    warnings = [
        f"Only a part of {plural(cut_short, 'file')} was read." if cut_short else "",
        reasons.NOT_ANNOTATED if row["not_annotated"] else "",
        f"A component failed on {plural(failed, 'tweet')}." if failed else "",
        "Only the first copy of each text is counted." if study.options.count_once else "",
        _viral(study) if annotated else "",
        cap_warning(study),
    ]
    return Opening(scope, totals, _scored(study) if annotated else "", list(filter(None, warnings)))


def _scored(study: Study) -> str:
    known = scored(study)
    if known.all():
        return ""
    total = f"{known.sum():,} of the {plural(len(known), 'tweet')} were scored"
    if known.mean() > 1 - NOTABLE:
        return f"{total}."
    most = _languages(study, known) if known.mean() < MOST else ""
    read_in = f", including those in {most}" if most else ""
    left = f", such as those in {most}" if (most := _languages(study, ~known)) else ""
    return f"{total}{read_in}. The findings on tone and labels leave out the rest{left}."


def _languages(study: Study, tweets: np.ndarray) -> str:
    languages = read_as(study).within(tweets).commonest(MAX_NAMED)
    counts = zip(languages.values, languages.counts().tolist(), strict=True)
    notable = ((code, count) for code, count in counts if count > NOTABLE * tweets.sum())
    return listed(f"{language_name(code)} ({count:,})" for code, count in notable)


def _viral(study: Study) -> str:
    if not (viral := viral_texts(study)):
        return ""
    return (
        f"One text has {viral[0]['copies']:,} copies, {percent(viral[0]['share'])} of the tweets. "
        "Copies count in shares, but only once as evidence. `--count-once` leaves them out."
    )
