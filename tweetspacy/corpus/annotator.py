"""Turn tweets into plain rows with one pipeline."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import blake2b
from importlib.metadata import version
from itertools import filterfalse, repeat
from typing import Any

import orjson
from spacy.language import Language

from tweetspacy import pipeline, routes
from tweetspacy.components.base import Batch, Saved, runner
from tweetspacy.corpus.tokens import TOKEN_CLASSES, TokenCollector
from tweetspacy.errors import ConfigError, ModelError, PluginError, unknown
from tweetspacy.lang import OTHER
from tweetspacy.lang.folder import folder_of
from tweetspacy.lang.stock import stock_words
from tweetspacy.values.contributions import Rows
from tweetspacy.values.fields import Field, Role, Value
from tweetspacy.values.records import NO_LANGUAGE
from tweetspacy.values.results import Layout, Pending, Results

_WORDS = Field("words", int, Role.NUMBER, "Its number of words and hashtags", "tokenizer")
_SETTINGS = ("skip", "mining", *routes.SETTINGS)
_PROBE = "Washing my hands again tmrw #StayHome :) https://example.org"


class _ComponentFailed(Exception):
    def __init__(self, component: str, error: Exception) -> None:
        super().__init__(component, f"{type(error).__name__}: {error}")


class Annotator:
    """A pipeline, and the contributions of its components.

    `visitors` has another pipeline's components that run on tweets in any language.
    """

    def __init__(self, nlp: Language, visitors: Annotator | None = None) -> None:
        self.nlp = nlp
        self._visitors = visitors
        settings = dict(nlp.config.interpolate().get("tweetspacy", {}))
        for name in settings.keys() - _SETTINGS:
            raise ConfigError(unknown("setting in [tweetspacy]", name, _SETTINGS))
        for name in set(settings.get("skip", ())) & set(nlp.pipe_names):
            nlp.remove_pipe(name)
        self._tokens = TokenCollector(nlp, settings.get("words", "lemma"))
        self._collectors: dict[str | None, TokenCollector | None] = {}
        self._contributions = pipeline.contributions(nlp)
        claimed = {item for own in self._contributions.values() for item in own.replaces}
        self._replaced = {n: claimed - set(own.replaces) for n, own in self._contributions.items()}
        self.layout = self._layout(settings)
        try:
            self._annotate([(0, _PROBE, None)], Results())
        except _ComponentFailed as failure:
            component, error = failure.args
            raise ConfigError(f"{component} fails on an ordinary tweet: {error}") from failure

    def annotate(self, tweets: Sequence[Pending]) -> Results:
        """A tweet that makes a component raise is recorded as a failure, and the rest go on."""
        results = Results()
        self._isolate(tweets, results)
        return results

    def _isolate(self, tweets: Sequence[Pending], results: Results) -> None:
        try:
            self._annotate(tweets, results)
        except _ComponentFailed as failure:
            if len(tweets) > 1:
                self._isolate(tweets[: len(tweets) // 2], results)
                self._isolate(tweets[len(tweets) // 2 :], results)
            else:
                n = tweets[0][0]
                results.failures.append((n, failure.args[0], failure.args[1]))
                results.annotations.append((n, 0, *[None] * (len(self.layout.columns) - 1)))

    def _annotate(self, tweets: Sequence[Pending], results: Results) -> None:
        """Add the tweets' rows to `results`, or raise and add none."""
        groups: dict[TokenCollector | None, list[Pending]] = {}
        collectors = {code: self._collector(code) for code in {tweet[2] for tweet in tweets}}
        for tweet in tweets:
            groups.setdefault(collectors[tweet[2]], []).append(tweet)
        for part in [self._rows(group, collector) for collector, group in groups.items()]:
            results.annotations += part.annotations
            results.baskets += part.baskets
            results.token_lists += part.token_lists
            for table, rows in part.lookups.items():
                results.lookups.setdefault(table, []).extend(rows)

    def _collector(self, code: str | None) -> TokenCollector | None:
        """What gives the words of a language, if this pipeline can."""
        if self.nlp.lang != OTHER:
            is_own = self.nlp.lang == "xx" or code in (self.nlp.lang, *NO_LANGUAGE)
            return self._tokens if is_own else None
        if code not in self._collectors:
            words = stock_words(code or "")
            self._collectors[code] = TokenCollector(self.nlp, "lemma", words) if words else None
        return self._collectors[code]

    def _rows(self, tweets: Sequence[Pending], collector: TokenCollector | None) -> Results:
        in_language = collector is not None
        texts: dict[str, int] = {}  # Retweets come in bursts, and each text is annotated once.
        places = [(n, texts.setdefault(text, len(texts))) for n, text, _ in tweets]
        batch, found = self._run(list(texts), in_language)
        covered = [rows.covered for rows in found.values() if rows.covered]
        tokens = (collector or self._tokens).collect(batch, covered, in_language=in_language)
        if self._visitors:
            found |= self._visitors._run(list(texts), in_language=False)[1]
        values: dict[str, Any] = {
            "in_language": [int(in_language)] * len(batch),
            "words": tokens.words,
            "template": tokens.templates,
        }
        lookups: dict[str, list[tuple[Any, ...]]] = {"implications": []}
        for name, rows in found.items():
            values.update(rows.values)
            others = self._replaced.get(name)
            for basket, items in zip(tokens.items, rows.items, strict=False):
                if items:
                    basket.update(filterfalse(others.__contains__, items) if others else items)
            lookups["implications"] += rows.implications
            for table, facts in rows.lookups.items():
                lookups.setdefault(table, []).extend(facts)
        columns = [values.get(column, repeat(None)) for column in self.layout.columns]
        annotations = list(zip(*columns, strict=False))
        baskets = [orjson.dumps(sorted(basket)).decode() for basket in tokens.items]
        return Results(
            annotations=[(n, *annotations[place]) for n, place in places],
            baskets=[(n, baskets[place]) for n, place in places],
            token_lists=[(n, tokens.tokens[place]) for n, place in places],
            lookups=lookups,
        )

    def _run(self, texts: list[str], in_language: bool) -> tuple[Batch, dict[str, Rows]]:
        chosen = {n: c for n, c in self._contributions.items() if in_language or c.any_language}
        with _blaming("tokenizer"):
            batch = runner.tokenize(self.nlp, texts)
        for name in self.nlp.pipe_names:
            if in_language or name in chosen:
                with _blaming(name):
                    batch = runner.apply(self.nlp, name, batch)
        found = {}
        for name, contribution in chosen.items():
            with _blaming(name):
                rows = contribution.rows(batch)
                stored = {f.name: _stored(rows.values[f.name], f) for f in contribution.declared()}
                found[name] = replace(rows, values=stored)
        return batch, found

    def _layout(self, settings: Mapping[str, Any]) -> Layout:
        fields, taken = [_WORDS], {"tweet", "in_language", "template", "words"}
        lookups: dict[str, Mapping[str, type]] = {}
        visiting = self._visitors._contributions if self._visitors else {}
        for name, contribution in (self._contributions | visiting).items():
            for field in contribution.declared():
                if field.name.lower() in taken:
                    raise ConfigError(
                        f"{name} stores the column {field.name!r}, which is already taken. "
                        "Keep one of the two components in the pipeline, or rename one."
                    )
                taken.add(field.name.lower())
                fields.append(replace(field, owner=field.owner or name))
            lookups.update(contribution.lookups)
        code = str(self.nlp.lang)
        extra = [settings.get("words"), fields, lookups]
        extra += [folder.checksum] if (folder := folder_of(code)) else []
        extra += [version("spacy")] if code == OTHER else []
        extra += [self._visitors.layout.fingerprint] if self._visitors else []
        fingerprint, config = _fingerprint(self.nlp, extra), self.nlp.config.to_str()
        visitors = tuple(name for name, own in self._contributions.items() if own.any_language)
        return Layout(fingerprint, config, settings, fields, lookups, TOKEN_CLASSES, code, visitors)


@contextmanager
def _blaming(component: str) -> Iterator[None]:
    """Put an error down to this component and the batch, unless no tweet could get past it."""
    try:
        yield
    except ConfigError, ModelError, PluginError, MemoryError:
        raise
    except Exception as error:
        raise _ComponentFailed(component, error) from error


def _stored(values: Sequence[Any], field: Field) -> Sequence[Value]:
    """A field's values as SQLite takes them. Lists become JSON, and NumPy's scalars plain."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {field.type}:
        return values
    if field.type is str and kinds <= {list, tuple}:
        return [None if own is None else orjson.dumps(own).decode() for own in values]
    if field.role is Role.SET:
        return [None if own is None else orjson.dumps(sorted(own)).decode() for own in values]
    return [None if own is None else field.type(own) for own in values]


def _fingerprint(nlp: Language, extra: Any) -> str:
    """A hash of the settings, models and code versions that decide a pipeline's results."""
    config = nlp.config.interpolate()
    versions = {package: version(package) for package in {"tweetspacy", *pipeline.packages(nlp)}}
    parts = [nlp.lang, nlp.pipe_names, config["nlp"]["tokenizer"], config["components"]]
    digest = blake2b(digest_size=16)
    digest.update(orjson.dumps([parts, versions, extra], default=str, option=orjson.OPT_SORT_KEYS))
    for part in (nlp.tokenizer, *(component for _, component in nlp.pipeline)):
        if isinstance(part, Saved):
            state = part.get_state()
            digest.update(orjson.dumps(state.data))
            for array in state.arrays.values():
                digest.update(array.tobytes())
        elif hasattr(part, "to_bytes"):
            digest.update(part.to_bytes(exclude=["vocab"]))
    return digest.hexdigest()
