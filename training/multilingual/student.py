"""The default encoder, with settings for sets that are small and in many languages."""

from collections.abc import Sequence

from training.examples import Example
from training.fitting import batches_of
from training.student import Student
from training.words import Types

BATCH_WORDS = 1200
OWN_RATE, SHARED_RATE = 2.5e-2, 6e-4
"""Most pieces occur only a few times, so their own vectors take long steps."""


class MultilingualStudent(Student):
    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        self.types = Types(self.vocabulary, examples)
        return batches_of([len(example.words) for example in examples], BATCH_WORDS, padded=False)

    def rate(self, parameter: str) -> float:
        own = {"pieces.own.weight": OWN_RATE, "pieces.shared.weight": SHARED_RATE}
        return own.get(parameter, super().rate(parameter))
