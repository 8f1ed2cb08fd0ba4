"""`solve`: a system of relations put in the paper's form, eliminated, and its run recorded."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from exactrec import limits
from exactrec.errors import InputError
from exactrec.matrix import Matrix, integers
from exactrec.methods.engine import Contradiction, Outcome, eliminate
from exactrec.methods.tableau import FREE, Inequalities, Tableau
from exactrec.methods.trace import Trace
from exactrec.problems import Relation, System
from exactrec.rational import Vector, over_common_denominator
from exactrec.results.elimination import Elimination, Exclusion, Origin, Rule

READABLE = (30, 10)
"""The most relations and unknowns for which the default rule is least-index, with its steps."""

Values = dict[str, Fraction]
_ZERO = Fraction(0)
_NEGATED = {">=": [False], ">": [False], "<=": [True], "<": [True], "=": [False, True]}


class _Form:
    """A system as rows a·x ≥ b + e·ε: an equality gives two rows, and sign rows come last, in column order."""

    def __init__(self, system: System) -> None:
        self.system = system
        column = {name: j for j, name in enumerate(system.variables)}
        place = [column[next(iter(each.terms))] if each.sign else -1 for each in system.relations]
        self.origins = tuple(
            Origin(index + 1, negated)
            for index in sorted(range(len(place)), key=place.__getitem__)
            for negated in _NEGATED[system.relations[index].sense]
        )
        if len(self.origins) * len(column) > limits.CELLS:
            raise InputError(f"rows times unknowns come to more than {limits.CELLS:,}")
        sign_rows = [FREE] * len(column)
        rows, columns, values, scales = [], [], [], []
        for row, origin in enumerate(self.origins):
            relation = self.relation(row)
            numerators, scale = over_common_denominator([*relation.terms.values(), relation.bound])
            rows += [row] * (len(numerators) + 1)
            columns += [*map(column.__getitem__, relation.terms), -2, -1]
            values += [-value for value in numerators] if origin.negated else numerators
            values.append(scale if relation.sense in ("<", ">") else 0)
            scales.append(scale)
            if relation.sign and sign_rows[place[origin.relation - 1]] == FREE:
                sign_rows[place[origin.relation - 1]] = row
        entries = integers(values)
        dense = np.zeros((len(scales), len(column) + 2), dtype=entries.dtype)
        dense[rows, columns] = entries
        self.inequalities = Inequalities(Matrix(dense, integers(scales)), tuple(sign_rows))

    def relation(self, row: int) -> Relation:
        return self.system.relations[self.origins[row].relation - 1]

    def siblings(self, _: Tableau, row: int) -> list[int]:
        """The rows of the same relation."""
        if self.relation(row).sense != "=":
            return [row]
        return [row, row - 1 if self.origins[row].negated else row + 1]

    def multipliers(self, contradiction: Contradiction) -> Vector:
        """One multiplier a relation, scaled so that the sum reads 0 ≥ 1, or else 0 > 0."""
        rows = self.inequalities.rows
        total = sum(
            weight // int(rows.denominators[row]) * int(rows.numerators[row, -2])
            for row, weight in contradiction.multipliers.items()
        )
        found = [_ZERO] * len(self.system.relations)
        for row, weight in contradiction.multipliers.items():
            origin = self.origins[row]
            turned = origin.negated and self.relation(row).sense == "="
            found[origin.relation - 1] = Fraction(
                -weight if turned else weight, total or contradiction.multipliers[contradiction.row]
            )
        return tuple(found)

    def values(self, outcome: Outcome) -> tuple[Values, Fraction]:
        values, epsilon = outcome.tableau.solution()
        return dict(zip(self.system.variables, values, strict=True)), epsilon


def _conflict(form: _Form, contradiction: Contradiction) -> dict[str, Any]:
    """An irreducible set of lines with its multipliers.

    A contradiction's rows are irreducible already, since all but one are in a basis. If their lines hold further
    relations, each line is left out in turn, to find a smaller conflict or else a witness that it is needed.
    """
    system, multipliers = form.system, form.multipliers(contradiction)
    lines = sorted({each.line for each, m in zip(system.relations, multipliers, strict=True) if m})
    among = [index for index, each in enumerate(system.relations) if each.line in lines]
    witnesses: list[Values] = []
    for line in () if all(multipliers[index] for index in among) else lines:
        if not (others := [index for index in among if system.relations[index].line != line]):
            witnesses.append({})
            continue
        part = _Form(replace(system, relations=tuple(system.relations[index] for index in others)))
        outcome = eliminate(part.inequalities, "fast")
        if outcome.contradictions:
            smaller = _conflict(part, outcome.contradictions[0])
            spread = dict(zip(others, smaller["multipliers"], strict=True))
            return smaller | {"multipliers": tuple(spread.get(i, _ZERO) for i in range(len(multipliers)))}
        witnesses.append({name: value for name, value in part.values(outcome)[0].items() if value})
    return {"conflict": tuple(lines), "multipliers": multipliers, "witnesses": tuple(witnesses) or None}


def _answer(form: _Form, outcome: Outcome, exclude: bool) -> dict[str, Any]:
    """The solution, the conflict or, with exclusion, both."""
    answer = _conflict(form, outcome.contradictions[0]) if outcome.contradictions else {}
    if exclude or not outcome.contradictions:
        answer["solution"], epsilon = form.values(outcome)
        answer["epsilon"] = epsilon if form.inequalities.rows.numerators[:, -1].any() else None
    if exclude:
        dropped = outcome.contradictions
        answer["excluded"] = tuple(sorted({form.relation(each.row).line for each in dropped}))
        answer["exclusions"] = tuple(Exclusion(form.origins[c.row].relation, form.multipliers(c)) for c in dropped)
    return answer


def solve(system: System, *, rule: Rule | None = None, exclude: bool = False) -> Elimination:
    """Solve a system, or show why it has no solution."""
    if rule is None:
        rule = (
            "least-index" if len(system.relations) <= READABLE[0] and len(system.variables) <= READABLE[1] else "fast"
        )
    form = _Form(system)
    trace = Trace(form.inequalities)
    run = eliminate(
        form.inequalities,
        rule,
        exclude=exclude,
        max_steps=trace.capacity if rule in ("first", "largest") else None,
        watch=None if rule == "fast" else trace.note,
        together=form.siblings,
    )
    ended = run.status in ("feasible", "infeasible")
    decided = run if ended else eliminate(form.inequalities, "fast", exclude=exclude, together=form.siblings)
    return Elimination(
        status=run.status,
        rule=rule,
        cycle_start=run.cycle_start,
        rows=form.origins,
        steps=tuple(trace.steps),
        complete=rule != "fast" and len(trace.steps) == run.steps,
        problem=system,
        **_answer(form, decided, exclude),
    )
