"""`exactrec.factors`, `exactrec.tree` and `exactrec.predict`."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from sympy import Matrix, diag, eye, sqrt

from exactrec.certify import certified
from exactrec.core.result import Result
from exactrec.core.saved import read_result
from exactrec.errors import InputError, quoted
from exactrec.files.arrays import dataset
from exactrec.files.labels import respelled
from exactrec.subjects.factors import method as reduction
from exactrec.subjects.factors.result import Factors, Method, Rotate
from exactrec.subjects.prediction import method as prediction
from exactrec.subjects.prediction.result import Prediction
from exactrec.subjects.tree import method as trees
from exactrec.subjects.tree.result import Tree


def factors(
    points: Any,
    labels: Any = None,
    *,
    factors: int | None = None,
    variance: Any = None,
    method: Method | None = None,
    rotate: Rotate | None = None,
    positive: Any = None,
    features: Sequence[str] | None = None,
) -> Factors:
    """Find some `factors`, or as many as explain the share `variance`, which is 0.95 unless either is given.

    >>> factors([(11, 9), (-9, -11), (9, 11), (-11, -9)], factors=1).explained
    100/101
    """
    asked = reduction.request(factors, variance, method, rotate)
    return certified(
        reduction.factors(
            dataset(points, labels, positive=positive, features=features), asked
        )
    )


def _turned(result: Factors, rows: Matrix) -> Matrix:
    """Rows that belong to the scores g, made those of the factors f."""
    turn = Matrix(result.rotation) if result.rotation else eye(len(result.factors))
    return turn * diag(*(1 / sqrt(factor.variance) for factor in result.factors)) * rows


def loadings(result: Factors) -> Matrix:
    """The matrix A of (3), exactly, with its square roots.

    >>> A = loadings(factors([(0, 0), (1, 0), (2, 1), (3, 3)], factors=2, method="diagonal"))
    >>> (A.T * A).expand()
    Matrix([
    [         1, sqrt(30)/6],
    [sqrt(30)/6,          1]])
    """
    scales = diag(
        *(1 / sqrt(variance) if variance else 0 for variance in result.variances)
    )
    return (
        _turned(result, Matrix([factor.covariances for factor in result.factors]))
        * scales
    )


def scores(result: Factors, points: Any) -> Matrix:
    """The factors of any rows, by (5), exactly: a row of F for each."""
    data = dataset(points, features=result.problem.features)
    return _turned(result, Matrix(reduction.scores(result, data.points)).T).T


def tree(
    points: Any,
    labels: Any,
    *,
    compact: bool = False,
    factors: int | None = None,
    variance: Any = None,
    method: Method | None = None,
    rotate: Rotate | None = None,
    positive: Any = None,
    features: Sequence[str] | None = None,
) -> Tree:
    """Build a tree of inequalities, on factors if any of their options is given.

    >>> tree([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]).inequalities
    2
    """
    data = dataset(points, labels, positive=positive, features=features)
    return certified(
        trees.tree(
            data, reduction.request(factors, variance, method, rotate), compact=compact
        )
    )


def predict(
    model: Result | str | PathLike[str], points: Any, labels: Any = None
) -> Prediction:
    """Apply a result of `train`, `separate` or `tree`, or its file. A data frame's columns are matched by name.

    >>> predict(tree([179, 170, 40, 37], ["person", "person", "pet", "pet"]), [190]).labels
    ('person',)
    """
    result = (
        read_result(model, *prediction.SOURCES)
        if isinstance(model, str | PathLike)
        else model
    )
    if not isinstance(result, Result):
        raise InputError(f"{quoted(model)} is not a result or its file")
    made = prediction.model_of(certified(result))
    return certified(
        prediction.predict(
            made,
            respelled(dataset(points, labels, features=made.features), made.classes),
        )
    )
