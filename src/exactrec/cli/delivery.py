"""A checked result on its way out: to the terminal, or to the files asked for."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from exactrec.classroom.guard import refuse_own_file
from exactrec.cli.meter import metered
from exactrec.core.options import option
from exactrec.core.result import Result, extension_for
from exactrec.core.wording import Wording
from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.documents.writers.terminal import Screen
from exactrec.errors import InputError
from exactrec.files.writing import refuse_overwrite

_NARROWEST, _WIDEST = 40, 110


def show(document: Document) -> None:
    """Print a document, fitted to the terminal's width and encoding."""
    width, bold = _WIDEST, False
    if sys.stdout.isatty():
        columns = shutil.get_terminal_size().columns - 1
        width = max(_NARROWEST, min(_WIDEST, columns))
        dumb = os.name == "nt" or os.environ.get("TERM") == "dumb"
        bold = not dumb and not os.environ.get("NO_COLOR")
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(Screen(width=width, encoding=encoding, bold=bold).render(document))


def report_written(paths: Sequence[Path]) -> None:
    """Say on standard error what was written, if anything was."""
    if paths:
        print(f"Wrote {' and '.join(map(str, paths))}", file=sys.stderr)


@dataclass(frozen=True, kw_only=True)
class Printing(Wording):
    """How a result is printed."""

    json: bool = option(False, "Print the result as one JSON object.")
    course: Path | None = option(
        None, "Take defaults for options from this file.", "FILE.toml"
    )

    def refuse_unfit(self, kind: str, inputs: Sequence[Path]) -> None:
        """Refuse, before any work is done, what could not be delivered."""

    def deliver(self, result: Result, *, sheet: bool = False) -> None:
        """Write a result to standard output."""
        if self.json:
            sys.stdout.writelines(result.json_text())
        else:
            show(result.document(View(terminal=True, **self.chosen()), sheet=sheet))
        sys.stdout.flush()


@dataclass(frozen=True, kw_only=True)
class Saving(Printing):
    """How a result is printed or saved."""

    sheet: bool = option(False, "Give the student's version, without the answer.")
    output: tuple[Path, ...] = option(
        (),
        "Write .json, .md, .tex, .html, .docx or .pdf. May be repeated.",
        "FILE",
        repeated=True,
    )

    def refuse_unfit(self, kind: str, inputs: Sequence[Path]) -> None:
        if self.sheet and self.json:
            cause = "a JSON result holds the answer, so it has no student's version"
            raise InputError(cause, option="sheet")
        for path in self.output:
            extension_for(kind, path, self.sheet)
            refuse_overwrite(path, inputs)
            refuse_own_file(path)

    def save(self, result: Result) -> None:
        """Write each file that was asked for."""
        for path in self.output:
            with metered():
                result.save(path, sheet=self.sheet, **self.chosen())
            report_written([path])

    def deliver(self, result: Result, *, sheet: bool = False) -> None:
        """Save a result. Print it if no file was asked for, or if JSON was."""
        self.save(result)
        if self.json or not self.output:
            super().deliver(result, sheet=self.sheet)
