"""What a handle, a link and an email address look like, on Twitter, Bluesky and Mastodon.

`HANDLE`, `LINK` and `EMAIL` are patterns for the `regex` package, in its V1 syntax. `find` gives
what they match. `find_private` also gives whatever only might be one, for masks and pseudonyms.

Each pattern reads a bounded distance before it can fail, so time is linear on any input.
"""

# ruff: noqa: SIM905

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from tweetspacy.text.truncation import cut_at

MASKS = {"handle": "@user", "link": "[link]", "email": "[email]", "phone": "[phone]"}
"""What `mask` writes for each kind."""

_ENDINGS = "com org net edu gov info biz io ly uk tv fm eu int ca au nz de fr".split()
"""Endings that make a link of a bare name."""

_ENDINGS_BEFORE_PATH = """
    app art blog cloud club dev gle link live media news online page press shop site social space
    store team tech town watch wiki world xyz zone
""".split()
"""Endings that do so when a path follows, as any two letters do."""

_PLAIN_WORDS = """
    a about after airport all also an and any are as at be but by can could did do does for from
    gate good great had has have he hello her here hi his home how i if in is it its just last least
    let me much my night no not now of oh ok on once one or our please really school she so sorry
    still terminal thank thanks that the their them then there these they this those times to too u
    ur us very was we well were what when where which who why will with work worst would yes you
    your
""".split()
"""Words that are taken for the rest of a sentence, not for part of a name."""

_SCHEME = regex.compile(r"^\w+://")
_AUTHORITY_END = regex.compile(r"[/?#\\]")
_HOST_NAME = regex.compile(r"[\w\-]+(?:\.[\w\-]+)+")
_COUNTRY_LEVELS = frozenset("ac co com edu go gob gouv gov govt ne net nhs nic or org".split())
"""What comes before a country's ending, as in `co.uk`."""

_ALNUM = r"[\p{L}\p{N}--\u2139]"
_START, _END = f"(?<!{_ALNUM})", f"(?!{_ALNUM})"
_PLAIN = rf"(?i:{'|'.join(_PLAIN_WORDS)})(?![\w@]|[.\-]\w)"
_HOST = r"(?:[a-zA-Z0-9][a-zA-Z0-9\-]{0,62}+\.){1,5}"

LINK_START = r"https?://|pic\.(?:twitter|x)\.com/"
"""How a link starts when it may be glued to the word before it."""

_LINK_CHAR = r"[\p{L}\p{N}\p{M}/=_#%+~@$\-&--[\u2139\ufe0e\ufe0f]]"
_LINK_PART = (
    r"(?:[a-gi-oq-zA-Z0-9/=_\-]++|&amp;"
    rf"|(?!&(?:gt|lt|quot);|(?<![=/])https?://|(?<!/)pic\.twitter){_LINK_CHAR}"
    rf"|[.,:;!?*|]{{1,2}}+(?!https?:|[@#]|pic\.twitter|&[a-z]{{2,4}};)(?={_LINK_CHAR})"
    r"|\([\w\-.,%]{1,80}+\))"
)
_BARE = rf"{_START}(?=[\w\-]{{1,63}}+\.\w)(?![\d.]{{1,20}}+[ap]m)"
LINK = (
    r"(?:https?://t\.co|pic\.(?:twitter|x)\.com)/(?:(?!https?:|pic\.twitter)[a-zA-Z0-9])++"
    rf"(?:\?(?=[a-z_]{{1,20}}+=){_LINK_PART}++)?"
    rf"|(?i:https?|ftp)://{_LINK_PART}*+|{_START}(?:(?i:www)\.(?=\w)|at://){_LINK_PART}++"
    rf"|(?:URL\d++|HTTPURL){_END}"
    rf"|{_BARE}{_HOST}(?<!pic\.twitter\.)"
    rf"(?:(?:[a-z]{{2}}|{'|'.join(_ENDINGS_BEFORE_PATH)})(?=/[\w@])"
    rf"|(?:{'|'.join(_ENDINGS)}|COM|Com|ORG|(?<=\.bsky\.)social){_END})"
    rf"(?:(?=/){_LINK_PART}++)?"
)
EMAIL = (
    r"(?<![\w+\-])[\p{Latin}0-9](?:\.?[\w+\-]){0,63}+"
    rf"@{_HOST}(?:[a-z]{{2,24}}|[A-Z]{{2,24}}){_END}"
)

_NAME_CHAR = rf"(?:(?!{LINK_START})[\p{{Latin}}0-9_][\u0300-\u036f]?)"
HANDLE_START = r"(?:(?<!\p{L}[*#$%&]{0,3})[@＠]|(?<=\p{L})[@＠](?=\w{4})|(?<=\b[Rr][Tt])[@＠])"
"""The at sign of a handle. Inside a word it may stand for a letter, as in cr@p and h*@k."""
# After a full stop, a capital or a plain word starts a sentence, but `.me` and `.us` end a domain.
_LABEL = rf"\.(?!{LINK_START}|www\.|(?!me|us){_PLAIN})(?:[a-z0-9\-]{{1,63}}+(?=\.[a-z])"
_LABEL += rf"|\p{{Ll}}{_NAME_CHAR}{{1,62}}+)"
HANDLE = (
    rf"{HANDLE_START}{_NAME_CHAR}++"
    rf"(?:(?:[.\-]{_NAME_CHAR}{{1,63}}+){{0,5}}+@{_HOST}[a-zA-Z]{{2,24}}{_END}"  # Mastodon
    rf"|(?:-[a-zA-Z0-9\-]{{1,63}}+)?(?:{_LABEL}){{1,6}}+)?"  # Bluesky, Instagram
)

_REST_OF_NAME = rf"(?:[.\-@](?!{LINK_START}|{_PLAIN})\w++)*+"
_REST_OF_LINK = r"(?:[[!-~]--[@\w]]{1,9}+(?<!&)[a-zA-Z0-9_]++)*+"
_ANY_HOST = r"(?:[\w\-]{1,63}+\.){1,5}\p{L}{2,24}+"
_PRIVATE = (
    rf"(?P<link>(?P<core>{LINK}|{_BARE}{_ANY_HOST}(?=/[\w@#~]){_LINK_PART}++){_REST_OF_LINK})"
    rf"|(?P<email>(?P<core>(?<![\w+\-])\w(?:[.'’%]?[\w+\-]){{0,63}}+[@＠]{_ANY_HOST}))"
    rf"|(?P<handle>(?P<core>{HANDLE}|[@＠][./\u200b-\u200d]?(?!{LINK_START})\w{{2,}}+"
    rf"|did:(?:plc|web):[\w.%]++"
    rf"|(?<!\w)[@＠] (?!{LINK_START}|{_PLAIN}|{_ANY_HOST}/|www\.)[\p{{L}}_]\w*+)"
    rf"(?:{_REST_OF_NAME}))"
)


class Found(NamedTuple):
    """A handle, a link or an email address in a text."""

    kind: str
    """`handle`, `link`, `email` or `phone`."""
    start: int
    end: int
    value: str
    """The link, the address, or the handle without its at sign."""


@cache
def _certain() -> regex.Pattern[str]:
    kinds = {"link": LINK, "email": EMAIL, "handle": HANDLE}
    return regex.compile(
        "(?V1-f)" + "|".join(f"(?P<{kind}>(?P<core>{shape}))" for kind, shape in kinds.items())
    )


@cache
def _private() -> regex.Pattern[str]:
    return regex.compile(f"(?V1-f){_PRIVATE}")


# Only a run of text with one of these signs can hold anything. A search that starts with one set
# of characters is several times quicker than one that starts with a choice.
_SIGN = re.compile(r"[@＠.:U](?:(?<=[@＠])|(?<=\w\.)\w|(?<=[.:])//|(?<=did:)|(?<=U)RL)").search
_RUN = re.compile(r"\S++(?:(?<=[@＠]) \S++)*+").match
# Most such runs have one of these shapes, and need none of the long patterns.
_COMMON = re.compile(
    r"@(?P<handle>\w+):?|(?P<link>https?://t\.co/[^\W_]{1,10})", re.ASCII
).fullmatch


_LOOSE_SIGN = re.compile(
    r"[\d/.R](?:(?<=\d)(?:[ .()-]{0,2}\d){6}|(?<=u/)|(?<=/)status/|(?<=\.)(?i:bsky)|(?<=^R)T)"
).search
# A long run of digits may also be a post's id, which leads to its author as surely.
_PHONE = (
    r"(?<![\w$£€#])(?<!\d[.,:/-])"
    r"(?:\+\d(?:[ .()-]{0,2}\d){7,14}|(?:1[ .-]?)?\(?\d{3}\)?[ .-]{0,2}\d{3}[ .-]\d{4}"
    r"|(?<!\d )\(?0[1-9](?:[ )]{0,2}\d){7,10}|0[1-9](?:[.-]\d\d){4}|0[1-9]\d{0,3}-\d{3,4}-?\d{4}"
    r"|(?!\d{1,14}0{6}\b)\d{10,20})(?!\w|[.,:]\d)"
)
# What has neither an at sign nor a link's start: `RT name:`, `u/name`, the rest of a broken link.
_LOOSE = re.compile(
    r"(?P<handle>(?<=^RT )\w+(?=: )|(?<=\bu/)\w{3,}|(?<![\w-])[\w-]+(?i:\.bsky\.social))"
    rf"|(?P<link>\b\w+/status/\d+)|(?P<phone>{_PHONE})"
).finditer


def _scan(pattern: regex.Pattern[str], text: str) -> Iterator[Found]:
    end = 0
    while sign := _SIGN(text, end):
        at, run = sign.start(), _RUN(text, sign.start())
        assert run
        start = max(text.rfind(" ", end, at) + 1, text.rfind("\n", end, at) + 1, end)
        end = run.end()
        if common := _COMMON(text, start, end):
            kind = str(common.lastgroup)
            yield Found(kind, start, common.end(kind), common[kind])
            continue
        for found in pattern.finditer(text, start, end):
            kind = "link" if found["link"] else "handle" if found["handle"] else "email"
            value = (
                found["core"].lstrip("@＠ ./\u200b\u200c\u200d")
                if kind == "handle"
                else found["core"]
            )
            yield Found(kind, found.start(), found.end(), value)


def find(text: str) -> Iterator[Found]:
    """The handles, links and email addresses of a text, in order."""
    return _scan(_certain(), text)


def find_private(text: str) -> Iterator[Found]:
    """All that `find` gives with any tail that might be part of it, `@ name`, and phone numbers."""
    end = 0
    for found in _scan(_private(), text):
        yield from _loose(text, end, found.start)
        yield found
        end = found.end
    yield from _loose(text, end, len(text))


def _loose(text: str, start: int, end: int) -> Iterator[Found]:
    if _LOOSE_SIGN(text, start, end):
        for found in _LOOSE(text, start, end):
            yield Found(str(found.lastgroup), *found.span(), found[0])


def mentions(text: str) -> list[str]:
    """Each account that a text names, once, as written but without its at sign."""
    return _whole(text, "handle") if "@" in text or "＠" in text else []


def links(text: str) -> list[str]:
    """Each link of a text, once. Placeholders such as `HTTPURL` are not links to anything."""
    return [link for link in _whole(text, "link") if "." in link]


def _whole(text: str, kind: str) -> list[str]:
    """The distinct values of one kind, but for one that the platform cut off."""
    cut = cut_at(text)
    return list(dict.fromkeys(f.value for f in find(text) if f.kind == kind and f.end != cut))


def domain(link: str) -> str:
    """A link's site, such as `bbc.co.uk`, or an empty string.

    Subdomains are left out, since many hold an account's name.
    """
    if link.startswith("at://"):
        return ""
    authority = _AUTHORITY_END.split(_SCHEME.sub("", link), maxsplit=1)[0]
    host = _HOST_NAME.match(authority.rpartition("@")[2].lower())
    labels = host[0].split(".") if host else []
    if not labels or not labels[-1].isalpha():
        return ""
    under_country = len(labels[-1]) == 2 and labels[-2] in _COUNTRY_LEVELS
    return ".".join(labels[-3 if under_country else -2 :])


def replace(text: str, replacement: Callable[[Found], str]) -> str:
    """The text with `replacement(found)` for each thing that `find_private` gives."""
    parts, end = list[str](), 0
    for found in find_private(text):
        parts += text[end : found.start], replacement(found)
        end = found.end
    return "".join([*parts, text[end:]])


def mask(text: str) -> str:
    """The text with `@user`, `[link]`, `[email]` and `[phone]` in place of the real ones."""
    return replace(text, lambda found: MASKS[found.kind])
