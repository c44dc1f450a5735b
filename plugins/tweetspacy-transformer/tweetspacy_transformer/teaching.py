"""Choose the unlabelled tweets that a fast student model has the most to learn from."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator

from spacy.language import Language

from tweetspacy_transformer.conventions import prepare

MIN_WORDS = 10
_WORD = re.compile(r"(?<![@#\w])(?!HTTPURL)\w+")
_TAG_RUN = re.compile(r"((?: [@#]\w+){3})(?: [@#]\w+)+")


def choose(
    texts: Iterable[str], student: Language, limit: int, exclude: Iterable[str] = ()
) -> list[str]:
    """Up to `limit` texts, those that the student is least sure of first.

    Short texts are left out, and so are those that start as an earlier or an excluded one does.
    Runs of hashtags and handles are cut to three, as they cost the teacher time and say little.
    """
    docs = student.pipe(_distinct(texts, set(map(_opening, exclude))))
    ranked = ((min(map(_sureness, doc.cats.values())), doc.text) for doc in docs)
    return [text for _, text in heapq.nsmallest(limit, ranked)]


def _sureness(chance: float) -> float:
    # Most tweets are plain noes, so the doubt worth paying for is centred a little above even.
    return abs(math.log((chance + 1e-9) / (1 - chance + 1e-9)) - 0.75)


def _distinct(texts: Iterable[str], seen: set[tuple[str, ...]]) -> Iterator[str]:
    for text in texts:
        opening = _opening(text)
        if len(opening) == MIN_WORDS and opening not in seen:
            seen.add(opening)
            yield _TAG_RUN.sub(r"\1", prepare(text))


def _opening(text: str) -> tuple[str, ...]:
    words = _WORD.findall(prepare(text))[:MIN_WORDS]
    return tuple("0" if word.isdigit() else word.lower() for word in words)
