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
_NAME = "(your)?(full|student)?name|(学生)?氏名|名前|фио(студента)?|полноеимя"
_NAME_PART = "(first|given|last|sur|family)name|姓|名|фамилия|имя|отчество"
# Microsoft Forms has these beside an `ID` that counts responses.
_FORMS = "(start|completion)time|(開始|完了)時刻|время(начала|выполнения|завершения)"
# The names of rows that an LMS adds, and the login of Canvas's test student.
_NOBODY = re.compile("points possible|student, test|test student|overall average")
_TEST_LOGIN = re.compile("[0-9a-f]{40}")

# A whole row that sums up the others, such as `Total, 24`.
_TOTAL = re.compile(
    r"(?i)((grand )?total|count|average|итого|всего|среднее|合計|総計|計|人数|平均)"
    r"( students| студентов)?[\s:：]*(=.*|\d[\d\s.,]*(名|人|students|чел\w*\.?)?)"
)

_TITLE_ROWS = 20
_LONGEST_ID = 200
# A formula that refers to a cell or to its own place, as =A1+1 and =ROW() do.
_FORMULA = re.compile(r"=.*(\b[A-Z]{1,3}\$?[1-9]|\(\))", re.IGNORECASE)
# What a spreadsheet leaves of a long number, or of a formula that failed.
_DAMAGED = re.compile(r"\d([.,]\d+)?E\+\d+|#[A-Z/0]+[!?]|#N/A", re.IGNORECASE)


@dataclass(frozen=True)
class People:
    """A roster or an answers table, with the columns that the user has named."""

    # Text cells, with the number of their line.
    rows: Sequence[tuple[int, Sequence[str]]]
    source: str
    student_column: str | None = None
    # What must not be written over.
    files: Sequence[Path] = ()

    @classmethod
    def read(
        cls, path: Path, student_column: str | None = None, **how: str | None
    ) -> "People":
        return cls(read_rows(path, **how), str(path), student_column, [path])


def heading(cell: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def text_in(cells: Sequence[str], columns: Iterable[int], between: str = " ") -> str:
    """What a row holds in these columns."""
    texts = (unwrapped(cells[column]) for column in columns if column < len(cells))
    return between.join(filter(None, texts))


def _header_place(rows: Sequence[tuple[int, Sequence[str]]], table: People) -> int:
    """Which row is the header: the first that heads a column of ids, else of names."""
    patterns = ["|".join(_IDS.values()), f"{_NAME}|{_NAME_PART}"]
    wanted = "student, id, email or name (--student-column names another)"
    if table.student_column:
        patterns = [heading(table.student_column)]
        wanted = quoted(table.student_column)
    for pattern in patterns:
        for at, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
            if any(re.fullmatch(pattern, heading(cell)) for cell in cells):
                return at
    line, cells = rows[0]
    raise InputError(
        f"{table.source}, line {line}: no column is headed {wanted}; "
        f"found {quoted(', '.join(cells))}"
    )


class Columns:
    """A table about people, with the columns that hold their ids and names."""

    def __init__(self, table: People) -> None:
        self.source = table.source
        filled = [row for row in table.rows if any(map(str.strip, row[1]))]
        if not filled:
            raise InputError(f"{self.source}: the table is empty")
        at = _header_place(filled, table)
        self.line, self.header = filled[at]
        self.body = filled[at + 1 :]
        if len(self.body) > limits.STUDENTS:
            raise self.error(f"more than {limits.STUDENTS:,} rows follow")
        self.headings = [heading(cell) for cell in self.header]

        # The name is one column, or is put together from several.
        names = [column for column in self.find(_NAME) if any(self.cells(column))]
        self.names = names[:1] or self.find(_NAME_PART)
        self.ids = self._id_columns()
        # The columns that hold no work.
        self.personal = {*self.ids.values(), *self.find(f"{_NAME}|{_NAME_PART}")}

        # In some exports, `ID` and `Student` do not hold a student's id.
        canvas_columns = self.find("section|sis(user|login)id")
        self._canvas = {"student", "id"} <= self.ids.keys() and bool(canvas_columns)
        if self.find(_FORMS):
            self.ids.pop("id", None)
        if self._student_holds_names():
            self.names = [self.ids.pop("student")]
        if table.student_column:
            self._prefer(self.named(table.student_column, "--student-column"))
        # Naming the column of names settles no doubt about an id.
        preferred = next(iter(self.ids.values()), None)
        self._settled = bool(table.student_column) and preferred not in self.names
        if not self.ids and not self.names:
            raise self.error("no column names the students; --student-column names one")

    def _id_columns(self) -> dict[str, int]:
        """The column of each kind of id. A second one of a kind goes by its heading."""
        ids: dict[str, int] = {}
        for kind, pattern in _IDS.items():
            for column in self.find(pattern):
                if self.headings.count(self.headings[column]) > 1:
                    twice = quoted(self.header[column])
                    raise self.error(f"two columns are headed {twice}")
                ids[self.headings[column] if kind in ids else kind] = column
        return ids

    def _student_holds_names(self) -> bool:
        """Whether the column `Student` has names, as in Canvas, and another the ids."""
        if self.names or "student" not in self.ids or len(self.ids) == 1:
            return False
        cells = self.cells(self.ids["student"])
        names = [cell for cell in cells if re.fullmatch(r"[^\d\s]+\s\D+", cell)]
        return self._canvas or 2 * len(names) > len(cells)

    def _prefer(self, column: int) -> None:
        """Make a column the first of the ids."""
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
        return [text_in(cells, [column]) for _, cells in self.body]

    def people(self) -> list[tuple[Person, Sequence[str]]]:
        """Each row with its person, except totals and the rows that an LMS adds."""
        found: list[tuple[Person, Sequence[str]]] = []
        for line, cells in self.body:
            texts = {
                kind: " ".join(text_in(cells, [column]).split())
                for kind, column in self.ids.items()
            }
            # A dash stands for no id.
            ids = {k: text for k, text in texts.items() if identity(text).strip("-—–")}
            name = " ".join(text_in(cells, self.names).split())[:_LONGEST_ID]
            added = _NOBODY.fullmatch(name.casefold())
            if self._canvas:
                preamble = not ids and not found
                test = added or _TEST_LOGIN.fullmatch(ids.get("login", ""))
                if preamble or (test and "sis" not in ids):
                    continue
            if (ids or not added) and not _TOTAL.fullmatch(" ".join(cells).strip()):
                found.append((Person(line, ids, name or None, self._settled), cells))
        return found


def _objection(person: Person, cells: Sequence[str], table: Columns) -> str | None:
    """Why a row of a roster cannot stand for a student, if it cannot."""
    if not person.student or (table.ids and not person.ids):
        return f"{quoted(', '.join(cells))} has nothing under any heading of ids"
    student = quoted(person.student)
    if len(person.student) > _LONGEST_ID:
        return f"{student} has more than {_LONGEST_ID} characters"
    if _DAMAGED.fullmatch(person.student):
        return f"{student} is what a spreadsheet left of an id; format the ids as text"
    for text in (text_in(cells, [column]) for column in sorted(table.personal)):
        if _FORMULA.match(text):
            return f"{quoted(text)} is a formula; save the roster with its values"
    stray = text_in(cells, range(len(table.header), len(cells)))
    if stray:
        return f"{quoted(stray)} is under no heading; put a name with a comma in quotes"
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
        objection = _objection(person, cells, columns)
        first = lines.setdefault(identity(person.student), person.line)
        if objection or first != person.line:
            student = quoted(person.student)
            duplicate = f"{student} is a duplicate of the student on line {first}"
            raise columns.error(objection or duplicate, person.line)
        # A further id that two students share, such as a placeholder, is dropped.
        own = {
            kind: text
            for kind, text in person.ids.items()
            if text == person.student
            or (holders[kind, identity(text)] == 1 and not _DAMAGED.fullmatch(text))
        }
        found.append(replace(person, ids=own))
    return found
