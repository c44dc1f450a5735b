"""The section on emotion words, as a lexicon scores them."""

from dataclasses import replace

from tweetspacy.report import comparing
from tweetspacy.report.comparing import BOUNDS, SCORE, per_100_words
from tweetspacy.report.wording import listed, percent, plural, quoted
from tweetspacy.study import reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section
from tweetspacy.study.columns import hours
from tweetspacy.study.emotions import emotion_drivers, lead, overall_emotions, scores
from tweetspacy.study.findings import MIN_TEXTS, Finding
from tweetspacy.study.labels import scored, tone
from tweetspacy.study.study import Row, Study
from tweetspacy.values.records import EMOTIONS

SENTIMENTS = ("negative", "positive")
_WORDING = "A lexicon counts words, and misses much of what they mean."


def emotions(study: Study) -> Section:
    """The ten scores, the words behind them, and their course over time.

    Where a trained model gives the tone, the lexicon gives no findings beside it.
    """
    if not (overall := overall_emotions(study)):
        raise NoData(reasons.no_emotions(study))
    rows = [per_100_words(row, "score", ("score", *BOUNDS)) for row in overall]
    rows.sort(key=lambda row: -row[SCORE])
    base = f"{plural(rows[0]['words'], 'word')} in {plural(rows[0]['tweets'], 'tweet')}"
    if rows[0]["tweets"] < scored(study).sum():
        base += " of the lexicon's language"
    blocks: list[Block] = [
        Chart(
            "Emotion words", rows, "emotion", SCORE, interval=BOUNDS,
            note=f"The lexicon's weights, added up and given for every 100 words, with 95% "
            f"intervals. They are not shares of tweets. Base: {base}. {_WORDING}"
            + " For the tweets' tone, go by the model above." * bool(tone(study)),
            lead=not tone(study) and rows[0]["tweets"] >= MIN_TEXTS,
        )
    ]  # fmt: skip
    findings = [] if tone(study) else _leaders(study, rows, base)
    if hours(study).values:
        blocks += [b for b in [comparing.course(study, scores(study))] if isinstance(b, Chart)]
        findings += [] if tone(study) else [comparing.change(study, scores(study))]
    if drivers := emotion_drivers(study):
        blocks.append(
            Chart(
                "The words behind each score", drivers, "word", "share", facet="emotion",
                percent=["share"],
                note="Each word's share of the score. Check here whether a score rests on a word "
                "that has another sense in this corpus.",
            )
        )  # fmt: skip
    return Section("Emotion words", blocks, findings)


def _leaders(study: Study, rows: list[Row], base: str) -> list[Finding]:
    more, less = (row for row in rows if row["emotion"] in SENTIMENTS)
    first, second, *_ = (row for row in rows if row["emotion"] not in SENTIMENTS)
    words = [row for row in emotion_drivers(study) if row["emotion"] == first["emotion"]][:3]
    source = (
        f"{percent(sum(row['share'] for row in words))} of it comes from "
        f"{listed(quoted(row['word']) for row in words)}."
    )
    pairs = len(EMOTIONS[:-2]) * (len(EMOTIONS[:-2]) - 1) // 2
    return [
        Finding(
            f"The words are more {more['emotion']} than {less['emotion']}: they weigh "
            f"{more[SCORE]:.2f} against {less[SCORE]:.2f} per 100 words.",
            base=base, evidence=lead(study, more["emotion"], less["emotion"]), caveat=_WORDING,
            question="whether the words are more negative or more positive",
        ),
        Finding(
            f"{first['emotion'].title()} words weigh most of the eight emotions: "
            f"{first[SCORE]:.2f} per 100 words, against {second[SCORE]:.2f} "
            f"for {second['emotion']}.",
            base=base, caveat=source if words else "", question="which emotion's words weigh most",
            evidence=replace(lead(study, first["emotion"], second["emotion"]), comparisons=pairs),
        ),
    ]  # fmt: skip
