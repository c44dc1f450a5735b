"""A model on disk: `model.json` and `arrays.npz`. Loading one runs no code."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from tweetspacy.errors import ModelError
from tweetspacy.learning.linear import Linear

FORMAT = 2
FILES = ("model.json", "arrays.npz")


@dataclass
class ModelFile:
    """What a component has learned or read: JSON data, and named numeric arrays."""

    kind: str
    data: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)

    def to_files(self) -> dict[str, bytes]:
        """File name -> content. Equal models give equal bytes."""
        header = orjson.dumps({"kind": self.kind, "format": FORMAT, "data": self.data})
        packed = io.BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **self.arrays)
        return dict(zip(FILES, (header, packed.getvalue()), strict=True))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], kind: str, origin: str) -> ModelFile:
        try:
            header = orjson.loads(files["model.json"])
            found, version, data = header["kind"], int(header["format"]), dict(header["data"])
            with np.load(io.BytesIO(files["arrays.npz"]), allow_pickle=False) as packed:
                arrays = dict(packed)
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ModelError(
                f"The model in {origin} is damaged ({error}). Copy or train it again."
            ) from error
        if version > FORMAT:
            raise ModelError(
                f"The model in {origin} has format {version}, and this release reads up to "
                f"{FORMAT}. Upgrade tweetspacy."
            )
        if found != kind:
            raise ModelError(f"{origin} holds a model of kind {found!r}, not {kind!r}.")
        return cls(kind, data, arrays if version > 1 else _from_format_1(kind, arrays))

    def save(self, folder: str | Path) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in self.to_files().items():
            (Path(folder) / name).write_bytes(content)

    @classmethod
    def load(cls, folder: str | Path, kind: str) -> ModelFile:
        try:
            files = {name: (Path(folder) / name).read_bytes() for name in FILES}
        except OSError as error:
            raise ModelError(
                f"No {kind} model in {folder}: {error.strerror}: {error.filename}. "
                "Give a folder that `tweetspacy train` wrote."
            ) from error
        return cls.from_files(files, kind, str(folder))


def _from_format_1(kind: str, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The classifier and the profiler each had a layout of their own for a `Linear`."""
    if kind == "classifier" and "steps" in arrays:
        return {f"ngrams.{name.replace('steps', 'weights')}": own for name, own in arrays.items()}
    for name in [name for name in arrays if kind == "profile" and name.startswith("weights.")]:
        arrays |= Linear.of(arrays.pop(name)).to_arrays(name.replace("weights", "view"))
    return arrays
