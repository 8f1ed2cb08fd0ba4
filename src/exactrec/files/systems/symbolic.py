"""A system from Python: text, lines of text, or sympy relations."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from os import PathLike
from typing import Any

import sympy

from exactrec.errors import InputError, on_line, quoted
from exactrec.exact.numbers import exact
from exactrec.exact.problems import Relation, System
from exactrec.files.systems.expressions import (
    CONSTANT,
    ONE,
    SENSES,
    Linear,
    add,
    is_constant,
    multiplied,
)
from exactrec.files.systems.reader import parse_system, read_lines, read_system
from exactrec.files.systems.relations import relation

_DOUBLE = 53  # bits of a sympy Float that came from a Python float
# What a symbol must not be known to be, since an unknown is any rational number.
_ASSUMPTIONS = ("is_integer", "is_nonnegative", "is_nonpositive", "is_nonzero")


class _SymbolicReader:
    """Walks sympy's trees, so that no float is multiplied before it is made exact."""

    def __init__(self) -> None:
        self.names: dict[str, int] = {}  # each unknown, and the line it first comes on
        self.decimal = False  # whether any number was a float
        self._symbols: dict[str, Any] = {}

    def _unknown(self, symbol: Any, line: int) -> str:
        """The name of a symbol, which must be plain and have that name to itself."""
        name = str(symbol)
        if any(getattr(symbol, assumption) for assumption in _ASSUMPTIONS):
            raise InputError(
                f"{quoted(name)} has assumptions; "
                "use a plain symbol, and a relation for its sign"
            )
        if self._symbols.setdefault(name, symbol) != symbol or name == CONSTANT:
            raise InputError(
                f"each symbol needs a name of its own, and {quoted(name)} is not one"
            )
        self.names.setdefault(name, line)
        return name

    def _linear(self, value: Any, line: int) -> Linear:
        """The coefficients of a sympy expression."""
        if value.is_Rational:
            return {CONSTANT: value}
        if value.is_Float:
            self.decimal = True
            # A Python float means its shortest spelling, which sympy does not print.
            from_python = value._prec == _DOUBLE and float(value) != 0
            return {CONSTANT: exact(float(value) if from_python else value)}
        if value.is_symbol:
            return {self._unknown(value, line): ONE}
        if value.is_Add:
            total: Linear = {}
            for term in value.args:
                add(total, self._linear(term, line))
            return total
        if value.is_Mul:
            factors = [self._linear(factor, line) for factor in value.args]
            if sum(not is_constant(factor) for factor in factors) <= 1:
                return reduce(multiplied, factors)
        wanted = "linear" if value.free_symbols else "a rational number"
        raise InputError(f"{quoted(value)} is not {wanted}")

    def relations(self, given: Any, line: int) -> Iterator[Relation]:
        """The relations of a sympy relation, of an `And`, or of true or false."""
        if isinstance(given, sympy.And):
            for part in given.args:
                yield from self.relations(part, line)
        elif given is sympy.true or given is sympy.false:
            # sympy has already decided it, so it stands as 0 >= 0 or as 0 >= 1.
            yield Relation(line, {}, ">=", sympy.Rational(0 if given else 1))
        elif isinstance(given, sympy.Rel) and given.rel_op in SENSES:
            left, right = self._linear(given.lhs, line), self._linear(given.rhs, line)
            sense = SENSES[given.rel_op]
            # In x >= 0 and 0 <= x alike, x is the greater side and 0 the lesser.
            is_sign = (
                sense in (">=", "<=") and given.gts.is_symbol and given.lts.is_zero
            )
            yield relation(line, left, sense, right, sign=bool(is_sign))
        elif isinstance(given, bool):
            raise InputError(
                f"{quoted(given)} is not a linear relation; "
                "write an equation as sympy.Eq(left, right), not with =="
            )
        else:
            raise InputError(f"{quoted(given)} is not a linear relation")


def system_of(system: Any) -> System:
    """Read text, a `Path`, a sympy relation, or a list of lines and relations."""
    if isinstance(system, System):
        return system
    if isinstance(system, PathLike):
        return read_system(system)
    several = isinstance(system, Iterable) and not isinstance(system, str | bytes)
    items = list(system) if several else [system]
    if all(isinstance(item, str) for item in items):
        return parse_system("\n".join(item.removesuffix("\n") for item in items))

    # The sympy relations are read first, and leave their lines of the text empty.
    reader = _SymbolicReader()
    relations: list[Relation] = []
    for line, item in enumerate(items, 1):
        try:
            relations += [] if isinstance(item, str) else reader.relations(item, line)
        except InputError as error:
            raise on_line(line, error.cause) from None
    lines = [item if isinstance(item, str) else "" for item in items]
    whole = read_lines(lines, relations, reader.names)
    return replace(whole, style="decimal" if reader.decimal else "fraction")
