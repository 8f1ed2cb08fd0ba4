"""Residual elimination for work too large to show.

It serves `solve`, `separate`, `train` and the tree. Under `least-index` it makes the
choices of `textbook.py`, but holds only the basis. Under `fast`, a search in floats
first proposes many substitutions, which are then made exactly and all at once.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from exactrec import progress
from exactrec.exact.integers import Signs
from exactrec.subjects.elimination.guide import FloatSearch, search, within_range
from exactrec.subjects.elimination.tableau import (
    FREE,
    Contradiction,
    Inequalities,
    Tableau,
    usable,
)

# The pivot rules under which every run ends.
EndingRule = Literal["least-index", "fast"]

_FRESH_STARTS = 40  # How often the floats may start again from the exact system.


class Eliminated(NamedTuple):
    """How a run ended. Unless at a contradiction, the tableau holds a solution."""

    tableau: Tableau
    contradictions: list[Contradiction]


class _Guide:
    """Takes a tableau as far as floats can see.

    Where the exact system disagrees with the floats, they start again from the exact
    system, whose residuals are magnified to a size that they can see. After
    `_FRESH_STARTS` of those the guide is silent, and least-index ends the run.
    """

    def __init__(self, tableau: Tableau, starts: int) -> None:
        self._tableau, self._starts_left = tableau, starts
        self._search: FloatSearch | None = None

    def _fresh_search(self) -> FloatSearch:
        self._starts_left -= 1
        system, basis = self._tableau.system, self._tableau.basis
        rows, floats = system.rows.numerators, system.signs.floats
        if tuple(basis) != system.sign_rows:
            rows, _ = self._tableau.rows(rows)
            floats = Signs(rows).floats
        free = np.array(basis) == FREE
        return search(within_range(rows) if floats is None else floats, free)

    def _follow(self, pivots: list[tuple[int, int]], stuck: int | None) -> bool:
        """Make the pivots, and say whether they end exactly as the floats foresaw."""
        tableau, made = self._tableau, len(pivots)
        start = dict(enumerate(tableau.basis))
        while True:
            entered = start | {column: row for row, column in pivots[:made]}
            tableau.enter(list(entered.values()))
            with suppress(ZeroDivisionError):
                if stuck is None:
                    return not len(tableau.residuals()) and made == len(pivots)
                row, _ = tableau.row(stuck)
                contradiction = row[-2:] > [0, 0] and not usable(row, tableau.basis)
                return contradiction and made == len(pivots)
            # The floats pivoted on a coefficient that is really 0, so make fewer.
            made = made * 3 // 4

    def advance(self) -> int | None:
        """Make the proposed substitutions. Return a contradiction, if they meet one."""
        while self._search or self._starts_left:
            self._search = self._search or self._fresh_search()
            pivots, stuck = self._search.run(self._tableau.kept)
            if self._follow(pivots, stuck):
                return stuck
            self._search = None
            if not pivots:
                break
        return None


def eliminate(
    system: Inequalities,
    rule: EndingRule,
    *,
    exclude: bool = False,
    basis: Sequence[int] | None = None,
    together: Callable[[Tableau, int], Iterable[int]] = lambda _, row: [row],
) -> Eliminated:
    """Remove residuals until none is left or one is a contradiction.

    With `exclude`, a contradiction is dropped, along with the rows that go `together`
    with it, and the work goes on. `basis` holds substitutions to begin with.
    """
    tableau, contradictions = Tableau(system, basis), []
    guide = _Guide(tableau, _FRESH_STARTS if rule == "fast" and tableau.width else 0)
    for step in count(1):
        # Take the guide's contradiction, or else the first residual.
        row = guide.advance()
        if row is None:
            if not len(tableau.residuals()):
                break
            row = int(tableau.residuals()[0])
        progress.tell("steps", step)

        # Least-index takes a free variable, or else that of the earliest row.
        columns, held = usable(tableau.row(row)[0], tableau.basis), tableau.basis
        if columns:
            column = min(columns, key=held.__getitem__)
            tableau.enter([*held[:column], row, *held[column + 1 :]])
            continue
        contradictions.append(tableau.contradiction(row))
        if not exclude:
            break
        tableau.kept[list(together(tableau, row))] = False
    return Eliminated(tableau, contradictions)
