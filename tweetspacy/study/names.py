"""English names for country and language codes. An unknown code stands for itself."""

from babel import Locale

_ENGLISH = Locale("en")


def country_name(code: str) -> str:
    return _ENGLISH.territories.get(code, code)


def language_name(code: str) -> str:
    # Twitter keeps the withdrawn codes for Indonesian and Hebrew.
    current = {"in": "id", "iw": "he"}.get(code, code)
    return "Undetermined" if code == "und" else _ENGLISH.languages.get(current, code)
