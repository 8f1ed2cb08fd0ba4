"""Checks `polygon` with integer bounds on π and tan.

Put t = π/n. Then g(n) = N(tan(t)/t − 1) grows with t, and so falls with n. Hence g(n) < 1 < g(n − 1) makes n the
least count, and bounds on t give bounds on g.
"""

from fractions import Fraction
from itertools import combinations

from exactrec.checker.reading import count, listed, number
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.table import Table

Bounds = tuple[Fraction, Fraction]

_MOST_POINTS = 10**1000
_MOST_BITS = 20_000
_MOST_ON_CIRCLE = 1_000


def _arctan(inverse: int, one: int) -> tuple[int, int]:
    """one·arctan(1/inverse), and a bound on its error: each term is off by less than 1, and so is the tail."""
    total, power, terms = 0, one // inverse, 0
    while power:
        total += (-1) ** terms * (power // (2 * terms + 1))
        power, terms = power // inverse**2, terms + 1
    return total, terms + 1


def _pi(bits: int) -> Bounds:
    """Machin's formula."""
    (a, a_error), (b, b_error) = _arctan(5, 1 << bits), _arctan(239, 1 << bits)
    value, error = 16 * a - 4 * b, 16 * a_error + 4 * b_error
    return Fraction(value - error, 1 << bits), Fraction(value + error, 1 << bits)


def _series(square: int, index: int, bits: int) -> tuple[int, int]:
    """Bounds on cos(t) for `index` 1 or sin(t)/t for 2, where t² ≤ 2. All are scaled by 2^bits.

    The terms alternate and shrink. Each is off by less than 2, and so is the tail.
    """
    total, term, sign, error = 0, 1 << bits, 1, 2
    while term:
        total += sign * term
        term = (term * square >> bits) // (index * (index + 1))
        index, sign, error = index + 2, -sign, error + 2
    return total - error, total + error


def _strays(points: int, sides: Fraction, pi: Bounds, bits: int) -> Bounds:
    """Bounds on g at a real n ≥ 5/2."""
    require(2 * sides >= 5, "malformed", "a polygon has too few sides")
    least, most = (int((end / sides) ** 2 * (1 << bits)) for end in pi)
    low = Fraction(_series(least, 2, bits)[0], _series(least, 1, bits)[1])
    high = Fraction(_series(most + 1, 2, bits)[1], _series(most + 1, 1, bits)[0])
    return points * (low - 1), points * (high - 1)


def _enclosed(enclosure: Record, points: int, sides: int) -> Bounds:
    """Test an enclosure of g(sides), and return it."""
    lower, upper = number(enclosure["lower"]), number(enclosure["upper"])
    require(
        count(enclosure["sides"]) == sides,
        "wrong-sides",
        "an enclosure is for another number of sides",
    )
    bits = (
        points.bit_length()
        + max(lower.denominator, upper.denominator).bit_length()
        + 128
    )
    require(bits <= _MOST_BITS, "malformed", "an enclosure is too long")
    low, high = _strays(points, Fraction(sides), _pi(bits), bits)
    while (
        low <= lower < high or low < upper <= high
    ) and bits < _MOST_BITS:  # g is very near a bound
        bits *= 2
        low, high = _strays(points, Fraction(sides), _pi(bits), bits)
    require(
        lower < low and high < upper, "false-enclosure", "g is not within its bounds"
    )
    require(
        lower <= number(enclosure["decimal"]) <= upper,
        "wrong-decimal",
        "a decimal is outside its enclosure",
    )
    return lower, upper


def _check_estimates(record: Record, points: int) -> None:
    """The two ends of the closed form, and the crossing."""
    bits = 3 * points.bit_length() + 128
    pi = _pi(bits)
    for end, shift in zip(
        listed(record["closed_form"], 2), (Fraction(6, 5), Fraction(5, 4)), strict=True
    ):
        low, high = (bound**2 * (points + shift) / 3 for bound in pi)
        require(
            (count(end, 1) - 1) ** 2 < low and high < end**2,
            "wrong-closed-form",
            "an end is wrongly rounded",
        )
    crossing, error = number(record["crossing"]), Fraction(1, 10**6)
    require(
        10**6 % crossing.denominator == 0 and crossing < points + 3,
        "wrong-crossing",
        "the crossing is far off",
    )
    before, after = (
        _strays(points, crossing - error, pi, bits),
        _strays(points, crossing + error, pi, bits),
    )
    require(
        after[1] < 1 < before[0], "wrong-crossing", "g does not pass 1 at the crossing"
    )


def _check_circle(circle: Record) -> None:
    """A tree's leaves are convex, so a leaf with two outer points would hold their midpoint, an inner point.

    The m outer points thus take m leaves and the inner ones another, and m + 1 leaves take m inequalities.
    """
    table, radius = Table(circle["problem"]), number(circle["radius"])
    require(
        table.width == 2 and radius > 0 and radius.denominator == 1,
        "malformed",
        "this is no circle in a plane",
    )
    doubled: dict[int, set[tuple[int, int]]] = {1: set(), -1: set()}
    rim = 4 * radius.numerator**2
    for ((x, y), denominator), sign in zip(table.rows(), table.signs, strict=True):
        require(
            denominator == 1 or (denominator, sign) == (2, -1),
            "malformed",
            "a point is off the lattice",
        )
        x, y = 2 * x // denominator, 2 * y // denominator
        require(
            x * x + y * y == rim if sign > 0 else x * x + y * y < rim,
            "off-circle",
            "a point is out of place",
        )
        doubled[sign].add((x, y))
    size = count(circle["inequalities"], 2, _MOST_ON_CIRCLE)
    require(
        size == len(doubled[1]),
        "wrong-lower-bound",
        "the bound is not the number of distinct outer points",
    )
    midpoints = {
        ((x + u) // 2, (y + v) // 2) for (x, y), (u, v) in combinations(doubled[1], 2)
    }
    require(
        midpoints == doubled[-1],
        "missing-midpoint",
        "the inner points are not the outer points' midpoints",
    )


def check_polygon(record: Record, findings: Findings) -> None:
    """Test the corrected count, the published ones and the circle set."""
    points = count(record["points"], 1, _MOST_POINTS)
    sides = count(record["sides"], 3, points + 2)
    require(
        _enclosed(record["enough"], points, sides)[1] < 1,
        "too-few-sides",
        "g is not shown to be below 1",
    )
    if sides > 3:
        require(
            _enclosed(record["too_few"], points, sides - 1)[0] > 1,
            "not-least",
            "one side fewer may be enough",
        )
    else:
        require(record["too_few"] is None, "malformed", "no polygon has two sides")
    # tan(π/n) falls with n. It is √3 at n = 3, where N(√3 − 1) < 1 only for N = 1, and it is 1 at n = 4.
    published = count(record["published_sides"]), count(record["equation_15_sides"])
    require(
        published == (5, 3 if points == 1 else 4),
        "wrong-published-sides",
        "(15) and (16) give other counts",
    )
    _check_estimates(record, points)
    findings.verified += ["enclosures", "side-counts"]
    if record["circle"] is not None:
        _check_circle(record["circle"])
        findings.verified.append("circle-bound")
