import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest

from tweetspacy.corpus import importing
from tweetspacy.corpus import ingest as ingesting
from tweetspacy.errors import InputError, StoreError
from tweetspacy.export import export
from tweetspacy.readers import ReadOptions
from tweetspacy.store import open_store
from tweetspacy.store.completeness import partly_read

ID = "1240000000000000123"
FULL = "the river is rising at the old mill"
TWEETS = "SELECT n, id, text, created_at, author, lang, country, is_retweet FROM tweets"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "t.db"


@pytest.fixture
def load(tmp_path, db):
    """Ingests objects as JSON Lines, or a string as CSV."""

    def load(content, name=None, db=db, on_progress=None, **options):
        path = tmp_path / (name or ("a.csv" if isinstance(content, str) else "a.jsonl"))
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        path.write_text(text, "utf-8")
        with open_store(db, create=True) as store:
            return ingesting.ingest(store, [path], ReadOptions(**options), on_progress)

    return load


@pytest.mark.parametrize("key", ["1", ID, "1.32E+18", "1320000000000000000", ""])
def test_different_tweets_never_merge_and_are_added_once(load, query, db, key):
    files = [f"id,text\n{key},rain in {a}\n{key},rain in {b}\n" for a, b in ("ab", "cd")]
    assert [load(file).added for file in files] == [2, 2]
    revision = query(db, "SELECT value FROM state WHERE key = 'revision'")
    assert [load(file).added for file in files] == [0, 0]
    assert query(db, "SELECT value FROM state WHERE key = 'revision'") == revision
    assert len(query(db, "SELECT DISTINCT text FROM tweets")) == 4


def test_a_row_number_needs_the_rest_to_agree(load):
    header = "id,text,user,date\n"
    assert load(header + "1,good morning,fern,2020-03-01\n").added == 1
    assert load(header + "1,good morning,moss,2020-03-01\n").added == 1
    assert load(header + "1,good morning,fern,2020-03-02\n").added == 1
    assert load(header + "1,good morning,Fern,2020-03-01 08:00\n").added == 0


def test_rows_without_ids(load):
    assert load("text\nrain\ngood morning\ngood morning\n").added == 3
    assert load("text\nrain\ngood morning\ngood morning\ngood morning\n", "grown.csv").added == 1
    assert load("text\nfog\ngood morning\n", "unrelated.csv").added == 2
    row = "good morning,fern,2020-03-01 08:00:12\n"
    assert load("text,user,date\n" + row * 2).added == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_keeps_the_fuller_text_and_fills_the_gaps(load, query, db, order):
    cut = {"id": ID, "text": "RT @fern: the river is ris…", "lang": "cy", "location": "Oslo"}
    whole = {"id": ID, "text": FULL, "user": "moss", "country_code": "GB", "date": "2020-03-01"}
    assert [load([tweet]).merged for tweet in [cut, whole][::order]] == [0, 1]
    assert query(db, TWEETS) == [(1, ID, FULL, "2020-03-01T00:00:00Z", "moss", "cy", "GB", 1)]


def test_one_tweet_from_two_tools(load, query, db):
    load([{"id": ID, "text": "rain at  https://example.org/long-link … #wetday"}])
    assert load([{"id": ID, "text": "rain 🌧 at https://t.co/Qw7Zk2LmXa #wetday"}]).merged == 1
    assert "🌧" in query(db, "SELECT other FROM conflicts WHERE field = 'text'")[0][0]


def test_only_a_changed_text_is_annotated_again(load, query, db):
    load([{"id": "1", "text": "the river is ris…"}, {"id": "2", "text": "fog at the mill"}])
    with open_store(db, write=True) as store:
        store.db.table("annotations").insert_all({"tweet": n, "in_language": 1} for n in (1, 2))
    load([{"id": "1", "text": FULL}, {"id": "2", "text": "fog at the mill", "user": "fern"}])
    assert query(db, "SELECT tweet FROM annotations") == [(2,)]


def test_a_parent_included_with_three_replies_is_stored_once(load, query, db):
    parent = {"id": ID, "text": FULL}
    replies = [
        {"data": [{"id": n, "text": "oh no"}], "includes": {"tweets": [parent]}} for n in "123"
    ]
    load([{"data": [parent]}, *replies])
    assert query(db, "SELECT id FROM tweets ORDER BY n") == [(ID,), ("1",), ("2",), ("3",)]


def test_rejects_are_counted_and_kept_once(load, query, db):
    records = [{"text": FULL}, {"id": 2, "note": "\ud83d"}, {"limit": {"track": 1}}]
    load(records)
    summary = asdict(load(records))
    counts = dict(read=1, added=0, merged=1, rejected=1, skipped=1)  # noqa: C408
    assert counts.items() < summary.items()
    assert query(db, f"SELECT {', '.join(counts)} FROM inputs")[1] == tuple(counts.values())
    [(file, position, reason, record)] = query(db, "SELECT * FROM rejects")
    assert (file.endswith("a.jsonl"), position, json.loads(record)["id"]) == (True, "line 2", 2)
    assert "no text" in reason


def test_reading_nothing_is_an_error(load):
    with pytest.raises(InputError, match=r"No tweets.*line 2: it has no text"):
        load("id,text\n1,\n")


@pytest.mark.parametrize("ids", [("", ""), (ID, ID[:-1] + "4")])
def test_other_options_correct_a_file_or_are_refused(load, query, db, ids):
    rows = ["rain,keen runner,03/03/2020 10:00,ann", "fog,gardener,04/03/2020 10:00,bob"]
    content = "id,text,bio,date,user\n" + "".join(
        f"{k},{r}\n" for k, r in zip(ids, rows, strict=True)
    )
    load(content, day_first=False, columns={"text": "bio"})
    load(content, day_first=False)
    assert "were replaced" in load(content, day_first=True).files[0].notes[0]
    right = [("rain", "2020-03-03T10:00:00Z"), ("fog", "2020-03-04T10:00:00Z")]
    assert query(db, "SELECT text, created_at FROM tweets ORDER BY n") == right
    assert query(db, "SELECT rowid FROM tweets_fts('rain OR fog OR gardener')") == [(1,), (2,)]
    with pytest.raises(InputError, match="same options"):
        load(content + ",hail,baker,05/03/2020 10:00,cy\n", day_first=False)
    load(content + ",hail,baker,05/03/2020 10:00,cy\n", "longer.csv", day_first=True)
    with pytest.raises(InputError, match="same options"):
        load(content, day_first=False)
    assert load(content, day_first=True, encoding="cp1252").merged == 2
    assert query(db, "SELECT text, created_at FROM tweets WHERE n < 3") == right


def test_a_conflict_is_shown_and_the_newer_file_can_win(command, tmp_path, query):
    for name, text in (("a.csv", "Jane Doe is ill"), ("b.csv", "[name] is ill")):
        (tmp_path / name).write_text(f"id,text,date,user\n{ID},{text},2020-03-18 09:15:07,ann\n")
        done = command("ingest", name, cwd=tmp_path)
    assert "1 in conflict" in done.stdout and "[name] is ill" in done.stdout
    command("ingest", "b.csv", "--newer-wins", cwd=tmp_path)
    assert query(tmp_path / "tweets.db", "SELECT text FROM tweets") == [("[name] is ill",)]


def test_reading_again_brings_an_older_database_up_to_date(load, query, db):
    content = "id,text,user,date,likes,shop\n1,rain @moss,fern,2020-03-01 08:00:12,4,north\n"
    load(content)
    with open_store(db, write=True) as store:  # As release 0.1.0 would have left it.
        store.db.executescript(
            "UPDATE inputs SET place = NULL; DELETE FROM input_cells; DELETE FROM aliases;"
            "UPDATE tweets SET row = NULL, mentions = NULL, likes = NULL, author = 'nobody';"
            "INSERT INTO tweets (id, text, input) VALUES ('2', 'a private message', 1);"
            "INSERT INTO annotations (tweet, in_language) VALUES (1, 1);"
        )
    summary = load(content)
    assert (summary.added, summary.conflicts) == (0, 0)
    found = query(db, "SELECT id, author, row, mentions, likes, shop FROM tweet_fields")
    assert found == [("1", "fern", 1, '["moss"]', 4, "north")]
    assert query(db, "SELECT tweet FROM annotations") == [(1,)]


def test_an_older_database_loses_a_file_of_private_posts(load, query, db):
    load([{"id": "2", "text": "fog"}], "b.jsonl")
    message = [{"id": "1", "text": "a secret", "visibility": "direct"}]
    load(message, include_private=True)
    with open_store(db, write=True) as store:
        store.db.executescript("UPDATE inputs SET place = NULL; UPDATE tweets SET row = NULL")
    with pytest.raises(InputError, match="No tweets"):
        load(message)
    assert query(db, "SELECT text FROM tweets") == [("fog",)]
    assert b"a secret" not in db.read_bytes()


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_an_export_is_read_back_whole(make_store, tmp_path, query, db, format):
    texts = ["", "\nrain", "=fog", "@ann hail"]
    with open_store(make_store(texts)) as store:
        export(store, tmp_path / f"out.{format}")
    with open_store(db, create=True) as store:
        ingesting.ingest(store, [tmp_path / f"out.{format}"])
    assert query(db, "SELECT text FROM tweets ORDER BY n") == list(zip(texts))


def test_every_own_column_is_kept_in_its_order(load, query, db):
    load("text,reason,empty,country,lang,shop\nrain,,,England,pt-BR,a\nfog,late,,Oz,en,b\n")
    names = ["reason", "empty", "country", "lang", "shop"]
    assert query(db, "SELECT name FROM fields WHERE owner = 'input'") == list(zip(names))
    found = query(db, "SELECT country, input_country, lang, input_lang FROM tweet_fields")
    assert found == [("GB", "England", "pt", "pt-BR"), (None, "Oz", "en", "en")]


def test_a_stored_original_names_who_was_retweeted(load, query, db):
    load(f"id,text,user,retweet_id\n1,rain,moss,{ID}\n{ID},rain,fern,\n")
    assert query(db, "SELECT retweeted_author FROM tweets ORDER BY n") == [("fern",), (None,)]


def test_a_mastodon_post_from_three_servers_is_one_tweet(load):
    uri = f"https://north.example/users/otter/statuses/{ID}"
    post = {"uri": uri, "content": "<p>rain</p>", "account": {"acct": "otter@north.example"}}
    copies = [post | {"id": key} for key in (ID[:-1] + "7", ID[:-1] + "9", ID)]
    assert (load(copies).added, load(copies[::-1], "b.jsonl").added) == (1, 0)


def test_quotes_that_may_hide_rows_are_named(load):
    notes = load('user,text\nann,"open here\nbob,fine\ncy,my tv is 40"\ndi,fine\n').files[0].notes
    assert "at line 2" in notes[0]
    assert not load('user,text\nann,"open here\nwell, fine"\n', "b.csv").files[0].notes


def test_a_failing_file_keeps_no_other_out(tmp_path, query, db):
    (tmp_path / "a.csv").write_text("text,date\nrain,03/04/2020\n")
    (tmp_path / "b.csv").write_text("text\nfog\n")
    (tmp_path / "README.md").write_text("Two files of tweets.")
    with open_store(db, create=True) as store:
        with pytest.raises(InputError, match=r"a\.csv.*--day-first.*are stored"):
            ingesting.ingest(store, [tmp_path])
        assert partly_read(store) == [str(tmp_path.resolve() / "a.csv")]
        summary = ingesting.ingest(store, [tmp_path], ReadOptions(day_first=True))
        assert not partly_read(store)
    assert [(file.format, file.added) for file in summary.files] == [
        (None, 0),
        ("csv", 1),
        ("csv", 0),
    ]
    assert "Passed over" in summary.files[0].notes[0]


MIXED = "id,text\n" + "".join(f"{n % 7 or ''},tweet {n % 90} {'.' * 500}\n" for n in range(600))
KILLED = """
import os, sys
from tweetspacy.corpus import importing, ingest
from tweetspacy.store import Store, open_store

importing.BATCH_RECORDS = 50
deaths = iter([False] * 3 + [True])
Store.bump_revision = lambda store: next(deaths) and os._exit(9)
with open_store(sys.argv[1], create=True) as store:
    ingest.ingest(store, sys.argv[2:])
"""


@pytest.mark.parametrize("mishap", ["interrupt", "kill", "full disk"])
def test_the_same_command_carries_on_to_the_same_result(
    load, query, tmp_path, db, monkeypatch, mishap
):
    def interrupt(done, total):
        if done > 120:
            raise KeyboardInterrupt

    load(MIXED, db=tmp_path / "unbroken.db")
    monkeypatch.setattr(importing, "BATCH_RECORDS", 50)
    if mishap == "interrupt":
        with pytest.raises(KeyboardInterrupt):
            load(MIXED, on_progress=interrupt)
    elif mishap == "kill":
        assert (
            subprocess.run([sys.executable, "-c", KILLED, db, tmp_path / "a.csv"]).returncode == 9
        )
    else:
        with pytest.raises(StoreError, match="disk space"), open_store(db, create=True) as store:
            store.db.execute(f"PRAGMA max_page_count = {store.value('PRAGMA page_count') + 5}")
            ingesting.ingest(store, [tmp_path / "a.csv"])
    assert query(db, "PRAGMA integrity_check") == [("ok",)]
    assert 0 < len(query(db, TWEETS)) < len(query(tmp_path / "unbroken.db", TWEETS))
    with pytest.raises(StoreError, match=r"a\.csv was only partly read"), open_store(db):
        pass
    load(MIXED)
    with open_store(db):
        assert query(db, TWEETS) == query(tmp_path / "unbroken.db", TWEETS)


def test_a_stop_between_files_is_known_until_it_is_accepted(tmp_path, db, command):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text(f"text\nrain in {path.stem}\n")
    with open_store(db, create=True) as store:
        next(ingesting.ingest_steps(store, paths, None, ingesting.IngestSummary()))
        ingesting.ingest(store, paths[:1])
    assert "b.csv was only partly read" in command("search", "rain", "--db", db, ok=False).stderr
    command("ingest", "--accept-partial", "--db", db)
    with open_store(db) as store:
        assert store.value("SELECT text FROM tweets") == "rain in a"


def test_a_file_that_fails_half_way_is_partly_read(tmp_path, db, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_RECORDS", 50)
    path = tmp_path / "a.txt"
    path.write_bytes(
        b"".join(b"rain %d at the mill\n" % n for n in range(9000)) + b"caf\xe9 au lait"
    )
    with open_store(db, create=True) as store:
        with pytest.raises(InputError, match="--encoding"):
            ingesting.ingest(store, [path])
        assert partly_read(store) == [str(path)]
        ingesting.ingest(store, [path], ReadOptions(encoding="cp1252"))
        assert (partly_read(store), store.db.table("tweets").count) == ([], 9001)


def test_a_database_that_was_not_named_takes_no_other_input(tmp_path, db, query):
    def add(*names):
        with open_store(db, create=True) as store:
            paths = [tmp_path / name for name in names]
            return ingesting.ingest(store, paths, policy=ingesting.Policy(mix=False)).added

    for name, texts in {"uk.csv": "tea", "us.csv": "coffee", "copy.csv": "tea"}.items():
        (tmp_path / name).write_text(f"text\n{texts}\n")
    assert (add("uk.csv"), add("copy.csv")) == (1, 0)
    with pytest.raises(StoreError, match=r"holds other tweets, from .*uk\.csv"):
        add("us.csv")
    (tmp_path / "uk.csv").write_text("text\ncocoa\n")
    with pytest.raises(StoreError, match=r"from an earlier .*uk\.csv"):
        add("uk.csv")
    (tmp_path / "uk.csv").write_text("text\ntea\nmore tea\n")
    assert add("uk.csv", "us.csv") == 2
    assert query(db, "SELECT text FROM tweets ORDER BY n") == [("tea",), ("more tea",), ("coffee",)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_a_file_name_that_is_not_utf8_is_read(load):
    assert load("text\nrain\n", os.fsdecode(b"caf\xe9.csv")).added == 1


def test_the_command(command, tmp_path, db):
    path = tmp_path / "a.csv"
    path.write_text("words;when\nrain on the hills;03/04/2020\n")
    assert "--text-column" in command("ingest", path, "--db", db, ok=False).stderr
    done = command("ingest", path, "--db", db, "--text-column", "words", "--day-first", "--json")
    assert json.loads(done.stdout)["added"] == 1
    with open_store(db) as store:
        assert store.value("SELECT created_at FROM tweets") == "2020-04-03T00:00:00Z"
