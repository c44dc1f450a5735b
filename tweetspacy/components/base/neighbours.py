"""What the other components of a pipeline set, so that ours can leave it to them."""

import weakref
from collections.abc import Callable
from typing import Any

from spacy.language import Language


class SetElsewhere:
    """Is true while a component of another factory is enabled and assigns `attribute`.

    It looks again whenever the pipeline has changed, since components come and go.
    """

    def __init__(self, nlp: Language, factory: str, attribute: str) -> None:
        self._nlp, self._factory, self._attribute = weakref.ref(nlp), factory, attribute
        self._seen: list[tuple[str, Any]] = []
        self._answer = False

    def __bool__(self) -> bool:
        if (nlp := self._nlp()) is None:
            return False
        if (pipeline := nlp.pipeline) != self._seen:
            metas = map(nlp.get_pipe_meta, nlp.pipe_names)
            others = (meta for meta in metas if meta.factory != self._factory)
            self._answer = any(self._attribute in meta.assigns for meta in others)
            self._seen = pipeline
        return self._answer

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return bool, (bool(self),)
