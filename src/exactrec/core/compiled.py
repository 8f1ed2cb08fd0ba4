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


class StandIn:
    """The checker's `loop(table, numbers, memory)` as machine code, on one table."""

    def __init__(self, functions: tuple[Loop, ...], table: tuple[Any, ...]) -> None:
        # numpy refuses an integer that does not fit int64.
        columns, *lists = (np.array(part, np.int64) for part in table)
        self.functions = functions
        # No number of a column exceeds its reach in size. The checker's bound needs it.
        ends = zip(columns.min(1).tolist(), columns.max(1).tolist(), strict=True)
        self.reach = [max(-low, high, 1) for low, high in ends]
        narrowest = np.int32 if max(self.reach) < 2**31 else np.int64
        rows = np.ascontiguousarray(columns.T, narrowest)
        self.table = rows, *lists, np.array(self.reach, np.int64)

    def run(self, numbers: Any, memory: Any) -> Any:
        """Call the loop, which changes the parts of `memory` in place."""
        # An `array.array` shares its memory with numpy. A list is copied both ways.
        arrays = memory._make(np.asarray(part, np.int64) for part in memory)
        returned = compile_loop(*self.functions)(self.table, numbers, arrays)
        for part, changed in zip(memory, arrays, strict=True):
            if isinstance(part, list):
                part[:] = changed.tolist()
        return returned


def for_checker(
    functions: tuple[Loop, ...], table: tuple[Any, ...], work: int
) -> StandIn | None:
    """A stand-in for a loop and its helpers, if that pays and the table fits int64.

    The table begins with its columns, which the loop gets as rows. It also gets
    their reach, as the last part of the table.
    """
    try:
        return StandIn(functions, table) if pays(work) else None
    except OverflowError:
        return None
