"""Turn paths into files: walk folders, keep standard input, and open archives within limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from compression import zstd
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.readers.base import (
    FREE_BYTES,
    HEAD_BYTES,
    MAX_RATIO,
    PROBED_BYTES,
    DamagedError,
    Source,
)

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

MAX_DEPTH = 3

_CODECS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd": zstd.open,
}
_DAMAGE = (
    EOFError,
    OSError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_TAR_MAGIC_AT = 257
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
# Never opened. Closing a database file would drop SQLite's locks on it.
_CLUTTER = re.compile(
    r"(^|/)(\.|~\$|__MACOSX/|__pycache__/)"
    r"|\.(db|sqlite3?)(-\w+)?$|\.(jpe?g|png|gif|webp|svg|ico|mp[34]|mov|ttf|woff2?|css)$",
    re.IGNORECASE,
)
_ARCHIVE_TWEETS = re.compile(
    r"((community-|twitter-circle-)?tweets?|direct-messages?(-group)?)(-part\d+)?\.js"
)


def listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def check_inputs(paths: list[Path], leave: Collection[Path] = ()) -> None:
    """Refuse a path that is missing, or that is one to `leave`."""
    for path in paths:
        if str(path) != "-" and not path.exists():
            raise InputError(f"No file or folder at {path}.")
        if path.resolve() in leave:
            raise InputError(f"{path} is the database, so it cannot be an input too.")


def find_sources(
    paths: Paths, encoding: str | None = None, leave: Collection[Path] = ()
) -> Iterator[Source]:
    """Every file under the paths but those to `leave`. `-` is standard input."""
    given = listed(paths)
    check_inputs(given, leave)
    for path in given:
        if path.is_dir():
            files = {
                found.relative_to(path).as_posix(): _on_disk(found, encoding, named=False)
                for found in path.rglob("*")
                if found.is_file() and found.resolve() not in leave
            }
            for source in _wanted(files):
                yield from _unpack(source)
        elif str(path) != "-" and path.is_file():
            yield from _unpack(_on_disk(path, encoding))
        else:
            with _kept(path) as copy:
                name = "standard input" if str(path) == "-" else str(path)
                yield from _unpack(replace(_on_disk(copy, encoding), name=name, is_copy=True))


def _on_disk(path: Path, encoding: str | None, named: bool = True) -> Source:
    def sibling(name: str) -> Source | None:
        other = path.with_name(name)
        return _on_disk(other, encoding) if other.is_file() else None

    name, room = _printable(path), FREE_BYTES + MAX_RATIO * path.stat().st_size
    return Source(name, lambda: path.open("rb"), encoding, named, room, sibling, path=path)


def _printable(name: str | Path) -> str:
    return os.fsencode(name).decode(errors="replace")


@contextmanager
def _kept(pipe: Path) -> Iterator[Path]:
    """A copy of a pipe, because settling the order of day and month takes a second pass."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as target, ExitStack() as stack:
            stream = sys.stdin.buffer if str(pipe) == "-" else stack.enter_context(pipe.open("rb"))
            shutil.copyfileobj(stream, target)
        yield copy


def _wanted(files: Mapping[str, Source]) -> Iterator[Source]:
    """The files to try, in order. A personal archive's likes and settings are not among them."""
    paths = [PurePosixPath(name) for name in sorted(files) if not _CLUTTER.search(name)]
    archives = {
        path.parent
        for path in paths
        if _ARCHIVE_TWEETS.fullmatch(path.name) and str(path.with_name("account.js")) in files
    }
    viewers = {folder.parent / "assets" for folder in archives}
    for path in paths:
        inside = (path.parent in archives and path.suffix == ".js") or viewers & {*path.parents}
        if not inside or _ARCHIVE_TWEETS.fullmatch(path.name):
            yield files[str(path)]


def _unpack(source: Source, depth: int = 0) -> Iterator[Source]:
    """The files inside an archive. One that cannot be unpacked raises when it is opened."""
    try:
        codec = next((c for magic, c in _CODECS.items() if re.match(magic, source.head)), None)
        is_tar = source.head.startswith((b"ustar\0", b"ustar  \0"), _TAR_MAGIC_AT)
        if not (codec or is_tar or source.head.startswith(b"PK\x03\x04")):
            yield source
        elif depth == MAX_DEPTH:
            raise InputError(f"{source.name}: archives nest more than {MAX_DEPTH} deep. Unpack it.")
        elif codec:
            inner = replace(source, open=partial(_Expanding.open, source, codec))
            _probe(inner)
            yield from _unpack(inner, depth + 1)
        else:
            yield from _open_archive(source, depth, _tar_members if is_tar else _zip_members)
    except InputError as error:
        yield _refused(source, error)
    except (*_DAMAGE, RuntimeError) as error:  # zipfile raises the last for a password.
        yield _refused(source, InputError(f"{source.name} cannot be opened: {error}."))


def _probe(source: Source) -> None:
    """Expand the start without parsing it, which meets the limit many times sooner."""
    with source.open() as stream, suppress(DamagedError):
        while stream.read(1 << 20) and stream.raw.consumed() < PROBED_BYTES:  # type: ignore[attr-defined]
            pass


def _refused(source: Source, error: InputError) -> Source:
    def refuse() -> IO[bytes]:
        raise error

    return replace(source, open=refuse)


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any]


def _zip_members(stream: IO[bytes]) -> list[_Member]:
    archive = zipfile.ZipFile(stream)
    files = (member for member in archive.infolist() if not member.is_dir())
    return [_Member(file.filename, file.file_size, partial(archive.open, file)) for file in files]


def _tar_members(stream: IO[bytes]) -> list[_Member]:
    archive = tarfile.TarFile(fileobj=stream)
    files = filter(tarfile.TarInfo.isfile, archive)
    return [_Member(file.name, file.size, partial(archive.extractfile, file)) for file in files]


def _open_archive(
    source: Source, depth: int, members_of: Callable[[IO[bytes]], list[_Member]]
) -> Iterator[Source]:
    with source.open() as stream, ExitStack() as stack:
        seekable = stream
        if not stream.seekable():
            seekable = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, seekable)
            seekable.seek(0)
        members = members_of(seekable)
        size = sum(member.size for member in members)
        if size > source.room:
            raise source.too_expanded()
        if _OFFICE_MEMBERS & {member.name for member in members}:
            yield source
            return
        files: dict[str, Source] = {}
        for member in members:
            path = PurePosixPath(_printable(member.name).replace("\\", "/"))
            room = source.room * (member.size + 1) / (size + 1)
            packed = Source(f"{source.name}/{path}", member.open, room=room + 1)
            files[str(path)] = replace(
                packed,
                open=partial(_Expanding.open, packed, lambda stream: stream),
                encoding=source.encoding,
                named=False,
                path=source.path,
                is_copy=source.is_copy,
                sibling=lambda name, path=path: files.get(str(path.with_name(name))),  # type: ignore[misc]
            )
        for inner in _wanted(files):
            yield from _unpack(inner, depth + 1)


class _Expanding(io.RawIOBase):
    """A decompressed stream that stops at its source's limit, and names damage as such."""

    @classmethod
    def open(cls, source: Source, codec: Callable[[IO[bytes]], Any]) -> IO[bytes]:
        with ExitStack() as stack:
            packed = stack.enter_context(source.open())
            expanded = stack.enter_context(codec(packed))
            return io.BufferedReader(cls(source, packed, expanded, stack.pop_all()), HEAD_BYTES)

    def __init__(self, source: Source, packed: IO[bytes], expanded: Any, files: ExitStack) -> None:
        self._source, self._packed, self._expanded, self._files = source, packed, expanded, files
        self._given = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._given

    def consumed(self) -> int:
        return self._packed.tell()

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._expanded.read1(len(buffer))
        except _DAMAGE as error:
            raise DamagedError(f"{self._source.name} is cut off or damaged: {error}.") from None
        self._given += len(data)
        # Judging by the part read so far refuses a large bomb as quickly as a small one.
        if self._given > min(self._source.room, FREE_BYTES + MAX_RATIO * self.consumed()):
            raise self._source.too_expanded()
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._files.close()
        super().close()
