"""Error reduction rate (van der Goot 2019), and the metrics of Narayanasamy et al. (2022)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein
from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy.components.normalizer.data import Labelled
from tweetspacy.components.normalizer.dictionaries import fold
from tweetspacy.slurs import slurs_in


def score(
    tweets: Iterable[Labelled], predictions: Iterable[Sequence[str]]
) -> dict[str, float | None]:
    """Counts, and shares from 0 to 1. Letter case is ignored; a share of nothing is None.

    A token is left out if either side has a slur, since the normalizer never writes one.
    """
    n: Counter[str] = Counter()
    texts = []
    for tweet, norms in zip(tweets, predictions, strict=True):
        reference, output = [], []
        for given in zip(tweet.words, tweet.norms, norms, strict=True):
            if given[1] is None:
                continue
            word, gold, norm = map(fold, given)  # type: ignore[arg-type]
            if slurs_in(gold) or slurs_in(norm):
                continue
            noisy, changed = gold != word, norm != word
            clean_word = not noisy and any(map(str.isalnum, word))
            n.update(
                tokens=1,
                right=norm == gold,
                noisy=noisy,
                changed=changed,
                fixed=noisy and norm == gold,
                missed=noisy and not changed,
                clean_words=clean_word,
                false_alarms=clean_word and changed,
            )
            reference += gold.split()
            output += norm.split()
        texts.append((reference, output))
    edits = sum(Levenshtein.distance(*pair) for pair in texts)
    return {
        "tokens": n["tokens"],
        "to_normalize": int(n["noisy"]),
        "err": _share(n["right"] - (n["tokens"] - n["noisy"]), n["noisy"]),
        "accuracy": _share(n["right"], n["tokens"]),
        "precision": _share(n["fixed"], n["changed"]),
        "recall": _share(n["fixed"], n["noisy"]),
        "f1": _share(2 * n["fixed"], n["changed"] + n["noisy"]),
        "miss_rate": _share(n["missed"], n["noisy"]),
        "false_alarm_rate": _share(n["false_alarms"], n["clean_words"]),
        "wer": _share(edits, sum(len(reference) for reference, _ in texts)),
        "bleu": bleu(texts),
    }


def score_pipeline(nlp: Language, tweets: Sequence[Labelled]) -> dict[str, float | None]:
    """Score the norms that a pipeline gives the tweets' own tokens."""
    docs = nlp.pipe(Doc(nlp.vocab, tweet.words, tweet.spaces) for tweet in tweets)
    return score(tweets, ([token.norm_ for token in doc] for doc in docs))


def bleu(texts: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    """Corpus BLEU-4 of (reference, output) pairs, unsmoothed (Papineni et al. 2002)."""
    logs = []
    for size in range(1, 5):
        matched = total = 0
        for pair in texts:
            wanted, made = (Counter(zip(*(t[k:] for k in range(size)), strict=False)) for t in pair)
            matched += (wanted & made).total()
            total += made.total()
        if not matched:
            return 0.0
        logs.append(math.log(matched / total))
    wanted_length, made_length = (sum(map(len, side)) for side in zip(*texts, strict=True))
    return math.exp(sum(logs) / 4 + min(0, 1 - wanted_length / made_length))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
