"""Countries from place names, through an offline gazetteer. In doubt, the answer is None."""

import re
import unicodedata
import zlib
from functools import cache, lru_cache
from typing import NamedTuple

from tweetspacy.bundled import MODELS

GAZETTEER = MODELS / "gazetteer" / "places.tsv.zz"
LONGEST_NAME = 6
UNSURE = "??"
# What a name is, in the gazetteer.
COUNTRY, REGION, CITY, TOWN, CODE, NOWHERE = "CRMTKN"

# Places joined by these are alternatives. Places joined by commas or spaces lie in one another.
_ALTERNATIVES = re.compile(
    r"[|/•·;+&>\u2190-\u21ff\u2700-\u27bf]|\s(?:via|to|or|but|now|e|y|et|und)\s"
)
_NOISE = re.compile(r"https?://\S+|www\.\S+|\S+\.(?:com|org|net)\b|\bs?he/h\w+|\bthey/them")
_MARKS = re.compile("[\u0300-\u036f\u064b-\u0652.'’ʻ`]")
_WORDS = re.compile(r"[\w\u0900-\u0dff\u0e00-\u0eff]+")
_TABLE_NAMES = {"holy see": "VA"}  # Used in statistical tables, and not in profiles.
_SHORTENED = {"saint": "st", "fort": "ft", "mount": "mt"}
_EMBEDDED_CODE = re.compile(r"""country_?[cC]ode['"]?\s*[:=]\s*['"]([A-Z]{2})""")


class Place(NamedTuple):
    kind: str
    likely: str
    """The country that the name means on its own, or UNSURE."""
    possible: frozenset[str]


def words_of(name: str) -> list[str]:
    """The words of a name, as the gazetteer spells them but for their case."""
    plain = _MARKS.sub("", name if name.isascii() else unicodedata.normalize("NFKD", name))
    return _WORDS.findall(plain.replace("_", " "))


def key_of(words: list[str]) -> str:
    return " ".join(_SHORTENED.get(word, word) for word in map(str.casefold, words))


@lru_cache(maxsize=4096)
def country_code(name: str) -> str | None:
    """The ISO 3166 alpha-2 code for a country's name or code, such as Italia, ITA or it."""
    key = key_of(words_of(name))
    return _gazetteer().get(f"={key}") or _TABLE_NAMES.get(key)


@lru_cache(maxsize=1 << 14)
def country_of_place(place: str) -> str | None:
    """The country of a tweet's own place: a code, a country, or a name like `Leeds, England`."""
    if embedded := _EMBEDDED_CODE.search(place):
        return embedded[1]
    return country_code(place) or country_of_profile(place)


@lru_cache(maxsize=1 << 16)
def country_of_profile(location: str) -> str | None:
    """The one country that a profile's free-text location names."""
    if len(location) > 200:
        return None
    parts = _ALTERNATIVES.split(_NOISE.sub(" ", location))
    if len(parts) > 1 and (whole := _place(key_of(words_of(location)))):
        return None if whole.likely == UNSURE else whole.likely
    found = [places for part in parts if (places := _places_in(part))]
    countries = {_resolve(places) for places in found}
    sure = countries - {None}
    if len(sure) != 1:
        return None
    country = sure.pop()
    return country if all(any(country in p.possible for p in places) for places in found) else None


def _places_in(text: str) -> list[Place]:
    """The longest names in the text, from the left."""
    words: list[str] = []
    edges = {0}
    for piece in re.split(r"[,()\[\]،]| - ", text):
        words += words_of(piece)
        edges.add(len(words))
    keys = key_of(words).split()
    places: list[Place] = []
    start = 0
    while start < len(keys):
        for end in range(min(start + LONGEST_NAME, len(keys)), start, -1):
            if place := _place(" ".join(keys[start:end])):
                alone = start in edges and end in edges
                last = end == len(keys)
                if place.kind == CODE:
                    # The MI of `Flint, MI`. Not the `me` of `follow me`, or `Villa (MI)` in Italy.
                    addressed = alone and start > 0 and "(" not in text
                    meant = last and (addressed or (bool(places) and words[start].isupper()))
                elif keys[start:end] in (["us"], ["la"]):
                    meant = alone or (last and words[start].isupper())
                else:
                    meant = alone or place.kind != TOWN
                if meant:
                    places.append(place)
                    break
        start = end
    return [place for place in places if place.kind != NOWHERE]


def _resolve(places: list[Place]) -> str | None:
    *inner, outer = places
    if outer.kind == CODE:
        # A town that we know outranks its code: MI is Milan as well as Michigan.
        if inner and (named := _resolve(inner)):
            return named if named in outer.possible or outer.likely == UNSURE else None
        shared = outer.possible.intersection(*(place.possible for place in inner))
        if outer.likely in shared or (not shared and all(place.kind == TOWN for place in inner)):
            return None if outer.likely == UNSURE else outer.likely
        return next(iter(shared)) if len(shared) == 1 else None
    shared = outer.possible.intersection(*(place.possible for place in inner))
    likely = {place.likely for place in places} - {UNSURE}
    if outer.kind in (COUNTRY, REGION) and outer.likely != UNSURE:
        # The gazetteer lacks most villages, and they borrow the names of towns abroad.
        if all(place.kind == TOWN or outer.likely in place.possible for place in inner):
            return outer.likely
    elif len(likely) == 1 and likely <= shared:
        return likely.pop()
    elif inner and len(shared) == 1 and (not likely or likely & shared):
        return next(iter(shared))
    return None


def _place(key: str) -> Place | None:
    entry = _gazetteer().get(key)
    return _parse(entry) if entry else None


@cache
def _parse(entry: str) -> Place:
    kind, likely, *others = entry.split()
    return Place(kind, likely, frozenset({likely, *others} - {UNSURE}))


@cache
def _gazetteer() -> dict[str, str]:
    """A name -> its kind, its likely country and its other countries. `=name` -> a country."""
    names: dict[str, str] = {}
    for line in zlib.decompress(GAZETTEER.read_bytes()).decode().split("\n"):
        entry, *keys = line.split("\t")
        names.update(dict.fromkeys(keys, entry))
    return names
