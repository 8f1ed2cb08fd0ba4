"""The outline of a table: its titles, its header, and which way its points run."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from itertools import pairwise

from exactrec.errors import InputError, on_line, quoted
from exactrec.files.cells import ERROR_VALUE, MISSING, is_numeral
from exactrec.files.columns import (
    ABSCISSA,
    LABEL,
    ORDINATE,
    PERHAPS_LABEL,
    WEAK_LABEL,
    Likeness,
    likeness,
)
from exactrec.files.labels import folded
from exactrec.files.sheets import FileRow

_YEAR = re.compile(r"(?:19|20)\d\d")


def is_comment(cells: Sequence[str]) -> bool:
    """Whether tidy cells are a `# remark`, not a row that begins `#3` or `#N/A`."""
    first = cells[0]
    if not first.startswith("#") or (ERROR_VALUE.fullmatch(first) and any(cells[1:])):
        return False
    return first.startswith("# ") or (
        not any(map(is_numeral, cells[1:])) and not is_numeral(first[1:])
    )


def is_known(cell: str, known: Set[str]) -> bool:
    """Whether a cell names the labels, or is one of the `known` names."""
    return folded(cell) in known or bool(LABEL.fullmatch(folded(cell)))


def _years(row: FileRow) -> list[int]:
    """The numbers of a row, if they are several and all could be years."""
    numerals = list(filter(is_numeral, row.cells))
    are_years = len(numerals) > 1 and all(map(_YEAR.fullmatch, numerals))
    return list(map(int, numerals)) if are_years else []


class _TableTop:
    """Judges the first rows of a table against later ones, which are surely data."""

    def __init__(self, sample: Sequence[FileRow], known: Set[str]) -> None:
        self.sample, self.known = sample, known
        rows = [row for row in sample if not is_comment(row.cells)] or sample
        later = rows[len(rows) // 2 :][:20]
        numerals = Counter(
            at for row in later for at, cell in enumerate(row.cells) if is_numeral(cell)
        )
        # The columns that mostly hold numbers, and how many cells most rows fill.
        self.numeric = [at for at, count in numerals.items() if 2 * count >= len(later)]
        self.usual_size = Counter(row.size for row in later).most_common(1)[0][0]

    def _numbers(self, row: FileRow) -> int:
        """How many numbers a row has where the data has them."""
        return sum(is_numeral(row.cell(index)) for index in self.numeric)

    def _has_known_name(self, row: FileRow) -> bool:
        return any(is_known(cell, self.known) for cell in row.cells)

    def _recurs(self, at: int) -> bool:
        """Whether a word comes again in its column, as labels do and names do not."""
        return any(
            row.cell(index) == cell and self.is_data(row)
            for index, cell in enumerate(self.sample[at].cells)
            if cell and not is_numeral(cell)
            for row in self.sample[at + 1 :]
        )

    def is_data(self, row: FileRow) -> bool:
        """Whether a row has most of the numbers, and of the cells, that data has."""
        numeric = 2 * self._numbers(row) > len(self.numeric)
        return numeric and 2 * row.size > self.usual_size and not is_comment(row.cells)

    def may_head(self, at: int) -> bool:
        """Whether a row may be the header: it has names, or years in a run."""
        row, below = self.sample[at], self.sample[at + 1 :]
        blank = all(row.cell(index) in MISSING for index in self.numeric or [0])
        steps = {after - before for before, after in pairwise(_years(row))}
        yearly = steps in ({1}, {-1}) and not any(map(_years, below))
        return (
            (self._has_known_name(row) or yearly or not (self._numbers(row) or blank))
            and (row.size == self.usual_size or not is_comment(row.cells))
            and row.size >= min(self.usual_size, 2)
            and not self._recurs(at)
        )

    def merit(self, at: int) -> tuple[bool, int, bool]:
        """The best header is no comment, is fullest, and has a name that we know."""
        row = self.sample[at]
        size = min(row.size, self.usual_size)
        return not is_comment(row.cells), size, self._has_known_name(row)

    def is_title(self, at: int) -> bool:
        """Whether a row is a comment, or one cell of text that is no label."""
        row = self.sample[at]
        lone = row.size == 1 and not self._numbers(row)
        return is_comment(row.cells) or (lone and not self._recurs(at))


def find_top(sample: Sequence[FileRow], known: Set[str]) -> tuple[int | None, int]:
    """The indices of the header, if there is one, and of the first row of data."""
    top = _TableTop(sample, known)
    body = next((at for at, row in enumerate(sample) if top.is_data(row)), 0)
    # Of equals the first is taken, so a faulty row below the header never is.
    header = max(filter(top.may_head, range(body + 1)), key=top.merit, default=None)
    if header is not None:
        return header, header + 1
    return None, next((at for at in range(body) if not top.is_title(at)), body)


def refuse_numeric_header(rows: Sequence[FileRow]) -> None:
    """Refuse a first row of numbers that could as well be names as a point."""
    first, rest = rows[0], rows[1:]
    *names, last = filter(None, first.cells)
    ends = Counter(row.cell(len(names)) for row in rest)
    # A data frame with unnamed columns is saved under 0, 1, 2.
    counting = len(names) > 1 and names == [str(at) for at in range(len(names))]
    counted = counting and (len(rows) > 10 or last == str(len(names)))
    # A word that no other row has, above classes that each recur, is a name.
    worded = not is_numeral(last) and len(ends) > 1
    odd = (counted or worded) and last not in ends
    recurring = [count > 1 for count in ends.values()]
    classes = (any(recurring) or len(rows) > 10) if counted else all(recurring)
    yearly = rest and _years(first) and not any(map(_years, rest))
    if yearly or (odd and classes):
        raise on_line(
            first.line,
            f"{quoted(', '.join(first.cells))} may be a header or "
            "a point; say which with --header or --no-header",
        )


def _repeats(cells: Sequence[str]) -> bool:
    """Whether cells are labels of which some recur, as a header's names do not."""
    return likeness(cells) >= Likeness.CODES and 1 < len(set(cells)) < len(cells)


def trimmed(sample: Sequence[FileRow]) -> list[FileRow]:
    """The rows from the first that is no title, without comments or empty margins."""
    rows = [row for row in sample if not is_comment(row.cells)]
    widest = max((row.size for row in rows), default=0)
    rows = rows[next((at for at, row in enumerate(rows) if 2 * row.size > widest), 0) :]
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    return [FileRow(row.line, [row.cell(at) for at in used]) for row in rows]


def _suggests_labels(name: str, names: Sequence[str], width: int) -> bool:
    """Whether a row's name suggests labels, given the `folded` names of all rows."""
    # A lone letter may name a point, as in A, B, C, D or X, Y, Z.
    if ORDINATE.fullmatch(name):
        return not (max(width, 3) <= len(names) and set(map(len, names)) == {1})
    others = (other for other in names if other != name)
    axes = all(ABSCISSA.fullmatch(axis) or ORDINATE.fullmatch(axis) for axis in others)
    return axes if WEAK_LABEL.fullmatch(name) else bool(PERHAPS_LABEL.fullmatch(name))


def _names_a_row_of_labels(
    names: list[str], lines: list[list[str]], known: Set[str], heed_hints: bool
) -> bool:
    """Whether a row's name says that it holds the labels, or a model's feature.

    A name that only suggests labels counts if `heed_hints`, on the first or last row.
    """
    for at, (name, cells) in enumerate(zip(names, lines, strict=True)):
        below_data = any(all(map(is_numeral, line)) for line in lines[:at])
        if is_known(name, known) and (_repeats(cells) or below_data):
            return True
        hinted = at in (0, len(lines) - 1) and _suggests_labels(name, names, len(cells))
        below_axes = at > 0 and all(map(ABSCISSA.fullmatch, names[:at]))
        classes = _repeats(cells) or (below_axes and likeness(cells) >= Likeness.CODES)
        if heed_hints and hinted and classes:
            return True
    return False


def is_transposed(sample: Sequence[FileRow], known: Set[str], labelled: bool) -> bool:
    """Whether each point is a column. A table that may run either way is refused."""
    rows = [row.cells for row in trimmed(sample)]
    too_small = len(rows) < 2 or len(rows[0]) < 3
    if too_small or any(is_known(cell, known) for cell in rows[0][1:]):
        return False

    # The first column may name the rows, and the first row may name the columns.
    names = [folded(row[0]) for row in rows]
    named = len(set(names)) == len(names) and not any(map(is_numeral, names))
    lines = [row[1:] if named else row for row in rows]
    headed = not any(map(is_numeral, lines[0])) and not _repeats(lines[0])
    body = rows[1:] if headed else rows

    # A row of labels has to stand out against the outer column that is most like them.
    outer = [-1] if named else [0, -1]
    rival = max(likeness([row[at] for row in body]) for at in outer)
    heed_hints = not headed and rival < Likeness.WORDS
    if named and _names_a_row_of_labels(names, lines, known, heed_hints):
        return True

    # Where no name tells, the last or the first row must look like labels.
    for cells, others in ((lines[-1], lines[:-1]), (lines[0], lines[1:])):
        if not _repeats(cells) or (headed and not named):
            continue
        data = others[1:] if headed else others
        if not any(map(is_numeral, cells)):
            # Below one row of words, a column of labels shows it to be a header.
            numbers = all(is_numeral(cell) for line in data for cell in line)
            return numbers and (cells is lines[-1] or 2 * len(set(cells)) <= len(cells))
        if labelled and len(cells) > len(body) and rival < Likeness.CODES:
            if rival == Likeness.MEASUREMENTS and not headed:
                return True
            raise InputError(
                f"the row {quoted(', '.join(cells))} looks like labels; give "
                "--transpose if each point is a column, or --no-transpose if a row"
            )
    return False
