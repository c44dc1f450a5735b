"""A tweet's language: the file's label as an ISO 639 code, or else a detected one."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec

UNDETERMINED = "und"
# Twitter still writes three retired codes, and has its own for tweets without words.
_RENAMED = {"in": "id", "iw": "he", "ji": "yi", "unknown": UNDETERMINED} | dict.fromkeys(
    ("qam", "qct", "qht", "qme", "qst", "zxx", "art"), UNDETERMINED
)
# Three searches that each start with a literal are quicker than one that starts with a choice.
_LINK = re.compile(r"http\S+")
_HASHTAG = re.compile(r"#\w+")
_MENTION = re.compile(r"@\w+")
_WORD = re.compile(r"[^\W\d_]\w*")
# Detectors learn from edited text, so these mislead them when a tweet has little else.
_ENGLISH_CHAT = re.compile(
    r"lo+l+|lmf?ao+|rofl|omf?g+|wtf|smh|fml|tbh|idk|ikr|imo|btw|af|rn|np|ty|thx|pls|plz|u|ur|im|ya"
    r"|(ha){2,}h?|no+|ok+|okay|ye+s+|yeah+|yep|yup|ya+y+|nah+|nope|wo+w+|ugh+|meh|oof|a+w+|hm+|bruh"
    r"|bro|fam|hun|luv|gr8|gm|gn|hi+|hey+|yo|so+|same|mood|amen|rip|oh+"
)
_SHORT = 3


@lru_cache(maxsize=1024)
def language_code(label: str) -> str | None:
    """`en` for `EN`, `en-US`, `eng`, `English` or `['en']`. None for what names no language."""
    found = re.match(r"\W*([a-z]+)", label.lower())
    if not found:
        return None
    name = _RENAMED.get(found[1], found[1])
    if len(name) == 2 or name == UNDETERMINED:
        return name
    return _language_names().get(name, name if len(name) == 3 else None)


@cache
def _language_names() -> dict[str, str]:
    from babel.core import Locale, get_global

    spelled = {name.lower(): code for code, name in Locale("en").languages.items()}
    names = {**get_global("language_aliases"), **spelled, "tagalog": "tl"}
    return {name: code for name, code in names.items() if len(code) == 2}


def own_words(text: str) -> str:
    """The text without links, hashtags and mentions, which are often in another language."""
    return _MENTION.sub("", _HASHTAG.sub("", _LINK.sub("", text.removeprefix("RT "))))


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or `und`. A close call goes to English, the more so in a short text."""
    guess, scores_of = _detector()
    text = own_words(text)
    if (language := guess(text)) == "en":
        return language
    words = _WORD.findall(text.lower())
    if not words:
        return UNDETERMINED
    short = len(words) <= _SHORT and all(map(str.isascii, words))
    if short and 2 * sum(bool(_ENGLISH_CHAT.fullmatch(word)) for word in words) > len(words):
        return "en"
    scores = scores_of(text)
    best = scores.get(language, 0.0)
    if "en" in scores and scores["en"] >= best - 0.02 - 0.3 / (1 + len(words)):
        return "en"
    return UNDETERMINED if short and best < 0.75 else language


@cache
def _detector() -> tuple[Callable[[str], str], Callable[[str], dict[str, float]]]:
    """A quick guess, and a slower call that scores the likely languages from 0 to 1."""
    if not find_spec("eldc"):  # It has no wheel for Linux on ARM.
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        langid = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
        return (
            lambda text: langid.classify(text)[0] if _WORD.search(text) else UNDETERMINED,
            lambda text: dict(langid.rank(text)[:8]),
        )
    import eldc

    eldc.init()
    detector = eldc.instance()
    detector.set_scores(20)
    return detector.detect, lambda text: detector.detect_details(text).scores
