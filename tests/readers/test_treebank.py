import gzip

import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from tweetspacy.errors import InputError
from tweetspacy.readers.treebank import read_entities, read_treebank

CONLLU = """\
# text = don't goo!
1-2|don't|_|_|_|_|_|_|_|_
1|do|do|AUX|VBP|_|_|_|_|_
2|n't|not|PART|RB|_|_|_|_|_
2.1|be|_|_|_|_|_|_|_|_
3|goo|go|VERB|_|Typo=Yes|_|_|_|CorrectForm=go
4|_|_|SYM|_|_|_|_|_|_

1|#hi|_|X|_|_|_|_|_|SpaceAfter=No
2|é|_|X|_|_|_|_|_|_
""".replace("|", "\t")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", CONLLU.encode()),
        ("a.conllu.gz", gzip.compress(CONLLU.encode())),
        ("a.conllu", ("\ufeff\n" + CONLLU + "\n \n").replace("\n", "\r\n").encode()),
    ],
    ids=["plain", "gzip", "windows"],
)
def test_conllu(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    first, second = read_treebank(tmp_path)
    assert (first.text, first.words) == ("don't goo!", ["do", "n't", "goo", "_"])
    assert (first.upos[2], first.xpos[2], first.feats[2]) == ("VERB", "", "Typo=Yes")
    assert (first.misc[2], first.spaces[:2]) == ("CorrectForm=go", [False, True])
    assert second.text == "#hié"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\tgoo\tgo", "3\tgoo", "line 6: .* ten tab-separated"),
        ("3\tgoo", "three\tgoo", "line 6"),
        ("\n\n", "\n", "line 8: word 1 comes where word 5 should"),
        (CONLLU, "# only a comment", "holds no sentences"),
    ],
    ids=["columns", "number", "no blank line", "empty"],
)
def test_malformed_conllu(tmp_path, old, new, message):
    (tmp_path / "a.conllu").write_text(CONLLU.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=rf"a\.conllu.*{message}"):
        read_treebank(tmp_path / "a.conllu")


@pytest.mark.parametrize("name", ["a.conllu", "a.conllu.gz", "a.spacy"])
def test_unreadable_files(tmp_path, name):
    with pytest.raises(InputError, match=name):
        read_treebank(tmp_path / name)
    (tmp_path / name).write_bytes(b"\xff\xfe not this format")
    with pytest.raises(InputError, match=name):
        read_treebank(tmp_path / name)


def test_docbin(tmp_path):
    doc = Doc(Vocab(), ["hi", "you"], pos=["INTJ", "PRON"], tags=["UH", "PRP"])
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    (sentence,) = read_treebank([tmp_path / "a.spacy"])
    assert (sentence.upos, sentence.xpos) == (["INTJ", "PRON"], ["UH", "PRP"])


def test_docbin_whitespace_is_left_out(tmp_path):
    DocBin(docs=[Doc(Vocab(), ["a", "\n", "b"], [False] * 3)]).to_disk(tmp_path / "a.spacy")
    (sentence,) = read_treebank(tmp_path)
    assert (sentence.words, sentence.spaces) == (["a", "b"], [True, False])


def test_each_root_of_a_tweet_starts_an_utterance(tmp_path):
    heads = [2, 0, 2, 5, 0, 7, 6]  # The last two words are a cycle.
    lines = (f"{n}\tw\t_\tX\t_\t_\t{head}\t_\t_\t_\n" for n, head in enumerate(heads, 1))
    (tmp_path / "a.conllu").write_text("".join(lines))
    assert read_treebank(tmp_path)[0].starts == [0, 3]


def test_entities_from_bio_and_from_docs(tmp_path):
    (tmp_path / "a.bio").write_text("Ada B-PER\nNew B-LOC\nYork I-LOC\nAcme I-ORG\n")
    words, tags = ["Ada", "\n", "New", "York", "Acme"], ["B-PER", "O", "B-LOC", "I-LOC", "B-ORG"]
    DocBin(docs=[Doc(Vocab(), words, ents=tags)]).to_disk(tmp_path / "b.spacy")
    expected = [(0, 1, "PER"), (1, 3, "LOC"), (3, 4, "ORG")]
    assert [text.entities for text in read_entities(tmp_path)] == [expected] * 2
