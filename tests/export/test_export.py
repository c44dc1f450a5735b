import csv
import io
import json

import pyarrow.parquet as pq
import pytest
import spacy
from python_calamine import CalamineWorkbook
from spacy.tokens import DocBin

import tweetspacy
from tweetspacy.corpus.annotate import annotate
from tweetspacy.errors import InputError
from tweetspacy.export import export
from tweetspacy.readers.treebank import read_treebank
from tweetspacy.store import Filter, open_store

TWEETS = [
    {"id": "1234567890123456789", "author": "FernVolt", "text": "=HYPERLINK(1)\nsee u  tmrw "},
    {
        "author": "@quill",
        "location": "Fern St",
        "text": " @fernvolt: https://x.com/FernVolt/status/1",
    },
    {
        "id": "at://did:plc:fernvolt/post/3",
        "text": "ciao;=SUM(1) @fernvolt.bsky.social",
        "lang": "it",
    },
]


@pytest.fixture
def store(make_store):
    with open_store(make_store(TWEETS), write=True) as opened:
        annotate(opened)
        yield opened


def exported(store, format, **options):
    stream = io.BytesIO()
    export(store, stream, format=format, **options)
    return stream.getvalue()


def test_csv_has_no_live_formula(store):
    rows = list(csv.DictReader(io.StringIO(exported(store, "csv").decode("utf-8-sig"), newline="")))
    assert rows[0]["id"] == TWEETS[0]["id"]
    assert [row["text"] for row in rows[:2]] == [f"'{tweet['text']}" for tweet in TWEETS[:2]]
    assert rows[1]["author"] == "'@quill"
    assert rows[2]["text"].startswith("ciao;'=SUM")


def test_jsonl_parquet_and_xlsx_keep_exact_values(store):
    rows = [json.loads(line) for line in exported(store, "jsonl").splitlines()]
    assert [row["text"] for row in rows] == [tweet["text"] for tweet in TWEETS]
    assert (rows[0]["fear"], rows[2]["fear"]) == (0, None)
    assert pq.read_table(io.BytesIO(exported(store, "parquet"))).to_pylist() == rows
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(exported(store, "xlsx")))
    sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
    first = dict(zip(*sheet.to_python()[:2], strict=True))
    assert (first["id"], first["text"]) == (TWEETS[0]["id"], TWEETS[0]["text"])


def test_token_formats_equal_the_pipeline(store, tmp_path):
    expected = [t for t in tweetspacy.load()(TWEETS[0]["text"]) if not t.is_space]
    docs = list(DocBin().from_bytes(exported(store, "spacy")).get_docs(spacy.blank("en").vocab))
    assert [doc.text for doc in docs] == [tweet["text"] for tweet in TWEETS]
    assert [(t.norm_, t.lemma_, t.pos_) for t in docs[0] if not t.is_space] == [
        (t.norm_, t.lemma_, t.pos_) for t in expected
    ]
    export(store, tmp_path / "out.conllu")
    sentence = read_treebank([tmp_path / "out.conllu"])[0]
    assert list(sentence.upos) == [t.pos_ for t in expected]
    assert sentence.misc[-1] == "Norm=tomorrow"


@pytest.mark.parametrize("format", ["csv", "jsonl", "conllu"])
def test_pseudonyms_leave_no_name(store, format):
    hidden = exported(store, format, pseudonym_key=b"long secret").lower()
    assert b"fern" not in hidden
    assert b"quill" not in hidden


def test_a_pseudonym_follows_the_person_and_the_key(store):
    def rows(key):
        return list(map(json.loads, exported(store, "jsonl", pseudonym_key=key).splitlines()))

    first, second, _ = rows(b"long secret")
    assert second["text"].count(first["author"]) == 2
    assert rows(b"other secret")[0]["author"] != first["author"]


def test_filters_apply_and_a_database_is_never_written_over(store, tmp_path):
    assert export(store, tmp_path / "it.jsonl", Filter(lang="it")) == 1
    with pytest.raises(InputError, match="not written over"):
        export(store, store.path, format="csv")
    with pytest.raises(InputError, match="Choose from"):
        export(store, tmp_path / "out.doc")
