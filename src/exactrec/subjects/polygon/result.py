"""The result of `polygon`.

N points fill a circle evenly. At the same density, g(n) = N((n/π)·tan(π/n) − 1) stray
points lie between the circle and the regular n-gon around it. The paper's criterion
(14) asks for g(n) < 1.
"""

from dataclasses import dataclass
from typing import ClassVar

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.problems import Dataset


@dataclass(frozen=True)
class Enclosure:
    """The statement lower < g(sides) < upper."""

    sides: int
    lower: Rational
    upper: Rational
    decimal: Rational  # mpmath's value, with six more places than the bounds.


@dataclass(frozen=True)
class CircleSet:
    """Points on a circle about the origin, against the midpoints of their pairs."""

    # No tree of fewer inequalities separates the classes. So many points are on the
    # circle, and they are the positive class.
    inequalities: int
    radius: Rational
    problem: Dataset


@dataclass(frozen=True, kw_only=True)
class Polygon(Result):
    """The sides of the paper's regular polygon for N points, beside its own count."""

    kind: ClassVar[str] = "polygon"
    points: int  # N.
    sides: int  # The least n ≥ 3 with g(n) < 1.
    published_sides: int  # The least n that meets (16), tan(π/n) < 1.
    equation_15_sides: int  # The least n that meets (15), N(tan(π/n) − 1) < 1.
    enough: Enclosure  # At `sides`, g is below 1.
    too_few: Enclosure | None  # At one side fewer it is above 1. None for a triangle.
    # `sides` lies between ⌊π√((N + 6/5)/3)⌋ + 1 and ⌈π√((N + 5/4)/3)⌉.
    closed_form: tuple[int, int]
    crossing: Rational  # The real n with g(n) = 1, to within 10⁻⁶.
    circle: CircleSet | None = None
