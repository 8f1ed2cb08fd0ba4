"""The gradebook: this run's marks joined to earlier ones and the instructor's edits."""

import csv
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sympy import Rational

from exactrec import limits
from exactrec.classroom.identities import identity
from exactrec.classroom.marking_pages import note, remark
from exactrec.classroom.marks import STRANGERS, Mark, Marking
from exactrec.classroom.quizzes import decimal
from exactrec.classroom.roster import Columns, People, text_in
from exactrec.classroom.variants import Assignment
from exactrec.documents.document import plain
from exactrec.documents.notation import visible
from exactrec.documents.view import View
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import parse, to_places
from exactrec.files.text import naming, read_bytes

# A row of the gradebook, by its headings.
Entry = Mapping[str, str]

# A spreadsheet may save the file in its own code page, and the bytes of this heading
# then tell which. The Western one has no №, and puts a question mark for it.
_VARIANT = "variant №"
_ENCODINGS = ("utf-8", "cp932", "cp1251", "cp866", "mac-cyrillic", "cp1252")
_HEADER = ["student", "name", "score", "reason", "remark", "computed", "note", _VARIANT]
# In a gradebook without the column `computed`, only these are surely not edited.
_USUAL_SCORES = {"correct": "1", "wrong": "0", "explained": "0.5"}


def _number(text: str) -> Rational | None:
    """A score as a spreadsheet writes it, or None for a word such as `excused`."""
    with suppress(InputError):
        value = parse(text.lstrip("'").rstrip("% ").replace(",", "."))
        return value / 100 if text.endswith("%") else value
    return None


def _spelled(score: Rational | None) -> str:
    return "" if score is None else decimal(to_places(score, 4))


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    shown = visible(cell)
    is_formula = shown.lstrip().startswith(tuple("=+-@＝＋－＠"))
    is_number = re.fullmatch(r"-[0-9]+([.,][0-9]+)?%?", shown)
    return "'" + shown if is_formula and not is_number else shown


def _encoding(content: bytes) -> str | None:
    """The encoding in which a gradebook was saved, if it still has our heading."""
    fitting = (e for e in _ENCODINGS if _VARIANT.encode(e, "replace") in content)
    return next(fitting, None)


def _is_saved_as(ours: str, found: str) -> bool:
    """Whether a text is ours, though a code page put ASCII for what it lacks."""
    return len(ours) == len(found) and all(
        a == b or (b.isascii() and not a.isascii())
        for a, b in zip(ours, found, strict=True)
    )


def _headings(table: Columns) -> list[str]:
    """A distinct heading for each column, the instructor's unheaded ones too."""
    width = max((len(cells) for _, cells in table.body), default=0)
    header: list[str] = []
    for column in range(max(width, len(table.header))):
        name = text_in(table.header, [column])
        name = next((h for h in _HEADER if _is_saved_as(h, name.lower())), name)
        if not name or name in header:
            name += f"({column + 1})"
        header.append(name)
    return header


def _is_older(mark: Mark, old: Mark) -> bool:
    """Whether this run's answer came before the one that an earlier run marked."""
    if mark.submitted and old.submitted:
        return mark.submitted < old.submitted
    if not mark.digests or not old.digests or old.score is None:
        return False
    # It was replaced once, and this table does not have what replaced it.
    return mark.digests[-1] in old.digests and old.digests[-1] not in mark.digests


def _is_edited(entry: Entry) -> bool:
    """Whether a row's score differs from the one that was computed for it."""
    computed = entry.get("computed", _USUAL_SCORES.get(entry.get("reason", ""), ""))
    score = _number(entry["score"])
    return score is None or score != _number(computed)


class Gradebook:
    """What a folder holds of earlier runs: their record, and the table as it is now."""

    def __init__(self, path: Path, given: Assignment, record: Marking | None) -> None:
        self._variants = {variant.student: variant for variant in given.everyone}
        # Each student's last computed mark, with the rubric that gave it.
        self._record = {}
        for mark in record.marks if record else ():
            computed = mark.computed or mark
            if record and computed.reason not in (*STRANGERS, "edited", "kept"):
                rubric = computed.rubric or record.rubric
                self._record[mark.student] = replace(computed, rubric=rubric)
        self._entries: dict[str, Entry] = {}  # The table's rows, by student.
        self._added: list[str] = []  # The headings of the instructor's own columns.
        if path.exists():
            with naming(path):
                encoding = _encoding(read_bytes(path, limits.FILE_BYTES))
            self._read(Columns(People.read(path, "student", encoding=encoding)))

    def _read(self, table: Columns) -> None:
        if "score" not in table.headings:
            raise table.error("no column is headed score; restore it, or move the file")
        header = _headings(table)
        self._added = [name for name in header if name not in _HEADER]

        # A spreadsheet may ruin a long id, but leaves the variant's number alone.
        by_id = {identity(student): student for student in self._variants}
        by_number = {str(v.number): v.student for v in self._variants.values()}
        for line, cells in table.body:
            entry = {name: text_in(cells, [at]) for at, name in enumerate(header)}
            if entry.get("reason") in STRANGERS and not entry["score"]:
                continue
            student = by_number.get(identity(entry.get(_VARIANT, "")))
            student = student or by_id.get(identity(entry["student"]), entry["student"])
            before = self._entries.get(student, {}).get("score")
            if before and entry["score"]:
                raise table.error(f"{quoted(student)} has a second score", line)
            if not before:
                self._entries[student] = entry

    def _latest(self, mark: Mark, run: Marking) -> Mark:
        """This run's mark, unless the student has no answer in it, or an older one."""
        old = self._record.get(mark.student)
        if old is None or old.reason == "missing":
            return mark
        older = _is_older(mark, old)
        if mark.reason != "missing" and not older:
            new = mark.digests or ()
            seen = [digest for digest in old.digests or () if digest not in new]
            return replace(mark, digests=(*seen, *new) or None)
        rubric = None if old.rubric == run.rubric else old.rubric
        carried = replace(old, name=mark.name, lines=(), taken=None, rubric=rubric)
        return replace(carried, outdated=mark.lines if older else None)

    def _standing(self, mark: Mark) -> Mark:
        """A computed mark, or the gradebook's score where that overrules it."""
        entry = self._entries.get(mark.student)
        if not entry or not entry["score"]:
            return mark
        score = _number(entry["score"])
        by_hand = entry.get("reason") == "edited"
        agrees = score is not None and score == _number(_spelled(mark.score))
        # The gradebook has this very score, or one that an earlier run computed.
        if agrees and not by_hand:
            old = self._record.get(mark.student)
            return replace(mark, earlier=old.earlier) if old else mark
        if mark.reason != "missing" and not by_hand and not _is_edited(entry):
            return replace(mark, earlier=score)
        # With no record of the answer, a score that was once computed is just kept.
        once_computed = entry.get("reason", "") not in ("", "missing", "edited")
        kept = mark.reason == "missing" and once_computed and score is not None
        return Mark(
            student=mark.student,
            name=mark.name,
            score=score,
            reason="kept" if kept else "edited",
            detail=entry["score"].lstrip("'") if score is None else None,
            lines=mark.lines,
            computed=mark,
        )

    def joined_with(self, run: Marking) -> Marking:
        """The whole class's marks after this run."""
        marks = {m.student: m for m in run.marks if m.reason not in STRANGERS}
        listed = set(marks)
        # Those who have left the roster, or whom the instructor added, keep a score.
        for student in [*self._record, *self._entries]:
            name = self._variants[student].name if student in self._variants else None
            absent = Mark(student=student, name=name, score=None, reason="missing")
            marks.setdefault(student, absent)
        standing = [self._standing(self._latest(mark, run)) for mark in marks.values()]
        shown = [m for m in standing if m.student in listed or m.reason != "missing"]
        strangers = [mark for mark in run.marks if mark.reason in STRANGERS]
        return replace(run, marks=(*shown, *strangers))

    def _row(self, mark: Mark, view: View) -> Entry:
        computed = mark.computed or mark
        row = {
            "student": mark.student,
            "name": mark.name or "",
            "score": _spelled(mark.score),
            "reason": mark.reason,
            "remark": remark(computed),
            "computed": _spelled(computed.score),
            "note": plain(note(mark, view)),
        }
        if mark.reason in STRANGERS:
            return row
        if mark.student in self._variants:
            row[_VARIANT] = str(self._variants[mark.student].number)
        entry = self._entries.get(mark.student, {})
        if mark.reason == "edited":
            row["score"] = mark.detail or row["score"]
        if mark.reason == "kept":
            row["reason"] = entry["reason"]
            row["computed"] = "" if _is_edited(entry) else row["score"]

        # A remark that is not the one last written is the instructor's.
        old = self._record.get(mark.student)
        written = entry.get("remark", "")
        ours = _as_text(remark(old)).strip() if old else ""
        if written and not _is_saved_as(ours, written) and (old or mark.computed):
            row["remark"] = written
        return {**entry, **row}

    def table(self, result: Marking, view: View) -> bytes:
        """A row for each mark, with scores to four places, in a CSV file for Excel."""
        header = _HEADER + self._added
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        writer.writerow(map(_as_text, header))
        for mark in result.marks:
            row = self._row(mark, view)
            writer.writerow(_as_text(row.get(name, "")) for name in header)
        return text.getvalue().encode("utf-8-sig")
