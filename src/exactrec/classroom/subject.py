"""The subjects `assign`, `diagnose` and `mark`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, ClassVar

from exactrec.classroom import diagnosis, guard, marking, plans, responses, week
from exactrec.classroom.assignment_pages import assign_document
from exactrec.classroom.diagnosis_pages import diagnose_document
from exactrec.classroom.diagnosis_result import Diagnosis
from exactrec.classroom.marking_pages import mark_document
from exactrec.classroom.marks import Marking
from exactrec.classroom.perceptron_answers import read_attempt
from exactrec.classroom.roster import People
from exactrec.classroom.variants import Assignment, Outcome
from exactrec.core.options import REQUIRED, Count, argument, option, part_of, read_by
from exactrec.core.sources import SheetReading, TableFile
from exactrec.core.subject import Subject
from exactrec.core.wording import Wording
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.options import Start
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import Conventions, TrainOptions

_ANSWER_FIELDS = {"answer", "weights", "steps"}


def _as_row(student: Any, answer: Any) -> dict[str, Any]:
    is_row = isinstance(answer, Mapping) and answer.keys() <= _ANSWER_FIELDS
    return {"student": student, **(answer if is_row else {"answer": answer})}


def _people(
    roster: Any,
    *,
    student_column: str | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> People:
    """A file, a data frame, a list of ids or of rows, or each student's answer."""
    if isinstance(roster, str | PathLike):
        path = Path(roster)
        return People.read(path, student_column, encoding=encoding, worksheet=worksheet)
    if isinstance(roster, Mapping):
        roster = [_as_row(student, answer) for student, answer in roster.items()]
    listed = roster.to_dict("records") if hasattr(roster, "columns") else roster
    records = [row if isinstance(row, Mapping) else {"student": row} for row in listed]
    header = list(dict.fromkeys(name for record in records for name in record))
    body = [
        [responses.typed(record.get(name)) for name in header] for record in records
    ]
    rows = [list(map(str, header)), *body]
    return People(list(enumerate(rows)), "the table", student_column)


@dataclass(frozen=True, kw_only=True)
class PeopleReading(SheetReading):
    """How to read a roster or a table of answers."""

    student_column: str | None = option(
        None, "The column of ids.  [default: student, id or e-mail]", "NAME"
    )

    def people(self, path: Path) -> People:
        return _people(path, **vars(part_of(self, PeopleReading)))


@dataclass(frozen=True, kw_only=True)
class RosterFile(PeopleReading):
    """The students of a class."""

    roster: Path = argument("ROSTER", "A table with a student, id or e-mail column.")

    from_python: ClassVar[Any] = staticmethod(_people)

    def read(self) -> People:
        return self.people(self.roster)


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """How large the problems are."""

    patterns: Any = option(None, "Patterns of a perceptron problem.  [default: 6]", "N")
    features: Any = option(
        None, "Its features.  [default: 1; 2 with no bias or several classes]", "N"
    )
    places: Any = option(None, "Decimal places of its numbers.  [default: 1]", "N")
    labels: Any = option(
        None, "Its classes, the positive one first.  [default: 1,-1]", "A,B"
    )
    updates: Any = option(
        None, "The updates that it takes.  [default: 8-10]", "LEAST-MOST"
    )
    allow_ties: bool | None = option(None, "Allow a score of exactly 0.")
    outcome: Outcome | None = option(
        None, "How a system ends.  [default: mixed]", "feasible|infeasible|mixed"
    )
    unknowns: Any = option(None, "Its unknowns, all non-negative.  [default: 3]", "N")
    relations: Any = option(None, "Its other relations.  [default: unknowns + 1]", "N")
    substitutions: Any = option(
        None, "The substitutions that it takes.  [default: 2-3]", "LEAST-MOST"
    )
    rule: plans.HandRule | None = option(
        None, "Its pivot rule.  [default: least-index]"
    )


@dataclass(frozen=True, kw_only=True)
class AssignOptions(Wording, Conventions, Start, Sizes):
    """The options of `assign`."""

    seed: Annotated[str, read_by(str)] = option(
        REQUIRED,
        "Text that students cannot guess. With their ids it fixes the problems.",
        "TEXT",
    )
    output: Path | None = option(None, "The assignment's folder.", "DIR")
    problem: plans.Problem | None = option(
        None, "The kind of problem.  [default: perceptron]"
    )
    format: str | None = option(
        None, "pdf, html, docx, tex or md.  [default: pdf]", "EXT"
    )
    jobs: Count | None = option(None, "Processes to use.  [default: one a core]", "N")


def _assign(roster: People, options: AssignOptions) -> Assignment:
    return week.assign(
        roster,
        options.seed,
        options.output,
        problem=options.problem,
        sizes=vars(part_of(options, Sizes)),
        rule=(options.start, options.rate, part_of(options, Conventions)),
        layout=options.chosen() | {"extension": options.format},
        jobs=options.jobs,
    )


ASSIGN = Subject(
    name="assign",
    about="""Make a variant, a sheet and a key for each student.

    Without --start each student gets a start of their own. Run it again with a
    longer roster, and nobody's problem changes. Only the sheets are for students.
    """,
    example="exactrec assign roster.csv --seed 'some secret words' -o week3",
    source=RosterFile,
    options=AssignOptions,
    result=Assignment,
    solve=_assign,
    document=assign_document,
    writes=lambda roster, options: [options.output] if options.output else [],
)


@dataclass(frozen=True, kw_only=True)
class DiagnoseOptions(Conventions, Start):
    """The options of `diagnose`."""

    answer: Any = option(None, "The student's last weights.", "W")
    steps: Any = option(None, "The student's weights after each update.", "W;W;...")


def _diagnose(data: Dataset, options: DiagnoseOptions) -> Diagnosis:
    key = train(data, TrainOptions.under(options, options.start, options.rate))
    typed = responses.typed(options.answer), responses.typed(options.steps)
    return diagnosis.diagnose(key, *read_attempt(*typed, key))


DIAGNOSE = Subject(
    name="diagnose",
    about="""Explain a student's weights.

    The options of train describe the course's rule. Every known fault that
    reproduces the answer is named.
    """,
    example="exactrec diagnose homework.csv --start=2,-7 --answer=4.4,1",
    source=TableFile,
    options=DiagnoseOptions,
    result=Diagnosis,
    solve=_diagnose,
    document=diagnose_document,
)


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
        opened, path = week.opened(Path(assignment)), Path(assignment)
    table = _people(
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
class RubricOptions:
    """What each kind of answer earns, from 0 to 1."""

    explained: Any = option(
        None, "For a whole run with a systematic fault.  [default: 0.5]", "SHARE"
    )
    follow_through: Any = option(
        None, "Times the share of steps that follow.  [default: 1]", "SHARE"
    )
    slips: Any = option(
        None, "Slips after which later steps still count.  [default: 2]", "N"
    )
    separating: Any = option(
        None, "For any weights that separate.  [default: 0]", "SHARE"
    )
    work: Any = option(
        None, "The part that only steps can earn.  [default: 0]", "SHARE"
    )
    verdict_only: Any = option(
        None, "For a system's verdict, unproved.  [default: 0]", "SHARE"
    )


@dataclass(frozen=True, kw_only=True)
class MarkOptions(Wording, RubricOptions):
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
    return week.mark(
        work.assignment,
        work.answers,
        marking.rubric(vars(part_of(options, RubricOptions))),
        work.folder,
        replace(View(lang=work.assignment.layout.lang), **options.chosen()),
        options.format,
        answer_column=options.answer_column,
        steps_column=options.steps_column,
    )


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
