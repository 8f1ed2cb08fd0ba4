"""Compiles a plain loop on integers with numba, once the work is worth its loading.

A compiled loop computes in int64, which wraps round silently. Whoever calls one must
first prove that its numbers fit. The loop may not make lists or arrays of its own.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

Loop = Callable[..., Any]

# The products that Python works out in about half the time that numba takes to load.
LONG_WORK = 8 * 10**6
# Those that take it under a millisecond, which no compiled loop would repay.
_TINY_WORK = 10**4

# Without its runtime numba counts no references, which would cost more than a short
# scalar product does.
_OPTIONS = {"_nrt": False, "nogil": True}


def pays(work: int) -> bool:
    """Whether to use a compiled loop for so many products."""
    return work > (_TINY_WORK if "numba" in sys.modules else LONG_WORK)


@cache
def compile_loop(loop: Loop, *helpers: Loop) -> Loop:
    """The loop as machine code. `helpers` are the plain functions that it calls."""
    import numba.extending  # It takes half a second, which a short run never pays.

    numba_api: Any = numba
    for helper in helpers:
        numba_api.extending.register_jitable(_nrt=False, forceinline=True)(helper)
    try:
        machine_code: Loop = numba_api.njit(loop, cache=True, **_OPTIONS)
    except RuntimeError:  # No cache folder can be written, so each process compiles.
        machine_code = numba_api.njit(loop, **_OPTIONS)
    return machine_code


def _narrowest(values: list[Any]) -> Any:
    """A list as an array. numpy refuses an integer that does not fit its type."""
    try:
        return np.array(values, np.int32)
    except OverflowError:
        return np.array(values, np.int64)


def for_checker(loop: Loop, table: tuple[list[Any], ...], work: int) -> Loop | None:
    """A quick stand-in for the checker's `loop(table, numbers, state)`, if it pays.

    The loop only reads the lists of `table`, and changes those of `state` in place.
    """
    if not pays(work):
        return None
    # Numbers that are too long for int64 never come here, and so are never packed.
    packed = cache(lambda: tuple(map(_narrowest, table)))

    def stand_in(_table: Any, numbers: Any, state: tuple[Any, ...]) -> Any:
        # An `array.array` shares its memory with numpy. A list is copied both ways.
        arrays = tuple(np.asarray(part, np.int64) for part in state)
        returned = compile_loop(loop)(packed(), numbers, arrays)
        for part, changed in zip(state, arrays, strict=True):
            if isinstance(part, list):
                part[:] = changed.tolist()
        return returned

    return stand_in
