"""Loops as they stand for small data, and compiled for large."""

import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import TypeVar, cast

HAS_NUMBA = find_spec("numba") is not None  # An Intel Mac with Python 3.14 has none.

Loop = TypeVar("Loop", bound=Callable[..., object])


def ready(loop: Loop, compiled: bool) -> Loop:
    """The loop compiled by numba, if that is asked for and numba is installed; else the loop itself."""
    return cast(Loop, _compiled(loop)) if compiled and HAS_NUMBA else loop


@cache
def _compiled(loop: Callable[..., object]) -> object:
    os.environ.setdefault("NUMBA_LOOP_VECTORIZE", "0")  # Loops over a few states are quicker without it.
    import numba  # This takes a second, and a first compile several more.

    try:
        return numba.njit(loop, cache=True, error_model="numpy")
    except RuntimeError:  # There is no folder that the cache could be written to.
        return numba.njit(loop, error_model="numpy")
