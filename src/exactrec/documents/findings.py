"""What the checker found, in words. Each finding is a message `check.NAME`."""

from exactrec.checker import Check
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Heading,
    Items,
    Paragraph,
)
from exactrec.documents.view import View


def _lists(verdict: Check, view: View) -> list[Block]:
    """What the checker verified, and what it did not."""
    blocks: list[Block] = []
    lists = {"verified": verdict.verified, "unverified": verdict.unverified}
    for heading, names in lists.items():
        if names:
            items = [view.say(f"check.{name}") for name in names]
            blocks += [Paragraph(view.say(f"common.{heading}")), Items(items)]
    return blocks


def closing(verdict: Check | None, view: View) -> list[Block]:
    """The last section of a key. Only the report of a failed proof has no verdict."""
    heading = Heading(view.say("common.checker"))
    if verdict is None:
        return [heading, Paragraph(view.say("common.unchecked"))]
    return [heading, *_lists(verdict, view)]


def verdict_document(verdict: Check, source: str, view: View) -> Document:
    """The answer of `check`."""
    said = view.say(
        "common.accepted" if verdict else "common.rejected",
        file=source,
        defect=verdict.defect or "",
        detail=verdict.detail or "",
    )
    blocks = [Answer([said]), *_lists(verdict, view)]
    return Document(view.string("common.checker"), blocks, view.lang)
