"""A system from Python: text, lines of text, or sympy relations."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from typing import Any

from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact
from exactrec.exact.problems import Relation, System
from exactrec.files.systems import parse_system, read_lines, read_system
from exactrec.files.systems.expressions import (
    CONSTANT,
    ONE,
    SENSES,
    Linear,
    add,
    is_constant,
)
from exactrec.files.systems.relations import relation
from exactrec.files.text import naming

_DOUBLE = 53  # bits of a sympy Float that came from a Python float


class _Reader:
    """Walks sympy's trees, so that no float is multiplied before it is made exact."""

    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self.decimal = False
        self._symbols: dict[str, Any] = {}

    def _unknown(self, symbol: Any, line: int) -> str:
        name = str(symbol)
        if name not in self._symbols:
            if (
                symbol.is_integer
                or symbol.is_nonnegative
                or symbol.is_nonpositive
                or symbol.is_nonzero
            ):
                raise InputError(
                    f"{quoted(name)} has assumptions; "
                    "use a plain symbol, and a relation for its sign"
                )
            self._symbols[name] = symbol
            self.names.setdefault(name, line)
        if self._symbols[name] != symbol or name == CONSTANT:
            raise InputError(
                f"each symbol needs a name of its own, and {quoted(name)} is not one"
            )
        return name

    def _linear(self, value: Any, line: int) -> Linear:
        if value.is_Rational:
            return {CONSTANT: Rational(int(value.p), int(value.q))}
        if value.is_Float:
            self.decimal = True
            return {
                CONSTANT: exact(
                    float(value) if value._prec == _DOUBLE and float(value) else value
                )
            }
        if value.is_symbol:
            return {self._unknown(value, line): ONE}
        parts = (
            [self._linear(part, line) for part in value.args]
            if value.is_Add or value.is_Mul
            else []
        )
        if value.is_Add:
            total: Linear = {}
            for part in parts:
                add(total, part)
            return total
        unknown = [part for part in parts if not is_constant(part)]
        if not value.is_Mul or len(unknown) > 1:
            wanted = "linear" if value.free_symbols else "a rational number"
            raise InputError(f"{quoted(value)} is not {wanted}")
        product = unknown[0] if unknown else {CONSTANT: ONE}
        for part in filter(is_constant, parts):
            product = {name: each * part[CONSTANT] for name, each in product.items()}
        return product

    def relations(self, given: Any, line: int) -> Iterator[Relation]:
        """The relations of a sympy relation, of an `And`, or of true or false."""
        import sympy

        if isinstance(given, sympy.And):
            for part in given.args:
                yield from self.relations(part, line)
        elif given is sympy.true or given is sympy.false:
            yield Relation(line, {}, ">=", Rational(given is sympy.false))
        elif isinstance(given, sympy.Rel) and given.rel_op in SENSES:
            left, right, sense = given.lhs, given.rhs, SENSES[given.rel_op]
            sign = sense in (">=", "<=") and bool(
                given.gts.is_symbol and given.lts.is_Number and given.lts.is_zero
            )
            yield relation(
                line,
                self._linear(left, line),
                sense,
                self._linear(right, line),
                sign=sign,
            )
        else:
            advice = ""
            if isinstance(given, bool):
                advice = "; write an equation as sympy.Eq(left, right), not with =="
            raise InputError(f"{quoted(given)} is not a linear relation{advice}")


def system_of(system: Any) -> System:
    """Read text, a `Path`, a sympy relation, or a list of lines and relations."""
    if isinstance(system, System):
        return system
    if isinstance(system, PathLike):
        return read_system(system)
    items = (
        list(system)
        if isinstance(system, Iterable) and not isinstance(system, str | bytes)
        else [system]
    )
    if all(isinstance(item, str) for item in items):
        return parse_system("\n".join(item.removesuffix("\n") for item in items))
    reader = _Reader()
    relations: list[Relation] = []
    for line, item in enumerate(items, 1):
        if not isinstance(item, str):
            with naming(f"line {line}"):
                relations += reader.relations(item, line)
    lines = [item if isinstance(item, str) else "" for item in items]
    whole = read_lines(lines, relations, reader.names)
    return replace(whole, style="decimal" if reader.decimal else "fraction")
