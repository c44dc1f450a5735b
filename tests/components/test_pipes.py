import pickle

import pytest
import spacy
from spacy.language import Language

import tweetspacy

TEXTS = [f"u r scared of {n} dogs" for n in range(7)]


def respell(doc):
    doc[-1].norm_ = "cats"
    return doc


@Language.factory("test_respeller")
class Respeller:
    def __init__(self, nlp, name):
        pass

    def __call__(self, doc):
        return respell(doc)

    def pipe(self, docs, batch_size=0):
        """Changes the first Doc, and lets the rest straight through."""
        yield respell(next(docs))
        yield from docs


Language.component("test_respell", func=respell)


def pipeline(*names):
    nlp = spacy.blank("en")
    for name in ("tweet_normalizer", "tweet_tagger", *names, "tweet_lemmatizer"):
        nlp.add_pipe(name)
    return nlp


@pytest.mark.parametrize("batch_size", [1, 2, 100])
@pytest.mark.parametrize(
    ("between", "cats"), [((), 0), (("test_respell",), 7), (("test_respeller",), 1)]
)
def test_a_component_sees_what_was_changed_just_before_it(between, cats, batch_size):
    docs = list(pipeline(*between).pipe(TEXTS, batch_size=batch_size))
    assert [doc.text for doc in docs] == TEXTS
    assert [doc[-1].lemma_ for doc in docs] == ["cat"] * cats + ["dog"] * (7 - cats)


def results(doc):
    columns = doc.to_array(["NORM", "POS", "TAG", "LEMMA", "SENT_START", "ENT_IOB", "ENT_TYPE"])
    phrases = [(span.start, span.end, span.label_) for span in doc.spans["phrases"]]
    return doc.text, columns.tolist(), phrases, doc.cats, doc.user_data


def test_one_batch_for_all_components_gives_what_spacy_would():
    nlp = tweetspacy.load()
    texts = [*TEXTS, "", " ", "RT @b: New York won't be so hap…", "Sad.\nBig dogs \ud83d"]
    expected = list(map(results, Language.pipe(nlp, texts)))
    assert list(map(results, nlp.pipe(texts, batch_size=4))) == expected
    assert list(map(results, nlp.pipe(map(nlp.make_doc, texts)))) == expected
    assert list(map(results, map(nlp, texts))) == expected
    ((doc, context),) = nlp.pipe([(texts[0], "mine")], as_tuples=True)
    assert (results(doc), context) == (expected[0], "mine")
    assert nlp(texts[0], disable=["tweet_normalizer"])[0].norm_ == "u"
    assert results(pickle.loads(pickle.dumps(nlp))(texts[0])) == expected[0]
    nlp.add_pipe("test_respell", before="tweet_lemmatizer")
    assert nlp(texts[0])[-1].lemma_ == next(nlp.pipe(TEXTS))[-1].lemma_ == "cat"
