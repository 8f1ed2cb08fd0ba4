"""A system of inequalities part-way through residual elimination.

Notation: there are k rows a·x ≥ b + e·ε in n unknowns, where ε > 0 is as small as need be and e > 0 marks a strict
row. Each of the n *columns* holds a current variable: an unknown that is still free, or the slack of a row, which
is non-negative. Those rows are the *basis*. The basis alone determines the substituted system, so substitution (9)
only changes one entry of it, and a row is worked out exactly when it is asked for.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exactrec.matrix import Integers, Matrix
from exactrec.methods.integers import from_flint, signs, solved, to_flint

FREE = -1
"""In a basis: the column's unknown is free and has not been substituted."""


@dataclass(frozen=True)
class Inequalities:
    """The system to solve. Rows and columns count from 0."""

    rows: Matrix
    """(a, b, e) for each row."""
    sign_rows: tuple[int, ...]
    """For each unknown, its row x ≥ 0, or `FREE`."""

    @classmethod
    def free(cls, rows: Matrix) -> "Inequalities":
        """A system whose unknowns are all free."""
        return cls(rows, (FREE,) * (rows.width - 2))


class Tableau:
    """The current system, held as its basis. It works on the rows' numerators, and so on their slacks."""

    def __init__(self, system: Inequalities, basis: Sequence[int] | None = None) -> None:
        self.system = system
        self.width = len(system.sign_rows)
        self.kept = np.ones(len(system.rows), dtype=bool)
        """False for the rows that were excluded."""
        self.units = [Fraction(1)] * self.width
        """A column's slack divided by its unit is the paper's variable d."""
        self._numerators = system.rows.numerators
        self._enter(list(system.sign_rows if basis is None else basis))

    def _enter(self, basis: list[int]) -> None:
        """Adopt a basis. Columns that hold their first variable are 0 at the current point and stay out of solves."""
        self.basis = basis
        self._moved = [j for j, first in enumerate(self.system.sign_rows) if basis[j] != first]
        self._tight = self._numerators[[basis[j] for j in self._moved]]
        self._core = self._tight[:, self._moved]
        self._rows: dict[int, tuple[list[int], int]] = {}
        self._point: tuple[Integers, int] | None = None
        self._violated: Integers | None = None

    def substitute(self, row: int, column: int) -> None:
        """Substitution (9): the slack of `row` takes the place of the variable in `column`."""
        numerators, denominator = self.row(row)
        self.units[column] *= Fraction(abs(numerators[column]), denominator)
        self._enter([*self.basis[:column], row, *self.basis[column + 1 :]])

    def after(self, row: int, column: int) -> "Tableau":
        """A copy in which that substitution has been made."""
        twin = copy(self)
        twin.units = list(self.units)
        twin.substitute(row, column)
        return twin

    def jump(self, pivots: Iterable[tuple[int, int]]) -> None:
        """Make many substitutions at once. If one had a zero coefficient, the next question asked raises
        `ZeroDivisionError`."""
        basis = list(self.basis)
        for row, column in pivots:
            basis[column] = row
        if basis != self.basis:
            self._enter(basis)

    def row(self, index: int) -> tuple[list[int], int]:
        """(a, b, e) of one row in the current variables, as integers and a positive denominator."""
        if index not in self._rows:
            given = self._numerators[index]
            weights, denominator = solved(self._core.T, given[self._moved, None])
            rest = sorted(set(range(self.width + 2)).difference(self._moved))
            current = np.empty(self.width + 2, dtype=object)
            current[rest] = given[rest].astype(object) * denominator - weights[:, 0] @ self._tight[:, rest]
            current[self._moved] = weights[:, 0]
            self._rows[index] = current.tolist(), denominator
        return self._rows[index]

    def point(self) -> tuple[Integers, int]:
        """The unknowns when every current variable is 0: n rows (constant, coefficient of ε), and a denominator."""
        if self._point is None:
            moved, denominator = solved(self._core, self._tight[:, -2:])
            values = np.zeros((self.width, 2), dtype=object)
            values[self._moved] = moved
            self._point = values, denominator
        return self._point

    def residuals(self) -> Integers:
        """The kept rows that the current point violates, in order."""
        if self._violated is None:
            values, denominator = self.point()
            slack = signs(self._numerators, [*values[:, 0], -denominator, 0])
            if self._numerators[:, -1].any():
                level = np.flatnonzero(slack == 0)
                slack[level] = signs(self._numerators[level], [*values[:, 1], 0, -denominator])
            self._violated = slack < 0
        return np.flatnonzero(self._violated & self.kept)

    def _unknowns(self) -> tuple[Integers, int]:
        """Each unknown as coefficients on the current variables, a constant and a multiple of ε, with a denominator."""
        moved = self._moved
        right = self._tight.astype(object)
        right[:, : self.width] *= -1
        right[:, moved] = np.eye(len(moved), dtype=np.int64)
        solution, denominator = solved(self._core, right)
        expressed = np.eye(self.width, self.width + 2, dtype=np.int64).astype(object) * denominator
        expressed[moved] = solution
        return expressed, denominator

    def stuck(self) -> Integers:
        """The residuals that no variable can raise."""
        residuals = self.residuals()
        current = self.rows(residuals)[0][:, : self.width]
        return np.asarray(residuals[~np.where(np.array(self.basis) == FREE, current != 0, current > 0).any(axis=1)])

    def rows(self, chosen: Integers | None = None) -> tuple[Integers, int]:
        """(a, b, e) of every row, or of those chosen, in the current variables, with a denominator."""
        given = self._numerators if chosen is None else self._numerators[chosen]
        if not self._moved:
            return given, 1
        expressed, denominator = self._unknowns()
        current = from_flint(to_flint(given[:, : self.width]) * to_flint(expressed))
        current[:, -2:] = given[:, -2:].astype(object) * denominator - current[:, -2:]
        return current, denominator

    def as_written(self, index: int, numerators: Sequence[int], denominator: int) -> list[Fraction]:
        """A current row in the paper's form: at the scale in which it was given, and in the variables d."""
        denominator *= int(self.system.rows.denominators[index])
        return [
            *(
                Fraction(a * u.numerator, denominator * u.denominator)
                for a, u in zip(numerators, self.units, strict=False)
            ),
            *(Fraction(value, denominator) for value in numerators[-2:]),
        ]

    def solution(self) -> tuple[list[Fraction], Fraction]:
        """Once no residual is left: the unknowns, and the largest ε ≤ 1 at which every kept row holds."""
        values, denominator = self.point()
        epsilon = Fraction(1)
        if self._numerators[:, -1].any():
            sides = np.vstack([values, np.array([[-denominator, 0], [0, -denominator]], dtype=object)])
            slacks = (self._numerators[self.kept] @ sides).tolist()
            epsilon = min([epsilon, *(Fraction(constant, -rate) for constant, rate in slacks if rate < 0)])
        top, bottom = epsilon.as_integer_ratio()
        return [Fraction(c * bottom + e * top, denominator * bottom) for c, e in values.tolist()], epsilon
