"""Train and score text classifiers on labelled files. Plugins may use these names too."""

from tweetspacy.classification.jobs import evaluate, pipeline_config, train
from tweetspacy.classification.reading import read_labelled
from tweetspacy.components.classifier.component import categories_contribution
from tweetspacy.components.classifier.examples import INFORMATIVE, Labelled

__all__ = [
    "INFORMATIVE",
    "Labelled",
    "categories_contribution",
    "evaluate",
    "pipeline_config",
    "read_labelled",
    "train",
]
