"""The marks in an assignment's folder: their record, the feedback and the history."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from sympy import Rational

from exactrec.classroom.folder import extension, write_files
from exactrec.classroom.gradebook import Gradebook
from exactrec.classroom.guard import GRADEBOOK, RECORD
from exactrec.classroom.marking_pages import feedback
from exactrec.classroom.marks import STRANGERS, Mark, Marking
from exactrec.classroom.variants import Assignment
from exactrec.core.saved import read_result
from exactrec.documents.view import View
from exactrec.documents.writers import File, files_of
from exactrec.documents.writers.terminal import Screen
from exactrec.exact.numbers import to_places
from exactrec.files.writing import refuse_overwrite


def _record(folder: Path) -> Marking | None:
    """The marks as the last run left them, if there was one."""
    if not (folder / RECORD).exists():
        return None
    found = read_result(folder / RECORD, "mark")
    assert isinstance(found, Marking)
    return found


def _copies(files: Sequence[File], stale: Sequence[Path], folder: Path) -> list[File]:
    """What is about to be replaced or removed, for a new folder in `history`."""
    places = (folder / "history" / str(number) for number in count(1))
    place = next(path for path in places if not path.exists())
    return [
        (place / path.relative_to(folder), path.read_bytes())
        for path, content in [*files, *((path, None) for path in stale)]
        if path.is_file() and path.read_bytes() != content
    ]


def _still_true(mark: Mark, path: Path) -> bool:
    """Whether a kept score is the one in its feedback, which cannot be remade."""
    if mark.reason != "kept" or path.suffix != ".txt" or not path.is_file():
        return False
    boxed = re.search(r"│\D*(\d+(\.\d+)?)", path.read_text("utf-8", "replace"))
    if boxed is None:
        return False
    return bool(
        to_places(Rational(boxed[1]), 3) == to_places(Rational(mark.score or 0), 3)
    )


def _feedback_files(
    result: Marking, assignment: Assignment, folder: Path, view: View, last_format: str
) -> list[File]:
    """Each student's feedback, unless what is there must stay."""
    names = {v.student: v.file for v in assignment.everyone}
    wanted = []
    for mark in result.marks:
        if mark.reason not in STRANGERS and mark.student in names:
            path = folder / "feedback" / f"{names[mark.student]}.{result.feedback}"
            if last_format != result.feedback or not _still_true(mark, path):
                wanted.append((feedback(mark, view), path))
    if result.feedback != "txt":
        return list(files_of(wanted))
    return [(path, f"{Screen(90).render(page)}\n".encode()) for page, path in wanted]


def add_marks(
    run: Marking,
    assignment: Assignment,
    folder: Path,
    view: View,
    inputs: Sequence[Path],
) -> Marking:
    """Join a run's marks to the folder's. Write the gradebook, feedback and record."""
    record = _record(folder)
    book = Gradebook(folder / GRADEBOOK, assignment, record)
    result = book.joined_with(run).certified()
    last_format = (record.feedback if record else None) or "txt"
    letters = _feedback_files(result, assignment, folder, view, last_format)
    files = [(folder / GRADEBOOK, book.table(result, view)), *letters]

    # A new format removes the feedback in the old one.
    stale = []
    if last_format != result.feedback:
        ending = "." + extension(last_format, "txt")
        stale = [path.with_suffix(ending) for path, _ in letters]

    # Nothing is replaced before its copy is in the history.
    for path, _ in files:
        refuse_overwrite(path, inputs)
    write_files(_copies(files, stale, folder), [], inputs)
    files.insert(1, (folder / RECORD, "".join(result.json_text()).encode()))
    write_files(files, stale, inputs)
    return result
