"""Any CSV, TSV, xlsx, libsvm or ARFF file as numbered rows of text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from exactrec import limits
from exactrec.errors import InputError, on_line, refuse_over
from exactrec.exact.numbers import plain
from exactrec.files import toolkits
from exactrec.files.cells import is_numeral, tidy
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes
from exactrec.files.toolkits import Rows


class FileRow(NamedTuple):
    """The cells of a row, and the line of the file or worksheet where it begins."""

    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        """The cell at an index, which is empty beyond the end of the row."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def size(self) -> int:
        """The number of cells that hold anything."""
        return sum(map(bool, self.cells))


class OpenedFile(NamedTuple):
    """A file's rows, and what its format says about them."""

    rows: Rows
    delimiter: str | None = None
    header: bool | None = None  # None unless the format says if there is a header
    label: int | None = None  # the column of labels, from 1, if the format names it


# In order of preference, since the later ones also occur within cells.
_DELIMITERS = "\t;|；，,、"
# Excel takes a first line such as `sep=;` for the delimiter.
_DECLARED = re.compile(rf'"?sep=([{_DELIMITERS} ])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+(?:[eE][+-]?\d+)?")
_SAMPLE = 200_000  # characters from which the format is judged
_END = "\uffff"  # a last line, which only an unclosed quotation mark can swallow


def _mostly_numbers(cells: list[str]) -> bool:
    """Whether at least half of the first cells are numbers."""
    sample = cells[:2_000]
    return 2 * sum(is_numeral(tidy(cell)) for cell in sample) >= len(sample)


def _is_spaced(lines: list[str], later: list[str]) -> bool:
    """Whether spaces divide the cells, any commas being decimal marks."""
    words = [word for line in later for word in re.findall("[^ \u3000]+", line)]
    return (
        len(words) >= 2 * len(later) > 0
        and _mostly_numbers(words)
        and all(_DECIMAL_COMMA.fullmatch(plain(word)) for word in words if "," in word)
        and not any(re.search(r"[^\d\s],\S", line) for line in lines)
    )


def _common_marks(lines: list[str], share: float) -> list[str]:
    """The delimiters that occur in at least a share of the lines."""
    least = max(share * len(lines), 1)
    return [
        mark for mark in _DELIMITERS if sum(mark in line for line in lines) >= least
    ]


def _is_below_header(mark: str, lines: list[str]) -> bool:
    """Whether a mark first comes among numbers, below a line that commas divide."""
    first = next(at for at, line in enumerate(lines) if mark in line)
    numbers = any(is_numeral(tidy(cell)) for cell in lines[first].split(mark))
    return numbers and first > 0 and "," in lines[0]


def _delimiter(start: str, headed: bool) -> str:
    """The mark that divides most lines. A space means any gap.

    A table that must be `headed`, such as one of answers, has that mark in its header.
    """
    lines = [line.strip(" ") for line in LINE_END.split(_QUOTED.sub("q", start))]
    lines = [line for line in lines if line.strip() and not line.startswith("# ")][:200]
    later = lines[len(lines) // 2 :]  # Titles come first.
    marks = _common_marks(later, 0.501) or _common_marks(lines, 0.5)
    if marks in ([], [","]):
        return " " if _is_spaced(lines, later) else ","
    if headed and "," in marks and marks[0] == ";" and _is_below_header(";", lines):
        return ","

    # Commas within numbers may be as regular as the delimiter.
    cells = [cell for line in later for cell in line.split(marks[0]) if "," in cell]
    if cells and _mostly_numbers(cells):
        return marks[0]

    def regularity(mark: str) -> int:
        """The most lines that have the mark equally often."""
        return max(Counter(line.count(mark) for line in lines if mark in line).values())

    return max(marks, key=regularity)


def _lines(text: str) -> Iterator[str]:
    """The lines with their ends, one at a time, since a table may be huge."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > limits.LINE:
            raise on_line(number, f"it has more than {limits.LINE:,} characters")
        yield line[0]


def _csv_rows(text: str, delimiter: str, skipped: int) -> Rows:
    """The rows after some `skipped` lines, each with the line on which it begins."""
    lines = chain(islice(_lines(text), skipped, None), [_END])
    spaced = (line.replace("\u3000", " ").strip() for line in lines)
    reader = csv.reader(
        spaced if delimiter == " " else lines,
        delimiter=delimiter,
        skipinitialspace=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            if not (cells and cells[-1].endswith(_END)):
                yield line, cells
            elif cells != [_END]:
                raise on_line(line, "a quotation mark is never closed")
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise on_line(line, f"{error}; is a quotation mark never closed?") from None


def _text_sheet(text: str, features: int | None) -> OpenedFile:
    """The rows of a libsvm, ARFF or delimited file."""
    # Some lines may be titles and comments, which the limit does not count.
    lines = max(text.count("\n"), text.count("\r"))
    refuse_over(lines - 1_000, limits.ROWS, "the table", "rows")
    start = text[:_SAMPLE]
    if features is not None and toolkits.is_libsvm(start):
        rows, width = toolkits.libsvm_rows(text, features)
        return OpenedFile(rows, header=False, label=width)
    if features is not None and toolkits.is_arff(start):
        rows, nominal = toolkits.arff_rows(text)
        return OpenedFile(
            rows, header=True, label=nominal[0] if len(nominal) == 1 else None
        )
    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared else _delimiter(start, headed=features is None)
    if delimiter != " ":
        refuse_over(text.count(delimiter), limits.CELLS, "the table", "cells")
    return OpenedFile(
        _csv_rows(text, delimiter, skipped=1 if declared else 0), delimiter
    )


def open_sheet(
    path: PathName, encoding: str | None, worksheet: str | None, features: int | None
) -> OpenedFile:
    """Every row as it stands. The content decides the format, whatever the extension.

    A table of points has at least so many `features`. For any other table it is None.
    """
    data = read_bytes(path, limits.FILE_BYTES)
    if data.startswith(b"PK\x03\x04"):  # A workbook is a zip archive.
        # openpyxl is slow to import, so it is loaded only when it is needed.
        from exactrec.files.workbook import worksheet_rows

        rows = worksheet_rows(data, worksheet, points=features is not None)
        return OpenedFile(enumerate(rows, 1))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "this is an old or password-protected Office file; "
            "save it as xlsx or CSV, with no password"
        )
    if worksheet is not None:
        raise InputError("the file is not an xlsx workbook", option="worksheet")
    return _text_sheet(decode(data, encoding), features)


def filled(rows: Rows) -> Iterator[FileRow]:
    """The rows that hold anything, with tidy cells."""
    for line, cells in rows:
        if any(cells) and any(map(tidy, cells)):
            yield FileRow(line, list(map(tidy, cells)))


def read_rows(
    path: PathName, *, encoding: str | None = None, worksheet: str | None = None
) -> list[FileRow]:
    """The rows of a roster or the like that hold anything. Their lengths may differ."""
    with naming(path):
        return list(filled(open_sheet(path, encoding, worksheet, None).rows))
