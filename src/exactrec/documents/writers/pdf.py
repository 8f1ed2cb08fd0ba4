"""PDF, set by typst from calls to the functions of `page.typ`.

Users' words reach typst only as strings. pandoc turns the formulas from TeX into
typst's notation, all those of all the files in one run.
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


class _TypstSource:
    """Writes documents as typst's code. Each distinct formula is a variable."""

    def __init__(self, drawings: Drawings) -> None:
        self.drawings = drawings
        # The number of each formula met so far, by its TeX.
        self.numbers: dict[str, int] = {}
        # The numbers of those in the document that is being written.
        self.used: set[int] = set()

    def span(self, span: Span) -> str:
        match span:
            # This is most of a long key, and as text it is set far sooner.
            case Math() if as_text(span):
                return f"arithmetic({string(as_text(span))})"
            case Math(tex):
                self.used.add(self.numbers.setdefault(tex, len(self.numbers)))
                return f"f{self.numbers[tex]}"
            case Strong(text):
                return f"strong({string(visible(text))})"
            case Code(text):
                return f"raw({string(visible(text))})"
        return string(visible(span))

    def text(self, text: Text) -> str:
        """One expression. A block in braces joins its parts."""
        parts = [self.span(span) for span in spans(text) if plain(span)] or ['""']
        return parts[0] if len(parts) == 1 else "{" + "; ".join(parts) + "}"

    def texts(self, texts: Iterable[Text]) -> str:
        return _array(map(self.text, texts))

    def row(self, row: TableRow, count: int) -> str:
        if isinstance(row, Gap):
            return f"table.cell(colspan: {count}, align: center, {self.text(row.text)})"
        return ", ".join(map(self.text, row))

    def table(self, table: FittedTable) -> str:
        count = len(table.align)
        arguments = [
            _array(f"{w:.1%}" for w in table.widths) if table.widths else str(count),
            _array(_SIDES[side] for side in table.align),
            f"{SMALL if table.small else 1}em",
            self.texts(table.header if any(map(plain, table.header)) else []),
            _array(self.row(row, count) for row in table.rows),
        ]
        # Built-up fractions need taller rows.
        body = spans(tuple(column[1:] for column in table.columns))
        if any(isinstance(span, Math) and r"\frac" in span.tex for span in body):
            arguments.append("room: 0.7em")
        return ("form" if table.form else "ruled") + _array(arguments)

    def block(self, block: Block, following: Block | None) -> str:
        match block:
            case Heading(text, level):
                return f"heading(level: {level}, {self.text(text)})"
            case Paragraph(text):
                # A paragraph stays on the page of what it introduces.
                leads = isinstance(following, Display | Equations | FittedTable | Items)
                return f"{'leading' if leads else 'par'}({self.text(text)})"
            case Display(math):
                return f"displayed({self.text(math)})"
            case Equations(lines):
                rows = ((line.left, line.right, line.tag or "") for line in lines)
                return f"equations({self.texts(part for row in rows for part in row)})"
            case FittedTable():
                return self.table(block)
            case Items(items):
                return f"list(..{self.texts(items)})"
            case Answer(lines):
                return f"answer({self.texts(lines)})"
        assert isinstance(block, Figure)
        picture = image(self.drawings[block.draw])
        return f"illustration({picture}, {self.text(block.caption)})"

    def document(self, document: Document) -> tuple[str, set[int]]:
        """A document's source, and the formulas that it uses."""
        self.used = set()
        blocks = fitted(document).blocks
        body = "\n".join(map(self.block, blocks, [*blocks[1:], None]))
        title = self.text(breakable(document.title))
        return f'#part({title}, "{document.lang}", {{\n{body}\n}})\n', self.used


def _translated(formulas: Iterable[str]) -> list[str]:
    """Each TeX formula as typst's markup. An empty comment divides them on the way."""
    blocks = []
    for tex in formulas:
        math = node("Math", node("InlineMath"), tex)
        blocks += [node("Para", [math]), node("RawBlock", "typst", "//")]
    markup = convert(blocks, "typst", "--wrap=none").decode()
    return [part.strip() for part in markup.split("\n//\n")]


def _bound(files: Sequence[bytes]) -> bytes:
    """Several files in one. typst would need megabytes a page to set them together."""
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=BytesIO(files[0]))
    # These would describe the first file alone.
    for key in ("/Outlines", "/PageLabels", "/Metadata"):
        writer.root_object.pop(key, None)
    for done, file in enumerate(files[1:], 2):
        for page in PdfReader(BytesIO(file)).pages:
            writer.add_page(page)
        progress.tell("documents", done, len(files))
    writer.compress_identical_objects()
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's file. A document is set once, however many files hold it."""
    # Write each distinct document's source, then translate all their formulas.
    source = _TypstSource(drawings)
    singles = {id(d): Job([d], job.path) for job in jobs for d in job.documents}
    parts = {key: source.document(*job.documents) for key, job in singles.items()}
    formulas = _translated(source.numbers)

    typesetter = Typesetter()
    installed = set(typesetter.fonts.families())
    fonts = [string(f) for f in (*JAPANESE_SERIF, *JAPANESE_SANS) if f in installed]
    style = Path(__file__).with_name("page.typ").read_text("utf-8")

    def files(job: Job) -> list[File]:
        (document,) = job.documents
        body, used = parts[id(document)]
        lines = [
            f"#let japanese = {_array(fonts)}",
            style + f"#set document(title: {string(visible(document.title))})",
            *(f"#let f{number} = [{formulas[number]}]" for number in used),
            body,
        ]
        return [(job.path, typesetter.pdf("\n".join(lines)))]

    # Set each document, then bind those that share a file.
    made: dict[int, bytes] = {}
    for key, file in zip(singles, in_threads(files, singles.values()), strict=True):
        made[key] = file[1]
        progress.tell("documents", len(made), len(singles))
    for job in jobs:
        contents = [made[id(document)] for document in job.documents]
        yield job.path, _bound(contents) if len(contents) > 1 else contents[0]
