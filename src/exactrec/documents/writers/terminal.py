"""A document as plain text, in the characters that the output can carry. Figures are left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from unicodedata import combining, east_asian_width

from exactrec.documents.document import (
    Answer,
    Block,
    Display,
    Document,
    Equations,
    Gap,
    Heading,
    Items,
    Math,
    Paragraph,
    Table,
    Text,
    plain,
    spans,
)
from exactrec.documents.notation import visible

_ASCII = dict(
    pair.split(":")
    for pair in (  # noqa: SIM905
        "≥:>= ≤:<= ≠:!= ≈:~ −:- ·:* ×:x ±:+/- ←:<- →:-> ⇒:=> ⇔:<=> ∈:in ∞:inf ‖:|| ⌈:ceil( ⌉:) ⌊:floor( ⌋:) …:... "
        "√:sqrt ′:' °:deg Σ:sum α:alpha β:beta γ:gamma δ:delta ε:eps η:eta θ:theta λ:lambda μ:mu π:pi ρ:rho σ:sigma "
        "τ:tau φ:phi ω:omega Δ:Delta Λ:Lambda ⁰:^0 ¹:^1 ²:^2 ³:^3 ⁴:^4 ⁵:^5 ⁶:^6 ⁷:^7 ⁸:^8 ⁹:^9 ⁿ:^n ᵀ:^T ⁺:^+ ⁻:^- "
        '₀:0 ₁:1 ₂:2 ₃:3 ₄:4 ₅:5 ₆:6 ₇:7 ₈:8 ₉:9 “:" ”:" «:" »:" ‘:\' ’:\' –:- —:-- •:* ─:- │:| ═:= ┌:+ ┐:+ └:+ ┘:+ '
        "├:+ ✓:ok ✗:x №:No. ∅:none"
    ).split()
)
_GLUE = (
    "\x00"  # a space at which no line breaks; `visible` lets no such character through
)
_WORD = re.compile(
    r" *(?:[「（]?[\u3041-\u9fff][、。）」：ー]*|[^ \u3041-\u9fff「（]+|[「（][^ \u3041-\u9fff]*)"
)
_NARROWEST = 16  # a column of a table is wrapped no narrower than this


def cells(text: str) -> int:
    """The columns that a text takes on a screen."""
    return len(text) if text.isascii() else sum(map(_cells, text))


@cache
def _cells(character: str) -> int:
    return (
        0 if combining(character) else 2 if east_asian_width(character) in "WF" else 1
    )


@cache
def _carried(character: str, encoding: str) -> str:
    try:
        character.encode(encoding)
    except UnicodeEncodeError:
        return (
            _ASCII.get(character)
            or character.encode("ascii", "backslashreplace").decode()
        )
    return character


def _padded(text: str, width: int, align: str = "l") -> str:
    room = max(0, width - cells(text))
    before = {"l": 0, "c": room // 2, "r": room}[align]
    return " " * before + text + " " * (room - before)


@dataclass(frozen=True)
class Screen:
    """Where text is going."""

    width: int = 100
    encoding: str = "utf-8"
    bold: bool = False
    """Whether headings may use the terminal's bold face."""

    def render(self, document: Document) -> str:
        """The whole document, without a final line break."""
        parts = [self._heading(document.title, "═"), *map(self._block, document.blocks)]
        return "\n\n".join(
            "\n".join(line.rstrip() for line in part) for part in parts if part
        )

    def _spelled(self, text: Text) -> str:
        shown = visible(plain(text))
        if shown.isascii() or self.encoding.lower().startswith("utf"):
            return shown
        return "".join(
            _carried(character, self.encoding) for character in shown
        ).replace("^-^", "^-")

    def _wrapped(self, text: Text, width: int) -> list[str]:
        """Lines broken between words, though not inside a short formula or any number."""
        whole = self._spelled(text)
        if cells(whole) <= width:
            return [whole]
        pieces = ((span, self._spelled(span)) for span in spans(text))
        glued = "".join(
            s.replace(" ", _GLUE) if isinstance(span, Math) and len(s) < 24 else s
            for span, s in pieces
        )
        lines: list[list[str]] = [[]]
        used = 0
        for word in _WORD.findall(glued):
            if used and used + cells(word) > width:
                lines.append([])
                word, used = word.lstrip(" "), 0
            lines[-1].append(word)
            used += cells(word)
        return ["".join(line).replace(_GLUE, " ") for line in lines]

    def _hanging(self, lead: str, text: Text) -> Iterator[str]:
        for index, line in enumerate(self._wrapped(text, self.width - cells(lead))):
            yield (" " * cells(lead) if index else lead) + line

    def _heading(self, text: Text, rule: str) -> list[str]:
        lines = self._wrapped(text, self.width)
        under = [self._spelled(rule) * max(map(cells, lines))] if rule else []
        return [
            *(f"\x1b[1m{line}\x1b[0m" if self.bold else line for line in lines),
            *under,
        ]

    def _block(self, block: Block) -> list[str]:
        match block:
            case Heading(text, level):
                return self._heading(text, "─" if level == 1 else "")
            case Paragraph(text):
                return self._wrapped(text, self.width)
            case Display(math):
                return list(self._hanging("    ", math))
            case Equations():
                return self._equations(block)
            case Table():
                return self._table(block)
            case Items(items, numbered):
                leads = [
                    f"{n:>3}. " if numbered else self._spelled("  • ")
                    for n in range(1, len(items) + 1)
                ]
                return [
                    line
                    for lead, item in zip(leads, items, strict=True)
                    for line in self._hanging(lead, item)
                ]
            case Answer(lines):
                return self._box(
                    [
                        line
                        for text in lines
                        for line in self._wrapped(text, self.width - 4)
                    ]
                )
        return []

    def _box(self, lines: Sequence[str]) -> list[str]:
        width, side = (
            min(self.width - 4, max(map(cells, lines), default=0)),
            self._spelled("│"),
        )
        top, bottom = (
            self._spelled(left + "─" * (width + 2) + right)
            for left, right in ("┌┐", "└┘")
        )
        return [
            top,
            *(f"{side} {_padded(line, width)} {side}" for line in lines),
            bottom,
        ]

    def _equations(self, block: Equations) -> list[str]:
        rows = [
            [self._spelled(part or "").strip() for part in (e.left, e.right, e.tag)]
            for e in block.lines
        ]
        left, right, tag = (
            max((cells(row[j]) for row in rows), default=0) for j in range(3)
        )
        if left + right + tag + 8 > self.width:
            return [
                line
                for a, b, c in rows
                for line in self._hanging("    ", f"{a} {b}   {c}".strip())
            ]
        return [
            f"    {_padded(a, left, 'r')} {_padded(b, right)}   {c}" for a, b, c in rows
        ]

    def _table(self, table: Table) -> list[str]:
        full = [row for row in (table.header, *table.rows) if not isinstance(row, Gap)]
        widths = [
            max(cells(self._spelled(cell)) for cell in column)
            for column in zip_longest(*full, fillvalue="")
        ]
        widths = [max(width, 8 * table.form) for width in self._narrowed(widths)]

        def lines(row: Sequence[Text]) -> Iterator[str]:
            wrapped = [
                self._wrapped(cell, width)
                for cell, width in zip(row, widths, strict=False)
            ]
            for line in zip_longest(*wrapped, fillvalue=""):
                yield "  " + "  ".join(
                    map(_padded, line, widths, table.align.ljust(len(widths), "l"))
                )

        rule = "  " + "  ".join(self._spelled("─") * width for width in widths)
        shown = [*lines(table.header), rule] if any(map(plain, table.header)) else []
        for row in table.rows:
            shown += (
                ["  " + self._spelled(row.text)]
                if isinstance(row, Gap)
                else [*lines(row), *[rule] * table.form]
            )
        return shown

    def _narrowed(self, widths: list[int]) -> list[int]:
        """Cap the widest columns until the table fits, if it can."""
        cap = min(self.width, max(widths, default=0))
        while (
            cap > _NARROWEST
            and sum(min(width, cap) + 2 for width in widths) > self.width
        ):
            cap -= 1
        return [min(width, cap) for width in widths]
