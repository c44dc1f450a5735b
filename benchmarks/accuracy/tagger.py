"""Tags and phrases on Tweebank's test split, beside NLTK's HMM and en_core_web_sm.

python benchmarks/accuracy/tagger.py ../shared/data/tweebank
"""

import argparse
from pathlib import Path

import spacy
from nltk.probability import LidstoneProbDist
from nltk.tag.hmm import HiddenMarkovModelTrainer

from tweetspacy.cli.output import print_json, print_table
from tweetspacy.components.phrases.task import score_spans
from tweetspacy.components.tagger.task import score, score_tags
from tweetspacy.readers.treebank import read_entities, read_treebank


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweebank", type=Path, help="The folder with the CoNLL-U and BIO files.")
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    train = read_treebank(arguments.tweebank / "train.conllu.gz")
    gold = read_treebank(arguments.tweebank / f"{arguments.split}.conllu.gz")
    entities = list(read_entities(arguments.tweebank / f"{arguments.split}.ner.bio.gz"))

    tags, phrases = {}, {}
    for method in ("crf", "hmm"):
        nlp = spacy.blank("en")
        nlp.add_pipe("tweet_tagger", config={"method": method})
        tags[method] = score(gold, nlp)
        labels = {
            "all": {},
            "paper": {"labels": ["NOUNS", "ADJ_NOUN", "NOUN_NUMBER", "NOUN_CHUNK"]},
        }
        for name, settings in labels.items():
            nlp.add_pipe("tweet_phrases", config=settings)
            phrases[f"{method}, {name} labels"] = score_spans(
                nlp, entities, lambda doc: doc.spans["phrases"]
            )
            nlp.remove_pipe("tweet_phrases")

    hmm = HiddenMarkovModelTrainer().train_supervised(
        [list(zip(one.words, one.upos, strict=True)) for one in train],
        estimator=lambda counts, bins: LidstoneProbDist(counts, 0.1, bins),
    )
    tags["NLTK HMM"] = score_tags(lambda texts: map(hmm.best_path, texts), gold, "upos")
    stock = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    phrases["en_core_web_sm chunks"] = score_spans(stock, entities, lambda doc: doc.noun_chunks)
    # Its rules read the parse to tell AUX from VERB, so the parser stays on.
    tags["en_core_web_sm"] = score(gold, stock)

    if arguments.json:
        print_json({"tags": tags, "phrases": phrases})
        return
    for title, scores in (("Tags", tags), ("Phrases", phrases)):
        print_table(title, ({"system": name, **row} for name, row in scores.items()))


if __name__ == "__main__":
    main()
