"""What a result says to a reader, before any format is chosen.

A `str` is always literal text, in every format, so users' words need no escaping.
Mathematics is a `Math`, made with `notation`. Wherever `Text` is wanted, a string, a
`Math`, a `Strong`, a `Code` or a tuple of them will do.

>>> plain(("so ", Math(r"x \\ge 1", "x ≥ 1"), Strong(" holds")))
'so x ≥ 1 holds'
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@dataclass(frozen=True)
class Math:
    """A formula as TeX (amsmath, without dollars) and as one line of Unicode.

    `+` joins two. The writers see to it that a formula of any length fits the page.
    """

    tex: str
    text: str

    def __add__(self, other: "Math") -> "Math":
        return Math(self.tex + other.tex, self.text + other.text)


@dataclass(frozen=True)
class Strong:
    """Bold words."""

    text: str


@dataclass(frozen=True)
class Code:
    """A command, an option or an identifier, in a typewriter face."""

    text: str


Span: TypeAlias = str | Math | Strong | Code
Text: TypeAlias = "Span | tuple[Text, ...]"


@dataclass(frozen=True)
class Heading:
    """The heading of a section (level 1) or of a part of one (level 2 or 3)."""

    text: Text
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    """Running text."""

    text: Text


@dataclass(frozen=True)
class Display:
    """One formula on a line of its own."""

    math: Math


@dataclass(frozen=True)
class Equation:
    """A line of `Equations`: `right` starts with the sign, and `tag` is such as (3)."""

    left: Math
    right: Math
    tag: Math | None = None


@dataclass(frozen=True)
class Equations:
    """Formulas one under another, aligned at their signs."""

    lines: Sequence[Equation]


@dataclass(frozen=True)
class Gap:
    """A row that stands for the rows left out of a table. `View.rows` makes it."""

    text: Text


TableRow: TypeAlias = Sequence[Text] | Gap


@dataclass(frozen=True)
class Grid:
    """A table, which breaks over pages with its header repeated."""

    header: Sequence[Text]
    rows: Sequence[TableRow]
    # `l`, `c` or `r` for each column. The default is `l`.
    align: str = ""
    # A form is ruled, as wide as the page and roomy, to be filled in by hand.
    form: bool = False

    @property
    def columns(self) -> list[tuple[Text, ...]]:
        """The cells of each column, with the header's first and without the gaps."""
        full = (row for row in self.rows if not isinstance(row, Gap))
        return list(zip_longest(self.header, *full, fillvalue=""))


@dataclass(frozen=True)
class Items:
    """A list with bullets."""

    items: Sequence[Text]


@dataclass(frozen=True)
class Answer:
    """The boxed answer, a line for each item."""

    lines: Sequence[Text]


@dataclass(frozen=True)
class Figure:
    """A picture. `documents.drawing` has what the drawing functions share."""

    # Lower-case letters and hyphens, for its file's name.
    name: str
    caption: Text
    # Only the formats that show pictures call it, with an empty matplotlib figure.
    draw: Callable[["Canvas"], None]
    # In inches. The page is 6.6 wide.
    size: tuple[float, float] = (4.6, 3.4)


Block: TypeAlias = (
    Heading | Paragraph | Display | Equations | Grid | Items | Answer | Figure
)


@dataclass(frozen=True)
class Document:
    """A title and blocks. `lang` is `view.lang`."""

    title: str
    blocks: Sequence[Block]
    lang: str = "en"


def spans(text: Text) -> Iterator[Span]:
    """The pieces of a text, in order."""
    if isinstance(text, tuple):
        for part in text:
            yield from spans(part)
    else:
        yield text


def plain(text: Text) -> str:
    """A text as a string, for the terminal, a figure or a spreadsheet."""
    return "".join(span if isinstance(span, str) else span.text for span in spans(text))


def joined(parts: Iterable[Text], separator: Text = ", ") -> Text:
    """The parts with a separator between them."""
    return tuple(piece for part in parts for piece in (separator, part))[1:]


def section(document: Document) -> list[Block]:
    """A document as a section of another, with its title as the heading."""
    lowered = [
        Heading(block.text, block.level + 1) if isinstance(block, Heading) else block
        for block in document.blocks
    ]
    return [Heading(document.title), *lowered]


def _texts(block: Block) -> Sequence[Text]:
    """Each piece of a block that is read by itself."""
    match block:
        case Heading(text) | Paragraph(text) | Display(text) | Figure(caption=text):
            return [text]
        case Items(texts) | Answer(texts):
            return texts
        case Equations(lines):
            # A line with nothing on its left continues the one above.
            chain = tuple(
                ("\n" if line.left.tex.strip() else "", line.left, line.right)
                for line in lines
            )
            return [chain, *(line.tag or "" for line in lines)]
    gaps = [row.text for row in block.rows if isinstance(row, Gap)]
    return [*gaps, *(cell for column in block.columns for cell in column)]


def formulas(document: Document) -> Iterator[str]:
    """The TeX of each formula that a document prints. Neighbouring spans are one."""
    for text in (text for block in document.blocks for text in _texts(block)):
        for kind, run in groupby(filter(None, spans(text)), type):
            if kind is Math:
                yield "".join(span.tex for span in run if isinstance(span, Math))
