"""How well guessed profiles match the true ones."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Any

from tweetspacy.components.profile.labels import UNKNOWN


def score(pairs: Iterable[tuple[Mapping[str, str], Mapping[str, str]]]) -> dict[str, Any]:
    """Percentages for each trait, from (true, guessed) labels. `unknown` counts as wrong."""
    seen: dict[str, Counter[tuple[str, str]]] = {}
    for truth, guess in pairs:
        for name in sorted(truth.keys() & guess.keys()):
            seen.setdefault(name, Counter())[truth[name].casefold(), guess[name].casefold()] += 1
    return {name: _trait_scores(cells) for name, cells in seen.items()}


def _trait_scores(cells: Counter[tuple[str, str]]) -> dict[str, Any]:
    true: Counter[str] = Counter()
    guessed: Counter[str] = Counter()
    for (truth, guess), count in cells.items():
        true[truth] += count
        guessed[guess] += count
    f1 = {
        label: 200 * cells[label, label] / (true[label] + guessed[label]) for label in sorted(true)
    }
    return {
        "authors": true.total(),
        "accuracy": 100 * sum(cells[label, label] for label in true) / true.total(),
        "macro_f1": fmean(f1.values()),
        "unknown": guessed[UNKNOWN],
        "f1": f1,
    }
