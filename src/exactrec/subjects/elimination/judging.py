"""Judging the answer to a system: any valid solution or certificate is right."""

import operator
from collections.abc import Hashable
from dataclasses import dataclass, replace

from sympy import Rational

from exactrec.classroom.responses import denoised
from exactrec.classroom.weights import same
from exactrec.core.exercise import Credit, Judgement
from exactrec.core.rubric import Rubric
from exactrec.documents.document import Block, Items, Paragraph
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.answers import SystemAnswer, read_system_answer
from exactrec.subjects.elimination.key import solve_answer
from exactrec.subjects.elimination.method import solve
from exactrec.subjects.elimination.result import Elimination

_HOLDS = {">=": operator.ge, "<=": operator.le}


def comparable(solution: Vector | None, multipliers: Vector | None) -> Hashable:
    """An answer in a form in which the multiples of a certificate are equal."""
    if multipliers and max(multipliers) > 0:
        return "infeasible", *(value / max(multipliers) for value in multipliers)
    return solution


@dataclass(frozen=True, kw_only=True)
class SystemJudgement(Judgement):
    """An answer to a system, and whether it proves what it says."""

    answer: SystemAnswer
    broken: tuple[int, ...]  # The lines that the solution does not satisfy.
    part: Elimination | None  # The lines of a claimed conflict, solved by themselves.
    key: Elimination

    def given(self) -> Hashable:
        return comparable(self.answer.solution, self.answer.multipliers)

    def feedback(self, view: View) -> list[Block]:
        if self.valid:
            return []
        evidence = ("solution", "multipliers", "lines")
        wrong = next((name for name in evidence if getattr(self.answer, name)), "bare")
        lines = ", ".join(map(str, self.broken))
        said = view.say(f"solve.wrong.{wrong}", lines=lines)
        return [Paragraph(said), Items(solve_answer(self.key, view))]


def _left(relation: Relation, system: System) -> Vector:
    return tuple(relation.terms.get(name, Rational(0)) for name in system.variables)


def _contradicts(multipliers: Vector, system: System) -> bool:
    """Whether the lines, with `<=` turned round, add up to 0 ≥ a positive number."""
    turned = [
        multiplier if relation.sense == ">=" else -multiplier
        for multiplier, relation in zip(multipliers, system.relations, strict=True)
    ]
    rows = [(*_left(relation, system), relation.bound) for relation in system.relations]
    *left, right = (dot(turned, column) for column in zip(*rows, strict=True))
    return bool(min(multipliers) >= 0 and not any(left) and right > 0)


def _broken(solution: Vector, key: Elimination) -> tuple[int, ...]:
    """The lines that fail. The key's own solution may carry the noise of floats."""
    if key.solution and same((solution,), (tuple(key.solution.values()),)):
        return ()
    return tuple(
        row.line
        for row in key.problem.relations
        if not _HOLDS[row.sense](dot(_left(row, key.problem), solution), row.bound)
    )


def _judged(answer: SystemAnswer, key: Elimination) -> SystemJudgement:
    system = key.problem
    found = SystemJudgement(answer=answer, valid=False, broken=(), part=None, key=key)
    if answer.solution is not None:
        broken = _broken(answer.solution, key)
        return replace(found, valid=not broken, broken=broken)
    if answer.multipliers is not None:
        return replace(found, valid=_contradicts(answer.multipliers, system))
    if answer.lines is not None:
        chosen = tuple(row for row in system.relations if row.line in answer.lines)
        part = solve(replace(system, relations=chosen))
        return replace(found, valid=part.conflict == answer.lines, part=part)
    return found


def _simple_fractions(values: Vector) -> Vector:
    """Numbers such as 0.33333334 as the fractions that a program meant."""
    scale = max(Rational(1), *map(abs, values))
    return denoised(values, lambda value: value.limit_denominator(1_000), scale)


def credited(key: Elimination, text: str, rubric: Rubric) -> Credit:
    """The judgement of what was typed, and its score."""
    answer = read_system_answer(text, key.problem)
    # Numbers that fail as typed may be a program's spelling of fractions that hold.
    mended = read_system_answer(text, key.problem, _simple_fractions)
    judgements = [_judged(reading, key) for reading in dict.fromkeys((answer, mended))]
    judgement = max(judgements, key=lambda found: found.valid)
    if judgement.valid:
        return Credit(Rational(1), "correct", judgement)
    if answer.feasible == (key.status == "feasible") and answer.solution is None:
        return Credit(rubric.verdict_only, "verdict-only", judgement)
    return Credit(Rational(0), "wrong", judgement)
