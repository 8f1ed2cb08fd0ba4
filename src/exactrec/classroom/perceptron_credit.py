"""What an answer to the perceptron earns under a rubric."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sympy import Rational

from exactrec.classroom.diagnosis import diagnose
from exactrec.classroom.diagnosis_result import Diagnosis, Explanation
from exactrec.classroom.following import SLIPS
from exactrec.classroom.marks import Mark, Reason, Rubric
from exactrec.classroom.perceptron_answers import read_attempt
from exactrec.classroom.weights import same
from exactrec.errors import InputError
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training

Credit = tuple[Rational, Reason]


def _followed(diagnosis: Diagnosis, slips: int) -> Rational:
    """The share of steps that follow, until an unrelated one or a slip too many."""
    readings, finished = diagnosis.readings, diagnosis.finished
    if diagnosis.miscopied:  # the run had ended, and copying its end is no step
        readings, finished = readings[:-1], True
    earned = 0
    for reading in readings:
        slips -= reading.standing in SLIPS
        if slips < 0 or reading.standing == "unrelated":
            break
        earned += reading.standing == "follows"
    # A short cut is measured against the key's run, so that it earns only its work.
    needed = len(readings) if finished else len(readings) + 1
    return Rational(earned, max(diagnosis.key.updates, needed))


def _is_first_pattern(answer: Weights, key: Training) -> bool:
    """Whether the answer is y·x for the first pattern, which takes no work to write."""
    patterns = Patterns(key.problem, key.conventions)
    if patterns.several:
        return False
    sign = int(key.problem.signs[0])
    return same(answer, tuple(sign * x for x in patterns.points[0]))


def _for_explanation(
    explanation: Explanation, diagnosis: Diagnosis, rubric: Rubric
) -> Credit:
    """A run under faults earns no more than its share of the key's updates."""
    whole = Rational(1)
    updates = explanation.updates
    if _is_first_pattern(diagnosis.answer, diagnosis.key):
        # A long run may end there by chance, so only the steps shown count.
        updates = min(updates, max(1, len(diagnosis.readings)))
    share = min(whole, Rational(updates, diagnosis.key.updates))
    shown = min(whole, Rational(len(diagnosis.readings), explanation.updates))
    for_work = 1 - rubric.work * (1 - shown)
    if explanation.faults == ("stopped-early",):
        return rubric.follow_through * share * for_work, "stopped-early"
    if {"stopped-early", "flipped-update"} & set(explanation.faults):
        return rubric.explained * share * for_work, "explained"
    return min(rubric.explained, share) * for_work, "explained"


def _credits(diagnosis: Diagnosis, rubric: Rubric) -> Iterator[Credit]:
    """All that an answer could earn."""
    followed = _followed(diagnosis, rubric.slips)
    if diagnosis.verdict == "correct":
        yield 1 - rubric.work * (1 - followed), "correct"
        return
    yield Rational(0), "wrong"
    answer = diagnosis.answer
    if any(flat(answer)) and not same(answer, diagnosis.key.start):
        for explanation in diagnosis.explanations:
            if explanation.faults[0] not in SLIPS:
                yield _for_explanation(explanation, diagnosis, rubric)
    yield rubric.follow_through * followed, "follow-through"
    if diagnosis.separates:
        yield rubric.separating, "separates"


def scored(mark: Mark, key: Training, answer: str, steps: str, rubric: Rubric) -> Mark:
    """The mark with the diagnosis of an answer, and the best credit that applies."""
    weights, _ = read_attempt(answer, None, key)
    try:
        _, path = read_attempt(None, steps, key)
    except InputError as error:
        # Steps with numbers in them might earn a wrong answer more, so it must wait.
        if not weights or (re.search(r"\d", steps) and not same(weights, key.weights)):
            raise
        path = ()
        mark = replace(mark, detail=f"{error}; the answer was marked without them")
    diagnosis = diagnose(key, weights, path)
    score, reason = max(_credits(diagnosis, rubric), key=lambda credit: credit[0])
    return replace(mark, diagnosis=diagnosis, score=score, reason=reason)
