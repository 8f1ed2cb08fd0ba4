"""A variant as a question for an LMS: its sheet as plain HTML, and a gap a blank."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from sympy import Rational

from exactrec.classroom.variants import Variant
from exactrec.core.exercise import exercise_for
from exactrec.documents.document import (
    Block,
    Equations,
    Grid,
    Heading,
    Items,
    Paragraph,
    Text,
    plain,
)
from exactrec.documents.notation import Notation, visible
from exactrec.documents.view import View

# Moodle finds its gaps by braces, and Canvas by square brackets.
_INERT = {ord(sign): f"&#{ord(sign)};" for sign in "{}[]"}


@dataclass(frozen=True)
class Question:
    """`text` and each gap's label are HTML."""

    name: str
    text: str
    gaps: list[tuple[str, Rational]]

    def filled(self, marks: list[str]) -> str:
        """The whole text, with each gap's mark after its label."""
        return self.text + "".join(
            f"<p>{label} {mark}</p>"
            for (label, _), mark in zip(self.gaps, marks, strict=True)
        )


def decimal(value: Rational) -> str:
    """As typed on a keyboard."""
    return Notation("decimal").number(value).tex


def _html(text: Text) -> str:
    return escape(visible(plain(text))).translate(_INERT)


def _inside(tag: str, parts: Iterable[Text]) -> str:
    """Each part in an element of its own."""
    return "".join(f"<{tag}>{_html(part)}</{tag}>" for part in parts)


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return _inside("h4", [text])
        case Paragraph(text):
            return _inside("p", [text])
        case Items(items):
            return f"<ul>{_inside('li', items)}</ul>"
        case Equations(lines):
            texts = [(line.tag or "", " ", line.left, line.right) for line in lines]
            return f"<p>{'<br>'.join(map(_html, texts))}</p>"
    assert isinstance(block, Grid)
    rows = [_inside("th", block.header)]
    rows += [_inside("td", row) for row in block.rows if isinstance(row, list)]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="4">{body}</table>'


def question(variant: Variant, view: View) -> Question:
    """It is named by the variant's number, since an LMS deals questions at random."""
    sheet = variant.key.document(view, sheet=True)
    # Leave out the line for the name, and the last section, which is the room to work.
    end = max(at for at, block in enumerate(sheet.blocks) if isinstance(block, Heading))
    blocks = [*sheet.blocks[1:end], Paragraph(view.say("assign.gap.how"))]
    blanks = exercise_for(variant.key.kind).blanks(variant.key, view)
    gaps = [(_html(blank.label), blank.value) for blank in blanks]
    name = f"{visible(sheet.title)} {variant.number:03}"
    return Question(name, "".join(map(_block, blocks)), gaps)
