"""Train and score the splitting of tweets into sentences."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import Option, Scores, Task, Trained, configured, name_of
from tweetspacy.readers.treebank import Sentence, as_docs, read_treebank

if TYPE_CHECKING:
    from spacy.language import Language

_FACTORY = "tweet_senter"
_JOINED = 3


def read(
    paths: Annotated[
        list[Path], Option("CoNLL-U files with a root for each sentence, or .spacy files.")
    ],
) -> list[Sentence]:
    """A treebank of single sentences is read as texts of three."""
    texts: list[Sentence] = []
    for path in paths:
        own = read_treebank(path)
        is_single = all(len(text.starts) == 1 for text in own)
        joined = (_join(own[at : at + _JOINED]) for at in range(0, len(own), _JOINED))
        texts += joined if is_single else own
    if all(len(text.starts) == 1 for text in texts):
        raise InputError("The data has only one sentence. Give more.")
    return texts


def _join(sentences: Sequence[Sentence]) -> Sentence:
    return Sentence(
        words=[word for own in sentences for word in own.words],
        spaces=[space for own in sentences for space in (*own.spaces[:-1], True)],
        starts=list(accumulate((len(own.words) for own in sentences[:-1]), initial=0)),
    )


def fit(texts: Sequence[Sentence], output: Path, nlp: "Language") -> Trained:
    """Train the sentence splitter on your own texts."""
    component = configured(nlp, _FACTORY)
    component.fit(texts)
    component.to_disk(output)
    summary = {"texts": len(texts), "sentences": sum(len(text.starts) for text in texts)}
    return Trained(summary, name_of(nlp, _FACTORY))


def score(texts: Sequence[Sentence], nlp: "Language") -> Scores:
    """Score sentence starts on gold tokens, in percent. A text's first word is left out."""
    from tweetspacy.learning.metrics import Overlap

    overlap = Overlap.of(
        (set(text.starts) - {0}, {sentence.start for sentence in doc.sents} - {0})
        for text, doc in zip(texts, nlp.pipe(as_docs(texts, nlp.vocab)), strict=True)
    )
    return {"texts": len(texts), "starts": overlap.wanted, **overlap.scores(100)}


TASKS = {"senter": Task(read, fit, score, factory=_FACTORY)}
