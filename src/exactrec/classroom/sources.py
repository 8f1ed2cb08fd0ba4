"""The ways in which a roster or a table of answers comes in."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from exactrec.classroom import responses
from exactrec.classroom.roster import People
from exactrec.core.options import argument, option, part_of
from exactrec.core.sources import SheetReading

_ANSWER_FIELDS = {"answer", "weights", "steps"}


def _as_row(student: Any, answer: Any) -> dict[str, Any]:
    is_row = isinstance(answer, Mapping) and answer.keys() <= _ANSWER_FIELDS
    return {"student": student, **(answer if is_row else {"answer": answer})}


def people_of(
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


@dataclass(frozen=True, kw_only=True)
class RosterFile(PeopleReading):
    """The students of a class."""

    roster: Path = argument("ROSTER", "A table with a student, id or e-mail column.")

    from_python: ClassVar[Any] = staticmethod(people_of)

    def read(self) -> People:
        return people_of(self.roster, **vars(part_of(self, PeopleReading)))
