"""One HTML file that needs nothing else: formulas are MathML, and the style and figures are inside it."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from exactrec.documents.document import (
    Document,
    Equations,
    Figure,
    Math,
    Span,
    Table,
    plain,
)
from exactrec.documents.notation import visible
from exactrec.documents.writers import Drawings, File, Job, captioned
from exactrec.documents.writers.drawings import drawn
from exactrec.documents.writers.fitting import BREAK, fitted
from exactrec.documents.writers.pandoc import (
    Node,
    Tree,
    attributes,
    convert,
    data_address,
    in_threads,
    node,
)

_PAGE = """\
<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>body {{ margin: 2rem auto; padding: 0 1rem; max-width: 52rem; font: 1rem/1.55 Georgia, serif; }}</style>
</head>
<body>
{body}</body>
</html>
"""


class _Html(Tree):
    def span(self, span: Span) -> list[Node]:
        return (
            [node("RawInline", "html", "<wbr>")]
            if span == BREAK
            else super().span(span)
        )

    def equations(self, block: Equations) -> list[Node]:
        """A table, since not every browser aligns the columns of MathML."""
        large = Math(r"\displaystyle ", "")
        rows = [
            [large + each.left, large + each.right, each.tag or ""]
            for each in block.lines
        ]
        return self.table(Table([], rows, "rll"), attributes("equations"))

    def table(
        self, table: Table, marks: list[Any] | None = None, widths: Sequence[float] = ()
    ) -> list[Node]:
        made = super().table(
            table, marks or attributes("form" if table.form else "ruled")
        )
        return [node("Div", attributes("wide"), made)]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [node("Div", attributes("answer"), lines)]

    def figure(self, figure: Figure) -> list[Node]:
        address = data_address("image/svg+xml", self.drawings[figure.draw].encode())
        image = node(
            "Image", attributes(), self.inlines(plain(figure.caption)), [address, ""]
        )
        return [
            node(
                "Figure",
                attributes(),
                [None, self.cell(figure.caption)],
                [node("Plain", [image])],
            )
        ]

    def page_break(self) -> list[Node]:
        return [node("RawBlock", "html", '<hr class="page">')]


def _body(documents: Sequence[Document], drawings: Drawings) -> str:
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    text = convert(
        _Html(drawings).of(map(fitted, documents)), "html5", "--mathml", "--wrap=none"
    ).decode()
    return f'<style>\n{style}</style>\n<div class="exactrec" lang="{documents[0].lang}">\n{text}</div>\n'


def fragment(document: Document) -> str:
    """A document to stand inside another page, such as a notebook, whose own style it leaves alone."""
    return _body([captioned(document)], drawn([document]))


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's page."""

    def files(job: Job) -> list[File]:
        first = job.documents[0]
        page = _PAGE.format(
            lang=first.lang,
            title=escape(visible(first.title)),
            body=_body(job.documents, drawings),
        )
        return [(job.path, page.encode())]

    return in_threads(files, jobs)
