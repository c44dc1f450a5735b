"""How loops are compiled. Import this late: Numba takes a third of a second to load.

A kernel allocates nothing, and its caller owns every array. With no reference counts there is
half as much to compile, and threads do not contend for a counter.
"""

from functools import partial
from typing import Any

from numba import njit

kernel: Any = partial(
    njit, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False
)
inner: Any = partial(kernel, no_cpython_wrapper=True)
"""For a function that only kernels call."""
