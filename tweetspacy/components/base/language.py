"""A pipeline whose components share one batch, so that each Doc is read and written once.

spaCy hands Docs from component to component, and each of ours then makes a batch of its own.
That gives the same results, and takes a third longer.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from spacy.attrs import ENT_IOB, ENT_TYPE, IDX, LENGTH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.pipes import ArrayPipe, fewer_collections

_USUALLY_READ = (ORTH, SPACY, IDX, LENGTH, POS, TAG, SENT_START, ENT_IOB, ENT_TYPE)


class SharedBatches(Language):
    """Any call that involves another kind of component, or more options, is left to spaCy."""

    def __call__(self, text: str | Doc, *, disable: Iterable[str] = (), **options: Any) -> Doc:
        if options or not (components := self._array_pipes(disable)):
            return super().__call__(text, disable=disable, **options)
        return self._annotate([text], components)[0]

    def pipe(
        self,
        texts: Iterable[Any],
        *,
        batch_size: int | None = None,
        disable: Iterable[str] = (),
        **options: Any,
    ) -> Iterator[Any]:
        is_plain = not any(value for item, value in options.items() if item != "n_process")
        components = self._array_pipes(disable)
        if not (is_plain and components and options.get("n_process", 1) == 1):
            yield from super().pipe(texts, batch_size=batch_size, disable=disable, **options)
            return
        stream = iter(texts)
        while chosen := list(islice(stream, batch_size or self.batch_size)):
            with fewer_collections():
                docs = self._annotate(chosen, components)
            yield from docs

    def _array_pipes(self, disable: Iterable[str]) -> list[ArrayPipe]:
        """The enabled components if they can all share a batch, and otherwise none."""
        enabled = [own for name, own in self.pipeline if name not in disable]
        ours = [own for own in enabled if isinstance(own, ArrayPipe)]
        can_share = len(ours) == len(enabled) and self.default_error_handler is raise_error
        return ours if can_share else []

    def _annotate(self, texts: Sequence[Any], components: Iterable[ArrayPipe]) -> list[Doc]:
        docs = list(map(self._ensure_doc, texts))
        batch = Batch(docs)
        if hasattr(self.tokenizer, "batch") and set(map(type, texts)) == {str}:
            batch.texts = texts  # Such a tokenizer does not change the text.
        batch.read(*_USUALLY_READ)
        for component in components:
            component.mark(batch)
        batch.flush()
        return docs

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self).__bases__[-1],), vars(self)


def share_batches(nlp: Language) -> Language:
    """Make a pipeline of any language a `SharedBatches` too."""
    language: Any = type(nlp)
    nlp.__class__ = _sharing(language)
    return nlp


@cache
def _sharing(language: Any) -> Any:
    return type(language.__name__, (SharedBatches, language), {})


def _blank(language: Any) -> Language:
    return object.__new__(_sharing(language))
