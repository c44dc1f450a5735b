"""English names for country and language codes. An unknown code stands for itself."""

from tweetspacy.bundled import standard_names


def country_name(code: str) -> str:
    return standard_names("countries").get(code, code)


def language_name(code: str) -> str:
    # Twitter keeps the withdrawn codes for Indonesian and Hebrew.
    current = {"in": "id", "iw": "he"}.get(code, code)
    return "Undetermined" if code == "und" else standard_names("languages").get(current, code)
