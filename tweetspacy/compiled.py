"""How loops are compiled. Import a module of kernels late: Numba is slow to load.

A kernel allocates nothing, and its caller owns every array. With no reference counts there is
less to compile, and threads do not contend for a counter.
"""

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
_interpreting = False


def kernel(interpretable: bool = True, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that compiles a function on its first call. It must also run as plain Python.

    One that is too slow for that, even on one tweet, is not `interpretable`.
    """
    if _interpreting and interpretable:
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


def interpret() -> None:
    """Leave this process's kernels as Python: one tweet is done before Numba would have loaded."""
    global _interpreting
    if "numba" not in sys.modules:
        _interpreting = True
        np.seterr(over="ignore")  # Hashes wrap around on purpose.
