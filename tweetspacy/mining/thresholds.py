"""Check the numbers that users give, and turn a support into a whole count."""

from fractions import Fraction
from math import ceil, sqrt
from numbers import Integral, Real
from typing import Any

from tweetspacy.errors import MiningError


def check_whole(what: str, value: Any, hint: str = "") -> None:
    """Refuse anything but None or a whole number from 1 up."""
    if value is not None and (
        isinstance(value, bool) or not isinstance(value, Integral) or value < 1
    ):
        raise MiningError(f"The {what} must be a whole number from 1 up, not {value!r}.{hint}")


def check_share(what: str, value: Any) -> None:
    """Refuse anything but a number from 0 to 1."""
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise MiningError(f"The {what} must be a number from 0 to 1, not {value!r}.")


def check_thresholds(min_count: Any, min_support: Any, top_k: Any) -> None:
    """Refuse a threshold that is out of range, or more than one."""
    if sum(value is not None for value in (min_count, min_support, top_k)) > 1:
        raise MiningError("Give only one of a minimum count, a minimum support and a top k.")
    check_whole("minimum count", min_count, " For a share, give a minimum support.")
    check_whole("top k", top_k)
    if min_support is not None and not (
        isinstance(min_support, Real) and 0 < float(min_support) <= 1
    ):
        raise MiningError(
            f"The minimum support must be above 0 and at most 1, not {min_support!r}. "
            "For a number of baskets, give a minimum count."
        )


def check_rule_settings(
    min_confidence: Any, min_lift: Any, max_p: Any, min_consequent: Any, max_consequent: Any
) -> None:
    """Refuse a setting for rules that is out of range."""
    check_share("minimum confidence", min_confidence)
    check_share("highest p-value", max_p)
    if not (isinstance(min_lift, Real) and float(min_lift) >= 0):
        raise MiningError(f"The minimum lift must be a number from 0 up, not {min_lift!r}.")
    check_whole("shortest consequent", min_consequent)
    check_whole("longest consequent", max_consequent)
    if max_consequent and min_consequent > max_consequent:
        raise MiningError(
            f"The shortest consequent, {min_consequent}, is above the longest, {max_consequent}."
        )


def least_count(share: float, total: int) -> int:
    """The smallest count whose share of `total` is at least `share`: 7 for 0.07 of 100."""
    # str() gives the decimal that the user wrote, where the float is a little off it.
    count = max(1, ceil(Fraction(str(share)) * total))
    # A share that was itself computed as count / total also names that count.
    return count - 1 if count > 1 and (count - 1) / total >= share else count


def default_count(baskets: int) -> int:
    """A threshold that grows as the root of the corpus: 4 of 300, 110 of 300,000."""
    return max(2, ceil(sqrt(baskets) / 5))
