"""What the page opens with: what the corpus is, how much was scored, and what to beware of."""

from typing import NamedTuple

from tweetspacy.report.sections.timeline import cap_warning
from tweetspacy.report.wording import listed, long_date, percent, plural
from tweetspacy.study import describe, provenance, reasons
from tweetspacy.study.columns import column, read, texts
from tweetspacy.study.labels import viral_texts
from tweetspacy.study.names import language_name
from tweetspacy.study.study import Study

MAX_NAMED = 3


class Opening(NamedTuple):
    scope: str
    totals: dict[str, str]
    scored: str
    warnings: list[str]


def opening(study: Study) -> Opening:
    """The lines above the findings."""
    (row,) = describe.overview(study)
    tweets, annotated = row["tweets"], row["tweets"] and not row["not_annotated"]
    days = dict.fromkeys(long_date(day) for day in (row["first_day"], row["last_day"]) if day)
    files = [provenance.file_name(path) for path in read(study, study.fields["file"].sql).values]
    named = len(files) <= MAX_NAMED and not study.options.pseudonyms
    source = listed(files) if named else plural(len(files), "file")
    totals = {"Tweets": f"{tweets:,}"}
    if annotated:
        totals["Distinct texts"] = f"{texts(study).max() + 1:,}"
        totals["Scored"] = percent(row["analysed"] / tweets)
    if row["retweets"]:
        totals["Retweets"] = percent(row["retweets"] / tweets)
    counts = {"Authors": len(column(study, "author").values), "Languages": row["languages"]}
    totals |= {
        name: f"{n:,}" for name, n in (counts | {"Countries": row["countries"]}).items() if n > 1
    }
    scope = ", ".join(filter(None, [" to ".join(days), f"from {source}" if files else ""]))
    cut_short = provenance.cut_short(study)
    warnings = [
        f"Only a part of {plural(cut_short, 'file')} was read." if cut_short else "",
        reasons.NOT_ANNOTATED if row["not_annotated"] else "",
        "Only the first copy of each text is counted." if study.options.count_once else "",
        _viral(study) if annotated else "",
        cap_warning(study),
    ]
    return Opening(scope, totals, _scored(study) if annotated else "", list(filter(None, warnings)))


def _scored(study: Study) -> str:
    (row,) = describe.overview(study)
    if row["analysed"] == row["tweets"]:
        return ""
    skipped = read(study, "a.in_language").holding(0)
    languages = column(study, "lang").within(skipped).commonest(MAX_NAMED)
    counts = zip(languages.values, languages.counts().tolist(), strict=True)
    most = listed(f"{language_name(code)} ({count:,})" for code, count in counts if count)
    return (
        f"{row['analysed']:,} of the {plural(row['tweets'], 'tweet')} were scored. The findings on "
        f"words and labels leave out the rest{f', such as those in {most}' if most else ''}."
    )


def _viral(study: Study) -> str:
    if not (viral := viral_texts(study)):
        return ""
    return (
        f"One text has {viral[0]['copies']:,} copies, {percent(viral[0]['share'])} of the tweets. "
        "Copies count in shares, but only once as evidence. --count-once leaves them out."
    )
