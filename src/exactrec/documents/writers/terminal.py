"""A document as plain text that the output can carry. Figures are left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from unicodedata import combining, east_asian_width

from exactrec.documents.document import (
    Answer,
    Block,
    Display,
    Document,
    Equations,
    Gap,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Span,
    Text,
    plain,
    spans,
)
from exactrec.documents.notation import visible

# What stands for each sign on a console that lacks it.
_ASCII: dict[str, str] = dict(
    re.findall(
        r"(\S):(\S+)",
        """
        ≥:>= ≤:<= ≠:!= ≈:~ −:- ·:* ×:x ±:+/- ←:<- →:-> ⇒:=> ⇔:<=> ∈:in ∞:inf ‖:||
        ⌈:ceil( ⌉:) ⌊:floor( ⌋:) …:... √:sqrt ′:' °:deg Σ:sum α:alpha β:beta γ:gamma
        δ:delta ε:eps η:eta θ:theta λ:lambda μ:mu π:pi ρ:rho σ:sigma τ:tau φ:phi
        ω:omega Δ:Delta Λ:Lambda ⁰:^0 ¹:^1 ²:^2 ³:^3 ⁴:^4 ⁵:^5 ⁶:^6 ⁷:^7 ⁸:^8 ⁹:^9
        ⁿ:^n ᵀ:^T ⁺:^+ ⁻:^- ₀:0 ₁:1 ₂:2 ₃:3 ₄:4 ₅:5 ₆:6 ₇:7 ₈:8 ₉:9
        “:" ”:" «:" »:" ‘:' ’:' –:- —:-- •:* ─:- │:| ═:= ┌:+ ┐:+ └:+ ┘:+ ├:+
        ✓:ok ✗:x №:No. ∅:none
        """,
    )
)
# A space at which no line breaks. `visible` lets no such character through.
_GLUE = "\x00"
# What must stay on one line, with the spaces before it.
_WORD = re.compile(
    r"""[ ]* (?:
        [「（]? [\u3041-\u9fff] [、。）」：ー]*  # a kana or kanji, with punctuation
        | [^ \u3041-\u9fff「（]+                 # a word of another script
        | [「（] [^ \u3041-\u9fff]*              # such a word in Japanese brackets
    )""",
    re.VERBOSE,
)
_SHORT_FORMULA = 24  # a shorter one is not broken
_NARROWEST = 16  # a column of a table is wrapped no narrower than this


def cells(text: str) -> int:
    """The columns that a text takes on a screen. A Japanese character takes two."""
    if text.isascii():
        return len(text)
    return sum(
        2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c)
    )


def _carried(character: str, encoding: str) -> str:
    """A character if an encoding has it, or else its spelling in ASCII."""
    if character.encode(encoding, "ignore"):
        return character
    return _ASCII.get(character, character).encode("ascii", "backslashreplace").decode()


def _padded(text: str, width: int, align: str = "l") -> str:
    room = max(0, width - cells(text))
    before = {"l": 0, "c": room // 2, "r": room}[align]
    return " " * before + text + " " * (room - before)


@dataclass(frozen=True)
class Screen:
    """Where text is going."""

    width: int = 100
    encoding: str = "utf-8"
    # Whether headings may use the terminal's bold face.
    bold: bool = False

    def render(self, document: Document) -> str:
        """The whole document, without a final line break."""
        parts = [self._heading(document.title, "═"), *map(self._block, document.blocks)]
        return "\n\n".join("\n".join(map(str.rstrip, part)) for part in parts if part)

    def _spelled(self, text: Text) -> str:
        """A text in the characters of the output's encoding."""
        shown = visible(plain(text))
        if shown.isascii() or self.encoding.lower().startswith("utf"):
            return shown
        carried = "".join(_carried(character, self.encoding) for character in shown)
        return carried.replace("^-^", "^-")  # ⁻¹ is one exponent

    def _glued(self, span: Span) -> str:
        """A span's text, with no place to break if it is a short formula."""
        shown = self._spelled(span)
        is_short = isinstance(span, Math) and len(shown) < _SHORT_FORMULA
        return shown.replace(" ", _GLUE) if is_short else shown

    def _wrapped(self, text: Text, width: int) -> list[str]:
        """Lines broken between words, but not inside a short formula or any number."""
        whole = self._spelled(text)
        if cells(whole) <= width:
            return [whole]
        lines = [""]
        for word in _WORD.findall("".join(map(self._glued, spans(text)))):
            if lines[-1] and cells(lines[-1] + word) > width:
                lines.append(word.lstrip(" "))
            else:
                lines[-1] += word
        return [line.replace(_GLUE, " ") for line in lines]

    def _hanging(self, label: str, text: Text) -> list[str]:
        """A text after a label, with its further lines indented as far."""
        first, *rest = self._wrapped(text, self.width - cells(label))
        return [label + first, *(" " * cells(label) + line for line in rest)]

    def _heading(self, text: Text, rule: str) -> list[str]:
        lines = self._wrapped(text, self.width)
        under = [self._spelled(rule) * max(map(cells, lines))] if rule else []
        face = "\x1b[1m{}\x1b[0m" if self.bold else "{}"
        return [*map(face.format, lines), *under]

    def _block(self, block: Block) -> list[str]:
        match block:
            case Heading(text, level):
                return self._heading(text, "─" if level == 1 else "")
            case Paragraph(text):
                return self._wrapped(text, self.width)
            case Display(math):
                return self._hanging("    ", math)
            case Equations():
                return self._equations(block)
            case Grid():
                return self._table(block)
            case Items(items):
                bullet = self._spelled("  • ")
                return [line for item in items for line in self._hanging(bullet, item)]
            case Answer(lines):
                return self._box(lines)
        return []

    def _box(self, texts: Sequence[Text]) -> list[str]:
        room = self.width - 4
        lines = [line for text in texts for line in self._wrapped(text, room)]
        width = min(room, max(map(cells, lines), default=0))
        side = self._spelled("│")
        return [
            self._spelled(f"┌─{'─' * width}─┐"),
            *(f"{side} {_padded(line, width)} {side}" for line in lines),
            self._spelled(f"└─{'─' * width}─┘"),
        ]

    def _equations(self, block: Equations) -> list[str]:
        """Equations aligned at their signs if they fit, and otherwise wrapped."""
        parts = ((line.left, line.right, line.tag or "") for line in block.lines)
        rows = [[self._spelled(part).strip() for part in line] for line in parts]
        widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
        if sum(widths) + 8 > self.width:
            texts = (f"{left} {right}   {tag}".strip() for left, right, tag in rows)
            return [line for text in texts for line in self._hanging("    ", text)]
        return [
            f"    {_padded(left, widths[0], 'r')} {_padded(right, widths[1])}   {tag}"
            for left, right, tag in rows
        ]

    def _table(self, table: Grid) -> list[str]:
        widths = self._column_widths(table)
        align = table.align.ljust(len(widths), "l")
        rule = "  " + "  ".join(self._spelled("─") * width for width in widths)

        def lines(row: Sequence[Text]) -> Iterator[str]:
            for line in zip_longest(*map(self._wrapped, row, widths), fillvalue=""):
                yield "  " + "  ".join(map(_padded, line, widths, align))

        shown = [*lines(table.header), rule] if any(map(plain, table.header)) else []
        for row in table.rows:
            if isinstance(row, Gap):
                shown.append("  " + self._spelled(row.text))
            else:
                shown += [*lines(row), rule] if table.form else lines(row)
        return shown

    def _column_widths(self, table: Grid) -> list[int]:
        """The widths that the columns want, with the widest capped until they fit."""
        wanted = [max(map(cells, map(self._spelled, c))) for c in table.columns]
        cap = self.width
        while cap > _NARROWEST and sum(min(w, cap) + 2 for w in wanted) > self.width:
            cap -= 1
        return [max(min(width, cap), 8 if table.form else 0) for width in wanted]
