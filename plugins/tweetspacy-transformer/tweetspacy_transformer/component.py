"""The spaCy component `tweet_transformer`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

import srsly
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy import Contribution
from tweetspacy.classification import categories_contribution
from tweetspacy.components.base import BatchPipe
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ModelError
from tweetspacy_transformer.conventions import MULTI_LABEL, reported

if TYPE_CHECKING:
    from tweetspacy_transformer.encoder import Encoder

_MODEL_FILES = (".json", ".safetensors", ".txt", ".model", ".codes")
_REMEDY = "Set `model` to a folder that `tweetspacy train transformer` wrote."


class TweetTransformer(BatchPipe):
    """Sets a probability in `doc.cats` for each label of a fine-tuned encoder."""

    def __init__(self, vocab: Vocab, name: str, model: str | None, int8: bool = False) -> None:
        super().__init__(vocab, name)
        self.int8 = int8
        self.source: Path | Mapping[str, bytes] | None = None if model is None else Path(model)
        """The model's folder, or its files by name."""

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The model's `config.json`."""
        try:
            found = json.loads(self._files("config.json")["config.json"])
            found["classes"] = [found["id2label"][str(n)] for n in range(len(found["id2label"]))]
        except (KeyError, json.JSONDecodeError) as error:
            raise ModelError(f"{self.name} has no fine-tuned classifier. {_REMEDY}") from error
        return found

    @cached_property
    def encoder(self) -> "Encoder":
        from tweetspacy_transformer.encoder import Encoder

        if isinstance(self.source, Path):
            return Encoder(self.source, self.int8)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self.to_disk(folder)
            return Encoder(Path(folder), self.int8)

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks before it restores a saved pipeline, whose first folder may be gone by then.
        try:
            return reported(self.settings["classes"])
        except ModelError:
            return ()

    @property
    def exclusive(self) -> bool:
        """Whether the labels exclude each other."""
        return len(self.labels) > 1 and self.settings.get("problem_type") != MULTI_LABEL

    def annotate(self, docs: Sequence[Doc]) -> None:
        classes = self.settings["classes"]
        columns = {label: classes.index(label) for label in reported(classes)}
        for doc, row in zip(docs, self.encoder([doc.text for doc in docs]).tolist(), strict=True):
            doc.cats.update({label: row[column] for label, column in columns.items()})

    def contribution(self) -> Contribution:
        labels = reported(self.settings["classes"])
        return categories_contribution(self.name, labels, self.exclusive)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """spaCy's `cats_` scores."""
        labels, exclusive = self.labels, self.exclusive
        return Scorer.score_cats(examples, "cats", labels=labels, multi_label=not exclusive)

    def get_state(self) -> ModelFile:
        """What tells one model from another. The weights are saved in Hugging Face's own files."""
        digests = {name: sha256(content).hexdigest() for name, content in self._files().items()}
        return ModelFile("transformer", digests)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if isinstance(self.source, Path) and self.source.resolve() == Path(path).resolve():
            return  # The loaded weights are mapped from these very files.
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self._files().items():
            (Path(path) / Path(name).name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._use(Path(path))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._use(srsly.msgpack_loads(data))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "encoder"}

    def _use(self, source: Path | Mapping[str, bytes]) -> Self:
        self.source = source
        for cached in ("settings", "encoder"):
            vars(self).pop(cached, None)
        return self

    def _files(self, pattern: str = "*") -> Mapping[str, bytes]:
        if isinstance(self.source, Mapping):
            return self.source
        if self.source is None or not self.source.is_dir():
            raise ModelError(f"{self.name} has no model: {self.source} is not a folder. {_REMEDY}")
        paths = sorted(self.source.glob(pattern))
        return {path.name: path.read_bytes() for path in paths if path.suffix in _MODEL_FILES}
