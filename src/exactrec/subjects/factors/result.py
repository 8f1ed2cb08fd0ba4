"""The result of `factors`. Rows and columns count from 1.

Here x is a row of the table, μ the means, and C the covariance matrix, with the number
of rows as divisor. A factor's *score* g = weights·(x − μ) is rational. The paper's
factor is f = g/√variance.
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

# The decimal places of a standardised principal direction, and of a rounded loading.
PLACES = 12


@dataclass(frozen=True)
class Factor:
    """One factor before any rotation."""

    # u: a feature's unit vector, or a rounded solution of C·u = λ·diag(C)·u.
    direction: Vector
    # The multiples of the earlier directions that leave the scores uncorrelated.
    mixing: Vector
    # u plus those multiples: a column of the fixed matrix that maps a row to scores.
    weights: Vector
    variance: Rational
    # The score's covariance with each feature. Over both deviations, it is a loading.
    covariances: Vector
    # The part of the standardised features' variance that this factor explains.
    share: Rational


@dataclass(frozen=True)
class Dependence:
    """A column that is a constant plus a combination of earlier independent columns."""

    column: int
    # One for each of those columns. It is None once they number one less than the
    # rows, since no further column can then be independent.
    coefficients: Vector | None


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
    """Whether a plane separates a class from the rest, in x and then in the u·x."""

    label: str
    before: Evidence
    # None where it must agree: `before` is inseparable, or no factor was left out.
    after: Evidence | None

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
    explained: Rational  # The sum of the factors' shares.
    # Each principal direction v, standardised and of length 1, has
    # ‖R·v − λ·v‖ ≤ 10^−precision, where R is the correlation matrix.
    precision: int | None
    # The matrix A, a row for each factor, after any rotation and to `PLACES` decimals.
    rounded_loadings: tuple[Vector, ...]
    rotate: Rotate | None
    # The matrix T, which is exactly orthogonal. The rotated factors are T·f.
    rotation: tuple[Vector, ...] | None
    constant: tuple[int, ...]
    dependent: tuple[Dependence, ...]
    # The groups of rows that get the same scores, though they differ in x and in class.
    merged: tuple[tuple[int, ...], ...]
    separability: tuple[Separability, ...]
    means: Vector
    variances: Vector
    factors: tuple[Factor, ...]


@dataclass(frozen=True, kw_only=True)
class Factors(Reduction, Result):
    """The result of `factors`."""

    kind: ClassVar[str] = "factors"
    problem: Dataset
