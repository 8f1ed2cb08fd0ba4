"""The exact maximum margin, by Wolfe's method for the point of a polytope nearest to the origin.

The rows y·x fall into groups, and p ranges over sums of one convex combination from each group. With one group, ‖p‖
at its least is the margin about a plane through the origin; with a group for each class it is the distance between
the hulls. The method runs first in floats, only to guess the support, and then exactly from that guess.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import progress
from exactrec.exact.integers import from_flint, signs, solved, to_flint
from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.numbers import dot
from exactrec.subjects.linear.certificates import Margin, Share


class _Rough:
    """The two steps of the method, in floats."""

    def __init__(self, rows: Matrix, groups: Integers) -> None:
        floats = rows.floats()
        self.rows, self.groups = floats / (np.abs(floats).max() or 1), groups

    def nearest(self, support: list[int]) -> list[Any]:
        """Weights, of any sign, of the point nearest to the origin in the support's affine hull."""
        groups = self.groups[support]
        _, anchors = np.unique(groups, return_index=True)
        others = np.delete(np.arange(len(support)), anchors)
        rows = self.rows[support]
        spans = np.vstack(
            [rows[others] - rows[anchors[groups[others]]], rows[anchors].sum(axis=0)]
        )
        triangle = np.asarray(np.linalg.qr(spans.T, mode="r"))[: len(others)]
        weights = np.zeros(len(support))
        weights[others] = np.linalg.solve(triangle[:, :-1], -triangle[:, -1])
        weights[anchors] = 1 - np.bincount(groups, weights)
        return list(weights)

    def entering(self, support: list[int], weights: list[Any]) -> int | None:
        """The row furthest on the origin's side of its group's supporting plane."""
        heights = self.rows @ (np.array(weights) @ self.rows[support])
        levels = np.bincount(self.groups[support], np.array(weights) * heights[support])
        heights -= levels[self.groups]
        row = int(heights.argmin())
        return (
            row if heights[row] < -1e-9 * levels.sum() and row not in support else None
        )


class _Exact:
    """The same two steps, exactly. After `nearest`, p is `point / denominator`."""

    def __init__(self, rows: Matrix, groups: Integers) -> None:
        self.rows, self.group_count = rows, int(groups.max()) + 1
        membership = (
            np.eye(self.group_count, dtype=np.int64)[groups]
            * rows.denominators[:, None]
        )
        self.extended = np.column_stack([rows.numerators, membership])
        self.rough = Matrix(self.extended, rows.denominators).floats()

    def nearest(self, support: list[int]) -> list[Any]:
        chosen, size, width = self.extended[support], len(support), self.rows.width
        numerators = to_flint(chosen[:, :width])
        square = np.zeros((size + self.group_count,) * 2, dtype=object)
        square[:size, :size] = from_flint(numerators * numerators.transpose())
        square[:size, size:], square[size:, :size] = (
            chosen[:, width:],
            chosen[:, width:].T,
        )
        solution, self.denominator = solved(
            square, np.array([[0]] * size + [[1]] * self.group_count)
        )
        self.point: list[int] = (solution[:size, 0] @ chosen[:, :width]).tolist()
        self.plane: list[int] = self.point + solution[size:, 0].tolist()
        return [
            Rational(w, self.denominator)
            for w in solution[:size, 0] * self.rows.denominators[support]
        ]

    def entering(self, support: list[int], weights: list[Any]) -> int | None:
        below = np.flatnonzero(signs(self.extended, self.plane) < 0)
        if not len(below):
            return None
        largest = max(map(abs, self.plane))
        return int(
            below[
                (self.rough[below] @ [value / largest for value in self.plane]).argmin()
            ]
        )


def _descend(
    space: _Rough | _Exact, support: list[int], most: int | None = None
) -> list[Any]:
    """Change `support` in place into that of the nearest point, and return its weights."""
    weights: list[Any] = [Rational(1, len(support))] * len(
        support
    )  # only ratios within the line search matter
    for step in count():
        progress.tell("support changes", step)
        target = space.nearest(support)
        if step == most:
            break
        if min(target) > 0:
            if (row := space.entering(support, target)) is None:
                break
            support.append(row)
            weights = [*target, 0]
            continue
        pairs = list(zip(weights, target, strict=True))
        reach, leaving = min(
            (w / (w - t) if w else 0, i) for i, (w, t) in enumerate(pairs) if not t > 0
        )
        weights = [w + reach * (t - w) for w, t in pairs]
        del support[leaving], weights[leaving]
    return target


def _margin(
    rows: Matrix, groups: Integers, name: Callable[[int], tuple[int, str | None]]
) -> Margin:
    first = np.unique(groups, return_index=True)[1].tolist()
    support = list(first)
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError, IndexError):
        _descend(_Rough(rows, groups), support, 100 + 30 * rows.width)
    with np.errstate(all="ignore"):
        space = _Exact(rows, groups)
        try:
            weights = _descend(space, support)
        except ZeroDivisionError:  # the guess was not affinely independent
            weights = _descend(space, support := first)
    length = sum(value * value for value in space.point)
    factor = Rational(space.group_count * space.denominator**2, length)
    return Margin(
        squared=1 / (factor * space.group_count),
        weights=tuple(
            Rational(space.group_count * space.denominator * value, length)
            for value in space.point
        ),
        duals=tuple(
            Share(*name(row), weight * factor)
            for row, weight in sorted(zip(support, weights, strict=True))
        ),
    )


def margin_through_origin(
    rows: Matrix, name: Callable[[int], tuple[int, str | None]]
) -> Margin:
    """The shortest u with row·u ≥ 1 on every row; one must exist. `name` gives a row's pattern and rival."""
    return _margin(rows, np.zeros(len(rows), dtype=np.int64), name)


def margin_with_free_bias(points: Matrix, labels: Integers) -> Margin:
    """The plane furthest from the nearest point of two separable classes, labelled ±1."""
    signed = Matrix(points.numerators * labels[:, None], points.denominators)
    found = _margin(signed, (1 - labels) // 2, lambda row: (row + 1, None))
    row = found.duals[0].pattern - 1
    return Margin(
        found.squared,
        (int(labels[row]) - dot(found.weights, points[row]), *found.weights),
        found.duals,
    )
