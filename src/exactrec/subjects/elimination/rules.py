"""The pivot rules: which residual to remove next, and by which variable."""

from collections.abc import Hashable

import numpy as np
from sympy import Rational

from exactrec.exact.integers import Signs
from exactrec.subjects.elimination.guide import Search, within_range
from exactrec.subjects.elimination.result import PivotRule
from exactrec.subjects.elimination.tableau import FREE, Tableau


def usable(tableau: Tableau, row: int) -> list[int]:
    """The columns that can raise a row: a free variable with a non-zero coefficient, or any with a positive one."""
    coefficients = tableau.signed(row)
    return [
        j
        for j, held in enumerate(tableau.basis)
        if coefficients[j] > 0 or (coefficients[j] and held == FREE)
    ]


class LeastIndex:
    """The first residual; a free variable if one is usable, else the slack of the earliest row. It cannot cycle."""

    def row(self, tableau: Tableau) -> int | None:
        """The residual to work on, or None if there is none."""
        residuals = tableau.residuals()
        return int(residuals[0]) if len(residuals) else None

    def column(self, tableau: Tableau, row: int) -> int | None:
        """The column to substitute, or None if the row is a contradiction."""
        return min(usable(tableau, row), key=tableau.basis.__getitem__, default=None)

    def state(self, tableau: Tableau) -> Hashable | None:
        """All that the rule's later choices depend on, or None for a rule that needs no watch for cycles."""
        return None


class First(LeastIndex):
    """The first residual by row and the first usable coefficient by column. It sees only signs."""

    def column(self, tableau: Tableau, row: int) -> int | None:
        return min(usable(tableau, row), default=None)

    def state(self, tableau: Tableau) -> Hashable:
        return tuple(tableau.basis)


class Largest(LeastIndex):
    """The largest residual and the usable coefficient of largest size; the first of equals."""

    def row(self, tableau: Tableau) -> int | None:
        residuals = tableau.residuals()
        values, denominator = tableau.point()
        rows = tableau.system.rows.take(residuals)
        sizes = (
            rows.numerators[:, -2:].astype(object) * denominator
            - rows.numerators[:, :-2] @ values
        )
        keys = [
            (Rational(b, q), Rational(e, q))
            for (b, e), q in zip(sizes, rows.denominators.tolist(), strict=True)
        ]
        return int(residuals[keys.index(max(keys))]) if keys else None

    def column(self, tableau: Tableau, row: int) -> int | None:
        coefficients, _ = tableau.written(row)
        return max(
            usable(tableau, row), key=lambda j: abs(coefficients[j]), default=None
        )

    def state(self, tableau: Tableau) -> Hashable:
        """Sizes depend on the scales of the new variables, but a factor common to all changes no choice."""
        return tuple(tableau.basis), tuple(
            unit / tableau.units[0] for unit in tableau.units
        )


class Fast(LeastIndex):
    """Floats propose many substitutions, which are then made exactly.

    Where the exact system disagrees with the floats, they start again from the exact system, whose residuals are
    magnified to a size that they can see. After `_FRESH_STARTS` of those, least-index takes over, so the rule ends.
    """

    _FRESH_STARTS = 40

    def __init__(self) -> None:
        self._search: Search | None = None
        self._starts = 0

    def row(self, tableau: Tableau) -> int | None:
        while tableau.width and (self._search or self._starts < self._FRESH_STARTS):
            if self._search is None:
                self._starts += 1
                rows, given = tableau.rows()[0], tableau.system
                floats = (
                    given.signs if rows is given.rows.numerators else Signs(rows)
                ).floats
                self._search = Search(
                    within_range(rows) if floats is None else floats,
                    np.array(tableau.basis) == FREE,
                )
            pivots, stuck = self._search.run(tableau.kept)
            if self._follow(tableau, pivots, stuck):
                if stuck is None and not len(tableau.residuals()):
                    return None
                if (
                    stuck is not None
                    and tableau.row(stuck)[0][-2:] > [0, 0]
                    and not usable(tableau, stuck)
                ):
                    return stuck
            self._search = None
            if not pivots:
                break
        return super().row(tableau)

    @staticmethod
    def _follow(
        tableau: Tableau, pivots: list[tuple[int, int]], stuck: int | None
    ) -> bool:
        """Make the pivots, or as many first ones as leave independent rows. Say whether all were made."""
        before = [(row, column) for column, row in enumerate(tableau.basis)]
        count = len(pivots)
        while True:
            tableau.jump(before + pivots[:count])
            try:
                _ = tableau.point() if stuck is None else tableau.row(stuck)
            except ZeroDivisionError:
                count = count * 3 // 4
            else:
                return count == len(pivots)


RULES: dict[PivotRule, type[LeastIndex]] = {
    "least-index": LeastIndex,
    "first": First,
    "largest": Largest,
    "fast": Fast,
}
