"""A problem in SMT-LIB 2, for z3 or cvc5 to decide afresh.

A user's name appears only in a comment, escaped to ASCII on one line, so it can never
be read as a command.
"""

import json
from collections.abc import Iterable

from sympy import Rational

from exactrec.exact.numbers import digits


def number(value: Rational | int) -> str:
    size = digits(abs(value.numerator))
    if value.denominator != 1:
        size = f"(/ {size} {digits(value.denominator)})"
    return f"(- {size})" if value < 0 else size


def linear_sum(terms: Iterable[tuple[Rational | int, str]]) -> str:
    parts = [
        name if value == 1 else f"(* {number(value)} {name})"
        for value, name in terms
        if value
    ]
    if len(parts) > 1:
        return f"(+ {' '.join(parts)})"
    return parts[0] if parts else "0"


def declaration(symbol: str, meaning: str) -> str:
    return f"(declare-const {symbol} Real) ; {json.dumps(meaning)}"


def script(kind: str, satisfiable: bool, lines: Iterable[str]) -> str:
    """The whole file, with our own verdict in a comment."""
    verdict = f"; exactrec {kind} expects: {'sat' if satisfiable else 'unsat'}"
    return "\n".join((verdict, "(set-logic QF_LRA)", *lines, "(check-sat)", ""))
