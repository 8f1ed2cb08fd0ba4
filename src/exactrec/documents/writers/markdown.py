"""GitHub's Markdown, with formulas between dollars and figures as SVG files."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactrec.documents.document import Figure, Gap, TableRow
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.pandoc import (
    Node,
    PandocTree,
    attributes,
    convert,
    in_threads,
    node,
)


class _Markdown(PandocTree):
    def row(self, row: TableRow, count: int) -> list[Any]:
        """A Markdown table has no cell that spans columns."""
        return super().row([row.text] if isinstance(row, Gap) else row, count)

    def figure(self, figure: Figure) -> list[Node]:
        name = self.set_beside(figure, ".svg", self.drawings[figure.draw].encode())
        image = node("Image", attributes(), self.inlines(figure.name), [name, ""])
        return [node("Para", [image]), self.paragraph(figure.caption)]


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's figures, then its text."""

    def files(job: Job) -> list[File]:
        tree = _Markdown(drawings, job.path)
        dialect = "gfm-tex_math_gfm+tex_math_dollars-raw_html"
        text = convert(tree.of(job.documents), dialect, "--wrap=none")
        return [*tree.beside, (job.path, text)]

    return in_threads(files, jobs)
