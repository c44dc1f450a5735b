"""Train the normalizer: from word lists and text, or onwards from a model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import OSA

from tweetspacy.components.normalizer.base import LONGEST, is_fragment, is_word
from tweetspacy.components.normalizer.candidates import Candidates, slang
from tweetspacy.components.normalizer.dictionaries import bundled, fold
from tweetspacy.components.normalizer.evidence import WIDTH, Describer
from tweetspacy.components.normalizer.features import describe_new
from tweetspacy.components.normalizer.invented import invent
from tweetspacy.components.normalizer.learned import Learned
from tweetspacy.components.normalizer.lexicon import WORD, Lexicon
from tweetspacy.components.normalizer.model import Model
from tweetspacy.components.normalizer.ranker import Ranker, softmax_loss
from tweetspacy.components.normalizer.sources import Evidence, lookup_table
from tweetspacy.errors import ModelError
from tweetspacy.learning.tasks import Progress
from tweetspacy.readers.treebank import Sentence

Counts = dict[str, Counter[str]]
_INVENTED = 0.35  # The weight of an invented word, beside a labelled one.
_WORTH_KEEPING = 0.2  # No context lifts a word whose best candidate is less likely.


def count_labels(tweets: Sequence[Sentence]) -> Counts:
    """Word -> norm -> count."""
    counts: Counts = defaultdict(Counter)
    for tweet in tweets:
        for i, (text, norm) in enumerate(zip(tweet.words, tweet.norms, strict=True)):
            word, near = fold(text), tweet.words[max(i - 1, 0) : i + 2]
            merged = tweet.norms[i + 1 : i + 2] == [""]
            marker = word == "rt" and any(other.startswith("@") for other in near)
            if norm and not merged and not marker and is_word(word) and len(word) <= LONGEST:
                counts[word][fold(norm)] += 1
    return counts


def build(
    tweets: Sequence[Sentence],
    evidence: Evidence,
    progress: Progress = lambda done, total: None,
) -> Model:
    """A new model."""
    lexicon = evidence.lexicon()
    describer = Describer(evidence, lexicon)
    informed, plain = fit_rankers(count_labels(tweets), describer)
    words = sorted(word for word in evidence.known if _is_open(word, lexicon))
    ranked = {}
    for done, word in enumerate(words, start=1):
        if (entry := rank(word, describer, informed, plain)) is not None:
            ranked[word] = entry
        if done % 1000 == 0 or done == len(words):
            progress(done, len(words))
    changeable = {*ranked, *slang(), *bundled("ambiguous"), *count_labels(tweets)}
    names = sorted(word for word in changeable if evidence.is_name(word))
    american = {
        word: other
        for word, other in sorted(lookup_table("lexeme_norm").items())
        if min(lexicon.status(word), lexicon.status(other)) >= WORD
        and OSA.distance(word, other) <= 2
        and word not in slang()
    }
    return adapt(Model(lexicon, plain, ranked, names, american, {}, []), tweets)


def adapt(model: Model, tweets: Sequence[Sentence]) -> Model:
    """The model with more labelled tweets counted, and its context weights fitted to them."""
    counts, seen = count_labels(tweets), dict(model.seen)
    method = Learned(model)
    for word, norms in sorted(counts.items()):
        if word in seen or set(norms) != {word} or method.prior(word)[0]:
            seen[word] = dict(Counter(seen.get(word)) + norms)
    model = replace(model, seen=seen)
    return replace(model, context=fit_context(model, tweets))


def _is_open(word: str, lexicon: Lexicon) -> bool:
    """Whether the ranker judges a word. The rest are right, or are in the word lists."""
    plain = len(word) > 1 and word.isascii() and not word.isdigit() and "-" not in word
    return plain and not word.endswith("'s") and lexicon.status(word) < WORD


def fit_rankers(counts: Counts, describer: Describer) -> tuple[Ranker, Ranker]:
    """One ranker for the words of the evidence, and one that judges new words by spelling alone."""
    evidence, lexicon = describer.evidence, describer.lexicon
    labelled = [(w, norms, 1.0) for w, norms in sorted(counts.items()) if _is_open(w, lexicon)]
    new = [example for example in labelled if example[0] not in evidence.known]
    new += [(word, Counter([norm]), _INVENTED) for word, norm in invent(evidence, lexicon, 900)]
    return _fit(labelled, describer.describe), _fit(new, lambda word: describe_new(word, lexicon))


def _fit(
    examples: Sequence[tuple[str, Counter[str], float]],
    describe: Callable[[str], tuple[Candidates, list[list[float]]]],
) -> Ranker:
    rows, groups, targets = [], [], []
    weights: list[float] = []
    for word, norms, weight in examples:
        candidates, features = describe(word)
        if candidates and norms.most_common(1)[0][0] in (word, *candidates):
            rows += features
            groups += [len(weights)] * len(features)
            targets += [norms[candidate] / norms.total() for candidate in candidates]
            weights.append(weight)
    if not any(targets):
        raise ModelError(
            "No labelled word changes to a candidate from the word lists, so there is nothing to "
            "learn a ranking from. Give more labelled tweets."
        )
    return Ranker.fit(np.array(rows, float), np.array(groups), np.array(targets), np.array(weights))


def rank(word: str, describer: Describer, informed: Ranker, plain: Ranker) -> str | None:
    """A word's entry in `Model.ranked`, or None where having no entry gives the same result."""
    candidates, rows = describer.describe(word)
    if not candidates or describer.evidence.is_foreign(word):
        return None
    features = np.array(rows, dtype=np.float64)
    shares = informed.probabilities(features)
    if max(shares) >= _WORTH_KEEPING:
        pairs = zip(candidates, shares, strict=True)
        return "\t".join(f"{norm}\t{share * 100:.0f}" for norm, share in pairs if share >= 0.1)
    if word in describer.lexicon.ranks:
        return None
    # A word outside the lexicon is judged by its spelling alone, unless an entry forbids it.
    return "" if max(plain.probabilities(features[:, :-WIDTH])) >= _WORTH_KEEPING else None


def fit_context(model: Model, tweets: Sequence[Sentence], penalty: float = 2.0) -> list[float]:
    """Context weights, drawn towards the model's present ones so that few labels do no harm."""
    from scipy.optimize import minimize

    method = Learned(model)
    rows: list[list[float]] = []
    groups, targets, size = [], [], 0
    for tweet in tweets:
        forms = list(map(method.form, tweet.words))
        for i, (form, norm) in enumerate(zip(forms, tweet.norms, strict=True)):
            if not norm or not form.choices or is_fragment(forms, tweet.spaces, i):
                continue
            # The token's own label is left out of the counts, as it will be for new text.
            others = Counter(model.seen.get(form.word)) - Counter([fold(norm)])
            choices = method.choices(form.word, others)
            if method.may_change(forms, i) and (found := method.context_rows(forms, i, choices)):
                rows += found.values()
                groups += [size] * len(found)
                targets += [choice == fold(norm) for choice in found]
                size += 1
    if not rows:
        return model.context or [1.0]
    features, labels = np.array(rows, dtype=np.float64), np.array(targets, dtype=np.float64)
    owners, start = np.array(groups), np.zeros(features.shape[1])
    present = model.context or [1.0]
    start[: len(present)] = present
    penalty *= 25 if model.context else 1

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slope = softmax_loss(features @ weights, owners, labels, np.ones(size))
        shift = weights - start
        return loss + penalty / 2 * shift @ shift, features.T @ slope + penalty * shift

    return minimize(objective, start, jac=True, method="L-BFGS-B").x.round(4).tolist()
