"""Residual elimination as the paper states it, over sympy's rationals.

While some row a·x ≥ b has b > 0, it is a *residual*: express one of its variables by
equation (9) and substitute that in every row. With no residual left, zero solves the
system. A residual that no variable can raise is a contradiction.

Departures from the paper: an unknown may be free, a non-negative unknown keeps its
row x ≥ 0 when it is substituted, a strict row is a·x ≥ b + ε, and the choices that
the paper leaves open belong to a pivot rule.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sympy import QQ

from exactrec.subjects.elimination.result import PivotRule
from exactrec.subjects.elimination.tableau import FREE, Inequalities, usable

# (a₁, …, aₙ, b, e) in `QQ`, for a·x ≥ b + e·ε. Rows and columns count from 0.
Numbers = list[Any]


@dataclass(frozen=True)
class CurrentSystem:
    """The system between two steps."""

    rows: list[Numbers]
    basis: tuple[int, ...]  # The row that each column's variable comes from, or `FREE`.
    dropped: frozenset[int] = frozenset()  # The rows of the contradictions so far.
    history: tuple[Hashable, ...] = ()  # The outlook before each step so far.


class Pivot(NamedTuple):
    """One step. A residual with no column is a contradiction."""

    row: int
    residual: Numbers
    column: int | None
    substitution: Numbers | None
    after: CurrentSystem


def expressed(residual: Numbers, column: int) -> Numbers:
    """Equation (9): xⱼ = (b + e·ε − Σ aᵢ·xᵢ) / aⱼ ± d, with a new variable d ≥ 0.

    The sum leaves j out. d takes the column of xⱼ, and has the sign of aⱼ. The result
    is the coefficients, the constant and the multiple of ε. From 2x + y ≥ 4:

    >>> print(*expressed([QQ(2), QQ(1), QQ(4), QQ(0)], column=0))
    1 -1/2 2 0
    """
    *coefficients, bound, epsilon = residual
    pivot = coefficients[column]
    terms = [-a / pivot for a in coefficients]
    terms[column] = pivot / abs(pivot)
    return [*terms, bound / pivot, epsilon / pivot]


def substituted(rows: list[Numbers], column: int, value: Numbers) -> list[Numbers]:
    """The rows with `value` in place of a column's variable."""
    # The old variable leaves, and the constants cross to the right side.
    change = [*value[:-2], -value[-2], -value[-1]]
    change[column] -= 1
    return [
        [a + row[column] * c if c else a for a, c in zip(row, change, strict=True)]
        if row[column]
        else row
        for row in rows
    ]


@dataclass(frozen=True)
class ResidualElimination:
    """The method on one system, under `least-index`, `first` or `largest`."""

    system: Inequalities
    rule: PivotRule
    exclude: bool  # Whether the work goes on after a contradiction.
    together: Callable[[int], Iterable[int]]  # The rows that are dropped with a row.

    def start(self) -> CurrentSystem:
        rows = [
            [QQ(numerator, denominator) for numerator in numerators]
            for numerators, denominator in self.system.rows.scaled_rows()
        ]
        return CurrentSystem(rows, self.system.sign_rows)

    def _residual(self, now: CurrentSystem) -> int | None:
        """The rule's residual. Since ε is tiny, (b, e) compares as words do."""
        residuals = (
            index
            for index, row in enumerate(now.rows)
            if row[-2:] > [0, 0] and index not in now.dropped
        )
        if self.rule == "largest":
            return max(residuals, key=lambda i: now.rows[i][-2:], default=None)
        return next(residuals, None)

    def _column(self, residual: Numbers, basis: tuple[int, ...]) -> int | None:
        """The rule's variable. Of equals, it takes the first."""
        preference: Callable[[int], Any] = {
            "least-index": lambda j: basis[j],  # `FREE` comes before every row.
            "first": lambda j: j,
            "largest": lambda j: -abs(residual[j]),
        }[self.rule]
        return min(usable(residual, basis), key=preference, default=None)

    def _outlook(self, now: CurrentSystem) -> Hashable:
        """All that the rule's later choices depend on.

        The basis fixes the system up to a positive scale for each variable. Only
        `largest` sees those scales, and even it sees no factor common to them all.
        """
        if self.rule != "largest":
            return now.basis, now.dropped
        scales = [
            QQ.one if row == FREE else now.rows[row][column]
            for column, row in enumerate(now.basis)
        ]
        return now.basis, now.dropped, tuple(scale / scales[0] for scale in scales)

    def cycle_start(self, now: CurrentSystem) -> int | None:
        """The earlier step, counted from 1, from which the run would now repeat."""
        outlook = self._outlook(now)
        return now.history.index(outlook) + 1 if outlook in now.history else None

    def step(self, state: CurrentSystem) -> Pivot | None:
        row = self._residual(state)
        contradicted = state.dropped and not self.exclude
        if row is None or contradicted or self.cycle_start(state):
            return None
        residual, history = state.rows[row], (*state.history, self._outlook(state))
        column = self._column(residual, state.basis)

        # No variable can raise the left side above 0.
        if column is None:
            dropped = state.dropped.union(self.together(row))
            after = replace(state, dropped=dropped, history=history)
            return Pivot(row, residual, None, None, after)

        # The residual's row becomes d ≥ 0, and so enters the basis.
        value = expressed(residual, column)
        rows = substituted(state.rows, column, value)
        basis = (*state.basis[:column], row, *state.basis[column + 1 :])
        after = CurrentSystem(rows, basis, state.dropped, history)
        return Pivot(row, residual, column, value, after)

    def faults(self) -> Mapping[str, "ResidualElimination"]:
        """There are none: a student's answer is judged by its own certificate."""
        return {}
