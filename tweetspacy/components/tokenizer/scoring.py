"""Score a tokenizer against a treebank."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.components.tokenizer.splitter import tokenize
from tweetspacy.errors import InputError
from tweetspacy.readers.treebank import Sentence


def score(split: Callable[[str], Iterable[str]], sentences: Sequence[Sentence]) -> dict[str, float]:
    """Token precision, recall and F1 in percent, and F1 when boundaries between emoji count too."""
    pairs = []
    for sentence in sentences:
        spaced = zip(sentence.words, sentence.spaces, strict=True)
        text = sentence.text or "".join(word + " " * space for word, space in spaced)
        gold = _solid(sentence.words)
        if "".join(gold) != "".join(text.split()):
            raise InputError(f"{sentence.origin}: the words do not spell the `# text` line.")
        pairs.append((gold, _solid(split(text))))
    precision, recall, f1 = span_scores((_join_emoji(a), _join_emoji(b)) for a, b in pairs)
    strict = span_scores(pairs)[2]
    return {
        "texts": len(pairs),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "strict_f1": strict,
    }


def span_scores(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> tuple[float, float, float]:
    """Precision, recall and F1 in percent, over pairs of right and found cuts of strings."""
    right = wanted = found = 0
    for pair in pairs:
        gold, cut = (set(pairwise(accumulate(map(len, parts), initial=0))) for parts in pair)
        right, wanted, found = right + len(gold & cut), wanted + len(gold), found + len(cut)
    return (
        100 * right / max(found, 1),
        100 * right / max(wanted, 1),
        200 * right / max(found + wanted, 1),
    )


def _solid(tokens: Iterable[str]) -> list[str]:
    return [solid for token in tokens if (solid := "".join(token.split()))]


def _join_emoji(tokens: Iterable[str]) -> list[str]:
    joined: list[str] = []
    after_emoji = False
    for token in tokens:
        is_emoji = all(kind_of(part) == "emoji" for part in tokenize(token))
        joined.append(joined.pop() + token if is_emoji and after_emoji else token)
        after_emoji = is_emoji
    return joined
