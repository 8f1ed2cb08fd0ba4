"""Finds the document for a result.

For a kind K with the module M in `results.base.KINDS`, `report/M.py` has `K_document(result, view) -> Document` and,
if the kind has a student's version, `K_sheet(result, view) -> Document`. Their numbers are `Rational`s. The title that
the user asked for and the checker's findings (the messages `check.NAME`) are added here.
"""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from exactrec.checker import Check
from exactrec.core.result import KINDS, Result
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Heading,
    Items,
    Paragraph,
)
from exactrec.documents.view import View
from exactrec.errors import InputError


def _module(result: Result) -> ModuleType:
    module = KINDS[result.kind].rpartition(".")[0]
    own = {
        "diagnose": "classroom.diagnosis_pages",
        "assign": "classroom.assignment_pages",
        "mark": "classroom.marking_pages",
        "demo": "claims.demo_key",
    }
    return import_module(
        "exactrec." + own.get(result.kind, module.replace(".result", ".key"))
    )


def with_room_for(keys: Iterable[Result], view: View) -> View:
    """A view that gives every sheet of a class the table that the longest work needs.

    The module of such a kind K has `K_rows(result, view)`, the rows that work can fill.
    """
    rows = (getattr(_module(key), f"{key.kind}_rows")(key, view) for key in keys)
    return replace(view, class_rows=max(rows, default=0))


def document_for(
    result: Result, view: View, *, sheet: bool = False, closing: bool = True
) -> Document:
    """The whole document of a result or, with `sheet`, the student's version. `closing` is the findings."""
    module = _module(result)
    if sheet and not hasattr(module, f"{result.kind}_sheet"):
        raise InputError(f"--sheet: a result of {result.kind} has no student's version")
    made: Document = getattr(
        module, f"{result.kind}_{'sheet' if sheet else 'document'}"
    )(result, view)
    end = findings(result, view) if closing and not sheet else []
    return replace(
        made,
        title=view.title or made.title,
        blocks=[*made.blocks, *end],
        lang=view.lang,
    )


def findings(result: Result, view: View) -> list[Block]:
    """The closing section of a document."""
    said = (
        _lists(result.checked, view)
        if result.checked
        else [Paragraph(view.say("common.unchecked"))]
    )
    return [Heading(view.say("common.checker")), *said]


def _lists(verdict: Check, view: View) -> list[Block]:
    """What the checker verified, and what it did not."""
    blocks: list[Block] = []
    for key, names in (
        ("common.verified", verdict.verified),
        ("common.unverified", verdict.unverified),
    ):
        if names:
            blocks += [
                Paragraph(view.say(key)),
                Items([view.say(f"check.{name}") for name in names]),
            ]
    return blocks


def verdict_document(verdict: Check, source: str, view: View) -> Document:
    """The answer of `check`."""
    key = "common.accepted" if verdict else "common.rejected"
    said = view.say(
        key, file=source, defect=verdict.defect or "", detail=verdict.detail or ""
    )
    return Document(
        view.string("common.checker"),
        [Answer([said]), *_lists(verdict, view)],
        view.lang,
    )
