"""One file, read again after it was sorted, renumbered, added to or edited."""

import random

import pytest

from tweetspacy.corpus.ingest import Policy, ingest
from tweetspacy.store import open_store

LAYOUTS = ["text", "id,text", "id,text,date", "text,date,user", "id,text,date,user"]
TEXTS = ["rain", "fog", "rain", "hail", "sleet", "snow", "wind", "Jane Doe is ill"]
ROWS = [
    {"text": text, "date": f"2020-03-01 08:00:1{n}", "user": "fern"} for n, text in enumerate(TEXTS)
]


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "t.db", create=True) as store:
        yield store


@pytest.fixture
def save(store, tmp_path):
    def save(layout, rows, **policy):
        names = [*layout.split(","), "lang"]
        rows = [{"id": str(n), "lang": "en"} | row for n, row in enumerate(rows, 1)]
        lines = [",".join(names), *(",".join(row[name] for name in names) for row in rows)]
        (tmp_path / "a.csv").write_text("\n".join(lines))
        return ingest(store, [tmp_path / "a.csv"], policy=Policy(mix=False, **policy))

    return save


def by_row(store, table="tweets"):
    return [text for (text,) in store.db.execute(f"SELECT text FROM {table} ORDER BY row")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rows_that_move_are_not_doubled_and_still_join_back(save, store, layout):
    shuffle, stored = random.Random(0).sample, 0
    for size in (4, 4, 6, 6, 7, 8, 8, 8):
        rows = shuffle(ROWS[:size], size)
        assert save(layout, rows).added == size - stored
        assert save(layout, rows).added == 0
        joined = "(SELECT r.row, text FROM file_rows r JOIN tweets ON n = tweet)"
        assert by_row(store) == by_row(store, joined) == [row["text"] for row in rows]
        stored = size


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("at_once", [False, True])
def test_a_redaction_is_a_conflict_until_it_wins_and_then_leaves_no_trace(
    save, store, layout, at_once
):
    edited = [*ROWS[:-1], ROWS[-1] | {"text": "[name] is ill"}]
    save(layout, ROWS)
    store.index_tweets()
    if not at_once:
        assert save(layout, edited).conflicts == 1
        assert store.value("SELECT other FROM conflicts") == "[name] is ill"
    assert save(layout, edited, newer_wins=True).conflicts == 1
    assert save(layout, edited).added == 0
    assert by_row(store) == [row["text"] for row in edited]
    store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert b"jane" not in store.db.conn.serialize().lower()


def test_a_tweet_whose_row_was_deleted_stays_and_has_no_row(save, store):
    save("id,text", ROWS)
    assert "no longer has 1 tweets" in save("id,text", ROWS[:-1], newer_wins=True).files[0].notes[0]
    assert store.value("SELECT text FROM tweets WHERE row IS NULL") == TEXTS[-1]
    save("id,text", ROWS)
    assert by_row(store) == TEXTS


def test_an_emptied_cell_wins_only_when_asked(save, store):
    for note, wins, kept in (("secret", False, "secret"), ("", False, "secret"), ("", True, None)):
        save("text,note", [ROWS[0] | {"note": note}], newer_wins=wins)
        assert store.value("SELECT note FROM tweet_fields") == kept
