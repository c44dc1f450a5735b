"""Train and score the normalizer."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy import readers
from tweetspacy.errors import ConfigError
from tweetspacy.learning.tasks import Data, Option, Progress, Scores, Task, Trained
from tweetspacy.readers.treebank import Sentence, as_docs

if TYPE_CHECKING:
    from spacy.language import Language


def read(paths: Data) -> list[Sentence]:
    from tweetspacy.components.normalizer.data import read_normalized

    return read_normalized(paths)


def fit(
    tweets: Sequence[Sentence],
    output: Path,
    progress: Progress,
    model: Annotated[
        Path | None, Option("The model to train onwards. Default: the shipped one.")
    ] = None,
    scowl: Annotated[
        Path | None, Option("Build a new model on this folder of SCOWL word lists.")
    ] = None,
    corpus: Annotated[
        list[Path] | None, Option("With --scowl: tweets to count words and bigrams in.")
    ] = None,
    clusters: Annotated[
        Path | None, Option("With --scowl: a paths file, or `train clusters` output.")
    ] = None,
) -> Trained:
    """Train the normalizer on .norm files: a word, a tab and its norm on each line."""
    from tweetspacy.components.normalizer import training
    from tweetspacy.components.normalizer.model import Model
    from tweetspacy.components.normalizer.sources import Evidence

    if (scowl or corpus or clusters) and (model or not (scowl and corpus)):
        raise ConfigError(
            "A new model needs both --scowl and --corpus, and no --model. To train an existing "
            "model onwards, leave out --scowl, --corpus and --clusters."
        )
    if scowl and corpus:
        evidence = Evidence.gather(scowl, readers.read_texts(corpus), clusters)
        trained = training.build(tweets, evidence, progress)
    else:
        trained = training.adapt(Model.load(model), tweets)
    trained.to_file().save(output)
    words = len(trained.lexicon.words)
    return Trained({"tweets": len(tweets), "words": words, "output": str(output)})


def score(tweets: Sequence[Sentence], nlp: "Language") -> Scores:
    """Score the normalizer on .norm files, or count its false alarms on CoNLL-U files."""
    from tweetspacy.components.normalizer.data import score_norms

    docs = nlp.pipe(as_docs(tweets, nlp.vocab))
    return score_norms(tweets, ([token.norm_ for token in doc] for doc in docs))


TASKS = {"normalizer": Task(read, fit, score, factory="tweet_normalizer")}
