import pytest

from tweetspacy.classification import read_labelled
from tweetspacy.errors import InputError


@pytest.fixture
def read(tmp_path):
    """Gives text -> label -> target, without the unknown ones."""

    def run(content, name="labelled.csv", **settings):
        (tmp_path / name).write_bytes(content.encode())
        data = read_labelled(tmp_path / name, **settings)
        return {
            text: {label: p for label, p in zip(data.labels, row, strict=True) if p == p}
            for text, row in zip(data.items, data.targets.tolist(), strict=True)
        }

    return run


@pytest.mark.parametrize(
    "content",
    [
        "text,spam\nbuy,1\nhi,0\n",
        "\ufeffTweet;spam\r\nbuy;Yes\r\n\r\nhi; no \r\n",
        "id\tTEXT\tspam\n7\tbuy\tTRUE\n8\thi\tFALSE\n",
        "text,spam\nbuy,1.0\nhi,0.0\nunread,\nskipped,NA\n,1\n",
        "text,spam\nbuy,x\nhi,\n",
        "text,spam\nbuy,１\nhi,0.00E+00\n,total\n",
        "text,favorites,spam\nbuy,0,yes.\nhi,12,no\n",
        "text,is_retweet,spam\nbuy,false,1\nhi,true,0\n",
    ],
)
def test_one_label_as_people_save_it(read, content):
    assert read(content) == {"buy": {"spam": 1}, "hi": {"spam": 0}}


def test_classes_ignore_case_and_unlabelled_rows(read):
    found = read("text,Label\na,food\nb,Food \nc,food\nd,sport\ne,\n")
    assert found == {text: {"food": text != "d", "sport": text == "d"} for text in "abcd"}


def test_numbered_classes_are_not_answers(read):
    found = read("text,label\n" + "a,0\nb,1\n" * 10 + "c,2\nd,-1\n")
    assert found["c"] == {"-1": 0, "0": 0, "1": 0, "2": 1}


@pytest.mark.parametrize("both", ["food|sport", '"sport, food"', "\"['food', 'sport']\""])
def test_lists_of_labels(read, both):
    found = read(f"text,labels\na,food\nb,{both}\nc,\n")
    assert [list(own.values()) for own in found.values()] == [[1, 0], [1, 1], [0, 0]]


def test_a_partly_filled_sheet_gives_only_the_rows_that_were_read(read):
    def sheet(*labels):
        rows = enumerate([*labels, *[""] * 30])
        return "id,text,label\n" + "".join(f"{n},tweet {n},{label}\n" for n, label in rows)

    assert len(read(sheet("food", "sport", "", "food"))) == 3
    assert len(read(sheet("food", "food;sport", "", "sport"))) == 4
    assert list(read(sheet("x", "", "x")).values()) == [{"label": 1}, {"label": 0}, {"label": 1}]
    assert len(read(sheet("x", "x", "x"))) == 33, "sorted by label, so the blanks are noes"


def test_a_class_may_have_a_comma_in_its_name(read):
    assert read('text,label\na,"arts, culture"\nb,sport\n')["a"] == {"arts, culture": 1, "sport": 0}


def test_a_column_for_each_label(read):
    found = read("text,food,sport\na,1,0\nb,,1\nc,0,1\n")
    assert found["a"] == {"food": 1, "sport": 0}
    assert found["b"] == {"sport": 1}


def test_named_columns(read):
    found = read("says,Mood\na,glad\nb,sad\n", text="says", labels=["mood"])
    assert found["b"] == {"glad": 0, "sad": 1}


@pytest.mark.parametrize("header", ["", "Id\tText\tLabel\n"])
def test_wnut_files_have_no_quoting(read, header):
    found = read(f'{header}1\t"two cases\tINFORMATIVE\n2\tbread"\tUNINFORMATIVE\n', "valid.tsv")
    assert found == {'"two cases': {"INFORMATIVE": 1}, 'bread"': {"INFORMATIVE": 0}}


def test_json_lines_with_probabilities(read):
    lines = '{"text": "a", "cats": {"x": 0.25}}\n\n{"text": "b", "cats": {"x": 1e-06}}\n'
    assert read(lines, "soft.jsonl") == {"a": {"x": 0.25}, "b": {"x": 1e-6}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\n", "No text with a label"),
        ("text,label\n ,food\n", "No text with a label"),
        ("says,label\na,food\n", r"says, label.*--text"),
        ("text,mood\na,glad\n", r"text, mood.*--label"),
        ("text,spam\n" + "a,yes\nb,no\n" * 9 + "c,yse\n", "line 20: spam is 'yse'"),
        ("text,food,sport\na,1,0\nb,#REF!,1\nc,0,1\n", "line 3: food is '#REF!'"),
        ("text,label\n" + "".join(f"a,user{n}\n" for n in range(200)), "200 different labels"),
    ],
)
def test_mistakes_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
