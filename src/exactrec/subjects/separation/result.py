"""The result of `separate`. Patterns count from 1."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset


@dataclass(frozen=True)
class Weighted:
    """A pattern with a positive weight."""

    pattern: int
    weight: Rational


@dataclass(frozen=True)
class Share:
    """A positive weight on the condition "this pattern is on its right side", or "its class beats `rival`"."""

    pattern: int
    rival: str | None
    weight: Rational


@dataclass(frozen=True)
class Margin:
    """The shortest u with y·u·x ≥ 1 on every pattern, so that the margin is γ = 1/‖u‖.

    The duals α prove it: u = Σ α·y·x, and each pattern with a dual has y·u·x = 1.
    """

    squared: Rational
    """γ²."""
    weights: Vector
    """u; under a multi-class rule, the classes' vectors one after another."""
    duals: tuple[Share, ...]


@dataclass(frozen=True, kw_only=True)
class Separation(Result):
    """A plane strictly between the classes, or a point in the convex hulls of both."""

    kind: ClassVar[str] = "separate"
    status: Literal["separable", "inseparable"]
    weights: Vector | None = None
    """Bias first; the score is positive on the positive class and negative on the rest."""
    point: Vector | None = None
    positive_weights: tuple[Weighted, ...] | None = None
    """Convex weights that make `point` from the positive class."""
    negative_weights: tuple[Weighted, ...] | None = None
    margin: Margin | None = None
    """The greatest distance from a plane to the nearest point. The bias comes first and is no part of ‖u‖."""
    margin_asked: bool = field(default=False, compare=False)
    """Whether the margin was asked for, so that a sheet asks for it on any data."""
    problem: Dataset
