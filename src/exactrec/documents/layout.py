"""The order of the parts of a key, and of a student's sheet."""

from collections.abc import Sequence

from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Text,
)
from exactrec.documents.notation import formula, series
from exactrec.documents.view import View

_MOST_BLANK_ROWS = 1_000  # longer work is not done by hand


def _part(view: View, name: str, blocks: Sequence[Block]) -> list[Block]:
    return [Heading(view.say(f"common.{name}")), *blocks] if blocks else []


def key(
    view: View,
    title: str,
    answer: Sequence[Text],
    problem: Sequence[Block],
    conventions: Sequence[Text],
    work: Sequence[Block],
    by_hand: Sequence[Block] = (),
    remarks: Sequence[Block] = (),
) -> Document:
    """A key. The answer follows the work on paper, and comes first in the terminal.

    `title` names a message.
    """
    blocks = [
        *([Answer(answer)] if view.terminal else []),
        *_part(view, "problem", problem),
        *_part(view, "conventions", [Items(conventions)] if conventions else []),
        *_part(view, "steps", work),
        *_part(view, "answer", [] if view.terminal else [Answer(answer)]),
        *_part(view, "by-hand", by_hand),
        *remarks,
    ]
    return Document(view.string(title), blocks)


def enough_rows(needed: int, least: int, view: View) -> int:
    """The length of a table that holds the work and does not tell how long it is.

    It is `least`, doubled as often as it takes.

    >>> [enough_rows(needed, 60, View()) for needed in (6, 48, 61, 120, 10**6)]
    [60, 60, 120, 120, 60]
    """
    needed = max(needed, view.class_rows)
    rows = least
    while rows < needed <= _MOST_BLANK_ROWS:
        rows *= 2
    return rows


def blank_table(header: Sequence[Text], rows: int, wide: Sequence[int] = ()) -> Grid:
    """A table to fill in. The columns `wide` get more room."""
    room = dict.fromkeys(wide, "\xa0" * 20)
    header = [(title, room.get(column, "")) for column, title in enumerate(header)]
    return Grid(header, [[""] * len(header)] * rows, form=True)


def answer_form(kind: str, names: Sequence[Math], view: View) -> Paragraph:
    """How to write an answer so that it can be marked. It tells nothing of the key.

    Its words are the message `diagnose.form.KIND`, which any folder may define.
    """
    blanks = [name + formula(" = …") for name in names[:4]]
    if len(names) > len(blanks):
        blanks.append(formula("…"))
    return Paragraph(view.say(f"diagnose.form.{kind}", form=series(blanks)))


def sheet(
    view: View,
    title: str,
    problem: Sequence[Block],
    conventions: Sequence[Text],
    room: Sequence[Block],
) -> Document:
    """The problem and room to work. The first block asks for the student's name."""
    box = Answer([view.say("common.your-answer"), "\xa0"])
    blocks = [
        Paragraph(view.say("common.student")),
        *_part(view, "problem", problem),
        *_part(view, "conventions", [Items(conventions)]),
        *_part(view, "your-work", [*room, box]),
    ]
    return Document(view.string(title), blocks)
