"""A text with parts replaced, and the map between its offsets and the original's."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

Span = tuple[int, int]


class Rewritten:
    """`text` is `original` with each `(start, end, replacement)`, given in order.

    A span that covers a part of a replacement maps to the whole of its other side.
    """

    def __init__(self, original: str, edits: Iterable[tuple[int, int, str]]) -> None:
        self.original = original
        self.replaced: list[Span] = []
        """The spans of the original that were replaced."""
        self.replacements: list[Span] = []
        """The span of `text` that stands for each."""
        parts: list[str] = []
        done = length = 0
        for start, end, replacement in edits:
            parts += original[done:start], replacement
            new_start = length + start - done
            done, length = end, new_start + len(replacement)
            self.replaced.append((start, end))
            self.replacements.append((new_start, length))
        self.text = "".join([*parts, original[done:]])

    def to_original(self, start: int, end: int) -> Span:
        """The span of the original that `text[start:end]` came from."""
        return _across(start, end, self.replacements, self.replaced)

    def from_original(self, start: int, end: int) -> Span:
        """The span of `text` that `original[start:end]` became."""
        return _across(start, end, self.replaced, self.replacements)

    def __str__(self) -> str:
        return self.text


def _across(start: int, end: int, here: Sequence[Span], there: Sequence[Span]) -> Span:
    first = bisect_right(here, start, key=lambda span: span[0]) - 1
    if first >= 0:
        beyond = start - here[first][1]
        start = there[first][0] if beyond < 0 else there[first][1] + beyond
    last = bisect_left(here, end, key=lambda span: span[0]) - 1
    if last >= 0:
        end = there[last][1] + max(end - here[last][1], 0)
    return start, max(start, end)
