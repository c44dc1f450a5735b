import bz2
import gzip
import io
import sys
import tarfile
from compression import zstd

import pytest

from tweetspacy import hookimpl
from tweetspacy.errors import InputError, PluginError
from tweetspacy.plugins import registry
from tweetspacy.readers import Reader, Tweet, read_texts, read_tweets, sources

CSV = b"id,text\n1,rain over the hills\n"


def test_archives_inside_archives(write, zipped):
    inner = zipped({"b.csv.bz2": bz2.compress(CSV), "__MACOSX/._b.csv": b"\0\5"})
    path = write("a.zip", zipped({"a.csv.gz": gzip.compress(CSV), "more/inner.zip": inner}))
    assert list(read_texts(path)) == ["rain over the hills"] * 2


def test_a_zstandard_file_whole_and_cut_off(write):
    packed = zstd.compress(CSV)
    assert list(read_texts(write("a.csv.zst", packed))) == ["rain over the hills"]
    with pytest.raises(InputError), pytest.warns(UserWarning, match="cut off or damaged"):
        list(read_texts(write("b.csv.zst", packed[:12])))


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:zst"])
def test_a_tar_archive(write, tmp_path, mode):
    write("inner/a.csv", CSV)
    write("inner/b.csv.gz", gzip.compress(CSV))
    with tarfile.open(tmp_path / "a.tar", mode) as archive:
        archive.add(tmp_path / "inner", ".")
    assert list(read_texts(tmp_path / "a.tar")) == ["rain over the hills"] * 2


def test_a_folder_passes_over_what_is_not_tweets(write, tmp_path):
    write("data/a.csv", CSV)
    write("more.txt", "fog on the river\n\nsun at last\n")
    others = {
        "README.txt": "These tweets were collected in March.\n",
        "notes.md": "Ask about the gaps.\n",
        "report.html": "<p>Fear is up.</p>",
        "cases.csv": "date,cases\n2020-03-01,4\n",
        "labels.csv": "id,label,comment\n1,fear,not sure about this one\n",
        "settings.json": '{"query": "rain", "words": ["rain", "fog"]}',
        "ids.txt": "1240000000000000123\n",
    }
    for name, content in (others | {"old.db": "SQLite format 3", ".git/HEAD": "a ref"}).items():
        write(name, content)
    with pytest.warns(UserWarning) as notes:
        texts = list(read_texts(tmp_path))
    assert texts == ["rain over the hills", "fog on the river", "sun at last"]
    assert all(any(name in str(note.message) for note in notes) for name in others)


@pytest.mark.parametrize(
    "content",
    [CSV, gzip.compress(CSV), b'{"text": "rain over the hills"}', b"rain over the hills\n"],
)
def test_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_texts("-")) == ["rain over the hills"]


def test_plain_text_is_not_mistaken_for_a_table_or_json(read):
    lines = ["[update] rain, again", '"fog, too', "{sigh}, snow"]
    assert [tweet.text for tweet in read("a.txt", "\r\n".join(lines))] == lines


def test_bombs_are_refused(read, zipped, monkeypatch):
    monkeypatch.setattr(sources, "FREE_BYTES", 10_000)
    padding = CSV + b" " * 5_000_000
    nested = CSV
    for _ in range(5):
        nested = zipped({"a.zip": nested})
    for name, content in {
        "a.csv.gz": gzip.compress(padding),
        "a.zip": zipped({"a.csv": padding}),
        "a.xlsx": zipped({"[Content_Types].xml": "", "xl/sharedStrings.xml": padding}),
        "nested.zip": nested,
    }.items():
        with pytest.raises(InputError, match=r"past the limit|more than 3 deep"):
            read(name, content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", b"PK\x03\x04 and no more", "cannot be opened"),
        ("a.bin", bytes(range(256)), "--format"),
        ("a.csv", b"", "No tweets"),
        ("a.json", b"[]", "No tweets"),
        ("a.txt", b"1240000000000000123\n1240000000000000456\n", "Hydrate"),
    ],
)
def test_reading_nothing_is_an_error(write, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_tweets(write(name, content)))


def test_a_plugin_reader_gets_unpacking_language_and_country(read):
    def read_notes(source, options):
        for line in source.lines():
            place, text = line.strip().split(": ")
            yield Tweet(text, location=place)

    class Plugin:
        @hookimpl
        def register_readers(self):
            return {"notes": Reader(lambda source: source.suffix == ".notes", read_notes)}

    registry().add(Plugin(), "notes")
    try:
        [tweet] = read("a.notes.gz", gzip.compress(b"Oslo: it is raining again\n"))
        with pytest.raises(PluginError, match="notes reader failed"):
            read("b.notes", "no place")
    finally:
        registry().remove("notes")
    assert (tweet.text, tweet.lang, tweet.country) == ("it is raining again", "en", "NO")


def test_a_plugin_readers_dates_are_read_as_any_others(read):
    def read_dates(source, options):
        return (Tweet("rain", id=7, created_at=line) for line in source.lines())

    class Plugin:
        @hookimpl
        def register_readers(self):
            return {"dates": Reader(lambda source: source.suffix == ".dates", read_dates)}

    registry().add(Plugin(), "dates")
    try:
        tweets = read("a.dates", "04/02/2020\n2020-02-04T12:00:00+02:00\nsoon\n13/02/2020\n")
        with pytest.raises(InputError, match="--day-first"):
            read("b.dates", "04/02/2020\n")
    finally:
        registry().remove("dates")
    days = ["2020-02-04T00:00:00Z", "2020-02-04T10:00:00Z", None, "2020-02-13T00:00:00Z"]
    assert [(tweet.id, tweet.created_at) for tweet in tweets] == [("7", day) for day in days]
