"""Unlabelled texts for teaching, none of which is in a dev or test split."""

import gzip
import random
from pathlib import Path

import orjson

from training.data import lines
from training.multilingual.data import LANGUAGES, Sets, from_text, records, unseen, xed

ARABIC = "motazsaad+arabic-sentiment-analysis/arabic_tweets_tsv/20190413"
STOCKS = "UniversalDependencies+UD_Portuguese-DANTEStocks/pt_dantestocks-ud-train.conllu"
MOST_TWEETS = {"es": 20_000, "it": 20_000, "ar": 24_000}


def read_pool(root: Path, seen: set[str]) -> Sets:
    """Each language's tweets and subtitles, shuffled, without those whose wording is in `seen`."""
    texts: dict[str, list[str]] = {lang: [] for lang in LANGUAGES}
    with gzip.open(root / "covid/italy-new-york.jsonl.gz") as file:
        for tweet in map(orjson.loads, file):
            tweet = tweet.get("retweeted_status", tweet)
            if tweet.get("lang") in texts:
                whole = tweet.get("extended_tweet", {}).get("full_text")
                texts[tweet["lang"]].append(whole or tweet["text"])
    for path in sorted((root / "CVFH+Tuits_arg_2019/Data").glob("*.csv")):
        if not path.name.startswith(("datos", "temas")):
            texts["es"] += [row["text"] for row in records(path)[::3]]
    for path in sorted((root / ARABIC).glob("Arabic_tweets_*.tsv")):
        texts["ar"] += [line.partition("\t")[2] for line in lines(path)]
    texts["pt"] += [line[9:] for line in lines(root / STOCKS) if line.startswith("# text = ")]
    rng, pool = random.Random(0), {}
    for lang, own in texts.items():
        own = list(dict.fromkeys(own))
        rng.shuffle(own)
        tweets = [from_text(text, lang) for text in own[: MOST_TWEETS.get(lang)]]
        subtitles = [from_text(example.text, lang) for example in xed(root, lang, "train")]
        pool[lang] = list(unseen(tweets + subtitles, seen))
        rng.shuffle(pool[lang])
    return pool
