import io
import json
import zipfile

import pytest

from tweetspacy.readers import ReadOptions
from tweetspacy.readers.sources import find_sources
from tweetspacy.readers.stream import choose_format, read_source


@pytest.fixture
def write(tmp_path):
    """Writes bytes, text, or a list of objects as JSON Lines."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Writes a file and gives its tweets, rejects and skips."""

    def read(name, content, **options):
        options = ReadOptions(**options)
        return [
            record
            for source in find_sources(write(name, content), options.encoding)
            for record in read_source(source, choose_format(source, options), options)
        ]

    return read


@pytest.fixture(scope="session")
def zipped():
    def pack(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return pack
