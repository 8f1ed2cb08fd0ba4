"""Weights on patterns, which prove a margin or that there is no plane.

Patterns count from 1.
"""

from dataclasses import dataclass

from sympy import Rational

from exactrec.exact.numbers import Vector


@dataclass(frozen=True)
class Weighted:
    """A pattern with a positive weight."""

    pattern: int
    weight: Rational


@dataclass(frozen=True)
class Share:
    """A positive weight on the condition that a pattern leads.

    With one plane it must lie on its own side. With a plane for each class, its own
    class must score higher than `rival`.
    """

    pattern: int
    rival: str | None
    weight: Rational


@dataclass(frozen=True)
class Margin:
    """The shortest u with y·u·x ≥ 1 on every pattern. The margin is γ = 1/‖u‖.

    The duals α prove it: u = Σ α·y·x, and each pattern with a dual has y·u·x = 1.
    """

    squared: Rational  # γ²
    weights: Vector  # u. With several classes, their vectors follow one another.
    duals: tuple[Share, ...]
