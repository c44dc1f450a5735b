"""The study as a researcher would script it: python peer_study.py COVID_DIR WNUT_TRAIN OUTPUT_DIR

It has pandas, en_core_web_sm, NRCLex, scikit-learn and mlxtend. It is spared language detection,
normalizing, a search index and charts, and mines at a higher threshold than `tweetspacy run`.
"""

import csv
import html
import sqlite3
import sys
from pathlib import Path

import pandas as pd
import spacy
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder
from nrclex import NRCLex
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

MIN_SUPPORT = 0.002
CONTENT = {"NOUN", "PROPN", "VERB", "ADJ"}


def read(folder: Path) -> pd.DataFrame:
    frames = [
        pd.read_csv(path, dtype=str).rename(columns={"tweet_id": "id"}).assign(lang="en")
        for path in sorted(folder.glob("*.csv.gz"))
    ]
    for path in sorted(folder.glob("*.jsonl.gz")):
        raw = pd.read_json(path, lines=True, dtype={"id_str": str})
        text = raw["extended_tweet"].str.get("full_text").fillna(raw["text"])
        columns = {"id": raw["id_str"], "date": raw["created_at"].astype(str), "lang": raw["lang"]}
        frames.append(pd.DataFrame({**columns, "text": text}))
    tweets = pd.concat(frames).drop_duplicates("id").dropna(subset="text")
    return tweets.assign(text=tweets["text"].map(html.unescape))


def main(folder: Path, labelled: Path, output: Path) -> None:
    tweets = read(folder)
    english = tweets[tweets["lang"] == "en"].reset_index(drop=True)
    nlp, lexicon = spacy.load("en_core_web_sm", exclude=["parser", "ner"]), NRCLex()
    baskets, emotions = [], []
    for doc in nlp.pipe(english["text"]):
        lemmas = [t.lemma_.lower() for t in doc if t.is_alpha]
        lexicon.load_token_list(lemmas)
        emotions.append({e: n / len(lemmas) for e, n in lexicon.raw_emotion_scores.items()})
        words = {
            t.lemma_.lower() for t in doc if t.is_alpha and t.pos_ in CONTENT and not t.is_stop
        }
        baskets.append([*words, *(f"emotion:{name}" for name in emotions[-1])])
    scores = pd.DataFrame(emotions).fillna(0)

    train = pd.read_csv(labelled, sep="\t", quoting=csv.QUOTE_NONE)
    model = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(
        train["Text"], train["Label"]
    )
    scores["informative"] = model.predict_proba(english["text"])[:, 0]

    # Rare items go first, or the one-hot table would not fit in memory.
    counts = pd.Series([item for basket in baskets for item in basket]).value_counts()
    frequent = set(counts[counts >= MIN_SUPPORT * len(baskets)].index)
    encoder = TransactionEncoder()
    table = encoder.fit_transform([[item for item in b if item in frequent] for b in baskets])
    one_hot = pd.DataFrame(table, columns=encoder.columns_)
    patterns = fpgrowth(one_hot, MIN_SUPPORT, use_colnames=True, max_len=4)
    rules = association_rules(patterns, min_threshold=0.3)

    with sqlite3.connect(output / "peer.db") as db:
        tweets.to_sql("tweets", db)
        scores.assign(id=english["id"]).to_sql("emotions", db)
        patterns.astype(str).to_sql("patterns", db)
        rules.astype(str).to_sql("rules", db)
    daily = scores.groupby(english["date"].str[:10]).mean()
    tables = (daily, counts.head(20).to_frame(), rules.nlargest(50, "lift"))
    (output / "peer.html").write_text("".join(t.to_html() for t in tables), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
