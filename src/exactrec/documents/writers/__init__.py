"""The formats that a document is written in.

A format's module has `write(jobs, drawings)`, which yields the files of each job. They
all start from the same documents, whose figures are already numbered and drawn as SVG.
A module, with its libraries, is imported only when a file of its format is made.
"""

from collections import defaultdict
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
# The SVG of each figure, by its `draw`.
Drawings: TypeAlias = Mapping[Callable[[Any], None], str]


@dataclass(frozen=True)
class Job:
    """The documents of one file."""

    documents: Sequence[Document]
    path: Path


def captioned(document: Document) -> Document:
    """The document with a number at the start of each caption."""
    numbers = count(1)
    blocks = list(document.blocks)
    for at, block in enumerate(blocks):
        if isinstance(block, Figure):
            label = View(lang=document.lang).say("common.figure", number=next(numbers))
            blocks[at] = replace(block, caption=(label, block.caption))
    return replace(document, blocks=blocks)


def files_of(
    wanted: Iterable[tuple[Document | Sequence[Document], Path]],
) -> Iterator[File]:
    """The path and content of each file, in its extension's format. None is written.

    Several documents for one path follow each other, each from a new page. Markdown
    and LaTeX also yield their figures, as files beside them. Ask for many files in
    one call: they then share figures, formulas and processors.
    """
    from exactrec.documents.writers.drawings import drawn

    # A document that is in several files stays one object, so that it is set once.
    numbered: dict[int, Document] = {}
    jobs = defaultdict(list)
    for given, path in list(wanted):  # The list keeps each `id` in use.
        documents = [given] if isinstance(given, Document) else given
        numbered |= {id(d): captioned(d) for d in documents if id(d) not in numbered}
        job = Job([numbered[id(document)] for document in documents], path)
        jobs[_MODULES[path.suffix.lower()]].append(job)

    drawings = drawn(numbered.values())
    for module, own_jobs in jobs.items():
        yield from import_module(f"{__name__}.{module}").write(own_jobs, drawings)
