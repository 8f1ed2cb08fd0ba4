"""A Word file with native equations. pandoc's styles are kept, and those that it lacks are added."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from exactrec.report.document import Equations, Figure, Table, Text, plain
from exactrec.report.writers import Drawings, File, Job
from exactrec.report.writers.fitting import FittedTable, fitted
from exactrec.report.writers.pandoc import Node, Tree, attributes, convert, data_address, in_threads, node
from exactrec.report.writers.typesetting import Typesetter

_LANGUAGES = {"en": "en-GB", "ja": "ja-JP", "ru": "ru-RU"}
_LINES = 15  # Word cannot break one equation over pages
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

    def equations(self, block: Equations) -> list[Node]:
        parts = (Equations(block.lines[first : first + _LINES]) for first in range(0, len(block.lines), _LINES))
        return [each for part in parts for each in Tree.equations(self, part)]

    def table(self, table: Table, marks: list[Any] | None = None, widths: Sequence[float] = ()) -> list[Node]:
        assert isinstance(table, FittedTable)
        self.cell_style = "FormCell" if table.form else "SmallCell" if table.small else "Cell"
        return super().table(table, attributes(custom_style="Form" if table.form else "Ruled"), table.widths)

    def cell(self, text: Text) -> list[Node]:
        return _styled(self.cell_style, [self.paragraph(text or "\xa0")])

    def answer(self, lines: list[Node]) -> list[Node]:
        return _styled("Answer", lines)

    def figure(self, figure: Figure) -> list[Node]:
        address = data_address("image/png", self.typesetter.picture(self.drawings[figure.draw], "png"))
        size = attributes(width=f"{figure.size[0]}in", height=f"{figure.size[1]}in")
        image = node("Para", [node("Image", size, self.inlines(plain(figure.caption)), [address, ""])])
        return [*_styled("Picture", [image]), *_styled("PictureCaption", [self.paragraph(figure.caption)])]

    def page_break(self) -> list[Node]:
        return [node("RawBlock", "openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>')]


def _restyled(package: bytes) -> bytes:
    """Put our styles in the place of the empty ones that pandoc makes for their names, and set the paper."""
    ours = Path(__file__).with_name("styles.xml").read_text("utf-8").partition("<w:style ")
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
        return [(job.path, _restyled(convert(tree, "docx", f"--metadata=lang:{_LANGUAGES[job.documents[0].lang]}")))]

    return in_threads(files, jobs)
