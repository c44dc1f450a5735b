from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tweetspacy.errors import InputError
from tweetspacy.readers.cases import country_codes, read_cases
from tweetspacy.study import Cases, Study, StudyOptions
from tweetspacy.study.cases import case_correlations, case_days

NEW = {f"2020-03-{day:02}": day * day % 17 + day for day in range(1, 32)}


@pytest.fixture
def read(tmp_path):
    def read(text, *countries, **settings):
        (tmp_path / "cases.csv").write_text(text, "utf-8")
        return Cases(read_cases(tmp_path / "cases.csv", **settings).new, country_codes(countries))

    return read


def study_of(store, **settings):
    return Study(store, options=StudyOptions(cases=Cases({"GB": NEW, "US": {}}, **settings)))


def test_wide_and_long_files_give_the_same_new_cases(read):
    wide = read(
        "Province/State,Country/Region,Lat,Long,3/11/20,3/12/20,3/13/20\n"
        "Bermuda,United Kingdom,32.3,-64.7,1,1,3\n,United Kingdom,55.3,-3.4,10,15,30\n"
        ',"Korea, South",35.9,127.7,5,6,6\n,Diamond Princess,0,0,7,7,7\n'
    )
    long = read(
        "Date,Country,Confirmed,Deaths\n2020-03-13,United Kingdom,33,1\n"
        "2020-03-11,United Kingdom,11,0\n2020-03-12,United Kingdom,16,0\n"
        '2020-03-11,"Korea, South",5,0\n2020-03-12,"Korea, South",6,0\n'
        '2020-03-13,"Korea, South",6,0\n'
    )
    assert wide.new == long.new
    assert wide.new == {
        "GB": {"2020-03-12": 5, "2020-03-13": 17},
        "KR": {"2020-03-12": 1, "2020-03-13": 0},
    }


@pytest.mark.parametrize(
    "places",
    [
        {"UK,England,": 80, "UK,Wales,": 20, "UK,Total,": 100},
        {"UK,England,": 80, "UK,All regions,": 100},
        {"UK,England,": 80, "UK,Wales,": 19, "UK,,": 100},
        {"UK,England,": 80, "UK,Wales,": 20, "UK,United Kingdom,": 100},
        {"UK,England,": 80, "UK,Wales,": 20, "UK,Everywhere,": 100},
        {"UK,England,Kent": 30, "UK,England,Essex": 50, "UK,England,Total": 80, "UK,Wales,": 20},
        {"England,,": 70, "Wales,,": 20, "United Kingdom,,": 100, "World,,": 900, "Asia,,": 5},
        {"UK,Bermuda,": 3, "UK,Gibraltar,": 2, "UK,,": 95},
    ],
)
def test_a_total_is_not_added_to_its_parts(read, places):
    days = ["2020-03-01", "2020-03-02", "2020-03-03"]
    rows = "".join(f"{day},{place},{count}\n" for day in days for place, count in places.items())
    assert read(f"date,country,region,county,new\n{rows}").new == {"GB": dict.fromkeys(days, 100)}


def test_gaps_blanks_and_corrections_in_totals_are_missing(read):
    totals = {1: 5, 2: 9, 4: 20, 5: 18, 6: 25, 7: "", 8: 40, 9: 44}
    cases = read("date,total\n" + "".join(f"2020-03-0{d},{n}\n" for d, n in totals.items()))
    assert cases.new == {None: {"2020-03-02": 4, "2020-03-06": 7, "2020-03-09": 4}}


def test_a_plain_table_as_a_spreadsheet_saves_it(read):
    cases = read("\ufeffDATE;Count\r\n13/03/2020;1.204\r\n\r\n14/03/2020;7\r\n15/03/2020;12,0\r\n")
    assert cases.new == {None: {"2020-03-13": 1204, "2020-03-14": 7, "2020-03-15": 12}}


def test_a_count_stays_on_its_written_date_under_any_heading(read):
    cases = read("Datum,Anzahl\n2020-03-13T00:00:00+01:00,9\n2020-03-14T00:00:00+01:00,7\n")
    assert cases.new == {None: {"2020-03-13": 9, "2020-03-14": 7}}


def test_counts_that_only_rise_need_the_user_to_say_what_they_are(read):
    text = "date,count\n2020-03-01,1\n2020-03-02,3\n2020-03-03,9\n"
    with pytest.raises(InputError, match="--cases-counts"):
        read(text)
    assert list(read(text, counts="daily").new[None].values()) == [1, 3, 9]
    assert list(read(text, counts="cumulative").new[None].values()) == [2, 6]


@pytest.mark.parametrize(
    ("text", "countries", "message"),
    [
        ("date,new\n2020-03-01,4\n2020-03-02,many\n", (), "line 3: 'many'"),
        ("date,new\n2020-03-01,4\n2020-03-01,5\n", (), "line 3: a second count"),
        ("date,new\n01/02/2020,4\n03/04/2020,2\n", (), "--cases-dates"),
        ("when,where,what\n1,2,3\n", (), "`date` column"),
        ("date,flu,measles\n2020-03-01,4,5\n", (), "--cases-column: flu, measles"),
        ("date,country,new\n2020-03-01,Italy,4\n", ("France",), "'FR'"),
        ("date,new\n2020-03-01,4\n", ("Narnia",), "'Narnia'"),
        ("date,location,new\n2020-03-01,Georgia,3\n2020-03-01,Texas,30\n", (), "not countries"),
        ("date,location,new\n2020-03-01,CA,3\n2020-03-01,OH,30\n", (), "not countries"),
    ],
)
def test_a_mistake_is_named(read, text, countries, message):
    with pytest.raises(InputError, match=message):
        read(text, *countries)


def test_correlations_agree_with_scipy_and_skip_uncollected_days(annotated, month):
    tweets = [tweet for tweet in month if tweet["day"] != "03-10"]
    british = Counter(int(t["day"][3:]) for t in tweets if t["country"] == "GB")
    rows = case_correlations(study_of(annotated(tweets), max_lag=3))
    assert [row["lag"] for row in rows] == list(range(-3, 4))
    for row in rows:
        days = [day for day in british if 1 <= day + row["lag"] <= 31]
        x, y = [british[d] for d in days], [NEW[f"2020-03-{d + row['lag']:02}"] for d in days]
        adjacent = np.diff(days) == 1
        changes = np.corrcoef(np.diff(x)[adjacent], np.diff(y)[adjacent])[0, 1]
        assert (row["country"], row["days"]) == ("GB", len(days))
        assert (row["pearson"], row["pearson_p"]) == pytest.approx(tuple(stats.pearsonr(x, y)))
        assert (row["spearman"], row["spearman_p"]) == pytest.approx(tuple(stats.spearmanr(x, y)))
        assert row["pearson_of_changes"] == pytest.approx(changes)


def test_tweets_without_any_country_stand_for_the_named_one(annotated):
    store = annotated([{"text": "panic now", "day": "03-02"}, {"text": "fine", "day": "03-04"}])
    with pytest.raises(InputError, match="--cases-country"):
        case_days(study_of(store))
    study = study_of(store, countries=["GB"], measure="fear")
    assert [(row["fear"], row["new_cases"]) for row in case_days(study)] == [(0.5, 6), (0, 20)]
    assert {(row["tweets_from"], row["pearson"]) for row in case_correlations(study)} == {
        ("all", None)
    }
