"""One student's row, judged against their own variant."""

from dataclasses import replace

from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.classroom.marks import Mark
from exactrec.classroom.submissions import Submission
from exactrec.classroom.variants import Variant
from exactrec.core.exercise import Judgement, exercise_for
from exactrec.core.rubric import Rubric
from exactrec.errors import InputError, quoted

_NOTHING = frozenset({"", "-", "—", "–", "−"})


def scored(mark: Mark, variant: Variant, row: Submission, rubric: Rubric) -> Mark:
    """The mark with what the row earns. Raises `InputError` if it cannot be read."""
    if row.stray:
        raise InputError(
            f"{quoted(row.stray)} is under no heading; put an answer that has commas "
            "in quotes"
        )
    answer = "" if row.answer in _NOTHING else row.answer
    steps = "" if row.steps in _NOTHING else row.steps
    credit = exercise_for(variant.key.kind).judge(variant.key, answer, steps, rubric)
    if credit is None:
        return mark
    return replace(
        mark,
        score=credit.score,
        reason=credit.reason,
        detail=credit.detail,
        diagnosis=credit.finding if isinstance(credit.finding, Diagnosis) else None,
        judgement=credit.finding if isinstance(credit.finding, Judgement) else None,
    )
