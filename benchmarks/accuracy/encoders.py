"""The heads of the shared encoders on the test splits, beside the tools that users would pick.

    python -m benchmarks.accuracy.encoders DATA default accurate

Run it in the project's folder. training/README.md lays out DATA. The peers need vaderSentiment and
en_core_web_sm.
"""

import argparse
import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from spacy.language import Language
from spacy.tokens import Doc

import tweetspacy
from training import data
from training.examples import Example
from training.scoring import NAMES, calibration_error, entity_f1, start_f1, tweet_score
from tweetspacy.components.encoder.network.heads import TOKEN_HEADS, TWEET_COLUMNS, TWEET_HEADS
from tweetspacy.components.tagger.task import score as score_tagger
from tweetspacy.readers.treebank import read_treebank

HARMLESS = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text("utf-8"))
TITLES = {
    "sentiment": "TweetEval sentiment, macro recall",
    "affect": "SemEval-2018 E-c, mean AUC of eight emotions",
    "offensive": "TweetEval offensive, macro F1",
    "informative": "WNUT-2020 informative, F1",
}
STOCK_KINDS = {"PERSON": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG"}
STOCK_KINDS |= dict.fromkeys(("NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LANGUAGE"), "MISC")
VADER_CUT = 0.05

Figures = dict[str, float]


class Ours:
    def __init__(self, config: str) -> None:
        self.nlp = tweetspacy.load(config)

    def chances(self, head: str, texts: list[str]) -> np.ndarray:
        values = (
            doc._.get(head) if head in ("sentiment", "affect") else doc.cats
            for doc in self.nlp.pipe(texts)
        )
        return np.array([[value[label] for label in TWEET_HEADS[head]] for value in values])


class TfIdf:
    """Logistic regression on word and letter n-grams, with the classes weighed equally."""

    def __init__(self, gold: dict[str, list[Example]]) -> None:
        self.models = {}
        for head in gold.keys() & TWEET_COLUMNS:
            features = make_union(
                TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2),
                TfidfVectorizer(
                    analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2
                ),
            )
            learner = OneVsRestClassifier(
                LogisticRegression(class_weight="balanced", solver="liblinear")
            )
            truth = np.stack([example.tweet[TWEET_COLUMNS[head]] for example in gold[head]]) > 0
            texts = [example.text for example in gold[head]]
            self.models[head] = make_pipeline(features, learner).fit(texts, truth)

    def chances(self, head: str, texts: list[str]) -> np.ndarray:
        return self.models[head].predict_proba(texts)[:, -len(TWEET_HEADS[head]) :]


class Vader:
    def chances(self, head: str, texts: list[str]) -> np.ndarray:
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        score = SentimentIntensityAnalyzer().polarity_scores
        return np.eye(3)[
            np.digitize([score(t)["compound"] for t in texts], [-VADER_CUT, VADER_CUT])
        ]


def tweet_figures(
    system: Ours | TfIdf | Vader,
    sets: dict[str, list[Example]],
    heads: Sequence[str] = tuple(TITLES),
) -> Figures:
    def chances(head: str, name: str) -> np.ndarray:
        return system.chances(head, [example.text for example in sets[name]])

    figures = {}
    for head in heads:
        found = chances(head, head)
        figures[TITLES[head]] = tweet_score(head, sets[head], found)
        figures[f"Calibration error: {head}"] = calibration_error(head, sets[head], found)
    airline = chances("sentiment", "airline")
    figures["Airline tweets, macro recall"] = tweet_score("sentiment", sets["airline"], airline)
    figures["Airline tweets called negative (labelled: 62.7)"] = np.mean(airline.argmax(1) == 0)
    if "offensive" in heads:
        for group, texts in HARMLESS.items():
            figures[f"False alarms: {group}"] = np.mean(system.chances("offensive", texts) >= 0.5)
    return figures


def token_figures(nlp: Language, sets: dict[str, list[Example]]) -> Figures:
    def annotate(examples: list[Example]) -> tuple[np.ndarray, np.ndarray]:
        docs = nlp.pipe(Doc(nlp.vocab, example.words) for example in examples)
        tokens = [token for doc in docs for token in doc]
        kinds = [{**STOCK_KINDS, "PER": "PER", "MISC": "MISC"}.get(t.ent_type_) for t in tokens]
        tags = [
            f"{t.ent_iob_}-{kind}" if kind else "O" for t, kind in zip(tokens, kinds, strict=True)
        ]
        starts = [bool(token.is_sent_start) for token in tokens]
        return np.array([TOKEN_HEADS["entities"].index(tag) for tag in tags]), np.array(starts)

    tweebank = sets["tweebank"]
    tags, starts = annotate(tweebank)
    figures = {
        "Tweebank entities, F1 on PER, LOC and ORG": entity_f1(tweebank, tags, NAMES),
        "The same with MISC": entity_f1(tweebank, tags, (*NAMES, "MISC")),
    }
    others = {
        "PER, LOC and ORG, lower-cased": [example.lowered() for example in tweebank],
        "PER, LOC and ORG, in capitals": [example.shouted() for example in tweebank],
        "Broad Twitter Corpus, section F": sets["btc"],
    }
    figures |= {title: entity_f1(own, annotate(own)[0], NAMES) for title, own in others.items()}
    return figures | {"Tweebank utterance starts, F1": start_f1(tweebank, starts)}


def show(systems: dict[str, Figures]) -> None:
    print(f"\n| Test split | {' | '.join(systems)} |\n{'|---' * (len(systems) + 1)}|")
    for title in max(systems.values(), key=len):
        cells = [f"{100 * own[title]:.1f}" if title in own else "" for own in systems.values()]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


def parse_arguments(about: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("data", type=Path)
    parser.add_argument("configs", nargs="*")
    parser.add_argument("--no-peers", action="store_true")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments(__doc__)
    sets = data.read_split(arguments.data, "test") | {"airline": data.airline(arguments.data)}
    ours = {config: Ours(config) for config in arguments.configs}
    tweets = {config: tweet_figures(system, sets) for config, system in ours.items()}
    tokens = {config: token_figures(system.nlp, sets) for config, system in ours.items()}
    treebank = read_treebank(arguments.data / "tweebank/test.conllu.gz")
    for config, system in ours.items():
        scores = score_tagger(treebank, system.nlp)
        tokens[config] |= {name: scores[name] / 100 for name in scores if name != "tokens"}
    if not arguments.no_peers:
        tweets["TF-IDF"] = tweet_figures(TfIdf(data.read_training(arguments.data)), sets)
        tweets["VADER"] = tweet_figures(Vader(), sets, ["sentiment"])
        stock = spacy.load("en_core_web_sm", exclude=["parser"])
        stock.enable_pipe("senter")
        tokens["en_core_web_sm"] = token_figures(stock, sets)
    show(tweets)
    show(tokens)


if __name__ == "__main__":
    main()
