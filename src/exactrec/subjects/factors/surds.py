"""The paper's matrices A and F, with their square roots."""

from typing import Any

from sympy import Matrix, diag, eye, sqrt

from exactrec.files.arrays import dataset
from exactrec.subjects.factors.result import Factors


def _as_factors(result: Factors, rows: Matrix) -> Matrix:
    """Scale and rotate rows that belong to the scores g into those of the factors f."""
    rotation = Matrix(result.rotation) if result.rotation else eye(len(result.factors))
    scales = [1 / sqrt(factor.variance) for factor in result.factors]
    return rotation * diag(*scales) * rows


def loadings(result: Factors) -> Matrix:
    """The matrix A of (3), exactly.

    >>> import exactrec
    >>> points = [(0, 0), (1, 0), (2, 1), (3, 3)]
    >>> A = loadings(exactrec.factors(points, factors=2, method="diagonal"))
    >>> (A.T * A).expand()
    Matrix([
    [         1, sqrt(30)/6],
    [sqrt(30)/6,          1]])
    """
    covariances = Matrix([factor.covariances for factor in result.factors])
    scales = [1 / sqrt(variance) if variance else 0 for variance in result.variances]
    return _as_factors(result, covariances) * diag(*scales)


def scores(result: Factors, points: Any) -> Matrix:
    """The factors of any rows, by (5), exactly: a row of F for each."""
    data = dataset(points, features=result.problem.features)
    centred = Matrix(list(data.points)) - Matrix([result.means] * len(data.points))
    weights = Matrix([factor.weights for factor in result.factors])
    return _as_factors(result, weights * centred.T).T
