"""A system part-way through residual elimination, held as its basis alone.

There are k rows a·x ≥ b + e·ε in n unknowns, where ε > 0 is as small as need be and
e > 0 marks a strict row. Each of the n *columns* holds a current variable: an unknown
that is still free, or the slack of a row, which is non-negative. Those rows are the
*basis*. The basis determines the substituted system, so a substitution only changes
one entry of it, and a row is worked out, in integers, when it is asked for. This is
the idea of the revised simplex method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sympy import Rational

from exactrec.exact.integers import Signs, from_flint, signs, solved, to_flint
from exactrec.exact.matrix import Integers, Matrix

# In a basis: the column's unknown is free, and has not been substituted.
FREE = -1


@dataclass(frozen=True)
class Inequalities:
    """The system to solve. Rows and columns count from 0."""

    rows: Matrix  # (a, b, e) for each row.
    sign_rows: tuple[int, ...]  # For each unknown, its row x ≥ 0, or `FREE`.

    @cached_property
    def strict(self) -> bool:
        """Whether any row has an ε."""
        return bool(self.rows.numerators[:, -1].any())

    @cached_property
    def signs(self) -> Signs:
        """For the rows' numerators, which are then rounded to floats only once."""
        return Signs(self.rows.numerators)


@dataclass(frozen=True)
class Contradiction:
    """A residual that no variable can raise."""

    row: int
    # Positive weights on rows, as they were given, under which the left sides cancel
    # and the right sides do not.
    multipliers: dict[int, int]


def usable(row: Sequence[Any], basis: Sequence[int]) -> list[int]:
    """The columns that can raise a row. A free variable may fall as well as rise."""
    return [
        column
        for column, held in enumerate(basis)
        if row[column] > 0 or (row[column] and held == FREE)
    ]


class Tableau:
    """The current system. Its variables are the slacks of the rows' numerators."""

    def __init__(
        self, system: Inequalities, basis: Sequence[int] | None = None
    ) -> None:
        self.system, self.width = system, len(system.sign_rows)
        self.kept = np.ones(len(system.rows), dtype=bool)  # False once excluded.
        self.basis: list[int] = []
        self.enter(system.sign_rows if basis is None else basis)

    def enter(self, basis: Sequence[int]) -> None:
        """Go to another basis, and so make any number of substitutions at once.

        If its rows are dependent, the next question raises `ZeroDivisionError`.
        """
        if self.basis and self.basis == list(basis):
            return
        self.basis = list(basis)
        # A column that still holds its first variable is 0 at the current point, so
        # only the others and their rows take part in a solve.
        held = np.array(basis, dtype=np.intp)
        self._moved = np.flatnonzero(held != self.system.sign_rows)
        self._tight = self.system.rows.numerators[held[self._moved]]
        self._square = self._tight[:, self._moved]
        # What has been worked out at this basis.
        self._rows: dict[int, tuple[list[int], int]] = {}
        self._point: tuple[Integers, int] | None = None
        self._violated: Integers | None = None

    def rows(self, given: Integers) -> tuple[Integers, int]:
        """Some rows' (a, b, e) in the current variables, with their denominator."""
        # Combine the tight rows so as to match each given row in the moved columns.
        # The weights are the coefficients of their slacks, and the rest is left over.
        wanted, size = given[:, self._moved].T, len(self._moved)
        if len(given) <= size:
            weights, denominator = solved(self._square.T, wanted)
        else:
            inverse, denominator = solved(self._square.T, np.eye(size, dtype=int))
            weights = from_flint(to_flint(inverse) * to_flint(wanted))
        current = given.astype(object) * denominator
        rest = np.ones(self.width + 2, dtype=bool)
        rest[self._moved] = False
        matched = to_flint(weights.T) * to_flint(self._tight[:, rest])
        current[:, rest] -= from_flint(matched)
        current[:, self._moved] = weights.T
        return current, denominator

    def row(self, index: int) -> tuple[list[int], int]:
        """The same for one row of the system."""
        if index not in self._rows:
            current, denominator = self.rows(self.system.rows.numerators[[index]])
            self._rows[index] = current[0].tolist(), denominator
        return self._rows[index]

    def point(self) -> tuple[Integers, int]:
        """The unknowns when every current variable is 0, with their denominator.

        Each unknown is a row of two: its constant, and its multiple of ε.
        """
        if self._point is None:
            sides = 2 if self.system.strict else 1
            found, denominator = solved(self._square, self._tight[:, -2:][:, :sides])
            values = np.zeros((self.width, 2), dtype=object)
            values[self._moved, :sides] = found
            self._point = values, denominator
        return self._point

    def residuals(self) -> Integers:
        """The kept rows that the current point violates, in order."""
        if self._violated is None:
            values, denominator = self.point()
            tight = [row for row in self.basis if row != FREE]
            slack = self.system.signs.of([*values[:, 0], -denominator, 0], tight)
            # Where the constants balance, the multiples of ε decide.
            if self.system.strict:
                level = self.system.rows.numerators[slack == 0]
                slack[slack == 0] = signs(level, [*values[:, 1], 0, -denominator])
            self._violated = slack < 0
        return np.flatnonzero(self._violated & self.kept)

    def stuck(self) -> Integers:
        """The residuals that no variable can raise."""
        residuals = self.residuals()
        current, _ = self.rows(self.system.rows.numerators[residuals])
        free, left = np.array(self.basis) == FREE, current[:, :-2]
        raising = np.where(free, left != 0, left > 0)
        return np.asarray(residuals[~raising.any(axis=1)])

    def contradiction(self, row: int) -> Contradiction:
        """A stuck row is a sum of basis rows with weights ≤ 0. Move those across."""
        coefficients, denominator = self.row(row)
        weights = {row: denominator} | {
            held: -coefficient
            for held, coefficient in zip(self.basis, coefficients, strict=False)
            if coefficient
        }
        scales = self.system.rows.denominators
        return Contradiction(row, {i: w * scales.item(i) for i, w in weights.items()})

    def solution(self) -> tuple[list[Rational], Rational]:
        """With no residual left: the unknowns, and the largest ε ≤ 1 that will do."""
        values, denominator = self.point()
        epsilon = Rational(1)
        if self.system.strict:
            # Each slack is constant + rate·ε, and a falling one must not pass 0.
            point = np.vstack([values, -denominator * np.eye(2, dtype=object)])
            slacks = (self.system.rows.numerators[self.kept] @ point).tolist()
            limits = [Rational(slack, -rate) for slack, rate in slacks if rate < 0]
            epsilon = min([epsilon, *limits])
        unknowns = [
            Rational(constant * epsilon.q + rate * epsilon.p, denominator * epsilon.q)
            for constant, rate in values.tolist()
        ]
        return unknowns, epsilon
