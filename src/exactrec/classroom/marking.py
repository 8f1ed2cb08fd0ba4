"""`mark`: each student's answer judged against their own variant, and scored by the rubric."""

from collections.abc import Mapping
from typing import Any

from exactrec.classroom import perceptron_credit, system_credit
from exactrec.classroom.following import MOST_FAULTS
from exactrec.classroom.marks import Mark, Rubric
from exactrec.classroom.submissions import Submission
from exactrec.classroom.variants import Variant
from exactrec.core.options import whole_number
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact
from exactrec.files.text import naming
from exactrec.subjects.elimination.result import Elimination

_BLANK = frozenset({"", "-", "—", "–", "−"})


def rubric(given: Mapping[str, Any]) -> Rubric:
    """A rubric from options, of which None leaves the default."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        flag = f"--{name.replace('_', '-')}"
        if value is not None:
            with naming(flag):
                values[name] = (
                    whole_number(value, 0) if name == "slips" else exact(value)
                )
            if (
                not 0
                <= values[name]
                <= (most := MOST_FAULTS - 1 if name == "slips" else 1)
            ):
                raise InputError(f"{flag}: {quoted(value)} is not between 0 and {most}")
    return Rubric(**values)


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
    if isinstance(key, Elimination):
        return system_credit.scored(mark, key, answer, rubric)
    return perceptron_credit.scored(mark, key, answer, steps, rubric)
