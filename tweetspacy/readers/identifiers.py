"""The ids of posts and the names of accounts, from the ways in which files write them."""

import re

BLUESKY_POST = "app.bsky.feed.post"
STATUS_LINK = re.compile(r"(?:twitter|x)\.com/(?:#!/)?(\w+|i/web)/status(?:es)?/(\d+)")
_GUARDED_ID = re.compile(r"""(?:['x]|="|"|ID: ?|id_|tweet[-_]id:|tag:search\S+:)(\d{9,})["']?""")
_FLOAT = re.compile(r"(\d+)(?:[.,]0+|(?:[.,]\d+)?([eE]\+\d+)|[.,]\d+([eE]\d+))")
_AT_URI = re.compile(r"at://([^/\s]+)/")
_FEDIVERSE_LINK = re.compile(r"https?://([^/\s]+)/(?:users/|u/|@)([\w.-]+)(?:/|$)")
_HOST = re.compile(r"https?://([^/\s]+)")
_ANYONE = frozenset({"i", "i/web", "_", "x", "web", "user", "anyuser", "twitter", "username"})
"""What tools write into a tweet's link when they do not know its author."""
_NO_HANDLE = "handle.invalid"  # Bluesky's, for every account whose handle fails its check.
_NO_POST = frozenset({"0", "0.0", "-1", "-1.0", "False", "false", "[]"})


def exact_id(value: object) -> str | None:
    """An id as text. None if it was rounded on its way here."""
    given = str(value).strip()
    if given.isdigit():
        return given
    if guarded := _GUARDED_ID.fullmatch(given):
        return guarded[1]
    if link := STATUS_LINK.search(given):
        return link[2]
    if number := _FLOAT.fullmatch(given):
        # A long number has been through a float unless no float could hold it.
        digits = number[1][:40]
        exact = not (number[2] or number[3]) and (len(digits) <= 15 or float(digits) != int(digits))
        return number[1] if exact else None
    return given or None


def home_ids(uri: str, own: str | None) -> tuple[str, ...]:
    """What a Mastodon post from another server is called there. Each server gives its own id."""
    if not own or uri.endswith(own) or f"/{own}/" in uri:
        return ()
    numbered = re.search(r"/statuses/(\d{17,19})(?:/activity)?$", uri)
    return (numbered[1] if numbered else uri,)


def names_post(value: object) -> bool:
    """Whether a cell for another post's id has one, however rounded."""
    return str(value) not in _NO_POST


def other_post(value: object) -> str | None:
    """The id of a post that this one refers to."""
    found = exact_id(value) if names_post(value) else None
    if not found or found.isdigit():
        return found
    if found.startswith("at://"):
        return found if f"/{BLUESKY_POST}/" in found else None
    return found if re.fullmatch(r"[^\s\[{]*\d\S*", found[:300]) else None


def handle(value: object) -> str | None:
    """An account's name, without its at sign."""
    name = str(value).strip().lstrip("'@")
    if name.startswith("http"):
        return account_in(name) or name
    return name if name and name != _NO_HANDLE else None


def account_in(link: object) -> str | None:
    """The account that a link to a post or a profile names."""
    text = str(link)
    if status := STATUS_LINK.search(text):
        return None if status[1] in _ANYONE else status[1]
    if uri := _AT_URI.match(text):
        return uri[1]
    profile = _FEDIVERSE_LINK.match(text)
    return f"{profile[2]}@{profile[1]}" if profile else None


def with_server(name: str, link: object) -> str:
    """A Mastodon name in full. A server leaves its own name off its own accounts."""
    host = None if "@" in name else _HOST.match(str(link))
    return f"{name}@{host[1]}" if host else name
