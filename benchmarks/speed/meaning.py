"""Sentiment beside VADER, and the accurate tier beside roberta-base: python meaning.py TWEETS

Each contender reads the same distinct texts once, on one thread, after a few others. The times are
the processor's, from text to probabilities. roberta-base makes one pass in torch, with an untrained
head, in batches of 32 as they come and, its best case, sorted by length.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from measure import report

Work = Callable[[list[str]], Iterable[object]]

WARM_UP, TWEETS, TRANSFORMER_TWEETS = 8, 20_000, 256
ROBERTA, ROBERTA_BATCH = "FacebookAI/roberta-base", 32
HEADS = ("sentiment", "affect", "offensive", "informative", "senter", "entities")


def ours(config: str, heads: Iterable[str]) -> Work:
    import tweetspacy

    return tweetspacy.load(config, {"nlp.pipeline": [f"tweet_{head}" for head in heads]}).pipe


def vader() -> Work:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    score = SentimentIntensityAnalyzer().polarity_scores
    return lambda texts: map(score, texts)


def roberta() -> Work:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ROBERTA)
    model = AutoModelForSequenceClassification.from_pretrained(ROBERTA, num_labels=3).eval()

    @torch.inference_mode()
    def work(texts: list[str]) -> Iterator[object]:
        for first in range(0, len(texts), ROBERTA_BATCH):
            batch = texts[first : first + ROBERTA_BATCH]
            yield model(**tokenizer(batch, padding=True, return_tensors="pt")).logits.softmax(1)

    # Its makers' tweet models read a link as "http", as ours do.
    return lambda texts: work([" ".join(map(masked, text.split())) for text in texts])


def masked(word: str) -> str:
    return "http" if word.startswith("http") else "@user" if word.startswith("@") else word


def microseconds(work: Work, warm: list[str], texts: list[str]) -> int:
    deque(work(warm), 0)
    start = time.process_time()
    deque(work(texts), 0)
    return round((time.process_time() - start) / len(texts) * 1e6)


def main(path: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    from tweetspacy.readers import read_texts

    texts = list(islice(dict.fromkeys(read_texts([path])), WARM_UP + TWEETS))
    warm, texts = texts[:WARM_UP], texts[WARM_UP:]
    own = microseconds(ours("default", HEADS[:1]), warm, texts)
    peer = microseconds(vader(), warm, texts)
    report("sentiment alone", us_a_tweet=own, vader_us=peer, ratio=round(peer / own, 2))

    few, transformer = texts[:TRANSFORMER_TWEETS], roberta()
    own = microseconds(ours("accurate", HEADS), warm, few)
    by_length = sorted(few, key=lambda text: len(" ".join(map(masked, text.split()))))
    for name, order in (("as they come", few), ("sorted", by_length)):
        peer = microseconds(transformer, warm, order)
        row = f"accurate tier, all heads; roberta-base, {name}"
        report(row, us_a_tweet=own, roberta_us=peer, ratio=round(peer / own, 1))


if __name__ == "__main__":
    main(sys.argv[1])
