"""The subject `assign`: from a roster to the assignment's folder."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from exactrec.classroom import assignment, folder, guard
from exactrec.classroom.assignment_pages import assign_document
from exactrec.classroom.plans import chosen_settings
from exactrec.classroom.roster import People
from exactrec.classroom.sources import RosterFile
from exactrec.classroom.variants import Assignment, Layout
from exactrec.core.exercise import exercise
from exactrec.core.options import REQUIRED, Count, Unread, option, passed_on, read_by
from exactrec.core.subject import Subject
from exactrec.core.wording import Wording
from exactrec.registry import EXERCISES

_DEFAULT = next(iter(EXERCISES))


def _classes() -> dict[str, type]:
    return {name: exercise(name).settings for name in EXERCISES}


@dataclass(frozen=True, kw_only=True)
class AssignOptions(Wording):
    """The options of `assign`, and those of every exercise."""

    seed: Annotated[str, read_by(str)] = option(
        REQUIRED,
        "Text that students cannot guess. With their ids it fixes the problems.",
        "TEXT",
    )
    output: Path | None = option(None, "The assignment's folder.", "DIR")
    problem: Literal[*EXERCISES] | None = option(  # type: ignore[valid-type]
        None, f"The kind of problem.  [default: {_DEFAULT}]"
    )
    format: str | None = option(
        None, "pdf, html, docx, tex or md.  [default: pdf]", "EXT"
    )
    jobs: Count | None = option(None, "Processes to use.  [default: one a core]", "N")
    settings: Unread = passed_on(_classes)


def _extended(
    old: Assignment | None, roster: People, options: AssignOptions
) -> Assignment:
    """The checked assignment. A setting that is left out stays as `old` has it."""
    problem = options.problem or (old.plan.problem if old else _DEFAULT)
    stored = old.plan.settings() if old and old.plan.problem == problem else None
    settings = chosen_settings(options.settings, problem, _classes(), stored)
    plan = exercise(problem).planned(settings)
    layout = old.layout if old else Layout()
    extension = folder.extension(options.format or layout.extension)
    layout = replace(layout, extension=extension, **options.chosen())
    made = assignment.assign(roster, options.seed, plan, layout, old, options.jobs)
    return made.certified()


def _assign(roster: People, options: AssignOptions) -> Assignment:
    """Make the variants, and write the folder if there is one."""
    into = options.output
    if into is None:
        return _extended(None, roster, options)
    guard.refuse_own_file(into)
    # The work comes before the lock, so that a refusal leaves no folder behind.
    before = folder.opened(into)
    result = _extended(before, roster, options)
    with folder.locked(into):
        now = folder.opened(into)
        if now != before:  # Another run has written here meanwhile.
            result = _extended(now, roster, options)
        folder.write_assignment(result, now, into, roster.files)
    return result


ASSIGN = Subject(
    name="assign",
    about="""Make a variant, a sheet and a key for each student.

    Run it again with a longer roster, and nobody's problem changes. Only the sheets
    are for students.
    """,
    example="exactrec assign roster.csv --seed 'some secret words' -o week3",
    source=RosterFile,
    options=AssignOptions,
    result=Assignment,
    solve=_assign,
    document=assign_document,
    writes=lambda roster, options: [options.output] if options.output else [],
)
