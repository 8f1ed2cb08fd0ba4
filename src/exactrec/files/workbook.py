"""The rows of an xlsx worksheet, as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from exactrec import limits, progress
from exactrec.errors import InputError, quoted

_TIGHTEST = 100  # real worksheets pack to about a tenth of their size
_SMALL = 5_000_000  # bytes that unpack quickly however tightly they were packed
_LAST_ROW = 1_048_576


def _refuse_bombs(data: bytes) -> None:
    """The sizes that an archive states can be trusted, because `zipfile` unpacks no more than those."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if "[Content_Types].xml" not in archive.namelist():
            raise InputError(
                "this archive is not an xlsx workbook; save the table as xlsx or CSV"
            )
    most = min(limits.SHEET_BYTES, max(_SMALL, _TIGHTEST * len(data)))
    if size > most:
        raise InputError(
            f"the workbook unpacks to {size:,} bytes, more than the {most:,} allowed; save it as CSV"
        )


def _sheets(data: bytes, *, formulas: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
    )
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # some programs state too small a size, which would hide rows
    return sheets


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    cells = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row)
        if cells > limits.SHEET_CELLS or number > _LAST_ROW:
            raise InputError(
                f"the worksheet has more than {limits.SHEET_CELLS:,} cells; save it as CSV"
            )
        if number % 1_000 == 0:
            progress.tell("rows", number)
        yield row


def _chosen(sheets: dict[str, Any], asked: str | None) -> str:
    if asked is not None:
        by_number = {str(number): title for number, title in enumerate(sheets, 1)}
        if title := (by_number | {title.casefold(): title for title in sheets}).get(
            str(asked).casefold()
        ):
            return title
        raise InputError(
            f"--worksheet: there is no {quoted(asked)}, only {', '.join(map(quoted, sheets))}"
        )
    filled = [
        title
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
        and any(value is not None for row in _values(sheet) for value in row)
    ]
    if len(filled) > 1:
        raise InputError(
            f"the worksheets {', '.join(map(quoted, filled))} all hold data; choose one with --worksheet"
        )
    if not filled:
        raise InputError("no visible worksheet holds data")
    return filled[0]


def _text(value: Any) -> str:
    """A float's `str` is its shortest spelling. An array formula is an object with its text."""
    return "" if value is None else str(getattr(value, "text", value))


def _rows(data: bytes, worksheet: str | None) -> list[list[str]]:
    _refuse_bombs(data)
    sheets = _sheets(data, formulas=True)
    title = _chosen(sheets, worksheet)
    rows = [list(map(_text, row)) for row in _values(sheets[title])]
    # Stored values alone would show a formula that has none as an empty cell, and a row of them as an empty row.
    if any(cell.startswith(("=", "<openpyxl")) for row in rows for cell in row):
        for row, stored in zip(
            rows, _sheets(data, formulas=False)[title].iter_rows(), strict=True
        ):
            for column, cell in enumerate(stored):
                if cell.value is not None or cell.data_type == "str":
                    row[column] = _text(cell.value)
    return rows


def worksheet_rows(data: bytes, worksheet: str | None) -> list[list[str]]:
    """Every row of the worksheet named, or of the only one that holds data. A formula gives its stored value."""
    try:
        with warnings.catch_warnings(
            action="ignore"
        ):  # about styles and extensions, which hold no data
            return _rows(data, worksheet)
    except (InputError, MemoryError):
        raise
    except (
        Exception
    ) as error:  # openpyxl passes on whatever its zip, XML and style readers raise
        raise InputError(
            f"the workbook is damaged, or not xlsx ({quoted(error)})"
        ) from None
