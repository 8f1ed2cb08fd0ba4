"""The sides of the polygon that the paper puts around N points, by its own criterion (14).

With g(n) = N((n/π)·tan(π/n) − 1), the answer is the least n ≥ 3 with g(n) < 1. The closed form leaves one or two
candidates, and ball arithmetic chooses between them. Since π is transcendental, no value that is rounded here is
rational, so that doubling the precision always decides in the end.
"""

from collections.abc import Callable
from itertools import count

import mpmath
from flint import arb, ctx, fmpq
from sympy import Rational

from exactrec.errors import CheckError, InputError
from exactrec.subjects.polygon.circle import circle_set
from exactrec.subjects.polygon.result import Enclosure, Polygon

_PLACES = 6


def floor_of(value: Callable[[], arb]) -> int:
    """The integer part of a number that is not an integer, from a function that encloses it at flint's precision."""
    bits = 64
    while True:
        with ctx.workprec(bits):
            found = value().floor().unique_fmpz()
        if found is not None:
            return int(found)
        bits *= 2


def tangent(sides: int) -> arb:
    """A ball around tan(π/n), which is exact at n = 4."""
    return arb(1) if sides == 4 else (arb.pi() / sides).tan()


def excess(sides: int) -> arb:
    """A ball around the share by which the n-gon's area exceeds its circle's."""
    return sides * tangent(sides) / arb.pi() - 1


def closed_form(points: int) -> tuple[int, int]:
    """The least and the greatest number of sides that the two-sided bound allows.

    >>> closed_form(100), closed_form(952)
    ((19, 19), (56, 57))
    """

    def above(shift: fmpq) -> int:
        return floor_of(lambda: arb.pi() * arb((points + shift) / 3).sqrt()) + 1

    return above(fmpq(6, 5)), above(fmpq(5, 4))


def _strays(points: int, sides: mpmath.mpf) -> mpmath.mpf:
    return points * (sides / mpmath.pi * mpmath.tan(mpmath.pi / sides) - 1)


def _rounded(value: mpmath.mpf, scale: int) -> Rational:
    return Rational(int(mpmath.nint(value * scale)), scale)


def _enclosure(points: int, sides: int, scale: int = 0) -> Enclosure:
    """Neighbouring decimals around g(n), with enough places to lie on one side of 1."""
    scale = scale or 10 ** (len(str(sides)) + _PLACES)
    below = floor_of(lambda: points * scale * excess(sides))
    if scale in (below, below + 1):
        return _enclosure(points, sides, scale * 10**_PLACES)
    with mpmath.workprec(points.bit_length() + scale.bit_length() + 128):
        decimal = _rounded(_strays(points, mpmath.mpf(sides)), scale * 10**_PLACES)
    return Enclosure(sides, Rational(below, scale), Rational(below + 1, scale), decimal)


def _crossing(points: int, sides: int) -> Rational:
    """Solve g(n) = 1 with mpmath, which shares nothing with flint, and require it to agree with `sides`."""
    with mpmath.workprec(3 * points.bit_length() + 128):
        guess = mpmath.pi * mpmath.sqrt(mpmath.mpf(points + 1) / 3)
        root = mpmath.findroot(lambda n: _strays(points, n) - 1, guess, verify=False)
        if int(mpmath.floor(root)) + 1 != sides:
            raise CheckError(
                f"mpmath puts g(n) = 1 at n = {mpmath.nstr(root, 20)}, against {sides} sides"
            )
        return _rounded(root, 10**_PLACES)


def polygon(points: int | None, circle: int | None = None) -> Polygon:
    """Count the sides for N ≥ 1 points, and build the set with `circle` outer points, whose inner ones are N if None.

    >>> found = polygon(1000)
    >>> found.published_sides, found.sides
    (5, 58)
    """
    built = circle_set(circle) if circle else None
    if points is None:
        if built is None:
            raise InputError("give the number of points N, or --circle M")
        points = len(built.problem.points) - built.inequalities
    ends = closed_form(points)
    enough = next(
        found for n in count(ends[0]) if (found := _enclosure(points, n)).upper < 1
    )
    return Polygon(
        points=points,
        sides=enough.sides,
        published_sides=next(n for n in count(3) if tangent(n) < 1),
        equation_15_sides=next(n for n in count(3) if points * (tangent(n) - 1) < 1),
        enough=enough,
        too_few=_enclosure(points, enough.sides - 1) if enough.sides > 3 else None,
        closed_form=ends,
        crossing=_crossing(points, enough.sides),
        circle=built,
    )
