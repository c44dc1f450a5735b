import sqlite3

import pytest
from sqlite_utils import Database, Migrations

from tweetspacy import hookimpl
from tweetspacy.errors import StoreError
from tweetspacy.plugins import registry
from tweetspacy.store import database, open_store


def test_a_new_store_has_the_public_tables_and_is_one_file(make_store, query):
    path = make_store(["tea"])
    assert query(path, "PRAGMA journal_mode") == [("delete",)]
    assert list(path.parent.iterdir()) == [path]
    columns = "id, text, created_at, author, lang, source, location, country, is_retweet"
    assert query(path, f"SELECT {columns} FROM tweets")[0][:2] == ("1", "tea")
    assert query(path, "SELECT tweet_id, fear, positive FROM emotions") == []
    assert query(path, "SELECT items, length, count, support FROM patterns") == []
    assert query(path, "SELECT antecedent, consequent, support, confidence, lift FROM rules") == []


def foreign(path):
    Database(path).table("tweets").insert({"id": 1})


def newer(path):
    with open_store(path, create=True) as store:
        store.db.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (foreign, "not a tweetspacy database"),
        (newer, "newer tweetspacy"),
        (lambda path: path.write_text("id,text\n1,tea\n" * 20), "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, prepare, message):
    path = tmp_path / "other.db"
    prepare(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message), open_store(path, create=True):
        pass
    assert path.read_bytes() == before


def test_a_missing_database_is_not_created_by_a_reader(tmp_path):
    with pytest.raises(StoreError, match="No database"), open_store(tmp_path / "typo.db"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_second_writer_is_told_and_a_reader_goes_ahead(make_store, monkeypatch):
    monkeypatch.setattr(database, "WRITER_WAIT_SECONDS", 0.05)
    path = make_store(["tea"])
    with open_store(path, write=True):
        with pytest.raises(StoreError, match="Another tweetspacy"), open_store(path, write=True):
            pass
        with open_store(path) as reader:
            assert reader.value("SELECT text FROM tweets") == "tea"


def test_an_older_schema_is_migrated_with_its_tweets(make_store, monkeypatch, tmp_path, query):
    path = make_store(["tea"])
    script = tmp_path / "9999_extra.sql"
    script.write_text("ALTER TABLE tweets ADD COLUMN extra TEXT DEFAULT 'x';")
    monkeypatch.setattr(database, "_SCRIPTS", [*database._SCRIPTS, script])
    with open_store(path):
        assert query(path, "SELECT text, extra FROM tweets") == [("tea", "x")]


@pytest.mark.parametrize("outdated", [False, True])
def test_a_read_only_database_is_read_and_left_alone(make_store, monkeypatch, tmp_path, outdated):
    path = make_store(["tea"])
    if outdated:
        script = tmp_path / "9999_extra.sql"
        script.write_text("ALTER TABLE tweets ADD COLUMN extra TEXT;")
        monkeypatch.setattr(database, "_SCRIPTS", [*database._SCRIPTS, script])
    before = path.read_bytes()
    monkeypatch.setattr(database.os, "access", lambda path, mode: False)  # Root may write anywhere.
    with open_store(path) as store:
        (tweet,) = store.rows("SELECT * FROM tweets")
    assert (tweet["text"], "extra" in tweet, path.read_bytes()) == ("tea", outdated, before)
    with pytest.raises(StoreError, match="read-only"), open_store(path, write=True):
        pass


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs 3\.38"), open_store(tmp_path / "a", create=True):
        pass


def test_a_failed_migration_changes_nothing(make_store, monkeypatch, tmp_path, query):
    path = make_store(["tea"])
    script = tmp_path / "9999_extra.sql"
    script.write_text("CREATE TABLE extra (a); SELECT nothing FROM nowhere;")
    monkeypatch.setattr(database, "_SCRIPTS", [*database._SCRIPTS, script])
    with pytest.raises(StoreError), open_store(path):
        pass
    with pytest.raises(sqlite3.OperationalError):
        query(path, "SELECT * FROM extra")


def test_a_plugin_owns_migrations(make_store, query):
    migrations = Migrations("notes")

    @migrations()
    def create(db):
        db.table("notes").insert({"note": "once"})

    class Hooks:
        @hookimpl
        def register_migrations(self):
            return {"notes": migrations}

    registry().add(Hooks(), "notes")
    try:
        make_store(["tea"])
        assert query(make_store(["milk"]), "SELECT note FROM notes") == [("once",)]
    finally:
        registry().remove("notes")
