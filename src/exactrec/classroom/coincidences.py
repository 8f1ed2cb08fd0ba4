"""Answers that are another student's key.

That may be chance or a mixed-up sheet, so it changes no score and accuses nobody.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from exactrec.classroom.marks import Mark
from exactrec.classroom.variants import Assignment
from exactrec.exact.weights import flat


def _wrong_answer(mark: Mark) -> Hashable:
    if mark.diagnosis and mark.diagnosis.verdict != "correct":
        return flat(mark.diagnosis.answer)
    if mark.judgement and not mark.judgement.valid:
        return mark.judgement.given()
    return None


def with_other_keys(marks: Iterable[Mark], assignment: Assignment) -> Iterator[Mark]:
    """The marks, each naming the student to whose key its wrong answer is equal."""
    own, variants = assignment.exercise, assignment.withdrawn + assignment.variants
    owners = {own.answer(variant.key): variant.student for variant in variants}
    for mark in marks:
        yield replace(mark, other_key=owners.get(_wrong_answer(mark)))
