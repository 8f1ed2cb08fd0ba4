"""One HTML file that needs nothing else: it holds its MathML, style and figures."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from exactrec.documents.document import (
    Document,
    Equations,
    Figure,
    Grid,
    Math,
    Span,
    plain,
)
from exactrec.documents.notation import visible
from exactrec.documents.writers import Drawings, File, Job, captioned
from exactrec.documents.writers.drawings import drawn
from exactrec.documents.writers.fitting import BREAK, fitted
from exactrec.documents.writers.pandoc import (
    Node,
    PandocTree,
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
<style>body {{ margin: 2rem auto; padding: 0 1rem; \
max-width: 52rem; font: 1rem/1.55 Georgia, serif; }}</style>
</head>
<body>
{body}</body>
</html>
"""


class _Html(PandocTree):
    def span(self, span: Span) -> list[Node]:
        if span == BREAK:
            return [node("RawInline", "html", "<wbr>")]
        return super().span(span)

    def equations(self, block: Equations) -> Node:
        """A table, since not every browser aligns the columns of MathML."""
        large = Math(r"\displaystyle ", "")
        rows = [
            [large + line.left, large + line.right, line.tag or ""]
            for line in block.lines
        ]
        return self._scrolling(Grid([], rows, "rll"), "equations")

    def table(self, table: Grid) -> Node:
        return self._scrolling(table, "form" if table.form else "ruled")

    def _scrolling(self, table: Grid, style: str) -> Node:
        """A table in a box that scrolls sideways on a narrow screen."""
        return node(
            "Div", attributes("wide"), [self.pandoc_table(table, attributes(style))]
        )

    def answer(self, lines: list[Node]) -> list[Node]:
        return [node("Div", attributes("answer"), lines)]

    def figure(self, figure: Figure) -> list[Node]:
        address = data_address("image/svg+xml", self.drawings[figure.draw].encode())
        described = self.inlines(plain(figure.caption))
        image = node("Plain", [node("Image", attributes(), described, [address, ""])])
        return [
            node("Figure", attributes(), [None, self.cell(figure.caption)], [image])
        ]

    def page_break(self) -> Node:
        return node("RawBlock", "html", '<hr class="page">')


def _body(documents: Sequence[Document], drawings: Drawings) -> str:
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    tree = _Html(drawings, Path()).of(map(fitted, documents))
    text = convert(tree, "html5", "--mathml", "--wrap=none").decode()
    return (
        f"<style>\n{style}</style>\n"
        f'<div class="exactrec" lang="{documents[0].lang}">\n{text}</div>\n'
    )


def fragment(document: Document) -> str:
    """A document for a notebook or another page, whose own style it leaves alone."""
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
