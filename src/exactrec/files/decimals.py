"""Many numbers at once, from text, floats or fractions to a `Matrix`."""

import decimal
from collections.abc import Iterable, Sequence
from math import gcd, lcm

import numpy as np

from exactrec import limits
from exactrec.errors import refuse_over
from exactrec.exact.matrix import Floats, Matrix, integers
from exactrec.exact.numbers import exact

BLOCK = 32_768  # numbers worked on together: enough to hide the cost of a call

Ratio = tuple[int, int]  # a numerator and a positive denominator

_BITS_PER_DIGIT = 10 / 3

# Arithmetic that raises an error rather than round, or handle numbers of unusual size.
_EXACT = decimal.Context(
    prec=60, Emin=-60, Emax=60, traps=list(decimal.Context().traps)
)


class Stack:
    """A matrix that arrives in blocks of rows."""

    def __init__(self) -> None:
        self._blocks: list[Matrix] = []
        self._bits = 0

    def add(self, block: Matrix) -> None:
        """Append rows, unless their common denominators make the table too large."""
        self._blocks.append(block)
        if block.denominators.dtype == object:
            self._bits += block.width * sum(map(int.bit_length, block.denominators))
        digits = self._bits / _BITS_PER_DIGIT
        refuse_over(digits, limits.TABLE_DIGITS, "scaled up, the table", "digits")

    def matrix(self) -> Matrix:
        """All the rows."""
        return Matrix(
            np.concatenate([block.numerators for block in self._blocks]),
            np.concatenate([block.denominators for block in self._blocks]),
        )


def exact_ratio(value: object) -> Ratio:
    """Any number, or its text, as a numerator and a denominator."""
    number = exact(value)
    return number.p, number.q


def from_ratios(ratios: Sequence[Ratio], width: int) -> Matrix:
    """Rows of `width` numbers, each row over its least common denominator."""
    numerators, denominators = [], []
    for start in range(0, len(ratios), width):
        row, common = ratios[start : start + width], 1
        # A long row is taken in parts, so that a huge denominator is refused early.
        for part in range(0, width, 50):
            common = lcm(common, *[bottom for _, bottom in row[part : part + 50]])
            digits = common.bit_length() / _BITS_PER_DIGIT
            refuse_over(digits, limits.WORKED_DIGITS, "a row's denominator", "digits")
        numerators.append([top * (common // bottom) for top, bottom in row])
        denominators.append(common)
    return Matrix(integers(numerators), integers(denominators))


def from_decimals(texts: Iterable[str], width: int) -> Matrix | None:
    """Rows of plain decimals over one denominator, or None if any text is not one.

    >>> points = from_decimals(["-1.50", "2e1"], 2)
    >>> points.numerators.tolist(), points.denominators.tolist()
    ([[-3, 40]], [2])
    """
    try:
        with decimal.localcontext(_EXACT) as context:
            values = list(map(context.create_decimal, texts))
            # An exact sum has as many places as the term that has most.
            exponent = sum(values, decimal.Decimal(0)).as_tuple().exponent
            if not isinstance(exponent, int):
                return None  # infinity or NaN
            scale = decimal.Decimal(1).scaleb(-exponent)
            numerators = list(map(int, map(scale.__mul__, values)))
    except decimal.DecimalException:
        return None
    common = gcd(int(scale), *numerators)
    if common > 1:
        numerators = [numerator // common for numerator in numerators]
    rows = integers(numerators).reshape(-1, width)
    return Matrix(rows, integers([int(scale) // common]).repeat(len(rows)))


def _in_few_places(values: Floats) -> Matrix | None:
    """The floats as integers over a power of ten, if all then have at most 15 digits.

    No two decimals of 15 digits round to one float. So a decimal that rounds to the
    float, as the division shows, is the value of its shortest spelling.
    """
    largest = max(values.max(), -values.min())
    sample = values.flat[:: 1 + values.size // 50]
    for scale in (10**places for places in range(16)):
        if largest * scale >= 1e15:
            break
        if (np.rint(sample * scale) / scale == sample).all():
            numerators = np.rint(values * scale)
            if (numerators / scale == values).all():
                denominators = np.full(len(values), scale)
                return Matrix(numerators.astype(np.int64, order="C"), denominators)
    return None


def from_floats(values: Floats) -> Matrix:
    """A table of finite floats, each meaning its shortest decimal spelling."""
    height, width = values.shape
    stack, step = Stack(), max(BLOCK // width, 1)
    for start in range(0, height, step):
        block = values[start : start + step]
        stack.add(
            _in_few_places(block)
            or from_decimals(map(repr, block.ravel().tolist()), width)
            or from_ratios(list(map(exact_ratio, block.ravel().tolist())), width)
        )
    return stack.matrix()
