"""Find the topics of a store's tweets, and keep them as the field `topic`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future
from difflib import SequenceMatcher
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from tweetspacy.components.encoder.network.base import folder_for, languages_beside
from tweetspacy.components.encoder.network.vocabulary import Vocabulary
from tweetspacy.components.hashtags import split_hashtag
from tweetspacy.corpus.executors import Executor
from tweetspacy.errors import InputError
from tweetspacy.store import topics as stored
from tweetspacy.study.baskets import UNKNOWN_LANGUAGE, by_language, loaded, studied_languages
from tweetspacy.study.study import Study
from tweetspacy.study.terms import collection_hashtags
from tweetspacy.topics.describing import name_of
from tweetspacy.topics.finding import NONE, Corpus, Found, NoTopics, find_topics
from tweetspacy.values.items import is_label, item_kind, plain

MAX_K = 500

_SHORTEST_PART = 3
_SHORTEST_STEM = 5
_ALIKE = 0.85


class _Task(NamedTuple):
    """All that finding one language's topics takes, so that another process can do it."""

    texts: Corpus
    lang: str
    collected: _Collected
    k: int | None


class TopicSearch:
    """A search for the topics of a study's tweets, which an executor's workers start on at once.

    Each language that has enough tweets gets its own topics. With `k`, all languages share them.
    """

    def __init__(
        self, study: Study, k: int | None = None, executor: Executor | None = None
    ) -> None:
        if k is not None and not 2 <= k <= MAX_K:
            raise InputError(f"The number of topics must be 2 to {MAX_K}, not {k}.")
        study.require_annotated()
        self._study, self._k, self._executor = study, k, executor or Executor()
        self._left_out = [row["hashtag"] for row in collection_hashtags(study)]
        self._languages = studied_languages(study)
        self._started = list(map(self._start, self._languages[:1] if k else self._languages))

    def _start(self, lang: str) -> tuple[np.ndarray, np.ndarray, np.ndarray, Future[Any]]:
        """A language's tweets, the first of each distinct text, each one's text, and the result."""
        study, corpus, collected = self._study, loaded(self._study), _Collected(self._left_out)
        places = np.flatnonzero(by_language(study)[lang] | bool(self._k))
        # A template is a hash of a text's words, so this order is random and the same for any file.
        templates = corpus.templates[places]
        _, firsts, text_of = np.unique(templates, return_index=True, return_inverse=True)

        def is_term(item: str) -> bool:
            return not (is_label(item) or item_kind(item) == "phrase" or collected(plain(item)))

        baskets = corpus.baskets.take(places[firsts]).keep_items(is_term)
        lang = "en" if lang == UNKNOWN_LANGUAGE else lang
        readable, known = np.zeros(len(corpus.tweets), bool), languages_beside(lang)
        for own, mask in by_language(study).items():
            if own in (*known, UNKNOWN_LANGUAGE):
                readable |= mask
        texts = Corpus(baskets, readable[places[firsts]], np.bincount(text_of))
        result = self._executor.submit(_find, _Task(texts, lang, collected, self._k))
        return corpus.tweets[places], firsts, text_of, result

    def finish(self) -> stored.TopicRun:
        """Replace the store's topics with those found. It must be open for writing.

        Tweets that give no topics raise `NoTopics`, and then the store is left as it was.
        """
        k, languages, store = self._k, self._languages, self._study.store
        topics: list[stored.Topic] = []
        placed: list[Iterable[tuple[int, str, float]]] = []
        refusals, fitted, tentative = [], 0, False
        for lang, (tweets, firsts, text_of, result) in zip(languages, self._started, strict=False):
            if isinstance(found := self._executor.collect(result), NoTopics):
                refusals.append(found)
            elif lang == languages[0] or not found.tentative:
                names = [name_of(n, terms) for n, terms in enumerate(found.terms, len(topics) + 1)]
                own = None if k and len(languages) > 1 else lang
                topics += map(stored.Topic, names, repeat(own), found.terms)
                typicality = np.zeros(len(tweets))
                typicality[firsts] = found.typicality
                placed.append(_rows(tweets, names, found.labels[text_of], typicality))
                fitted, tentative = fitted + found.fitted, tentative or found.tentative
        if not topics:
            raise refusals[0]
        run = self._run()._replace(fitted=fitted, left_out=self._left_out, tentative=tentative)
        with store.run("topics", {"k": k, "filter": run.filter}):
            stored.save(store, run, topics, chain.from_iterable(placed))
        return run

    def finish_or_explain(self) -> stored.TopicRun:
        """As `finish`, but if there are no topics it keeps the reason, for the report."""
        try:
            return self.finish()
        except NoTopics as error:
            run = self._run()._replace(reason=str(error))
            stored.save(self._study.store, run, (), ())
            return run

    def _run(self) -> stored.TopicRun:
        study = self._study
        return stored.TopicRun(study.filters.settings(), self._k, len(loaded(study).tweets))


def find_store_topics(study: Study, k: int | None = None) -> stored.TopicRun:
    """A whole `TopicSearch`, in this process."""
    return TopicSearch(study, k).finish()


def _find(task: _Task) -> Found | NoTopics:
    texts, lang, collected, k = task

    def parts(item: str) -> list[str]:
        is_tag = item_kind(item) == "hashtag"
        words = split_hashtag(item) if is_tag and lang == "en" else item.lstrip("#").split()
        return [word for word in words if len(word) >= _SHORTEST_PART and not collected(word)]

    texts = texts._replace(baskets=texts.baskets.renamed(plain))
    try:
        return find_topics(texts, parts, Vocabulary.load(folder_for(lang)).subjects, k)
    except NoTopics as refusal:
        return refusal


def _rows(
    tweets: np.ndarray, names: Sequence[str], labels: np.ndarray, typicality: np.ndarray
) -> Iterator[tuple[int, str, float]]:
    at = np.flatnonzero(labels != NONE)
    topics = map(names.__getitem__, labels[at].tolist())
    yield from zip(tweets[at].tolist(), topics, typicality[at].tolist(), strict=True)


class _Collected:
    """Whether a term only restates a collection hashtag.

    `#covid19` stands for `covid`, `#covid_19uk` and `#coviid` too.
    """

    def __init__(self, hashtags: Collection[str]) -> None:
        self._hashtags = hashtags
        self._stems = {stem for tag in hashtags if len(stem := _letters(tag)) >= _SHORTEST_STEM}
        self._starts = tuple(stem[:_SHORTEST_PART] for stem in self._stems)

    def __call__(self, term: str) -> bool:
        if not term.lstrip("#").startswith(self._starts):
            return term in self._hashtags
        letters = _letters(term)
        if item_kind(term) != "hashtag":
            return letters in self._stems
        return term in self._hashtags or any(
            SequenceMatcher(None, stem, letters[: len(stem) + 1]).ratio() >= _ALIKE
            for stem in self._stems
        )


def _letters(term: str) -> str:
    return "".join(filter(str.isalpha, term))
