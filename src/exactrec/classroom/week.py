"""`assign` and `mark` from inputs to folder, for the commands and the API alike."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sympy import Rational

from exactrec.classroom import (
    assignment,
    collecting,
    folder,
    guard,
    marks_folder,
    plans,
)
from exactrec.classroom.gradebook import Gradebook
from exactrec.classroom.marks import Marking, Rubric
from exactrec.classroom.roster import People
from exactrec.classroom.submissions import submissions
from exactrec.classroom.variants import Assignment, Layout
from exactrec.documents.view import View
from exactrec.errors import InputError
from exactrec.exact.weights import Weights
from exactrec.subjects.perceptron.options import Conventions


def assign(
    table: People,
    seed: str,
    into: Path | None,
    *,
    problem: str | None,
    sizes: Mapping[str, Any],
    rule: tuple[Weights | None, Rational, Conventions],
    layout: Mapping[str, Any],
    jobs: int | None,
) -> Assignment:
    """Make the variants, and write the folder if there is one.

    A setting that is None stays as the folder has it.
    """

    def extended(old: Assignment | None) -> Assignment:
        kind = problem or (old.plan.problem if old else "perceptron")
        plan = plans.planned(kind, sizes, *rule, old.plan if old else None)
        given = {name: value for name, value in layout.items() if value}
        looks = replace(old.layout if old else Layout(), **given)
        looks = replace(looks, extension=folder.extension(looks.extension))
        # An unknown language is refused before anything is frozen.
        View(lang=looks.lang, numbers=looks.numbers)
        return assignment.assign(table, seed, plan, looks, old, jobs).certified()

    if into is None:
        return extended(None)
    guard.refuse_own_file(into)
    # The work comes before the lock, so that a refusal leaves no folder behind.
    before = folder.opened(into)
    result = extended(before)
    with folder.locked(into):
        now = folder.opened(into)
        if now != before:  # another run has written here meanwhile
            result = extended(now)
        folder.write_assignment(result, now, into, table.files)
    return result


def opened(path: Path) -> Assignment:
    """The assignment of a folder, which must have one."""
    if not (path / guard.FROZEN).is_file() or not (found := folder.opened(path)):
        raise InputError(
            f"{path}: this is not a folder made by assign, "
            f"since it has no {guard.FROZEN}"
        )
    return found


def mark(
    given: Assignment,
    table: People,
    rubric: Rubric,
    into: Path | None,
    view: View,
    format: str,
    *,
    answer_column: str | None,
    steps_column: str | None,
) -> Marking:
    """Mark a table of answers, and add the marks to those of the folder, if any."""
    ending = folder.extension(format, "txt")
    rows = submissions(table, answer_column, steps_column)
    run = collecting.mark(given, rows, rubric)
    if into is None:
        return run.certified()
    with folder.locked(into):
        record = marks_folder.record(into)
        book = Gradebook(into / guard.GRADEBOOK, given, record)
        result = replace(book.joined_with(run), feedback=ending).certified()
        last_format = (record.feedback if record else None) or "txt"
        marks_folder.write_marks(
            result,
            book.table(result, view),
            given,
            into,
            view,
            last_format,
            table.files,
        )
    return result
