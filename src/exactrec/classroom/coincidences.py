"""Answers that are another student's key.

That may be chance or a mixed-up sheet, so it changes no score and accuses nobody.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from exactrec.classroom.marks import Mark
from exactrec.classroom.variants import Assignment, PerceptronVariant, Variant
from exactrec.exact.weights import Weights


def _key(variant: Variant) -> Weights | None:
    if isinstance(variant, PerceptronVariant):
        return variant.weights
    if variant.solution:
        return tuple(variant.solution.values())
    return variant.key.multipliers


def _wrong_answer(mark: Mark) -> Weights | None:
    if mark.diagnosis and mark.diagnosis.verdict != "correct":
        return mark.diagnosis.answer
    if mark.judgement and not mark.judgement.valid:
        return mark.judgement.answer.solution or mark.judgement.answer.multipliers
    return None


def with_other_keys(marks: Iterable[Mark], assignment: Assignment) -> Iterator[Mark]:
    """The marks, each naming the student to whose key its wrong answer is equal."""
    variants = assignment.withdrawn + assignment.variants
    owners = {_key(variant): variant.student for variant in variants}
    for mark in marks:
        answer = _wrong_answer(mark)
        yield replace(mark, other_key=owners.get(answer)) if answer else mark
