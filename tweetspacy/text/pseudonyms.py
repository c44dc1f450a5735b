"""Keyed pseudonyms: one name always gets the same one, and only the key's holder can tell whose."""

import hmac
import unicodedata

from tweetspacy.errors import InputError
from tweetspacy.text import handles

MIN_KEY_BYTES = 8


class Pseudonyms:
    """Stand-ins for accounts and posts, the same in every output made with one key."""

    def __init__(self, key: bytes) -> None:
        if len(key) < MIN_KEY_BYTES:
            raise InputError(f"A pseudonym key needs {MIN_KEY_BYTES} characters or more.")
        self.key = key

    def of(self, name: str) -> str:
        """An account's pseudonym. It has 15 characters, so that it is still a valid handle."""
        name = unicodedata.normalize("NFC", name.lstrip("@＠").casefold())
        return "u" + self._digest(name)[:14]

    def of_id(self, post: str) -> str:
        """The pseudonym of a post's id."""
        return "p" + self._digest(f"post {post}")[:20]

    def stand_in(self, found: handles.Found) -> str:
        """A pseudonym for a handle, the domain for a link, and a mask for anything else."""
        if found.kind == "handle":
            return "@" + self.of(found.value)
        site = handles.domain(found.value) if found.kind == "link" else ""
        return site or handles.MASKS[found.kind]

    def in_text(self, text: str) -> str:
        """The text with a stand-in for each handle, link, email address and phone number."""
        return handles.replace(text, self.stand_in)

    def _digest(self, text: str) -> str:
        return hmac.digest(self.key, text.encode(errors="replace"), "sha256").hex()
