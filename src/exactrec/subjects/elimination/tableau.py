"""A system of inequalities part-way through residual elimination.

Notation: there are k rows a·x ≥ b + e·ε in n unknowns, where ε > 0 is as small as need be and e > 0 marks a strict
row. Each of the n *columns* holds a current variable: an unknown that is still free, or the slack of a row, which
is non-negative. Those rows are the *basis*. The basis alone determines the substituted system, so substitution (9)
only changes one entry of it, and a row is worked out exactly when it is asked for. A system small enough to be shown
is also kept whole.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd

import numpy as np
from sympy import Rational

from exactrec.exact.integers import Signs, from_flint, signs, solved, to_flint
from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.numbers import Scaled, over_common_denominator

FREE = -1
"""In a basis: the column's unknown is free and has not been substituted."""


@dataclass(frozen=True)
class Inequalities:
    """The system to solve. Rows and columns count from 0."""

    rows: Matrix
    """(a, b, e) for each row."""
    sign_rows: tuple[int, ...]
    """For each unknown, its row x ≥ 0, or `FREE`."""

    @cached_property
    def strict(self) -> bool:
        """Whether any row has an ε."""
        return bool(self.rows.numerators[:, -1].any())

    @cached_property
    def signs(self) -> Signs:
        """For the rows' numerators, which are then rounded to floats only once."""
        return Signs(self.rows.numerators)

    @classmethod
    def free(cls, rows: Matrix) -> "Inequalities":
        """A system whose unknowns are all free."""
        return cls(rows, (FREE,) * (rows.width - 2))


def _lowest(numerators: list[int], denominator: int) -> Scaled:
    if (divisor := gcd(denominator, *numerators)) == 1:
        return numerators, denominator
    return [each // divisor for each in numerators], denominator // divisor


def solved_for(residual: list[int], column: int) -> Scaled:
    """Equation (9) for a column's variable: its coefficients on the new variables, its constant and its ε."""
    way = 1 if residual[column] > 0 else -1
    parts = [*(-way * a for a in residual[:-2]), way * residual[-2], way * residual[-1]]
    parts[column] = residual[column]
    return _lowest(parts, abs(residual[column]))


class Tableau:
    """The current system, held as its basis. It works on the rows' numerators, and so on their slacks."""

    def __init__(
        self, system: Inequalities, basis: Sequence[int] | None = None
    ) -> None:
        self.system = system
        self.width = len(system.sign_rows)
        self.kept = np.ones(len(system.rows), dtype=bool)
        """False for the rows that were excluded."""
        self.units = [Rational(1)] * self.width
        """A column's slack divided by its unit is the paper's variable d."""
        self._numerators = system.rows.numerators
        self._enter(list(system.sign_rows if basis is None else basis))

    def _enter(self, basis: list[int]) -> None:
        self.basis = basis
        self._parts: tuple[Integers, Integers, Integers] | None = None
        self._rows: dict[int, tuple[list[int], int]] = {}
        self._point: tuple[Integers, int] | None = None
        self._violated: Integers | None = None

    def _solvable(self) -> tuple[Integers, Integers, Integers]:
        """The columns that no longer hold their first variable, their rows, and the square part of those rows.

        The other columns are 0 at the current point, and stay out of solves.
        """
        if self._parts is None:
            basis = np.array(self.basis, dtype=np.intp)
            moved = (basis != self.system.sign_rows).nonzero()[0]
            tight = self._numerators.take(basis[moved], axis=0)
            self._parts = moved, tight, tight.take(moved, axis=1)
        return self._parts

    def substitute(self, row: int, column: int) -> None:
        """Substitution (9): the slack of `row` takes the place of the variable in `column`."""
        self.units[column] = self._unit(row, column)
        self._enter([*self.basis[:column], row, *self.basis[column + 1 :]])

    def _unit(self, row: int, column: int) -> Rational:
        numerators, denominator = self.row(row)
        return self.units[column] * Rational(abs(numerators[column]), denominator)

    def jump(self, pivots: Iterable[tuple[int, int]]) -> None:
        """Make many substitutions at once. If one had a zero coefficient, the next question asked raises
        `ZeroDivisionError`."""
        basis = list(self.basis)
        for row, column in pivots:
            basis[column] = row
        if basis != self.basis:
            self._enter(basis)

    def row(self, index: int) -> Scaled:
        """(a, b, e) of one row in the current variables."""
        if index not in self._rows:
            given, (moved, tight, core) = self._numerators[index], self._solvable()
            weights, denominator = solved(core.T, given[moved, None])
            rest, used = np.ones(len(given), dtype=bool), weights[:, 0].nonzero()[0]
            rest[moved] = False
            current = given.astype(object) * denominator
            current[rest] -= weights[used, 0].dot(tight[:, rest][used])
            current[moved] = weights[:, 0]
            self._rows[index] = current.tolist(), denominator
        return self._rows[index]

    def signed(self, index: int) -> list[int]:
        """Numbers with the signs of that row."""
        return self.row(index)[0]

    def written(self, index: int) -> Scaled:
        """That row in the paper's form: at the scale in which it was given, and in the variables d."""
        (numerators, denominator), (units, unit) = (
            self.row(index),
            over_common_denominator(self.units),
        )
        scaled = [
            a * each for a, each in zip(numerators, [*units, unit, unit], strict=True)
        ]
        return _lowest(
            scaled, denominator * unit * self.system.rows.denominators.item(index)
        )

    def point(self) -> tuple[Integers, int]:
        """The unknowns when every current variable is 0: n rows (constant, coefficient of ε), and a denominator."""
        if self._point is None:
            (moved, tight, core), sides = self._solvable(), 1 + self.system.strict
            found, denominator = solved(core, tight[:, self.width : self.width + sides])
            values = np.zeros((self.width, 2), dtype=object)
            values[moved, :sides] = found
            self._point = values, denominator
        return self._point

    def residuals(self) -> Integers:
        """The kept rows that the current point violates, in order."""
        if self._violated is None:
            values, denominator = self.point()
            slack = self.system.signs.of(
                [*values[:, 0], -denominator, 0], [i for i in self.basis if i != FREE]
            )
            if self.system.strict:
                level = np.flatnonzero(slack == 0)
                slack[level] = signs(
                    self._numerators[level], [*values[:, 1], 0, -denominator]
                )
            self._violated = slack < 0
        return np.flatnonzero(self._violated & self.kept)

    def _unknowns(self) -> tuple[Integers, int]:
        """Each unknown as coefficients on the current variables, a constant and a multiple of ε, with a denominator."""
        moved, tight, core = self._solvable()
        right = tight.astype(object)
        right[:, : self.width] *= -1
        right[:, moved] = np.eye(len(moved), dtype=np.int64)
        solution, denominator = solved(core, right)
        expressed = (
            np.eye(self.width, self.width + 2, dtype=np.int64).astype(object)
            * denominator
        )
        expressed[moved] = solution
        return expressed, denominator

    def stuck(self) -> Integers:
        """The residuals that no variable can raise."""
        residuals = self.residuals()
        current = self.rows(residuals)[0][:, : self.width]
        return np.asarray(
            residuals[
                ~np.where(np.array(self.basis) == FREE, current != 0, current > 0).any(
                    axis=1
                )
            ]
        )

    def rows(self, chosen: Integers | None = None) -> tuple[Integers, int]:
        """(a, b, e) of every row, or of those chosen, in the current variables, with a denominator."""
        given = self._numerators if chosen is None else self._numerators[chosen]
        if tuple(self.basis) == self.system.sign_rows:
            return given, 1
        expressed, denominator = self._unknowns()
        current = from_flint(to_flint(given[:, : self.width]) * to_flint(expressed))
        current[:, -2:] = given[:, -2:].astype(object) * denominator - current[:, -2:]
        return current, denominator

    def solution(self) -> tuple[list[Rational], Rational]:
        """Once no residual is left: the unknowns, and the largest ε ≤ 1 at which every kept row holds."""
        values, denominator = self.point()
        epsilon = Rational(1)
        if self.system.strict:
            sides = np.vstack(
                [values, np.array([[-denominator, 0], [0, -denominator]], dtype=object)]
            )
            slacks = (self._numerators[self.kept] @ sides).tolist()
            epsilon = min(
                [
                    epsilon,
                    *(
                        Rational(constant, -rate)
                        for constant, rate in slacks
                        if rate < 0
                    ),
                ]
            )
        top, bottom = epsilon.p, epsilon.q
        return [
            Rational(c * bottom + e * top, denominator * bottom)
            for c, e in values.tolist()
        ], epsilon


class WholeTableau(Tableau):
    """A small system with every row written out, so that a step needs no solve."""

    CELLS = 1_000

    def __init__(self, system: Inequalities) -> None:
        super().__init__(system)
        self.all_written = [_lowest(*row) for row in system.rows.scaled_rows()]
        """Neither the list nor a row is ever changed, so a record may keep them."""

    def _unit(self, row: int, column: int) -> Rational:
        numerators, denominator = self.all_written[row]
        return Rational(
            abs(numerators[column]) * self.system.rows.denominators.item(row),
            denominator,
        )

    def substitute(self, row: int, column: int) -> None:
        super().substitute(row, column)
        (*change, constant, epsilon), size = solved_for(
            self.all_written[row][0], column
        )
        change[column] -= size  # the old variable leaves
        change += -constant, -epsilon
        self.all_written = [
            _lowest(
                [a * size + factor * b for a, b in zip(old[0], change, strict=True)],
                old[1] * size,
            )
            if (factor := old[0][column])
            else old
            for old in self.all_written
        ]

    def signed(self, index: int) -> list[int]:
        return self.all_written[index][0]

    def written(self, index: int) -> Scaled:
        return self.all_written[index]

    def residuals(self) -> Integers:
        rows = enumerate(self.all_written)
        return np.array(
            [i for i, (row, _) in rows if (row[-2] or row[-1]) > 0 and self.kept[i]],
            dtype=np.intp,
        )
