"""The gradebook: this run's marks joined to earlier ones and the instructor's edits."""

import csv
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sympy import Rational

from exactrec.classroom.identities import identity
from exactrec.classroom.marking_pages import note, remark
from exactrec.classroom.marks import STRANGERS, Mark, Marking
from exactrec.classroom.questions import decimal
from exactrec.classroom.roster import Columns, People, joined
from exactrec.classroom.variants import Assignment
from exactrec.documents.document import plain
from exactrec.documents.notation import visible
from exactrec.documents.view import View
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import parse, to_places

Entry = Mapping[str, str]
"""A row of the gradebook, by its headings."""

_HEADER = [
    "student",
    "name",
    "score",
    "reason",
    "remark",
    "computed",
    "note",
    "variant",
]
# In a gradebook without the column `computed`, only these are surely not edited.
_USUAL = {"correct": "1", "wrong": "0", "explained": "0.5"}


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
    return "'" + shown if shown.lstrip().startswith(tuple("=+-@＝＋－＠")) else shown


def _is_edited(entry: Entry) -> bool:
    computed = entry.get("computed", _USUAL.get(entry.get("reason", ""), ""))
    score = _number(entry["score"])
    return score is None or score != _number(computed)


class Gradebook:
    """What a folder holds of earlier runs: their record, and the table as it is now."""

    def __init__(self, path: Path, given: Assignment, record: Marking | None) -> None:
        everyone = given.variants + given.withdrawn
        self._variants = {variant.student: variant for variant in everyone}
        self._record = {}
        for mark in record.marks if record else ():
            computed = mark.computed or mark
            if record and computed.reason not in (*STRANGERS, "edited", "kept"):
                rubric = computed.rubric or record.rubric
                self._record[mark.student] = replace(computed, rubric=rubric)
        self._entries: dict[str, Entry] = {}
        self._added: list[str] = []
        if path.exists():
            self._read(Columns(People.read(path, "student")))

    def _read(self, table: Columns) -> None:
        if "score" not in table.headings:
            raise table.error("no column is headed score; restore it, or move the file")
        # The instructor's own columns are kept, even those that have no heading.
        width = max((len(cells) for _, cells in table.body), default=0)
        header: list[str] = []
        for column in range(max(width, len(table.header))):
            name = joined(table.header, [column])
            if name.lower() in _HEADER:
                name = name.lower()
            if not name or name in header:
                name += f"({column + 1})"
            header.append(name)
        self._added = [name for name in header if name not in _HEADER]

        # A spreadsheet may ruin a long id, but leaves the variant's number alone.
        by_id = {identity(student): student for student in self._variants}
        by_number = {str(v.number): v.student for v in self._variants.values()}
        for line, cells in table.body:
            entry = {name: joined(cells, [at]) for at, name in enumerate(header)}
            if entry.get("reason") in STRANGERS and not entry["score"]:
                continue
            student = by_number.get(identity(entry.get("variant", "")))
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
        older = mark.submitted and old.submitted and mark.submitted < old.submitted
        if mark.reason != "missing" and not older:
            return mark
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
            row["variant"] = str(self._variants[mark.student].number)
        entry = self._entries.get(mark.student, {})
        if mark.reason == "edited":
            row["score"] = mark.detail or row["score"]
        if mark.reason == "kept":
            row["reason"] = entry["reason"]
            row["computed"] = "" if _is_edited(entry) else row["score"]

        # A remark that is not the one last written is the instructor's.
        old, written = self._record.get(mark.student), entry.get("remark", "")
        ours = _as_text(remark(old)).strip() if old else ""
        if written and written != ours and (old or mark.computed):
            row["remark"] = written
        return {**entry, **row}

    def table(self, result: Marking, view: View) -> bytes:
        """A row for each mark, with scores to four places, in a CSV file for Excel."""
        text, header = io.StringIO(), _HEADER + self._added
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        writer.writerow(map(_as_text, header))
        for mark in result.marks:
            row = self._row(mark, view)
            writer.writerow(_as_text(row.get(name, "")) for name in header)
        return text.getvalue().encode("utf-8-sig")
