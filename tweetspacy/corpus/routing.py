"""The driver's plan of a run: which route takes each tweet, and what each route stores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex
from confection import Config

from tweetspacy import lang
from tweetspacy.bundled import standard_names
from tweetspacy.corpus import tasks
from tweetspacy.corpus.executors import Executor
from tweetspacy.errors import WorkerError
from tweetspacy.routes import Routes
from tweetspacy.values.records import NO_LANGUAGE
from tweetspacy.values.results import Layout, Pending, Source

_NOT_LATIN = regex.compile(r"(?V1)[\p{L}--[\p{Latin}\p{Common}]]{2}")
_UNKNOWN = "mis"  # ISO 639's code for a language that has none.


class Route(NamedTuple):
    source: Source
    layout: Layout


class Plan:
    """The route of each language label that a run has met.

    Tweets that have no language, which are mostly hashtags, emoji and links, go with the corpus's
    largest language.
    """

    def __init__(self, source: Source, executor: Executor) -> None:
        self._executor = executor
        self.main = Route(source, self._describe([source] * executor.workers)[0])
        self._routes = Routes(Config().from_str(self.main.layout.config), source.trusted)
        self._loaded = {source.route: self.main}
        self._by_language: dict[str, Route] = {}
        self._labels: set[str | None] = set()
        self.largest = self._routes.lang
        """The language that takes the tweets that have none."""

    def survey(self, counts: Counter[str | None]) -> None:
        """Plan for a corpus with so many tweets of each label."""
        own = self._routes.lang
        known = sorted(str(label) for label in counts if label not in NO_LANGUAGE)
        self._load([own, *known])
        routed = [code for code in known if self._by_language[code] is not self.main]
        self.largest = max([own, *routed], key=counts.__getitem__)
        self._labels = set(counts)

    def meet(self, tweets: Sequence[Pending]) -> bool:
        """Plan for these tweets too. Return whether any has a label that is new."""
        new = {label for _, _, label in tweets} - self._labels
        self._load(sorted(map(self._language, new)))
        self._labels |= new
        return bool(new)

    def layouts(self) -> list[Layout]:
        """Those of the routes in use, with the config's own first."""
        routes = [self.main, *(self._by_language[c] for c in sorted(self._by_language))]
        return list({route.layout.fingerprint: route.layout for route in routes}.values())

    def fingerprints(self) -> dict[str | None, str]:
        """For each label, a value that changes with its tweets' results."""
        return {
            label: f"{self._by_language[code].layout.fingerprint} {code}"
            for label, code in zip(self._labels, map(self._language, self._labels), strict=True)
        }

    def divide(self, tweets: Sequence[Pending]) -> list[tuple[Route, list[Pending]]]:
        """The tweets of each route, labelled with the language that it is to read them as."""
        if not self._routes:
            return [(self.main, list(tweets))]
        groups: dict[str | None, list[Pending]] = {}
        readings = {label: self._reading(label) for label in {tweet[2] for tweet in tweets}}
        is_latin = standard_names("scripts").get(self.largest, "Latn") == "Latn"
        for n, text, label in tweets:
            route, code = readings[label]
            if label in NO_LANGUAGE and is_latin and _NOT_LATIN.search(text):
                code = _UNKNOWN
            groups.setdefault(route, []).append((n, text, code))
        return [(self._loaded[route], group) for route, group in groups.items()]

    def _language(self, label: str | None) -> str:
        return self.largest if label in NO_LANGUAGE else str(label)

    def _reading(self, label: str | None) -> tuple[str | None, str]:
        code = self._language(label)
        route = self._by_language[code]
        is_own = route is not self.main and route.layout.lang != lang.OTHER
        return route.source.route, route.layout.lang if is_own else code

    def _load(self, codes: Iterable[str]) -> None:
        sources = {c: self._routes.source(c) for c in codes if c not in self._by_language}
        new = {s.route: s for s in sources.values() if s and s.route not in self._loaded}
        if visitors := self.main.layout.visitors:
            host = (self.main.source, visitors)
            new = {name: replace(source, visitors=host) for name, source in new.items()}
        layouts = self._describe(list(new.values()))
        self._loaded |= zip(new, map(Route, new.values(), layouts, strict=True), strict=True)
        for code, source in sources.items():
            self._by_language[code] = self._loaded[source.route] if source else self.main

    def _describe(self, sources: list[Source]) -> list[Layout]:
        """Each pipeline's layout. A cluster's workers must all agree with this machine."""
        if not self._executor.remote:
            return list(self._executor.map(tasks.describe, sources))
        layouts = []
        for source in {source.route: source for source in sources}.values():
            layouts.append(tasks.describe(source))
            for worker, theirs in self._executor.on_each_worker(tasks.describe, source).items():
                if theirs.fingerprint != layouts[-1].fingerprint:
                    raise WorkerError(
                        f"The worker at {worker} has other models, plugins or package versions "
                        "than this machine. Install the same ones on both."
                    )
        return layouts
