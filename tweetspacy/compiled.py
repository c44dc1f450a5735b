"""How loops are compiled. Import a module of kernels late: Numba is slow to load.

A kernel allocates nothing, and its caller owns every array. With no reference counts there is
less to compile, and threads do not contend for a counter.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
ONE_TWEET, SMALL_CORPUS = 600, 40_000
"""Amounts of text, in characters."""

_characters = math.inf


def kernel(python_up_to: int = SMALL_CORPUS, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that compiles a function on its first call.

    It must also run as plain Python, in a process that has no more text than `python_up_to`.
    """
    if _characters <= python_up_to:
        return lambda function: function
    from numba import njit

    def decorate(function: Callable[..., Any]) -> Any:
        chosen = _OPTIONS | options
        try:
            return njit(**chosen)(function)
        except RuntimeError:  # Numba found no folder in which it may keep a cache.
            chosen["cache"] = False
            return njit(**chosen)(function)

    return decorate


def interpret(characters: int) -> None:
    """Say how much text this process has. A little is done in Python before Numba has compiled."""
    global _characters
    if characters <= SMALL_CORPUS and "numba" not in sys.modules:
        _characters = max(characters, 1)
        np.seterr(over="ignore")  # Hashes wrap around on purpose.
