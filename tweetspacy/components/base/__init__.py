"""What every component builds on: the batch, the pipes, caches and model files."""

from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.components.base.batch import Batch
    from tweetspacy.components.base.outputs import Scores, Spans
    from tweetspacy.components.base.pipes import ArrayPipe, BatchPipe, Saved
    from tweetspacy.components.base.stock import scores_contribution
    from tweetspacy.components.base.typetable import ByType
    from tweetspacy.components.modelfile import ModelFile

__all__ = [
    "ArrayPipe",
    "Batch",
    "BatchPipe",
    "ByType",
    "ModelFile",
    "Saved",
    "Scores",
    "Spans",
    "scores_contribution",
]

_HOMES = dict.fromkeys(__all__, "pipes") | {
    "Batch": "batch",
    "ByType": "typetable",
    "Scores": "outputs",
    "Spans": "outputs",
    "scores_contribution": "stock",
}

__getattr__ = lazy_names(__name__, _HOMES)
