import json

import pytest

from tweetspacy.corpus.authors import read_authors
from tweetspacy.errors import InputError
from tweetspacy.readers.authors import Author, read_labelled_authors

ANA = Author("ana", ["a <b> & c\nd", "e"], {"pet": "cat"})


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return [tmp_path / name]

    return write


def test_folders_and_tables_give_the_same_authors(authors, write_pan, write_table):
    expected = {author.name: author for author in authors}
    for path in (write_pan(authors), write_table(authors)):
        assert {author.name: author for author in read_labelled_authors([path])} == expected
        assert {a.name: a.text for a in read_authors([path])} == {a.name: a.text for a in authors}


def test_a_folder_needs_truth_only_for_labels(write_pan):
    folder = write_pan([ANA], truth=False)
    for path in (folder, folder / "ana.xml"):
        assert [author.text for author in read_authors([path])] == ["a <b> & c d\ne"]
    with pytest.raises(InputError, match=r"no truth\.txt"):
        read_labelled_authors([folder])


@pytest.mark.parametrize(
    ("truth", "labels"),
    [
        ("\ufeffana:::female:::gulf\r\n\r\n", {"gender": "female", "variety": "gulf"}),
        ("ana:::gulf:::male", {"gender": "male", "variety": "gulf"}),
        ("ana:::F:::18-24", {"gender": "F", "age": "18-24"}),
        ("Author:::Pet\nana ::: cat", {"pet": "cat"}),
    ],
)
def test_truth_columns_are_named_by_a_header_or_their_labels(write_pan, truth, labels):
    folder = write_pan([ANA])
    (folder / "truth.txt").write_bytes(truth.encode())
    assert read_labelled_authors([folder])[0].labels == labels


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("truth.txt", "ana:::male\nbo:::male", "line 2: there is no bo.xml"),
        ("truth.txt", "ana:::male\nana", "line 2: found 1"),
        ("truth.txt", "", "is empty"),
        ("ana.xml", "<author>\n<document>cut", "not valid XML.*line 2"),
        ("ana.xml", "<html/>", "not a PAN author file"),
        ("ana.xml", '<!DOCTYPE author [<!ENTITY e "x">]><author>&e;</author>', "entities"),
    ],
)
def test_a_bad_folder_is_refused_with_its_place(write_pan, name, content, message):
    folder = write_pan([ANA])
    (folder / name).write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        read_labelled_authors([folder])


def test_a_folder_of_languages_lists_them(write_pan):
    with pytest.raises(InputError, match=r"Choose from: .*ar\."):
        list(read_authors([write_pan([ANA], "all/ar").parent]))


def test_a_table_as_people_save_it(table):
    saved = "\ufeffMy panel\n\nUser Name;Tweet;Home Town;Date\nAna;one;Leeds;2020-03-01\n;;;\n"
    saved += "ana ;two; ＬEEDS.;2020-03-02\nAna;three;;2020-03-02\nbo;four;NA;2020-03-03\n"
    assert read_labelled_authors(table(saved)) == [
        Author("Ana", ["one", "two", "three"], {"home_town": "Leeds"})
    ]


def test_a_folder_of_tables_joins_an_authors_rows(table, tmp_path):
    with pytest.raises(InputError, match="no PAN author files and no CSV"):
        read_labelled_authors([tmp_path])
    for word in ("one", "two"):
        table(f"author,text,pet\nana,{word},cat\n", f"{word}.csv")
    assert read_labelled_authors([tmp_path]) == [Author("ana", ["one", "two"], {"pet": "cat"})]


def test_rows_stand_alone_without_an_author_column(table):
    paths = table("words,pet,town\none,cat,York\ntwo,cat,Hull\n")
    found = read_labelled_authors(paths, ["Pet"], text="words")
    assert [(a.tweets, a.labels) for a in found] == [([t], {"pet": "cat"}) for t in ("one", "two")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("author,text,pet\nana,one,cat\nana,two,dog\n", "line 3: 'ana' has pet 'dog'"),
        ("author,text,pet\nana,one,cat\n,two,cat\n", "line 3: the author cell is empty"),
        ("author,text\nana,one\n", "no trait column"),
        ("author,pet\nana,cat\n", "no text column"),
        ("author,text,pet\nana,one,unknown\n", "Nothing in"),
    ],
)
def test_a_bad_table_is_refused(table, text, message):
    with pytest.raises(InputError, match=message):
        read_labelled_authors(table(text))


def test_files_and_the_store_give_only_an_authors_own_tweets(table, make_store):
    tweets = [
        {"id": "1", "author": "Ana", "text": "one", "lang": "ar"},
        {"id": "2", "author": "bo", "text": "RT @ana: one", "lang": "ar", "is_retweet": True},
        {"id": "3", "author": "ana", "text": "two", "lang": "und"},
        {"id": "4", "author": "Ana", "text": "three", "lang": "fa"},
        {"id": "5", "author": None, "text": "four", "lang": "ar"},
    ]
    export = table("\n".join(map(json.dumps, tweets * 2)), "export.jsonl")
    for paths in (export, [make_store(tweets)]):
        assert list(read_authors(paths, "ar")) == [Author("Ana", ["one", "two"]), Author("bo")]


def test_tweets_without_authors_and_mixed_inputs_are_refused(table, write_pan):
    paths = table("id,text\n1,nobody wrote this one\n")
    with pytest.raises(InputError, match="--author-column"):
        list(read_authors(paths))
    with pytest.raises(InputError, match="mixture"):
        list(read_authors([*paths, write_pan([ANA])]))
