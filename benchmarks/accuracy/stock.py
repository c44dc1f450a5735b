"""What our tokenizer and components do to en_core_web_sm's own results on clean text.

python benchmarks/accuracy/stock.py DATA/ewt/dev.conllu.gz
"""

import argparse
import gzip
from pathlib import Path

import spacy
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.training.converters import conllu_to_docs

from tweetspacy.cli.output import print_table

OURS = {"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}
AFTER = ("tweet_tagger", "tweet_lemmatizer", "tweet_senter", "tweet_phrases", "tweet_sentiment")


def pipelines():
    yield "en_core_web_sm", spacy.load("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm", config=OURS)
    yield "with our tokenizer", nlp
    nlp.add_pipe("tweet_normalizer", first=True)
    for name in AFTER:
        nlp.add_pipe(name)
    yield "and our components", nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ewt", type=Path, help="A gzipped CoNLL-U file.")
    parser.add_argument("--every", type=int, default=1, help="Use one sentence in so many.")
    arguments = parser.parse_args()
    treebank = gzip.decompress(arguments.ewt.read_bytes()).decode()
    gold = list(conllu_to_docs(treebank, n_sents=1, no_print=True))[:: arguments.every]
    rows, stock = [], []
    for name, nlp in pipelines():
        docs = list(nlp.pipe(doc.text for doc in gold))
        stock = stock or docs
        examples = list(map(Example, docs, gold, strict=True))
        scores = {
            column: Scorer.score_token_attr(examples, column)[f"{column}_acc"]
            for column in ("tag", "pos", "lemma")
        }
        scores["heads"] = Scorer.score_deps(examples, "dep")["dep_uas"]
        # The treebank has no entities, so these are compared with the stock model's own.
        scores["same_entities"] = Scorer.score_spans(
            map(Example, docs, stock, strict=True), "ents"
        )["ents_f"]
        rows.append({"pipeline": name} | {column: 100 * score for column, score in scores.items()})
    print_table("English Web Treebank", rows)


if __name__ == "__main__":
    main()
