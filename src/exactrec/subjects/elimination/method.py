"""`solve`: a system of relations put in the paper's form, eliminated, and its run recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import lcm
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import limits
from exactrec.core.options import option
from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, integers, times
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.engine import Contradiction, Outcome, eliminate
from exactrec.subjects.elimination.result import (
    Elimination,
    Exclusion,
    Origin,
    PivotRule,
)
from exactrec.subjects.elimination.tableau import FREE, Inequalities, Tableau
from exactrec.subjects.elimination.trace import Trace

READABLE = (30, 10)
"""The most relations and unknowns for which the default rule is least-index, with its steps."""

Values = dict[str, Rational]
_ZERO = Rational(0)
_NEGATED = {">=": [False], ">": [False], "<=": [True], "<": [True], "=": [False, True]}


def _matrix(relations: Sequence[Relation], column: dict[str, int]) -> Matrix:
    """(a, b, e) of each relation as it was written, where e is 1 if the relation is strict."""
    values = [
        value for each in relations for value in (*each.terms.values(), each.bound)
    ]
    columns = [
        j for each in relations for j in (*map(column.__getitem__, each.terms), -2)
    ]
    sizes = np.array([len(each.terms) + 1 for each in relations])
    rows, bottoms = (
        np.arange(len(sizes)).repeat(sizes),
        [value.denominator for value in values],
    )
    scales, entries = [1] * len(sizes), integers([value.numerator for value in values])
    if max(bottoms) > 1:
        scales = [
            lcm(*bottoms[first:last])
            for first, last in pairwise([0, *sizes.cumsum().tolist()])
        ]
        entries = times(entries, integers(scales).repeat(sizes) // integers(bottoms))
    denominators = integers(scales)
    dense = np.zeros(
        (len(sizes), len(column) + 2), dtype=np.result_type(entries, denominators)
    )
    dense[rows, columns] = entries
    if strict := [
        index for index, each in enumerate(relations) if each.sense in ("<", ">")
    ]:
        dense[strict, -1] = denominators[strict]
    return Matrix(dense, denominators)


class _Form:
    """A system as rows a·x ≥ b + e·ε: an equality gives two rows, and sign rows come last, in column order."""

    def __init__(self, system: System) -> None:
        self.system, relations = system, system.relations
        column = {name: j for j, name in enumerate(system.variables)}
        signs = sorted(
            (column[next(iter(each.terms))], index)
            for index, each in enumerate(relations)
            if each.sign
        )
        self.origins = [
            (index, negated)
            for index, each in enumerate(relations)
            if not each.sign
            for negated in _NEGATED[each.sense]
        ]
        """Each row's relation, counted from 0, and whether it was multiplied by −1."""
        sign_rows = [FREE] * len(column)
        for row, (j, _) in reversed(list(enumerate(signs, len(self.origins)))):
            sign_rows[j] = row
        self.origins += [(index, False) for _, index in signs]
        if len(self.origins) * len(column) > limits.CELLS:
            raise InputError(f"rows times unknowns come to more than {limits.CELLS:,}")
        given = _matrix(relations, column).take([index for index, _ in self.origins])
        given.numerators[
            [row for row, (_, negated) in enumerate(self.origins) if negated], :-1
        ] *= -1
        self.inequalities = Inequalities(given, tuple(sign_rows))

    def eliminated(self, rule: PivotRule, **options: Any) -> Outcome:
        """A run. `fast` shows no steps, so any row that says x ≥ 0, as in `0 <= x <= 1`, may serve as a sign row."""
        system = self.inequalities
        if rule == "fast" and FREE in system.sign_rows:
            rows, signs = system.rows.numerators, list(system.sign_rows)
            single = (np.count_nonzero(rows, axis=1) == 1).nonzero()[0]
            places, columns = (rows[single, :-2] == 1).nonzero()
            for row, column in zip(
                single[places].tolist(), columns.tolist(), strict=True
            ):
                signs[column] = row if signs[column] == FREE else signs[column]
            system = Inequalities(system.rows, tuple(signs))
        return eliminate(system, rule, together=self.siblings, **options)

    def relation(self, row: int) -> Relation:
        return self.system.relations[self.origins[row][0]]

    def siblings(self, _: Tableau, row: int) -> list[int]:
        """The rows of the same relation."""
        if self.relation(row).sense != "=":
            return [row]
        return [row, row - 1 if self.origins[row][1] else row + 1]

    def multipliers(self, contradiction: Contradiction) -> Vector:
        """One multiplier a relation, scaled so that the sum reads 0 ≥ 1, or else 0 > 0."""
        rows = self.inequalities.rows
        total = sum(
            weight // rows.denominators.item(row) * rows.numerators.item(row, -2)
            for row, weight in contradiction.multipliers.items()
        )
        found = [_ZERO] * len(self.system.relations)
        for row, weight in contradiction.multipliers.items():
            index, negated = self.origins[row]
            turned = negated and self.relation(row).sense == "="
            found[index] = Rational(
                -weight if turned else weight,
                total or contradiction.multipliers[contradiction.row],
            )
        return tuple(found)

    def values(self, outcome: Outcome) -> tuple[Values, Rational]:
        values, epsilon = outcome.tableau.solution()
        return dict(zip(self.system.variables, values, strict=True)), epsilon


def _conflict(form: _Form, contradiction: Contradiction) -> dict[str, Any]:
    """An irreducible set of lines with its multipliers.

    A contradiction's rows are irreducible already, since all but one are in a basis. If their lines hold further
    relations, each line is left out in turn, to find a smaller conflict or else a witness that it is needed.
    """
    system, multipliers = form.system, form.multipliers(contradiction)
    used = {form.origins[row][0] for row in contradiction.multipliers}
    involved = {system.relations[index].line for index in used}
    lines, among = (
        sorted(involved),
        [index for index, each in enumerate(system.relations) if each.line in involved],
    )
    witnesses: list[Values] = []
    for line in () if len(among) == len(used) else lines:
        if not (
            others := [index for index in among if system.relations[index].line != line]
        ):
            witnesses.append({})
            continue
        part = _Form(
            replace(
                system, relations=tuple(system.relations[index] for index in others)
            )
        )
        outcome = part.eliminated("fast")
        if outcome.contradictions:
            smaller = _conflict(part, outcome.contradictions[0])
            spread = dict(zip(others, smaller["multipliers"], strict=True))
            return smaller | {
                "multipliers": tuple(
                    spread.get(i, _ZERO) for i in range(len(multipliers))
                )
            }
        witnesses.append(
            {name: value for name, value in part.values(outcome)[0].items() if value}
        )
    return {
        "conflict": tuple(lines),
        "multipliers": multipliers,
        "witnesses": tuple(witnesses) or None,
    }


def _answer(form: _Form, outcome: Outcome, exclude: bool) -> dict[str, Any]:
    """The solution, the conflict or, with exclusion, both."""
    answer = (
        _conflict(form, outcome.contradictions[0]) if outcome.contradictions else {}
    )
    if exclude or not outcome.contradictions:
        answer["solution"], epsilon = form.values(outcome)
        answer["epsilon"] = epsilon if form.inequalities.strict else None
    if exclude:
        dropped = outcome.contradictions
        answer["excluded"] = tuple(
            sorted({form.relation(each.row).line for each in dropped})
        )
        answer["exclusions"] = tuple(
            Exclusion(form.origins[c.row][0] + 1, form.multipliers(c)) for c in dropped
        )
    return answer


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """The options of `solve`."""

    rule: PivotRule | None = option(
        None,
        "The pivot rule.  [default: least-index up to 30 relations and 10 unknowns, "
        "else fast]",
    )
    exclude: bool = option(False, "Drop each inconsistent row and go on.")


_DEFAULTS = SolveOptions()


def solve(system: System, options: SolveOptions = _DEFAULTS) -> Elimination:
    """Solve a system, or show why it has no solution."""
    rule, exclude = options.rule, options.exclude
    if rule is None:
        rule = (
            "least-index"
            if len(system.relations) <= READABLE[0]
            and len(system.variables) <= READABLE[1]
            else "fast"
        )
    form = _Form(system)
    trace = Trace(form.inequalities)
    run = form.eliminated(
        rule,
        exclude=exclude,
        max_steps=trace.capacity if rule in ("first", "largest") else None,
        watch=None if rule == "fast" else trace.note,
    )
    ended = run.status in ("feasible", "infeasible")
    decided = run if ended else form.eliminated("fast", exclude=exclude)
    return Elimination(
        status=run.status,
        rule=rule,
        cycle_start=run.cycle_start,
        rows=tuple(Origin(index + 1, negated) for index, negated in form.origins),
        steps=trace.steps(),
        complete=rule != "fast" and len(trace.forms) == run.steps,
        problem=system,
        **_answer(form, decided, exclude),
    )
