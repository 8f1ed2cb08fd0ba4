"""The result of `factors`. Rows and columns count from 1.

Notation: x is a row of the table, μ the means, and C the covariance matrix, with the number of rows as divisor.
A factor's *score* g = weights·(x − μ) is rational. The paper's factor is f = g/√variance.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.certificates import Weighted

Method = Literal["principal", "diagonal"]
Rotate = Literal["varimax"]

PLACES = 12
"""Decimal places of a principal direction in standardised units, and of a rounded loading."""


@dataclass(frozen=True)
class Factor:
    """One factor before any rotation."""

    direction: Vector
    """u: a pivot column's unit vector, or a solution of C·u = λ·diag(C)·u rounded to decimals."""
    mixing: Vector
    """The multiples of the earlier directions that make this score uncorrelated with the earlier scores."""
    weights: Vector
    """u plus those multiples: a column of the fixed matrix that maps any row to its scores."""
    variance: Rational
    covariances: Vector
    """Of the score with each feature. A loading is a covariance over the root of both variances."""
    share: Rational
    """The part of the standardised features' variance that this factor explains."""


@dataclass(frozen=True)
class Dependence:
    """A column that is a constant plus a combination of the earlier independent columns."""

    column: int
    coefficients: Vector | None
    """One for each of those columns. None once they number one less than the rows, when no column can be new."""


@dataclass(frozen=True)
class Evidence:
    """A `Separation` without its problem."""

    status: Literal["separable", "inseparable"]
    weights: Vector | None
    point: Vector | None
    positive_weights: tuple[Weighted, ...] | None
    negative_weights: tuple[Weighted, ...] | None


@dataclass(frozen=True)
class Separability:
    """Whether a plane separates a class from the rest: in the features, and then in the values u·x."""

    label: str
    before: Evidence
    after: Evidence | None
    """None where it must agree with `before`: that is inseparable, or no factor was left out."""

    @property
    def lost(self) -> bool:
        return self.after is not None and self.after.status == "inseparable"


@dataclass(frozen=True, kw_only=True)
class Reduction:
    """The factors of a table, and what they lose."""

    method: Method
    asked_factors: int | None
    asked_share: Rational | None
    rank: int
    explained: Rational
    """The sum of the factors' shares."""
    precision: int | None
    """Each principal direction v, standardised and of length 1, has ‖R·v − λ·v‖ ≤ 10^−precision."""
    rounded_loadings: tuple[Vector, ...]
    """A, a row for each factor, after any rotation and within 10^−`PLACES` of the true value."""
    rotate: Rotate | None
    rotation: tuple[Vector, ...] | None
    """T, exactly orthogonal: the rotated factors are T·f."""
    constant: tuple[int, ...]
    dependent: tuple[Dependence, ...]
    merged: tuple[tuple[int, ...], ...]
    """Each group of rows that get the same scores although they differ in point and in class."""
    separability: tuple[Separability, ...]
    means: Vector
    variances: Vector
    factors: tuple[Factor, ...]


@dataclass(frozen=True, kw_only=True)
class Factors(Reduction, Result):
    """The result of `factors`."""

    kind: ClassVar[str] = "factors"
    problem: Dataset
