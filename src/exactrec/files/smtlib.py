"""The problem of a result in SMT-LIB 2, for z3 or cvc5 to decide afresh.

A user's name appears only in a comment, escaped to ASCII on one line, so it can never be read as a command.
"""

import json
from collections.abc import Iterable, Iterator

from sympy import Rational

from exactrec.core.result import Result
from exactrec.errors import InputError
from exactrec.exact.numbers import digits
from exactrec.exact.problems import Dataset, System
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.separation.result import Separation


def _number(value: Rational | int) -> str:
    size = digits(abs(value.numerator))
    if value.denominator != 1:
        size = f"(/ {size} {digits(value.denominator)})"
    return f"(- {size})" if value < 0 else size


def _sum(terms: Iterable[tuple[Rational | int, str]]) -> str:
    parts = [
        name if value == 1 else f"(* {_number(value)} {name})"
        for value, name in terms
        if value
    ]
    return f"(+ {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else "0"


def _declared(symbol: str, meaning: str) -> str:
    return f"(declare-const {symbol} Real) ; {json.dumps(meaning)}"


def _system(system: System) -> Iterator[str]:
    symbols = {name: f"v{number}" for number, name in enumerate(system.variables, 1)}
    yield from map(_declared, symbols.values(), symbols)
    for each in system.relations:
        left = _sum((value, symbols[name]) for name, value in each.terms.items())
        yield f"(assert ({each.sense} {left} {_number(each.bound)})) ; line {each.line}"


def _separation(data: Dataset) -> Iterator[str]:
    yield f"; The positive class is {json.dumps(data.positive)}. Each point is multiplied by its common denominator."
    symbols = [f"w{number}" for number in range(len(data.features) + 1)]
    yield from map(_declared, symbols, ("bias", *data.features))
    for number, ((row, denominator), label) in enumerate(
        zip(data.points.scaled_rows(), data.labels, strict=True), 1
    ):
        score = _sum(zip((denominator, *row), symbols, strict=True))
        yield f"(assert ({'>' if label == data.positive else '<'} {score} 0)) ; pattern {number}"


def smtlib(result: Result) -> str:
    """The problem of `solve` or `separate` as it was read, with our verdict in a comment."""
    if isinstance(result, Elimination):
        satisfiable, lines = (
            result.solution is not None and not result.excluded,
            _system(result.problem),
        )
    elif isinstance(result, Separation):
        satisfiable, lines = result.status == "separable", _separation(result.problem)
    else:
        raise InputError(f"only solve and separate can write .smt2, not {result.kind}")
    verdict = f"; exactrec {result.kind} expects: {'sat' if satisfiable else 'unsat'}"
    return "\n".join((verdict, "(set-logic QF_LRA)", *lines, "(check-sat)", ""))
