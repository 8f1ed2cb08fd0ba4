"""Tokens, and the linear expressions that they make. Nothing is evaluated."""

import re
from functools import lru_cache
from typing import TypeAlias

from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import parse
from exactrec.exact.problems import Sense

Linear: TypeAlias = dict[str, Rational]
"""A coefficient for each unknown that was written, zero or not, and for `CONSTANT`."""

CONSTANT = ""
ONE = Rational(1)

SENSES: dict[str, Sense] = {
    ">=": ">=",
    "=>": ">=",
    "<=": "<=",
    "=<": "<=",
    ">": ">",
    "<": "<",
    "=": "=",
    "==": "=",
}

NUMBER = r"(?:[0-9]+(?:[.,][0-9]+|\.(?!\.))?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TOKEN = re.compile(rf"{NUMBER}|[^\W\d]\w*'*|[<>=!]=|=[<>]|<>|\*\*|\.\.\.|\S")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MOST_BITS = limits.WORKED_DIGITS * 10 // 3


def tokens(line: str) -> list[str]:
    """Numbers, names and signs."""
    return _TOKEN.findall(line)


def is_name(token: str) -> bool:
    """Whether a token is an unknown."""
    return token[:1].isalpha() or token[:1] == "_"


def is_number(token: str) -> bool:
    """Whether a token is a number."""
    return "0" <= token.removeprefix(".")[:1] <= "9"


@lru_cache(maxsize=4096)
def number(token: str) -> Rational:
    """The value of a number, which may have a decimal comma."""
    if _THOUSANDS.fullmatch(token):
        raise InputError(
            f"{quoted(token)} is ambiguous; "
            "write it with a decimal point, or with no mark"
        )
    return parse(token.replace(",", "."))


def _bounded(value: Rational) -> Rational:
    if (
        value.numerator.bit_length() > _MOST_BITS
        or value.denominator.bit_length() > _MOST_BITS
    ):
        raise InputError(f"a coefficient has more than {limits.WORKED_DIGITS:,} digits")
    return value


def add(total: Linear, part: Linear, *, negated: bool = False) -> None:
    """Add `part` to `total`, or take it away."""
    for name, value in part.items():
        signed = -value if negated else value
        total[name] = _bounded(total[name] + signed) if name in total else signed


def is_constant(value: Linear) -> bool:
    """Whether no unknown was written."""
    return len(value) == 1 and CONSTANT in value


def _scaled(value: Linear, factor: Rational) -> Linear:
    return {
        name: factor if coefficient is ONE else _bounded(coefficient * factor)
        for name, coefficient in value.items()
    }


def _unknown(value: Linear) -> str:
    return quoted(next(name for name in value if name != CONSTANT))


class Parser:
    """Recursive descent over the tokens of one side of a relation.

    sum = product {("+" | "-") product}
    product = power {["*" | "/"] power}
    power = {sign} atom ["^" power]

    A product is read from the left, so `1/2x` is half of x.
    """

    def __init__(self, side: list[str]) -> None:
        self._rest = ["", *reversed(side)]

    def whole(self) -> Linear:
        """The expression that all the tokens make."""
        value = self._sum(0)
        if self._rest[-1]:
            raise self._unexpected(self._rest[-1])
        return value

    @staticmethod
    def _unexpected(token: str) -> InputError:
        if not token:
            return InputError("a number or an unknown is missing")
        return InputError(f"{quoted(token)} does not belong here in a linear relation")

    def _sum(self, depth: int) -> Linear:
        total = self._product(depth)
        while self._rest[-1] in ("+", "-"):
            negated = self._rest.pop() == "-"
            add(total, self._product(depth), negated=negated)
        return total

    def _product(self, depth: int) -> Linear:
        value = self._power(depth)
        while (
            (token := self._rest[-1]) in ("*", "/")
            or token in _CLOSING
            or is_name(token)
        ):
            if token in ("*", "/"):
                self._rest.pop()
            factor = self._power(depth)
            if token == "/":
                if not is_constant(factor):
                    raise InputError(f"dividing by {_unknown(factor)} is not linear")
                if not factor[CONSTANT]:
                    raise InputError("this divides by zero")
                value = _scaled(value, 1 / factor[CONSTANT])
            elif is_constant(value):
                value = _scaled(factor, value[CONSTANT])
            elif is_constant(factor):
                value = _scaled(value, factor[CONSTANT])
            else:
                raise InputError(
                    f"the product of {_unknown(value)} and {_unknown(factor)} is not "
                    "linear; if one is a unit or a remark, put it after a #"
                )
        if is_number(token):
            raise InputError(f"a sign such as + or * is missing before {quoted(token)}")
        return value

    def _power(self, depth: int) -> Linear:
        if depth > limits.NESTING:
            raise InputError(f"brackets are nested more than {limits.NESTING} deep")
        negated = False
        while self._rest[-1] in ("+", "-"):
            negated ^= self._rest.pop() == "-"
        value = self._atom(depth)
        if self._rest[-1] in ("^", "**"):
            self._rest.pop()
            value = _raised(value, self._power(depth + 1))
        return _scaled(value, -ONE) if negated else value

    def _atom(self, depth: int) -> Linear:
        token = self._rest.pop()
        if is_number(token):
            return {CONSTANT: number(token)}
        if is_name(token):
            if self._rest[-1] in _CLOSING:
                raise InputError(
                    f"{quoted(token + '(…)')} is a function or a product, "
                    "and so not linear"
                )
            return {token: ONE}
        if token not in _CLOSING:
            raise self._unexpected(token)
        value = self._sum(depth + 1)
        if (closing := self._rest.pop()) != _CLOSING[token]:
            raise (
                self._unexpected(closing)
                if closing
                else InputError(f"a {quoted(token)} is never closed")
            )
        return value


def _raised(base: Linear, exponent: Linear) -> Linear:
    for part in (base, exponent):
        if not is_constant(part):
            raise InputError(f"a power with {_unknown(part)} in it is not linear")
    value, power = base[CONSTANT], exponent[CONSTANT]
    if power.denominator != 1 or abs(power) > limits.EXPONENT:
        raise InputError(
            f"an exponent must be a whole number within ±{limits.EXPONENT}"
        )
    if not value and power <= 0:
        raise InputError("this divides by zero")
    if (
        max(value.numerator.bit_length(), value.denominator.bit_length()) * abs(power)
        > _MOST_BITS
    ):
        raise InputError(f"a power has more than {limits.WORKED_DIGITS:,} digits")
    return {CONSTANT: value**power.numerator}
