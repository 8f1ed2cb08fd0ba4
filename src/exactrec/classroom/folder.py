"""An assignment's folder: the frozen file and the documents."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from exactrec.classroom.assignment_pages import addressed, answer_table
from exactrec.classroom.guard import DOCUMENTS, FROZEN
from exactrec.classroom.identities import is_file_name
from exactrec.classroom.quizzes import canvas, moodle, question
from exactrec.classroom.variants import Assignment
from exactrec.core.saved import read_result
from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.documents.writers import EXTENSIONS, File, files_of
from exactrec.errors import InputError, quoted
from exactrec.files.writing import refuse_overwrite, write_whole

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


def assignment_in(folder: Path) -> Assignment:
    """The assignment of a folder, which must have one."""
    if not (folder / FROZEN).is_file():
        raise InputError(
            f"{folder}: this is not a folder made by assign, since it has no {FROZEN}"
        )
    found = read_result(folder / FROZEN, "assign")
    assert isinstance(found, Assignment)
    for variant in found.everyone:
        if not is_file_name(variant.file):
            raise InputError(
                f"{folder / FROZEN}: {quoted(variant.file)} is not a plain file name"
            )
    return found


def opened(folder: Path) -> Assignment | None:
    """A folder's assignment, or None if it holds nothing that `assign` would write."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a folder is needed")
    if (folder / FROZEN).exists():
        return assignment_in(folder)
    for taken in folder.glob("*"):
        if taken.stem in DOCUMENTS:
            raise InputError(
                f"{taken} would be overwritten, and there is no {FROZEN} beside it; "
                "choose another folder"
            )
    return None


def extension(value: str, *more: str) -> str:
    """The name of a document format."""
    known = [*more, *(ending[1:] for ending in EXTENSIONS)]
    name = value.lower().lstrip(".")
    if name not in known:
        cause = f"{quoted(value)} is not one of {', '.join(known)}"
        raise InputError(cause, option="format")
    return name


def write_files(
    files: Sequence[File], stale: Sequence[Path], inputs: Sequence[Path]
) -> None:
    """Remove the `stale` files and write the others, but never over an input."""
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
    yield folder / FROZEN, "".join(result.json_text()).encode()
    # The assignment's check covered every key, so no document need repeat it.
    verdict = result.certified().checked
    assert verdict is not None
    variants = [replace(v, key=v.key.accepted(verdict)) for v in result.variants]
    layout = result.layout
    view = View(
        lang=layout.lang,
        numbers=layout.numbers,
        updates_only=layout.updates_only,
        title=layout.title,
    )
    rows = max(result.exercise.sheet_rows(variant.key, view) for variant in variants)
    view = replace(view, class_rows=rows)
    ending = "." + extension(layout.extension)
    wanted: list[tuple[Document | list[Document], Path]] = [
        (answer_table(result, view), folder / f"answer-table{ending}")
    ]
    for name in ("sheets", "keys"):
        documents = [addressed(v, view, sheet=name == "sheets") for v in variants]
        paths = [folder / name / f"{variant.file}{ending}" for variant in variants]
        wanted.append((documents, folder / f"{name}{ending}"))
        wanted += zip(documents, paths, strict=True)
    yield from files_of(wanted)
    # An LMS gets the questions in the order of their numbers.
    variants.sort(key=lambda variant: variant.number)
    questions = [question(variant, view) for variant in variants]
    title = questions[0].name.rpartition(" ")[0]
    yield folder / "moodle.xml", moodle(title, questions)
    yield folder / "canvas.zip", canvas(title, questions)


def _documents(assignment: Assignment, folder: Path) -> list[Path]:
    """Where an assignment's documents are, those of withdrawn students too."""
    names = ["answer-table", "sheets", "keys"]
    for variant in assignment.everyone:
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
    write_files(list(_assignment_files(result, folder)), stale, inputs)
