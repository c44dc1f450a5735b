"""Rows of Parquet files, with every cell as text.

A few bytes of Parquet can stand for gigabytes, so sizes are checked before and while it is read.
"""

import io
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import orjson

from tweetspacy.errors import InputError
from tweetspacy.readers.base import PROBED_BYTES, Source
from tweetspacy.readers.delimited import Row

if TYPE_CHECKING:
    from arro3.core import Array

_MAGIC = b"PAR1"
_BATCH_ROWS = 1024
# The footer is a Thrift structure. These are the numbers of its fields, and of Thrift's types.
_ROW_GROUPS, _COLUMNS, _COLUMN_DETAILS, _VALUE_COUNT, _PLAIN_BYTES = 4, 1, 3, 5, 6
_TRUE, _FALSE, _BYTE, _DOUBLE, _BINARY, _LIST, _SET, _STRUCT = 1, 2, 3, 7, 8, 9, 10, 12


class _Column(NamedTuple):
    name: str
    values: "Array"


def is_parquet(source: Source) -> bool:
    return source.head.startswith(_MAGIC)


def read_parquet(source: Source) -> Iterator[Row]:
    """The column names, with nested ones dotted, and then each row."""
    with source.open() as opened:
        stream = opened if opened.seekable() else io.BytesIO(opened.read())
        try:
            sizes = _group_sizes(stream)
            if sum(sizes) > source.room:
                raise source.too_expanded()
            # No value is larger than its row group, though every row of a batch may repeat it.
            rows = int(min(_BATCH_ROWS, source.room / max([1, *sizes])))
            if stream.seek(0, io.SEEK_END) < PROBED_BYTES:
                for _ in _batches(stream, rows, source):
                    pass
            number = 0
            for names, columns in _batches(stream, rows, source):
                if not number:
                    yield 0, names
                yield from enumerate(map(list, zip(*columns, strict=True)), number + 1)
                number += len(columns[0])
        except InputError:
            raise
        except Exception as error:  # arro3 raises nothing narrower.
            raise InputError(f"{source.name} is not a sound Parquet file: {error}.") from None


def _batches(
    stream: IO[bytes], rows: int, source: Source
) -> Iterator[tuple[list[str], list[list[str]]]]:
    """The column names and the columns of each batch, until they pass the source's limit."""
    import arro3.io

    characters = 0
    for batch in arro3.io.read_parquet(stream, batch_size=rows):
        flat = [
            column
            for name, values in zip(batch.column_names, batch.columns, strict=True)
            for column in _flat(name, values)
        ]
        columns = [_texts(column.values) for column in flat]
        characters += sum(sum(map(len, column)) for column in columns)
        if characters > source.room:
            raise source.too_expanded()
        yield [column.name for column in flat], columns


def _flat(name: str, values: "Array") -> Iterator[_Column]:
    from arro3.core import DataType, struct_field

    if not DataType.is_struct(values.type):
        yield _Column(name, values)
        return
    for at, field in enumerate(values.type.fields):
        yield from _flat(f"{name}.{field.name}", struct_field(values, [at]))


def _texts(values: "Array") -> list[str]:
    from arro3.core import DataType

    if DataType.is_nested(values.type):
        cells = values.to_pylist()
        return [orjson.dumps(cell, default=str).decode() if cell else "" for cell in cells]
    return [cell or "" for cell in values.cast(DataType.large_string()).to_pylist()]


def _group_sizes(stream: IO[bytes]) -> list[int]:
    """The bytes of each row group once it is decompressed, and one more for each of its values."""
    stream.seek(-8, io.SEEK_END)
    length = int.from_bytes(stream.read(4), "little")
    if stream.read(4) != _MAGIC:
        raise ValueError("it is cut off or encrypted")
    stream.seek(-8 - length, io.SEEK_END)
    footer = _thrift(io.BytesIO(stream.read(length)), _STRUCT)
    return [
        sum(
            column[_COLUMN_DETAILS][_PLAIN_BYTES] + column[_COLUMN_DETAILS][_VALUE_COUNT]
            for column in group[_COLUMNS]
        )
        for group in footer[_ROW_GROUPS]
    ]


def _thrift(data: IO[bytes], kind: int) -> Any:
    """One value in Thrift's compact protocol. A structure is a dict by field number."""
    if kind == _STRUCT:
        fields, number = {}, 0
        while header := data.read(1)[0]:
            step, inner = divmod(header, 16)
            number = number + step if step else _varint(data) // 2
            fields[number] = inner == _TRUE if inner in (_TRUE, _FALSE) else _thrift(data, inner)
        return fields
    if kind in (_LIST, _SET):
        count, inner = divmod(data.read(1)[0], 16)
        return [_thrift(data, inner) for _ in range(_varint(data) if count == 15 else count)]
    if kind in (_TRUE, _FALSE, _BYTE, _DOUBLE):
        return data.read(8 if kind == _DOUBLE else 1)[0]
    return data.read(_varint(data)) if kind == _BINARY else _varint(data) // 2


def _varint(data: IO[bytes]) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = data.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number
