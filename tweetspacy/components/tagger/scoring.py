"""Accuracy on gold tokens, of tags and of the entities that phrases recover."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy.components.tagger.corpus import choose_column, labels_of
from tweetspacy.errors import InputError
from tweetspacy.readers.treebank import Sentence, read_blocks

CASINGS: dict[str, Callable[[str], str]] = {
    "": str,
    "_lower_case": str.lower,
    "_upper_case": str.upper,
}
Entities = tuple[list[str], list[tuple[int, int]]]
"""A text's words, and the start and end of each of its entities."""


def score_tags(
    tag: Callable[[list[list[str]]], Iterable[Sequence[str]]],
    sentences: Sequence[Sentence],
    column: str,
) -> dict[str, float]:
    """The percentage of words that `tag` gets right: as written, lower-cased and in capitals."""
    gold = [label for sentence in sentences for label, _ in labels_of(sentence, column)]
    scores: dict[str, float] = {"tokens": len(gold)}
    for name, recase in CASINGS.items():
        texts = [list(map(recase, sentence.words)) for sentence in sentences]
        found = (label for labels in tag(texts) for label in labels)
        right = sum(one == other for one, other in zip(found, gold, strict=True))
        scores[f"{column}{name}"] = round(100 * right / len(gold), 2)
    return scores


def score_pipeline(
    nlp: Language, sentences: Sequence[Sentence], column: str | None = None
) -> dict[str, float]:
    """`score_tags` for a pipeline: `token.pos_` against UPOS, or `token.tag_` against XPOS."""
    column = choose_column(sentences, column)

    def tag(texts: list[list[str]]) -> Iterator[list[str]]:
        for doc in nlp.pipe(Doc(nlp.vocab, words) for words in texts):
            yield [(column == "upos" and token.pos_) or token.tag_ for token in doc]

    return score_tags(tag, sentences, column)


def read_entities(path: str | Path) -> Iterator[Entities]:
    """The texts of a BIO file: a word first on each line and its tag last."""
    for block in read_blocks(path):
        words: list[str] = []
        entities: list[tuple[int, int]] = []
        previous = "O"
        for number, line in block:
            word, *rest = line.strip().split("\t") if "\t" in line.strip() else line.split()
            if word == "-DOCSTART-":
                continue
            if not rest or not (rest[-1] == "O" or rest[-1].startswith(("B-", "I-"))):
                raise InputError(
                    f"{path}, line {number}: {line[:60]!r} is not in BIO format. "
                    "Start the line with a word and end it with O, B-TYPE or I-TYPE."
                )
            label = rest[-1]
            if label != "O":
                continues = label[0] == "I" and label[1:] == previous[1:]
                entities.append((entities.pop()[0] if continues else len(words), len(words) + 1))
            words.append(word)
            previous = label
        if words:
            yield words, entities


def score_entities(
    nlp: Language, texts: Sequence[Entities], spans: Callable[[Doc], Iterable]
) -> dict[str, float]:
    """The percentages of entities that are one of the spans, and that lie inside one."""
    total = sum(len(entities) for _, entities in texts)
    if not total:
        raise InputError("The data marks no entities. Give a BIO file with B- and I- tags.")
    exact = inside = proposed = 0
    docs = nlp.pipe(Doc(nlp.vocab, words) for words, _ in texts)
    for doc, (_, entities) in zip(docs, texts, strict=True):
        found = {(span.start, span.end) for span in spans(doc)}
        proposed += len(found)
        exact += len(found.intersection(entities))
        inside += sum(any(a <= start and end <= b for a, b in found) for start, end in entities)
    return {
        "entities": total,
        "exact_recall": round(100 * exact / total, 2),
        "inside_recall": round(100 * inside / total, 2),
        "spans_per_text": round(proposed / len(texts), 2),
    }
