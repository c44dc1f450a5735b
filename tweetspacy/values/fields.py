"""A field is one thing known of a tweet. Readers, users' columns and components all add them."""

from dataclasses import dataclass
from enum import StrEnum

Value = str | int | float | None


class Role(StrEnum):
    """What a field's values mean. Filters, statistics, exports and pseudonyms go by it."""

    CATEGORY = "category"
    NUMBER = "number"
    PROBABILITY = "probability"
    """Of a yes, which holds from `THRESHOLD` up."""
    SET = "set"
    """Several values a tweet. The store keeps them as a JSON array of strings."""
    TIME = "time"
    PERSON = "person"
    ID = "id"
    LINK = "link"
    TEXT = "text"


THRESHOLD = 0.5


@dataclass(frozen=True)
class Field:
    """A field's declaration."""

    name: str
    type: type
    """`str`, `int` or `float`. A set's is `str`."""
    role: Role
    about: str = ""
    """What it is, in a few words."""
    owner: str = ""
    """`reader`, `input` for a user's own column, or the name of a component or command."""
    values: tuple[str, ...] = ()
    """Every value that a category or a set can have, in order, where these are known."""
    of: Role = Role.CATEGORY
    """What a set's members are."""
    detail_of: str = ""
    """The field whose detail this is: `sentiment_negative` is a detail of `sentiment`."""
    subject: tuple[str, ...] = ()
    """For a model of one subject: lower-case words that most corpora on that subject use."""
