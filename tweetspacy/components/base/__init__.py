"""What every component builds on: the batch, the pipes, caches and model files."""

from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.components.base.batch import Batch
    from tweetspacy.components.base.pipes import ArrayPipe, BatchPipe, Saved
    from tweetspacy.components.modelfile import ModelFile

__all__ = ["ArrayPipe", "Batch", "BatchPipe", "ModelFile", "Saved"]

_HOMES = dict.fromkeys(__all__, "pipes") | {"Batch": "batch"}

__getattr__ = lazy_names(__name__, _HOMES)
