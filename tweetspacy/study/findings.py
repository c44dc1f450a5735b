"""A finding, its evidence, and the one rule that decides whether the report states it."""

from dataclasses import KW_ONLY, dataclass

MIN_TEXTS = 20
FALSE_ALARM = 0.001
"""The chance that one question gets a false answer. Fifty questions together stay within 5%."""


@dataclass(frozen=True)
class Evidence:
    """What a claim rests on. All the copies of a text are one piece of evidence."""

    texts: int
    """The distinct texts on the thinner side of the comparison."""
    p_value: float | None = None
    """None for a plain count, which claims no difference."""
    comparisons: int = 1
    """How many claims were tried, of which this one was picked."""

    @property
    def enough(self) -> bool:
        """Whether there are enough texts to say anything."""
        return self.texts >= MIN_TEXTS

    @property
    def holds(self) -> bool:
        """The rule: enough texts, and a p-value that survives Bonferroni's correction."""
        return self.enough and (self.p_value or 0.0) * self.comparisons <= FALSE_ALARM


@dataclass(frozen=True)
class Finding:
    """An answer to one question. The report states it only if its evidence holds."""

    claim: str
    """A sentence, with its figures."""
    _: KW_ONLY
    base: str
    """What was counted, as in "3,822 scored tweets"."""
    against: str = ""
    """What that was compared with, as in "the other 10,818". A plain count has none."""
    evidence: Evidence
    question: str = ""
    """As in "whether sentiment differs by airline". Said to be open if the evidence fails."""
    caveat: str = ""
    example: str = ""
    """A tweet's text, which is masked or left out as every quote is."""

    def __post_init__(self) -> None:
        if self.against and self.evidence.p_value is None:
            raise ValueError("A finding that compares needs a p-value in its evidence.")
