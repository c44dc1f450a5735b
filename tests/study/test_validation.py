import csv
import json
import random

import numpy as np
import pytest

from tweetspacy.corpus.annotate import annotate
from tweetspacy.corpus.coding import validate, write_sample
from tweetspacy.errors import InputError
from tweetspacy.readers import read_table
from tweetspacy.store import Filter, open_store
from tweetspacy.store.fields import declare
from tweetspacy.study.inference import coded_shares, corrected_shares, krippendorff_alpha
from tweetspacy.study.validation import corrected
from tweetspacy.values.fields import Field, Role

TWEETS = 600
FIELDS = [
    Field("mood", str, Role.CATEGORY, values=("sour", "sweet")),
    Field("moods", str, Role.SET, values=("sour", "sweet")),
    Field("rude", float, Role.PROBABILITY),
]


def truth(text):
    return text.split()[1]


@pytest.fixture
def store(make_store, write_config):
    """Three in five tweets are sour, and the model misses a third of those."""
    texts = [f"=a {'sour' if n % 5 < 3 else 'sweet'} pear nº{n}" for n in range(TWEETS)]
    path = make_store(
        {
            "id": str(1_300_000_000_000_000_001 + n),
            "text": text,
            "country": "GB" if n < 99 else None,
        }
        for n, text in enumerate(texts)
    )
    moods = ["sour" if n % 5 < 2 else "sweet" for n in range(TWEETS)]
    rows = [(n, m, json.dumps([m]), float(m == "sour")) for n, m in enumerate(moods, 1)]
    with open_store(path, write=True) as store:
        annotate(store, write_config())
        with store.db.atomic():
            declare(store, "moods", FIELDS)
            store.db.conn.executemany("INSERT INTO moods VALUES (?, ?, ?, ?)", rows)
        yield store


def drawn(store, size=200, name="blank.csv", **options):
    write_sample(store, store.path.with_name(name), size, **options)
    return [row for _, row in read_table(store.path.with_name(name))]


def saved(store, rows, name="coded.csv", delimiter=","):
    with (path := store.path.with_name(name)).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def coded(store, **options):
    return [row | {"label": truth(row["text"])} for row in drawn(store, **options)]


def test_a_sheet_is_seeded_blind_and_never_written_over(store):
    rows = drawn(store, 30)
    assert [list(row) for row in rows] == [["id", "text", "label"]] * 30
    assert {row["label"] for row in rows} == {""}
    ids = [row["id"] for row in rows]
    assert [row["id"] for row in drawn(store, 50, "more.xlsx")][:30] == ids
    assert [row["id"] for row in drawn(store, 30, "other.csv", seed=1)] != ids
    assert drawn(store, 30) == rows
    saved(store, [*rows[1:], rows[0] | {"label": "sour"}], "blank.csv")
    with pytest.raises(InputError, match="not written over"):
        drawn(store)


def test_coded_tweets_correct_a_biased_model(store):
    found = validate(store, [saved(store, coded(store))], "mood")
    sour, sweet = found["shares"]
    assert sour["model"] == 0.4 < sour["low"] < 0.6 < sour["high"]
    assert sour["high"] - sour["low"] < sour["coded_high"] - sour["coded_low"]
    assert sour["share"] + sweet["share"] == pytest.approx(1)
    missed = found["confusion"][0]["model"]["sweet"]
    assert found["confusion"][1]["model"]["sour"] == 0
    assert found["agreement"]["accuracy"] == 1 - missed / 200
    assert corrected(store, "mood") == found["shares"]


def test_a_sheet_reads_the_same_however_it_was_saved(store):
    rows = coded(store)
    clean = validate(store, [saved(store, rows)], "mood")
    random.Random(0).shuffle(rows)
    messy = [
        {
            "ID": "1,3E+18",
            "Text": row["text"].replace("º", "?"),
            "Label": f" {row['label'][:2].upper()}",
        }
        | {"notes": "fine", "mood": "sweet"}
        for row in rows
    ]
    assert validate(store, [saved(store, messy, delimiter=";")], "mood") == clean


def test_several_coders_by_column_file_or_name(store):
    rows = coded(store)
    second = [row | {"label": "sweet"} if n < 40 else row for n, row in enumerate(rows)]
    files = validate(store, [saved(store, rows), saved(store, second, "b.csv")], "mood")
    wide = [row | {"Priya": other["label"]} for row, other in zip(rows, second, strict=True)]
    long = [row | {"coder": name} for name, own in (("a", rows), ("b", second)) for row in own]
    assert validate(store, [saved(store, wide)], "mood") == files
    assert validate(store, [saved(store, long)], "mood") == files
    assert files["coders"] == 2
    assert files["agreement"]["tied"] == sum(row["label"] == "sour" for row in rows[:40])
    assert 0.6 < files["agreement"]["coders_alpha"] < 0.9


def test_probabilities_and_sets_are_coded_too(store):
    rows = coded(store)
    sour = validate(store, [saved(store, rows)], "mood")["shares"][0]
    assert validate(store, [saved(store, rows)], "moods")["shares"][0] == sour
    answers = [row | {"label": int(row["label"] == "sour")} for row in rows]
    assert validate(store, [saved(store, answers)], "rude")["shares"][0] == sour | {"value": "yes"}


def test_a_correction_holds_only_for_the_tweets_it_was_drawn_from(store):
    british = Filter(country="GB")
    sheet = saved(store, coded(store, size=50, filters=british))
    assert validate(store, [sheet], "mood")["tweets"] == 99
    assert corrected(store, "mood", british) and not corrected(store, "mood")
    store.db.execute("UPDATE tweets SET country = 'GB' WHERE n = 500")
    assert not corrected(store, "mood", british)
    with pytest.raises(InputError, match="Draw a new one"):
        validate(store, [sheet], "mood")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"label": "s"}, "line 2: 's' is not a label. Choose from: sour, sweet"),
        ({"id": "7", "text": "another corpus"}, "no tweet with the id '7'"),
        ({"label": ""}, "Only 0 coded"),
    ],
)
def test_a_wrong_sheet_is_refused(store, change, message):
    with pytest.raises(InputError, match=message):
        validate(store, [saved(store, [row | change for row in coded(store)])], "mood")


@pytest.mark.parametrize(("share", "noise"), [(0.6, 0.25), (0.05, 0.02), (0.3, 0.5), (0.5, 0.003)])
def test_intervals_cover_the_true_share(share, noise):
    generator = np.random.default_rng(0)
    labels = generator.random((20_000, 1)) < share
    model = (labels ^ (generator.random(labels.shape) < noise)).astype(float)
    covered = 0
    for _ in range(400):
        rows = generator.choice(len(labels), 300, replace=False)
        sample = labels[rows].astype(float)
        found = corrected_shares(sample, model[rows], model.mean(axis=0), len(labels))
        covered += found.low[0] <= labels.mean() <= found.high[0]
    assert covered >= 0.93 * 400
    alone = coded_shares(sample, len(labels))
    assert (found.high - found.low)[0] <= (alone.high - alone.low)[0] * 1.01


def test_alpha_is_one_less_the_share_of_chance_disagreement():
    assert krippendorff_alpha(np.array([[2, 0], [0, 2], [1, 1], [1, 0]])) == pytest.approx(4 / 9)
    assert krippendorff_alpha(np.array([[1, 0], [0, 1]])) is None
