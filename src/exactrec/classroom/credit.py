"""What an answer to any learning rule earns under a rubric."""

import re
from collections.abc import Iterator
from typing import Any

from sympy import Rational

from exactrec.classroom.diagnosis import diagnose
from exactrec.classroom.diagnosis_result import Diagnosis, Explanation
from exactrec.classroom.following import SLIPS
from exactrec.classroom.lesson import Learned, Lesson
from exactrec.classroom.weights import same
from exactrec.core.exercise import Credit
from exactrec.core.rubric import Earned, Rubric
from exactrec.errors import InputError
from exactrec.exact.weights import Weights, flat, rows_of

_Claim = tuple[Rational, Earned]  # A score, and the reason for which it is due.


def _followed(diagnosis: Diagnosis, key: Learned, slips: int) -> Rational:
    """The share of steps that follow, until an unrelated one or a slip too many."""
    readings, finished = diagnosis.readings, diagnosis.finished
    if diagnosis.miscopied:  # The run had ended, and copying its end is no step.
        readings, finished = readings[:-1], True
    earned = 0
    for reading in readings:
        slips -= reading.standing in SLIPS
        if slips < 0 or reading.standing == "unrelated":
            break
        earned += reading.standing == "follows"
    # A short cut is measured against the key's run, so that it earns only its work.
    needed = len(readings) if finished else len(readings) + 1
    return Rational(earned, max(key.updates, needed, 1))


def _for_faults(
    found: Explanation, done: Rational, steps_shown: int, rubric: Rubric
) -> _Claim:
    """A run under faults earns no more than the share of the key's work `done`."""
    shown = min(Rational(1), Rational(steps_shown, found.updates))
    for_work = 1 - rubric.work * (1 - shown)
    if found.faults == ("stopped-early",):
        return rubric.follow_through * done * for_work, "stopped-early"
    if {"stopped-early", "flipped-update"} & set(found.faults):
        return rubric.explained * done * for_work, "explained"
    return min(rubric.explained, done) * for_work, "explained"


def _claims(
    lesson: Lesson[Any], key: Learned, diagnosis: Diagnosis, rubric: Rubric
) -> Iterator[_Claim]:
    """All that an answer could earn."""
    followed = _followed(diagnosis, key, rubric.slips)
    if diagnosis.verdict == "correct":
        yield 1 - rubric.work * (1 - followed), "correct"
        return
    yield Rational(0), "wrong"
    answer, shown = diagnosis.answer, len(diagnosis.readings)
    # Zeros, or the start copied out, earn nothing though some fault leads to them.
    idle = not any(flat(answer)) or same(rows_of(answer), rows_of(key.start))
    # A long run may end by chance on an answer that takes no work to write. Then only
    # the steps shown count.
    most = max(1, shown) if lesson.effortless(key, answer) else key.updates
    for found in diagnosis.explanations:
        if not idle and found.faults[0] not in SLIPS:
            done = Rational(min(found.updates, most, key.updates), key.updates)
            yield _for_faults(found, done, shown, rubric)
    yield rubric.follow_through * followed, "follow-through"
    if diagnosis.separates:
        yield rubric.separating, "separates"


def _read(
    lesson: Lesson[Any], key: Learned, answer: str, steps: str
) -> tuple[Weights | None, tuple[Weights, ...], str | None]:
    """The answer and the steps, and a remark if one of them had to be passed over."""
    try:
        weights = lesson.read_answer(answer, key)
    except InputError as error:
        # Words such as "see photo" contradict nothing, so the steps can stand alone.
        if re.search(r"\d", answer) or not re.search(r"\d", steps):
            raise
        return None, lesson.read_steps(steps, key), f"{error}; the steps were marked"
    try:
        return weights, lesson.read_steps(steps, key), None
    except InputError as error:
        # Steps with numbers in them might earn a wrong answer more, so it must wait.
        right = weights and same(rows_of(weights), rows_of(key.weights))
        if not weights or (re.search(r"\d", steps) and not right):
            raise
        return weights, (), f"{error}; the answer was marked without them"


def credited(
    lesson: Lesson[Any], key: Learned, answer: str, steps: str, rubric: Rubric
) -> Credit | None:
    """Diagnose what was typed, and give the best credit that applies."""
    if not answer and not steps:
        return None
    weights, path, detail = _read(lesson, key, answer, steps)
    diagnosis = diagnose(lesson, key, weights, path)
    claims = _claims(lesson, key, diagnosis, rubric)
    score, reason = max(claims, key=lambda claim: claim[0])
    return Credit(score, reason, diagnosis, detail)
