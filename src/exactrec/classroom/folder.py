"""An assignment's folder: the frozen file, the documents, and the record of marks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sympy import Rational

from exactrec.classroom import lms
from exactrec.classroom.assignment_pages import addressed, answer_table
from exactrec.classroom.guard import DOCUMENTS, FROZEN, GRADEBOOK, RECORD
from exactrec.classroom.identities import is_file_name
from exactrec.classroom.marking_pages import feedback
from exactrec.classroom.marks import STRANGERS, Mark, Marking
from exactrec.classroom.questions import question
from exactrec.classroom.variants import Assignment
from exactrec.core.saved import read_result
from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.documents.writers import EXTENSIONS, File, files_of
from exactrec.documents.writers.terminal import Screen
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import to_places
from exactrec.files.writing import refuse_overwrite, write_whole
from exactrec.subjects.elimination.key import solve_rows
from exactrec.subjects.perceptron.key import train_rows

_PATIENCE = 600  # seconds to wait for another run


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of a folder, which is made if need be."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".lock", timeout=_PATIENCE))
        except Timeout:
            raise InputError(f"{folder}: another run is still writing here") from None
        except OSError as error:
            raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
        yield


def opened(folder: Path) -> Assignment | None:
    """A folder's assignment, or None if it holds nothing that `assign` would write."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a folder is needed")
    if not (folder / FROZEN).exists():
        for taken in (path for path in folder.glob("*") if path.stem in DOCUMENTS):
            raise InputError(
                f"{taken} would be overwritten, and there is no {FROZEN} beside it; "
                "choose another folder"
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


def _write(
    files: Sequence[File], stale: Sequence[Path], inputs: Sequence[Path]
) -> None:
    for path in [*stale, *(path for path, _ in files)]:
        refuse_overwrite(path, inputs)
    try:
        for path in stale:
            path.unlink(missing_ok=True)
        for path, content in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}"
        raise InputError(f"{error.filename}: {cause}") from None


def _assignment_files(result: Assignment, folder: Path) -> Iterator[File]:
    """The frozen file comes first, so that no sheet exists without it."""
    layout = result.layout
    view = View(
        lang=layout.lang,
        numbers=layout.numbers,
        updates_only=layout.updates_only,
        title=layout.title,
    )
    rows: Any = train_rows if result.plan.problem == "perceptron" else solve_rows
    view = replace(view, class_rows=max(rows(v.key, view) for v in result.variants))
    ending = "." + extension(layout.extension)
    yield folder / FROZEN, "".join(result.json_text()).encode()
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


def _documents(assignment: Assignment, folder: Path) -> list[Path]:
    """Where an assignment's documents are, those of withdrawn students too."""
    names = ["answer-table", "sheets", "keys"]
    for variant in assignment.variants + assignment.withdrawn:
        names += [f"sheets/{variant.file}", f"keys/{variant.file}"]
    ending = extension(assignment.layout.extension)
    return [folder / f"{name}.{ending}" for name in names]


def write_assignment(
    result: Assignment, old: Assignment | None, folder: Path, inputs: Sequence[Path]
) -> None:
    """Write a checked assignment, and remove the `old` documents of another format."""
    stale = []
    if old and old.layout.extension != result.layout.extension:
        stale = _documents(old, folder)
        for path in filter(Path.exists, _documents(result, folder)):
            raise InputError(
                f"{path} would be overwritten, and the last run did not write it; "
                "move it away first"
            )
    _write(list(_assignment_files(result, folder)), stale, inputs)


def record(folder: Path) -> Marking | None:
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


def write_marks(
    result: Marking,
    gradebook: bytes,
    assignment: Assignment,
    folder: Path,
    view: View,
    last_format: str,
    inputs: Sequence[Path],
) -> None:
    """Write the gradebook, each student's feedback, and the record of the marks."""
    names = {v.student: v.file for v in assignment.variants + assignment.withdrawn}
    wanted = []
    for mark in result.marks:
        if mark.reason not in STRANGERS and mark.student in names:
            path = folder / "feedback" / f"{names[mark.student]}.{result.feedback}"
            if last_format != result.feedback or not _still_true(mark, path):
                wanted.append((feedback(mark, view), path))
    files = [(folder / GRADEBOOK, gradebook)]
    if result.feedback == "txt":
        for document, path in wanted:
            files.append((path, (Screen(90).render(document) + "\n").encode()))
    else:
        files += files_of(wanted)
    stale = []
    if last_format != result.feedback:
        ending = "." + extension(last_format, "txt")
        stale = [path.with_suffix(ending) for _, path in wanted]
    for path, _ in files:
        refuse_overwrite(path, inputs)
    _write(_copies(files, stale, folder), [], inputs)
    files.insert(1, (folder / RECORD, "".join(result.json_text()).encode()))
    _write(files, stale, inputs)
