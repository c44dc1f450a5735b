"""A worker's half of annotation: load the pipeline once, and turn tweets into plain rows."""

import gc
import threading
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from importlib.metadata import version
from itertools import repeat
from typing import Any, cast

import orjson
from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy import pipeline
from tweetspacy.components.base import ArrayPipe, Saved
from tweetspacy.components.base.batch import Batch, Collect, DocBatch
from tweetspacy.components.tokenizer.component import TweetTokenizer
from tweetspacy.contributions import Contribution, Rows
from tweetspacy.corpus.tokens import TOKEN_CLASSES, TokenCollector
from tweetspacy.errors import ConfigError, ModelError, PluginError, WorkerError, unknown
from tweetspacy.results import Layout, Pending, Results

MAX_STRINGS = 500_000
"""spaCy's vocabulary only grows, so a worker builds its pipeline anew at this many strings."""

NO_LANGUAGE = (None, "und", "zxx", "qam", "qct", "qht", "qme", "qst")
"""Twitter's codes for tweets of only links, hashtags and the like. They are not skipped."""

_OWN_COLUMNS = {"in_language": int, "words": int, "template": int}
_SETTINGS = ("words", "skip", "mining")
_PROBE = "Washing my hands again tmrw #StayHome :) https://example.org"


class _ComponentFailed(Exception):
    def __init__(self, component: str, error: Exception) -> None:
        super().__init__(component, f"{type(error).__name__}: {error}")


class Annotator:
    """A pipeline, and the contributions of its components."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        settings = dict(nlp.config.interpolate().get("tweetspacy", {}))
        for name in settings.keys() - _SETTINGS:
            raise ConfigError(unknown("setting in [tweetspacy]", name, _SETTINGS))
        for name in set(settings.get("skip", ())) & set(nlp.pipe_names):
            nlp.remove_pipe(name)
        self._tokens = TokenCollector(nlp, settings.get("words", "lemma"))
        self._contributions = pipeline.contributions(nlp)
        self._needs_docs = _needs_docs(nlp, self._contributions.values())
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
        own = (self.nlp.lang, *NO_LANGUAGE)
        groups: dict[bool, list[Pending]] = {}
        for tweet in tweets:
            groups.setdefault(self.nlp.lang == "xx" or tweet[2] in own, []).append(tweet)
        for part in [self._rows(group, in_language) for in_language, group in groups.items()]:
            results.annotations += part.annotations
            results.baskets += part.baskets
            results.token_lists += part.token_lists
            for table, rows in part.lookups.items():
                results.lookups.setdefault(table, []).extend(rows)

    def _rows(self, tweets: Sequence[Pending], in_language: bool) -> Results:
        texts: dict[str, int] = {}  # Retweets come in bursts, and each text is annotated once.
        places = [(n, texts.setdefault(text, len(texts))) for n, text, _ in tweets]
        batch, found = self._run(list(texts), in_language)
        tokens = self._tokens.collect(batch, in_language=in_language)
        values: dict[str, Any] = {
            "in_language": [int(in_language)] * len(batch),
            "words": tokens.words,
            "template": tokens.templates,
        }
        lookups: dict[str, list[tuple[Any, ...]]] = {"implications": []}
        for rows in found:
            values.update(rows.values)
            for basket, items in zip(tokens.items, rows.items, strict=False):
                basket.update(items)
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

    def _run(self, texts: list[str], in_language: bool) -> tuple[Batch, list[Rows]]:
        chosen = {n: c for n, c in self._contributions.items() if in_language or c.any_language}
        steps: list[Any] = [step for step in self.nlp.pipeline if in_language or step[0] in chosen]
        name, found = "tokenizer", []
        try:
            if self._needs_docs:
                docs = list(map(self.nlp.make_doc, texts))
                for name, component in steps:  # noqa: B007
                    docs = _piped(component, docs)
                batch: Batch = DocBatch(docs)
            else:
                batch = cast(TweetTokenizer, self.nlp.tokenizer).batch(texts)
                for name, component in steps:  # noqa: B007
                    component.mark(batch)
            for name, contribution in chosen.items():  # noqa: B007
                collect = contribution.collect
                rows = collect.rows(batch) if isinstance(collect, Collect) else collect(docs)
                found.append(_checked(rows, contribution, len(texts)))
        except (ConfigError, ModelError, PluginError, MemoryError):
            raise
        except Exception as error:
            raise _ComponentFailed(name, error) from error
        return batch, found

    def _layout(self, settings: Mapping[str, Any]) -> Layout:
        columns: dict[str, type] = dict(_OWN_COLUMNS)
        lookups: dict[str, Mapping[str, type]] = {}
        for name, contribution in self._contributions.items():
            for column in contribution.columns.keys() & {"tweet", *columns}:
                raise ConfigError(
                    f"{name} stores the column {column!r}, which is already taken. "
                    "Keep one of the two components in the pipeline."
                )
            columns.update(contribution.columns)
            lookups.update(contribution.lookups)
        fingerprint = _fingerprint(self.nlp, [settings.get("words"), columns, lookups])
        config = self.nlp.config.to_str()
        return Layout(fingerprint, config, settings, columns, lookups, TOKEN_CLASSES)


def _needs_docs(nlp: Language, contributions: Iterable[Contribution]) -> bool:
    """Whether any part of the pipeline is more than a built-in one that can do without Docs."""
    return not (
        type(nlp.tokenizer) is TweetTokenizer
        and all(
            isinstance(part, ArrayPipe) and type(part).__module__.startswith("tweetspacy.")
            for _, part in nlp.pipeline
        )
        and all(isinstance(contribution.collect, Collect) for contribution in contributions)
    )


def _piped(component: Any, docs: list[Doc]) -> list[Doc]:
    batched = getattr(component, "pipe", None)
    done = list(batched(docs) if batched else map(component, docs))
    if len(done) != len(docs) or not isinstance(done[0], Doc):
        raise TypeError("a component must give back each Doc that it is given")
    return done


def _checked(rows: Rows, contribution: Contribution, docs: int) -> Rows:
    if rows.values.keys() != contribution.columns.keys():
        raise ValueError(f"it gave {sorted(rows.values)} for {sorted(contribution.columns)}")
    if any(len(values) != docs for values in (*rows.values.values(), rows.items or range(docs))):
        raise ValueError("it did not give one value for each Doc")
    # NumPy's scalars would reach SQLite as blobs.
    rows.values = {
        column: values
        if set(map(type, values)) <= {(kind := contribution.columns[column]), type(None)}
        else [None if value is None else kind(value) for value in values]
        for column, values in rows.values.items()
    }
    return rows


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


_lock = threading.Lock()  # A Dask worker runs tasks in threads.
_loaded: dict[str, Annotator] = {}


def describe(source: Mapping[str, Any]) -> Layout:
    """Load a pipeline afresh, as its files are now, and say what it stores."""
    with _lock:
        return _load(source).layout


def annotate(task: tuple[Mapping[str, Any], str, Sequence[Pending]]) -> Results:
    """Annotate a batch with the pipeline of the given source and fingerprint."""
    source, fingerprint, tweets = task
    with _lock:
        annotator = _loaded.get(fingerprint)
        if annotator is None or len(annotator.nlp.vocab.strings) > MAX_STRINGS:
            del annotator
            annotator = _load(source)
        if annotator.layout.fingerprint != fingerprint:
            raise WorkerError(
                "A worker has other models or package versions than this run began with. "
                "Install the same ones everywhere, and run the command again."
            )
        return annotator.annotate(tweets)


def _load(source: Mapping[str, Any]) -> Annotator:
    if _loaded:
        _loaded.clear()
        gc.collect()  # A pipeline has reference cycles.
    if source["text"] is None:
        annotator = Annotator(pipeline.load(source["config"], source["overrides"]))
    else:
        annotator = Annotator(pipeline.from_text(source["text"], source["overrides"]))
    _loaded[annotator.layout.fingerprint] = annotator
    return annotator
