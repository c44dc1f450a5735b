"""Keyed pseudonyms: one name always gets the same one, and only the key's holder can tell whose."""

import hmac
import re
from typing import Any

from tweetspacy.errors import InputError

MIN_KEY_BYTES = 8

_DOMAIN = r"[\w-]*(?:\.[\w-]+)*\.(?:social|com|org|net|app|dev|io|me|team|xyz|[a-z]{2})\b"
_HANDLE = re.compile(
    rf"""(?: (?<=[@＠]) | (?<=twitter\.com/) | (?<=[/.]x\.com/) | (?<=^x\.com/) | (?<=\sx\.com/)
           | (?<=bsky\.app/profile/) )
         (?: \w+@{_DOMAIN}  # Mastodon
           | \w{_DOMAIN}  # Bluesky
           | \w+ )""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_KEPT = ("id", "created_at", "lang", "country")


class Pseudonyms:
    """Replaces authors, mentions, and the account names in links to posts and profiles."""

    def __init__(self, key: bytes) -> None:
        if len(key) < MIN_KEY_BYTES:
            raise InputError(f"A pseudonym key needs {MIN_KEY_BYTES} characters or more.")
        self._key = key

    def apply(self, row: dict[str, Any]) -> dict[str, Any]:
        """An exported row, with no account name left in any of its values."""
        hidden = {name: v if name in _KEPT else self._hide(v) for name, v in row.items()}
        if row["author"]:
            hidden["author"] = self.of(row["author"])
        if "/" in row["id"]:  # A Bluesky or Mastodon id is an address with the account in it.
            hidden["id"] = self.of(row["id"])
        return hidden

    def of(self, name: str) -> str:
        """A pseudonym of 15 characters, so that it is still a valid handle."""
        digest = hmac.digest(self._key, name.lstrip("@").casefold().encode(), "sha256")
        return "u" + digest[:7].hex()

    def _hide(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(self._hide, value))
        if isinstance(value, str) and ("@" in value or "/" in value or "＠" in value):
            return _HANDLE.sub(lambda found: self.of(found[0]), value)
        return value
