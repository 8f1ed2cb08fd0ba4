"""What every rule with a bias input needs: its inputs, its plane and its start."""

import numpy as np
from sympy import Rational

from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, times
from exactrec.exact.numbers import Vector
from exactrec.exact.weights import Weights, rows_of
from exactrec.subjects.linear.options import Presenting


def augmented(points: Matrix, presenting: Presenting) -> Matrix:
    """The points with their bias input."""
    if presenting.bias == "none":
        return points
    # The bias input p/q joins a row x/d over the denominator q·d.
    top, bottom = presenting.bias_input.p, presenting.bias_input.q
    columns = [times(points.denominators, top), times(points.numerators, bottom)]
    if presenting.bias == "last":
        columns.reverse()
    return Matrix(np.column_stack(columns), times(points.denominators, bottom))


def plane_of(
    weights: Vector, presenting: Presenting, threshold: Rational | int = 0
) -> Vector:
    """The score w·x − threshold, as a constant and then the features' weights."""
    if presenting.bias == "first":
        bias, *normal = weights
    elif presenting.bias == "last":
        *normal, bias = weights
    else:
        bias, normal = 0, list(weights)
    return bias * presenting.bias_input - threshold, *normal


def first_weights(
    start: Weights | None, presenting: Presenting, features: int, vectors: int = 1
) -> Weights:
    """The option `start` if it has the right shape, or zeros if it is not given.

    A rule has one vector of weights, or else one for each class.
    """
    width = features if presenting.bias == "none" else features + 1
    if start is None:
        zeros = (Rational(0),) * width
        return zeros if vectors == 1 else (zeros,) * vectors
    rows = rows_of(start)
    if len(rows) != vectors:
        wanted = "one row of weights"
        if vectors > 1:
            wanted = f"{vectors} rows divided by ';', one for each class"
        raise InputError(f"this needs {wanted}, but has {len(rows)}", option="start")
    for row in rows:
        if len(row) != width:
            bias = " and 1 for the bias" if width > features else ""
            wanted = f"{width} weights ({features} for the features{bias})"
            raise InputError(f"this needs {wanted}, but has {len(row)}", option="start")
    return start
