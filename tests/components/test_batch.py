import numpy as np
import pytest
import spacy
from spacy.attrs import IDX, IS_ALPHA, LEMMA, LENGTH, LOWER, NORM, ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Span

import tweetspacy
from tweetspacy.components.base import ArrayPipe, Batch, Scores, Spans, runner, scores_contribution
from tweetspacy.corpus.annotator import Annotator

TEXTS = ["Snow in New York  again", "", "don't go\nto Rome", " é"]
PASSES = []


def lengths(batch):
    PASSES.append(len(batch))
    return np.diff(batch.offsets)


class Voter(ArrayPipe):
    """Gives every text the same scores."""

    def __init__(self, vocab, name, votes):
        super().__init__(vocab, name)
        self.votes = votes

    def mark(self, batch):
        assert batch.shared(lengths).tolist() == np.diff(batch.offsets).tolist()
        values = np.tile(list(self.votes.values()), (len(batch), 1))
        batch.set_scores(self.name, Scores(tuple(self.votes), values), cats=True)

    def contribution(self):
        return scores_contribution(self.name, self.votes, exclusive=True)


class DocVoter:
    exclusive = True

    def __init__(self, votes):
        self.votes, self.labels = votes, tuple(votes)

    def __call__(self, doc):
        doc.cats.update(self.votes)
        return doc


@Language.factory("test_voter", assigns=["doc.cats"])
def make_voter(nlp, name, votes, docs=False):
    return DocVoter(votes) if docs else Voter(nlp.vocab, name, votes)


def blank():
    return spacy.blank(
        "en", config={"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}
    )


def voters(docs=False):
    nlp = blank()
    for name, votes in (
        ("stance", {"for": 0.3, "against": 0.3, "neither": 0.4}),
        ("pet", {"cat": 0.9, "neither": 0.1}),
    ):
        nlp.add_pipe("test_voter", name, config={"votes": votes, "docs": docs})
    return nlp


def test_a_batch_without_docs_reads_as_one_with_them():
    nlp = blank()
    attrs = (ORTH, SPACY, NORM, LOWER, IS_ALPHA, LENGTH, IDX, SENT_START, LEMMA)
    bare, full = runner.tokenize(nlp, TEXTS), Batch(list(nlp.pipe(TEXTS)))
    assert bare.read(*attrs).tolist() == full.read(*attrs).tolist()
    assert (bare.has_docs, bare.texts) == (False, full.texts)


def test_results_reach_docs_that_are_built_later_and_read_back():
    batch = runner.tokenize(blank(), TEXTS)
    batch.set_spans("places", Spans.of([(2, 4, "CITY"), (11, 12, "CITY")]))
    batch.set_values("scores", [{}] * 4)
    assert [[span.text for span in doc.spans["places"]] for doc in batch.docs] == [
        ["New York"],
        [],
        ["Rome"],
        [],
    ]
    with batch.docs[0].retokenize() as retokenizer:
        retokenizer.merge(batch.docs[0][:2])
    again = Batch(batch.docs)
    assert again.span_texts(again.spans("places")) == ["New York", "Rome"]


def test_entities_are_read_as_spacy_reads_them():
    docs = list(blank().pipe(["a b c d", "e f"]))
    docs[0].ents = [Span(docs[0], 0, 1, "X"), Span(docs[0], 1, 2, "X"), Span(docs[0], 2, 4, "Y")]
    docs[1].set_ents([Span(docs[1], 1, 2, "X")], blocked=[docs[1][:1]])
    batch = Batch(docs)
    assert batch.span_texts(batch.entities()) == ["a", "b", "c d", "f"]


@pytest.mark.parametrize("docs", [False, True])
def test_classifiers_that_share_a_label_keep_their_own_scores(docs):
    nlp = voters(docs)
    annotator = Annotator(nlp)
    results = annotator.annotate([(1, "tea", "en")])
    stored = dict(zip(annotator.layout.columns, results.annotations[0][1:], strict=True))
    rows = [stored, *tweetspacy.to_rows("tea", nlp)]
    if not docs:
        rows += tweetspacy.to_rows(nlp("tea"), nlp) + tweetspacy.to_rows(nlp("tea"))
    for row in rows:
        assert (row["stance_neither"], row["pet_neither"]) == (0.4, 0.1)
        assert (row["stance"], row["pet"]) == ("neither", "cat")
    assert results.baskets == [(1, '["pet:cat","stance:neither","tea"]')]


def test_an_outside_component_on_the_batch_needs_no_docs():
    assert not runner.run(voters(), TEXTS).has_docs


def test_shared_work_is_done_once_a_batch():
    nlp = voters()
    for run, passes in (
        (lambda: nlp("one text"), [1]),
        (lambda: list(nlp.pipe(TEXTS, batch_size=3)), [3, 1]),
        (lambda: runner.run(nlp, TEXTS), [4]),
    ):
        PASSES.clear()
        run()
        assert passes == PASSES


def test_shared_work_is_redone_after_retokenizing():
    nlp = voters()
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "X", "pattern": "New York"}])
    nlp.add_pipe("merge_entities", before="pet")
    PASSES.clear()
    nlp("leaving New York")
    assert PASSES == [1, 1]


def test_handles_and_links_are_read_alike_in_and_after_a_memory_zone():
    nlp = tweetspacy.load()
    texts = [f"@{name} so happy https://example.org/{name}" for name in ("quillmoss", "fernhollow")]
    with nlp.memory_zone():
        first = dict(nlp(texts[0])._.sentiment)
    doc = nlp(texts[1])
    assert doc._.sentiment == first
    assert [doc[0].lemma_, doc[-1].norm_] == texts[1].split()[::3]
