"""Any CSV, TSV or xlsx file as numbered rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from exactrec import limits
from exactrec.errors import InputError
from exactrec.files.cells import is_numeral, tidy
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes


class Row(NamedTuple):
    """The cells of a row, and the line of the file or the row of the worksheet where it begins."""

    line: int
    cells: list[str]


_DELIMITERS = (
    "\t;|；，,"  # in order of preference, since the later ones also occur within cells
)
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE = 200_000  # characters from which the delimiter is chosen
_END = "\uffff"  # a last line, which only an unclosed quotation mark can swallow


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(is_numeral(tidy(cell)) for cell in cells[:2_000]) >= len(
        cells[:2_000]
    )


def _delimiter(text: str) -> str:
    """The mark that divides most lines, judged by the later ones since titles come first. A space means any gap."""
    lines = LINE_END.split(_QUOTED.sub("q", text[:_SAMPLE]))
    lines = [
        line.strip(" ") for line in lines if line.strip() and not line.startswith("# ")
    ][:200]
    later = lines[len(lines) // 2 :]

    def regularity(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values())

    marks = [
        mark
        for mark in _DELIMITERS
        if 2 * sum(mark in line for line in later) > len(later)
    ]
    marks = marks or [
        mark
        for mark in _DELIMITERS
        if 2 * sum(mark in line for line in lines) >= max(len(lines), 1)
    ]
    if not marks:
        words = " ".join(later).split()
        return (
            " " if len(words) >= 2 * len(later) > 0 and _mostly_numbers(words) else ","
        )
    with_commas = [
        cell for line in later for cell in line.split(marks[0]) if "," in cell
    ]
    if marks[0] != "," and with_commas and _mostly_numbers(with_commas):
        return marks[0]
    return max(marks, key=regularity)


def _pieces(text: str) -> Iterator[io.StringIO]:
    """Whole lines, a megabyte at a time, since a `StringIO` takes four bytes for each character."""
    start = 0
    while start < len(text):
        found = LINE_END.search(text, start + (1 << 20))
        end = found.end() if found else len(text)
        if end - start > limits.LINE + (1 << 20):
            line = text.count("\n", 0, end - 1) + 1
            raise InputError(f"line {line} has more than {limits.LINE:,} characters")
        yield io.StringIO(text[start:end], newline="")
        start = end


def _delimited(text: str) -> Iterator[tuple[int, list[str]]]:
    declared = _DECLARED.match(text)
    delimiter = (
        declared[1] if declared and declared[1] in _DELIMITERS else _delimiter(text)
    )
    if max(text.count("\n"), text.count("\r")) > limits.ROWS + 1_000:
        raise InputError(f"the table has more than {limits.ROWS:,} rows")
    if delimiter != " " and text.count(delimiter) > limits.CELLS:
        raise InputError(f"the table has more than {limits.CELLS:,} cells")
    lines = chain(
        islice(chain.from_iterable(_pieces(text)), bool(declared), None), [_END]
    )
    reader = csv.reader(
        map(str.strip, lines) if delimiter == " " else lines,
        delimiter=delimiter,
        skipinitialspace=True,
    )
    line = first = 2 if declared else 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise InputError(f"line {line}: a quotation mark is never closed")
                continue
            yield line, cells
            line = reader.line_num + first
    except csv.Error as error:
        raise InputError(
            f"line {line}: {error}; is a quotation mark never closed?"
        ) from None


def raw_rows(
    path: PathName, encoding: str | None, worksheet: str | None
) -> Iterator[tuple[int, list[str]]]:
    """Every row with its line, as it stands. The content decides the format, whatever the extension."""
    data = read_bytes(path, limits.FILE_BYTES)
    if data.startswith(b"PK\x03\x04"):
        from exactrec.files.workbook import worksheet_rows

        return enumerate(worksheet_rows(data, worksheet), 1)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "this is an old or password-protected Office file; save it as xlsx or CSV, with no password"
        )
    if worksheet is not None:
        raise InputError("--worksheet: the file is not an xlsx workbook")
    return _delimited(decode(data, encoding))


def filled(rows: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    """The rows that hold anything, with tidy cells."""
    for line, cells in rows:
        if any(cells) and any(tidied := [tidy(cell) for cell in cells]):
            yield Row(line, tidied)


def read_rows(
    path: PathName, *, encoding: str | None = None, worksheet: str | None = None
) -> list[Row]:
    """The rows that hold anything, without the space around their cells. They may differ in length."""
    with naming(path):
        return list(filled(raw_rows(path, encoding, worksheet)))
