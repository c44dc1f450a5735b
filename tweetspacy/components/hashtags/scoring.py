"""Score a hashtag splitter on segmented hashtags."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tweetspacy.components.tokenizer.scoring import span_scores
from tweetspacy.errors import InputError
from tweetspacy.readers.textfile import numbered_lines


def read_segmented(paths: Iterable[str | Path]) -> list[list[str]]:
    """The words of each hashtag, from files with one hashtag a line and spaces between words."""
    tags: list[list[str]] = []
    for path in paths:
        lines = (line.strip().removeprefix("#").split() for _, line in numbered_lines(path))
        if not (found := list(filter(None, lines))):
            raise InputError(f"{path} holds no hashtags. Give one a line, as in `Stay Home`.")
        tags += found
    return tags


def score(split: Callable[[str], Sequence[str]], tags: Sequence[Sequence[str]]) -> dict[str, float]:
    """The percentage of hashtags split exactly right, and F1 over words. Case is ignored."""
    pairs = [([word.lower() for word in words], list(split("".join(words)))) for words in tags]
    accuracy = 100 * sum(gold == found for gold, found in pairs) / len(pairs)
    return {"hashtags": len(pairs), "accuracy": accuracy, "f1": span_scores(pairs)[2]}
