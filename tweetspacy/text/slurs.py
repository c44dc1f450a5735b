"""Slurs, so that no norm, lemma, stem or hashtag word is one that the writer did not write."""

import codecs
import re

# In ROT13, so that nobody has to read them. Some have harmless senses too, and nothing is lost by
# leaving a word as it was written.
_LISTED = """
    nob ornare ovgpu puvanzna puvanzra puvax puvaxl pbbyvr pbba phag qntb qnexvr qnexl qlxr snt
    snttbg snttl sntbg tbyyvjbt tbbx tlc tlccb tlcfl ubr ubzb ubaxvr ubaxl vawha wnc wvtnobb
    xnssve xvxr xenhg xlxr ynqlobl yrfob zvqtrg zbatbybvq zhynggb arterff arteb avttn avttnu
    avttre avtyrg avten cnxv cvpxnavaal cvxrl cbynpx cbbs cbbsgre enturnq erqfxva ergneq
    ergneqrq fnzob furznyr fxnax fyhg fyhggl fcnfgvp fcnm fcvp fcvpx fdhnj gneq gbjryurnq
    genaavr genaal jrgonpx juber jbt jbc lvq mvccreurnq
"""
_WORDS = re.compile(r"[^\W\d_]+").findall


def _with_plurals(word: str) -> tuple[str, ...]:
    if word.endswith("y"):
        return word, word + "s", word[:-1] + "ies"
    return word, word + "s", word + "z", *[word + "es"] * word.endswith(("ch", "o", "s"))


SLURS = frozenset(
    form for word in codecs.decode(_LISTED, "rot13").split() for form in _with_plurals(word)
)


def slurs_in(text: str) -> frozenset[str]:
    """The words of a text that are slurs, in lower case."""
    return SLURS.intersection(_WORDS(text.lower()))


def adds_slur(written: str, derived: str) -> bool:
    """Whether a form derived from what someone wrote has a slur that they did not write."""
    if derived.isalpha() and derived.lower() not in SLURS:
        return False
    return not slurs_in(derived) <= slurs_in(written)


def unless_slur(written: str, derived: str) -> str:
    """The derived form, or the written one if that would add a slur."""
    return written if adds_slur(written, derived) else derived
