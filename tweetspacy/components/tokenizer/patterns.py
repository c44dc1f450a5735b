"""What each kind of token looks like, in the syntax of the `regex` package.

A pattern that can fail after reading ahead reads a bounded distance, or else the next pattern
takes all that it read. None gives back what it has read. So tokenizing is linear on any input.
"""

from collections.abc import Iterable

import regex

from tweetspacy.components.tokenizer import english
from tweetspacy.text.handles import HANDLE_START, LINK_START


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these strings, the longest first."""
    return f"(?:{'|'.join(map(regex.escape, sorted(words, key=lambda w: (-len(w), w))))})"


APOSTROPHES = "'’‘´`ʼ"
_APOSTROPHE = f"[{APOSTROPHES}]"
# Unicode counts U+2139, the information emoji, as a letter, and variation selectors as marks.
_LETTER = r"[\p{L}--\u2139]"
ALNUM = r"[\p{L}\p{N}--\u2139]"
_INNER = r"[\p{L}\p{N}\p{M}--[\u2139\u20e3]]"
_JOINER = r"[\u00ad\u200c\u200d\u2060]"
_START, _END = f"(?<!{ALNUM})", f"(?!{ALNUM})"
_KEYCAP = r"[0-9#*]\ufe0f?\u20e3"
# Letters that start no link, and so can be read many at a time with no look ahead.
_SAFE = "a-gi-oq-zA-Z"
_RUN = rf"(?:[{_SAFE}]++|(?!{LINK_START}|{_KEYCAP}){_INNER})++"
_LT, _GT = "(?:<|&lt;)", "(?:>|&gt;)"

# The explicit range takes in emoji newer than the installed Unicode tables.
_PICTURE = (
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\U0001f90c-\U0001faff]"
    r"[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
)
EMOJI = (
    rf"{_PICTURE}(?:\u200d{_PICTURE})*+\u200d?"
    rf"|\p{{Regional_Indicator}}{{1,2}}+\ufe0f?|{_KEYCAP}\ufe0f?"
)

_MARKS = "amp|quot|apos|[lr][sd]quo|[lr]aquo|[mn]dash|hellip|bull|middot|#0?3[49]|#x27"
_SIGNS = "[gl]t|nbsp|pound|euro|cent|yen|copy|reg|trade|deg|times|hearts|[lr]arr|szlig"
_ACCENTED = "[a-zA-Z](?:acute|grave|uml|circ|tilde|cedil|ring|slash)"
# Text that was escaped twice has `&amp;gt;`.
PUNCTUATION_ENTITY = rf"&(?:amp;){{0,4}}(?i:{_MARKS});"
ENTITY = rf"&(?:amp;){{0,4}}(?i:{_MARKS}|{_SIGNS}|{_ACCENTED}|#\d{{1,7}}|#x[0-9a-f]{{1,6}});"

# Marks that Twitter allows inside a hashtag: those of Catalan, Hebrew, Tibetan and Japanese.
_TAG_MARK = r"[\u00b7\u05be\u05f3\u05f4\u0f0b\u0f0c\u3003\u301c\u309b\u309c\u30a0\u30fb\uff5e]"
HASHTAG = rf"[#＃](?=[\d_]{{0,139}}+{_LETTER})(?:{_RUN}|_++|(?:{_JOINER}|{_TAG_MARK})(?={ALNUM}))++"
CASHTAG = rf"{_START}\$[a-zA-Z]{{1,6}}(?:[._][A-Z]{{1,2}})?{_END}"

_EYE = rf"(?:[\-^*@=;~]|{_LT}|{_GT})"
EMOTICON = "|".join(
    (
        rf"(?:{_GT}(?=:))?[:;=]['’]?[\-^]?(?:\)++|\(++{_END}|\]++|\}}++)",
        # A mouth that could begin a word, a number or a tag must not run on into one.
        r"[:;=]['’]?-?(?:D++|P++|p++|[Oo]++|[SsLcCxX|\[@$]|\*++|/++|\\++|(?<!\d.)3++(?![.,:]\d))"
        r"(?![\w@#])",
        rf"{_START}(?:[xX]D++|[8B]-\)|;[w_\-];|\\[mo]/|[oO][._][oO]|T[_.]T|[xu]_[xu]){_END}",
        # Faces that read from right to left look like punctuation unless they stand alone.
        r"^(?:[(\[]-?['’]?[:;=]|\)-?['’]?:|D:)$",
        rf"{_LT}/?3++(?![.,]?\d|[a-zA-Z%])",
        rf"{_EYE}_{{1,30}}+(?:{_EYE}|T){_END}",
        rf"\^[.\-o]?\^++|-\.-|\*[.\-]\*|{_GT}\.(?:{_LT}|{_GT})|{_LT}\.{_LT}|¯\\_\(ツ\)_/¯",
    )
)

_UNIT = rf"(?i:{any_of(english.UNITS)}){_END}"
NUMBER = (
    r"\d{4}-\d\d-\d\d(?!\d)|#\d++(?![\w\ufe0f\u20e3])"
    r"|(?:^\.)?\d++(?:[.,:/٫٬]\d++){0,8}+(?!\ufe0f?\u20e3)"
    rf"(?:(?!{_INNER})|(?={_UNIT}|{LINK_START})|(?<=[.,:/]\d++))"
)

ABBREVIATION = _START + "(?:{})".format(
    "|".join(
        (
            rf"(?:[a-zA-Z]\.){{1,12}}[a-zA-Z](?:\.(?!\.)|{_END})",  # U.S.
            rf"(?:(?i:{any_of(english.ABBREVIATIONS)})|^[A-HJ-W](?=\.$))\.(?!\.)",
            rf"(?:[a-zA-Z]-){{2,30}}[a-zA-Z]{_END}",  # O-M-G
            rf"[a-zA-Z]/[a-zA-Z]{_END}|[wW]/",
            rf"[A-Z]{{1,2}}&(?:amp;)?[A-Z]{_END}|[CF]#{_END}|C\+\+",
            r"[a-zA-Z]{1,12}+-\d{1,4}+(?![\w\-]|[.,:/]\d)",  # COVID-19
            # A code has a digit, or a capital after a small letter: SARS-CoV-2, 2019-nCoV.
            r"(?:[A-Z]{2,8}+|(?i:sars|mers))-[a-zA-Z]{1,4}+-?\d{1,2}+(?![\w\-]|[.,:/]\d)",
            rf"(?:[A-Z]{{2,8}}+|\d{{4}})-(?:[A-Z][a-z][A-Z]|(?i:n?cov)){_END}",
            rf"[A-Z]{{2,8}}+-\d{{1,3}}+[a-zA-Z]{_END}",  # GPT-4o
            rf"[A-Z]{{1,3}}+(?:\.\d{{1,3}}+){{1,4}}+{_END}|[2-6][gG]{_END}",  # B.1.1.7, 5G
            rf"\w{{1,63}}+\.{any_of(english.FILE_TYPES)}{_END}",
        )
    )
)
CLITIC = rf"{_APOSTROPHE}(?i:s|m|d|re|ve|ll|em){_END}(?!{_APOSTROPHE})"
# Stars, dollar signs and at signs stand for letters: f*ck, CA$H, cr@p.
_BRIDGE = (
    rf"{_JOINER}++(?={ALNUM})|_++|{_APOSTROPHE}(?={_LETTER})"
    rf"|(?<={_LETTER})(?:\*{{1,6}}+@?|\$|(?!{HANDLE_START})@)(?={_LETTER})"
)
WORD = (
    rf"(?:(?i:{any_of(english.PREFIXES)})-(?={_LETTER}))?"
    rf"(?={ALNUM}){_RUN}(?:(?:{_BRIDGE}){_RUN})*+"
)
PUNCTUATION = (
    rf"[?!.…؟]++|{_LT}++[\-=]*+{_GT}*+|[\-=]{{0,40}}+{_GT}++"
    r"|(?P<mark>[\-*~_=/|+()$^—])(?:(?!\*\ufe0f?\u20e3)(?P=mark))*+"
)
# A stray mark or variation selector stays with the character before it.
OTHER = r".\p{M}*+"
