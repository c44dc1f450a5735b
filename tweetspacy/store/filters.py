"""One set of filters for search, export, statistics, mining and the report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import orjson

from tweetspacy.errors import InputError, unknown
from tweetspacy.store import conditions, topics
from tweetspacy.store.annotations import count_pending, require_annotated
from tweetspacy.store.conditions import Sql, holds, joined
from tweetspacy.store.database import Store
from tweetspacy.store.fields import TWEETS, Catalogue, StoredField, catalogue
from tweetspacy.store.queries import parse_query, query_condition
from tweetspacy.values.records import EMOTIONS

__all__ = ["EVERYTHING", "TWEETS", "Filter", "find_field"]


@dataclass(frozen=True)
class Filter:
    """A slice of the corpus. Conditions are ANDed, and the values of one condition are ORed."""

    since: str | None = None
    until: str | None = None
    """A date includes the whole of that day."""
    lang: Sequence[str] = ()
    country: Sequence[str] = ()
    hashtag: Sequence[str] = ()
    retweets: bool | None = None
    """True keeps only retweets, and False leaves them out."""
    emotion: Sequence[str] = ()
    informative: bool | None = None
    search: str | None = None
    where: Sequence[str] = ()
    """Conditions on any field, such as `airline=United` or `likes>=10`."""

    def __post_init__(self) -> None:
        for name, fold in _LISTS.items():
            listed = ",".join(_several(getattr(self, name))).split(",")
            object.__setattr__(self, name, tuple(fold(v.strip()) for v in listed if v.strip()))
        object.__setattr__(self, "where", _several(self.where))
        for emotion in self.emotion:
            if emotion not in EMOTIONS:
                raise InputError(unknown("emotion", emotion, EMOTIONS))
        for country in self.country:
            if not re.fullmatch("[A-Z]{2}", country) or country == "UK":
                raise InputError(f"{country!r} is not an ISO 3166 code such as GB or US.")
        for moment in filter(None, (self.since, self.until)):
            conditions.moment_of(moment)
        for text in self.where:
            conditions.parse(text)
        if self.search is not None:
            parse_query(self.search)

    def settings(self) -> dict[str, Any]:
        """The conditions that are set. `Filter(**settings)` gives the filter back."""
        return {name: value for name, value in asdict(self).items() if value not in (None, ())}

    def condition(self, store: Store) -> Sql:
        """An SQL condition over `TWEETS`, and its parameters.

        It is refused if it would give only a part of the tweets that it stands for.
        """
        if not self.settings():
            return joined("AND", [])
        fields = catalogue(store)
        return joined("AND", [*self._named(store, fields), *self._compared(store, fields)])

    def _named(self, store: Store, fields: Catalogue) -> Iterator[Sql]:
        if self.lang:
            _check_languages(store, fields["lang"], self.lang)
            yield holds(fields["lang"], self.lang)
        if self.country:
            yield holds(fields["country"], self.country)
        if self.hashtag:
            require_annotated(store)
            held = joined("OR", (Sql("instr(items, ?)", [_json(tag)]) for tag in self.hashtag))
            yield Sql(f"t.n IN (SELECT tweet FROM baskets WHERE {held.text})", held.parameters)
        if self.emotion:
            require_annotated(store)
            yield joined("OR", (_expresses(fields, emotion) for emotion in self.emotion))
        if self.search is not None:
            if "normalized" in fields:
                require_annotated(store)
            yield query_condition(parse_query(self.search))

    def _compared(self, store: Store, fields: Catalogue) -> Iterator[Sql]:
        shorthands = {
            "created_at>=": self.since or None,
            "created_at<=": self.until or None,
            "is_retweet=": self.retweets,
            "informative=": self.informative,
        }
        written = [f"{start}{value}" for start, value in shorthands.items() if value is not None]
        alternatives: dict[str, list[Sql]] = {}
        for name, operator, value in map(conditions.parse, [*written, *self.where]):
            stored = find_field(store, name, fields)
            test = conditions.compare(store, stored, operator, value)
            if operator == "=":
                alternatives.setdefault(stored.name, []).append(test)
            else:
                yield test
        yield from (joined("OR", tests) for tests in alternatives.values())


def find_field(store: Store, name: str, fields: Catalogue | None = None) -> StoredField:
    """The field that a user named, if the store has it for every tweet."""
    fields = fields or catalogue(store)
    stored = fields.match(name)
    if stored and stored.is_result:
        require_annotated(store)
    elif not stored and name.lower() == topics.FIELD:
        raise InputError(topics.why_none(store))
    elif not stored and count_pending(store):
        raise InputError(
            f"{unknown('field', name, fields)} For the pipeline's results, run "
            f"`tweetspacy annotate --db {store.path}` first."
        )
    return stored or fields.find(name)


_LISTS = {
    "lang": str.lower,
    "country": str.upper,
    "hashtag": lambda tag: "#" + tag.lstrip("#＃").lower(),
    "emotion": str.lower,
}


def _several(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _json(text: str) -> str:
    return orjson.dumps(text).decode()


def _check_languages(store: Store, lang: StoredField, codes: Sequence[str]) -> None:
    for code in codes:
        if len(code) != 2 and code not in (known := conditions.known_values(store, lang)):
            raise InputError(unknown("language code", code, known))


def _expresses(fields: Catalogue, emotion: str) -> Sql:
    """By a trained model's label where the pipeline has one, and else by the lexicon's score."""
    for stored in filter(None, map(fields.get, ("affect", "sentiment"))):
        if stored.is_result and emotion in stored.field.values:
            return holds(stored, [emotion])
    if emotion not in fields or not fields[emotion].is_result:
        raise InputError("The pipeline that annotated these tweets scores no emotions.")
    return Sql(f"{fields[emotion].sql} > 0", [])


EVERYTHING = Filter()
