"""A table of points from a file. Every row is read, noted or refused."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from exactrec import limits, progress
from exactrec.errors import InputError, on_line, quoted, refuse_over
from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset, Note, Style
from exactrec.files.cells import DecimalMark, NumberReader, complaint, tidy
from exactrec.files.columns import Column, listing
from exactrec.files.decimals import BLOCK
from exactrec.files.header import is_comment, is_transposed, trimmed
from exactrec.files.labels import folded, limit_classes, merged, positive_class
from exactrec.files.layout import TableLayout, TableRequest, survey
from exactrec.files.sheets import FileRow, filled, open_sheet
from exactrec.files.text import PathName, naming
from exactrec.files.toolkits import Rows

_SAMPLE_ROWS = 1_000
_SAMPLE_CELLS = 200_000
_SAMPLE_LEAST = 20  # rows, however long they are
_MOST_SPELLINGS = 10 * limits.CLASSES
_SUMMARY = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|σ|mean|average|avg\.?|median|std|count|max|min"
    r"|итого?|общий итог|всего|сумма|среднее(?: значение)?|[合総小]?計|総和|平均値?):?"
)


def _sample(rows: Rows) -> list[FileRow]:
    """The first rows that hold anything, from which the layout is judged."""
    sample, cells = [], 0
    for row in islice(filled(rows), _SAMPLE_ROWS):
        sample.append(row)
        cells += len(row.cells)
        if cells > _SAMPLE_CELLS and len(sample) >= _SAMPLE_LEAST:
            break
    return sample


def _transposed(rows: Iterable[FileRow]) -> Rows:
    """The columns of a table as rows, numbered from 1."""
    lines = list(islice(rows, limits.COLUMNS + 100))
    width = max((len(row.cells) for row in lines), default=0)
    refuse_over(len(lines) - 10, limits.COLUMNS, "transposed, the table", "columns")
    refuse_over(len(lines) * width, limits.CELLS, "the table", "cells")
    columns = zip(*(row.cells for row in trimmed(lines)), strict=True)
    return enumerate(map(list, columns), 1)


class _TableBody:
    """Gathers the rows below the header."""

    def __init__(self, layout: TableLayout, numbers: NumberReader) -> None:
        self.layout = layout
        self.numbers = numbers
        self.labels: list[str] = []
        self.spellings: dict[str, str] = {}  # each distinct label, under itself
        self.comments: list[int] = []  # the lines that are comments
        self.last = FileRow(0, [])
        self.size = 0

    def _regular(self, line: int, cells: list[str]) -> list[str] | None:
        """The row at the table's width, or None if it is empty or a comment."""
        cells, width = [tidy(cell) for cell in cells], len(self.layout.columns)
        if not any(cells):
            return None
        if is_comment(cells):
            self.comments.append(line)
            return None
        if any(cells[width:]):
            raise on_line(
                line,
                f"{quoted(', '.join(cells))} has {len(cells)} cells, but "
                f"the table has {width} columns; a number with a comma or a space in "
                "it needs quotation marks, or semicolons between the cells",
            )
        return cells[:width] + [""] * (width - len(cells))

    def read(self, rows: Rows) -> None:
        """Read all the rows, a block at a time."""
        height = max(BLOCK // len(self.layout.columns), 1)
        for first in rows:
            self._add(chain([first], islice(rows, height - 1)))

    def _add(self, block: Rows) -> None:
        """Check the shape of some rows, and take their numbers and labels."""
        width, features = len(self.layout.columns), self.layout.features
        lines, rows = [], []
        for line, cells in block:
            # A full row that begins with an ordinary character needs no closer look.
            ordinary = len(cells) == width and "$" <= cells[0] < "\x7f"
            row = cells if ordinary else self._regular(line, cells)
            if row is not None:
                lines.append(line)
                rows.append(row)
        if not rows:
            return
        self.last = FileRow(lines[-1], rows[-1])
        self.size += len(rows)
        refuse_over(self.size, limits.ROWS, "the table", "rows")
        refuse_over(self.size * len(features), limits.CELLS, "the table", "numbers")
        for column in self.layout.empty:
            for line, row in zip(lines, rows, strict=True):
                if tidy(row[column.index]):
                    cause = f"{quoted(row[column.index])} has only empty cells above it"
                    raise column.refusal(line, cause)

        def refuse(index: int, cause: str) -> InputError:
            row, column = divmod(index, len(features))
            return features[column].refusal(lines[row], cause)

        indices = [column.index for column in features]
        self.numbers.add([row[index] for row in rows for index in indices], refuse)
        if self.layout.label:
            self._add_labels(self.layout.label, lines, rows)
        progress.tell("rows", self.size)

    def _add_labels(
        self, column: Column, lines: list[int], rows: list[list[str]]
    ) -> None:
        cells = [row[column.index] for row in rows]
        for cell in dict.fromkeys(cells):
            cause = complaint(tidy(cell))
            if "\n" in cell.strip() or "\r" in cell.strip():
                cause = (
                    f"{quoted(cell)} runs over several lines; "
                    "is a quotation mark astray?"
                )
            if cause:
                raise column.refusal(lines[cells.index(cell)], f"no label: {cause}")
            self.spellings.setdefault(cell, cell)
            if len(self.spellings) > _MOST_SPELLINGS:
                self.limit(list(self.spellings))
        # Keep one string for each label, not one for each row.
        self.labels += map(self.spellings.__getitem__, cells)

    def limit(self, classes: Sequence[str]) -> None:
        """Refuse a column of labels that is more like a feature."""
        advice = f"if {self.layout.label} is not the labels, name them with --label"
        limit_classes(classes, advice)

    def refuse_totals(self, points: Matrix) -> None:
        """Refuse a last row that sums up the others, by its word or its numbers."""
        counts = Counter(self.labels)
        label = self.labels[-1] if self.labels else None
        # A class that has other points, or is one of two, is a true class.
        own_class = label is None or (counts[label] == 1 and len(counts) > 2)
        words = [cell for cell in self.last.cells if own_class or cell != label]
        worded = any(_SUMMARY.fullmatch(folded(word)) for word in words)
        summed = False
        if own_class and points.width > 1 and 3 < len(points) <= _SAMPLE_ROWS:
            values = points.floats()
            above, last = values[:-1], values[-1]
            exceeds = (np.abs(last) > np.abs(above).max(axis=0)).all()
            summed = bool(exceeds) and np.allclose(above.sum(axis=0), last, 1e-9, 0)
        if worded or summed:
            raise on_line(
                self.last.line,
                f"{quoted(', '.join(self.last.cells))} looks like a row of totals; "
                "delete it, or move it up if it is a point",
            )

    def dataset(
        self, names: tuple[str, ...], points: Matrix, style: Style, positive: Any
    ) -> Dataset:
        """The points with their labels, each class in one spelling, and the notes."""
        spelled, notes = merged(self.spellings)
        classes = list(dict.fromkeys(spelled.values()))
        self.limit(classes)
        if self.comments:
            notes.append(Note("comments", listing(map(str, self.comments), 20)))
        return Dataset(
            names,
            points,
            tuple(map(spelled.__getitem__, self.labels)),
            positive_class(classes, positive),
            style,
            (*self.layout.notes, *notes),
        )


def _may_group_thousands(delimiter: str | None, sample: Sequence[FileRow]) -> bool:
    """Whether a table is like those from lands where 1.200 is a thousand.

    Semicolons are their mark. Tabs are used everywhere, so there it takes round
    numbers too, such as 1.200 and 2.500 with no 1.125.
    """
    uneven = any(re.search(r"\.\d\d[1-9]", " ".join(row.cells)) for row in sample)
    return delimiter == ";" or (delimiter == "\t" and not uneven)


def _read_body(
    sample: list[FileRow],
    rest: Rows,
    request: TableRequest,
    decimal: DecimalMark | None,
    delimiter: str | None,
) -> tuple[_TableBody, Matrix, Style]:
    """Judge the layout from the `sample`, and read all the rows by it."""
    layout = survey(sample, request)
    numbers = NumberReader(
        len(layout.features),
        decimal="point" if request.declared else decimal,
        wary=_may_group_thousands(delimiter, sample),
    )
    body = _TableBody(layout, numbers)
    body.read(chain(sample[layout.first :], rest))
    points, style = numbers.finish()
    if not request.declared:
        body.refuse_totals(points)
    return body, points, style


def read_table(
    path: PathName,
    *,
    label: str | None = None,
    positive: Any = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    header: bool | None = None,
    transpose: bool | None = None,
    decimal: DecimalMark | None = None,
    features: Sequence[str] | None = None,
    labelled: bool | None = True,
) -> Dataset:
    """Read a CSV, TSV, xlsx, libsvm or ARFF table.

    `label`, `ignore` and `keep` give columns by name or by number; those to `keep` are
    features whatever they look like. `header`, `transpose` and `decimal` are judged
    from the table where they are None. With a model's `features`, those columns are
    taken, in that order. If not `labelled`, labels are optional, and must be named
    or be words; if `labelled` is None, numbered classes are taken too.
    """
    with naming(path, decoded=True):
        sheet = open_sheet(path, encoding, worksheet, len(features or ()))
        declared = sheet.header is not None
        request = TableRequest(
            label=label,
            ignore=[ignore] if isinstance(ignore, str) else ignore,
            keep=keep,
            features=features,
            labelled=labelled,
            header=sheet.header if declared else header,
            declared=declared,
            declared_label=sheet.label,
        )

        # The first rows tell which way the points run.
        rows = sheet.rows
        sample = _sample(rows)
        if transpose is None and not declared:
            # A column that is given by its number leaves only names to go by.
            guess = bool(labelled) and label is None
            transpose = is_transposed(sample, request.known, guess)
        if transpose:
            rows = _transposed(chain(sample, filled(rows)))
            sample = _sample(rows)

        try:
            body, points, style = _read_body(
                sample, rows, request, decimal, sheet.delimiter
            )
        except InputError as error:
            if not transpose:
                raise
            # The error's line and column are not those of the file, so they go.
            cause = f"with its columns taken as lines: {error.cause}"
            raise InputError(cause, option=error.option) from None
        if transpose:
            body.layout.notes.insert(0, Note("transposed"))
        names = body.layout.names if features is None else tuple(features)
        return body.dataset(names, points, style, positive)
