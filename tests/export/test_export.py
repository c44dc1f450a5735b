import csv
import io
import json
import unicodedata
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import spacy
from python_calamine import CalamineWorkbook
from spacy.tokens import DocBin

import tweetspacy
from tweetspacy.corpus.annotate import annotate
from tweetspacy.errors import InputError, StoreError
from tweetspacy.export import Exporter, export
from tweetspacy.plugins import registry
from tweetspacy.readers.treebank import read_treebank
from tweetspacy.store import Filter, catalogue, open_store
from tweetspacy.store.fields import INPUT_COLUMNS, declare
from tweetspacy.values.fields import Field, Role

NAMES = ["Ada Lovelace", "Leeds"]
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
    assert sentence.misc[-1].startswith("Norm=tomorrow")


def test_filters_apply_and_a_database_is_never_written_over(store, tmp_path):
    assert export(store, tmp_path / "it.jsonl", Filter(lang="it")) == 1
    with pytest.raises(InputError, match="not written over"):
        export(store, store.path, format="csv")
    with pytest.raises(InputError, match="Choose from"):
        export(store, tmp_path / "out.doc")


def test_every_field_is_in_every_format_under_its_name(store):
    declare(store, INPUT_COLUMNS, [Field("=airline", str, Role.CATEGORY, owner="input")])
    store.db.execute("INSERT INTO input_columns VALUES (1, 'Kite Air')")
    store.db.execute("""UPDATE tweets SET mentions = '["oak","elm"]', likes = 3 WHERE n = 1""")
    row = json.loads(exported(store, "jsonl").splitlines()[0])
    assert row.keys() == catalogue(store).keys()
    assert list(row)[:3] == ["id", "created_at", "author"]
    assert (row["=airline"], row["mentions"], row["likes"]) == ("Kite Air", ["oak", "elm"], 3)

    cells = next(csv.DictReader(io.StringIO(exported(store, "csv").decode("utf-8-sig"))))
    assert (cells["'=airline"], json.loads(cells["mentions"])) == ("Kite Air", ["oak", "elm"])
    assert first_row_of_sheet(exported(store, "xlsx"))["=airline"] == "Kite Air"
    assert b'# mentions = ["oak","elm"]\n' in exported(store, "conllu")
    doc = next(DocBin().from_bytes(exported(store, "spacy")).get_docs(spacy.blank("en").vocab))
    assert (doc.user_data["id"], doc.user_data["=airline"]) == (row["id"], "Kite Air")
    assert doc._.emotions["anticipation"] == row["anticipation"] > 0
    assert doc._.sentiment["neutral"] == row["sentiment_neutral"]
    assert doc.cats == {"INFORMATIVE": row["informative"], "OFFENSIVE": row["offensive"]}


def first_row_of_sheet(data):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    return dict(zip(*rows[:2], strict=True))


def test_half_annotated_tweets_are_refused_and_unannotated_ones_are_not(store, make_store):
    store.db.execute("DELETE FROM annotations WHERE tweet = 2")
    with pytest.raises(StoreError, match="tweetspacy annotate"):
        exported(store, "csv")
    with open_store(make_store(["so glad"], "new.db")) as new:
        assert json.loads(exported(new, "jsonl"))["joy"] is None
        for options in ({"format": "conllu"}, {"format": "csv", "filters": Filter(emotion="joy")}):
            with pytest.raises(StoreError, match="tweetspacy annotate"):
                exported(new, **options)


def test_xlsx_says_what_it_cut_and_takes_no_text_for_markup(make_store):
    said, tweets = [], [{"text": "<r>a & b</r>", "likes": 2**60}, "😷" * 16_384, "a" * 32_767]
    with open_store(make_store(tweets)) as store:
        row = first_row_of_sheet(exported(store, "xlsx", warn=said.append))
    assert (row["text"], row["likes"]) == ("<r>a & b</r>", str(2**60))
    assert len(said) == 1 and said[0].startswith("1 cell was cut")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is full.")
@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_a_full_disk_is_one_line(make_store, command, format):
    words = ("export", "--db", make_store(["hello"]), "-o", "/dev/full", "--format", format)
    assert command(*words, ok=False).stderr.splitlines() == [
        "Error: Cannot write /dev/full: No space left on device."
    ]


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def test_a_terminal_gets_only_inert_text(make_store):
    with open_store(make_store(["a\x1b[2Jb\x9b\u202ec\rd"])) as store:
        for format in ("csv", "jsonl"):
            export(store, screen := Terminal(), format=format)
            assert screen.getvalue().decode().replace("\n", "").isprintable()
        with pytest.raises(InputError, match="--output"):
            export(store, Terminal(), format="xlsx")


def test_conllu_is_in_nfc(make_store):
    with open_store(make_store(["the cafe\u0301 is shut"]), write=True) as store:
        annotate(store)
        text = exported(store, "conllu").decode()
    assert "\tcafé\t" in text and unicodedata.is_normalized("NFC", text)


def test_a_plugin_adds_a_format(store, tmp_path):
    class Hooks:
        @tweetspacy.hookimpl
        def register_exporters(self):
            return {"ids": Exporter(lambda table, out: out.write(next(table.rows)["id"].encode()))}

    registry().add(Hooks(), "ids")
    try:
        export(store, tmp_path / "out.ids")
    finally:
        registry().remove("ids")
    assert (tmp_path / "out.ids").read_text() == TWEETS[0]["id"]


@pytest.mark.parametrize("key", [None, b"long secret"])
def test_entities_and_sentences_survive_every_export(make_store, key):
    text = "@fern met Ada Lovelace\n\nSee https://example.org/a/b in  Leeds"
    spans = [[text.index(name), text.index(name) + len(name), "PER"] for name in NAMES]
    with open_store(make_store([text]), write=True) as store:
        annotate(store)
        store.db.execute(
            "UPDATE annotations SET entity_spans = ?, sentence_starts = ?",
            [json.dumps(spans), json.dumps([0, text.index("See")])],
        )
        row, docs, conllu = (
            exported(store, format, pseudonym_key=key) for format in ("jsonl", "spacy", "conllu")
        )
    row, (doc,) = json.loads(row), DocBin().from_bytes(docs).get_docs(spacy.blank("en").vocab)
    assert [row["text"][start:end] for start, end, _ in json.loads(row["entity_spans"])] == NAMES
    assert row["text"][json.loads(row["sentence_starts"])[1] :].startswith("See")
    assert [(entity.text, entity.label_) for entity in doc.ents] == [(n, "PER") for n in NAMES]
    assert [sentence[0].text for sentence in doc.sents] == [doc[0].text, "See"]
    lines = [line.split("\t") for line in conllu.decode().splitlines() if "\t" in line]
    assert {line[1]: line[9] for line in lines if line[9] != "_"} == {
        "Ada": "NE=B-PER",
        "Lovelace": "NE=I-PER",
        "See": "SentStart=Yes",
        "Leeds": "NE=B-PER",
    }
