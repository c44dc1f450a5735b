"""What each kind of token looks like, in the syntax of the `regex` package.

A pattern that can fail after reading ahead reads a bounded distance, and the others never give
back what they have read. That keeps tokenizing linear on any input.
"""

from collections.abc import Iterable

import regex

from tweetspacy.components.tokenizer import english


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these strings, the longest first."""
    return f"(?:{'|'.join(map(regex.escape, sorted(words, key=lambda w: (-len(w), w))))})"


APOSTROPHES = "'’‘´`ʼ"
_APOSTROPHE = f"[{APOSTROPHES}]"
# Unicode counts U+2139, the information emoji, as a letter, and variation selectors as marks.
LETTER = r"[\p{L}--\u2139]"
_ALNUM = r"[\p{L}\p{N}--\u2139]"
_INNER = r"[\p{L}\p{N}\p{M}--[\u2139\ufe0e\ufe0f\u20e3]]"
_JOINER = r"[\u00ad\u200c\u200d\u2060]"
_END = rf"(?!{_ALNUM})"
_START = rf"(?<!{_ALNUM})"
_NO_KEYCAP = r"(?![\ufe0f\u20e3](?<=[0-9].))"
_RUN = rf"(?:{_INNER}+{_NO_KEYCAP})"

_PICTURE = (
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\U0001f900-\U0001faff]"
    r"[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
)
EMOJI = (
    rf"{_PICTURE}(?:\u200d{_PICTURE})*+\u200d?"
    r"|\p{Regional_Indicator}{1,2}\ufe0f?|[0-9#*]\ufe0f?\u20e3\ufe0f?"
)

ENTITY = r"&(?:amp;)*+(?:[a-zA-Z]{2,8}\d{0,2};|\#\d{1,7};|\#[xX][0-9a-fA-F]{1,6};)|&(?:amp;)++"

_URL_CHAR = r"[\p{L}\p{N}\p{M}/=_#%+~@$\-&--[\u2139\ufe0e\ufe0f]]"
_URL_REST = (
    rf"(?:&amp;|(?!&(?:gt|lt|quot);|https?://(?<![=/]https?://)){_URL_CHAR}"
    rf"|[.,:;!?*|]{{1,2}}(?!http|[@#]|pic\.)(?={_URL_CHAR})|\([\w\-.,%]{{0,80}}\))"
)
_DOMAIN = r"(?:[a-zA-Z0-9][a-zA-Z0-9\-]{0,62}+\.){1,5}"
URL = (
    r"https?://t\.co/(?:[a-zA-Z0-9]{10}(?=https?:)|[a-zA-Z0-9]++)"
    r"|pic\.(?:twitter|x)\.com/[a-zA-Z0-9]++"
    rf"|(?i:(?:https?|ftp)://{_URL_REST}*+|www\.(?=\w){_URL_REST}++)"
    rf"|(?:URL\d++|HTTPURL){_END}"
    rf"|(?<![a-zA-Z0-9]){_DOMAIN}(?:[a-z]{{2}}(?=/[\w?#])(?<!\.(?:am|pm))"
    rf"|{any_of(english.DOMAINS)}{_END}|(?:COM|Com|ORG){_END})(?:(?=/){_URL_REST}++)?"
)
EMAIL = rf"(?<![\w+\-])[a-zA-Z0-9][\w.+\-]{{0,63}}+(?<!\.)@{_DOMAIN}[a-zA-Z]{{2,24}}{_END}"
MENTION = rf"[@＠][a-zA-Z0-9_]++(?:@{_DOMAIN}[a-z]{{2,24}}{_END}|(?:\.[a-z0-9\-]{{1,63}})?\.bsky\.social)?"
_GLUED_LINK = r"https?://|pic\.twitter\.com/"
HASHTAG = (
    rf"[#＃](?=[\d_]{{0,139}}+{LETTER})"
    rf"(?:(?!{_GLUED_LINK})(?:{_INNER}{_NO_KEYCAP}|_|{_JOINER}(?={_ALNUM})))++"
)
CASHTAG = rf"{_START}\$[a-zA-Z]{{1,6}}(?:[._][A-Z]{{1,2}})?{_END}"

_LT, _GT = "(?:<|&lt;)", "(?:>|&gt;)"
EMOTICON = "|".join(
    (
        rf"(?:{_GT}(?=:))?[:;=]['’]?[\-^]?(?:\)++|\(++(?!{_ALNUM})|\]++|\}}++)",
        rf"[:;=]['’]?-?(?:D++|P++|p++|[Oo]++|[SsLcCxX|\[@$]|\*++|/++|\\++|(?<!\d.)3++)(?![\w@#])",
        rf"{_START}(?:[xX]D++|[8B]-\)|D:|;[w_\-];|\\[mo]/|[oO0][._][oO]|T[_.]T|[xu]_[xu]){_END}",
        rf"(?<!\S)[(\[]-?['’]?[:;=](?!\S)|(?<!\S)\)-?:(?!\S)",
        rf"{_LT}/?3++(?![.,]?\d|[a-zA-Z%])",
        rf"(?:[\-^*@=;~]|{_LT}|{_GT})_{{1,30}}+(?:[\-^*@=;~T]|{_LT}|{_GT}){_END}",
        rf"\^[.\-o]?\^++|-\.-|\*[.\-]\*|{_GT}\.{_LT}|{_GT}\.{_GT}|{_LT}\.{_LT}|¯\\_\(ツ\)_/¯",
    )
)

NUMBER = rf"\d++(?:[.,:/٫٬]\d++)*+(?![\ufe0f\u20e3])"
_SCORE = r"\d{4}-\d\d-\d\d(?!\d)|\d-\d(?:-\d)*+(?![\w.,:]\d|\w)"
_UNIT = rf"(?i:{any_of(english.UNITS)}){_END}"
QUANTITY = rf"{_SCORE}|{NUMBER}(?:(?={_UNIT})|(?!{_INNER})|(?<=[.,:/]\d++))"

ABBREVIATION = (
    rf"{_START}(?:(?:[a-zA-Z]\.){{2,12}}+(?:[a-zA-Z]{_END})?(?!{_ALNUM})|[a-zA-Z]\.[a-zA-Z]{_END}"
    rf"|(?:(?i:{any_of(english.ABBREVIATIONS)})|[A-HJ-W](?=\.$))\.(?!\.)"
    rf"|(?i:w/o{_END}|[a-z]/[a-z]{_END}|w/)|[A-Z]{{1,2}}&(?:amp;)?[A-Z]{_END}|[CF]\#{_END}|C\+\+"
    rf"|(?:[a-zA-Z]-){{2,30}}+[a-zA-Z]{_END})"
)
CLITIC = rf"{_APOSTROPHE}(?i:s|m|d|re|ve|ll|em){_END}(?!{_APOSTROPHE})"
_PREFIX = rf"(?:(?i:{any_of(english.PREFIXES)})-(?={LETTER}))"
_STEM = rf"(?:(?!{_GLUED_LINK}){_INNER}{_NO_KEYCAP})++"
WORD = (
    rf"{_PREFIX}?(?={_ALNUM}){_STEM}"
    rf"(?:(?:{_JOINER}++|_++|{_APOSTROPHE}(?={LETTER})|(?:\*{{1,6}}+|\$)(?<={LETTER}[*$]+)(?={LETTER}))"
    rf"{_STEM})*+"
)
PUNCTUATION = (
    rf"[?!]++|\.{{2,}}+|…++|(?:{_LT}++[\-=]*+|[\-=]++(?={_GT})){_GT}*+|{_GT}++"
    r"|(?P<mark>[\-*~_=/|+()$^—])(?:(?P=mark)(?![\ufe0f\u20e3]))*+"
)
