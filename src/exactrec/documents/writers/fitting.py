r"""Makes a document fit the width of a page: long formulas and words get places to break, and tables get widths.

No format breaks a line inside a number, and few inside a formula, so a long formula becomes several with `BREAK`
between them. Widths are estimates, counted in digits of the body text.

>>> [piece.tex for piece in pieces(Math(r"(1, \frac{2}{3}) + 4", "(1, 2/3) + 4"), 5)]
['(1,\\,', '\\frac{2}{3})', '{}+ 4']
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from exactrec.documents.document import (
    Answer,
    Block,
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
    Table,
    Text,
    joined,
    plain,
    spans,
)
from exactrec.documents.writers.terminal import cells

BREAK = "\u200b"
SMALL = 0.85
"""The size of the type in a wide table."""

_LINE = 90
_LOOSE = 0.7  # a word processor sets formulas wider than these estimates
_PADDING = 2.2  # between two columns
_PIECE, _CELL_PIECE = 36, 14
_LONG_FRACTION = re.compile(r"\\frac\{(?=\d{25}|\d+\}\{\d{25})(\d+)\}\{(\d+)\}")
_LONG_WORDS = re.compile(r"\\text\{([^{}]{25,})\}")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[\d.]{1,12}(?=[\d.]{13})|[\d.]+|.", re.DOTALL)
_OPERATORS = {
    "+",
    "-",
    "=",
    "<",
    ">",
    r"\ge",
    r"\le",
    r"\ne",
    r"\approx",
    r"\to",
    r"\leftarrow",
    r"\Rightarrow",
}
_NESTING = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
_FRACTION = re.compile(r"\(?(\d+)/(\d+)\)?")
_ARITHMETIC = re.compile(r"(?:[-+=0-9.,() ]|\\cdot |\\,|\{\})+")
_AS_TEXT = (("\\cdot ", "\u2009·\u2009"), ("\\,", " "), ("{}", " "), ("-", "−"))


@dataclass(frozen=True)
class FittedTable(Table):
    widths: Sequence[float] = ()
    """Each column's share of the page. Without them, no cell needs to wrap."""
    small: bool = False
    natural: Sequence[float] = ()
    """Without `widths`, the shares that the columns take, for a format that does not measure them."""


def as_text(math: Math) -> str | None:
    """A formula as text, if it is bare arithmetic on decimals."""
    if not _ARITHMETIC.fullmatch(text := math.tex):
        return None
    for command, sign in _AS_TEXT:
        text = text.replace(command, sign)
    return text


def _width(span: Span) -> float:
    if not isinstance(span, Math):
        return cells(plain(span))
    built_up = (
        _FRACTION.sub(lambda m: max(m.groups(), key=len) + " ", span.text)
        if r"\frac" in span.tex
        else span.text
    )
    return (
        cells(built_up)
        - 0.45 * sum(map(built_up.count, " .,()"))
        + 0.55 * sum(map(built_up.count, "+−=≥≤≈<>"))
    )


def _text_width(text: Text) -> float:
    return sum(map(_width, spans(text)))


def _parts(tex: str) -> Iterator[str]:
    """A formula cut before each operator, after each comma and inside long numbers, though never inside braces."""
    tex = _LONG_FRACTION.sub(r"\1/\2", tex)
    tex = _LONG_WORDS.sub(
        lambda m: "".join(rf"\text{{{run}}}" for run in re.findall(".{1,12}", m[1])),
        tex,
    )
    depth, part, last = 0, "", ""
    for token in _TOKEN.findall(tex):
        after_operand = last not in _OPERATORS and last not in "(,^_"
        cut = (token in _OPERATORS and after_operand) or (last == "," and token != " ")
        if not depth and (
            cut
            or (len(last) == 12 and last[-1] in "0123456789.")
            or (token, last) == (r"\text", "}")
        ):
            yield part
            part = ""
        depth += _NESTING.get(token, 0)
        part += token
        last = last if token == " " else token
    yield part


def _shown(tex: str) -> str:
    """Roughly the characters that some TeX sets."""
    return re.sub(
        r"\\(frac|text)|[{}_^]",
        "",
        re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", lambda m: max(m.groups(), key=len), tex),
    )


def pieces(math: Math, most: int) -> list[Math]:
    """A formula as several, each about `most` wide or less. Only their TeX is fit to be shown."""
    if _width(math) <= most:
        return [math]
    made = [("", "")]
    for part in _parts(math.tex):
        shown = re.sub(r"\\[a-zA-Z]+", "=", _shown(part))
        if made[-1][0] and cells(made[-1][1] + shown) > most:
            operator = _TOKEN.findall(part)[0] in _OPERATORS and not made[-1][
                0
            ].rstrip().endswith(",")
            made.append(("{}" * operator, ""))
        made[-1] = (made[-1][0] + part, made[-1][1] + shown)
    return [Math(re.sub(r",$", r",\\,", tex.strip()), shown) for tex, shown in made]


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


def _least_width(text: Text) -> float:
    """The widest thing in a text that cannot be broken."""
    parts = (
        [span]
        if isinstance(span, Math)
        else re.split(rf"[\s{BREAK}\u3000-\u9fff]", plain(span))
        for span in spans(text)
    )
    return max((_width(part) for some in parts for part in some), default=0)


def _columns(table: Table) -> list[Sequence[Text]]:
    return list(
        zip_longest(
            *(row for row in (table.header, *table.rows) if not isinstance(row, Gap)),
            fillvalue="",
        )
    )


def _with_columns(table: Table, chosen: Sequence[int]) -> Table:
    header, *rows = (
        row
        if isinstance(row, Gap)
        else [row[j] if j < len(row) else "" for j in chosen]
        for row in (table.header, *table.rows)
    )
    assert not isinstance(header, Gap)
    return Table(
        header, rows, "".join(table.align[j : j + 1] or "l" for j in chosen), table.form
    )


def _tables(table: Table) -> Iterator[FittedTable]:
    """Use smaller type, then wrap the widest columns, then continue the columns in another table."""
    table = _with_columns(table, range(len(_columns(table))))
    wanted = [
        max(*map(_text_width, column), 7 * table.form) + _PADDING
        for column in _columns(table)
    ]
    if sum(wanted) <= _LINE / SMALL:
        widths = [each / sum(wanted) for each in wanted] if table.form else []
        natural = [each / max(sum(wanted), _LINE * _LOOSE) for each in wanted]
        yield FittedTable(
            table.header,
            table.rows,
            table.align,
            table.form,
            widths,
            sum(wanted) > _LINE,
            natural,
        )
        return
    rows = [
        row if isinstance(row, Gap) else [breakable(cell, _CELL_PIECE) for cell in row]
        for row in table.rows
    ]
    table = replace(
        table, header=[breakable(cell, _CELL_PIECE) for cell in table.header], rows=rows
    )
    least = [
        max(*map(_least_width, column), 4) * 1.08 + _PADDING
        for column in _columns(table)
    ]
    groups = [[0]]
    for j in range(1, len(least)):
        if (
            len(groups[-1]) > 1
            and sum(least[i] for i in groups[-1]) + least[j] > _LINE / SMALL
        ):
            groups.append([0])
        groups[-1].append(j)
    for group in groups:
        part = _with_columns(table, group)
        widths = _shared([wanted[j] for j in group], [least[j] for j in group])
        yield FittedTable(part.header, part.rows, part.align, part.form, widths, True)


def _shared(wanted: Sequence[float], least: Sequence[float]) -> list[float]:
    """Shares of the page: each column has its least width, and the rest goes by the root of what it still lacks."""
    lacking = [max(0.0, a - b) ** 0.5 for a, b in zip(wanted, least, strict=True)]
    spare = max(0.0, min(_LINE / SMALL, sum(wanted)) - sum(least)) / (sum(lacking) or 1)
    widths = [base + spare * more for base, more in zip(least, lacking, strict=True)]
    return [width / max(sum(widths), _LINE / SMALL) for width in widths]


def _blocks(block: Block) -> Iterator[Block]:
    match block:
        case Heading(text) | Paragraph(text):
            yield replace(block, text=breakable(text))
        case Display(math) if _width(math) > 0.9 * _LINE:
            yield Paragraph(breakable(math))
        case Equations(lines):
            sides = zip(
                *((line.left, line.right, line.tag or "") for line in lines),
                strict=True,
            )
            if sum(max(map(_width, side)) for side in sides) <= 0.85 * _LINE:
                yield block
                return
            for line in lines:
                yield Paragraph(
                    breakable(
                        (
                            line.left + Math(" ", " ") + line.right,
                            "\u2003",
                            line.tag or "",
                        )
                    )
                )
        case Table():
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
    return replace(
        document, blocks=[part for block in document.blocks for part in _blocks(block)]
    )
