"""A search in floats that proposes substitutions. Nothing in it is believed.

It is the dual simplex method. Its cost is arbitrary, and serves only to keep the
search from wandering. It takes the row that is violated most for its length, which is
the rule of the steepest edge. A small system is held whole. Of a large one, a few of
the worst rows at a time are brought up to date.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrec import progress
from exactrec.exact.matrix import Floats, Integers

Flags = NDArray[np.bool_]

_TOLERANCE = 1e-9
_SMALL = 27_000  # The most numbers in a small system, with 30 for each row's upkeep.
_CANDIDATES = 24  # The rows of a large system that are held at a time.
_TURNS = 2  # The pivots that are made among them.
_FAR = 1e12  # A slack this large is as good as infinite.
_DROPPED = 1e100  # The slack of an excluded row.
_STRICTNESS = 1e-5  # Stands for ε.


def within_range(rows: Integers) -> Floats:
    """Integers of any size as floats, up to positive scales of rows and columns."""
    # Split each entry into its leading digits and its power of two.
    bits = np.asarray(np.frompyfunc(int.bit_length, 1, 1)(rows), dtype=np.int64)
    shifts = np.maximum(bits - 60, 0).astype(object)
    leading, _ = np.frexp((rows >> shifts).astype(np.float64))
    powers = np.ma.masked_array(bits.astype(np.float64), bits == 0)

    # Balance the rows and the columns in turn. Zeros take no part.
    for _ in range(2):
        powers -= powers[:, :-2].mean(axis=1).filled(0)[:, None]
        powers -= powers.mean(axis=0).filled(0)

    # Bring each row's largest coefficient, and the worst violation, near to 1.
    powers -= powers[:, :-2].max(axis=1).filled(0)[:, None]
    violated = leading[:, -2] > 0
    if violated.any():
        powers[:, -2] -= powers[violated, -2].max()
    return np.ldexp(leading, np.clip(powers.filled(0), -300, 300).astype(np.int64))


def _inverse_root(squares: Floats) -> Floats:
    return 1 / np.sqrt(np.where(squares > 0, squares, 1))


def _scales(rows: Floats) -> tuple[Floats, Floats]:
    """Factors that give rows of length 1, and columns of like size. That of b is 1."""
    squares = rows * rows
    columns = np.append(np.ones(rows.shape[1] - 2), [0, 0])
    lengths = squares.dot(columns)
    columns *= _inverse_root((1 / np.where(lengths == 0, 1, lengths)).dot(squares))
    return _inverse_root(squares.dot(columns * columns)), np.append(columns[:-2], 1)


def _bounds(rows: Floats, row_scales: Floats) -> Floats:
    """b + e·ε, at a scale where the largest violation is 1."""
    bounds, strictness = rows[:, -2] * row_scales, rows[:, -1] * row_scales
    strictness /= np.abs(strictness).max() or 1
    worst = bounds.max()
    if worst > 0:
        return np.asarray(np.maximum(bounds / worst, -_FAR) + _STRICTNESS * strictness)
    # Only multiples of ε are violated, and beside those any real slack is vast.
    return np.where(bounds < 0, -_FAR, strictness)


def _cost(column: Any) -> Any:
    """Steps of the golden ratio make the costs unequal, so that ratios seldom tie."""
    return 1 + column * 0.6180339887 % 1


class FloatSearch:
    """The search on a whole tableau, from one exact state.

    `given` holds (a, b, e) in that state's variables, and `free` marks the free ones.
    The tableau has `height` rows, each with its coefficients and then its violation.
    Below them come the costs, and `further` rows that pivots keep up to date too.
    """

    def __init__(self, given: Floats, free: Flags, height: int, further: int = 0):
        self._given, self._free, self._width = given, free.copy(), len(free)
        self._row_scales, self._column_scales = _scales(given)
        self._bounds = _bounds(given, self._row_scales)
        self._tableau = np.zeros((height + 1 + further, self._width + 1))
        self._rows, self._costs = self._tableau[:height], self._tableau[height, :-1]
        self._rows[:] = self._scaled(np.arange(height))
        self._costs[:] = np.where(free, 0, _cost(np.arange(self._width)))
        self._pivots: list[tuple[int, int]] = []

    def _scaled(self, chosen: Integers) -> Floats:
        """Rows as the tableau would have held them before any pivot."""
        rows: Floats = self._row_scales[chosen, None].dot(self._column_scales[None])
        rows *= self._given.take(chosen, axis=0)[:, :-1]
        rows[:, -1] = self._bounds[chosen]
        return rows

    @np.errstate(all="ignore")
    def run(self, kept: Flags) -> tuple[list[tuple[int, int]], int | None]:
        """Go on until no kept row seems violated, or one seems stuck.

        Return the row and the column of each pivot made, and that stuck row.
        """
        self._pivots = []
        return self._pivots, self._search(kept, most=500 + 60 * self._width)

    def _search(self, kept: Flags, most: int) -> int | None:
        self._rows[~kept, -1] = -_DROPPED
        return self._work(np.arange(len(kept)), most)

    def _work(self, names: Integers, most: int) -> int | None:
        """Make at most `most` pivots. `names` are the held rows' numbers."""
        coefficients, violations = self._rows[:, :-1], self._rows[:, -1]
        for _ in range(most):
            lengths = np.sqrt(np.vecdot(coefficients, coefficients) + 1e-30)
            best = ((violations - _TOLERANCE) / lengths).argmax()
            if not violations[best] > _TOLERANCE:
                break
            noise = _TOLERANCE * max(1.0, lengths.item(best))
            column = self._column(coefficients[best], noise)
            if column is None:
                return int(names[best])
            self._pivot(self._rows[best], column)
            self._pivots.append((int(names[best]), column))
        return None

    def _column(self, coefficients: Floats, noise: float) -> int | None:
        """The weightiest free variable, or else the one that keeps costs positive."""
        sizes = np.abs(coefficients * self._free)
        column = int(sizes.argmax())
        if sizes[column] > noise:
            return column
        gains = (coefficients - noise) / self._prices()
        column = int(gains.argmax())
        return column if gains[column] > 0 else None

    def _prices(self) -> Floats:
        """What it costs to raise each variable, which is never quite 0."""
        return np.abs(self._costs) + 1e-9

    def _pivot(self, row: Floats, column: int) -> None:
        """Substitute the row's slack for the column's variable."""
        factors = self._tableau[:, column] / row[column]
        if self._tableau.size > 9_000 and 4 * np.count_nonzero(factors) < len(factors):
            # Most rows of a large, sparse system do not hold the variable.
            holding = np.flatnonzero(factors)
            self._tableau[holding] -= factors[holding, None].dot(row[None])
        else:
            self._tableau -= factors[:, None].dot(row[None])
        self._tableau[:, column] = factors
        # A free variable had no cost, but the slack that replaces it needs one.
        if self._free[column]:
            self._free[column], self._costs[column] = False, _cost(column)


class PooledSearch(FloatSearch):
    """The search on a system too large to bring up to date at every pivot.

    The tableau's further rows are the unknowns and (0, …, 0, 1). A given row times
    those is the current row. Now and then all rows are scanned for a pool of the most
    violated, and the candidates are drawn from that pool.
    """

    def __init__(self, given: Floats, free: Flags) -> None:
        super().__init__(given, free, _CANDIDATES, further=len(free) + 1)
        self._unknowns = self._tableau[_CANDIDATES + 1 :]
        np.fill_diagonal(self._unknowns, 1)

    def _prices(self) -> Floats:
        """At first each edge costs its length, so that every move is the shortest.

        That takes fewer pivots, but might go round for ever.
        """
        if len(self._pivots) >= 12 * self._width:
            return super()._prices()
        edges = self._unknowns[:-1, :-1]
        self._costs[:] = np.sqrt(np.ones(self._width).dot(edges * edges))
        return self._costs

    def _pool(self) -> Integers:
        """The rows that are violated most, or all rows if they are not many more."""
        size = 200 + 6 * self._width
        if len(self._given) <= 3 * size:
            return np.arange(len(self._given))
        point = self._unknowns[:-1, -1] * self._column_scales[:-1]
        violations = (self._given[:, :-2] @ point) * self._row_scales + self._bounds
        return np.asarray(violations.argpartition(-size)[-size:])

    def _search(self, kept: Flags, most: int) -> int | None:
        self._bounds[~kept] = -_DROPPED
        pool = np.arange(0)
        while len(self._pivots) < most:
            made = len(self._pivots)
            if len(pool) < len(kept):
                pool = self._pool()
                rows = self._scaled(pool)
            # The point moves far at first, so an early pool is soon out of date.
            while len(self._pivots) < made + min(3 + made, 10 + self._width // 2):
                violations, before = rows.dot(self._unknowns[:, -1]), len(self._pivots)
                chosen = violations.argpartition(-_CANDIDATES)[-_CANDIDATES:]
                rows.take(chosen, axis=0).dot(self._unknowns, out=self._rows)
                stuck = self._work(pool[chosen], _TURNS)
                # If even a fresh pool gives no pivot, no row seems violated.
                if stuck is not None or len(self._pivots) == made:
                    return stuck
                if len(self._pivots) == before:
                    break
            progress.tell("substitutions", len(self._pivots))
        return None


@np.errstate(all="ignore")
def search(given: Floats, free: Flags) -> FloatSearch:
    """The search that suits the size of a system."""
    if len(given) * (len(free) + 30) <= _SMALL or len(given) <= _CANDIDATES:
        return FloatSearch(given, free, height=len(given))
    return PooledSearch(given, free)
