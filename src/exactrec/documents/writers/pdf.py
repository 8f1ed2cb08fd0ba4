"""PDF, set by typst from calls to the functions of `page.typ`. Users' words reach it only as strings.

pandoc turns the formulas from TeX into typst's notation, all those of all the files in one run.
"""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from exactrec import progress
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
    TableRow,
    Text,
    plain,
    spans,
)
from exactrec.documents.notation import visible
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.fitting import (
    SMALL,
    FittedTable,
    as_text,
    breakable,
    fitted,
)
from exactrec.documents.writers.fonts import JAPANESE_SANS, JAPANESE_SERIF
from exactrec.documents.writers.pandoc import convert, in_threads, node
from exactrec.documents.writers.typesetting import Typesetter, image, string

_SIDES = {"l": "left", "c": "center", "r": "right"}


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


class _Source:
    """Writes documents in typst's code mode. Each distinct formula is a variable, defined once."""

    def __init__(self, drawings: Drawings) -> None:
        self.drawings = drawings
        self.numbers: dict[str, int] = {}
        """The number of each formula met so far, by its TeX."""
        self.used: set[int] = set()

    def span(self, span: Span) -> str:
        match span:
            case Math() if text := as_text(
                span
            ):  # most of a long key; as text it is set far sooner
                return f"arithmetic({string(text)})"
            case Math(tex):
                number = self.numbers.setdefault(tex, len(self.numbers))
                self.used.add(number)
                return f"f{number}"
            case Strong(text):
                return f"strong({string(visible(text))})"
            case Code(text):
                return f"raw({string(visible(text))})"
        return string(visible(span))

    def text(self, text: Text) -> str:
        parts = [self.span(span) for span in spans(text) if plain(span)]
        return (
            parts[0]
            if len(parts) == 1
            else "{" + "; ".join(parts) + "}"
            if parts
            else '""'
        )

    def row(self, row: TableRow, count: int) -> str:
        if isinstance(row, Gap):
            return f"table.cell(colspan: {count}, align: center, {self.text(row.text)})"
        return ", ".join(map(self.text, row))

    def table(self, table: FittedTable) -> str:
        columns = (
            _array(f"{width:.1%}" for width in table.widths)
            if table.widths
            else len(table.align)
        )
        header = _array(
            map(self.text, table.header) if any(map(plain, table.header)) else []
        )
        rows = _array(self.row(row, len(table.align)) for row in table.rows)
        cells = (
            span
            for row in table.rows
            if not isinstance(row, Gap)
            for span in spans(tuple(row))
        )
        tall = any(isinstance(span, Math) and r"\frac" in span.tex for span in cells)
        sides, size = (
            _array(_SIDES[side] for side in table.align),
            SMALL if table.small else 1,
        )
        style = "form" if table.form else "ruled"
        return f"{style}({columns}, {sides}, {size}em, {header}, {rows}{', room: 0.7em' * tall})"

    def block(self, block: Block, following: Block | None) -> str:
        match block:
            case Heading(text, level):
                return f"heading(level: {level}, {self.text(text)})"
            case Paragraph(text):
                leads = isinstance(following, Display | Equations | FittedTable | Items)
                return f"{'leading' if leads else 'par'}({self.text(text)})"
            case Display(math):
                return f"displayed({self.text(math)})"
            case Equations(lines):
                return f"equations({_array(self.text(part or '') for e in lines for part in (e.left, e.right, e.tag))})"
            case FittedTable():
                return self.table(block)
            case Items(items, numbered):
                return f"{'enum' if numbered else 'list'}(..{_array(map(self.text, items))})"
            case Answer(lines):
                return f"answer({_array(map(self.text, lines))})"
            case Figure():
                return f"illustration({image(self.drawings[block.draw])}, {self.text(block.caption)})"
        return "pagebreak(weak: true)"

    def document(self, document: Document) -> tuple[str, set[int]]:
        """A document's source, and the formulas that it uses."""
        self.used = set()
        parts = fitted(document).blocks
        blocks = "\n".join(map(self.block, parts, [*parts[1:], None]))
        return (
            f'#part({self.text(breakable(document.title))}, "{document.lang}", {{\n{blocks}\n}})\n',
            self.used,
        )


def _translated(formulas: Iterable[str]) -> list[str]:
    """Each TeX formula as typst's markup."""
    blocks = [node("Para", [node("Math", node("InlineMath"), tex)]) for tex in formulas]
    divided = [
        each for block in blocks for each in (block, node("RawBlock", "typst", "//"))
    ]
    return [
        each.strip()
        for each in convert(divided, "typst", "--wrap=none").decode().split("\n//\n")
    ]


def _bound(files: Sequence[bytes]) -> bytes:
    """The pages of several files in one. typst would need some megabytes a page to set them together."""
    from pypdf import PdfReader, PdfWriter

    writer, output = PdfWriter(clone_from=BytesIO(files[0])), BytesIO()
    for key in (
        "/Outlines",
        "/PageLabels",
        "/Metadata",
    ):  # they would be those of the first file alone
        writer.root_object.pop(key, None)
    for done, file in enumerate(files[1:], 2):
        for page in PdfReader(BytesIO(file)).pages:
            writer.add_page(page)
        progress.tell("documents", done, len(files))
    writer.compress_identical_objects()
    writer.write(output)
    return output.getvalue()


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's file. A document is set once, however many files hold it."""
    source, typesetter = _Source(drawings), Typesetter()
    singles = {
        id(each): Job([each], job.path) for job in jobs for each in job.documents
    }
    parts = {key: source.document(*job.documents) for key, job in singles.items()}
    formulas = _translated(source.numbers)
    installed = set(typesetter.fonts.families())
    japanese = _array(
        string(family)
        for family in (*JAPANESE_SERIF, *JAPANESE_SANS)
        if family in installed
    )
    page = f"#let japanese = {japanese}\n" + Path(__file__).with_name(
        "page.typ"
    ).read_text("utf-8")

    def files(job: Job) -> list[File]:
        (document,) = job.documents
        body, used = parts[id(document)]
        title = f"#set document(title: {string(visible(document.title))})\n"
        defined = (f"#let f{number} = [{formulas[number]}]\n" for number in used)
        return [(job.path, typesetter.pdf("".join([page, title, *defined, body])))]

    made: dict[int, bytes] = {}
    for key, (_, content) in zip(
        singles, in_threads(files, list(singles.values())), strict=True
    ):
        made[key] = content
        progress.tell("documents", len(made), len(singles))
    for job in jobs:
        contents = [made[id(each)] for each in job.documents]
        yield job.path, _bound(contents) if contents[1:] else contents[0]
