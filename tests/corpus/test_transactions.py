import gzip

import pytest

from tweetspacy.corpus.mine import mine_file
from tweetspacy.errors import InputError
from tweetspacy.readers.transactions import read_transactions


@pytest.mark.parametrize(
    "text",
    [
        "tea,whole milk\ntea\n",
        "\ufefftea, whole milk\r\n\r\n,\r\ntea,\r\n",
        '"tea";"whole milk"\rtea;\r',
        "sep=;\ntea;whole milk\ntea",
        "tea\twhole milk\ntea",
        '["tea", "whole milk"]\n\n["tea"]\n',
    ],
)
def test_the_same_baskets_however_saved(tmp_path, text):
    path = tmp_path / "baskets.txt"
    path.write_bytes(text.encode())
    assert list(read_transactions(path)) == [["tea", "whole milk"], ["tea"]]


def test_spaces_separate_items_except_in_a_table(tmp_path):
    for name, basket in (("a.dat.gz", ["whole", "milk"]), ("a.CSV.gz", ["whole milk"])):
        (tmp_path / name).write_bytes(gzip.compress(b"whole milk \n"))
        assert list(read_transactions(tmp_path / name)) == [basket]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no baskets"),
        (b"id,Text\n1,hello", "tweetspacy run"),
        (b"caf\xe9", "UTF-8"),
        (b'["a"]\n["b"', "line 2"),
        (b'a,"b', "line"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "baskets.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        mine_file(tmp_path / "baskets.txt")


def test_a_file_gives_every_itemset_and_no_item_is_a_label(tmp_path):
    (tmp_path / "baskets.txt").write_text("emotion:a emotion:b size:1 size:2 x\n" * 5, "utf-8")
    summary = mine_file(tmp_path / "baskets.txt", {"min_count": 5})
    assert (summary["baskets"], len(summary["top_patterns"])) == (5, 31)
