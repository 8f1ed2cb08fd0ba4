"""Tokens, and the linear expressions that they make. Nothing is evaluated."""

import re
from functools import lru_cache
from typing import TypeAlias

from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted, refuse_over
from exactrec.exact.numbers import parse
from exactrec.exact.problems import Sense

# A coefficient for each unknown that was written, zero or not, and for `CONSTANT`.
Linear: TypeAlias = dict[str, Rational]

CONSTANT = ""  # the name under which the constant term is kept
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
# A number, a name, a sign of several characters, or any other single character.
_TOKEN = re.compile(rf"{NUMBER}|[^\W\d]\w*'*|[<>=!]=|=[<>]|<>|\*\*|\.\.\.|\S")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_END = ""  # the token that follows the last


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


def _digits(value: Rational) -> float:
    """About how many digits the longer half of a fraction has."""
    return 0.3 * int(max(value.p.bit_length(), value.q.bit_length()))


def _bounded(value: Rational) -> Rational:
    """The value, unless it has grown past the limit."""
    refuse_over(_digits(value), limits.WORKED_DIGITS, "a coefficient", "digits")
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
    # A bare unknown, the commonest case, needs no multiplication.
    return {
        name: factor if part is ONE else _bounded(part * factor)
        for name, part in value.items()
    }


def _unknown(value: Linear) -> str:
    """The first unknown of an expression, for a message."""
    return quoted(next(name for name in value if name != CONSTANT))


def multiplied(left: Linear, right: Linear) -> Linear:
    """The product of two expressions, of which one must be a constant."""
    if is_constant(left):
        return _scaled(right, left[CONSTANT])
    if is_constant(right):
        return _scaled(left, right[CONSTANT])
    raise InputError(
        f"the product of {_unknown(left)} and {_unknown(right)} is not linear; "
        "if one is a unit or a remark, put it after a #"
    )


def _inverse(value: Linear) -> Linear:
    """One divided by an expression, which must be a constant other than 0."""
    if not is_constant(value):
        raise InputError(f"dividing by {_unknown(value)} is not linear")
    if not value[CONSTANT]:
        raise InputError("this divides by zero")
    return {CONSTANT: 1 / value[CONSTANT]}


def _raised(base: Linear, exponent: Linear) -> Linear:
    """A constant to a whole power."""
    if not is_constant(base | exponent):
        raise InputError(
            f"a power with {_unknown(base | exponent)} in it is not linear"
        )
    value, power = base[CONSTANT], exponent[CONSTANT]
    if power.q != 1 or abs(power.p) > limits.EXPONENT:
        raise InputError(
            f"an exponent must be a whole number within ±{limits.EXPONENT}"
        )
    if not value and power.p <= 0:
        raise InputError("this divides by zero")
    digits = _digits(value) * abs(power.p)
    refuse_over(digits, limits.WORKED_DIGITS, "a power", "digits")
    return {CONSTANT: value**power}


def _unexpected(token: str) -> InputError:
    if token == _END:
        return InputError("a number or an unknown is missing")
    return InputError(f"{quoted(token)} does not belong here in a linear relation")


class Parser:
    """Recursive descent over the tokens of one side of a relation.

    Each rule of this grammar is a method, which takes the depth of the brackets:

        sum = product {("+" | "-") product}
        product = power {["*" | "/"] power}
        power = {sign} atom ["^" power]
        atom = number | name | "(" sum ")"

    A product is read from the left, so `1/2x` is half of x.
    """

    def __init__(self, side: list[str]) -> None:
        self._rest = [_END, *reversed(side)]  # a stack, with the next token on top

    def whole(self) -> Linear:
        """The expression that all the tokens make."""
        value = self._sum(0)
        if self._next != _END:
            raise _unexpected(self._next)
        return value

    @property
    def _next(self) -> str:
        return self._rest[-1]

    def _sum(self, depth: int) -> Linear:
        total = self._product(depth)
        while self._next in ("+", "-"):
            negated = self._rest.pop() == "-"
            add(total, self._product(depth), negated=negated)
        return total

    def _product(self, depth: int) -> Linear:
        value = self._power(depth)
        # A name or a bracket is a further factor even with no sign, as in 2x.
        while self._next in ("*", "/", *_CLOSING) or is_name(self._next):
            sign = self._rest.pop() if self._next in ("*", "/") else "*"
            factor = self._power(depth)
            value = multiplied(value, _inverse(factor) if sign == "/" else factor)
        if is_number(self._next):
            raise InputError(
                f"a sign such as + or * is missing before {quoted(self._next)}"
            )
        return value

    def _power(self, depth: int) -> Linear:
        if depth > limits.NESTING:
            raise InputError(f"brackets are nested more than {limits.NESTING} deep")
        negated = False
        while self._next in ("+", "-"):
            negated ^= self._rest.pop() == "-"
        value = self._atom(depth)
        if self._next in ("^", "**"):
            self._rest.pop()
            value = _raised(value, self._power(depth + 1))
        return _scaled(value, -ONE) if negated else value

    def _atom(self, depth: int) -> Linear:
        token = self._rest.pop()
        if is_number(token):
            return {CONSTANT: number(token)}
        if is_name(token) and self._next in _CLOSING:
            raise InputError(
                f"{quoted(token + '(…)')} is a function or a product, and so not linear"
            )
        if is_name(token):
            return {token: ONE}
        if token not in _CLOSING:
            raise _unexpected(token)

        # What is left is a sum in brackets.
        value = self._sum(depth + 1)
        closing = self._rest.pop()
        if closing == _END:
            raise InputError(f"a {quoted(token)} is never closed")
        if closing != _CLOSING[token]:
            raise _unexpected(closing)
        return value
