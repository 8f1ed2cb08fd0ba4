"""The exact maximum margin, by Wolfe's method for the nearest point of a polytope.

The rows y·x fall into groups, and p ranges over the sums of one convex combination
from each group. With one group, the least ‖p‖ is the margin about a plane through the
origin. With a group for each class, it is the distance between the classes' hulls.

The method keeps a few rows, the *support*, and alternates between two questions. Which
weights on the support bring p nearest to the origin? Which other row would bring it
nearer? It runs first in floats, only to guess the support, and then exactly from there.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import progress
from exactrec.exact.integers import from_flint, signs, solved, to_flint
from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.numbers import divided, dot
from exactrec.subjects.linear.certificates import Margin, Share

# Gives the pattern and the rival that a row stands for.
RowName = Callable[[int], tuple[int, str | None]]


class _FloatPolytope:
    """Answers the method's two questions roughly."""

    def __init__(self, rows: Matrix, groups: Integers) -> None:
        floats = rows.floats()
        self.rows = floats / (np.abs(floats).max() or 1)
        self.groups = groups

    def nearest(self, support: list[int]) -> list[Any]:
        """The weights, of any sign, that bring p nearest to the origin."""
        rows, groups = self.rows[support], self.groups[support]
        # p is the sum of one anchor from each group, plus multiples of the edges that
        # lead from an anchor to the other rows of its group.
        _, anchors = np.unique(groups, return_index=True)
        others = np.delete(np.arange(len(support)), anchors)
        edges = rows[others] - rows[anchors[groups[others]]]
        # Find those multiples by least squares, through a QR factorisation.
        columns = np.vstack([edges, rows[anchors].sum(axis=0)]).T
        triangle = np.asarray(np.linalg.qr(columns, mode="r"))[: len(others)]
        weights = np.zeros(len(support))
        weights[others] = np.linalg.solve(triangle[:, :-1], -triangle[:, -1])
        weights[anchors] = 1 - np.bincount(groups, weights)
        return list(weights)

    def entering(self, support: list[int], weights: list[Any]) -> int | None:
        """The row that lies lowest along p, if it is below its group's support."""
        shares = np.array(weights)
        heights = self.rows @ (shares @ self.rows[support])
        levels = np.bincount(self.groups[support], shares * heights[support])
        heights -= levels[self.groups]
        row = int(heights.argmin())
        clearly_below = heights[row] < -1e-9 * levels.sum()
        return row if clearly_below and row not in support else None


class _ExactPolytope:
    """Answers the same two questions exactly."""

    def __init__(self, rows: Matrix, groups: Integers) -> None:
        self.width, self.group_count = rows.width, int(groups.max()) + 1
        # Each row is extended by a 1 in a column for its group.
        ones = np.eye(self.group_count, dtype=np.int64)[groups]
        extended = np.column_stack([rows.numerators, ones * rows.denominators[:, None]])
        self.rows = Matrix(extended, rows.denominators)
        self.floats = self.rows.floats()

    def nearest(self, support: list[int]) -> list[Any]:
        """The weights. It also sets p, which is `point` over `denominator`."""
        rows, ones = np.hsplit(self.rows.numerators[support], [self.width])
        # Lagrange's conditions: the rows of a group have the same height along p, and
        # their weights add up to 1. The unknowns are the weights and −(the heights).
        gram = from_flint(to_flint(rows) * to_flint(rows.T))
        corner = np.zeros((self.group_count, self.group_count), dtype=object)
        conditions = np.block([[gram, ones], [ones.T, corner]])
        right = np.array([[0]] * len(support) + [[1]] * self.group_count)
        solution, self.denominator = solved(conditions, right)
        weights, levels = np.split(solution[:, 0], [len(support)])
        self.point: list[int] = (weights @ rows).tolist()
        # On an extended row, this plane gives the height above its group's support.
        self.plane: list[int] = self.point + levels.tolist()
        weights = weights * self.rows.denominators[support]
        return list(divided(weights, self.denominator))

    def entering(self, support: list[int], weights: list[Any]) -> int | None:
        """A row below its group's support. Floats only choose among such rows."""
        below = np.flatnonzero(signs(self.rows.numerators, self.plane) < 0)
        if not len(below):
            return None
        largest = max(map(abs, self.plane))
        heights = self.floats[below] @ [value / largest for value in self.plane]
        return int(below[heights.argmin()])


def _descend(
    polytope: _FloatPolytope | _ExactPolytope, support: list[int], steps: Iterable[int]
) -> list[Any]:
    """Change `support` in place into that of the nearest point. Return its weights."""
    # Any positive weights will do, until the first target that is positive too.
    weights: list[Any] = [1] * len(support)
    for step in steps:
        progress.tell("support changes", step)
        target = polytope.nearest(support)
        if min(target) > 0:
            # The target is in the polytope. Take in a row that improves on it, if any.
            row = polytope.entering(support, target)
            if row is None:
                break
            support.append(row)
            weights = [*target, 0]
        else:
            # Go towards the target until a weight reaches 0, and drop that row.
            pairs = list(zip(weights, target, strict=True))
            reach, leaving = min(
                (now / (now - goal) if now else 0, place)
                for place, (now, goal) in enumerate(pairs)
                if not goal > 0
            )
            weights = [now + reach * (goal - now) for now, goal in pairs]
            del support[leaving], weights[leaving]
    return target


@np.errstate(all="ignore")
def _margin(rows: Matrix, groups: Integers, name: RowName) -> Margin:
    """The shortest u, and its duals, for rows in groups that count from 0."""
    one_of_each = np.unique(groups, return_index=True)[1].tolist()
    # Floats guess the support. If they break down, what they have so far is the guess.
    support = list(one_of_each)
    with suppress(np.linalg.LinAlgError, IndexError):
        _descend(_FloatPolytope(rows, groups), support, range(100 + 30 * rows.width))
    polytope = _ExactPolytope(rows, groups)
    try:
        weights = _descend(polytope, support, count())
    except ZeroDivisionError:
        # The guessed rows were not affinely independent, so start afresh.
        support = one_of_each
        weights = _descend(polytope, support, count())
    # With k groups the margin is ‖p‖/k. Then u and the duals are p and its weights,
    # each times k/‖p‖².
    length = sum(value * value for value in polytope.point)
    factor = Rational(polytope.group_count * polytope.denominator**2, length)
    duals = sorted(zip(support, weights, strict=True))
    return Margin(
        squared=1 / (factor * polytope.group_count),
        weights=tuple(factor / polytope.denominator * x for x in polytope.point),
        duals=tuple(Share(*name(row), factor * weight) for row, weight in duals),
    )


def margin_through_origin(rows: Matrix, name: RowName) -> Margin:
    """The shortest u with row·u ≥ 1 on every row. Such a u must exist."""
    return _margin(rows, np.zeros(len(rows), dtype=np.int64), name)


def margin_with_free_bias(points: Matrix, labels: Integers) -> Margin:
    """The plane furthest from the nearest point of separable classes labelled ±1."""
    signed = Matrix(points.numerators * labels[:, None], points.denominators)
    margin = _margin(signed, (1 - labels) // 2, lambda row: (row + 1, None))
    # A pattern with a dual has the score y, which settles the bias.
    row = margin.duals[0].pattern - 1
    bias = int(labels[row]) - dot(margin.weights, points[row])
    return replace(margin, weights=(bias, *margin.weights))
