"""The formats that a document is written in. A format's libraries are imported only when a file of it is made.

A format's module has `write(jobs, drawings)`, which yields the files of each job. They all start from the same
documents, whose figures are already numbered and drawn as SVG.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from exactrec.documents.document import Document, Figure
from exactrec.documents.view import View

_MODULES = {
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".docx": "word",
    ".pdf": "pdf",
}
EXTENSIONS = tuple(_MODULES)

File: TypeAlias = tuple[Path, bytes]
Drawings: TypeAlias = Mapping[Callable[[Any], None], str]
"""The SVG of each figure, by its `draw`."""


@dataclass(frozen=True)
class Job:
    """The documents of one file."""

    documents: Sequence[Document]
    path: Path


def captioned(document: Document) -> Document:
    """The document with a number at the start of each caption."""
    numbers, view = count(1), View(lang=document.lang)
    blocks = [
        replace(
            block,
            caption=(view.say("common.figure", number=next(numbers)), block.caption),
        )
        if isinstance(block, Figure)
        else block
        for block in document.blocks
    ]
    return replace(document, blocks=blocks)


def files_of(
    wanted: Iterable[tuple[Document | Sequence[Document], Path]],
) -> Iterator[File]:
    """The path and content of each file wanted, in the format of its extension. Nothing is written.

    Several documents for one path follow each other, each from a new page. Markdown and LaTeX also yield their
    figures, as files beside them. Ask for many files in one call: they then share figures, formulas and processors.
    """
    from exactrec.documents.writers.drawings import drawn

    listed = [
        ([some] if isinstance(some, Document) else some, path) for some, path in wanted
    ]
    distinct = {id(each): each for some, _ in listed for each in some}
    numbered = {
        key: captioned(each) for key, each in distinct.items()
    }  # so that a writer sees which are the same
    jobs = [Job([numbered[id(each)] for each in some], path) for some, path in listed]
    drawings = drawn(numbered.values())
    for extension in dict.fromkeys(job.path.suffix.lower() for job in jobs):
        module = import_module(f"{__name__}.{_MODULES[extension]}")
        yield from module.write(
            [job for job in jobs if job.path.suffix.lower() == extension], drawings
        )
