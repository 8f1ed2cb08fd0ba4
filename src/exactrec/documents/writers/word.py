"""A Word file with native equations, in pandoc's styles and those of `styles.xml`."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from exactrec.documents.document import (
    Equations,
    Figure,
    Grid,
    Math,
    Span,
    Text,
    plain,
    spans,
)
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.fitting import FittedTable, as_text, fitted
from exactrec.documents.writers.pandoc import (
    Node,
    PandocTree,
    attributes,
    convert,
    data_address,
    in_threads,
    node,
)
from exactrec.documents.writers.typesetting import Typesetter

_LANGUAGES = {"en": "en-GB", "ja": "ja-JP", "ru": "ru-RU"}
# Plain brackets that are raised to a power.
_RAISED = re.compile(r"(?<!left)\(([^()]*)\)\^")
_A4 = (
    '<w:pgSz w:w="11906" w:h="16838"/>'
    '<w:pgMar w:top="1190" w:right="1190" w:bottom="1190" w:left="1190"/>'
)


def _styled(style: str, *blocks: Node) -> Node:
    return node("Div", attributes(custom_style=style), blocks)


@dataclass
class _Word(PandocTree):
    typesetter: Typesetter
    # The style of the cells of the table that is being built.
    cell_style: str = "Cell"

    def title(self, title: str) -> Node:
        return _styled("Title", self.paragraph(title))

    def heading(self, text: Text, level: int) -> Node:
        return super().heading(text, level - 1)

    def span(self, span: Span) -> list[Node]:
        # LibreOffice cannot raise a closing bracket alone to a power.
        if isinstance(span, Math):
            span = Math(_RAISED.sub(r"\\left(\1\\right)^", span.tex), span.text)
        return super().span(span)

    def equations(self, block: Equations) -> Node:
        """A table, which breaks over pages. LibreOffice misreads an alignment."""
        self.cell_style = "Cell"
        rows = [(line.left + line.right, plain(line.tag or "")) for line in block.lines]
        return self.pandoc_table(Grid([], rows, "cl"), attributes(), (0.85, 0.15))

    def table(self, table: Grid) -> Node:
        assert isinstance(table, FittedTable)
        crowded = table.small or sum(table.natural) > 0.99
        ruled_style = "SmallCell" if crowded else "Cell"
        self.cell_style = "FormCell" if table.form else ruled_style
        marks = attributes(custom_style="Form" if table.form else "Ruled")
        return self.pandoc_table(table, marks, table.widths or table.natural)

    def cell(self, text: Text) -> list[Node]:
        """Bare arithmetic is text, which can wrap and takes the table's type size."""
        parts = tuple(as_text(span) or span for span in spans(text))
        # pandoc would drop an empty paragraph, and its style with it.
        paragraph = self.paragraph(parts if plain(parts) else "\xa0")
        return [_styled(self.cell_style, paragraph)]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [_styled("Answer", *lines)]

    def figure(self, figure: Figure) -> list[Node]:
        picture = self.typesetter.picture(self.drawings[figure.draw], "png")
        size = attributes(width=f"{figure.size[0]}in", height=f"{figure.size[1]}in")
        described = self.inlines(plain(figure.caption))
        image = node("Image", size, described, [data_address("image/png", picture), ""])
        return [
            _styled("Picture", node("Para", [image])),
            _styled("PictureCaption", self.paragraph(figure.caption)),
        ]

    def page_break(self) -> Node:
        xml = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
        return node("RawBlock", "openxml", xml)


def _restyled(package: bytes) -> bytes:
    """Set the paper, and replace the empty styles that pandoc makes with ours."""
    styles = Path(__file__).with_name("styles.xml").read_text("utf-8")
    ours = styles[styles.index("<w:style ") :]
    names = "|".join(re.findall(r'w:styleId="(\w+)"', ours))
    edits = {
        "word/styles.xml": [
            (rf'(?s)<w:style [^>]*w:styleId="({names})".*?</w:style>', ""),
            ("</w:styles>", ours),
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
        tree = _Word(drawings, job.path, typesetter).of(map(fitted, job.documents))
        language = f"--metadata=lang:{_LANGUAGES[job.documents[0].lang]}"
        return [(job.path, _restyled(convert(tree, "docx", language)))]

    return in_threads(files, jobs)
