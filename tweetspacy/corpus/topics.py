"""Find the topics of a store's tweets, and keep them as the field `topic`."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import regex

from tweetspacy.baskets import Baskets
from tweetspacy.components.hashtags import split_hashtag
from tweetspacy.errors import InputError
from tweetspacy.items import is_label, item_kind, plain
from tweetspacy.learning.encoder.vocabulary import Vocabulary
from tweetspacy.store import topics as stored
from tweetspacy.store.annotations import require_annotated
from tweetspacy.store.tokens import token_reader
from tweetspacy.study.baskets import loaded
from tweetspacy.study.study import Study
from tweetspacy.study.terms import collection_hashtags
from tweetspacy.topics.finding import MIN_TOPIC, NONE, Corpus, NoTopics, find_topics

MAX_K = 500
ENCODER_LANGUAGE = "en"

_BARE_TOKENS = (
    "SELECT tokens FROM token_lists JOIN annotations USING (tweet) "
    "WHERE tweet = ? AND NOT in_language"
)
_SHORTEST_PART = 3
_FEW_TWEETS = 5 * MIN_TOPIC
_WORD = regex.compile(r"(?!rt$|via$|amp$)\p{L}[\p{L}\p{M}]+").fullmatch


def find_store_topics(study: Study, k: int | None = None) -> stored.TopicRun:
    """Replace the store's topics with those of the study's tweets. It must be open for writing.

    Tweets that give no topics raise `NoTopics`, and then the store is left as it was.
    """
    if k is not None and not 2 <= k <= MAX_K:
        raise InputError(f"The number of topics must be 2 to {MAX_K}, not {k}.")
    store = study.store
    require_annotated(store)
    corpus = loaded(study)
    left_out = [row["hashtag"] for row in collection_hashtags(study)]
    # A template is a hash of a text's words, so this order is random and the same for any file.
    _, firsts, text_of = np.unique(corpus.templates, return_index=True, return_inverse=True)
    baskets = corpus.baskets.take(firsts).keep_items(
        lambda item: not (is_label(item) or item_kind(item) == "phrase" or item in left_out)
    )
    baskets = replace(baskets, vocabulary=list(map(plain, baskets.vocabulary)))
    baskets, readable = _with_other_languages(study, baskets, corpus.tweets[firsts])
    texts = Corpus(baskets, readable, np.bincount(text_of))
    found = find_topics(texts, _parts, Vocabulary.load().subjects, k)

    run = stored.TopicRun(study.filters.settings(), k, len(text_of), found.fitted, left_out)
    typicality = np.zeros(len(text_of))
    typicality[firsts] = found.typicality
    labels = found.labels[text_of]
    placed = np.flatnonzero(labels != NONE)
    names = (found.topics[label].name for label in labels[placed].tolist())
    tweets = zip(corpus.tweets[placed].tolist(), names, typicality[placed].tolist(), strict=True)
    with store.run("topics", {"k": k, "filter": run.filter}):
        stored.save(store, run, dict(found.topics), tweets)
    return run


def try_topics(study: Study) -> stored.TopicRun:
    """As `find_store_topics`, but if there are no topics it keeps the reason, for the report."""
    try:
        return find_store_topics(study)
    except NoTopics as error:
        tweets = len(loaded(study).tweets)
        run = stored.TopicRun(study.filters.settings(), None, tweets, reason=str(error))
        stored.save(study.store, run, {}, ())
        return run


def _parts(item: str) -> Sequence[str]:
    """The words of a hashtag or of a name."""
    words = split_hashtag(item) if item_kind(item) == "hashtag" else item.split()
    return [word for word in words if len(word) >= _SHORTEST_PART]


def _with_other_languages(
    study: Study, baskets: Baskets, tweets: np.ndarray
) -> tuple[Baskets, np.ndarray]:
    """Add the words of the tweets that were only tokenized, and say which the encoder can read."""
    where = "NOT a.in_language OR (length(t.lang) = 2 AND t.lang <> ?)"
    languages = dict(study.select("t.n, t.lang", where=where, parameters=[ENCODER_LANGUAGE]))
    common = {lang for lang, count in Counter(languages.values()).items() if count >= _FEW_TWEETS}
    readable = np.isin(tweets, list(languages), invert=True)
    read = token_reader(study.store)

    def words() -> Iterator[Collection[str]]:
        for tweet in tweets.tolist():
            tokens = read(study.store.value(_BARE_TOKENS, [tweet])) if tweet in languages else ()
            lang = languages.get(tweet)
            stop_words = _stop_words(lang) if lang in common else ()
            lower = dict.fromkeys(text.lower() for text, *_ in tokens)
            yield [word for word in lower if word not in stop_words and _WORD(word)]

    return baskets.joined(Baskets.encode(words())), readable


@cache
def _stop_words(lang: str) -> Collection[str]:
    from spacy.util import get_lang_class

    try:
        return get_lang_class(lang).Defaults.stop_words
    except ImportError:
        return ()
