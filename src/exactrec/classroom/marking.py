"""`mark`: each student's answer judged against their own variant, and scored by the rubric."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exactrec import options
from exactrec.classroom import responses
from exactrec.classroom.diagnosis import diagnose
from exactrec.classroom.following import MOST_FAULTS, SLIPS
from exactrec.classroom.roster import Submission
from exactrec.classroom.weights import same
from exactrec.errors import InputError, quoted
from exactrec.methods.elimination import solve
from exactrec.problems import Relation, System
from exactrec.rational import Vector, dot, option
from exactrec.results.assignment import Variant
from exactrec.results.diagnosis import Diagnosis
from exactrec.results.elimination import Elimination
from exactrec.results.marking import (
    Judgement,
    Mark,
    Reason,
    Rubric,
    SystemAnswer,
)
from exactrec.results.perceptron import flat

Credit = tuple[Fraction, Reason]

_HOLDS = {">=": operator.ge, "<=": operator.le}
_BLANK = frozenset({"", "-", "—", "–", "−"})


def rubric(given: Mapping[str, Any]) -> Rubric:
    """A rubric from options, of which None leaves the default."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        flag = f"--{name.replace('_', '-')}"
        if value is not None:
            values[name] = (
                options.whole(flag, value, 0)
                if name == "slips"
                else option(flag, value)
            )
            if (
                not 0
                <= values[name]
                <= (most := MOST_FAULTS - 1 if name == "slips" else 1)
            ):
                raise InputError(f"{flag}: {quoted(value)} is not between 0 and {most}")
    return Rubric(**values)


def _followed(diagnosis: Diagnosis, slips: int) -> Fraction:
    """The share of steps that follow, up to the first unrelated one or the slip too many.

    It is a share of at least the key's updates, so that a short cut to the end earns no more than its work.
    """
    earned = 0
    for reading in diagnosis.readings:
        slips -= reading.standing in SLIPS
        if slips < 0 or reading.standing == "unrelated":
            break
        earned += reading.standing == "follows"
    return Fraction(
        earned,
        max(diagnosis.key.updates, len(diagnosis.readings) + (not diagnosis.finished)),
    )


def _credits(diagnosis: Diagnosis, rubric: Rubric) -> Iterator[Credit]:
    """All that an answer to the perceptron could earn."""
    key, shown = diagnosis.key, len(diagnosis.readings)

    def for_work(updates: int) -> Fraction:
        return 1 - rubric.work * (1 - min(Fraction(shown, updates), Fraction(1)))

    if diagnosis.verdict == "correct":
        yield 1 - rubric.work * (1 - _followed(diagnosis, rubric.slips)), "correct"
        return
    trivial = same(diagnosis.answer, key.start) or not any(flat(diagnosis.answer))
    for each in diagnosis.explanations:
        if trivial or each.faults[0] in SLIPS:
            continue
        if each.faults == ("stopped-early",):
            yield (
                rubric.follow_through
                * Fraction(each.updates, key.updates)
                * for_work(each.updates),
                "stopped-early",
            )
        else:
            cut_short = (
                "stopped-early" in each.faults or "flipped-update" in each.faults
            )
            share = (
                min(Fraction(each.updates, key.updates), Fraction(1))
                if cut_short
                else 1
            )
            yield rubric.explained * share * for_work(each.updates), "explained"
    yield rubric.follow_through * _followed(diagnosis, rubric.slips), "follow-through"
    if diagnosis.separates:
        yield rubric.separating, "separates"


def _left(relation: Relation, system: System) -> Vector:
    return tuple(relation.terms.get(name, Fraction(0)) for name in system.variables)


def _contradicts(multipliers: Vector, system: System) -> bool:
    """Whether the lines, with `<=` turned round, add up to 0 ≥ a positive number."""
    turned = [
        m if each.sense == ">=" else -m
        for m, each in zip(multipliers, system.relations, strict=True)
    ]
    columns = zip(
        *((*_left(each, system), each.bound) for each in system.relations), strict=True
    )
    *left, right = (dot(turned, column) for column in columns)
    return min(multipliers) >= 0 and not any(left) and right > 0


def _judged(answer: SystemAnswer, key: Elimination) -> Judgement:
    system, valid, part = key.problem, False, None
    broken: tuple[int, ...] = ()
    if (point := answer.solution) is not None:
        meant = tuple((key.solution or {}).values())
        point = meant if meant and same(point, meant) else point
        broken = tuple(
            r.line
            for r in system.relations
            if not _HOLDS[r.sense](dot(_left(r, system), point), r.bound)
        )
        valid = not broken
    elif answer.multipliers is not None:
        valid = _contradicts(answer.multipliers, system)
    elif answer.lines is not None:
        part = solve(
            replace(
                system,
                relations=tuple(
                    each for each in system.relations if each.line in answer.lines
                ),
            )
        )
        valid = part.conflict == answer.lines
    return Judgement(answer=answer, valid=valid, broken=broken, part=part, key=key)


def scored(mark: Mark, variant: Variant, row: Submission, rubric: Rubric) -> Mark:
    if row.stray:
        raise InputError(
            f"{quoted(row.stray)} is under no heading; put an answer that has commas in quotes"
        )
    key, answer, steps = (
        variant.key,
        *("" if text in _BLANK else text for text in (row.answer, row.steps)),
    )
    if not answer and (not steps or isinstance(key, Elimination)):
        return mark
    credits: list[Credit] = [(Fraction(0), "wrong")]
    if isinstance(key, Elimination):
        judgement = _judged(responses.read_system_answer(answer, key.problem), key)
        mark = replace(mark, judgement=judgement)
        if judgement.valid:
            credits.append((Fraction(1), "correct"))
        elif (
            judgement.answer.feasible == (key.status == "feasible")
            and judgement.answer.solution is None
        ):
            credits.insert(0, (rubric.verdict_only, "verdict-only"))
    else:
        diagnosis = diagnose(key, *responses.read_attempt(answer, steps, key.start))
        mark = replace(mark, diagnosis=diagnosis)
        credits = ([] if diagnosis.verdict == "correct" else credits) + list(
            _credits(diagnosis, rubric)
        )
    score, reason = max(credits, key=lambda credit: credit[0])
    return replace(mark, score=score, reason=reason)
