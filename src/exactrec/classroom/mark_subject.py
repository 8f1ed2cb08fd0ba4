"""The subject `mark`: from a table of answers to the gradebook and the feedback."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from exactrec.classroom import folder, guard, marking, marks_folder
from exactrec.classroom.marking_pages import mark_document
from exactrec.classroom.marks import Marking
from exactrec.classroom.roster import People
from exactrec.classroom.sources import PeopleReading, people_of
from exactrec.classroom.submissions import submissions
from exactrec.classroom.variants import Assignment
from exactrec.core.options import argument, option, part_of
from exactrec.core.rubric import Rubric
from exactrec.core.subject import Subject
from exactrec.core.wording import Wording
from exactrec.documents.view import View


@dataclass(frozen=True)
class HandedIn:
    """An assignment, its folder if it has one, and the answers to mark."""

    assignment: Assignment
    folder: Path | None
    answers: People


def _handed_in(
    assignment: Assignment | str | PathLike[str],
    answers: Any,
    *,
    student_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> HandedIn:
    if isinstance(assignment, Assignment):
        opened, path = assignment.certified(), None
    else:
        opened, path = folder.assignment_in(Path(assignment)), Path(assignment)
    table = people_of(
        answers, student_column=student_column, encoding=encoding, worksheet=worksheet
    )
    return HandedIn(opened, path, table)


@dataclass(frozen=True, kw_only=True)
class FolderAndAnswers(PeopleReading):
    """An assignment's folder, and a table of answers."""

    folder: Path = argument("DIR", "The folder that assign made.")
    answers: Path = argument("ANSWERS", "A table of student, answer and perhaps steps.")

    from_python: ClassVar[Any] = staticmethod(_handed_in)

    def read(self) -> HandedIn:
        reading = vars(part_of(self, PeopleReading))
        return _handed_in(self.folder, self.answers, **reading)


@dataclass(frozen=True, kw_only=True)
class MarkOptions(Wording, Rubric):
    """The options of `mark`."""

    answer_column: str | None = option(
        None, "The column of answers.  [default: by its heading]", "NAME"
    )
    steps_column: str | None = option(
        None, "The column of steps, or none.  [default: by its heading]", "NAME"
    )
    format: str = option(
        "txt", "Of the feedback: txt, pdf, html, docx, tex or md.", "EXT"
    )


def _mark(work: HandedIn, options: MarkOptions) -> Marking:
    """Mark a table of answers, and add the marks to those of the folder, if any."""
    given, table, into = work.assignment, work.answers, work.folder
    view = replace(View(lang=given.layout.lang), **options.chosen())
    ending = folder.extension(options.format, "txt")
    rows = submissions(table, options.answer_column, options.steps_column)
    run = marking.mark(given, rows, part_of(options, Rubric))
    if into is None:
        return run.certified()
    with folder.locked(into):
        run = replace(run, feedback=ending)
        return marks_folder.add_marks(run, given, into, view, table.files)


def _marks_written(work: HandedIn, options: MarkOptions) -> list[Path]:
    names = (guard.GRADEBOOK, "feedback")
    return [work.folder / name for name in names] if work.folder else []


MARK = Subject(
    name="mark",
    about="""Mark a class, and write DIR/gradebook.csv and DIR/feedback.

    Marks add to those of earlier runs, and a score edited in the gradebook stands. An
    unreadable or missing answer, or an unknown student, is flagged and gets no score.
    """,
    example="exactrec mark week3 answers.csv",
    source=FolderAndAnswers,
    options=MarkOptions,
    result=Marking,
    solve=_mark,
    document=mark_document,
    writes=_marks_written,
)
