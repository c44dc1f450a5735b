"""Find the topics of a store's tweets, and keep them as the field `topic`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, repeat

import numpy as np

from tweetspacy.components.encoder.network.base import StoredEncoder
from tweetspacy.components.encoder.network.vocabulary import SHIPPED
from tweetspacy.components.hashtags import split_hashtag
from tweetspacy.errors import InputError
from tweetspacy.store import topics as stored
from tweetspacy.store.annotations import require_annotated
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


def find_store_topics(study: Study, k: int | None = None) -> stored.TopicRun:
    """Replace the store's topics with those of the study's tweets. It must be open for writing.

    Each language that has enough tweets gets its own topics. With `k`, all languages share them.
    Tweets that give no topics raise `NoTopics`, and then the store is left as it was.
    """
    if k is not None and not 2 <= k <= MAX_K:
        raise InputError(f"The number of topics must be 2 to {MAX_K}, not {k}.")
    require_annotated(study.store)
    left_out = [row["hashtag"] for row in collection_hashtags(study)]
    languages, fitted, tentative = studied_languages(study), 0, False
    topics: list[stored.Topic] = []
    placed: list[Iterable[tuple[int, str, float]]] = []
    refusals = []
    for lang in languages[:1] if k else languages:
        chosen = np.ones(len(loaded(study).tweets), bool) if k else by_language(study)[lang]
        try:
            found = _find(study, np.flatnonzero(chosen), lang, _Collected(left_out), k)
        except NoTopics as refusal:
            refusals.append(refusal)
            continue
        if found.tentative and lang != languages[0]:
            continue
        names = [name_of(n, terms) for n, terms in enumerate(found.terms, len(topics) + 1)]
        own = None if k and len(languages) > 1 else lang
        topics += map(stored.Topic, names, repeat(own), found.terms)
        placed.append(_rows(loaded(study).tweets[chosen], names, found))
        fitted, tentative = fitted + found.fitted, tentative or found.tentative
    if not topics:
        raise refusals[0]
    tweets = len(loaded(study).tweets)
    run = stored.TopicRun(study.filters.settings(), k, tweets, fitted, left_out, tentative)
    with study.store.run("topics", {"k": k, "filter": run.filter}):
        stored.save(study.store, run, topics, chain.from_iterable(placed))
    return run


def try_topics(study: Study) -> stored.TopicRun:
    """As `find_store_topics`, but if there are no topics it keeps the reason, for the report."""
    try:
        return find_store_topics(study)
    except NoTopics as error:
        tweets = len(loaded(study).tweets)
        run = stored.TopicRun(study.filters.settings(), None, tweets, reason=str(error))
        stored.save(study.store, run, (), ())
        return run


def _find(
    study: Study, places: np.ndarray, lang: str, collected: "_Collected", k: int | None
) -> Found:
    """The topics of some of the loaded baskets, with a label for each of them."""
    corpus = loaded(study)
    # A template is a hash of a text's words, so this order is random and the same for any file.
    _, firsts, text_of = np.unique(corpus.templates[places], return_index=True, return_inverse=True)
    baskets = corpus.baskets.take(places[firsts]).keep_items(
        lambda item: not (is_label(item) or item_kind(item) == "phrase" or collected(plain(item)))
    )
    baskets = baskets.renamed(plain)
    lang = "en" if lang == UNKNOWN_LANGUAGE else lang
    encoder = _Subjects.for_language(lang)
    readable = np.zeros(len(corpus.tweets), bool)
    for own, mask in by_language(study).items():
        if own in (*encoder.languages, UNKNOWN_LANGUAGE):
            readable |= mask

    def parts(item: str) -> list[str]:
        is_tag = item_kind(item) == "hashtag"
        words = split_hashtag(item) if is_tag and lang == "en" else item.lstrip("#").split()
        return [word for word in words if len(word) >= _SHORTEST_PART and not collected(word)]

    texts = Corpus(baskets, readable[places[firsts]], np.bincount(text_of))
    found = find_topics(texts, parts, encoder.vocabulary.subjects, k)
    typicality = np.zeros(len(places))
    typicality[firsts] = found.typicality
    return found._replace(labels=found.labels[text_of], typicality=typicality)


def _rows(
    tweets: np.ndarray, names: Sequence[str], found: Found
) -> Iterator[tuple[int, str, float]]:
    at = np.flatnonzero(found.labels != NONE)
    topics = map(names.__getitem__, found.labels[at].tolist())
    yield from zip(tweets[at].tolist(), topics, found.typicality[at].tolist(), strict=True)


class _Subjects(StoredEncoder):
    """The default encoder's vocabulary and languages, without its network, which loads spaCy."""

    kind, shipped = "encoder", SHIPPED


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
