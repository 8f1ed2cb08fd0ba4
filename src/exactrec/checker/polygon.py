"""Checks `polygon` with rational bounds on π and the tangent.

Put t = π/n. Then g(n) = N(tan(t)/t − 1) grows with t, and so falls with n. Hence
g(n) < 1 < g(n − 1) makes n the least count, and bounds on t give bounds on g.
The series below are summed in integers that count units of 2^−bits.
"""

from fractions import Fraction
from itertools import combinations

from exactrec.checker.points import Table
from exactrec.checker.records import Findings, Record, count, listed, number, require

Bounds = tuple[Fraction, Fraction]

_MOST_POINTS = 10**1000
_MOST_ON_CIRCLE = 1_000
_MOST_BITS = 20_000
_SPARE_BITS = 128
_MILLIONTH = Fraction(1, 10**6)


def _arctan(inverse: int, bits: int) -> tuple[int, int]:
    """arctan(1/inverse) by its alternating series, and a bound on the error."""
    total = terms = 0
    power = 2**bits // inverse
    while power:
        total += (-1) ** terms * (power // (2 * terms + 1))
        power //= inverse**2
        terms += 1
    # Each term is off by less than one unit, and so is the tail.
    return total, terms + 1


def _pi(bits: int) -> Bounds:
    """Machin's formula: π = 16·arctan(1/5) − 4·arctan(1/239)."""
    first, first_error = _arctan(5, bits)
    second, second_error = _arctan(239, bits)
    value = 16 * first - 4 * second
    error = 16 * first_error + 4 * second_error
    return Fraction(value - error, 2**bits), Fraction(value + error, 2**bits)


def _taylor(square: int, index: int, bits: int) -> tuple[int, int]:
    """Bounds on cos(t) for `index` 1, or on sin(t)/t for 2. `square` is t² ≤ 2."""
    total = terms = 0
    term = 2**bits
    while term:
        total += (-1) ** terms * term
        term = (term * square >> bits) // (index * (index + 1))
        index += 2
        terms += 1
    # The terms alternate and shrink. Each is off by less than 2, and so is the tail.
    error = 2 * (terms + 1)
    return total - error, total + error


def _strays(points: int, sides: Fraction, bits: int) -> Bounds:
    """Bounds on g at a real number of sides."""
    require(2 * sides >= 5, "malformed", "a polygon has too few sides")  # So t² < 2.
    # t² lies between `least` and `most` + 1, and tan(t)/t is sin(t)/t over cos(t).
    least, most = (int((end / sides) ** 2 * 2**bits) for end in _pi(bits))
    low = Fraction(_taylor(least, 2, bits)[0], _taylor(least, 1, bits)[1])
    high = Fraction(_taylor(most + 1, 2, bits)[1], _taylor(most + 1, 1, bits)[0])
    return points * (low - 1), points * (high - 1)


def _enclosed(enclosure: Record, points: int, sides: int) -> Bounds:
    """Test an enclosure of g(sides), and return it."""
    require(
        count(enclosure["sides"]) == sides,
        "wrong-sides",
        "an enclosure is for another number of sides",
    )
    lower, upper = number(enclosure["lower"]), number(enclosure["upper"])
    scale = max(lower.denominator, upper.denominator)
    bits = points.bit_length() + scale.bit_length() + _SPARE_BITS
    require(bits <= _MOST_BITS, "malformed", "an enclosure is too long")

    # Sharpen our own bounds while one of the stated ones lies between them.
    low, high = _strays(points, Fraction(sides), bits)
    while (low <= lower < high or low < upper <= high) and bits < _MOST_BITS:
        bits *= 2
        low, high = _strays(points, Fraction(sides), bits)
    require(lower < low and high < upper, "false-enclosure", "g is outside its bounds")

    # The decimal is printed with six more places than the bounds.
    last_place = (upper - lower) * _MILLIONTH
    require(
        high - last_place < number(enclosure["decimal"]) < low + last_place,
        "wrong-decimal",
        "a decimal is not g to its last place",
    )
    return lower, upper


def _check_estimates(record: Record, points: int) -> None:
    """Test the two ends of the closed form, and the real n at which g is 1."""
    bits = 3 * points.bit_length() + _SPARE_BITS
    # Each end is the integer just above π√((N + shift)/3). Compare the squares.
    shifts = Fraction(6, 5), Fraction(5, 4)
    for end, shift in zip(listed(record["closed_form"], 2), shifts, strict=True):
        low, high = (bound**2 * (points + shift) / 3 for bound in _pi(bits))
        require(
            (count(end, 1) - 1) ** 2 < low and high < end**2,
            "wrong-closed-form",
            "an end is wrongly rounded",
        )

    # g must be above 1 a millionth before the crossing, and below 1 as far after it.
    crossing = number(record["crossing"])
    require(
        10**6 % crossing.denominator == 0 and crossing < points + 3,
        "wrong-crossing",
        "the crossing is far off",
    )
    before, _ = _strays(points, crossing - _MILLIONTH, bits)
    _, after = _strays(points, crossing + _MILLIONTH, bits)
    require(after < 1 < before, "wrong-crossing", "g does not pass 1 at the crossing")


def _check_circle(circle: Record) -> None:
    """Test that no tree of fewer inequalities separates the circle set.

    A tree's leaves are convex, so a leaf with two outer points would hold their
    midpoint, which is an inner point. The m outer points thus take m leaves and the
    inner ones another, and m + 1 leaves take m inequalities.
    """
    table = Table(circle["problem"])
    radius = number(circle["radius"])
    require(
        table.width == 2 and radius > 0 and radius.denominator == 1,
        "malformed",
        "this is no circle in a plane",
    )

    # Double every point, so that the midpoints are whole too.
    outer: list[tuple[int, int]] = []
    inner: list[tuple[int, int]] = []
    rim = (2 * radius.numerator) ** 2
    rows = zip(table.numerators, table.denominators, table.signs(), strict=True)
    for (x, y), denominator, sign in rows:
        require(
            denominator == 1 or (denominator == 2 and sign < 0),
            "malformed",
            "a point is off the lattice",
        )
        x, y = 2 * x // denominator, 2 * y // denominator
        if sign > 0:
            require(x * x + y * y == rim, "off-circle", "a point is off the circle")
            outer.append((x, y))
        else:
            require(x * x + y * y < rim, "off-circle", "a midpoint is not inside")
            inner.append((x, y))

    # The key counts the rows of each class, so no point may be listed twice.
    size = count(circle["inequalities"], 2, _MOST_ON_CIRCLE)
    require(
        size == len(outer) == len(set(outer)),
        "wrong-lower-bound",
        "the bound does not count the outer points",
    )
    pairs = combinations(outer, 2)
    midpoints = {((x + u) // 2, (y + v) // 2) for (x, y), (u, v) in pairs}
    require(
        midpoints == set(inner) and len(midpoints) == len(inner),
        "missing-midpoint",
        "the inner points are not the midpoints",
    )


def check_polygon(record: Record, findings: Findings) -> None:
    """Test the corrected count, the published ones and the circle set."""
    points = count(record["points"], 1, _MOST_POINTS)
    sides = count(record["sides"], 3, points + 2)
    _, upper = _enclosed(record["enough"], points, sides)
    require(upper < 1, "too-few-sides", "g is not shown to be below 1")
    if sides > 3:
        lower, _ = _enclosed(record["too_few"], points, sides - 1)
        require(lower > 1, "not-least", "one side fewer may be enough")
    else:
        require(record["too_few"] is None, "malformed", "no polygon has two sides")

    # tan(π/n) falls with n. It is 1 at n = 4, so (16) first holds at 5 and (15) holds
    # at 4. It is √3 at n = 3, where N(√3 − 1) < 1 only for N = 1.
    stated = count(record["published_sides"]), count(record["equation_15_sides"])
    true = 5, 3 if points == 1 else 4
    require(stated == true, "wrong-published-sides", "(15) and (16) give other counts")

    _check_estimates(record, points)
    findings.verified += ["enclosures", "side-counts"]
    if record["circle"] is not None:
        _check_circle(record["circle"])
        findings.verified.append("circle-bound")
