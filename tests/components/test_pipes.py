import pytest
import spacy
from spacy.language import Language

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
