"""A system of relations as rows in the paper's form, and the way back to relations."""

import numpy as np
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, integers
from exactrec.exact.numbers import Vector, over_common_denominator
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.engine import Eliminated, EndingRule, eliminate
from exactrec.subjects.elimination.result import Origin
from exactrec.subjects.elimination.tableau import FREE, Contradiction, Inequalities

# For each row that a relation gives, whether it is multiplied by −1.
_NEGATED = {">=": [False], ">": [False], "<=": [True], "<": [True], "=": [False, True]}


class PaperForm:
    """Rows a·x ≥ b + e·ε. An equation gives two, and sign rows come last, by column."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._columns = {name: j for j, name in enumerate(system.variables)}
        numbered = enumerate(system.relations, 1)
        ordered = sorted(numbered, key=lambda pair: self._signed_column(pair[1]))
        self.origins = tuple(
            Origin(number, negated)
            for number, relation in ordered
            for negated in _NEGATED[relation.sense]
        )
        if len(self.origins) * len(self._columns) > limits.CELLS:
            raise InputError(f"rows times unknowns come to more than {limits.CELLS:,}")

        # Of several sign rows for one unknown, the first counts.
        signs = {
            self._signed_column(self.relation(row)): row
            for row in reversed(range(len(self.origins)))
        }
        sign_rows = tuple(signs.get(j, FREE) for j in self._columns.values())
        self.inequalities = Inequalities(self._matrix(), sign_rows)

    def _signed_column(self, relation: Relation) -> int:
        """The column that a sign row makes non-negative, or −1 for another relation."""
        return self._columns[min(relation.terms)] if relation.sign else -1

    def _matrix(self) -> Matrix:
        """(a, b, e) of each row. Only the entries that were written are visited."""
        rows, columns, entries, denominators = [], [], [], []
        for row, origin in enumerate(self.origins):
            relation = self.relation(row)
            written = [*relation.terms.values(), relation.bound]
            numerators, denominator = over_common_denominator(written)
            entries += [-a for a in numerators] if origin.negated else numerators
            entries.append(denominator if relation.sense in ("<", ">") else 0)
            columns += [*(self._columns[name] for name in relation.terms), -2, -1]
            rows += [row for _ in range(len(written) + 1)]
            denominators.append(denominator)
        values = integers(entries)
        dense = np.zeros((len(self.origins), len(self._columns) + 2), values.dtype)
        dense[rows, columns] = values
        return Matrix(dense, integers(denominators))

    def relation(self, row: int) -> Relation:
        """The relation that a row comes from."""
        return self.system.relations[self.origins[row].relation - 1]

    def siblings(self, row: int) -> list[int]:
        """The rows of the same relation."""
        if self.relation(row).sense != "=":
            return [row]
        return [row, row - 1 if self.origins[row].negated else row + 1]

    def _with_bounds_as_signs(self) -> Inequalities:
        """Let any row that says x ≥ 0, as in `0 <= x <= 1`, serve as a sign row."""
        rows = self.inequalities.rows
        sign_rows = list(self.inequalities.sign_rows)
        single = np.flatnonzero(np.count_nonzero(rows.numerators, axis=1) == 1)
        for place, column in np.argwhere(rows.numerators[single, :-2] == 1):
            if sign_rows[column] == FREE:
                sign_rows[column] = int(single[place])
        return Inequalities(rows, tuple(sign_rows))

    def eliminated(self, rule: EndingRule, *, exclude: bool = False) -> Eliminated:
        """The engine's run. `fast` shows no steps, so it may find more sign rows."""
        system = self._with_bounds_as_signs() if rule == "fast" else self.inequalities
        return eliminate(
            system, rule, exclude=exclude, together=lambda _, row: self.siblings(row)
        )

    def multipliers(self, contradiction: Contradiction) -> Vector:
        """One for each relation, scaled so that the sum reads 0 ≥ 1, or else 0 > 0."""
        rows, weights = self.inequalities.rows, contradiction.multipliers
        right_side = sum(
            weight // rows.denominators.item(row) * rows.numerators.item(row, -2)
            for row, weight in weights.items()
        )
        scale = right_side or weights[contradiction.row]
        found = [Rational(0)] * len(self.system.relations)
        for row, weight in weights.items():
            # The second row of an equation is the equation times −1.
            turned = self.origins[row].negated and self.relation(row).sense == "="
            multiplier = Rational(-weight if turned else weight, scale)
            found[self.origins[row].relation - 1] = multiplier
        return tuple(found)

    def solution(self, run: Eliminated) -> tuple[dict[str, Rational], Rational | None]:
        """The unknowns by name, and the value of ε if there is a strict relation."""
        values, epsilon = run.tableau.solution()
        named = dict(zip(self.system.variables, values, strict=True))
        return named, epsilon if self.inequalities.strict else None
