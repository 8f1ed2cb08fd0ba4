"""Cells of text as numbers, with the decimal commas and grouped digits people write."""

import re
import unicodedata
from collections.abc import Callable
from math import gcd
from typing import Literal, TypeAlias

from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import plain
from exactrec.exact.problems import Style
from exactrec.files.decimals import (
    Ratio,
    Stack,
    exact_ratio,
    from_decimals,
    from_ratios,
)

DecimalMark: TypeAlias = Literal["point", "comma"]

# Makes the error about a cell, from the cell's index in its block and the cause.
CellError: TypeAlias = Callable[[int, str], InputError]

# What programs write for a value that they do not have.
MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"})

# A spreadsheet's `#DIV/0!` and the like.
ERROR_VALUE = re.compile(r"#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?]|#+)|Err:\d+")

# For `str.translate`: marks of no width, which come along with pasted text.
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))

# A date that could not be read as a number.
DATE = re.compile(
    r"\d{4}-\d\d?(?:-\d\d?.*)?|\d\d?[-. ][^\W\d]{3,4}\.?|[^\W\d]{3}-\d\d"
    r"|\d+[年月]\d+[月日].*|\d\d?([-./])\d\d?\1\d+|\d{4}([./])\d\d?\2\d\d?"
)

_FRACTION = re.compile(r"([+-]?[0-9]{1,18})(?:/([1-9][0-9]{0,18}))?")  # -3/4 or 7
_VULGAR = re.compile(r"([+-]?)([0-9]{0,18}) ?([¼-¾⅐-⅞])")  # ½ or -1½
_NUMERAL = re.compile(
    rf"[+-]?\s*[.,]?\d[\d.,/\s'’]*(?:[eE][+-]?\d+)?|{_VULGAR.pattern}"
)
# Digits in groups of three, as in 1 200 and 1.200,5.
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<mark>[,.'’ \u2009\u202f])\d{3}(?:\2\d{3})*)"
    r"(?:(?!\2)[.,](?P<places>\d+))?"
)
_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}
_THOUSAND = r"[+-]?[1-9]\d{0,2}[M]\d{3}"
# What a cell, between zero characters, can show about a point or a comma M: that it
# groups thousands, that it is a decimal mark, or that it may be either.
_SIGNS = {
    (sign, mark): re.compile(rf"\0{pattern}\0".replace("M", mark))
    for mark in ".,"
    for sign, pattern in {
        "either": _THOUSAND,
        "groups": _THOUSAND + r"(?:[M]\d{3}[^\0]*|[.,]\d+)",
        "decimal": rf"(?!{_THOUSAND}\0)[^\0M]*[M]\d+(?:[eE][+-]?\d+)?",
    }.items()
}

# Pairs of cells that suggest thousands if one column has both: 1.234 and 950.
_THOUSANDS_AMONG_WHOLES = (
    (re.compile(r"\0[+-]?[1-9]\d{0,2}\.\d{3}\0"), re.compile(r"\0[+-]?\d{2,3}\0")),
    (re.compile(r"\0[+-]?[1-9]\d{0,2}\.\d\d0\0"), re.compile(r"\0[+-]?\d\0")),
)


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
        return (
            f"{quoted(cell)} is a formula with no stored value; "
            "open the file in a spreadsheet and save it"
        )
    return None


def _joined(cells: list[str]) -> str:
    """The cells in plain characters, each between zero characters."""
    text = "\0".join(["", *map(str.strip, cells), ""])
    return text if text.isascii() else plain("\0".join(["", *map(tidy, cells), ""]))


class NumberReader:
    """Reads a table's numbers block by block, and settles what 1,234 and 1.234 mean.

    `decimal` is the decimal mark, if it is known. Otherwise the other numbers must
    show it. If none does, 1.234 has a decimal point, unless whole numbers share its
    column or the table is `wary`, being divided as where a point groups thousands.
    """

    def __init__(
        self,
        width: int,
        decimal: DecimalMark | None = None,
        wary: bool = False,
        advice: str = "name the decimal mark with --decimal point or --decimal comma",
    ) -> None:
        self._width, self._decimal = width, decimal
        self._wary, self._advice = wary, advice
        self._grouping = {"point": ",", "comma": ".", None: None}[decimal]
        self._stack = Stack()
        # The signs that cells have shown, each with the refusal of the first such cell.
        self._seen: dict[tuple[str, str], InputError] = {}
        self._written: set[str] = set()  # the marks that any number has had

    def add(self, cells: list[str], refuse: CellError) -> None:
        """Read whole rows."""
        text = _joined(cells)
        if text.count("\0") != len(cells) + 1:
            raise InputError("a cell holds a zero character")
        if self._decimal is None:
            self._look(text, cells, refuse)
        self._written |= {mark for mark in "/.,eE" if mark in text}
        # Most blocks hold plain decimals alone. Any other is read cell by cell.
        block = None
        if self._grouping is None or self._grouping not in text:
            block = from_decimals(text[1:-1].replace(",", ".").split("\0"), self._width)
        if block is None:
            ratios: dict[str, Ratio] = {}
            try:
                for cell in dict.fromkeys(cells):
                    ratios[cell] = self._ratio(tidy(cell))
            except InputError as error:
                raise refuse(cells.index(cell), error.cause) from None
            block = from_ratios(list(map(ratios.__getitem__, cells)), self._width)
        self._stack.add(block)

    def _look(self, text: str, cells: list[str], refuse: CellError) -> None:
        """Remember the first cell that shows each sign."""
        for (sign, mark), pattern in _SIGNS.items():
            wanted = (sign, mark) not in self._seen and mark in text
            found = pattern.search(text) if wanted else None
            if found:
                index = text.count("\0", 0, found.start())
                self._seen[sign, mark] = refuse(
                    index,
                    f"{quoted(tidy(cells[index]))} is ambiguous, since the "
                    f"{_MARK_NAMES[mark]} may be a decimal mark or group thousands; "
                    f"{self._advice}",
                )
                # 1,234,567 settles 1,234, unless one has been read as a decimal.
                if sign == "groups" and mark not in self._written:
                    self._grouping = mark
        # While nothing settles 1.234, whole numbers in its column cast doubt on it.
        if ("either", ".") in self._seen and ("decimal", ".") not in self._seen:
            columns = [_joined(cells[at :: self._width]) for at in range(self._width)]
            self._wary |= any(
                thousand.search(column) and whole.search(column)
                for thousand, whole in _THOUSANDS_AMONG_WHOLES
                for column in columns
            )

    def _ratio(self, cell: str) -> Ratio:
        """The number in a tidy cell, in whichever way it is written."""
        text = plain(cell)
        fraction = _FRACTION.fullmatch(text)
        if fraction:
            top, bottom = int(fraction[1]), int(fraction[2] or 1)
            return top // gcd(top, bottom), bottom // gcd(top, bottom)
        vulgar = _VULGAR.fullmatch(text)
        if vulgar:
            self._written.add("/")
            top, bottom = exact_ratio(unicodedata.normalize("NFKC", vulgar[3]))
            top += int(vulgar[2] or 0) * bottom
            return -top if vulgar[1] == "-" else top, bottom
        # Take out the marks that group digits, and make a decimal comma a point.
        grouped = _GROUPED.fullmatch(text)
        if grouped and (
            grouped["mark"] == self._grouping
            or not re.fullmatch(r"[^.,]+[.,]\d+", text)
            or grouped["places"]
        ):
            whole = grouped["whole"].replace(grouped["mark"], "")
            text = f"{whole}.{grouped['places'] or ''}"
        elif text.count(",") == 1 and "." not in text and "/" not in text:
            text = text.replace(",", ".")
        try:
            return exact_ratio(text)
        except InputError as error:
            cause = complaint(cell) or str(error).replace(quoted(text), quoted(cell))
            if DATE.fullmatch(text):
                cause += (
                    "; if a spreadsheet made a date of a fraction, "
                    "format the column as text"
                )
            raise InputError(cause) from None

    def _is_settled(self, mark: str) -> bool:
        """Whether the table bears out the way in which 1.234 or 1,234 was read."""
        other = _OTHER[mark]
        is_decimal = ("decimal", mark) in self._seen or ("groups", other) in self._seen
        groups = ("groups", mark) in self._seen or ("decimal", other) in self._seen
        if mark == self._grouping:
            return not is_decimal
        return not groups and (is_decimal or (mark == "." and not self._wary))

    def finish(self) -> tuple[Matrix, Style]:
        """The numbers and how they were written, unless any is in doubt."""
        for mark in _MARK_NAMES:
            if ("either", mark) in self._seen and not self._is_settled(mark):
                raise self._seen["either", mark]
        # A key writes decimals if a number had a decimal mark, and none a slash.
        decimal = self._written - {self._grouping} and "/" not in self._written
        return self._stack.matrix(), "decimal" if decimal else "fraction"
