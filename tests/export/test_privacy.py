"""Every name in these inputs holds `zq`, so one search of an export finds any that survives."""

import io
import json
import re
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import DocBin

from tweetspacy.corpus.annotate import annotate
from tweetspacy.export import export
from tweetspacy.store import open_store
from tweetspacy.store.fields import INPUT_COLUMNS, declare
from tweetspacy.text.pseudonyms import Pseudonyms
from tweetspacy.values.fields import Field, Role

KEY = b"long secret"
LINES = (Path(__file__).parent / "handles.jsonl").read_text("utf-8").splitlines()
TWEETS = [
    {
        "id": "1240000000000000001",
        "text": "ask @zqfern tmrw or see x.com/zqfern, @ hateful",
        "author": "ZqFern",
        "source": "Twitter for iPhone",
        "reply_to": "1240000000000000101",
        "reply_to_author": "zqoak",
        "mentions": '["zqfern"]',
        "links": '["https://zqfern.example.org/zq"]',
        "row": 1,
    },
    *({k: v for k, v in json.loads(line).items() if k != "date"} for line in LINES),
    {"text": "A poem by ZqMoss. Follow #zqmoss, or ring 1240000000012 #poem", "author": "zqmoss"},
]


@pytest.fixture
def store(make_store):
    with open_store(make_store(TWEETS), write=True) as opened:
        annotate(opened)
        own = [Field("team", str, Role.CATEGORY), Field("phone", int, Role.NUMBER)]
        declare(opened, INPUT_COLUMNS, [Field(f.name, f.type, f.role, owner="input") for f in own])
        opened.db.execute("INSERT INTO input_columns VALUES (1, 'red, with @zqelm', 12400000000)")
        declare(opened, "notes", [Field("note", str, Role.TEXT), Field("who", str, Role.CATEGORY)])
        opened.db.execute("INSERT INTO notes VALUES (1, 'zq', 'zq')")
        yield opened


def hidden(store, format, **options):
    stream = io.BytesIO()
    export(store, stream, format=format, pseudonym_key=KEY, **options)
    return stream.getvalue()


def test_no_name_or_id_survives_in_any_format(store):
    docs = DocBin().from_bytes(hidden(store, "spacy"))
    contents = [
        *(hidden(store, format).decode() for format in ("csv", "jsonl", "conllu")),
        str(pq.read_table(io.BytesIO(hidden(store, "parquet"))).to_pylist()),
        zipfile.ZipFile(io.BytesIO(hidden(store, "xlsx")))
        .read("xl/worksheets/sheet1.xml")
        .decode(),
        str([docs.strings, [doc.user_data for doc in docs.get_docs(spacy.blank("en").vocab)]]),
    ]
    for content in contents:
        assert "friend" in content
        assert not [word for word in ("zq", "12400000000", "hateful") if word in content.lower()]


def test_what_is_safe_stays_and_still_joins(store):
    first, second, *_ = rows = list(map(json.loads, hidden(store, "jsonl").splitlines()))
    fern, other = Pseudonyms(KEY).of("zqfern"), Pseudonyms(KEY).of("hateful")
    assert first["text"] == f"ask @{fern} tmrw or see x.com, @{other}"
    assert first["normalized"] == first["text"].replace("tmrw", "tomorrow")
    assert (first["author"], first["mentions"], first["links"]) == (fern, [fern], ["example.org"])
    assert first["reply_to"] == second["id"]
    assert (first["source"], second["source"], first["lang"]) == ("Twitter for iPhone", None, "en")
    assert first.keys().isdisjoint({"location", "file", "row", "team", "phone", "note", "who"})
    docs = DocBin().from_bytes(hidden(store, "spacy")).get_docs(spacy.blank("en").vocab)
    assert [doc.text for doc in docs] == [row["text"] for row in rows]


def test_a_named_column_is_kept_without_its_handles(store):
    row = json.loads(hidden(store, "jsonl", keep=["Team"]).splitlines()[0])
    assert row["team"] == f"red, with @{Pseudonyms(KEY).of('zqelm')}"


def test_a_typed_key_always_pseudonymizes(make_store, command):
    path, secret = make_store(["hi @zqfern"]), {"TWEETSPACY_KEY": KEY.decode()}
    assert "zq" not in command("export", "--db", path, "--key", KEY.decode(), env=secret).stdout
    assert "zq" in command("export", "--db", path, env=secret).stdout


def test_no_part_of_a_handle_is_a_word_to_count(store):
    items = " ".join(items for (items,) in store.db.execute("SELECT items FROM baskets"))
    assert "friend" in items
    assert {word for word in re.findall(r"\w+", items) if "zq" in word} == {"zqmoss"}
