"""A user's model fits only the encoder that it was trained on, and a release may ship another.

So its folder keeps a copy of that encoder, which is read once the shipped one differs.
"""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from spacy.util import registry
from spacy.vocab import Vocab

from tweetspacy.components.encoder.component import EncoderPipe
from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.components.modelfile import FILES
from tweetspacy.errors import ModelError

_COPY = "encoder"
_TIER = re.compile(r"tweetspacy\.\w*Encoder\.v\d+")


@dataclass(frozen=True)
class Pin:
    """Which encoder a model was trained on."""

    tier: str
    checksum: str

    @classmethod
    def of(cls, encoder: Encoder) -> Self:
        return cls(encoder.name, encoder.checksum)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self | None:
        return cls(**data["trained_on"]) if "trained_on" in data else None

    def to_data(self) -> dict[str, Any]:
        return {"trained_on": asdict(self)}


class TrainedPipe(EncoderPipe):
    """A component that may hold a model trained on an encoder. That model chooses the tier."""

    def __init__(
        self, vocab: Vocab, name: str, load_encoder: Loader, folder: str | Path | None
    ) -> None:
        super().__init__(vocab, name, load_encoder)
        self.folder = folder

    @property
    def pin(self) -> Pin | None:
        raise NotImplementedError

    @cached_property
    def encoder(self) -> Encoder:
        if (pin := self.pin) is None:
            return super().encoder
        shipped = next((own for own in self._installed() if own.name == pin.tier), None)
        if shipped is None:
            raise ModelError(
                f"The model of {self.name} was trained on the {pin.tier} encoder. Install its "
                f"package: pip install tweetspacy-{pin.tier}"
            )
        if shipped.checksum == pin.checksum:
            return shipped
        copy = Path(self.folder or "", _COPY)
        if self.folder and copy.is_dir() and Pin.of(kept := shipped.load(copy)) == pin:
            return kept
        raise ModelError(
            f"The model of {self.name} was trained on other weights of the encoder, and its "
            f"folder lacks their copy, `{_COPY}`. Restore that, or train the model again."
        )

    def _installed(self) -> Iterator[Any]:
        yield self._load_encoder(self.vocab.lang)
        for name, make in registry.misc.get_all().items():
            if _TIER.fullmatch(name):
                yield make()(self.vocab.lang)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path)
        if self.pin:
            _copy(self.encoder.folder, Path(path, _COPY))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.folder = path
        return super().from_disk(path)


def _copy(source: Path, target: Path) -> None:
    """The weights and their card, without the permissions of a read-only install."""
    if source.resolve() != target.resolve():
        for file in [file for file in source.rglob("*") if file.name in (*FILES, "README.md")]:
            (copy := target / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
