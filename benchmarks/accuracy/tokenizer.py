"""The tokenizer on Tweebank and the hashtag splitter on BOUN, beside the peers that are installed.

    python benchmarks/accuracy/tokenizer.py DATA/tweebank/test.conllu.gz DATA/hashtags/boun-dev.txt

The optional peers are nltk, somajo, wordninja and wordsegment.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import spacy

from tweetspacy import tokenize
from tweetspacy.components import hashtags
from tweetspacy.components.hashtags import task as hashtag_task
from tweetspacy.components.tokenizer.task import score_splitter
from tweetspacy.readers.treebank import read_treebank

Systems = Iterator[tuple[str, Callable[[str], Sequence[str]]]]


def tokenizers() -> Systems:
    yield "tweetspacy", tokenize
    nlp = spacy.blank("en")
    yield "spaCy", lambda text: [token.text for token in nlp(text)]
    with suppress(ImportError):
        from nltk.tokenize import TweetTokenizer

        yield "NLTK TweetTokenizer", _on_raw_text(TweetTokenizer().tokenize)
    with suppress(ImportError):
        from somajo import SoMaJo

        peer = SoMaJo("en_PTB", split_sentences=False)
        yield "SoMaJo", _on_raw_text(lambda t: [w.text for s in peer.tokenize_text([t]) for w in s])


def _on_raw_text(split: Callable[[str], Sequence[str]]) -> Callable[[str], list[str]]:
    """Cut the text where a peer's tokens lie, so that a rewritten token is its only error."""

    def cut(text: str) -> list[str]:
        solid, pieces, start = "".join(text.split()), [], 0
        for token in ("".join(token.split()) for token in split(text)):
            if (at := solid.find(token, start, start + len(token) + 8)) >= 0:
                pieces += [solid[start:at], token]
                start = at + len(token)
        return [*pieces, solid[start:]]

    return cut


def splitters() -> Systems:
    yield "tweetspacy", hashtags.split_hashtag
    yield "tweetspacy, capitals removed", lambda tag: hashtags.split_hashtag(tag.lower())
    with suppress(ImportError):
        import wordninja

        yield "wordninja", lambda tag: [word.lower() for word in wordninja.split(tag)]
    with suppress(ImportError):
        import wordsegment

        wordsegment.load()
        yield "wordsegment", wordsegment.segment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("hashtags")
    arguments = parser.parse_args()

    sentences = read_treebank(arguments.treebank)
    print("| Tokenizer | F1 | Strict F1 |\n|---|---|---|")
    for name, split in tokenizers():
        scores = score_splitter(split, sentences)
        print(f"| {name} | {scores['f1']:.2f} | {scores['strict_f1']:.2f} |")

    tags = hashtag_task.read_segmented([arguments.hashtags])
    print("\n| Hashtag splitter | Accuracy | Word F1 |\n|---|---|---|")
    for name, split in splitters():
        scores = hashtag_task.score_splitter(split, tags)
        print(f"| {name} | {scores['accuracy']:.1f} | {scores['f1']:.1f} |")


if __name__ == "__main__":
    main()
