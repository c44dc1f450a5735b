"""The section from which a reader can repeat the study and credit its sources."""

from tweetspacy.study import provenance
from tweetspacy.study.blocks import Block, Section, Table, Text
from tweetspacy.study.columns import chosen_period
from tweetspacy.study.findings import FALSE_ALARM, MIN_TEXTS
from tweetspacy.study.study import Row, Study

_METHOD = (
    "A share is of the tweets for which its field is known, copies included. Its 95% interval is "
    "Wilson's, widened for copies. It covers sampling error, and not how the corpus was collected "
    "or one author's many tweets. Unless a share is said to be corrected, it does not cover the "
    "model's error. Times are in UTC, and weeks start on Monday.",
    f"A finding is stated only if it rests on {MIN_TEXTS} distinct texts on each side, and its "
    "p-value, times the number of comparisons from which it was picked, is at most "
    f"{FALSE_ALARM}. In these tests, all the copies of a text count as one. No clear evidence of "
    "a difference does not show that there is none, and no finding shows a cause.",
    "A corrected share comes from a random sample that people coded, by prediction-powered "
    "inference (Angelopoulos et al. 2023). Words, trends, topics and rules are found within each "
    "language.",
    "Emotion words follow Drias and Drias (2020): a group's score is the sum of the lexicon's "
    "weights for an emotion, over its count of all words.",
)
_CREDITS = (
    ("Emotion scores and patterns", "H. H. Drias and Y. Drias (2020), Mining Twitter Data on "
     "COVID-19 for Sentiment Analysis and Frequent Patterns Discovery, "
     "doi:10.1101/2020.05.08.20090464"),
    ("Lexicon", "The NRC Word-Emotion Association Lexicon, by Saif M. Mohammad and Peter "
     "D. Turney (2013), National Research Council Canada. For non-commercial use. The "
     "default lexicon reweights it on SemEval-2018 Task 1 (Mohammad et al. 2018)"),
    ("Shipped models", "Trained on SemEval-2017 Task 4 (Rosenthal et al. 2017), SemEval-2018 Task "
     "1, TweetEval (Barbieri et al. 2020), Tweebank (Liu et al. 2018), MultiLexNorm (van der Goot "
     "et al. 2021) and other data. Each model's card has its credits and terms"),
    ("Software", "tweetspacy, on spaCy. Charts by Apache ECharts 6.1.0 (Apache-2.0). Borders from "
     "Natural Earth"),
)  # fmt: skip


def methods(study: Study) -> Section:
    """Inputs, counts left out, settings, versions and credits."""
    omitted = provenance.left_out(study)
    settings = _study_settings(study) + provenance.pipeline_settings(study)
    credits = [{"for": part, "credit": credit} for part, credit in _CREDITS]
    blocks: list[Block] = [
        *map(Text, _METHOD),
        Table("Inputs", provenance.inputs(study)),
        Table("Left out", omitted) if omitted else Text("No record was left out."),
        Table("Credits", credits),
        Table("Settings", settings, folded=True),
        Table("Versions", provenance.versions(study), folded=True),
    ]
    return Section("Methods", blocks)


def _study_settings(study: Study) -> list[Row]:
    options = study.options
    chosen = {f"filter.{name}": value for name, value in provenance.filter_settings(study).items()}
    chosen |= {"period": chosen_period(study), "collected_by": options.collected_by}
    chosen |= {f"region.{name}": codes for name, codes in options.regions.items()}
    if cases := options.cases:
        chosen |= {
            "cases.file": cases.path.name if cases.path else (),
            "cases.counts": "cumulative" if cases.cumulative else "daily",
            "cases.countries": tuple(cases.countries),
            "cases.all_tweets": cases.all_tweets,
            "cases.measure": cases.measure,
            "cases.max_lag": cases.max_lag,
        }
    return [{"setting": name, "value": value} for name, value in chosen.items() if value != ()]
