import csv
import gzip
import io
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tweetspacy.errors import InputError
from tweetspacy.readers import Reject, Skip, Tweet, read_rows, read_table, read_tweets

PROPERTY = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
ID = "1240000000000000123"
TEXT = "the river is rising, and the road is shut"
WHEN = "2020-03-14T10:15:00Z"
MOMENT = datetime(2020, 3, 14, 10, 15)


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


TOOLS = {
    "hydrator": {
        "created_at": "Sat Mar 14 10:15:00 +0000 2020",
        "id": ID,
        "reweet_id": "",
        "text": TEXT,
        "user_created_at": "Wed Jun 03 10:58:22 +0000 2009",
        "user_name": "Quill Moss",
        "user_screen_name": "quillmoss",
    },
    "rtweet": {
        "user_id": "x77",
        "status_id": f"x{ID}",
        "created_at": "2020-03-14 10:15:00",
        "screen_name": "quillmoss",
        "text": TEXT,
        "retweet_text": "NA",
        "retweet_status_id": "NA",
        "country_code": "NA",
    },
    "twint": {
        "id": ID,
        "date": "2020-03-14",
        "time": "07:15:00",
        "timezone": "-03",
        "username": "quillmoss",
        "tweet": TEXT,
        "retweet": "False",
    },
    "snscrape by pandas": {
        "": "0",
        "date": "2020-03-14 11:15:00+01:00",
        "content": TEXT,
        "id": ID,
        "user": "{'username': 'quillmoss', 'id': 7, 'created': datetime.datetime(2011, 1, 1)}",
        "retweetedTweet": "",
    },
    "rounded, with a link": {
        "ID": "1.24E+18",
        "Permalink": f"https://x.com/quillmoss/status/{ID}",
        "Date": "14/03/2020 10:15",
        "Handle": "@quillmoss",
        "Tweets": TEXT,
        "Retweet": "1",
    },
    "a tweepy script": {
        "id": ID,
        "created_at": WHEN,
        "user": "quillmoss",
        "text": repr(TEXT.encode()),
    },
    "scweet": {
        "UserScreenName": "Quill Moss",
        "UserName": "@quillmoss",
        "Timestamp": WHEN,
        "Text": "Quill Moss\n@quillmoss\n·\nMar 14, 2020",
        "Embedded_text": TEXT,
        "Tweet URL": f"https://twitter.com/quillmoss/status/{ID}",
    },
    "unseen": {
        "Post ID": ID,
        "Date Posted (GMT)": "March 14, 2020 at 10:15AM",
        "Poster Handle": "quillmoss",
        "Status": "published",
        "Message Body": TEXT,
        "Reply Text": "some other words",
    },
}


@pytest.mark.parametrize("tool", TOOLS)
def test_each_tool_gives_the_same_tweet(read, tool):
    [tweet] = read("a.csv", table([TOOLS[tool], TOOLS[tool].values()]))
    assert (tweet.id, tweet.text, tweet.created_at) == (ID, TEXT, WHEN)
    assert (tweet.author, tweet.is_retweet, tweet.country) == ("quillmoss", False, None)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("is_retweet", "TRUE"),
        ("reweet_id", "55"),
        ("referenced_tweets.retweeted.id", "55"),
        ("tweet_type", "retweet"),
        ("retweet_text", TEXT),
    ],
)
def test_retweet_marks(read, column, value):
    marked, plain = read("a.csv", table([["text", column], [TEXT, value], [TEXT, ""]]))
    assert (marked.is_retweet, plain.is_retweet) == (True, False)


def test_twarc_line_breaks(read):
    assert read("a.csv", "text,__twarc.version\none\\ntwo,2\n")[0].text == "one\ntwo"


ROWS = [["id", "text", "date"], ["1", TEXT, WHEN], ["2", 'so; "wet"\nout there', WHEN]]
SAVED = {
    "semicolons.csv": table(ROWS, delimiter=";"),
    "tabs.txt": table(ROWS, delimiter="\t"),
    "pipes": table(ROWS, delimiter="|"),
    "spaced.csv": table(ROWS)
    .replace("id,text,date", "id, text, date")
    .replace('",2020', '", 2020'),
    "hint.csv": "sep=;\r\n" + table(ROWS, delimiter=";"),
    "mark.csv": "\ufeff" + table(ROWS, quoting=csv.QUOTE_ALL),
    "mac.csv": table(ROWS, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title.csv": table([["Tweets"], ["Exported", "March"], [], *ROWS]),
    "padded title.csv": table([["Tweets", "", ""], ["", "", ""], *ROWS, ["", "", ""]]),
    "joined.csv": table([*ROWS[:2], ROWS[0], ROWS[2]]),
    "packed.CSV.gz": gzip.compress(table(ROWS).encode()),
    "book.xlsx": workbook({"Sheet": [["Tweets"], [], ROWS[0], [1, *ROWS[1][1:]], ROWS[2]]}),
}


@pytest.mark.parametrize("name", SAVED)
def test_tables_as_people_save_them(read, write, name):
    assert read(name, SAVED[name]) == read("clean.csv", table(ROWS))
    rows = [row for _, row in read_table(write(name, SAVED[name]))]
    assert rows == [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def test_line_numbers_count_empty_and_wrapped_lines(write):
    path = write("a.csv", 'day,cases\n\n"one\nday",3\ntwo,4\nthree,5,6\n')
    assert [number for number, _ in read_rows(path)] == [1, 3, 5, 6]
    with pytest.raises(InputError, match="line 6: it has 3 cells for 2 columns"):
        list(read_table(path))


def test_one_column_keeps_its_commas(read):
    assert [t.text for t in read("a.csv", "text\nrain, again\nfog, too\n")] == [
        "rain, again",
        "fog, too",
    ]


def test_stray_quotes_in_a_tsv_are_text(read):
    texts = ['"open only', "plain", 'close only"', '"quoted" then more', '"never closed']
    content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [tweet.text for tweet in read("a.tsv", content)] == texts


def test_bad_rows_cost_only_themselves(read):
    lines = ["id,text,lang", '1,"never, closed,en', "2,fine,en", "3,too,many,en", "4,,en"]
    lines += ['5,"she said \\"go\\", so",en', "6,short", '7,"cut\noff']
    records = read("a.csv", "\n".join(lines))
    assert [r.id for r in records if isinstance(r, Tweet)] == ["2", "5", "6"]
    rejected = [r.position for r in records if isinstance(r, Reject)]
    assert rejected == ["line 2", "line 4", "line 5", "line 8"]


def test_tables_without_a_header(read):
    [tweet] = read("a.csv", f'4,3,Mon May 11 03:17:40 PDT 2009,q,quillmoss,"{TEXT}"\r')
    assert (tweet.id, tweet.author, tweet.created_at) == ("3", "quillmoss", "2009-05-11T10:17:40Z")
    [tweet] = read("a.tsv", f"{ID}\t{TEXT}\tINFORMATIVE\n")
    assert (tweet.id, tweet.text) == (ID, TEXT)
    rows = f"{TEXT};more words than one here\n" * 2
    assert len(read("a.csv", rows, columns={"text": "2"})) == 2


def test_unknown_columns_are_listed_with_the_option(read):
    content = table([["alpha", "beta", "gamma"], ["1", TEXT, "Leeds"]])
    with pytest.raises(InputError, match=r"alpha, beta, gamma.*--text-column"):
        read("a.csv", content)
    with pytest.raises(InputError, match="no column 'delta' for --id-column"):
        read("a.csv", content, columns={"text": "beta", "id": "delta"})
    [tweet] = read("a.csv", content, columns={"text": "Beta", "location": "3"})
    assert (tweet.text, tweet.country) == (TEXT, "GB")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_needs_its_option(read, encoding):
    content = "id,text\n1,café crème in the rain\n".encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read("a.csv", content)
    assert read("a.csv", content, encoding=encoding)[0].text == "café crème in the rain"


def test_half_an_emoji_and_a_nul_stop_nothing(read):
    tweets = read("a.csv", b"id,text\n1,rain \xf0\x9f\n2,a\0b\n3,fog \xed\xa0\xbd\n")
    assert [tweet.text for tweet in tweets] == ["rain \ufffd", "a b", "fog \ufffd"]


def test_rounded_ids_give_a_warning_and_no_id(write):
    path = write("a.xlsx", workbook({"S": [["id", "text"], [1.7e18 + 4096, TEXT], [12, TEXT]]}))
    with pytest.warns(UserWarning, match=r"rounded.*1\.7e\+18"):
        assert [tweet.id for tweet in read_tweets(path)] == [None, "12"]


def test_a_text_past_the_limit_is_rejected(read):
    records = read("a.csv", f"id,text\n1,{'a ' * 100_000}\n2,fine\n")
    assert [type(record) for record in records] == [Reject, Tweet]


@pytest.mark.parametrize("extra", [{}, {"Language": "en", "Retweet ID": "55"}])
def test_nodexl(read, extra):
    header = ["Vertex 1", "Vertex 2", "ID", "Relationship", "Tweet", "Tweet Date (UTC)"]
    edges = [["", "", "Other Columns"], [*header, "Imported ID", *extra]]
    edges += [["quillmoss", "fern", 3, "Mentions", TEXT, MOMENT, ID, *extra.values()]]
    edges += [["fern", "quillmoss", 4, "Followed"]]
    vertices = [["", "Labels"], ["Vertex", "Tweets", "Location"], ["quillmoss", 9, "Leeds"]]
    book = workbook({"Edges": edges, "Vertices": vertices, "Top": [["Tweet"], ["a summary"]]})
    tweet, follow = read("a.xlsx", book, timezone="Asia/Tokyo")
    assert (tweet.id, tweet.author, tweet.created_at, tweet.country) == (
        ID,
        "quillmoss",
        WHEN,
        "GB",
    )
    assert (tweet.is_retweet, tweet.lang) == (bool(extra), "en")
    assert isinstance(follow, Skip)


@pytest.mark.parametrize("corner", ["XFD1048576", "CM1000001"])
def test_a_stray_cell_far_away_is_refused_and_an_empty_one_is_not(read, corner):
    def book(value):
        buffer = io.BytesIO()
        with xlsxwriter.Workbook(buffer) as book:
            sheet = book.add_worksheet()
            sheet.write_column("A1", ["text", TEXT])
            sheet.write(corner, value, book.add_format({"bold": True}))
        return buffer.getvalue()

    with pytest.raises(InputError, match=r"3 cells.*limit"):
        read("a.xlsx", book("stray"))
    assert [tweet.text for tweet in read("a.xlsx", book(None))] == [TEXT]


def parquet(columns, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer, **options)
    return buffer.getvalue()


LONG = "rain " * 6000
REPEATED = pa.DictionaryArray.from_arrays([0] * 5000, [LONG])
EXPANDING = {
    "shared.xlsx": lambda: workbook({"S": [["text"], *[[LONG]] * 5000]}),
    "dictionary.parquet": lambda: parquet({"text": REPEATED}, compression="zstd"),
    "untyped.parquet": lambda: parquet({"text": REPEATED}, store_schema=False),
    "page.parquet": lambda: parquet({"text": [LONG * 2000]}, compression="zstd"),
}


@pytest.mark.parametrize("name", EXPANDING)
def test_a_small_file_that_stands_for_a_huge_one_is_refused_before_any_tweet(write, name):
    with pytest.raises(InputError, match="expands past the limit"):
        next(read_tweets(write(name, EXPANDING[name]())))


def test_parquet(read):
    columns = {
        "id": [int(ID), None],
        "text": [TEXT, "fog"],
        "created_at": pa.array([MOMENT.replace(tzinfo=UTC), None], pa.timestamp("ns", "UTC")),
        "user": [{"screen_name": "quillmoss"}, None],
        "hashtags": [["rain"], []],
    }
    content = parquet(columns | {f"count {n}": [n, None] for n in range(20)}, row_group_size=1)
    first, second = read("a.parquet", content)
    assert (first.extra["hashtags"], first.extra["count 19"]) == ('["rain"]', "19")
    assert (first.id, first.created_at, first.author, second.id) == (ID, WHEN, "quillmoss", None)
    with pytest.raises(InputError, match="Parquet"):
        read("a.parquet", content[:-20])


TEXTS = st.text("ab ,;|\t\r\n\"'\\é🙂", min_size=1).map("x{}".format)


@PROPERTY
@given(st.lists(TEXTS, min_size=1), st.sampled_from(",;|\t"), st.sampled_from([0, csv.QUOTE_ALL]))
def test_any_text_survives_any_dialect(read, texts, delimiter, quoting):
    rows = [("id", "text", "lang"), *((n, text, "en") for n, text in enumerate(texts))]
    content = table(rows, delimiter=delimiter, quoting=quoting)
    assert [tweet.text for tweet in read("a.csv", content)] == texts


@PROPERTY
@given(st.text('ab1 ,;\t\r\n"\\{[\0'), st.sampled_from(["", "id,text\n"]), st.sampled_from("cjt"))
def test_any_content_is_read_or_refused_clearly(read, body, header, kind):
    try:
        records = read({"c": "a.csv", "j": "a.json", "t": "a.txt"}[kind], header + body)
    except InputError as error:
        assert "a." in str(error)
    else:
        assert all("\0" not in record.text for record in records if isinstance(record, Tweet))


def ods(zipped, *rows):
    """A workbook of rows that are each a count, and then a count and a text for each cell."""

    def cell(times, text):
        value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell' * bool(
            text
        )
        return f'<table:table-cell table:number-columns-repeated="{times}"{value or "/"}>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        f"{''.join(cell(*one) for one in cells)}</table:table-row>"
        for times, *cells in rows
    )
    content = f'<office:body><table:table table:name="S">{body}</table:table></office:body>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def test_what_an_ods_file_repeats_is_measured_before_it_is_loaded(read, zipped):
    table, empty = [(1, (1, "text")), (1, (1, TEXT))], (10**6, (1024, ""))
    assert [tweet.text for tweet in read("a.ods", ods(zipped, *table, empty))] == [TEXT]
    with pytest.raises(InputError, match="3 cells that reaches to column 91 and row 1,000,003"):
        read("a.ods", ods(zipped, *table, empty, (1, (90, ""), (1, "stray"))))
    with pytest.raises(InputError, match="expands past the limit"):
        read("a.ods", ods(zipped, *table, (10**6, (1, LONG))))


def test_a_stray_cell_of_an_xlsb_file_is_refused(read, zipped):
    row, cell = b"\x00\x04" + (10**6).to_bytes(4, "little"), b"\x02\x0c\x5a" + bytes(11)
    parts = {"[Content_Types].xml": "", "xl/worksheets/sheet1.bin": b"\x91\x01\x00" + row + cell}
    with pytest.raises(InputError, match="column 91 and row 1,000,001"):
        read("a.xlsb", zipped(parts))
