"""Cells of text as numbers, with the decimal commas and the grouped digits that spreadsheets write."""

import re
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from exactrec.errors import InputError, quoted
from exactrec.files.decimals import Stack, scan
from exactrec.matrix import Matrix
from exactrec.problems import Style
from exactrec.rational import parse, plain

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"})
"""What programs write for a value that they do not have."""

ERROR_VALUE = re.compile(r"#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?]|#+)|Err:\d+")
"""A spreadsheet's `#DIV/0!` and the like."""

INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
"""For `str.translate`: marks of no width, which come along with pasted text."""

_NUMERAL = re.compile(r"[+-]?\s*[.,]?\d[\d.,/\s'’]*(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(
    r"([+-]?[1-9]\d{0,2}([,.'’ \u2009\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?"
)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[-. ][^\W\d]{3,4}\.?|[^\W\d]{3}-\d\d|\d+月\d+日|\d+/\d+/\d+"
)
_THOUSAND = r"\s*[+-]?\s*[1-9]\d{0,2}%s\d{3}\s*\0"
_SIGNS = {
    "comma or group": re.compile(r"\0" + _THOUSAND % ","),
    "point or group": re.compile(r"\0" + _THOUSAND % r"\."),
    "comma": re.compile(rf"\0(?!{_THOUSAND % ','})[^\0,.]*,\d+(?:[eE][+-]?\d+)?\s*\0"),
    "point": re.compile(r"\0[^\0,.]*\.[^\0,.]*\0"),
}
"""What a cell can show about the table's decimal mark."""


def tidy(cell: str) -> str:
    """A cell without the space around it."""
    return (cell if cell.isascii() else cell.translate(INVISIBLE)).strip()


def is_numeral(cell: str) -> bool:
    """Whether a tidy cell is meant as a number, be it well formed or not."""
    return bool(_NUMERAL.fullmatch(plain(cell)))


def complaint(cell: str) -> str | None:
    """Why a tidy cell holds no value at all, if it holds none."""
    if not cell:
        return "the cell is empty"
    if cell in MISSING:
        return f"{quoted(cell)} stands for a missing value"
    if ERROR_VALUE.fullmatch(cell):
        return f"{quoted(cell)} is a spreadsheet's error value"
    if cell.startswith("=") and len(cell) > 1:
        return f"{quoted(cell)} is a formula with no stored value; open the file in a spreadsheet and save it"
    return None


class NumberReader:
    """Reads a table's numbers block by block, and then settles what `1,234` and `1.234` mean in it."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._stack = Stack()
        self._seen: dict[str, str] = {}
        self._divided = self._decimal = False

    def add(self, cells: list[str], place: Callable[[int], str]) -> None:
        """Read whole rows. `place` names a cell, given its index, for a message."""
        text = plain("\0".join(cells)) + "\0"
        if text.count("\0") != len(cells):
            raise InputError("a cell holds a zero character")
        self._look(text, cells, place)
        numbers, sure = scan(text.replace(",", "."))
        others = np.flatnonzero(~sure)
        numbers.put(
            others, [self._number(cells, index, place) for index in others.tolist()]
        )
        self._stack.add(numbers.matrix(self._width))
        self._divided |= "/" in text
        self._decimal |= any(mark in text for mark in ".,eE")

    def _look(
        self, text: str, cells: list[str], place: Callable[[int], str], first: int = 0
    ) -> None:
        """Remember the first cell that shows each sign."""
        for sign, pattern in _SIGNS.items():
            mark = "," if sign.startswith("comma") else "."
            if (
                sign not in self._seen
                and mark in text
                and (found := pattern.search("\0" + text))
            ):
                index = first + text.count("\0", 0, found.start())
                self._seen[sign] = f"{place(index)}: {quoted(cells[index].strip())}"

    def _number(
        self, cells: list[str], index: int, place: Callable[[int], str]
    ) -> Fraction:
        cell = tidy(cells[index])
        text = plain(cell)
        if cell != cells[index]:
            self._look(text + "\0", cells, place, index)
        if (grouped := _GROUPED.fullmatch(text)) and (
            grouped[3] or grouped[2] not in ".," or text.count(grouped[2]) > 1
        ):
            if mark := grouped[3] or {",": ".", ".": ","}.get(grouped[2]):
                self._seen.setdefault(
                    "comma" if mark == "," else "point",
                    f"{place(index)}: {quoted(cell)}",
                )
            text = f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or ''}"
        elif text.count(",") == 1 and "." not in text and "/" not in text:
            text = text.replace(",", ".")
        try:
            return parse(text)
        except InputError as error:
            cause = complaint(cell) or str(error).replace(quoted(text), quoted(cell))
            if _DATE.fullmatch(text):
                cause += "; if a spreadsheet made a date of a fraction, format the column as text"
            raise InputError(f"{place(index)}: {cause}") from None

    def finish(self) -> tuple[Matrix, Style]:
        """The numbers and how they were written. A mark that may group thousands is refused unless others settle it."""
        seen = self._seen
        if "comma or group" in seen and ("comma" not in seen or "point" in seen):
            raise InputError(
                f"{seen['comma or group']} is ambiguous, since the comma may be a decimal mark or group thousands; "
                "write it with a decimal point, or with no mark"
            )
        if "point or group" in seen and "comma" in seen:
            raise InputError(
                f"{seen['point or group']} is ambiguous, since the point may group thousands where the decimal mark "
                f"is a comma ({seen['comma']}); use one mark throughout"
            )
        return (
            self._stack.matrix(),
            "decimal" if self._decimal and not self._divided else "fraction",
        )
