"""A variant as a question for an LMS: its sheet as plain HTML, and gaps whose answers are terminating decimals."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from sympy import Rational

from exactrec.classroom.variants import PerceptronVariant, Variant
from exactrec.documents.document import (
    Block,
    Equations,
    Heading,
    Items,
    Paragraph,
    Table,
    Text,
    plain,
)
from exactrec.documents.notation import Notation, visible
from exactrec.documents.view import View
from exactrec.exact.weights import rows_of
from exactrec.subjects.elimination.working import working
from exactrec.subjects.linear.planes import weight_names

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


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h4>{_html(text)}</h4>"
        case Paragraph(text):
            return f"<p>{_html(text)}</p>"
        case Items(items):
            return (
                "<ul>" + "".join(f"<li>{_html(item)}</li>" for item in items) + "</ul>"
            )
        case Equations(lines):
            return (
                "<p>"
                + "<br>".join(
                    _html((line.tag or "", " ", line.left, line.right))
                    for line in lines
                )
                + "</p>"
            )
    assert isinstance(block, Table)
    rows = [
        [f"<{tag}>{_html(cell)}</{tag}>" for cell in row]
        for tag, some in (("th", [block.header]), ("td", block.rows))
        for row in some
        if isinstance(row, list)
    ]
    return (
        '<table border="1" cellpadding="4">'
        + "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
        + "</table>"
    )


def _gaps(variant: Variant, view: View) -> Iterator[tuple[Text, Rational]]:
    """A system's gaps are the same whether it has a solution or not."""
    if isinstance(variant, PerceptronVariant):
        data, rows = variant.key.problem, rows_of(variant.weights)
        names = weight_names(data.features, variant.key.conventions.bias, view)
        for label, row in zip(data.classes, rows, strict=False):
            for (sign, role), value in zip(names, row, strict=True):
                gap = (sign, " (", role, ") =")
                yield (
                    view.say("train.class", label=label, weights=gap)
                    if len(rows) > 1
                    else gap,
                    value,
                )
        yield view.say("assign.gap.updates"), Rational(variant.updates)
        return
    points = working(variant.key).visited
    yield view.say("assign.gap.feasible"), Rational(variant.status == "feasible")
    yield view.say("assign.gap.substitutions"), Rational(len(points) - 1)
    for name, value in zip(variant.key.problem.variables, points[-1], strict=True):
        yield view.say("assign.gap.unknown", name=name), value


def question(variant: Variant, view: View) -> Question:
    """It is named by the variant's number, since an LMS deals out questions at random."""
    sheet = variant.key.document(view, sheet=True)
    end = max(at for at, block in enumerate(sheet.blocks) if isinstance(block, Heading))
    text = "".join(
        map(_block, [*sheet.blocks[1:end], Paragraph(view.say("assign.gap.how"))])
    )
    gaps = [(_html(label), value) for label, value in _gaps(variant, view)]
    return Question(f"{visible(sheet.title)} {variant.number:03}", text, gaps)
