"""A floating-point search that proposes substitutions. Nothing that it finds is believed until made exactly.

It is the dual simplex method on an arbitrary cost, which serves only to keep the search from wandering, and it picks
rows by steepest edge. A small system is held as a whole tableau. Of a large one the tableau holds the unknowns, and a
few of the worst rows at a time, drawn from a pool of the most violated. At first its cost is also the length of each
edge, so that every move is the shortest. That takes fewer pivots, but might go round for ever.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrec import progress
from exactrec.exact.matrix import Floats, Integers

_TOLERANCE = 1e-9
_SMALL = 27_000  # the most coefficients of a small system, with 30 for the upkeep of each row
_CANDIDATES, _TURNS = 24, 2  # rows drawn at a time, and pivots made among them
_FAR = 1e12  # a slack this large is as good as infinite
_DROPPED = 1e100  # the slack of an excluded row
_STRICTNESS = 1e-5  # stands for ε


def within_range(rows: Integers) -> Floats:
    """The rows as floats, up to positive scales of rows and columns, whatever the size of the integers."""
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


def _scales(floats: Floats) -> tuple[Floats, Floats]:
    """Factors that give the coefficients columns of like size and rows of length 1. That of b is 1."""
    squares, columns = floats * floats, np.ones(floats.shape[1])
    columns[-2:] = 0
    lengths = squares.dot(columns)
    columns *= _inverse_root((1 / (lengths + (lengths == 0))).dot(squares))
    rows = _inverse_root(squares.dot(columns * columns))
    columns[-2] = 1
    return rows, columns[:-1]


def _bounds(floats: Floats, row_scales: Floats) -> Floats:
    """b + e·ε, at a scale where the largest violation is 1."""
    bounds, strictness = floats[:, -2] * row_scales, floats[:, -1] * row_scales
    if largest := np.abs(strictness).max():
        strictness /= largest
    if (worst := bounds.max()) > 0:
        bounds = np.maximum(bounds / worst, -_FAR)
        return np.asarray(bounds + _STRICTNESS * strictness if largest else bounds)
    return np.where(bounds < 0, -_FAR, strictness)


def _cost(column: Any) -> Any:
    """Unequal, so that ratios seldom tie."""
    return 1 + column * 0.6180339887 % 1


class Search:
    """The search from one exact state: `rows` are (a, b, e) in its variables, and `free` marks the free ones.

    A row of the tableau is its coefficients and then its violation. Below the rows come the costs and, for a large
    system, each unknown in the same form and the row (0, …, 0, 1), which together turn any row into the current one.
    """

    def __init__(self, rows: Floats, free: NDArray[np.bool_]) -> None:
        width, self._small = (
            len(free),
            len(rows) * (len(free) + 30) <= _SMALL or len(rows) <= _CANDIDATES,
        )
        height = len(rows) if self._small else _CANDIDATES
        self._tableau = np.zeros(
            (height + 1 + (0 if self._small else width + 1), width + 1)
        )
        self._rows, self._costs, self._unknowns = (
            self._tableau[:height],
            self._tableau[height, :-1],
            self._tableau[height + 1 :],
        )
        self._costs[:] = _cost(np.arange(width)) * ~free
        self._free, self._free_left = free.astype(np.float64), np.count_nonzero(free)
        self._given = rows
        self._pivots: list[tuple[int, int]] = []
        self._greedy, self._ones = 0 if self._small else 12 * width, np.ones(width)
        with np.errstate(all="ignore"):
            self._row_scales, self._column_scales = _scales(self._given)
            self._bounds = _bounds(self._given, self._row_scales)
            if self._small:
                self._rows[:] = self._scaled()
            else:
                np.fill_diagonal(self._unknowns, 1)

    def _scaled(self, chosen: Integers | None = None) -> Floats:
        """Rows as the tableau would have held them at first."""
        given = self._given if chosen is None else self._given.take(chosen, axis=0)
        part = slice(None) if chosen is None else chosen
        rows: Floats = self._row_scales[part, None].dot(self._column_scales[None])
        rows *= given[:, :-1]
        rows[:, -1] = self._bounds[part]
        return rows

    def run(self, kept: NDArray[np.bool_]) -> tuple[list[tuple[int, int]], int | None]:
        """Go on until no kept row seems violated or one seems stuck. Return the pivots made, and that row."""
        self._pivots, most = [], 500 + 60 * len(self._costs)
        with np.errstate(all="ignore"):
            (self._rows[:, -1] if self._small else self._bounds)[~kept] = -_DROPPED
            return self._pivots, self._work(
                range(len(kept)), most
            ) if self._small else self._in_pools(most)

    def _in_pools(self, most: int) -> int | None:
        width, size, unknowns = len(self._costs), len(self._bounds), self._unknowns
        pooled, scales = 200 + 6 * width, self._column_scales
        pool, rows = (
            np.arange(size),
            self._scaled() if size <= 3 * pooled else self._rows,
        )
        while (made := len(self._pivots)) < most:
            if size > 3 * pooled:
                violations = (
                    self._given[:, :-2] @ (unknowns[:-1, -1] * scales[:-1])
                ) * self._row_scales + self._bounds
                pool = violations.argpartition(-pooled)[-pooled:]
                rows = self._scaled(pool)
            while len(self._pivots) < made + min(3 + made, 10 + width // 2):
                chosen, before = (
                    rows.dot(unknowns[:, -1]).argpartition(-_CANDIDATES)[-_CANDIDATES:],
                    len(self._pivots),
                )
                rows.take(chosen, axis=0).dot(unknowns, self._rows)
                if (stuck := self._work(pool[chosen], _TURNS)) is not None:
                    return stuck
                if len(self._pivots) == before:
                    break
            if len(self._pivots) == made:
                break
            progress.tell("substitutions", len(self._pivots))
        return None

    def _work(self, names: Integers | range, most: int) -> int | None:
        """Make at most `most` pivots among the tableau's rows. Return a row that seems stuck."""
        tableau, rows = self._tableau, self._rows
        coefficients, violations = rows[:, :-1], rows[:, -1]
        for _ in range(most):
            lengths = np.sqrt(np.vecdot(coefficients, coefficients) + 1e-30)
            best = ((violations - _TOLERANCE) / lengths).argmax()
            if not violations[best] > _TOLERANCE:
                break
            row = rows[best]
            if (
                column := self._column(
                    row[:-1], _TOLERANCE * max(1.0, lengths.item(best))
                )
            ) is None:
                return int(names[best])
            replaced = tableau[:, column] / row[column]
            if tableau.size > 9_000 and 4 * len(used := replaced.nonzero()[0]) < len(
                tableau
            ):
                tableau[used] -= replaced[used, None].dot(row[None])
            else:
                tableau -= replaced[:, None].dot(row[None])
            tableau[:, column] = replaced
            if self._free_left and self._free[column]:
                self._free[column], self._costs[column] = 0, _cost(column)
                self._free_left -= 1
            self._pivots.append((int(names[best]), column))
        return None

    def _column(self, current: Floats, noise: float) -> int | None:
        """The free variable with the largest coefficient, else the column that keeps every cost positive."""
        if self._free_left:
            sizes = np.abs(current * self._free)
            if sizes[column := int(sizes.argmax())] > noise:
                return column
        if len(self._pivots) < self._greedy:
            edges = self._unknowns[:-1, :-1]
            costs = np.sqrt(self._ones.dot(edges * edges), out=self._costs)
        else:
            costs = np.abs(self._costs) + 1e-9
        gains = (current - noise) / costs
        column = int(gains.argmax())
        return column if gains[column] > 0 else None
