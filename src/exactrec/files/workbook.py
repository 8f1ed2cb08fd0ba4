"""The rows of an xlsx worksheet, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from exactrec import limits, progress
from exactrec.errors import InputError, quoted
from exactrec.files.cells import complaint

_TIGHTEST = 100  # real worksheets pack to about a tenth of their size
_SMALL = 5_000_000  # bytes that unpack quickly however tightly they were packed
_LAST_ROW = 1_048_576  # of any worksheet
_KEPT_DIGITS = 15  # a spreadsheet rounds any number to so many


def _refuse_bombs(data: bytes) -> None:
    """Refuse an archive that is no workbook, or that would unpack to a huge one.

    Its stated sizes can be trusted, since `zipfile` unpacks no more than those.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if "[Content_Types].xml" not in archive.namelist():
            raise InputError(
                "this archive is not an xlsx workbook; save the table as xlsx or CSV"
            )
    most = min(limits.SHEET_BYTES, max(_SMALL, _TIGHTEST * len(data)))
    if size > most:
        raise InputError(
            f"the workbook unpacks to {size:,} bytes, more than the {most:,} "
            "allowed; save it as CSV"
        )


def _sheets(data: bytes, *, formulas: bool) -> dict[str, Any]:
    """The worksheets by title, with either their formulas or their stored values."""
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
    )
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        # Some programs state too small a size, which would hide rows.
        sheet.reset_dimensions()
    return sheets


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    """The values in each row of a worksheet, up to the limit on cells."""
    cells = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row)
        if cells > limits.SHEET_CELLS or number > _LAST_ROW:
            raise InputError(
                f"the worksheet has more than {limits.SHEET_CELLS:,} cells; "
                "save it as CSV"
            )
        if number % 1_000 == 0:
            progress.tell("rows", number)
        yield row


def _chosen(sheets: dict[str, Any], asked: str | None) -> str:
    """The title of the worksheet asked for, or of the only one that holds data."""
    if asked is not None:
        titles = {str(number): title for number, title in enumerate(sheets, 1)}
        titles |= {title.casefold(): title for title in sheets}
        if str(asked).casefold() not in titles:
            listed = ", ".join(map(quoted, sheets))
            raise InputError(
                f"there is no {quoted(asked)}, only {listed}", option="worksheet"
            )
        return titles[str(asked).casefold()]
    filled = [
        title
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
        and any(value is not None for row in _values(sheet) for value in row)
    ]
    if len(filled) > 1:
        raise InputError(
            f"the worksheets {', '.join(map(quoted, filled))} all hold data; "
            "choose one with --worksheet"
        )
    if not filled:
        raise InputError("no visible worksheet holds data")
    return filled[0]


def _text(value: Any) -> str:
    """A cell's value as text. A float takes its shortest spelling."""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    # An array formula is an object, which keeps the formula as its `text`.
    return "" if value is None else str(getattr(value, "text", value))


def _point_text(value: Any) -> str:
    """As `_text`, but the number 1.234 is 1.2340, which nobody takes for 1234."""
    text = _text(value)
    padded = isinstance(value, float) and re.fullmatch(r"-?\d+\.\d{3}", text)
    return text + "0" if padded else text


def _is_formula(value: Any) -> bool:
    """Whether a value may be a formula. Text that begins with = looks the same."""
    if isinstance(value, str):
        return value.startswith("=")
    return type(value).__name__.endswith("Formula")


def _refusal(line: int, column: int, cause: str) -> InputError:
    """The error about a cell, which is named as in a spreadsheet."""
    place = f"cell {get_column_letter(column)}{line}"
    return InputError(f"{place}: {cause}", line=line, column=column)


def _refuse_long_numbers(rows: list[list[Any]]) -> None:
    """Refuse a number, such as a student's id, that may have lost its last digits."""
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int | float) and abs(value) >= 10**_KEPT_DIGITS:
                raise _refusal(
                    line,
                    column,
                    f"{value:.0f} is stored as a number, of which a spreadsheet keeps "
                    f"{_KEPT_DIGITS} digits; format the column as text and enter it "
                    "again",
                )


def _rows(data: bytes, worksheet: str | None, points: bool) -> list[list[str]]:
    # Formulas are read first, since one with no stored value would look empty.
    _refuse_bombs(data)
    sheets = _sheets(data, formulas=True)
    title = _chosen(sheets, worksheet)
    rows = [list(row) for row in _values(sheets[title])]

    # A second reading replaces each formula by its stored value, if it has one.
    if any(_is_formula(value) for row in rows for value in row):
        stored = _sheets(data, formulas=False)[title].iter_rows()
        for row, cells in zip(rows, stored, strict=True):
            for index, cell in enumerate(cells):
                if cell.value is not None or cell.data_type == "str":
                    row[index] = cell.value
                elif _is_formula(row[index]) and not points:
                    cause = complaint(_text(row[index])) or "a formula has no value"
                    raise _refusal(cell.row, cell.column, cause)
    if not points:
        _refuse_long_numbers(rows)
    as_text = _point_text if points else _text
    return [list(map(as_text, row)) for row in rows]


def worksheet_rows(data: bytes, worksheet: str | None, points: bool) -> list[list[str]]:
    """Every row of a worksheet. A formula gives its stored value.

    The reader of `points` finds faulty cells for itself. In any other table, such as
    a roster, a formula with no value or a number that may have lost digits is refused.
    """
    try:
        # The warnings are about styles and extensions, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            return _rows(data, worksheet, points)
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip, XML and style readers raise.
        raise InputError(
            f"the workbook is damaged, or not xlsx ({quoted(error)})"
        ) from None
