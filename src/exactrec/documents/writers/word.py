"""A Word file with native equations. pandoc's styles are kept, and those that it lacks are added."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from exactrec.documents.document import (
    Equations,
    Figure,
    Math,
    Span,
    Table,
    Text,
    plain,
    spans,
)
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.fitting import FittedTable, as_text, fitted
from exactrec.documents.writers.pandoc import (
    Node,
    Tree,
    attributes,
    convert,
    data_address,
    in_threads,
    node,
)
from exactrec.documents.writers.typesetting import Typesetter

_LANGUAGES = {"en": "en-GB", "ja": "ja-JP", "ru": "ru-RU"}
_RAISED = re.compile(r"(?<!left)\(([^()]*)\)\^")
_A4 = '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1190" w:right="1190" w:bottom="1190" w:left="1190"/>'


def _styled(style: str, blocks: list[Node]) -> list[Node]:
    return [node("Div", attributes(custom_style=style), blocks)]


class _Word(Tree):
    def __init__(self, drawings: Drawings, typesetter: Typesetter) -> None:
        super().__init__(drawings)
        self.typesetter = typesetter
        self.cell_style = "Cell"

    def title(self, title: str) -> list[Node]:
        return _styled("Title", [self.paragraph(title)])

    def heading(self, text: Text, level: int) -> Node:
        return super().heading(text, level - 1)

    def span(self, span: Span) -> list[Node]:
        if isinstance(
            span, Math
        ):  # LibreOffice cannot raise a closing bracket alone to a power
            span = Math(_RAISED.sub(r"\\left(\1\\right)^", span.tex), span.text)
        return super().span(span)

    def equations(self, block: Equations) -> list[Node]:
        """A table without rules, since it breaks over pages and LibreOffice misreads an alignment."""
        self.cell_style = "Cell"
        rows: list[list[Text]] = [
            [each.left + each.right, plain(each.tag or "")] for each in block.lines
        ]
        return Tree.table(self, Table([], rows, "cl"), attributes(), (0.85, 0.15))

    def table(
        self, table: Table, marks: list[Any] | None = None, widths: Sequence[float] = ()
    ) -> list[Node]:
        assert isinstance(table, FittedTable)
        self.cell_style = (
            "FormCell"
            if table.form
            else "SmallCell"
            if table.small or sum(table.natural) > 0.99
            else "Cell"
        )
        return super().table(
            table,
            attributes(custom_style="Form" if table.form else "Ruled"),
            table.widths or table.natural,
        )

    def cell(self, text: Text) -> list[Node]:
        """Bare arithmetic is text, which can wrap and takes the size of the table's type."""
        parts = tuple(
            (isinstance(span, Math) and as_text(span)) or span for span in spans(text)
        )
        return _styled(
            self.cell_style, [self.paragraph(parts if plain(parts) else "\xa0")]
        )

    def answer(self, lines: list[Node]) -> list[Node]:
        return _styled("Answer", lines)

    def figure(self, figure: Figure) -> list[Node]:
        address = data_address(
            "image/png", self.typesetter.picture(self.drawings[figure.draw], "png")
        )
        size = attributes(width=f"{figure.size[0]}in", height=f"{figure.size[1]}in")
        image = node(
            "Para",
            [node("Image", size, self.inlines(plain(figure.caption)), [address, ""])],
        )
        return [
            *_styled("Picture", [image]),
            *_styled("PictureCaption", [self.paragraph(figure.caption)]),
        ]

    def page_break(self) -> list[Node]:
        return [
            node("RawBlock", "openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>')
        ]


def _restyled(package: bytes) -> bytes:
    """Put our styles in the place of the empty ones that pandoc makes for their names, and set the paper."""
    ours = (
        Path(__file__).with_name("styles.xml").read_text("utf-8").partition("<w:style ")
    )
    names = "|".join(re.findall(r'w:styleId="(\w+)"', ours[2]))
    edits = {
        "word/styles.xml": [
            (rf'(?s)<w:style [^>]*w:styleId="({names})".*?</w:style>', ""),
            ("</w:styles>", ours[1] + ours[2]),
        ],
        "word/document.xml": [("</w:sectPr>", _A4 + "</w:sectPr>")],
    }
    result = io.BytesIO()
    with ZipFile(io.BytesIO(package)) as source, ZipFile(result, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for pattern, replacement in edits.get(name, []):
                content = re.sub(pattern.encode(), replacement.encode(), content)
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return result.getvalue()


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's file."""
    typesetter = Typesetter()

    def files(job: Job) -> list[File]:
        tree = _Word(drawings, typesetter).of(map(fitted, job.documents))
        return [
            (
                job.path,
                _restyled(
                    convert(
                        tree,
                        "docx",
                        f"--metadata=lang:{_LANGUAGES[job.documents[0].lang]}",
                    )
                ),
            )
        ]

    return in_threads(files, jobs)
