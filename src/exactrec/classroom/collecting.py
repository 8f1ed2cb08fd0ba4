"""Marking a class: whose each row is, and which of a student's rows counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from exactrec import progress
from exactrec.classroom.coincidences import with_other_keys
from exactrec.classroom.marking import scored
from exactrec.classroom.roster import Submission, identity
from exactrec.errors import InputError
from exactrec.parallel import spread
from exactrec.results.assignment import Assignment, Variant
from exactrec.results.marking import Mark, Marking, Rubric


def _mark(variant: Variant, rows: Sequence[Submission], rubric: Rubric) -> Mark:
    lines = tuple(row.line for row in rows)
    mark = Mark(
        student=variant.student,
        name=variant.name,
        score=None,
        reason="missing",
        lines=lines,
    )
    if len(rows) != 1:
        return replace(mark, reason="duplicate") if rows else mark
    try:
        return scored(mark, variant, rows[0], rubric)
    except InputError as error:
        return replace(mark, reason="unreadable", detail=str(error))


def mark(
    assignment: Assignment, submissions: Sequence[Submission], rubric: Rubric
) -> Marking:
    """Mark every student on the roster, and those no longer on it who answered all the same."""
    rows = defaultdict(list)
    for row in submissions:
        rows[identity(row.student)].append(row)
    variants = [
        *assignment.variants,
        *(each for each in assignment.withdrawn if identity(each.student) in rows),
    ]
    answers, marks = (
        [(variant, rows.pop(identity(variant.student), [])) for variant in variants],
        [],
    )
    for made in spread(lambda pair: _mark(*pair, rubric), answers):
        marks.append(made)
        progress.tell("students", len(marks), len(variants))
    for unknown in rows.values():
        lines = tuple(row.line for row in unknown)
        marks.append(
            Mark(
                student=unknown[0].student,
                score=None,
                reason="unknown-student",
                lines=lines,
            )
        )
    return Marking(marks=tuple(with_other_keys(marks, assignment)), rubric=rubric)
