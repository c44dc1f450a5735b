"""A scikit-learn transformer from tweets to numbers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data
from spacy.language import Language

from tweetspacy import pipeline
from tweetspacy.api.rows import batches, text_of
from tweetspacy.components.base import Batch, runner
from tweetspacy.components.encoder.component import encoded, encoder_of
from tweetspacy.configuration import config_path
from tweetspacy.errors import ConfigError


class TweetFeatures(TransformerMixin, BaseEstimator):
    """Each tweet's numeric fields, such as `sentiment_negative`, and the encoder's vector of it.

    It takes a column of texts, or a table of such columns, and reads a missing text as an empty
    one. Nothing is learned in `fit`. `config` and `lang` are as for `tweetspacy.load`.
    """

    def __init__(
        self, config: str | Path = "default", *, lang: str | None = None, vectors: bool = True
    ) -> None:
        self.config = config
        self.lang = lang
        self.vectors = vectors

    def fit(self, X: Any, y: object = None) -> Self:
        self._table(X, reset=True)
        self.names_ = list(self._columns(runner.run(self._nlp(), [""])))
        if not self.names_:
            raise ConfigError(f"The config {self.config} has no component that gives numbers.")
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        table = self._table(X, reset=False)
        texts = [text_of(cell) or "" for cell in table.ravel().tolist()]
        features, done = np.empty((len(texts), len(self.names_))), 0
        for batch in batches(texts, self._nlp()):
            columns = self._columns(batch)
            own = np.array([columns[name] for name in self.names_], float)
            features[done : done + len(batch)] = np.nan_to_num(own.T)
            done += len(batch)
        return features.reshape(len(table), -1)

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> np.ndarray:
        """The fields' names. With several columns of text, each starts with its column's."""
        check_is_fitted(self)
        unnamed = [f"x{n}" for n in range(self.n_features_in_)]
        known = list(getattr(self, "feature_names_in_", unnamed))
        given = known if input_features is None else list(input_features)
        if hasattr(self, "feature_names_in_") and given != known:
            raise ValueError(f"input_features is not equal to feature_names_in_: {known}")
        if len(given) != len(known):
            raise ValueError(f"input_features should have length equal to {len(known)}.")
        starts = [f"{column}__" for column in given] if len(given) > 1 else [""]
        return np.array([start + name for start in starts for name in self.names_], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags

    def _table(self, X: Any, reset: bool) -> np.ndarray:
        if isinstance(X, list | tuple):
            X = np.array(X, object)  # As strings, every text would take the room of the longest.
        if getattr(X, "ndim", 2) == 1 and np.asarray(X).dtype.kind in "OUT":
            X = np.asarray(X)[:, None]
        return validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)

    def _nlp(self) -> Language:
        return _load(str(self.config), self.lang, config_path(self.config).stat().st_mtime_ns)

    def _columns(self, batch: Batch) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        nlp = self._nlp()
        for contribution in pipeline.contributions(nlp).values():
            if names := [f.name for f in contribution.declared() if f.type in (int, float)]:
                values = contribution.rows(batch).values
                columns |= {name: values[name] for name in names}
        if self.vectors and (encoder := encoder_of(nlp)):
            vectors = encoded(batch, encoder).vectors
            columns |= {f"vector_{n}": column for n, column in enumerate(vectors.T)}
        return columns


@lru_cache(maxsize=2)
def _load(config: str, lang: str | None, changed_at: int) -> Language:
    """A search's many clones share one pipeline, and a pickled transformer holds none."""
    return pipeline.load(config, lang=lang)
