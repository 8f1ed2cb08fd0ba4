"""A table of points from a file. Every row that holds anything is read, noted or refused."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from exactrec import limits, progress
from exactrec.errors import InputError, quoted
from exactrec.files.cells import NumberReader, complaint, tidy
from exactrec.files.decimals import BLOCK
from exactrec.files.labels import limit_classes, merged, positive_class
from exactrec.files.layout import Layout, is_comment, survey
from exactrec.files.sheets import Row, filled, raw_rows
from exactrec.files.text import PathName, naming
from exactrec.problems import Dataset, Note

_SAMPLE_ROWS = 1_000
_SAMPLE_CELLS = 200_000
_MOST_SPELLINGS = 10 * limits.CLASSES


def _sample(rows: Iterator[tuple[int, list[str]]]) -> list[Row]:
    """The first rows that hold anything, from which the layout is judged."""
    sample, cells = [], 0
    for row in islice(filled(rows), _SAMPLE_ROWS):
        sample.append(row)
        cells += len(row.cells)
        if cells > _SAMPLE_CELLS:
            break
    return sample


class _Body:
    """Gathers the rows below the header."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.numbers = NumberReader(len(layout.features))
        self.labels: list[str] = []
        self.spellings: dict[str, str] = {}
        self.comments: list[int] = []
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
            raise InputError(
                f"line {line}: {quoted(', '.join(cells))} has {len(cells)} cells, but the table has {width} columns; "
                "a number with a comma in it needs quotation marks, or semicolons between the cells"
            )
        return cells[:width] + [""] * (width - len(cells))

    def add(self, block: Iterable[tuple[int, list[str]]]) -> None:
        """Read some rows."""
        width, features = len(self.layout.columns), self.layout.features
        lines, rows = [], []
        for line, cells in block:
            # A row of the right width that begins with an ordinary character needs no closer look.
            row = (
                cells
                if len(cells) == width and "$" <= cells[0] < "\x7f"
                else self._regular(line, cells)
            )
            if row is not None:
                lines.append(line)
                rows.append(row)
        if not rows:
            return
        self.size += len(rows)
        if self.size > limits.ROWS or self.size * len(features) > limits.CELLS:
            raise InputError(
                f"the table has more than {limits.ROWS:,} rows or {limits.CELLS:,} numbers"
            )
        for column in self.layout.empty:
            for line, row in zip(lines, rows, strict=True):
                if tidy(row[column.index]):
                    raise InputError(
                        f"line {line}, {column}: {quoted(row[column.index])} has only empty cells above it"
                    )
        picked = map(itemgetter(*(column.index for column in features)), rows)
        self.numbers.add(
            list(chain.from_iterable(picked) if len(features) > 1 else picked),
            lambda index: (
                f"line {lines[index // len(features)]}, {features[index % len(features)]}"
            ),
        )
        if self.layout.label:
            self._add_labels(
                lines, list(map(itemgetter(self.layout.label.index), rows))
            )
        progress.tell("rows", self.size)

    def _add_labels(self, lines: list[int], cells: list[str]) -> None:
        for cell in dict.fromkeys(cells):
            if cell not in self.spellings:
                cause = complaint(tidy(cell))
                if "\n" in cell.strip() or "\r" in cell.strip():
                    cause = f"{quoted(cell)} runs over several lines; is a quotation mark astray?"
                if cause:
                    raise InputError(
                        f"line {lines[cells.index(cell)]}, {self.layout.label}: no label: {cause}"
                    )
                self.spellings[cell] = cell
            if len(self.spellings) > _MOST_SPELLINGS:
                self.limit(list(self.spellings))
        self.labels += map(
            self.spellings.__getitem__, cells
        )  # one string for each label, not for each row

    def limit(self, classes: Sequence[str]) -> None:
        """Refuse a column of labels that is more like a feature."""
        limit_classes(
            classes, f"if {self.layout.label} is not the labels, name them with --label"
        )


def _refuse_text(layout: Layout) -> None:
    for column in layout.features:
        if (
            column.is_text
            and len(column.cells) > 1
            and not any(map(complaint, column.cells))
        ):
            raise InputError(
                f"{column} holds text such as {quoted(column.cells[0])}, which is not a number; "
                f"leave it out with --ignore {quoted(column.title)}, or make it the labels with --label"
            )


def read_table(
    path: PathName,
    *,
    label: str | None = None,
    positive: Any = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    ignore: Sequence[str] = (),
    features: Sequence[str] | None = None,
    labelled: bool | None = True,
) -> Dataset:
    """Read a CSV, TSV or xlsx table. `label` and `ignore` give columns by name or by number.

    With `features`, those columns are taken, in that order. With them, or if not `labelled`, labels are optional:
    the last column is then taken for them only if it is text, or is one more than the features. If `labelled` is None,
    it is also taken if it holds numbered classes.
    """
    with naming(path):
        rows = raw_rows(path, encoding, worksheet)
        sample = _sample(rows)
        layout = survey(
            sample,
            label,
            [ignore] if isinstance(ignore, str) else ignore,
            features,
            labelled,
        )
        _refuse_text(layout)
        body, rest = _Body(layout), chain(sample[layout.first :], rows)
        while block := list(islice(rest, max(BLOCK // len(layout.columns), 1))):
            body.add(block)
        points, style = body.numbers.finish()
        spelled, notes = merged(body.spellings)
        classes = list(dict.fromkeys(spelled.values()))
        body.limit(classes)
        if body.comments:
            notes.append(
                Note(
                    "comments",
                    ", ".join(map(str, body.comments[:20]))
                    + ", …" * (len(body.comments) > 20),
                )
            )
        labels = tuple(map(spelled.__getitem__, body.labels))
        return Dataset(
            layout.names,
            points,
            labels,
            positive_class(classes, positive),
            style,
            (*layout.notes, *notes),
        )
