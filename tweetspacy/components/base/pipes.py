"""What every component shares: batching, saving and loading."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self, final

import srsly
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.values.contributions import Contribution

_BATCH_OBJECTS = 100_000

Doc.set_extension("scores", default=None, force=True)


class Saved:
    """spaCy's four disk and bytes methods, for anything whose state is a `ModelFile`.

    A saved pipeline must load where the files named in its config are gone. spaCy calls the
    factory before `from_disk`, so read such files on first use, not in `__init__`.
    """

    kind: ClassVar[str] = "component"

    def get_state(self) -> ModelFile:
        return ModelFile(self.kind)

    def set_state(self, state: ModelFile) -> None:
        """Take on a saved state, and drop whatever was cached from the old one."""

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.get_state().save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.set_state(ModelFile.load(path, self.kind))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.get_state().to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.set_state(ModelFile.from_files(srsly.msgpack_loads(data), self.kind, "these bytes"))
        return self


class BatchPipe(Saved):
    """A component that annotates many Docs at once. One Doc is a batch of one."""

    def __init__(self, vocab: Vocab, name: str) -> None:
        self.vocab = vocab
        self.name = name
        self.set_extensions()

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Write this component's results to the Docs. There is at least one; any may be empty."""
        raise NotImplementedError

    def set_extensions(self) -> None:
        """Register the extensions that `annotate` fills. Also runs in an unpickling process."""

    def contribution(self) -> Contribution | None:
        """What it gives the store, `to_rows` and `show`. None goes by its factory's `assigns`."""
        return None

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        stream = iter(stream)
        while True:
            with fewer_collections():
                if not (docs := list(islice(stream, batch_size))):
                    return
                self.annotate(docs)
            yield from docs

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.set_extensions()


class ArrayPipe(BatchPipe):
    """A component that works on a `Batch`. A corpus run builds no Docs for it."""

    def mark(self, batch: Batch) -> None:
        """Write this component's results to the batch. It has at least one text."""
        raise NotImplementedError

    @final
    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs)
        self.mark(batch)
        batch.flush()


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Raise the garbage collector's threshold while a batch is made, and then put it back.

    At the usual one it takes a batch's Docs for long-lived, and keeps rewalking all the caches.
    """
    young, *older = gc.get_threshold()
    if raised := 0 < young < _BATCH_OBJECTS:
        gc.set_threshold(_BATCH_OBJECTS, *older)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(young, *older)
