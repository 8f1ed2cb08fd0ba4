"""A result on its way out: to the terminal, a notebook, or a file chosen by its extension."""

import json as json_text
import os
import shutil
import sys
from os import PathLike
from pathlib import Path
from typing import Any

from exactrec.checker import Check
from exactrec.core.result import Result
from exactrec.documents.dispatch import document_for, verdict_document
from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.documents.writers import EXTENSIONS as DOCUMENTS
from exactrec.documents.writers.terminal import Screen
from exactrec.errors import InputError, quoted

EXTENSIONS = (".json", *DOCUMENTS, ".smt2")

_WIDEST = 110


def check_extension(path: str | PathLike[str]) -> str:
    """The extension of a file to be written, in lower case, if it names a format."""
    extension = Path(path).suffix.lower()
    if extension not in EXTENSIONS:
        raise InputError(
            f"-o: {quoted(Path(path).name)} does not end in one of {', '.join(EXTENSIONS)}"
        )
    return extension


def _document(result: Result, *, sheet: bool = False, **options: Any) -> Document:
    return document_for(result, View(**options), sheet=sheet)


def save(
    result: Result, path: str | PathLike[str], *, sheet: bool = False, **options: Any
) -> None:
    """Write a result whole or not at all. The options are `lang`, `numbers`, `updates_only` and `title`."""
    from exactrec.files.writing import write_whole

    extension = check_extension(path)
    if extension in DOCUMENTS:
        from exactrec.documents.writers import files_of

        for file, content in files_of(
            [(_document(result, sheet=sheet, **options), Path(path))]
        ):
            write_whole(file, content)
    elif sheet:
        raise InputError(
            f"--sheet: a {extension} file holds the answer; use one of {', '.join(DOCUMENTS)}"
        )
    elif extension == ".json":
        from exactrec.core.saved import json_chunks

        write_whole(path, json_chunks(result))
    else:
        from exactrec.files.smtlib import smtlib

        write_whole(path, smtlib(result))


def as_text(result: Result, **options: Any) -> str:
    """A result as the terminal shows it. The options are those of `save`."""
    return Screen().render(_document(result, terminal=True, **options))


def _print(document: Document) -> None:
    """Print a document, fitted to the terminal's width and encoding."""
    live = sys.stdout.isatty()
    screen = Screen(
        width=max(40, min(_WIDEST, shutil.get_terminal_size().columns - 1))
        if live
        else _WIDEST,
        encoding=getattr(sys.stdout, "encoding", None) or "utf-8",
        bold=live
        and os.name != "nt"
        and os.environ.get("TERM") != "dumb"
        and not os.environ.get("NO_COLOR"),
    )
    print(screen.render(document))


def show(result: Result, **options: Any) -> None:
    """Print a result. The options are those of `save`."""
    _print(_document(result, terminal=True, **options))


def show_verdict(verdict: Check, source: str, *, json: bool, lang: str) -> None:
    """Print what the checker found in a file."""
    if json:
        print(json_text.dumps(vars(verdict)))
    else:
        _print(verdict_document(verdict, source, View(lang=lang, terminal=True)))


def as_notebook(result: Result, **options: Any) -> str:
    """A result as HTML for a notebook's cell. The options are those of `save`."""
    from exactrec.documents.writers.html import fragment

    return fragment(_document(result, terminal=True, **options))
