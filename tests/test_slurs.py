"""No output holds a slur that the writer did not write. The words here are in ROT13."""

import codecs
import gzip
import json
import random
from pathlib import Path

import pytest
import spacy

import tweetspacy
from tweetspacy.components.hashtags import split_hashtag
from tweetspacy.components.lemmatizer.lemmas import CLASSES, english
from tweetspacy.corpus.annotate import annotate
from tweetspacy.store import open_store
from tweetspacy.store.search import search
from tweetspacy.text.slurs import SLURS, slurs_in


def plain(words):
    return codecs.decode(words, "rot13")


RECLAIMED, RESPELT = plain("avttn"), plain("avttre")
SPELT_ODDLY, INSULT = plain("ovngpu"), plain("ovgpu")


def near_misses():
    rng = random.Random(0)
    for word in sorted(SLURS)[::2]:
        at = rng.randrange(1, len(word))
        yield from (word, word + word[-1] * 3, word[:at] + word[at + 1 :], f"big{word}")


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_no_norm_is_a_new_slur(method):
    nlp = spacy.blank("en")
    nlp.add_pipe("tweet_normalizer", config={"method": method})
    for doc in nlp.pipe(f"u know that {word} lol" for word in near_misses()):
        assert slurs_in(doc._.normalized) <= slurs_in(doc.text)


def test_neither_a_trained_model_nor_a_dictionary_can_write_one(tmp_path):
    (tmp_path / "own.csv").write_text(f"kelp,big {RESPELT}\nwfh,working from home\n")
    nlp = spacy.blank("en")
    normalizer = nlp.add_pipe("tweet_normalizer", config={"dictionaries": [f"{tmp_path}/own.csv"]})
    normalizer.learned.seen |= {"blorp": {RESPELT: 50}, "blirp": {"friend": 50}}
    assert nlp("my blorp my blirp kelp wfh")._.normalized == (
        "my blorp my friend kelp working from home"
    )


def test_no_lemma_or_hashtag_word_is_a_new_slur():
    for word in SLURS:
        for inflected in (word + "s", word + "ed", word + "ing"):
            assert {english().lemma(inflected, c) for c in CLASSES} & SLURS <= {inflected}
        assert SLURS.isdisjoint(split_hashtag(f"#the{word}house"))


def test_no_stem_is_a_new_slur(make_store, query):
    with open_store(make_store(["flame retardant curtains"]), write=True) as store:
        annotate(store, "drias")
    assert json.loads(query(store.path, "SELECT items FROM baskets")[0][0])[-1] == "retardant"


def test_identity_words_and_reclaimed_ones_carry_no_emotion():
    words = [*SLURS, "queer", "gay", "nun", "female", "muslim", "handicap", "fat", "black"]
    for doc in tweetspacy.load().pipe(f"my {word} and the {word}s" for word in words):
        assert not doc._.emotion_matches


def test_a_released_database_loses_its_respellings(tmp_path, query):
    """Release 0.1.0 ran on tweets with the two odd spellings, and wrote the two slurs."""
    saved = Path(__file__).parent / "released" / "0.1.0" / "respelt.sqlite.gz"
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress(saved.read_bytes()))
    others = "SELECT * FROM emotions, baskets, tweets WHERE id = tweet_id AND n = tweet AND n = 38"
    before = query(path, others)[0][:13]
    assert all(word.encode() in path.read_bytes() for word in (RESPELT, INSULT))

    with open_store(path) as store:
        assert [search(store, word)[0] for word in (RESPELT, RECLAIMED, "tomorrow")] == [0, 13, 1]
    assert not any(word.encode() in path.read_bytes() for word in (RESPELT, INSULT))
    assert query(path, others)[0][:13] == before
    assert query(path, "SELECT norm, lemma FROM tokens WHERE tweet = 13 AND position = 1") == [
        (SPELT_ODDLY, SPELT_ODDLY)
    ]
    (items,) = query(path, "SELECT items FROM baskets WHERE tweet = 13")[0]
    assert SPELT_ODDLY in json.loads(items) and "emotion:anger" not in items
    scores = "SELECT negative, sadness, emotion_terms FROM annotations WHERE tweet IN (1, 37)"
    assert query(path, scores) == [(0, 0, "[]"), (0.2, 0.2, '["sad"]')]
    assert query(path, """SELECT count FROM patterns WHERE items = '["garden","quiet"]'""")
