"""The section from which a reader can repeat the study and credit its sources."""

from tweetspacy.study import provenance, timeline
from tweetspacy.study.blocks import Block, Section, Table, Text
from tweetspacy.study.study import Row, Study

_METHOD = (
    "The study follows Drias and Drias (2020). A group's emotion score is its count of that "
    "emotion's words over its count of all words, with each word weighted as the lexicon weighs "
    "it. The 95% intervals treat each distinct text as one independent observation, so retweets "
    "count in a score but do not narrow its interval. They cover sampling error only, and not the "
    "lexicon's mistakes or the way in which the corpus was collected. Times are in UTC, and weeks "
    "start on Monday."
)
_CREDITS = (
    ("Method", "H. H. Drias and Y. Drias (2020), Mining Twitter Data on COVID-19 for Sentiment "
     "Analysis and Frequent Patterns Discovery, doi:10.1101/2020.05.08.20090464"),
    ("Lexicon", "The NRC Word-Emotion Association Lexicon, by Saif M. Mohammad and Peter "
     "D. Turney (2013), National Research Council Canada. For non-commercial use. The "
     "default lexicon reweights it on SemEval-2018 Task 1 (Mohammad et al. 2018)"),
    ("Shipped models", "Trained on Tweebank (Liu et al. 2018), MultiLexNorm (van der Goot et al. "
     "2021), WNUT-2020 Task 2 (Nguyen et al. 2020) and other data. Each model's card has its "
     "credits and terms"),
    ("Software", "tweetspacy, on spaCy. Charts by Apache ECharts 6.1.0 (Apache-2.0). Borders from "
     "Natural Earth"),
)  # fmt: skip


def methods(study: Study) -> Section:
    """Inputs, counts left out, settings, versions and credits."""
    omitted = provenance.left_out(study)
    settings = _study_settings(study) + provenance.pipeline_settings(study)
    credits = [{"for": part, "credit": credit} for part, credit in _CREDITS]
    blocks: list[Block] = [
        Text(_METHOD),
        Table("Inputs", provenance.inputs(study)),
        Table("Left out", omitted) if omitted else Text("No record was left out."),
        Table("Credits", credits),
        Table("Settings", settings, folded=True),
        Table("Versions", provenance.versions(study), folded=True),
    ]
    return Section("Methods", blocks)


def _study_settings(study: Study) -> list[Row]:
    options = study.options
    chosen = {f"filter.{name}": value for name, value in study.filters.settings().items()}
    chosen |= {"period": timeline.chosen_period(study), "collected_by": options.collected_by}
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
