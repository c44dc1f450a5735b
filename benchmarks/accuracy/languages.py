"""A language's tokens and lemmas on a treebank of tweets, beside the peers that are installed.

    python benchmarks/accuracy/languages.py it it_twittiro-ud-test.conllu

Tokens are the treebank's written ones, so `della` is one. Lemmas are scored in lower case on
nouns, names, verbs and adjectives, given the gold tokens. The optional peers are simplemma and
spacy-lookups-data.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

import tweetspacy
from tweetspacy.components.tokenizer.task import score_splitter
from tweetspacy.readers.treebank import Sentence

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")


def written(path: Path) -> Iterator[tuple[Sentence, list[str | None]]]:
    """Each tweet's written tokens, and the lemmas of those that are content words."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        sentence, lemmas, inside = Sentence(), [], 0
        for line in block.splitlines():
            if line.startswith("# text = "):
                sentence.text = line.removeprefix("# text = ")
            elif line[0] != "#":
                number, word, lemma, pos, *_ = line.split("\t")
                if "." not in number and int(number.split("-")[0]) > inside:
                    inside = int(number.split("-")[-1])
                    sentence.words.append(word)
                    lemmas.append(lemma.lower() if pos in CONTENT and word.isalpha() else None)
        yield sentence, lemmas


def lemmatizers(
    code: str, ours: Language
) -> Iterator[tuple[str, Callable[[list[str]], list[str]]]]:
    yield "tweetspacy", lambda words: [t.lemma_ for t in ours(Doc(ours.vocab, words))]
    yield "the word itself", list
    with suppress(ImportError, ValueError):
        stock = spacy.blank(code)
        stock.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize()
        yield "spaCy's lookup", lambda words: [t.lemma_ for t in stock(Doc(stock.vocab, words))]
    with suppress(ImportError):
        import simplemma

        yield "simplemma", lambda words: [simplemma.lemmatize(word, code) for word in words]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code")
    parser.add_argument("treebank", type=Path)
    given = parser.parse_args()
    tweets = list(written(given.treebank))
    ours = tweetspacy.load(overrides={"nlp.pipeline": ["tweet_lemmatizer"]}, lang=given.code)
    stock = spacy.blank(given.code)
    splitters = {
        "tweetspacy": lambda text: [token.text for token in ours.make_doc(text)],
        "tweetspacy's English rules": tweetspacy.tokenize,
        "spaCy": lambda text: [token.text for token in stock(text)],
    }
    for name, split in splitters.items():
        print(f"tokens, {name}: {score_splitter(split, [own for own, _ in tweets])['f1']:.1f}")
    for name, lemmatize in lemmatizers(given.code, ours):
        hits = [
            found.lower() == lemma
            for sentence, lemmas in tweets
            for found, lemma in zip(lemmatize(sentence.words), lemmas, strict=True)
            if lemma
        ]
        print(f"lemmas, {name}: {100 * sum(hits) / len(hits):.1f} of {len(hits)}")


if __name__ == "__main__":
    main()
