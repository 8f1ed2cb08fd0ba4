"""Tables about people: which columns say who a row is about, and reading a roster."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactrec import limits
from exactrec.classroom.identities import Person, identity, unwrapped
from exactrec.errors import InputError, quoted
from exactrec.files.sheets import read_rows

# Headings as `heading` leaves them, by kind of id. The preferred kind is first.
_IDS = {
    "student": "(your)?student(id)?|学生|студент",
    "number": "(your)?student(id)?(number|no)|学籍番号|学生番号",
    "sis": "sis(user)?id",
    "id": "id",
    "idnumber": "idnumber|idナンバ|индивидуальныйномер",
    "login": "username|(sis)?login(id)?|логин|ユーザー?名",
    "email": "(your)?e?mail(address)?|メール(アドレス)?|"
    "(электронная)?почта|адресэлектроннойпочты",
}
_NAME = "(your)?(full|student)?name|氏名|名前|фио|полноеимя"
_NAME_PART = "(first|given|last|sur|family)name|姓|名|фамилия|имя|отчество"
# Microsoft Forms has these beside an `ID` that counts responses.
_FORMS = "(start|completion)time|(開始|完了)時刻|время(начала|выполнения|завершения)"
# The names of rows that an LMS adds, and the login of Canvas's test student.
_NOBODY = re.compile("points possible|student, test|test student|overall average")
_TEST_LOGIN = re.compile("[0-9a-f]{40}")

_TITLE_ROWS = 20
_LONGEST_ID = 200
_DAMAGED = re.compile(r"\d([.,]\d+)?E\+\d+|#[A-Z/0]+[!?]|#N/A", re.IGNORECASE)


@dataclass(frozen=True)
class People:
    """A roster or an answers table, with the columns that the user has named."""

    rows: Sequence[tuple[int, Sequence[str]]]
    """Text cells, with the number of their line."""
    source: str
    student_column: str | None = None
    files: Sequence[Path] = ()
    """What must not be written over."""

    @classmethod
    def read(
        cls, path: Path, student_column: str | None = None, **how: str | None
    ) -> "People":
        return cls(read_rows(path, **how), str(path), student_column, [path])


def heading(cell: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def joined(cells: Sequence[str], columns: Iterable[int], between: str = " ") -> str:
    """What a row holds in these columns."""
    texts = (unwrapped(cells[column]) for column in columns if column < len(cells))
    return between.join(filter(None, texts))


class Columns:
    """A table whose header is the first row that names a column of students."""

    def __init__(self, table: People, *, names_suffice: bool = False) -> None:
        self.source = table.source
        filled = [row for row in table.rows if any(map(str.strip, row[1]))]
        if not filled:
            raise InputError(f"{self.source}: the table is empty")
        at = self._header_row(filled, table.student_column, names_suffice)
        self.line, self.header = filled[at]
        self.body = filled[at + 1 :]
        if len(self.body) > limits.STUDENTS:
            raise self.error(f"more than {limits.STUDENTS:,} rows follow")
        self.headings = [heading(cell) for cell in self.header]

        names = [column for column in self.find(_NAME) if any(self.cells(column))]
        self.names = names[:1] or self.find(_NAME_PART)
        self.ids: dict[str, int] = {}
        for kind, pattern in _IDS.items():
            for column in self.find(pattern):
                if self.headings.count(self.headings[column]) > 1:
                    twice = quoted(self.header[column])
                    raise self.error(f"two columns are headed {twice}")
                self.ids[self.headings[column] if kind in self.ids else kind] = column
        self.personal = {*self.ids.values(), *self.find(f"{_NAME}|{_NAME_PART}")}
        """The columns that hold no work."""

        self._canvas = {"student", "id"} <= self.ids.keys() and bool(
            self.find("section|sis(user|login)id")
        )
        if self.find(_FORMS):
            self.ids.pop("id", None)
        if self._student_holds_names():
            self.names = [self.ids.pop("student")]
        if table.student_column:
            self._prefer(self.named(table.student_column, "--student-column"))
        if not self.ids and not (names_suffice and self.names):
            raise self.error(
                "ID counts the responses of a form, and no other column names the "
                "students; --student-column names one"
            )

    def _header_row(
        self,
        rows: Sequence[tuple[int, Sequence[str]]],
        student_column: str | None,
        names_suffice: bool,
    ) -> int:
        patterns = ["|".join(_IDS.values())]
        wanted = "student, id or email (--student-column names another)"
        if student_column:
            patterns, wanted = [heading(student_column)], quoted(student_column)
        elif names_suffice:
            patterns.append(f"{_NAME}|{_NAME_PART}")
        for pattern in patterns:
            for at, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
                if any(re.fullmatch(pattern, heading(cell)) for cell in cells):
                    return at
        line, cells = rows[0]
        raise InputError(
            f"{self.source}, line {line}: no column is headed {wanted}; "
            f"found {quoted(', '.join(cells))}"
        )

    def _student_holds_names(self) -> bool:
        """Whether the column `Student` has names, as in Canvas, and another the ids."""
        if self.names or "student" not in self.ids or len(self.ids) == 1:
            return False
        cells = self.cells(self.ids["student"])
        names = [cell for cell in cells if re.fullmatch(r"[^\d\s]+\s\D+", cell)]
        return self._canvas or 2 * len(names) > len(cells)

    def _prefer(self, column: int) -> None:
        kinds = {at: kind for kind, at in self.ids.items()}
        self.ids = {kinds.get(column, self.headings[column]): column} | self.ids
        self.personal.add(column)

    def error(self, cause: str, line: int | None = None) -> InputError:
        """A complaint about a line, by default the header."""
        return InputError(f"{self.source}, line {line or self.line}: {cause}")

    def find(self, pattern: str) -> list[int]:
        """The columns whose whole heading fits a regular expression."""
        return [
            column
            for column, text in enumerate(self.headings)
            if re.fullmatch(pattern, text)
        ]

    def named(self, name: str, option: str) -> int:
        """The column that an option names, by its heading or a part of just one."""
        found = self.find(heading(name)) or self.find(f".*{heading(name)}.*")
        if len(found) != 1:
            raise self.error(
                f"{option}: {len(found)} columns are headed {quoted(name)}; "
                f"found {quoted(', '.join(self.header), 300)}"
            )
        return found[0]

    def cells(self, column: int) -> list[str]:
        """A column from top to bottom."""
        return [joined(cells, [column]) for _, cells in self.body]

    def people(self) -> list[tuple[Person, Sequence[str]]]:
        """Each row with its person, except the rows that an LMS adds of itself."""
        found: list[tuple[Person, Sequence[str]]] = []
        for line, cells in self.body:
            ids = {}
            for kind, column in self.ids.items():
                text = " ".join(joined(cells, [column]).split())
                if identity(text).strip("-—–"):
                    ids[kind] = text
            name = " ".join(joined(cells, self.names).split())[:_LONGEST_ID]
            added = _NOBODY.fullmatch(name.casefold())
            if self._canvas:
                preamble = not ids and not found
                test = added or _TEST_LOGIN.fullmatch(ids.get("login", ""))
                if preamble or (test and "sis" not in ids):
                    continue
            if ids or not added:
                found.append((Person(line, ids, name or None), cells))
        return found


def _fault(person: Person, cells: Sequence[str]) -> str | None:
    """Why a row of a roster cannot stand for a student, if it cannot."""
    if not person.ids:
        return f"{quoted(', '.join(cells))} has nothing under any heading of ids"
    student = quoted(person.student)
    if len(person.student) > _LONGEST_ID:
        return f"{student} has more than {_LONGEST_ID} characters"
    if _DAMAGED.fullmatch(person.student):
        return f"{student} is what a spreadsheet left of an id; format the ids as text"
    return None


def students(table: People) -> list[Person]:
    """The students of a roster, each with every id that is theirs alone."""
    columns = Columns(table)
    rows = columns.people()
    if not rows:
        raise InputError(f"{table.source}: there is no student under the header")
    holders = Counter(
        (kind, identity(text))
        for person, _ in rows
        for kind, text in person.ids.items()
    )
    lines: dict[str, int] = {}
    found = []
    for person, cells in rows:
        fault = _fault(person, cells)
        stray = joined(cells, range(len(columns.header), len(cells)))
        first = lines.setdefault(identity(person.student), person.line)
        if stray and not fault:
            fault = (
                f"{quoted(stray)} is under no heading; "
                "put a name with a comma in quotes"
            )
        if first != person.line and not fault:
            student = quoted(person.student)
            fault = f"{student} is a duplicate of the student on line {first}"
        if fault:
            raise columns.error(fault, person.line)
        own = {
            kind: text
            for kind, text in person.ids.items()
            if text == person.student
            or (holders[kind, identity(text)] == 1 and not _DAMAGED.fullmatch(text))
        }
        found.append(replace(person, ids=own))
    return found
