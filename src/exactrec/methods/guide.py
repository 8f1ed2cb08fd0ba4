"""A floating-point search that proposes substitutions. Nothing that it finds is believed until made exactly.

It is the dual simplex method on an arbitrary cost, which serves only to keep the search from wandering. It keeps the
inverse of the tight rows, looks at a working set of the most violated rows, and picks among the worst of those by
steepest edge.
"""

import numpy as np
from numpy.typing import NDArray

from exactrec import progress
from exactrec.matrix import Floats, Integers, magnitude

_TOLERANCE = 1e-9
_CANDIDATES = 20
_FAR = 1e12  # a slack this large is as good as infinite
_STRICTNESS = 1e-5  # stands for ε


def _within_range(rows: Integers) -> Floats:
    """The rows as floats, up to positive scales of rows and columns, whatever the size of the integers."""
    if rows.dtype != object or magnitude(rows).bit_length() < 300:
        return rows.astype(np.float64)
    bits = np.asarray(np.frompyfunc(int.bit_length, 1, 1)(rows), dtype=np.int64)
    shifts = np.maximum(bits - 60, 0)
    leading, _ = np.frexp((rows >> shifts.astype(object)).astype(np.float64))
    exponents = np.ma.masked_array(bits.astype(np.float64), bits == 0)
    for _ in range(2):
        exponents -= exponents[:, :-2].mean(axis=1).filled(0)[:, None]
        exponents -= exponents.mean(axis=0).filled(0)
    exponents -= exponents[:, :-2].max(axis=1).filled(0)[:, None]
    if (violated := leading[:, -2] > 0).any():
        exponents[:, -2] -= exponents[violated, -2].max()
    return np.ldexp(leading, np.clip(exponents.filled(0), -300, 300).astype(np.int64))


def _inverse_root(squares: Floats) -> Floats:
    return 1 / np.sqrt(np.where(squares > 0, squares, 1))


def _equilibrated(rows: Integers) -> tuple[Floats, Floats]:
    """Coefficients with columns of like size and rows of length 1, and bounds whose largest violation is 1."""
    floats = _within_range(rows)
    given = floats[:, :-2]
    squares = given * given
    lengths = squares @ np.ones(squares.shape[1])
    column_scales = _inverse_root(_inverse_root(lengths) ** 2 @ squares)
    row_scales = _inverse_root(squares @ column_scales**2)
    coefficients = np.multiply(given, column_scales, out=squares)
    coefficients *= row_scales[:, None]
    bounds, strictness = floats[:, -2] * row_scales, floats[:, -1] * row_scales
    strictness /= np.abs(strictness).max() or 1
    if (worst := bounds.max()) > 0:
        return coefficients, np.maximum(bounds / worst, -_FAR) + _STRICTNESS * strictness
    return coefficients, np.where(bounds < 0, -_FAR, strictness)


class Search:
    """The search from one exact state: `rows` are (a, b, e) in its variables, and `free` marks the free ones."""

    def __init__(self, rows: Integers, free: NDArray[np.bool_]) -> None:
        with np.errstate(all="ignore"):
            self._coefficients, self._bounds = _equilibrated(rows)
        width = len(free)
        self._free = free.astype(np.float64)
        self._free_left = int(free.sum())
        self._costs = (1 + np.arange(width) * 0.6180339887 % 1) * ~free  # unequal, so that ratios seldom tie
        self._edges = np.eye(width)  # row j: how the point moves as the variable in column j grows
        self._point = np.zeros(width)
        self._working_size = 200 + 6 * width

    def run(self, kept: NDArray[np.bool_]) -> tuple[list[tuple[int, int]], int | None]:
        """Go on until no kept row seems violated or one seems stuck. Return the pivots made, and that row."""
        pivots: list[tuple[int, int]] = []
        bounds = np.where(kept, self._bounds, -np.inf)
        width = len(self._point)
        with np.errstate(all="ignore"):
            while len(pivots) < 500 + 60 * width:
                violations = bounds - self._coefficients @ self._point
                if not violations.max() > _TOLERANCE:
                    break
                working = np.arange(len(bounds))
                if len(bounds) > 3 * self._working_size:
                    working = violations.argpartition(-self._working_size)[-self._working_size :]
                made = len(pivots)
                stuck = self._work(working, bounds[working], pivots, min(3 + made, 10 + width // 2))
                if stuck is not None or len(pivots) == made:
                    return pivots, stuck
                progress.tell("substitutions", len(pivots))
        return pivots, None

    def _work(self, working: Integers, bounds: Floats, pivots: list[tuple[int, int]], most: int) -> int | None:
        """Make at most `most` pivots among the working rows. Return a row that seems stuck."""
        whole = len(working) == len(self._bounds)
        coefficients = self._coefficients if whole else self._coefficients[working]
        first = max(0, len(working) - _CANDIDATES)
        for _ in range(most):
            violations = bounds - coefficients.dot(self._point)
            candidates = violations.argpartition(first)[first:]
            amounts = violations[candidates]
            current = coefficients.take(candidates, axis=0).dot(self._edges.T)
            lengths = np.sqrt(np.vecdot(current, current) + 1e-30)
            best = ((amounts - _TOLERANCE) / lengths).argmax()
            if not amounts[best] > _TOLERANCE:
                break
            row = int(working[candidates[best]])
            column = self._column(current[best], _TOLERANCE * max(1.0, lengths[best]))
            if column is None:
                return row
            self._pivot(current[best], column, amounts[best])
            pivots.append((row, column))
        return None

    def _column(self, current: Floats, noise: float) -> int | None:
        """The free variable with the largest coefficient, else the column that keeps every cost positive."""
        if self._free_left:
            sizes = np.abs(current * self._free)
            if sizes[column := int(sizes.argmax())] > noise:
                return column
        gains = (current - noise) / (self._costs + 1e-9)
        column = int(gains.argmax())
        return column if gains[column] > 0 else None

    def _pivot(self, current: Floats, column: int, violation: float) -> None:
        edge = self._edges[column] / current[column]
        self._point += violation * edge
        self._edges -= current[:, None].dot(edge[None, :])
        self._edges[column] = edge
        if self._free[column]:
            self._free[column] = 0
            self._free_left -= 1
            self._costs[column] = 1 + column * 0.6180339887 % 1
        else:
            ratio = self._costs[column] / current[column]
            self._costs -= ratio * current
            np.maximum(self._costs, 0, out=self._costs)
            self._costs[column] = ratio
