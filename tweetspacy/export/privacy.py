"""What a pseudonymized export may hold: only what is known to be safe, by each field's role."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import orjson

from tweetspacy.export.formats import ENTITY_SPANS, SENTENCE_STARTS, TOKENS, Row
from tweetspacy.export.tokens import locate
from tweetspacy.store.tokens import Token
from tweetspacy.text import handles
from tweetspacy.text.pseudonyms import Pseudonyms
from tweetspacy.text.rewriting import Rewritten
from tweetspacy.values.fields import Field, Role

_CODES = ("lang", "country", "lang_source", "country_source")
_CODE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z]{2,4})?|file|detected|place|profile")
# Anyone can name an app, and many bots' apps are named after their account.
_COMMON_APP = re.compile(
    r"(?:Twitter|X|Tweetbot|Twitterrific|Mastodon|Bluesky|Ivory)"
    r"(?: for (?:iPhone|iPad|iOS|iΟS|Android(?: Tablets)?|Mac|Windows(?: Phone)?|BlackBerry®?"
    r"|Advertisers|Websites)| Web (?:App|Client)| Lite| Ads| Media Studio)?"
    r"|Web|Mobile Web(?: \(M[25]\))?|TweetDeck|Instagram|Facebook|LinkedIn|Tumblr|WordPress\.com"
    r"|Hootsuite(?: Inc\.)?|Buffer|IFTTT|dlvr\.it|Sprout Social|Sprinklr|SocialFlow|Echobox"
    r"|Zapier\.com|Paper\.li|Foursquare|Google|Echofon|Tusky|Ice Cubes|Elk|Phanpy",
    re.IGNORECASE,
)
_WORDS = re.compile(r"[^\W_]+").findall
_REMEMBERED_NAMES = 50_000
_SHORTEST_NAME = 4

Rule = Callable[[Any], Any]
"""Gives the safe form of a value, or of a set's member. None leaves it out."""
TextRule = Callable[[Any, Rewritten], Any]
"""The same for a value that was drawn from the tweet's text."""


class Privacy:
    """Makes rows safe. A field that no rule covers is left out, unless it is `named`."""

    def __init__(self, pseudonyms: Pseudonyms, fields: Iterable[Field], named: Collection[str]):
        self._pseudonyms = pseudonyms
        self._of_person = lru_cache(_REMEMBERED_NAMES)(pseudonyms.of)
        self._rules: dict[str, Rule] = {}
        self._text_rules: dict[str, TextRule] = {}
        self._plain = {"text"}
        for field in fields:
            is_named = field.name in named
            if field.name == "text" or (field.owner == "input" and not is_named):
                continue
            if field.owner != "input" and (known := _FROM_TEXT.get((field.name, field.role))):
                self._text_rules[field.name] = known
            elif _is_plain(field) or (is_named and field.name == "row"):
                self._plain.add(field.name)
            elif rule := self._rule(field, is_named):
                self._rules[field.name] = _for_members(rule) if field.role == Role.SET else rule

    def allows(self, name: str) -> bool:
        return name in self._plain or name in self._rules or name in self._text_rules

    def apply(self, row: Row) -> Row:
        """Change a row of the allowed fields in place, and return it."""
        found = _with_bare_name(row["text"], row.get("author"))
        edits = ((one.start, one.end, self._pseudonyms.stand_in(one)) for one in found)
        text = Rewritten(row["text"], edits)
        row["text"] = text.text
        for name, rule in self._rules.items():
            if row[name] is not None:
                row[name] = rule(row[name])
        if text.replaced:
            for name, text_rule in self._text_rules.items():
                if row[name] is not None:
                    row[name] = text_rule(row[name], text)
            if TOKENS in row:
                row[TOKENS] = list(_tokens(row[TOKENS], text))
        return row

    def _rule(self, field: Field, is_named: bool) -> Rule | None:
        role = field.of if field.role == Role.SET else field.role
        if role == Role.PERSON:
            return lambda name: self._of_person(str(name))
        if role == Role.ID and field.name != "row":  # A row's number leads back into the file.
            return lambda post: self._pseudonyms.of_id(str(post))
        if role == Role.LINK:
            return lambda link: handles.domain(link) or None
        if is_named or (field.values and role == Role.CATEGORY):
            return self._pseudonyms.in_text
        shape = _COMMON_APP if field.name == "source" else _CODE if field.name in _CODES else None
        return shape and (lambda value: value if shape.fullmatch(value) else None)


def _with_bare_name(text: str, author: str | None) -> list[handles.Found]:
    """What is private in a text. Its author's name would undo the pseudonym, even with no `@`."""
    found = list(handles.find_private(text))
    name = (author or "").partition("@")[0].removesuffix(".bsky.social")
    if len(name) < _SHORTEST_NAME or name.lower() not in text.lower():
        return found
    hidden = {place for one in found for place in range(one.start, one.end)}
    for bare in re.finditer(rf"#?(?<![^\W_]){re.escape(name)}(?![^\W_])", text, re.IGNORECASE):
        if hidden.isdisjoint(range(*bare.span())):
            found.append(handles.Found("handle", *bare.span(), str(author)))
    return sorted(found, key=lambda one: one.start)


def _is_plain(field: Field) -> bool:
    """Whether a field's values say nothing of who wrote a tweet, or are only numbers."""
    return field.role == Role.TIME or (
        field.type is not str and field.role not in (Role.ID, Role.PERSON)
    )


def _for_members(rule: Rule) -> Rule:
    return lambda members: list(dict.fromkeys(filter(None, map(rule, members))))


def _visible(terms: Sequence[str], text: Rewritten) -> list[str]:
    """The terms but those with a word that only the hidden parts of the text had."""
    before, after = text.original.casefold(), text.text.casefold()
    return [
        term
        for term in terms
        if all(word in after or word not in before for word in _WORDS(term.casefold()))
    ]


def _terms(listed: str, text: Rewritten) -> str:
    return orjson.dumps(_visible(orjson.loads(listed), text)).decode()


def _normalized(normalized: str, text: Rewritten) -> str | None:
    """With the text's stand-ins. None if the normalizer changed a part that has to be hidden."""
    edits, at = [], 0
    for (start, end), (left, right) in zip(text.replaced, text.replacements, strict=True):
        hidden = text.original[start:end]
        places = [normalized.find(spelt, at) for spelt in (hidden, hidden.lower())]
        if max(places) < 0:
            return None
        place = min(place for place in places if place >= 0)
        at = place + len(hidden)
        edits.append((place, at, text.text[left:right]))
    return Rewritten(normalized, edits).text


def _entity_spans(listed: str, text: Rewritten) -> str:
    kept = []
    for start, end, label in orjson.loads(listed):
        left, right = text.from_original(start, end)
        if text.text[left:right] == text.original[start:end]:
            kept.append((left, right, label))
    return orjson.dumps(kept).decode()


def _sentence_starts(listed: str, text: Rewritten) -> str:
    starts = {text.from_original(start, start)[0] for start in orjson.loads(listed)}
    return orjson.dumps(sorted(starts)).decode()


def _tokens(tokens: Sequence[Token], text: Rewritten) -> Iterator[Token]:
    """The tokens of the new text. Those that touch a hidden part keep only their tags."""
    done = 0
    for token, (start, end) in zip(tokens, locate(text.original, tokens), strict=True):
        left, right = text.from_original(start, end)
        word, _, _, pos, tag = token
        if left >= done and text.text[left:right] == word == text.original[start:end]:
            yield token
        else:
            yield from (
                (new, new, new, pos, tag) for new in text.text[max(left, done) : right].split()
            )
        done = max(done, right)


_FROM_TEXT: dict[tuple[str, Role], TextRule] = {
    ("normalized", Role.TEXT): _normalized,
    ("hashtags", Role.SET): _visible,
    ("entities", Role.SET): _visible,
    ("emotion_terms", Role.TEXT): _terms,
    (ENTITY_SPANS, Role.TEXT): _entity_spans,
    (SENTENCE_STARTS, Role.TEXT): _sentence_starts,
}
