"""`assign` and `mark` from their inputs to their folder, for the commands and the API alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from exactrec.certify import certified
from exactrec.classroom import assignment, collecting, folder, plans, roster
from exactrec.errors import InputError
from exactrec.files.sheets import read_rows
from exactrec.report.view import View
from exactrec.results.assignment import Assignment, Layout
from exactrec.results.marking import Marking, Rubric
from exactrec.results.perceptron import Conventions, Weights


@dataclass(frozen=True)
class People:
    """A roster or an answers table."""

    rows: roster.Rows
    source: str
    student_column: str | None = None
    files: Sequence[Path] = ()
    """What must not be written over."""

    @classmethod
    def read(
        cls, path: Path, student_column: str | None, **how: str | None
    ) -> "People":
        return cls(read_rows(path, **how), str(path), student_column, [path])


def _known(old: Assignment | None) -> set[str]:
    return (
        {roster.identity(each.student) for each in old.variants + old.withdrawn}
        if old
        else set()
    )


def assign(
    table: People,
    seed: str,
    into: Path | None,
    *,
    problem: str | None,
    sizes: Mapping[str, Any],
    rule: tuple[Weights | None, Fraction, Conventions],
    layout: Mapping[str, Any],
    jobs: int | None,
) -> Assignment:
    """Make the variants and write the folder, if there is one. A setting that is None stays as the folder has it."""
    old = folder.opened(into) if into else None
    plan = plans.planned(
        problem or (old.plan.problem if old else "perceptron"),
        sizes,
        *rule,
        old.plan if old else None,
    )
    looks = replace(
        old.layout if old else Layout(),
        **{name: value for name, value in layout.items() if value},
    )
    looks = replace(looks, extension=folder.extension(looks.extension))
    View(
        lang=looks.lang, numbers=looks.numbers
    )  # refuses an unknown language before anything is frozen
    people = roster.people(table.rows, table.source, table.student_column, _known(old))
    result = certified(assignment.assign(people, seed, plan, looks, old, jobs))
    if into:
        folder.write_assignment(result, into, table.files)
    return result


def opened(path: Path) -> Assignment:
    """The assignment of a folder, which must have one."""
    if not (path / folder.FROZEN).is_file() or not (found := folder.opened(path)):
        raise InputError(
            f"{path}: this is not a folder made by assign, since it has no {folder.FROZEN}"
        )
    return found


def mark(
    given: Assignment,
    table: People,
    rubric: Rubric,
    into: Path | None,
    view: View,
    format: str,
) -> Marking:
    """Mark a class, and write the gradebook and the feedback into a folder, if there is one."""
    ending = folder.extension(format, "txt")
    submissions = roster.submissions(
        table.rows, table.source, _known(given), table.student_column
    )
    result = certified(collecting.mark(given, submissions, rubric))
    if into:
        folder.write_marks(result, given, into, view, ending, table.files)
    return result
