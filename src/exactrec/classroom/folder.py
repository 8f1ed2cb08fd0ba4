"""An assignment's folder: the frozen file, the documents, the LMS files, the gradebook and the feedback."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from exactrec.classroom import lms
from exactrec.classroom.questions import decimal, question
from exactrec.classroom.roster import identity, is_file_name
from exactrec.errors import InputError, quoted
from exactrec.files.saved import json_chunks, read_result
from exactrec.files.writing import refuse_overwrite, write_whole
from exactrec.report.assignment import addressed, answer_table
from exactrec.report.dispatch import with_room_for
from exactrec.report.document import Document
from exactrec.report.marking import feedback, remark
from exactrec.report.notation import visible
from exactrec.report.view import View
from exactrec.report.writers import EXTENSIONS, File, files_of
from exactrec.report.writers.terminal import Screen
from exactrec.results.assignment import Assignment
from exactrec.results.marking import Marking

FROZEN = "assignment.json"

_OURS = ("sheets", "keys", "answer-table", "moodle", "canvas")


def opened(folder: Path) -> Assignment | None:
    """The assignment in a folder, or None if the folder is new or holds nothing that `assign` would write over."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a folder is needed")
    if not (folder / FROZEN).exists():
        for taken in (path for path in folder.glob("*") if path.stem in _OURS):
            raise InputError(
                f"{taken} would be overwritten, and there is no {FROZEN} beside it; choose another folder"
            )
        return None
    found = read_result(folder / FROZEN, "assign")
    assert isinstance(found, Assignment)
    for variant in found.variants + found.withdrawn:
        if not is_file_name(variant.file):
            raise InputError(
                f"{folder / FROZEN}: {quoted(variant.file)} is not a plain file name"
            )
    return found


def extension(value: str, *more: str) -> str:
    """The name of a document format."""
    known = [*more, *(each[1:] for each in EXTENSIONS)]
    if (name := str(value).lower().lstrip(".")) not in known:
        raise InputError(f"--format: {quoted(value)} is not one of {', '.join(known)}")
    return name


def _write(files: Iterable[File], inputs: Sequence[Path]) -> None:
    for path, content in files:
        refuse_overwrite(path, inputs)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


def _assignment_files(result: Assignment, folder: Path) -> Iterator[File]:
    """The frozen file comes first, so that no sheet exists without it."""
    layout = result.layout
    view = View(
        lang=layout.lang,
        numbers=layout.numbers,
        updates_only=layout.updates_only,
        title=layout.title,
    )
    view = with_room_for((each.key for each in result.variants), view)
    ending = "." + extension(layout.extension)
    yield folder / FROZEN, "".join(json_chunks(result)).encode()
    wanted: list[tuple[Document | list[Document], Path]] = [
        (answer_table(result, view), folder / f"answer-table{ending}")
    ]
    for name in ("sheets", "keys"):
        documents = [
            addressed(each, view, sheet=name == "sheets") for each in result.variants
        ]
        wanted.append((documents, folder / f"{name}{ending}"))
        wanted += [
            (d, folder / name / f"{each.file}{ending}")
            for d, each in zip(documents, result.variants, strict=True)
        ]
    yield from files_of(wanted)
    questions = [
        question(each, view)
        for each in sorted(result.variants, key=lambda each: each.number)
    ]
    title = questions[0].name.rpartition(" ")[0]
    yield folder / "moodle.xml", lms.moodle(title, questions)
    yield folder / "canvas.zip", lms.canvas(title, questions)


def write_assignment(result: Assignment, folder: Path, inputs: Sequence[Path]) -> None:
    """Write a checked assignment."""
    _write(_assignment_files(result, folder), inputs)


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    shown = visible(cell)
    return "'" + shown if shown.lstrip().startswith(tuple("=+-@＝＋－＠")) else shown


def gradebook(result: Marking) -> bytes:
    """A row for each mark, with the score to four places. The byte order mark is for Excel."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["student", "name", "score", "reason", "remark"])
    for mark in result.marks:
        score = "" if mark.score is None else decimal(round(Fraction(mark.score), 4))
        writer.writerow(
            [
                *map(
                    _as_text,
                    (mark.student, mark.name or "", score, mark.reason, remark(mark)),
                )
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def write_marks(
    result: Marking,
    assignment: Assignment,
    folder: Path,
    view: View,
    format: str,
    inputs: Sequence[Path],
) -> None:
    """Write the gradebook, and feedback for each student of the assignment."""
    names = {
        identity(each.student): each.file
        for each in assignment.variants + assignment.withdrawn
    }
    wanted = [
        (
            feedback(mark, view),
            folder / "feedback" / f"{names[identity(mark.student)]}.{format}",
        )
        for mark in result.marks
        if mark.reason != "unknown-student"
    ]
    texts = (
        (path, (Screen(90).render(document) + "\n").encode())
        for document, path in wanted
    )
    _write([(folder / "gradebook.csv", gradebook(result))], inputs)
    _write(texts if format == "txt" else files_of(wanted), inputs)
