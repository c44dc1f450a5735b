"""The figure by which each head is judged."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn import metrics
from spacy.training.iob_utils import iob_to_biluo, tags_to_entities

from training.examples import Example
from tweetspacy.components.encoder.network.heads import TOKEN_COLUMNS, TOKEN_HEADS, TWEET_COLUMNS
from tweetspacy.components.encoder.network.interface import Encoded
from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.learning.metrics import binary_scores

NAMES = ("PER", "LOC", "ORG")


def tweet_score(head: str, examples: Sequence[Example], chances: np.ndarray) -> float:
    """Sentiment's macro recall, affect's mean AUC, offence's macro F1, or informativeness's F1."""
    truth = np.stack([example.tweet[TWEET_COLUMNS[head]] for example in examples])
    if head == "sentiment":
        return metrics.balanced_accuracy_score(truth.argmax(1), chances.argmax(1))
    if head == "affect":
        return metrics.roc_auc_score(truth, chances)
    average = "macro" if head == "offensive" else "binary"
    return metrics.f1_score(truth, chances >= 0.5, average=average)


def calibration_error(head: str, examples: Sequence[Example], chances: np.ndarray) -> float:
    """The mean over a head's labels of the gap between probability and outcome, in ten bins."""
    truth = np.stack([example.tweet[TWEET_COLUMNS[head]] for example in examples]) > 0
    scores = map(binary_scores, truth.T, chances.T, strict=True)
    return np.mean([own["calibration_error"] for own in scores])


def known_tags(head: str, examples: Sequence[Example]) -> np.ndarray:
    """Each token's label number, or -1 where the set has none."""
    truth = np.concatenate([example.tokens[:, TOKEN_COLUMNS[head]] for example in examples])
    return np.where(truth.any(1), truth.argmax(1), -1)


def entity_f1(examples: Sequence[Example], tags: np.ndarray, kinds: Sequence[str]) -> float:
    """F1 of exact spans of some kinds. A mention is no entity, on either side."""
    truth, labels = known_tags("entities", examples), np.array(TOKEN_HEADS["entities"])
    counted = (truth >= 0) & [kind_of(w) != "mention" for e in examples for w in e.words]
    bounds = np.cumsum([0, *(len(example.words) for example in examples)])
    wanted, found = (
        {
            (start, *span)
            for start, end in pairwise(bounds)
            for span in tags_to_entities(iob_to_biluo(side[start:end].tolist()))
            if span[0] in kinds
        }
        for side in (labels[truth * counted], labels[tags * counted])
    )
    return 2 * len(wanted & found) / (len(wanted) + len(found))


def start_f1(examples: Sequence[Example], starts: np.ndarray) -> float:
    """F1 of utterance starts, each tweet's first left out."""
    truth = known_tags("sentences", examples)
    counted = (truth >= 0) & [at > 0 for example in examples for at in range(len(example.words))]
    return metrics.f1_score(truth[counted], starts[counted])


def summary(results: dict[str, Encoded], sets: dict[str, list[Example]]) -> str:
    """One line of scores for the training log."""
    figures = {
        head: tweet_score(head, sets[head], results[head].probabilities[head])
        for head in TWEET_COLUMNS
    }
    examples = sets["tweebank"]
    tags = {head: scores.argmax(1) for head, scores in results["tweebank"].scores.items()}
    figures["names"] = entity_f1(examples, tags["entities"], NAMES)
    figures["entities"] = entity_f1(examples, tags["entities"], (*NAMES, "MISC"))
    figures["sentences"] = start_f1(examples, tags["sentences"])
    truth = known_tags("pos", examples)
    figures["pos"] = np.mean((tags["pos"] == truth)[truth >= 0])
    return ", ".join(f"{name} {100 * value:.1f}" for name, value in figures.items())
