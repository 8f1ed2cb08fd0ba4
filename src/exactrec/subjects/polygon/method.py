"""The sides of the paper's regular polygon around N points, by its criterion (14).

With g(n) = N((n/π)·tan(π/n) − 1), the answer is the least n ≥ 3 with g(n) < 1. The
closed form leaves one or two candidates, and flint's ball arithmetic chooses between
them. Since π is transcendental, no value that is rounded here is rational, so doubling
the precision always decides in the end. mpmath gives a second opinion.
"""

from collections.abc import Callable
from itertools import count

import mpmath
from flint import arb, ctx, fmpq
from sympy import Rational

from exactrec.errors import CheckError, InputError
from exactrec.subjects.polygon.circle import circle_set
from exactrec.subjects.polygon.options import PolygonOptions
from exactrec.subjects.polygon.result import Enclosure, Polygon

_SIX_PLACES = 10**6
_SPARE_BITS = 128


def floor_of(enclose: Callable[[], arb]) -> int:
    """The integer part of a number that is no integer.

    `enclose` gives a ball around the number at flint's current precision.
    """
    bits = 64
    while True:
        with ctx.workprec(bits):
            found = enclose().floor().unique_fmpz()
        if found is not None:
            return int(found)
        bits *= 2


def tangent(sides: int) -> arb:
    """A ball around tan(π/n), which is exact at n = 4."""
    return arb(1) if sides == 4 else (arb.pi() / sides).tan()


def excess(sides: int) -> arb:
    """A ball around g(n)/N, the share by which the n-gon exceeds its circle."""
    return sides * tangent(sides) / arb.pi() - 1


def closed_form(points: int) -> tuple[int, int]:
    """The least and the greatest number of sides that the two-sided bound allows.

    >>> closed_form(100), closed_form(952)
    ((19, 19), (56, 57))
    """

    def just_above(shift: fmpq) -> int:
        return floor_of(lambda: arb.pi() * arb((points + shift) / 3).sqrt()) + 1

    return just_above(fmpq(6, 5)), just_above(fmpq(5, 4))


def _strays(points: int, sides: mpmath.mpf) -> mpmath.mpf:
    """g(n), as mpmath computes it."""
    return points * (sides / mpmath.pi * mpmath.tan(mpmath.pi / sides) - 1)


def _rounded(value: mpmath.mpf, scale: int) -> Rational:
    """The nearest multiple of 1/scale."""
    return Rational(int(mpmath.nint(value * scale)), scale)


def _enclosure(points: int, sides: int) -> Enclosure:
    """Two neighbouring decimals around g(n), both on the same side of 1."""
    # Take six more places at a time, until neither decimal is 1 itself.
    scale = 10 ** len(str(sides))
    while True:
        scale *= _SIX_PLACES
        below = floor_of(lambda: points * scale * excess(sides))  # noqa: B023
        if scale not in (below, below + 1):
            break
    with mpmath.workprec(points.bit_length() + scale.bit_length() + _SPARE_BITS):
        decimal = _rounded(_strays(points, mpmath.mpf(sides)), scale * _SIX_PLACES)
    return Enclosure(sides, Rational(below, scale), Rational(below + 1, scale), decimal)


def _crossing(points: int, sides: int) -> Rational:
    """Solve g(n) = 1 with mpmath, and require the root to agree with `sides`."""
    with mpmath.workprec(3 * points.bit_length() + _SPARE_BITS):
        guess = mpmath.pi * mpmath.sqrt(mpmath.mpf(points + 1) / 3)
        root = mpmath.findroot(lambda n: _strays(points, n) - 1, guess, verify=False)
        if int(mpmath.floor(root)) + 1 != sides:
            raise CheckError(
                f"mpmath puts g(n) = 1 at n = {mpmath.nstr(root, 20)}, "
                f"against {sides} sides"
            )
        return _rounded(root, _SIX_PLACES)


def polygon(points: int | None, options: PolygonOptions) -> Polygon:
    """Count the sides for N points. Without N, count the circle set's inner points.

    >>> found = polygon(1000, PolygonOptions())
    >>> found.published_sides, found.sides
    (5, 58)
    """
    circle = circle_set(options.circle) if options.circle else None
    if points is None:
        if circle is None:
            raise InputError("give the number of points N, or --circle M")
        points = circle.problem.labels.count("inner")

    # Walk up from the closed form's lower end to the first n with g(n) < 1.
    least, greatest = closed_form(points)
    enclosures = (_enclosure(points, sides) for sides in count(least))
    enough = next(enclosure for enclosure in enclosures if enclosure.upper < 1)
    return Polygon(
        points=points,
        sides=enough.sides,
        published_sides=next(n for n in count(3) if tangent(n) < 1),
        equation_15_sides=next(n for n in count(3) if points * (tangent(n) - 1) < 1),
        enough=enough,
        too_few=_enclosure(points, enough.sides - 1) if enough.sides > 3 else None,
        closed_form=(least, greatest),
        crossing=_crossing(points, enough.sides),
        circle=circle,
    )
