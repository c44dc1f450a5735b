"""What the other components of a pipeline set, so that ours can leave it to them."""

import weakref
from collections.abc import Callable
from typing import Any

from spacy.language import Language


class SetElsewhere:
    """Is true while a component of another factory is enabled and assigns `attribute`.

    It asks each time, since components come and go after a factory has run.
    """

    def __init__(self, nlp: Language, factory: str, attribute: str) -> None:
        self._nlp, self._factory, self._attribute = weakref.ref(nlp), factory, attribute

    def __bool__(self) -> bool:
        if (nlp := self._nlp()) is None:
            return False
        metas = map(nlp.get_pipe_meta, nlp.pipe_names)
        return any(self._attribute in m.assigns and m.factory != self._factory for m in metas)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return bool, (bool(self),)
