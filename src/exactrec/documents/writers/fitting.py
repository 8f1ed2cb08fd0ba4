r"""Makes a document fit the width of a page.

No format breaks a line inside a number, and few inside a formula, so a long formula
becomes several with `BREAK` between them. A table gets the widths of its columns.
Widths are estimates, counted in digits of the body text.

>>> long = Math(r"(1, \frac{2}{3}) + 4", "(1, 2/3) + 4")
>>> [piece.tex for piece in pieces(long, 5)]
['(1,\\,', '\\frac{2}{3})', '{}+ 4']
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from exactrec.documents.document import (
    Answer,
    Block,
    Display,
    Document,
    Equation,
    Equations,
    Figure,
    Gap,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Span,
    Text,
    joined,
    plain,
    spans,
)
from exactrec.documents.writers.terminal import cells

# A place where a line may break.
BREAK = "\u200b"
# The size of the type in a wide table.
SMALL = 0.85

_LINE = 90
_SMALL_LINE = _LINE / SMALL
_LOOSE = 0.7  # a word processor sets formulas wider than these estimates
_PADDING = 2.2  # between two columns
# The widest piece of a formula in running text, and in a cell.
_PIECE, _CELL_PIECE = 36, 14

_LONG_FRACTION = re.compile(r"\\frac\{(?=\d{25}|\d+\}\{\d{25})(\d+)\}\{(\d+)\}")
_LONG_WORDS = re.compile(r"\\text\{([^{}]{25,})\}")
# A command, twelve digits of a long number, a shorter number, or one character.
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[\d.]{1,12}(?=[\d.]{13})|[\d.]+|.", re.DOTALL)
_OPERATORS = {
    *("+", "-", "=", "<", ">", r"\ge", r"\le", r"\ne", r"\approx"),
    *(r"\to", r"\leftarrow", r"\Rightarrow"),
}
_NESTING = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
_ARITHMETIC = re.compile(r"(?:[-+=0-9.,() ]|\\cdot |\\,|\{\})+")


@dataclass(frozen=True)
class FittedTable(Grid):
    """A table that fits the page. Its rows and `align` have every column."""

    # Each column's share of the page. Without them, no cell needs to wrap.
    widths: Sequence[float] = ()
    small: bool = False
    # The shares that unwrapped columns take, for a format that does not measure them.
    natural: Sequence[float] = ()


def as_text(span: Span) -> str:
    """A formula as text if it is bare arithmetic on decimals, and otherwise nothing."""
    if not isinstance(span, Math) or not _ARITHMETIC.fullmatch(span.tex):
        return ""
    spaced = re.sub(r"\\,|\{\}", " ", span.tex)
    return spaced.replace("\\cdot ", "\u2009·\u2009").replace("-", "−")


def _longer_part(fraction: re.Match[str]) -> str:
    """A built-up fraction is as wide as the longer of its two numbers."""
    return max(fraction.groups(), key=len)


def _width(span: Span) -> float:
    if not isinstance(span, Math):
        return cells(plain(span))
    text = span.text
    if r"\frac" in span.tex:
        text = re.sub(r"\(?(\d+)/(\d+)\)?", lambda m: _longer_part(m) + " ", text)
    narrow = sum(map(text.count, " .,()"))
    wide = sum(map(text.count, "+−=≥≤≈<>"))
    return cells(text) - 0.45 * narrow + 0.55 * wide


def _may_cut(last: str, token: str) -> bool:
    """Whether a line may break between two tokens of a formula."""
    after_operand = last not in _OPERATORS and last not in "(,^_"
    return (
        (token in _OPERATORS and after_operand)
        or (last == "," and token != " ")
        or (len(last) == 12 and last[-1] in "0123456789.")  # inside a long number
        or (last, token) == ("}", r"\text")  # inside a long name
    )


def _parts(tex: str) -> list[str]:
    """A formula cut wherever a line may break, which is never inside braces."""

    def in_dozens(words: re.Match[str]) -> str:
        return re.sub(".{1,12}", r"\\text{\g<0>}", words[1])

    # Bring long fractions and names out of their braces, so that they can be cut.
    tex = _LONG_WORDS.sub(in_dozens, _LONG_FRACTION.sub(r"\1/\2", tex))
    parts, depth, last = [""], 0, ""
    for token in _TOKEN.findall(tex):
        if not depth and _may_cut(last, token):
            parts.append("")
        parts[-1] += token
        depth += _NESTING.get(token, 0)
        last = last if token == " " else token
    return parts


def _shown(tex: str) -> str:
    """Roughly the characters that some TeX sets. A command counts as one sign."""
    tex = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", _longer_part, tex)
    return re.sub(r"\\[a-zA-Z]+", "=", re.sub(r"\\(frac|text)|[{}_^]", "", tex))


def pieces(math: Math, most: int) -> list[Math]:
    """A formula as several, each about `most` wide. Only their TeX is fit to show."""
    if _width(math) <= most:
        return [math]
    made = [Math("", "")]
    for part in _parts(math.tex):
        if made[-1].tex and cells(made[-1].text + _shown(part)) > most:
            # TeX spaces an operator as one only if something, even {}, precedes it.
            after_comma = made[-1].tex.rstrip().endswith(",")
            is_operator = _TOKEN.findall(part)[0] in _OPERATORS and not after_comma
            made.append(Math("{}" if is_operator else "", ""))
        made[-1] += Math(part, _shown(part))
    return [Math(re.sub(",$", r",\\,", m.tex.strip()), m.text) for m in made]


def breakable(text: Text, most: int = _PIECE) -> Text:
    """A text in which nothing much wider than `most` has to stay on one line."""
    long_word = re.compile(rf"[^\s\u3000-\u9fff]{{{most + 10},}}")

    def broken(span: Span) -> Text:
        if isinstance(span, Math):
            return joined(pieces(span, most), BREAK)
        words = long_word.sub(
            lambda m: BREAK.join(re.findall(".{1,10}", m[0])), plain(span)
        )
        return words if isinstance(span, str) else replace(span, text=words)

    return tuple(map(broken, spans(text)))


def _least_width(span: Span) -> float:
    """The width of the widest thing in a span that cannot be broken."""
    if isinstance(span, Math):
        return _width(span)
    return max(map(cells, re.split(rf"[\s{BREAK}\u3000-\u9fff]", plain(span))))


def _with_columns(
    table: Grid, chosen: Sequence[int], change: Callable[[Text], Text] = lambda t: t
) -> FittedTable:
    """Some columns of a table, with short rows filled up and each cell changed."""

    def picked(row: Sequence[Text]) -> list[Text]:
        return [change(row[at]) if at < len(row) else "" for at in chosen]

    rows = [row if isinstance(row, Gap) else picked(row) for row in table.rows]
    align = "".join(table.align[at : at + 1] or "l" for at in chosen)
    return FittedTable(picked(table.header), rows, align, table.form)


def _tables(table: Grid) -> Iterator[FittedTable]:
    """A table as one or more that fit the page."""
    wanted = []
    for column in table.columns:
        widest = max(sum(map(_width, spans(cell))) for cell in column)
        wanted.append(max(widest, 7 if table.form else 0) + _PADDING)
    every, total = range(len(wanted)), sum(wanted)

    # Smaller type may be enough.
    if total <= _SMALL_LINE:
        yield replace(
            _with_columns(table, every),
            widths=[width / total for width in wanted] if table.form else [],
            small=total > _LINE,
            natural=[width / max(total, _LINE * _LOOSE) for width in wanted],
        )
        return

    # Otherwise the cells wrap.
    table = _with_columns(table, every, lambda cell: breakable(cell, _CELL_PIECE))
    least = [
        max([*map(_least_width, spans(column)), 4]) * 1.08 + _PADDING
        for column in table.columns
    ]
    # The columns that still do not fit go to further tables, beside the first column.
    groups = [[0]]
    for place in every[1:]:
        width = sum(least[at] for at in groups[-1]) + least[place]
        if len(groups[-1]) > 1 and width > _SMALL_LINE:
            groups.append([0])
        groups[-1].append(place)
    for group in groups:
        widths = _shares([wanted[at] for at in group], [least[at] for at in group])
        yield replace(_with_columns(table, group), widths=widths, small=True)


def _shares(wanted: Sequence[float], least: Sequence[float]) -> list[float]:
    """Each column's share of the page.

    It has its least width, and the rest goes by the root of what it still lacks.
    """
    lacking = [max(0.0, a - b) ** 0.5 for a, b in zip(wanted, least, strict=True)]
    spare = max(0.0, min(_SMALL_LINE, sum(wanted)) - sum(least)) / (sum(lacking) or 1)
    widths = [base + spare * more for base, more in zip(least, lacking, strict=True)]
    return [width / max(sum(widths), _SMALL_LINE) for width in widths]


def _aligned_width(lines: Sequence[Equation]) -> float:
    sides = ((line.left, line.right, line.tag or "") for line in lines)
    return sum(max(map(_width, column)) for column in zip(*sides, strict=True))


def _blocks(block: Block) -> Iterator[Block]:
    """A block as one or more that fit. Formulas that are too wide become paragraphs."""
    match block:
        case Heading(text) | Paragraph(text):
            yield replace(block, text=breakable(text))
        case Display(math) if _width(math) > 0.9 * _LINE:
            yield Paragraph(breakable(math))
        case Equations(lines) if _aligned_width(lines) > 0.85 * _LINE:
            for line in lines:
                whole = line.left + Math(" ", " ") + line.right
                yield Paragraph(breakable((whole, "\u2003", line.tag or "")))
        case Grid():
            yield from _tables(block)
        case Items(items):
            yield replace(block, items=[breakable(item) for item in items])
        case Answer(lines):
            yield Answer([breakable(line) for line in lines])
        case Figure():
            yield replace(block, caption=breakable(block.caption))
        case _:
            yield block


def fitted(document: Document) -> Document:
    """The same document, with every table a `FittedTable`."""
    blocks = [part for block in document.blocks for part in _blocks(block)]
    return replace(document, blocks=blocks)
