"""The result of `polygon`.

N points fill a circle evenly. At the same density, g(n) = N((n/π)·tan(π/n) − 1) stray points lie between the circle
and the regular n-gon around it, and the paper's criterion (14) asks for g(n) < 1.
"""

from dataclasses import dataclass
from typing import ClassVar

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.problems import Dataset


@dataclass(frozen=True)
class Enclosure:
    """lower < g(sides) < upper."""

    sides: int
    lower: Rational
    upper: Rational
    decimal: Rational
    """mpmath's value, rounded to more places than the bounds have."""


@dataclass(frozen=True)
class CircleSet:
    """Points on a circle about the origin, which are the positive class, against the midpoints of all their pairs."""

    inequalities: int
    """No tree of fewer linear tests separates the classes. It is also the number of points on the circle."""
    radius: Rational
    problem: Dataset


@dataclass(frozen=True, kw_only=True)
class Polygon(Result):
    """The sides of the paper's regular polygon for N points, beside its own count."""

    kind: ClassVar[str] = "polygon"
    points: int
    """N."""
    sides: int
    """The least n ≥ 3 with g(n) < 1."""
    published_sides: int
    """The paper's answer: the least n that meets (16), tan(π/n) < 1."""
    equation_15_sides: int
    """The least n that meets (15) as printed, N(tan(π/n) − 1) < 1."""
    enough: Enclosure
    """At `sides`, below 1."""
    too_few: Enclosure | None
    """At `sides` − 1, above 1. None for a triangle."""
    closed_form: tuple[int, int]
    """⌊π√((N + 6/5)/3)⌋ + 1 and ⌈π√((N + 5/4)/3)⌉, between which `sides` lies."""
    crossing: Rational
    """The real n with g(n) = 1, as mpmath finds it, to within 10⁻⁶."""
    circle: CircleSet | None = None
