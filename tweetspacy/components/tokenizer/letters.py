"""Plain letters for the styled ones that people paste in for bold, script or wide text."""

import re
import unicodedata

# Letterlike signs, ligatures, full-width letters and digits, and the mathematical alphabets.
_STYLED = re.compile(
    "[ℂℊ-ℎℐ-ℓℕℙ-ℝℤℨℬℭℯ-ℱℳℴ\ufb00-\ufb06\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"
    "\U0001d400-\U0001d7ff]+"
)
_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdeffghijklmnopqrstuvwyz")
# Some small capitals are ordinary letters of other languages, so a word needs one that is not.
_IN_SMALL_CAPITALS = re.compile("[ᴀʙᴄᴅᴇꜰɢʜᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡᴢ]").search
_LINES = re.compile("[\u0332\u0333\u0335\u0336]")  # Underlining and striking out.


def plain_letters(text: str) -> str:
    """The text with `love` for `𝐥𝐨𝐯𝐞`. Other signs, such as `½` and `™`, stay."""
    if text.isascii():
        return text
    if _IN_SMALL_CAPITALS(text):
        text = text.translate(_SMALL_CAPITALS)
    plain = _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _LINES.sub("", plain) or plain
