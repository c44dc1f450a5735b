import json
from collections import Counter
from contextlib import ExitStack

import pytest

from tweetspacy.plugins import registry
from tweetspacy.store import open_store
from tweetspacy.store.fields import declare
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import EMOTIONS

LEXICON = {
    "virus": ["negative"],
    "panic": ["fear", "negative"],
    "afraid": ["fear", "negative"],
    "hope": ["joy", "positive", "trust"],
}
READ = ("en", "it", "ar")
"""The languages that get words and labels. Only English gets the lexicon's scores."""
COLUMNS = ("created_at", "lang", "source", "country", "is_retweet", "author", "likes")
TONES = ("negative", "neutral", "positive")
LEXICON_FIELDS = [
    *(Field(name, float, Role.NUMBER, detail_of="emotions") for name in EMOTIONS),
    Field("emotion_base", int, Role.NUMBER, detail_of="emotions"),
    Field("emotion_terms", str, Role.TEXT, detail_of="emotions"),
]
RESULTS = [
    Field("sentiment", str, Role.CATEGORY, values=TONES),
    Field("affect", str, Role.SET, values=EMOTIONS[:8]),
    Field("offensive", float, Role.PROBABILITY),
    Field("informative", float, Role.PROBABILITY, subject=("covid",)),
    Field("entities", str, Role.SET),
    Field("stance", str, Role.CATEGORY, values=("for", "against")),
]
INPUTS = [Field(name, str, Role.CATEGORY, owner="input") for name in ("airline", "value")]


def stored(value):
    return json.dumps(value) if isinstance(value, list) else value


def fill(store, tweets):
    """Annotates by splitting on spaces, so that every figure can be worked out by hand."""
    tweets = [{"text": given} if isinstance(given, str) else given for given in tweets]
    given = {key for tweet in tweets for key in tweet}
    results = [field for field in RESULTS if field.name in given]
    own = [field for field in INPUTS if field.name in given]
    with store.db.atomic():
        declare(store, "annotations", [*LEXICON_FIELDS, *results])
        declare(store, "input_columns", own)
    store.db.table("emotion_weights").insert_all(
        {"term": term, "emotion": emotion, "weight": 1.0}
        for term, emotions in LEXICON.items()
        for emotion in emotions
    )
    rows = {"tweets": [], "annotations": [], "baskets": [], "input_columns": []}
    templates = {}
    for n, given in enumerate(tweets, 1):
        tweet = {"lang": "en", "is_retweet": 0} | given
        if "day" in tweet:
            tweet["created_at"] = f"2020-{tweet['day']}T23:59:59Z"
        words, english = tweet["text"].split(), tweet["lang"] == "en"
        terms = [word for word in words if word in LEXICON]
        hits = Counter(emotion for term in terms for emotion in LEXICON[term])
        found = {emotion: hits[emotion] / (len(words) or 1) for emotion in EMOTIONS}
        found |= {"emotion_base": len(words), "emotion_terms": json.dumps(terms)}
        labels = {field.name: stored(tweet.get(field.name)) for field in results}
        has_words = tweet["lang"] in READ
        rows["input_columns"].append({"tweet": n} | {f.name: tweet.get(f.name) for f in own})
        items = sorted({word for word in words if has_words or word.startswith("#")})
        template = templates.setdefault(tweet["text"], n)
        rows["tweets"].append(
            {"n": n, "id": str(n), "text": tweet["text"]} | {c: tweet.get(c) for c in COLUMNS}
        )
        rows["annotations"].append(
            {"tweet": n, "in_language": has_words, "template": template}
            | (found if english else dict.fromkeys(found))
            | (labels if has_words else dict.fromkeys(labels))
        )
        rows["baskets"].append({"tweet": n, "items": json.dumps(items, ensure_ascii=False)})
    for table, values in rows.items():
        store.db.table(table).insert_all(values)


@pytest.fixture(scope="session")
def annotated(tmp_path_factory):
    """Makes an open store of tweets, each a text or a dict whose `day` is like 03-02."""
    with ExitStack() as stack:

        def make(tweets):
            path = tmp_path_factory.mktemp("study") / "tweets.db"
            with open_store(path, create=True) as store:
                fill(store, tweets)
            return stack.enter_context(open_store(path))

        yield make


@pytest.fixture(scope="session")
def month():
    """Four weeks of tweets from two countries, with a rule and a theme that rises."""
    tweets = []
    for day in range(2, 30):
        for i in range(6 + day % 5):
            theme = ("wash hand", "panic buy", "hope", "virus")[i % 4]
            late = " stay home" if day > 22 else ""
            tweets.append(
                {
                    "text": f"{theme}{late} #covid #tag{i % 3} filler{day}x{i}",
                    "day": f"03-{day:02}",
                    "country": "GB" if i % 3 else "US",
                    "source": "Web",
                    "informative": i % 2,
                }
            )
    return tweets


@pytest.fixture
def add_hook():
    """Registers things by name through a hook, as a plugin would."""
    from tweetspacy.hookspecs import hookimpl

    def add(hook, **offers):
        registry().add(type("Plugin", (), {hook: hookimpl(lambda self: offers)})(), "test-hook")

    yield add
    if "test-hook" in registry().plugins:
        registry().remove("test-hook")
