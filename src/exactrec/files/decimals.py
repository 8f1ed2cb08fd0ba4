"""Many numbers at once, from text or from floats to a `Matrix`, with no `Fraction` for each.

`scan` and `shortest` say which numbers they are sure of. The rest go through `rational`, which is the definition.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from exactrec import limits
from exactrec.errors import InputError
from exactrec.matrix import SAFE, Floats, Integers, Matrix, integers, magnitude, times
from exactrec.rational import exact

Mask: TypeAlias = NDArray[np.bool_]

BLOCK = 32_768
"""Numbers worked on together: enough to hide the cost of a call, and few enough to stay in the cache."""

_BITS_PER_DIGIT = 10 / 3


@dataclass
class Numbers:
    """Number i is tops[i] · 10^powers[i] / divisors[i]."""

    tops: Integers
    powers: Integers
    divisors: Integers

    def put(self, places: Integers, values: Sequence[Fraction]) -> None:
        """Set the numbers that were read one by one."""
        if values:
            self.tops = _with(self.tops, places, [value.numerator for value in values])
            self.divisors = _with(
                self.divisors, places, [value.denominator for value in values]
            )
            self.powers[places] = 0

    def matrix(self, width: int) -> Matrix:
        """Rows of `width` numbers, each over a common denominator."""
        tops, powers, divisors = (
            each.reshape(-1, width) for each in (self.tops, self.powers, self.divisors)
        )
        places = np.maximum(-powers.min(axis=1), 0)
        numerators, denominators = (
            _shifted(tops, powers + places[:, None]),
            _shifted(np.ones_like(places), places),
        )
        if (divisors == 1).all():
            return Matrix(numerators, denominators)
        common = _common_multiples(divisors)
        return Matrix(
            times(numerators, integers(common[:, None] // divisors)),
            times(denominators, common),
        )


def _with(array: Integers, places: Integers, values: list[int]) -> Integers:
    given = integers(values)
    array = array.astype(np.result_type(array, given), copy=False)
    array[places] = given
    return array


_TENS = 10 ** np.arange(19, dtype=np.int64)


def _shifted(tops: Integers, shifts: Integers) -> Integers:
    """tops · 10^shifts."""
    most = int(shifts.max())
    if (
        tops.dtype != object
        and most < len(_TENS)
        and (np.abs(tops) <= ((SAFE - 1) // _TENS).take(shifts)).all()
    ):
        return np.asarray(tops * _TENS.take(shifts))
    return np.asarray(
        tops
        * np.array([10**shift for shift in range(most + 1)], dtype=object).take(shifts)
    )


def _common_multiples(divisors: Integers) -> Integers:
    """The least common multiple of each row."""
    common = divisors[:, 0]
    for column in divisors.T[1:]:
        common = times(common, integers(column // np.gcd(common, column)))
        if magnitude(common).bit_length() > limits.WORKED_DIGITS * _BITS_PER_DIGIT:
            raise InputError(
                f"the common denominator of a row has more than {limits.WORKED_DIGITS:,} digits"
            )
    return common


class Stack:
    """A matrix that arrives in blocks of rows."""

    def __init__(self) -> None:
        self._blocks: list[Matrix] = []
        self._bits = 0

    def add(self, block: Matrix) -> None:
        """Append rows, unless their common denominators have made the table too large."""
        self._blocks.append(block)
        if block.denominators.dtype == object:
            self._bits += block.width * sum(
                map(int.bit_length, block.denominators.tolist())
            )
        if self._bits > limits.TABLE_DIGITS * _BITS_PER_DIGIT:
            raise InputError(
                f"over common denominators the table has more than {limits.TABLE_DIGITS:,} digits"
            )

    def matrix(self) -> Matrix:
        """All the rows."""
        if len(self._blocks) == 1:
            return self._blocks[0]
        return Matrix(
            np.concatenate([block.numerators for block in self._blocks]),
            np.concatenate([block.denominators for block in self._blocks]),
        )


def _trimmed(tops: Integers, powers: Integers) -> None:
    """Move trailing zeros into the powers, so that 1.000000 costs no more than 1."""
    places = np.flatnonzero(tops // 10 * 10 == tops)
    rest, moved = tops[places], powers[places]
    for count in (16, 8, 4, 2, 1):
        shorter = rest // 10**count
        whole = shorter * 10**count == rest
        rest, moved = np.where(whole, shorter, rest), moved + count * whole
    tops[places], powers[places] = rest, np.where(rest == 0, 0, moved)


_DIGIT = "0123456789"
_ENDINGS = {" ": "after", "\0": "done"}
_AUTOMATON = {
    "failed": {},
    "done": {"".join(map(chr, range(256))): "done"},
    "before": {
        " ": "before",
        "+": "signed",
        "-": "minus",
        _DIGIT: "whole",
        ".": "bare point",
    },
    "signed": {_DIGIT: "whole", ".": "bare point"},
    "minus": {_DIGIT: "whole", ".": "bare point"},
    "whole": {_DIGIT: "whole", ".": "point", "eE": "e", "/": "slash", **_ENDINGS},
    "bare point": {_DIGIT: "places"},
    "point": {_DIGIT: "places", "eE": "e", **_ENDINGS},
    "places": {_DIGIT: "places", "eE": "e", **_ENDINGS},
    "e": {"+": "e plus", "-": "e minus", _DIGIT: "tail"},
    "e plus": {_DIGIT: "tail"},
    "e minus": {_DIGIT: "tail"},
    "slash": {_DIGIT: "tail"},
    "tail": {_DIGIT: "tail", **_ENDINGS},
    "after": _ENDINGS,
}
"""The state that each character leads to. The tail is an exponent or a divisor."""

_STATE = {name: number for number, name in enumerate(_AUTOMATON)}
_LONGEST = 48  # characters of a number that the automaton looks at


@cache
def _moves() -> NDArray[np.uint8]:
    table = np.zeros((len(_STATE), 256), np.uint8)
    for name, moves in _AUTOMATON.items():
        for characters, target in moves.items():
            table[_STATE[name], list(map(ord, characters))] = _STATE[target]
    return table.ravel()


def _value(
    characters: NDArray[np.uint8], chosen: Mask
) -> tuple[NDArray[np.uint64], Mask]:
    """The integer that the chosen digits of each column spell, and whether it has at most 19 digits."""
    value, fits = (
        np.zeros(characters.shape[1], np.uint64),
        np.ones(characters.shape[1], bool),
    )
    for count, row in enumerate(np.flatnonzero(chosen.any(axis=1))):
        if count >= 19:
            fits &= (value < 10**18) | ~chosen[row]
        taken = chosen[row].view(np.uint8)
        value *= taken * 9 + 1
        value += taken * (characters[row] - ord("0"))
    return value, fits


def scan(text: str) -> tuple[Numbers, Mask]:
    """Read numbers that each end in a zero character, by running one automaton over all of them in step.

    >>> numbers, sure = scan("-1.50\\0" "3/4\\0" "2e3\\0" "two\\0")
    >>> numbers.tops.tolist(), numbers.powers.tolist(), numbers.divisors.tolist(), sure.tolist()
    ([-15, 3, 2, 0], [-1, 0, 3, 0], [1, 4, 1, 1], [True, True, True, False])
    """
    data = np.frombuffer(text.encode("ascii", "replace") + b" " * _LONGEST, np.uint8)
    ends = np.flatnonzero(data == 0)
    starts = np.concatenate(([0], ends[:-1] + 1))
    longest = min(int((ends - starts).max()) + 1, _LONGEST)
    characters = np.ascontiguousarray(sliding_window_view(data, longest)[starts].T)
    states = np.empty_like(characters)
    state = np.full(len(starts), _STATE["before"], np.uint8)
    for row, following in zip(characters, states, strict=True):
        state = _moves().take(
            state.astype(np.uint16) * 256 + row, out=following, mode="wrap"
        )

    def passed(name: str) -> Mask:
        return np.asarray((states == _STATE[name]).any(axis=0))

    places = states == _STATE["places"]
    sizes, short = _value(characters, places | (states == _STATE["whole"]))
    tails, short_tail = _value(characters, states == _STATE["tail"])
    divided = passed("slash")
    allowed = np.where(divided, (tails > 0) & (tails < SAFE), tails <= limits.EXPONENT)
    sure = (state == _STATE["done"]) & short & short_tail & allowed
    sizes *= sure
    tail = (tails * sure).astype(np.int64)
    powers = np.where(passed("e minus"), -tail, tail) * ~divided - places.sum(
        axis=0, dtype=np.uint8
    )
    _trimmed(sizes, powers)
    tops = sizes.astype(np.int64 if sizes.max() < SAFE else object)
    np.negative(tops, out=tops, where=passed("minus"))
    return Numbers(tops, powers, np.where(divided & sure, tail, 1)), sure


_REACH = (
    250  # floats from 10^-250 to 10^250 neither overflow nor underflow in `shortest`
)
_DOUBT = 1e-9  # far above the error of `shortest`, which is under 10^-13


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split into two floats of 26 bits, whose products are exact."""
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high


@cache
def _scales() -> tuple[Floats, Floats]:
    """10^(16 − e) for each decimal exponent e in reach, as the nearest float and what that leaves."""
    tens = [Fraction(10) ** (16 - exponent) for exponent in range(-_REACH, _REACH + 1)]
    return np.array([float(ten) for ten in tens]), np.array(
        [float(ten - Fraction(float(ten))) for ten in tens]
    )


def shortest(values: Floats) -> tuple[Numbers, Mask]:
    """The shortest decimal spelling of each finite float.

    Scale the float to 17 digits before the point, in twice the precision (Dekker's product). The decimals that round
    to it then lie within `radius`, which is between 0.55 and 11.2. So the shortest is the nearest multiple of 100 if
    that is near enough, else the nearest multiple of 10 if that is, else the nearest integer. We are not sure where a
    comparison is close, nor at a power of two, whose interval is narrower below.
    """
    sizes = np.abs(values)
    ordinary = (sizes > 10.0 ** (1 - _REACH)) & (sizes < 10.0 ** (_REACH - 1))
    sizes[~ordinary] = 1
    exponents = np.floor(np.log10(sizes)).astype(np.int64)
    scale, scale_rest = (table.take(exponents + _REACH) for table in _scales())
    (a, b), (c, d) = _halves(sizes), _halves(scale)
    high = sizes * scale
    low = (a * c - high) + a * d + b * c + b * d + sizes * scale_rest
    whole = high.astype(np.int64)
    hundreds = whole // 100 * 100
    rest = (whole - hundreds) + low
    fractions = np.frexp(sizes)[0]
    radius = high / fractions * 2.0**-54
    by_100, by_10, by_1 = (
        np.rint(rest * 0.01) * 100,
        np.rint(rest * 0.1) * 10,
        np.rint(rest),
    )
    off_100, off_10, off_1 = (
        np.abs(rest - by_100),
        np.abs(rest - by_10),
        np.abs(rest - by_1),
    )
    nearest = by_1 + (off_10 < radius) * (by_10 - by_1)
    nearest += (off_100 < radius) * (by_100 - nearest)
    clear = (
        (np.abs(off_100 - radius) > _DOUBT)
        & (np.abs(off_10 - radius) > _DOUBT)
        & (fractions != 0.5)
    )
    untied = (np.abs(off_10 - 5) > _DOUBT) & (np.abs(off_1 - 0.5) > _DOUBT)
    sure = (ordinary & ((off_100 < _DOUBT) | (clear & untied))) | (values == 0)
    tops, powers = (
        (hundreds + nearest.astype(np.int64)) * np.sign(values).astype(np.int64),
        exponents - 16,
    )
    _trimmed(tops, powers)
    return Numbers(tops, powers, np.ones_like(tops)), sure


def _places(values: Floats) -> int:
    """The decimal places that an even sample of the floats has."""
    spelled = (
        repr(value).partition("e") for value in values[:: 1 + len(values) // 8].tolist()
    )
    return max(
        len(digits.partition(".")[2].rstrip("0")) - int(exponent or 0)
        for digits, _, exponent in spelled
    )


def _in_places(values: Floats) -> tuple[Integers, int] | None:
    """The floats as integers over a power of ten, if all then have at most 15 digits.

    No two decimals of 15 digits round to one float, so one that rounds to it is the value of its shortest spelling.
    """
    largest, places = max(values.max(), -values.min()), max(0, _places(values))
    while places <= 15 and largest < 1e15 / (scale := float(10**places)):
        tops = np.rint(values * scale)
        if not (missed := tops / scale != values).any():
            return tops.astype(np.int64), 10**places
        places = max(places + 1, _places(values[missed]))
    return None


def from_floats(values: Floats) -> Matrix:
    """A table of finite floats, each meaning its shortest decimal spelling."""
    height, width = values.shape
    stack, step = Stack(), max(BLOCK // width, 1)
    for start in range(0, height, step):
        block = values[start : start + step].ravel()
        if short := _in_places(block):
            stack.add(
                Matrix(
                    short[0].reshape(-1, width), np.full(len(block) // width, short[1])
                )
            )
        else:
            numbers, sure = shortest(block)
            numbers.put(
                np.flatnonzero(~sure), [exact(value) for value in block[~sure].tolist()]
            )
            stack.add(numbers.matrix(width))
    return stack.matrix()
