from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetspacy.errors import InputError
from tweetspacy.readers import ReadOptions, parse_dates, read_tweets


@pytest.mark.parametrize(
    "value",
    [
        "2020-03-14T22:15:00.123Z",
        "2020-03-14 23:15:00+01:00",
        "2020-03-14 22:15:00 UTC",
        "2020-03-14 22:15:00 +0000",
        "2020/03/14 22:15",
        "Sat Mar 14 22:15:00 +0000 2020",
        "Sat Mar 14 15:15:00 PDT 2020",
        "Sat, 14 Mar 2020 17:15:00 -0500",
        "Sat Mar 14 2020 23:15:00 GMT+0100 (Central European Standard Time)",
        "10:15 PM · Mar 14, 2020",
        "10:15 PM - 14 Mar 2020",
        "14-Mar-20 22:15",
        "3/14/20 10:15 pm",
        "14.03.2020, 22:15",
        "1584224100",
        "1584224100000.0",
        "43904.927083333",
    ],
)
def test_spellings(value):
    assert parse_dates([value, ""]) == ["2020-03-14T22:15:00Z", None]


@pytest.mark.parametrize("value", ["soon", "2h", "Mar 14", "2020-02-30", "31/02/2020", "1.58E+12"])
def test_what_is_not_a_date(value):
    with pytest.raises(InputError, match="not a date"):
        parse_dates([value])


def test_the_last_row_of_a_file_settles_the_order(read):
    rows = "text,date\n" + "rain,03/04/2020\n" * 500
    assert read("a.csv", rows + "fog,13/04/2020\n")[0].created_at == "2020-04-03T00:00:00Z"
    assert read("a.csv", rows + "fog,04/13/2020\n")[0].created_at == "2020-03-04T00:00:00Z"
    assert read("a.csv", rows, day_first=True)[0].created_at == "2020-04-03T00:00:00Z"


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        (["03/04/2020"], {}, "ambiguous.*--day-first"),
        (["20-03-14"], {}, "ambiguous"),
        (["13/04/2020", "04/13/2020"], {}, "mix"),
        (["13/04/2020"], {"day_first": False}, "month first"),
        (["2020-03-14 10:00:00 IST"], {}, "--timezone"),
    ],
)
def test_doubt_is_never_settled_silently(values, options, message):
    with pytest.raises(InputError, match=message):
        parse_dates(values, **options)


def test_the_zone_applies_only_to_times_that_name_none():
    values = ["2020-01-14 12:00", "2020-07-14 12:00", "2020-07-14T12:00:00Z"]
    assert [d[11:13] for d in parse_dates(values, timezone="Europe/Rome")] == ["11", "10", "12"]
    with pytest.raises(InputError, match="Europe/Rome"):
        ReadOptions(timezone="Rome")


def test_a_real_id_exposes_local_time(read):
    posted = (1584224100_000 - 1288834974657) << 22
    [tweet] = read("a.csv", f"id,date,text\n{posted + 77},2020-03-15 03:45:00,rain\n")
    assert tweet.created_at == "2020-03-14T22:15:00Z"


def test_an_unreadable_date_keeps_its_tweet(write):
    with pytest.warns(UserWarning, match="'soon'"):
        [tweet] = read_tweets(write("a.csv", "text,date\nrain,soon\n"))
    assert tweet.created_at is None


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.datetimes(datetime(2006, 1, 1), datetime(2035, 1, 1), timezones=st.just(UTC))),
    st.sampled_from(["%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%a %b %d %H:%M:%S %z %Y"]),
)
def test_a_column_round_trips(moments, layout):
    moments = [*moments, datetime(2020, 3, 14, tzinfo=UTC)]
    expected = [moment.strftime("%Y-%m-%dT%H:%M:%SZ") for moment in moments]
    assert parse_dates(moment.strftime(layout) for moment in moments) == expected
