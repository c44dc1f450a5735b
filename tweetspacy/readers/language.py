"""A tweet's language: the file's label as an ISO 639 code, or else a detected one."""

# ruff: noqa: SIM905

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from unicodedata import normalize

import regex

from tweetspacy.bundled import standard_names

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

UNDETERMINED = "und"
# Twitter still writes three retired codes, and has its own for tweets without words.
_RENAMED = {"in": "id", "iw": "he", "ji": "yi", "unknown": UNDETERMINED} | dict.fromkeys(
    ("qam", "qct", "qht", "qme", "qst", "zxx", "art"), UNDETERMINED
)
# Three searches that each start with a literal are quicker than one that starts with a choice.
_LINK = re.compile(r"http\S+")
_HASHTAG = regex.compile(r"#\w+")  # To `re`, a vowel sign is not part of a word.
_MENTION = re.compile(r"@\w[\w.@-]*")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}++)*+")
# Detectors learn from edited text, so these mislead them when a tweet has little else.
_ENGLISH_CHAT = re.compile(
    r"lo+l+|lmf?ao+|rofl|omf?g+|wtf|smh|fml|tbh|idk|ikr|imo|btw|af|rn|np|ty|thx|pls|plz|u|ur|im|ya"
    r"|(ha){2,}h?|no+|ok+|okay|ye+s+|yeah+|yep|yup|ya+y+|nah+|nope|wo+w+|ugh+|meh|oof|a+w+|hm+|bruh"
    r"|bro|fam|hun|luv|gr8|gm|gn|hi+|hey+|yo|so+|same|mood|amen|rip|oh+"
)
_SHORT = 3
_SAMPLE = 200
# Several of these settle a text without the model. Danish and Dutch share the second lot.
_ONLY_ENGLISH = frozenset(
    """the and you that this with are but they from what your just about there their would when who
    how our out it it's don't i'm it’s don’t i’m were had people them these some get know think than
    because should could very why still going today please thanks thank only after which like many
    much being now need she his here does can't i've you're we're that's got good home day any
    """.split()
)
_ENGLISH = _ONLY_ENGLISH.union(
    "have not will been has can more all my of is to for be we at if".split()
)
_LONGEST = 400  # Characters that the model reads.

# The model takes all languages to be equally likely. These log odds say what tweets are like.
_ODDS = {
    "en": 10,
    **dict.fromkeys("ar de es fr hi id it ja ko nl pt ru th tl tr".split(), 5),
    **dict.fromkeys(
        """am arz ary az be bg bn ca cs cy da el et eu fa fi gu he hr ht hu hy is ka km kn ku lo lt
        lv ml mr ms my ne no or pa pl ps ro sdh si sk sl sq sr sv sw ta te ug uk ur vi wuu yo yue
        zh""".split(),
        0,
    ),
}
_RARE_ODDS = -10
_VARIETIES = {"arz": "ar", "ary": "ar", "yue": "zh", "wuu": "zh", "nn": "no", "sdh": "ku"}


@lru_cache(maxsize=1024)
def language_code(label: str) -> str | None:
    """`en` for `EN`, `en-US`, `eng`, `English` or `['en']`. None for what names no language."""
    found = re.match(r"\W*([a-z]+)", normalize("NFKC", label).lower())
    if not found:
        return None
    name = _RENAMED.get(found[1], found[1])
    if len(name) == 2 or name == UNDETERMINED:
        return name
    return _language_names().get(name, name if len(name) == 3 else None)


@cache
def _language_names() -> dict[str, str]:
    spelled = {name.lower(): code for code, name in standard_names("languages").items()}
    names = {**standard_names("language_aliases"), **spelled, "tagalog": "tl"}
    return {name: code for name, code in names.items() if len(code) == 2}


def own_words(text: str) -> str:
    """The text without links, hashtags and mentions, which are often in another language."""
    text = _MENTION.sub("", _LINK.sub("", text.removeprefix("RT ")))
    return _HASHTAG.sub("", text) if "#" in text else text


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or `und` for a text without words. A close call goes to English."""
    parts = text.lower().split()
    english = _ENGLISH.intersection(parts)
    if len(english) >= max(2, len(parts) / 7) and not english.isdisjoint(_ONLY_ENGLISH):
        return "en"
    words = _WORD.findall(normalize("NFKC", own_words(text)[:_LONGEST]).lower())
    if not words:
        return UNDETERMINED
    if len(words) <= _SHORT and 2 * sum(map(bool, map(_ENGLISH_CHAT.fullmatch, words))) > len(
        words
    ):
        return "en"
    language, _ = _model().classify(f" {' '.join(words)} ")
    if language == "en" and not re.search("[a-z]", normalize("NFKD", "".join(words)).lower()):
        return UNDETERMINED  # A script that the model does not know leaves only the odds.
    return _VARIETIES.get(language, language)


def main_language(texts: Sequence[str]) -> str | None:
    """The language of two thirds or more of some texts, by a sample of them, if there is one."""
    found = Counter(map(detect_language, texts[:: len(texts) // _SAMPLE + 1]))
    del found[UNDETERMINED]
    return next((code for code, count in found.items() if 3 * count >= 2 * found.total()), None)


@cache
def _model() -> "LanguageIdentifier":
    """py3langid's model, kept to the languages with two-letter codes and given our odds."""
    import numpy as np
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    kept = [at for at, code in enumerate(whole.nb_classes) if len(code) == 2 or code in _VARIETIES]
    codes = [whole.nb_classes[at] for at in kept]
    odds = whole.nb_pc[kept] + np.array([_ODDS.get(c, _RARE_ODDS) for c in codes], np.float32)
    weights = whole.nb_ptc.take(kept, axis=1)
    return LanguageIdentifier(
        weights, odds, codes, whole.tk_nextmove, whole.tk_output, tk_row=whole.tk_row
    )
