r"""Checks the sums that a page prints, such as a score written out in full.

A page repeats a checked result, and works a few things out for its reader. Wherever
it equates a calculation on numbers or vectors with another, both sides are evaluated
here from the very TeX that is printed. A side that holds a symbol is left alone.

>>> false_equation(r"2\cdot 1 + (-7)\cdot 1.2 = -6.4")
False
>>> false_equation(r"\frac{1}{2}\cdot (0, 2) + (1, 1) = (1, 3)")
True
"""

import ast
import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

_WORDS = re.compile(r"\\text\{[^{}]*\}")
_FRACTION = re.compile(r"\\frac\{(\d+)\}\{(\d+)\}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_ONLY_NUMBERS = re.compile(r"[\d.,()+*/ -]+")
_OPERATION = re.compile(r"[\d)] *[-+*]")


def _value(node: ast.expr, numbers: list[Fraction]) -> list[Fraction]:
    """A vector's components. A number is a vector of one."""
    match node:
        case ast.Constant(int(place)):
            return [numbers[place]]
        case ast.Tuple(parts):
            return [value for part in parts for value in _value(part, numbers)]
        case ast.UnaryOp(ast.USub(), part):
            return [-value for value in _value(part, numbers)]
        case ast.BinOp(first, operator, second):
            left, right = _value(first, numbers), _value(second, numbers)
            if isinstance(operator, ast.Add | ast.Sub):
                sign = 1 if isinstance(operator, ast.Add) else -1
                return [a + sign * b for a, b in zip(left, right, strict=True)]
            (factor,) = left
            if isinstance(operator, ast.Mult):
                return [factor * b for b in right]
            return [factor / b for b in right]
    raise SyntaxError("this is not a sum of products")


def _evaluated(side: str) -> list[Fraction] | None:
    """The value of one side, or None if it is no calculation on numbers alone."""
    if not _ONLY_NUMBERS.fullmatch(side):
        return None
    # Python's parser gives the structure. Each number is replaced by its place in a
    # list, since the parser would round a decimal.
    numbers = [Fraction(Decimal(text)) for text in _NUMBER.findall(side)]
    places = iter(range(len(numbers)))
    skeleton = _NUMBER.sub(lambda _: str(next(places)), side)
    try:
        return _value(ast.parse(skeleton.strip(), mode="eval").body, numbers)
    except SyntaxError:
        return None


def false_equation(tex: str) -> bool:
    """Whether a formula equates a calculation with something of another value."""
    plain = _FRACTION.sub(r"(\1/\2)", _WORDS.sub("?", tex)).replace(r"\cdot", "*")
    exact_part = plain.partition(r"\approx")[0]
    for left, right in pairwise(exact_part.split("=")):
        if _OPERATION.search(left) or _OPERATION.search(right):
            values = _evaluated(left), _evaluated(right)
            if None not in values and values[0] != values[1]:
                return True
    return False
