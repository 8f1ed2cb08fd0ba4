"""What all results share: the check, and the ways to show and save them."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

from exactrec.checker import Check
from exactrec.core import gate, record
from exactrec.core.subject import subject
from exactrec.documents import findings, writers
from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.documents.writers.terminal import Screen
from exactrec.errors import InputError, quoted
from exactrec.files.writing import write_whole

FORMAT = 1


def extension_for(kind: str, path: str | PathLike[str], sheet: bool = False) -> str:
    """A file's extension in lower case, if a result of this kind can be written so."""
    extension = Path(path).suffix.lower()
    known = (".json", *writers.EXTENSIONS, *subject(kind).exports)
    if extension not in known:
        cause = f"{quoted(Path(path).name)} does not end in one of {', '.join(known)}"
        raise InputError(cause, option="output")
    if sheet and extension not in writers.EXTENSIONS:
        documents = ", ".join(writers.EXTENSIONS)
        cause = f"a {extension} file holds the answer; use one of {documents}"
        raise InputError(cause, option="sheet")
    return extension


@dataclass(frozen=True, kw_only=True)
class Result:
    """An answer with all that the checker needs to test it."""

    kind: ClassVar[str]
    format: ClassVar[int] = FORMAT
    # What the checker verified, and what it left out. A changed copy has lost it.
    checked: Check | None = field(default=None, init=False, compare=False, repr=False)
    # Of a saved result that was derived afresh, that derivation. Documents show it.
    fresh: "Result | None" = field(default=None, compare=False, repr=False)

    @staticmethod
    def class_for(stored: record.Record) -> type["Result"]:
        """The class of a stored result."""
        found: type[Result] = subject(stored["kind"]).result
        return found

    @property
    def failed(self) -> bool:
        """Whether this reports a failed proof, and so holds no answer to certify."""
        return False

    def accepted(self, verdict: Check) -> Self:
        """A copy that carries the checker's verdict."""
        twin = copy(self)
        vars(twin)["checked"] = verdict
        return twin

    def certified(self, *, replay: bool = True, **lent: Any) -> Self:
        """This result once the checker has accepted it. Else raise `CheckError`."""
        if self.checked or self.failed:
            return self
        plain = record.for_checker(self)
        return self.accepted(gate.demand(plain, replay=replay, **lent))

    def document(
        self, view: View, *, sheet: bool = False, closing: bool = True
    ) -> Document:
        """The key or the student's sheet. A key closes with the checker's findings."""
        result, own = self.certified(), subject(self.kind)
        write = own.sheet if sheet else own.document
        if write is None:
            cause = f"a result of {self.kind} has no student's version"
            raise InputError(cause, option="sheet")
        made = gate.proofread(write(result.fresh or result, view))
        end = findings.closing(result.checked, view) if closing and not sheet else []
        title = view.title or made.title
        return replace(made, title=title, blocks=[*made.blocks, *end], lang=view.lang)

    def _remarks(self) -> record.Record:
        """What JSON says beside the fields: that a replay was skipped."""
        verdict = self.certified().checked
        skipped = verdict is not None and "skipped-replay" in verdict.unverified
        return {"replayed": False} if skipped else {}

    def to_json(self) -> record.Record:
        """The result as `--json` prints it."""
        return record.for_json(self) | self._remarks()

    def json_text(self) -> Iterator[str]:
        """That JSON as text, in pieces."""
        return record.json_text(self, **self._remarks())

    def save(
        self, path: str | PathLike[str], *, sheet: bool = False, **view: Any
    ) -> None:
        """Write the result as `-o` does, whole or not at all.

        The other options are `lang`, `numbers`, `updates_only` and `title`.
        """
        extension = extension_for(self.kind, path, sheet)
        if extension in writers.EXTENSIONS:
            document = self.document(View(**view), sheet=sheet)
            for file, content in writers.files_of([(document, Path(path))]):
                write_whole(file, content)
        elif extension == ".json":
            write_whole(path, self.json_text())
        else:
            write_whole(path, subject(self.kind).exports[extension](self.certified()))

    def __str__(self) -> str:
        return Screen().render(self.document(View(terminal=True)))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        # It loads pandoc and matplotlib, which most commands never need.
        from exactrec.documents.writers.html import fragment

        return fragment(self.document(View(terminal=True)))
