"""Normalized text for another model, with the way back to the original's offsets."""

from collections.abc import Iterator, Mapping
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from tweetspacy.errors import InputError, unknown
from tweetspacy.text import handles
from tweetspacy.text.rewriting import Rewritten


def normalize(
    text: str | Doc, *, keep_case: bool = False, mask: bool | Mapping[str, str] = False
) -> Rewritten:
    """A text with each word in its standard form. A Doc gives the norms that it has.

    `mask` replaces handles, links and email addresses. A mapping says which, and with what, as
    in `{"handle": "@USER", "link": "HTTPURL"}`.
    """
    masks = dict(mask) if isinstance(mask, Mapping) else handles.MASKS if mask else {}
    for kind in masks.keys() - handles.MASKS.keys():
        raise InputError(unknown("thing to mask", kind, handles.MASKS))
    doc = _pipeline()(text) if isinstance(text, str) else text
    original = doc.text
    found = handles.find_private(original) if masks else ()
    hidden = [(one.start, one.end, masks[one.kind]) for one in found if one.kind in masks]
    covered = {place for start, end, _ in hidden for place in range(start, end)}
    edits = [
        (start, end, new)
        for start, end, new in _edits(doc, keep_case)
        if covered.isdisjoint(range(start, max(end, start + 1)))
    ]
    return Rewritten(original, sorted(edits + hidden))


def need_space(left: str, right: str) -> bool:
    """Whether two norms would run together. `don't` has no space, and `do not` needs one."""
    return left[-1].isalpha() and right[0].isalpha()


def _edits(doc: Doc, keep_case: bool) -> Iterator[tuple[int, int, str]]:
    before, was_respelt = "", False
    for token in doc:
        norm = token.text if token.is_space else token.norm_
        is_respelt = norm not in (token.lower_, token.text)
        if before and (is_respelt or was_respelt) and need_space(before, norm):
            yield token.idx, token.idx, " "
        if keep_case:
            norm = _in_case_of(token, norm) if is_respelt else token.text
        if norm != token.text:
            yield token.idx, token.idx + len(token), norm
        before, was_respelt = "" if token.whitespace_ else norm, is_respelt


def _in_case_of(token: Token, norm: str) -> str:
    """A corrected word with the writer's capitals. One capital alone starts a sentence."""
    if token.is_upper and (len(token) > 1 or _is_among_capitals(token)):
        return norm.upper()
    return norm[0].upper() + norm[1:] if token.text[0].isupper() else norm


def _is_among_capitals(token: Token) -> bool:
    near = token.doc[max(token.i - 1, 0) : token.i + 2]
    return any(len(other) > 1 and other.is_upper and other.text != "RT" for other in near)


@cache
def _pipeline() -> Language:
    nlp = spacy.blank(
        "en", config={"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}
    )
    nlp.add_pipe("tweet_normalizer")
    return nlp
