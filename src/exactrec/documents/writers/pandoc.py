"""A document as pandoc's JSON tree.

Users' words are `Str` nodes in it, which each format escapes for itself. The shape of
each node is that of its constructor in pandoc's `Text.Pandoc.Definition`.
"""

import json
import os
import re
import subprocess
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

import pypandoc

from exactrec.documents.document import (
    Answer,
    Block,
    Code,
    Display,
    Document,
    Equations,
    Figure,
    Gap,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Span,
    Strong,
    TableRow,
    Text,
    spans,
)
from exactrec.documents.notation import visible
from exactrec.documents.writers import Drawings, File, Job
from exactrec.parallel import cores

Node: TypeAlias = dict[str, Any]

_ALIGNMENTS = {"l": "AlignLeft", "c": "AlignCenter", "r": "AlignRight"}


def node(tag: str, *content: Any) -> Node:
    """An element of the tree."""
    if not content:
        return {"t": tag}
    return {"t": tag, "c": content[0] if len(content) == 1 else content}


def attributes(*classes: str, **pairs: str) -> list[Any]:
    """An element's classes and attributes. An underscore stands for a hyphen."""
    return ["", classes, [(name.replace("_", "-"), pairs[name]) for name in pairs]]


def convert(blocks: Sequence[Node], target: str, *options: str) -> bytes:
    """Run pandoc, which may read no file and no address."""
    tree = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
    fixed = ("--sandbox", "--from=json", "--eol=lf", "--output=-")
    command = [pypandoc.get_pandoc_path(), *fixed, f"--to={target}", *options]
    done = subprocess.run(command, input=tree.encode(), capture_output=True)
    if done.returncode:
        raise RuntimeError(f"pandoc failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def data_address(media_type: str, content: bytes) -> str:
    """An address that holds its own content."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def in_threads(
    write: Callable[[Job], list[File]], jobs: Iterable[Job]
) -> Iterator[File]:
    """The files of each job, in order. pandoc and typst run outside Python's lock."""
    pool = ThreadPoolExecutor(min(8, cores()))
    try:
        yield from chain.from_iterable(pool.map(write, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def aligned(block: Equations) -> str:
    """The body of an amsmath alignment."""
    lines = []
    for line in block.lines:
        tag = f" && {line.tag.tex}" if line.tag else ""
        lines.append(f"{line.left.tex} &{line.right.tex}{tag}")
    return " \\\\\n".join(lines)


@dataclass
class PandocTree:
    """Builds the tree of one file. A format overrides what it does in its own way."""

    drawings: Drawings
    path: Path
    # The files that the text refers to.
    beside: list[File] = field(default_factory=list, init=False)

    def of(self, documents: Iterable[Document]) -> list[Node]:
        """The documents, each from a new page."""
        nodes: list[Node] = []
        for document in documents:
            nodes += [self.page_break(), self.title(document.title)]
            nodes += [part for block in document.blocks for part in self.block(block)]
        return nodes[1:]

    def inlines(self, text: Text) -> list[Node]:
        nodes = []
        for kind, run in groupby(filter(None, spans(text)), type):
            if kind is Math:  # they become one formula, since `$a$$b$` is not Markdown
                tex = " ".join(span.tex for span in run if isinstance(span, Math))
                nodes += self.span(Math(tex, ""))
            else:
                nodes += [part for span in run for part in self.span(span)]
        return nodes

    def span(self, span: Span) -> list[Node]:
        match span:
            case Math(tex):
                tex = tex.strip()
                return [node("Math", node("InlineMath"), tex)] if tex else []
            case Strong(text):
                return [node("Strong", self.inlines(text))]
            case Code(text):
                return [node("Code", attributes(), visible(text))]
        words = re.findall("[^ ]+| +", visible(span))
        return [
            node("Space") if word[0] == " " else node("Str", word) for word in words
        ]

    def block(self, block: Block) -> list[Node]:
        match block:
            case Heading(text, level):
                return [self.heading(text, level)]
            case Paragraph(text):
                return [self.paragraph(text)]
            case Display(math):
                return [self.display(math.tex.strip())]
            case Equations(lines):
                return [self.equations(block)] if lines else []
            case Grid():
                return [self.table(block)]
            case Items(items):
                listed = [[node("Plain", self.inlines(item))] for item in items]
                return [node("BulletList", listed)]
            case Answer(lines):
                return self.answer([self.paragraph(line) for line in lines])
            case Figure():
                return self.figure(block)

    def title(self, title: str) -> Node:
        return self.heading(title, 0)

    def heading(self, text: Text, level: int) -> Node:
        return node("Header", level + 1, attributes(), self.inlines(text))

    def paragraph(self, text: Text) -> Node:
        return node("Para", self.inlines(text))

    def cell(self, text: Text) -> list[Node]:
        """The content of a cell or a caption."""
        return [node("Plain", self.inlines(text))]

    def display(self, tex: str) -> Node:
        return node("Para", [node("Math", node("DisplayMath"), tex)])

    def equations(self, block: Equations) -> Node:
        return self.display(f"\\begin{{aligned}}\n{aligned(block)}\n\\end{{aligned}}")

    def table(self, table: Grid) -> Node:
        return self.pandoc_table(table, attributes())

    def pandoc_table(
        self, table: Grid, marks: list[Any], widths: Sequence[float] = ()
    ) -> Node:
        """pandoc's own table, with attributes, and the columns' shares if any."""
        count = len(table.columns)
        sides = [node(_ALIGNMENTS[side]) for side in table.align.ljust(count, "l")]
        sizes = [node("ColWidth", width) for width in widths]
        columns = list(
            zip(sides, sizes or [node("ColWidthDefault")] * count, strict=False)
        )
        headers = [table.header] if any(map(self.inlines, table.header)) else []
        head = [attributes(), [self.row(row, count) for row in headers]]
        body = [attributes(), 0, [], [self.row(row, count) for row in table.rows]]
        # It has no caption and no foot.
        return node(
            "Table", marks, [None, []], columns, head, [body], [attributes(), []]
        )

    def row(self, row: TableRow, count: int) -> list[Any]:
        # A cell has attributes, an alignment, the rows and columns it spans, and text.
        if isinstance(row, Gap):
            cells = [[attributes(), node("AlignCenter"), 1, count, self.cell(row.text)]]
        else:
            texts = map(self.cell, [*row, *[""] * (count - len(row))])
            cells = [[attributes(), node("AlignDefault"), 1, 1, text] for text in texts]
        return [attributes(), cells]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [node("BlockQuote", lines)]

    def figure(self, figure: Figure) -> list[Node]:
        raise NotImplementedError

    def page_break(self) -> Node:
        return node("HorizontalRule")

    def set_beside(self, figure: Figure, extension: str, content: bytes) -> str:
        """Add a figure's file, and return its name, which no format need escape."""
        stem = re.sub(r"[^A-Za-z0-9_-]", "", self.path.stem)
        if stem != self.path.stem:  # a checksum keeps apart what would now be alike
            stem += f"{crc32(os.fsencode(self.path.stem)):08x}"
        name = f"{stem}-{len(self.beside) + 1}-{figure.name}{extension}"
        self.beside.append((self.path.with_name(name), content))
        return name
