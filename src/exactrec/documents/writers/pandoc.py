"""A document as pandoc's JSON tree, in which users' words are `Str` nodes that each format escapes for itself."""

import json
import os
import re
import subprocess
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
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
    Heading,
    Items,
    Math,
    Paragraph,
    Span,
    Strong,
    Table,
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
    return (
        {"t": tag, "c": content[0] if len(content) == 1 else content}
        if content
        else {"t": tag}
    )


def attributes(*classes: str, **pairs: str) -> list[Any]:
    """An element's classes and attributes. An underscore in a name stands for a hyphen."""
    return [
        "",
        classes,
        [(key.replace("_", "-"), value) for key, value in pairs.items()],
    ]


def convert(blocks: Sequence[Node], target: str, *options: str) -> bytes:
    """Run pandoc, which may read no file and no address."""
    tree = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
    command = [
        pypandoc.get_pandoc_path(),
        "--sandbox",
        "--from=json",
        f"--to={target}",
        "--eol=lf",
        "--output=-",
    ]
    done = subprocess.run(
        [*command, *options], input=tree.encode(), capture_output=True, check=False
    )
    if done.returncode:
        raise RuntimeError(f"pandoc failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def data_address(media_type: str, content: bytes) -> str:
    """An address that holds its own content."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def in_threads(
    write: Callable[[Job], list[File]], jobs: Sequence[Job]
) -> Iterator[File]:
    """The files of each job, in order. pandoc and typst run outside Python's lock."""
    pool = ThreadPoolExecutor(min(8, cores()))
    try:
        for files in pool.map(write, jobs):
            yield from files
    finally:
        pool.shutdown(cancel_futures=True)


def aligned(block: Equations) -> str:
    """The body of an amsmath alignment."""
    lines = (
        f"{e.left.tex} &{e.right.tex}" + (f" && {e.tag.tex}" if e.tag else "")
        for e in block.lines
    )
    return " \\\\\n".join(lines)


class Tree:
    """Builds the tree of one file. A format overrides what it does in its own way."""

    def __init__(self, drawings: Drawings, path: Path = Path()) -> None:
        self.drawings, self.path = drawings, path
        self.beside: list[File] = []
        """The files that the text refers to."""

    def of(self, documents: Iterable[Document]) -> list[Node]:
        """The documents, each from a new page."""
        nodes: list[Node] = []
        for document in documents:
            nodes += [
                *(self.page_break() if nodes else []),
                *self.title(document.title),
            ]
            nodes += [part for block in document.blocks for part in self.block(block)]
        return nodes

    def inlines(self, text: Text) -> list[Node]:
        runs = groupby((span for span in spans(text) if span), type)
        merged = (_merged(kind, list(run)) for kind, run in runs)
        return [part for run in merged for span in run for part in self.span(span)]

    def span(self, span: Span) -> list[Node]:
        match span:
            case Math(tex):
                return (
                    [node("Math", node("InlineMath"), tex.strip())]
                    if tex.strip()
                    else []
                )
            case Strong(text):
                return [node("Strong", self.inlines(text))]
            case Code(text):
                return [node("Code", attributes(), visible(text))]
        return [
            node("Str", w) if w[0] != " " else node("Space")
            for w in re.findall("[^ ]+| +", visible(span))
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
                return self.equations(block) if lines else []
            case Table():
                return self.table(block)
            case Items(items, numbered):
                listed = [[node("Plain", self.inlines(item))] for item in items]
                style = [1, node("Decimal"), node("Period")]
                return [
                    node("OrderedList", style, listed)
                    if numbered
                    else node("BulletList", listed)
                ]
            case Answer(lines):
                return self.answer([self.paragraph(line) for line in lines])
            case Figure():
                return self.figure(block)
        return self.page_break()

    def title(self, title: str) -> list[Node]:
        return [node("Header", 1, attributes(), self.inlines(title))]

    def heading(self, text: Text, level: int) -> Node:
        return node("Header", level + 1, attributes(), self.inlines(text))

    def paragraph(self, text: Text) -> Node:
        return node("Para", self.inlines(text))

    def display(self, tex: str) -> Node:
        return node("Para", [node("Math", node("DisplayMath"), tex)])

    def equations(self, block: Equations) -> list[Node]:
        return [self.display(f"\\begin{{aligned}}\n{aligned(block)}\n\\end{{aligned}}")]

    def table(
        self, table: Table, marks: list[Any] | None = None, widths: Sequence[float] = ()
    ) -> list[Node]:
        count = max(
            len(row) for row in (table.header, *table.rows) if not isinstance(row, Gap)
        )
        sizes = [node("ColWidth", width) for width in widths] or [
            node("ColWidthDefault")
        ] * count
        columns = [
            (node(_ALIGNMENTS[a]), size)
            for a, size in zip(table.align.ljust(count, "l"), sizes, strict=False)
        ]
        head = (
            [self.row(table.header, count)]
            if any(map(self.inlines, table.header))
            else []
        )
        body = [attributes(), 0, [], [self.row(row, count) for row in table.rows]]
        foot = [attributes(), []]
        return [
            node(
                "Table",
                marks or attributes(),
                [None, []],
                columns,
                [attributes(), head],
                [body],
                foot,
            )
        ]

    def row(self, row: TableRow, count: int) -> list[Any]:
        if isinstance(row, Gap):
            return [
                attributes(),
                [[attributes(), node("AlignCenter"), 1, count, self.cell(row.text)]],
            ]
        texts = [*row, *[""] * (count - len(row))]
        return [
            attributes(),
            [
                [attributes(), node("AlignDefault"), 1, 1, self.cell(text)]
                for text in texts
            ],
        ]

    def cell(self, text: Text) -> list[Node]:
        return [node("Plain", self.inlines(text))]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [node("BlockQuote", lines)]

    def figure(self, figure: Figure) -> list[Node]:
        raise NotImplementedError

    def page_break(self) -> list[Node]:
        return [node("HorizontalRule")]

    def set_beside(self, figure: Figure, extension: str, content: bytes) -> str:
        """Add a figure's file, and return its name, which needs no escaping in any format."""
        stem = re.sub(r"[^A-Za-z0-9_-]", "", self.path.stem)
        stem += (
            ""
            if stem == self.path.stem
            else f"{crc32(os.fsencode(self.path.stem)):08x}"
        )
        name = f"{stem}-{len(self.beside) + 1}-{figure.name}{extension}"
        self.beside.append((self.path.with_name(name), content))
        return name


def _merged(kind: type, run: list[Any]) -> list[Span]:
    """Neighbouring formulas as one, since `$a$$b$` is not Markdown."""
    return [Math(" ".join(each.tex for each in run), "")] if kind is Math else run
