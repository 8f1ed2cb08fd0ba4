"""Judging the answer to a system: any valid solution or certificate is right."""

import operator
from dataclasses import replace

from sympy import Rational

from exactrec.classroom.marks import Judgement, Mark, Rubric, SystemAnswer
from exactrec.classroom.responses import denoised
from exactrec.classroom.system_answers import read_system_answer
from exactrec.classroom.weights import same
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.method import solve
from exactrec.subjects.elimination.result import Elimination

_HOLDS = {">=": operator.ge, "<=": operator.le}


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


def _judged(answer: SystemAnswer, key: Elimination) -> Judgement:
    system, valid, part = key.problem, False, None
    broken: tuple[int, ...] = ()
    if answer.solution is not None:
        own = tuple((key.solution or {}).values())
        point = own if own and same(answer.solution, own) else answer.solution
        broken = tuple(
            row.line
            for row in system.relations
            if not _HOLDS[row.sense](dot(_left(row, system), point), row.bound)
        )
        valid = not broken
    elif answer.multipliers is not None:
        valid = _contradicts(answer.multipliers, system)
    elif answer.lines is not None:
        chosen = tuple(row for row in system.relations if row.line in answer.lines)
        part = solve(replace(system, relations=chosen))
        valid = part.conflict == answer.lines
    return Judgement(answer=answer, valid=valid, broken=broken, part=part, key=key)


def _simple_fractions(values: Vector) -> Vector:
    scale = max(Rational(1), *map(abs, values))
    return denoised(values, lambda value: value.limit_denominator(1_000), scale)


def scored(mark: Mark, key: Elimination, text: str, rubric: Rubric) -> Mark:
    """The mark with the judgement of an answer, and its score."""
    answer = read_system_answer(text, key.problem)
    # Numbers that fail as typed may be a program's spelling of fractions that hold.
    mended = read_system_answer(text, key.problem, _simple_fractions)
    judgements = [_judged(reading, key) for reading in dict.fromkeys((answer, mended))]
    judgement = max(judgements, key=lambda judged: judged.valid)
    mark = replace(mark, judgement=judgement)
    if judgement.valid:
        return replace(mark, score=Rational(1), reason="correct")
    if answer.feasible == (key.status == "feasible") and answer.solution is None:
        return replace(mark, score=rubric.verdict_only, reason="verdict-only")
    return replace(mark, score=Rational(0), reason="wrong")
