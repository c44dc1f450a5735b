import pytest

from tweetspacy import hookimpl
from tweetspacy.corpus.ingest import ingest
from tweetspacy.plugins import registry
from tweetspacy.readers import Reader, ReadOptions, Tweet
from tweetspacy.store import cells, open_store
from tweetspacy.store.fields import catalogue


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "t.db", create=True) as store:
        yield store


@pytest.fixture
def load(store, tmp_path):
    """Ingests a file whose tweets have these columns."""
    tweets = []

    class Hooks:
        @hookimpl
        def register_readers(self):
            return {"given": Reader(lambda source: True, lambda source, options: tweets)}

    def load(columns, name="a", **options):
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        tweets[:] = [Tweet(f"{name} {n}", lang="en", extra=row) for n, row in enumerate(rows)]
        (tmp_path / name).write_text(name)
        return ingest(store, [tmp_path / name], ReadOptions(**options))

    registry().add(Hooks(), "given")
    yield load
    registry().remove("given")


def column(store, name):
    stored = catalogue(store).find(name)
    rows = store.db.execute(f"SELECT {stored.sql} FROM tweets t ORDER BY n")
    return stored.field.type, stored.field.role, [value for (value,) in rows]


WORDY = ["a keen gardener and a proud runner", "all views here are my own views"]
DAYS = ["2020-03-13T00:00:00Z", "2020-03-04T00:00:00Z", None]


@pytest.mark.parametrize(
    ("header", "written", "kind", "role", "values"),
    [
        ("seats", ["2", "-10", "", "NA", "1,200"], int, "number", [2, -10, None, None, 1200]),
        ("score", ["1", " 0.50", "2e-3", "nan"], float, "number", [1, 0.5, 0.002, None]),
        ("score", ["0,5", "1,250", "3"], float, "number", [0.5, 1.25, 3]),
        ("score", ["1,250", "3,500"], str, "category", None),
        ("area", ["02134", "10001"], str, "category", None),
        ("zip", ["90210", "10001"], str, "category", None),
        ("thread", ["1240000000000000123", "1240000000000000124"], str, "id", None),
        ("thread", ["1.24E+18", "1.25E+18"], str, "id", None),
        ("region", ["NA", "EU ", ""], str, "category", ["NA", "EU", None]),
        ("joined", ["13/03/2020", "04/03/2020", "NA"], str, "time", DAYS),
        ("joined", ["03/04/2020", "04/03/2020"], str, "category", None),
        ("bio", WORDY, str, "text", None),
        ("userName", ["fern", "moss"], str, "person", None),
        ("picture", ["https://example.org/a.png"], str, "link", None),
        ('x"); DROP', ["1"], int, "number", [1]),
    ],
)
def test_a_column_is_typed_from_all_its_cells(load, store, header, written, kind, role, values):
    load({header: written})
    assert column(store, header) == (kind, role, values or written)


def test_a_late_cell_counts_as_much_as_the_first(load, store, monkeypatch):
    monkeypatch.setattr(cells, "_CHUNK", 2)
    load({"code": [*map(str, range(1, 9)), "007"]})
    assert column(store, "code")[2][-2:] == ["8", "007"]


def test_files_that_disagree_on_a_type_lose_nothing(load, store):
    load({"Price": ["1.50", "2"], "seen": ["04/03/2020", ""]}, day_first=True)
    assert column(store, "price") == (float, "number", [1.5, 2])
    assert column(store, "seen")[2][0] == "2020-03-04T00:00:00Z"
    load({"price": ["free"], "seen": ["never"]}, "b")
    assert column(store, "price") == (str, "category", ["1.50", "2", "free"])
    assert column(store, "seen")[2] == ["04/03/2020", None, "never"]


def test_headers_that_clash_stay_apart(load, store):
    load({"a": ["x"], "A": ["y"], "tweet": ["z"], "week": ["w"]})
    found = store.rows("SELECT a, A_2, input_tweet, input_week FROM tweet_fields")
    assert [list(row.values()) for row in found] == [["x", "y", "z", "w"]]


def test_columns_past_the_limit_are_named(load, store, monkeypatch):
    monkeypatch.setattr(cells, "MAX_COLUMNS", 2)
    (note,) = load(dict.fromkeys("abc", ("1",))).files[0].notes
    assert "1 columns past the limit" in note
    assert store.rows("SELECT * FROM input_columns") == [{"tweet": 1, "a": 1, "b": 1}]


@pytest.mark.parametrize(
    "written",
    [
        ["1.234,5", "-2,5", "inf"],
        ["1\xa0234,5", "\u22122,5", "#DIV/0!"],
        ["1,234.5", "\u22122.5", "#N/A"],
    ],
)
def test_numbers_as_spreadsheets_write_them(load, store, written):
    load({"score": written})
    assert [row["score"] for row in store.rows("SELECT * FROM tweet_fields")] == [
        1234.5,
        -2.5,
        None,
    ]


def test_an_accent_makes_one_label_however_it_is_encoded(load, store):
    load({"shop": ["caf\xe9", "cafe\u0301"]})
    assert store.rows("SELECT DISTINCT shop FROM tweet_fields") == [{"shop": "caf\xe9"}]
