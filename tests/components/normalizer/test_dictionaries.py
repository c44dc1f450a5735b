from pathlib import Path

import pytest
import spacy

from tweetspacy.components.normalizer.dictionaries import bundled, read_dictionaries
from tweetspacy.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "kelpfest\nwfh\tworking from home\n",
        "# Ours\n\nkelpfest,\nWFH, Working from home",
        "\ufeffslang;meaning\r\nkelpfest;\r\n;\r\nwfh;working from home\r\n",
        'sep=,\n"kelpfest",""\n"wfh","working  from home"\n',
        "id,meaning,word\n1,,kelpfest\n2,working from home,wfh\n",
        "Our team's words\n\nWord,Replacement\nkelpfest\nwfh,working from home\n",
    ],
)
def test_files_as_people_save_them(write, text):
    assert read_dictionaries([write(text)]) == {
        "kelpfest": "kelpfest",
        "wfh": "working from home",
    }


def test_an_emoticon_may_hold_a_separator(write):
    assert read_dictionaries([write(";)\twink\n=|\tblank\n")]) == {";)": "wink", "=|": "blank"}


@pytest.mark.parametrize("line", ["brb be right back", "a,b,c", ",orphan"])
def test_a_bad_entry_gives_its_line(write, line):
    with pytest.raises(InputError, match=r"words\.txt, line 2"):
        read_dictionaries([write(f"ok,okay\n{line}\n")])


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_own_words_win(make, write, method):
    own = write("kelpfest\npls\ngonna\nu\tuniversity\nwanna\twish to\n#kf\tkelpfest\n")
    nlp = make(dictionaries=[own], method=method)
    doc = nlp("pls gonna wanna u kelpfest kelpfset kelpfests #KF")
    assert doc._.normalized == "pls gonna wish to university kelpfest kelpfest kelpfests kelpfest"


def test_a_later_file_overrides_an_earlier_one_and_the_options(make, write):
    files = [write("lol\tha\n", "a.tsv"), write("lol\tlots of love\n", "b.tsv")]
    assert make(dictionaries=files, abbreviations=True)("lol")._.normalized == "lots of love"


def test_a_saved_pipeline_holds_its_dictionaries(make, write, tmp_path):
    own = write("kf\tkelpfest\n")
    make(dictionaries=own).to_disk(tmp_path / "saved")
    Path(own).unlink()
    assert spacy.load(tmp_path / "saved")("kf")._.normalized == "kelpfest"
    other = {"components.tweet_normalizer.dictionaries": [write("kf\tkung fu\n", "new.tsv")]}
    assert spacy.load(tmp_path / "saved", config=other)("kf")._.normalized == "kung fu"


def test_a_missing_file_is_named(make):
    with pytest.raises(InputError, match=r"nowhere\.tsv"):
        make(dictionaries=["nowhere.tsv"])("hi")


def test_no_bundled_word_is_both_kept_and_replaced():
    replaced = {*bundled("slang"), *bundled("contractions"), *bundled("ambiguous")}
    assert not replaced & set(bundled("keep"))
