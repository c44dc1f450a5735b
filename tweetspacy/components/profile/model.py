"""A trained profiler: fitting, predicting and saving, with no need of spaCy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.profile.blend import Blend
from tweetspacy.components.profile.features import Space, View
from tweetspacy.components.profile.labels import UNKNOWN, Trait, duplicate_groups
from tweetspacy.components.profile.stacked import Stacked
from tweetspacy.components.profile.text import has_letters, main_scripts
from tweetspacy.errors import ConfigError, ModelError, unknown
from tweetspacy.learning.metrics import class_overlaps
from tweetspacy.learning.stacking import check_learner

KIND = "profile"
MIN_LETTERS = 30
METHODS: dict[str, type[Blend] | type[Stacked]] = {"blend": Blend, "stack": Stacked}
VIEWS: list[dict[str, Any]] = [
    {"form": "tokens", "words": [1, 1], "bits": 22},
    {"form": "letters", "chars": [2, 5], "bits": 22},
    {"form": "raw", "chars": [1, 3], "across": True},
    {"form": "symbols", "chars": [1, 3], "across": True, "bits": 18},
    {"form": "self", "words": [1, 1], "bits": 18, "penalty": 4},
]

Profile = dict[str, dict[str, float]]
"""Trait -> label -> probability."""

_BATCH_CHARS = 200_000


@dataclass(frozen=True)
class Recipe:
    """How to train. `learners` are the stack's base classifiers."""

    method: str = "blend"
    views: Sequence[Mapping[str, Any]] | None = None
    learners: Sequence[str] = ("svm", "tree", "naive_bayes")
    background: str | None = None
    """A label whose texts could be by anyone, such as a standard language among its dialects."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ConfigError(unknown("profile method", self.method, METHODS))
        if not self.parsed_views() or not [check_learner(name) for name in self.learners]:
            raise ConfigError("A profile needs at least one view and one learner.")

    def parsed_views(self) -> list[View]:
        return [View.from_dict(view) for view in (VIEWS if self.views is None else self.views)]


@dataclass(frozen=True)
class Profiler:
    """Guesses each trait's label from an author's text, which has a tweet on each line."""

    traits: dict[str, list[str]]
    spaces: Sequence[Space]
    classifier: Blend | Stacked
    scripts: Sequence[str]
    lang: str | None = None

    @classmethod
    def fit(
        cls,
        texts: Sequence[str],
        profiles: Sequence[Mapping[str, str]],
        recipe: Recipe | None = None,
        lang: str | None = None,
    ) -> Self:
        """Learn from texts and their labels by trait. An example may lack some traits."""
        recipe = recipe or Recipe()
        views = recipe.parsed_views()
        pairs = [(text, p) for text, p in zip(texts, profiles, strict=True) if p and text.strip()]
        if not pairs:
            raise ModelError("There is nothing to train on: no example has both text and a label.")
        texts, profiles = [text for text, _ in pairs], [profile for _, profile in pairs]
        groups, background = duplicate_groups(texts), recipe.background
        names = sorted({name for profile in profiles for name in profile})
        traits = [
            Trait.of(n, profiles, groups, background and background.casefold()) for n in names
        ]
        spaces, counts = zip(*(Space.fit(view, texts) for view in views), strict=True)
        scripts = main_scripts(texts, [view.form for view in views])
        if not scripts or not any(matrix.nnz for matrix in counts):
            raise ModelError(
                "The texts have no letters or no n-grams in common, as this config reads them. "
                "Give more text, or a config that suits its language."
            )
        classifier = (
            Blend.fit(counts, traits, [view.penalty for view in views])
            if recipe.method == "blend"
            else Stacked.fit(counts, traits, recipe.learners)
        )
        labels = {name: trait.labels for name, trait in zip(names, traits, strict=True)}
        return cls(labels, spaces, classifier, scripts, lang)

    def predict(self, texts: Sequence[str], min_letters: int = MIN_LETTERS) -> list[Profile]:
        """Each text's profile. One with too few letters of the model's scripts is `unknown`."""
        profiles: list[Profile] = [{name: {UNKNOWN: 1.0} for name in self.traits} for _ in texts]
        for rows in self._batches(texts, min_letters):
            batch = [texts[row] for row in rows]
            found = self.classifier.probabilities([space.counts(batch) for space in self.spaces])
            for (name, labels), table in zip(self.traits.items(), found, strict=True):
                for row, shares in zip(rows, table.tolist(), strict=True):
                    profiles[row][name] = dict(zip(labels, shares, strict=True))
        return profiles

    def _batches(self, texts: Sequence[str], min_letters: int) -> Iterator[list[int]]:
        """The texts that can be judged, few enough at a time for their n-grams to stay in cache."""
        rows, size = [], 0
        for row, text in enumerate(texts):
            if has_letters(text, self.scripts, min_letters):
                rows.append(row)
                size += len(text)
            if rows and (size >= _BATCH_CHARS or row == len(texts) - 1):
                yield rows
                rows, size = [], 0

    def to_state(self) -> ModelFile:
        data = {
            "method": next(n for n, kind in METHODS.items() if isinstance(self.classifier, kind)),
            "traits": self.traits,
            "views": [space.view.to_dict() for space in self.spaces],
            "scripts": self.scripts,
            "lang": self.lang,
        }
        columns = {f"columns.{i}": space.columns for i, space in enumerate(self.spaces)}
        return ModelFile(KIND, data, columns | self.classifier.to_arrays())

    @classmethod
    def from_state(cls, state: ModelFile, origin: str = "the saved pipeline") -> Self:
        data, arrays = state.data, state.arrays
        try:
            views = [View.from_dict(view) for view in data["views"]]
            spaces = [Space(view, arrays[f"columns.{i}"]) for i, view in enumerate(views)]
            sizes = [len(labels) for labels in data["traits"].values()]
            classifier = METHODS[data["method"]].from_arrays(arrays, sizes, len(views))
            model = cls(data["traits"], spaces, classifier, data["scripts"], data["lang"])
            model.predict([""], 0)  # Parts that do not fit together fail here, not in mid-run.
        except (KeyError, ValueError, TypeError, IndexError, AttributeError) as error:
            raise ModelError(
                f"The model in {origin} is damaged ({error!r}). Copy or train it again."
            ) from error
        return model

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        return cls.from_state(ModelFile.load(folder, KIND), str(folder))


def best(profile: Profile) -> dict[str, str]:
    """The likeliest label of each trait."""
    return {name: max(shares, key=shares.__getitem__) for name, shares in profile.items()}


def score_traits(pairs: Iterable[tuple[Mapping[str, str], Mapping[str, str]]]) -> dict[str, Any]:
    """Percentages for each trait, from (true, guessed) labels. `unknown` counts as wrong."""
    seen: dict[str, list[tuple[str, str]]] = {}
    for truth, guess in pairs:
        for name in sorted(truth.keys() & guess.keys()):
            seen.setdefault(name, []).append((truth[name].casefold(), guess[name].casefold()))
    scores = {}
    for name, own in seen.items():
        f1 = {label: 100 * overlap.f1 for label, overlap in class_overlaps(own).items()}
        scores[name] = {
            "authors": len(own),
            "accuracy": 100 * sum(true == guessed for true, guessed in own) / len(own),
            "macro_f1": fmean(f1.values()),
            "unknown": sum(guessed == UNKNOWN for _, guessed in own),
            "f1": f1,
        }
    return scores
