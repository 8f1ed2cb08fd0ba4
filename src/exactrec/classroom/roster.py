"""Tables about people: the roster, the answers, and how a student is known again and named in a file."""

import hashlib
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exactrec import limits
from exactrec.errors import InputError, quoted

Rows = Sequence[tuple[int, Sequence[str]]]
"""Rows of text cells, each with the number of its line."""

# Headings as `_heading` leaves them, the preferred one first.
_IDS = (
    *(
        "student",
        "studentid",
        "studentnumber",
        "studentno",
        "id",
        "idnumber",
        "sisuserid",
        "username",
        "login",
    ),
    *("学籍番号", "学生番号", "学生", "студент", "логин"),
    *(
        "email",
        "emailaddress",
        "mail",
        "メール",
        "メールアドレス",
        "почта",
        "адресэлектроннойпочты",
    ),
)
_NAMES = ("name", "fullname", "studentname", "氏名", "名前", "фио")
_NAME_PARTS = (
    "firstname",
    "givenname",
    "lastname",
    "surname",
    "familyname",
    "姓",
    "名",
    "фамилия",
    "имя",
    "отчество",
)
_ANSWERS = (
    "weights",
    "finalweights",
    "answer",
    "solution",
    "w",
    "重み",
    "解答",
    "答え",
    "веса",
    "ответ",
)
_STEPS = ("steps", "step", "途中経過", "шаги")

_TITLE_ROWS = 20
_LONGEST_ID = 200
_DAMAGED = re.compile(r"\d[.,]\d+E\+\d+|#[A-Z/0]+[!?]|#N/A")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    """A row of the roster."""

    student: str
    name: str | None = None


@dataclass(frozen=True)
class Submission:
    """A row of the answers table, as typed."""

    line: int
    student: str
    answer: str
    steps: str = ""
    stray: str = ""
    """What the row holds beyond the last heading."""


def identity(student: str) -> str:
    """What stays of an id when it is retyped or goes through a spreadsheet.

    >>> identity(" Ｓ001 "), identity("'00123")
    ('s001', '123')
    """
    seen = "".join(each for each in student if unicodedata.category(each) != "Cf")
    folded = " ".join(unicodedata.normalize("NFKC", seen).casefold().split()).lstrip(
        "'"
    )
    return (folded.lstrip("0") or "0") if folded.isdecimal() else folded


def _plain(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in "-.@_"


def is_file_name(name: str) -> bool:
    """Whether a stored name is one that `file_name` could have made, and so stays inside its folder."""
    return bool(name) and all(map(_plain, name)) and not name.startswith(".")


def file_name(student: str, taken: Collection[str]) -> str:
    """A name that is safe on every system and whose `casefold` is not taken. It is the id, where that will do.

    >>> file_name("山田", ()), file_name("../a/b", ())
    ('山田', 'a_b-8e7e11e4')
    """
    kept = (c if _plain(c) else "_" for c in student)
    stem = unicodedata.normalize("NFC", "".join(kept))[:50].strip("._-@")
    if stem == student and stem.casefold() not in taken and not _DEVICES.match(stem):
        return stem
    digest = hashlib.sha256(identity(student).encode(errors="replace")).hexdigest()[:8]
    name = f"{stem[:40].replace('.', '_') or 'student'}-{digest}"
    while name.casefold() in taken:
        name += "_"
    return name


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


class _Columns:
    """A table whose header is the first row that names a column of students."""

    def __init__(self, rows: Rows, source: str, student_column: str | None) -> None:
        wanted = (_heading(student_column),) if student_column else _IDS
        filled = [
            (line, cells) for line, cells in rows if any(cell.strip() for cell in cells)
        ]
        if not filled:
            raise InputError(f"{source}: the table is empty")
        heads = [
            at
            for at, (_, cells) in enumerate(filled[:_TITLE_ROWS])
            if set(wanted) & set(map(_heading, cells))
        ]
        if not heads:
            line, cells = filled[0]
            names = (
                quoted(student_column)
                if student_column
                else "student, id or email (--student-column names another)"
            )
            raise InputError(
                f"{source}, line {line}: no column is headed {names}; found {quoted(', '.join(cells))}"
            )
        self.source, (self.line, self.header), self.body = (
            source,
            filled[heads[0]],
            filled[heads[0] + 1 :],
        )
        if len(self.body) > limits.STUDENTS:
            raise InputError(f"{source}: there are more than {limits.STUDENTS:,} rows")
        self.headings = [_heading(cell) for cell in self.header]
        self.ids = self.find(wanted)

    def find(self, headings: Sequence[str]) -> list[int]:
        """The columns with these headings, in the order of the headings."""
        for heading in headings:
            if self.headings.count(heading) > 1:
                twice = quoted(self.header[self.headings.index(heading)])
                raise InputError(
                    f"{self.source}, line {self.line}: two columns are headed {twice}"
                )
        return [
            self.headings.index(heading)
            for heading in headings
            if heading in self.headings
        ]

    def best_id(self, known: Collection[str]) -> int:
        """The column that holds most of the known students, or else the first that is not empty."""

        def merit(column: int) -> tuple[int, bool]:
            found = [identity(_text(cells, [column])) for _, cells in self.body]
            return sum(each in known for each in found), any(found)

        return max(self.ids, key=merit)


def _text(cells: Sequence[str], columns: Sequence[int], between: str = " ") -> str:
    return between.join(
        cells[at].strip() for at in columns if at < len(cells) and cells[at].strip()
    )


def people(
    rows: Rows,
    source: str,
    student_column: str | None = None,
    known: Collection[str] = (),
) -> list[Person]:
    """The students of a roster. `known` holds the identities of an earlier one."""
    table = _Columns(rows, source, student_column)
    column, names = (
        table.best_id(known),
        table.find(_NAMES)[:1] or sorted(table.find(_NAME_PARTS)),
    )
    lines: dict[str, int] = {}
    found = []
    for line, cells in table.body:
        student, where = (
            " ".join(_text(cells, [column]).split()),
            f"{source}, line {line}",
        )
        if not identity(student):
            raise InputError(
                f"{where}: {quoted(', '.join(cells))} has nothing under {quoted(table.header[column])}"
            )
        if len(student) > _LONGEST_ID:
            raise InputError(
                f"{where}: {quoted(student)} has more than {_LONGEST_ID} characters"
            )
        if _DAMAGED.fullmatch(student):
            raise InputError(
                f"{where}: {quoted(student)} is what a spreadsheet left of an id; format the ids as text"
            )
        if stray := _text(cells, range(len(table.header), len(cells))):
            raise InputError(
                f"{where}: {quoted(stray)} is under no heading; put a name with a comma in quotes"
            )
        if (first := lines.setdefault(identity(student), line)) != line:
            raise InputError(
                f"{where}: {quoted(student)} is a duplicate of the student on line {first}"
            )
        found.append(
            Person(student, " ".join(_text(cells, names).split())[:_LONGEST_ID] or None)
        )
    if not found:
        raise InputError(f"{source}: there is no student under the header")
    return found


def submissions(
    rows: Rows, source: str, known: Collection[str], student_column: str | None = None
) -> list[Submission]:
    """The rows of an answers table. The weights may also have a column each, headed w0, w1 and so on."""
    table = _Columns(rows, source, student_column)
    numbered = sorted(
        (int(h[1:]), at)
        for at, h in enumerate(table.headings)
        if re.fullmatch("w[0-9]{1,4}", h)
    )
    answer, steps = (
        table.find(_ANSWERS)[:1] or [at for _, at in numbered],
        table.find(_STEPS)[:1],
    )
    if not answer and not steps:
        found = quoted(", ".join(table.header))
        raise InputError(
            f"{source}, line {table.line}: no column is headed weights or answer; found {found}"
        )
    column, end = (
        table.best_id(known),
        max(at for at, heading in enumerate(table.headings) if heading) + 1,
    )

    def submission(line: int, cells: Sequence[str]) -> Submission:
        beyond = list(range(end, len(cells)))
        if answer == [end - 1]:  # `s001,1, 2.1` without quotes can mean one thing only
            return Submission(
                line,
                _text(cells, [column]),
                _text(cells, answer + beyond, ", "),
                _text(cells, steps),
            )
        typed = (
            _text(cells, answer, "; "),
            _text(cells, steps),
            _text(cells, beyond, ", "),
        )
        return Submission(line, _text(cells, [column]), *typed)

    return [submission(line, cells) for line, cells in table.body]
