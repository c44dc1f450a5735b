"""Train the tagger, and score it on gold tokens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy.learning.tasks import Option, Progress, Scores, Task, Trained
from tweetspacy.readers.treebank import Sentence, read_treebank, stream_treebank

if TYPE_CHECKING:
    from spacy.language import Language

CASINGS: dict[str, Callable[[str], str]] = {
    "": str,
    "_lower_case": str.lower,
    "_upper_case": str.upper,
}

Column = Annotated[
    str | None, Option("The tags to use: upos or xpos. Default: upos, if it is filled.")
]


def fit(
    sentences: Iterable[Sentence],
    output: Path,
    progress: Progress,
    method: Annotated[str, Option("crf, or the generative hmm.")] = "crf",
    column: Column = None,
    extra: Annotated[
        list[Path] | None, Option("A treebank from another domain, with the same tags.")
    ] = None,
    clusters: Annotated[
        list[Path] | None, Option("A paths file, or a folder from `train clusters`.")
    ] = None,
    lookups: Annotated[
        bool, Option("Use the English word tables of spacy-lookups-data.", flag="--lookups")
    ] = False,
    epochs: Annotated[int, Option("Passes over the data, for crf.", min=1)] = 30,
    seed: Annotated[int, Option("The random seed, for crf.", min=0)] = 0,
    encoder_weight: Annotated[
        float, Option("For English UPOS: add the encoder's scores with this weight.", min=0)
    ] = 0,
) -> Trained:
    """Train a part-of-speech tagger on CoNLL-U or .spacy files."""
    from tweetspacy.components.tagger.training import train_tagger

    read = count()
    model = train_tagger(
        (sentence for sentence, _ in zip(sentences, read, strict=False)),
        method=method,
        column=column,
        extra=read_treebank(extra or ()),
        clusters=clusters or (),
        lookups=lookups,
        epochs=epochs,
        seed=seed,
        encoder_weight=encoder_weight,
        on_progress=progress,
    )
    model.to_file().save(output)
    counts = {"sentences": next(read), "tags": len(set(model.tags))}
    return Trained({"method": method, **counts, "output": str(output)})


def score(sentences: Sequence[Sentence], nlp: "Language", column: Column = None) -> Scores:
    """Score the tagger on the gold tokens of CoNLL-U or .spacy files, in three letter cases."""
    from spacy.tokens import Doc

    from tweetspacy.components.tagger.corpus import choose_column

    column = choose_column(sentences, column)

    def tag(texts: list[list[str]]) -> Iterator[list[str]]:
        for doc in nlp.pipe(Doc(nlp.vocab, words) for words in texts):
            yield [(column == "upos" and token.pos_) or token.tag_ for token in doc]

    return score_tags(tag, sentences, column)


def score_tags(
    tag: Callable[[list[list[str]]], Iterable[Sequence[str]]],
    sentences: Sequence[Sentence],
    column: str,
) -> Scores:
    """The percentage of words that `tag` gets right: as written, lower-cased and in capitals."""
    from tweetspacy.components.tagger.corpus import labels_of

    gold = [label for sentence in sentences for label, _ in labels_of(sentence, column)]
    scores: Scores = {"tokens": len(gold)}
    for name, recase in CASINGS.items():
        texts = [list(map(recase, sentence.words)) for sentence in sentences]
        found = (label for labels in tag(texts) for label in labels)
        right = sum(one == other for one, other in zip(found, gold, strict=True))
        scores[f"{column}{name}"] = round(100 * right / len(gold), 2)
    return scores


TASKS = {
    "tagger": Task(read_treebank, fit, score, factory="tweet_tagger", read_training=stream_treebank)
}
