"""What the top of a table shows: its titles, its header, and the part that each column plays."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.files.cells import ERROR_VALUE, MISSING, is_numeral
from exactrec.files.labels import folded
from exactrec.files.sheets import Row
from exactrec.problems import Note

LABEL_NAMES = ("label", "class", "target")

_IDENTIFIER = re.compile(
    r"(?:.*[ _.-])?(?:id|uuid)|id[ _.-].*|#|no\.|unnamed: 0|.*番号|номер|no п/п|п/п"
)
_CAMEL_IDENTIFIER = re.compile(r".*[a-z]I[Dd]|№.*")
_PERHAPS_IDENTIFIER = re.compile(
    r"|no|nr\.?|num|number|index|idx|row|name|case|obs|(?:sample|pattern|point|student|patient|subject|row)"
    r"(?:[ _]?(?:no\.?|number|#|id))?|パターン|名前|образ|объект|имя"
)


def names_identifier(name: str) -> bool:
    """Whether a column's name says that it identifies the rows."""
    return bool(
        _IDENTIFIER.fullmatch(folded(name)) or _CAMEL_IDENTIFIER.fullmatch(name)
    )


def is_comment(cells: Sequence[str]) -> bool:
    """Whether tidy cells are a `# remark`, and not a row that begins with `#3` or `#N/A`."""
    first = cells[0]
    if not first.startswith("#") or (ERROR_VALUE.fullmatch(first) and any(cells[1:])):
        return False
    return first.startswith("# ") or (
        not any(map(is_numeral, cells[1:])) and not is_numeral(first[1:])
    )


def default_names(count: int) -> tuple[str, ...]:
    """The names of features that have none."""
    return (
        ("x",) if count == 1 else tuple(f"x{number}" for number in range(1, count + 1))
    )


@dataclass(frozen=True, eq=False)
class Column:
    """A column's place from 0, its name if it has one, and its cells in the first rows of data."""

    index: int
    name: str
    cells: Sequence[str]

    def __str__(self) -> str:
        return f"column {quoted(self.name) if self.name else self.index + 1}"

    @property
    def title(self) -> str:
        return self.name or str(self.index + 1)

    @property
    def is_text(self) -> bool:
        return not any(map(is_numeral, self.cells))

    @property
    def is_coded(self) -> bool:
        """Whether it holds a few small whole numbers, each several times over, as numbered classes do."""
        counts = Counter(self.cells)
        small = all(re.fullmatch(r"[+-]?[0-9]|10", cell) for cell in counts)
        return small and len(counts) > 1 and min(counts.values()) > 1

    @property
    def is_distinct(self) -> bool:
        return len(set(self.cells)) == len(self.cells) > 1

    @property
    def is_serial(self) -> bool:
        """Whether it counts the rows from 0 or 1."""
        return any(
            all(cell == str(n) for n, cell in enumerate(self.cells, first))
            for first in (0, 1)
        )


@dataclass
class Layout:
    """How to read the rows from `first` on."""

    first: int
    """The index, in the sample, of the first row of data."""
    columns: list[Column]
    features: list[Column] = field(default_factory=list)
    names: tuple[str, ...] = ()
    label: Column | None = None
    empty: list[Column] = field(default_factory=list)
    """Columns that hold nothing in the sample, and must hold nothing below it."""
    notes: list[Note] = field(default_factory=list)


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _size(row: Row) -> int:
    return sum(map(bool, row.cells))


def _top(sample: Sequence[Row], known: set[str]) -> tuple[int | None, int]:
    """The indices of the header, if there is one, and of the first row of data. `known` names suggest a header."""
    rows = [row for row in sample if not is_comment(row.cells)] or sample
    later = rows[len(rows) // 2 :][:20]
    numerals = Counter(
        index
        for row in later
        for index, cell in enumerate(row.cells)
        if is_numeral(cell)
    )
    numeric = [index for index, count in numerals.items() if 2 * count >= len(later)]
    usual = Counter(map(_size, later)).most_common(1)[0][0]

    def numbers(row: Row) -> int:
        return sum(is_numeral(_cell(row, index)) for index in numeric)

    def is_data(row: Row) -> bool:
        return (
            2 * numbers(row) > len(numeric)
            and 2 * _size(row) > usual
            and not is_comment(row.cells)
        )

    body = next((at for at, row in enumerate(sample) if is_data(row)), 0)

    def recurs(at: int) -> bool:
        """Whether a word of the row comes again in its column of the data, as a label does and a name does not."""
        words = [
            (index, cell)
            for index, cell in enumerate(sample[at].cells)
            if cell and not is_numeral(cell)
        ]
        below = [row for row in sample[at + 1 :] if is_data(row)] if words else []
        return any(_cell(row, index) == cell for index, cell in words for row in below)

    def may_head(at: int) -> bool:
        row = sample[at]
        if is_comment(row.cells) and _size(row) != usual:
            return False
        return _size(row) >= min(usual, 2) and not recurs(at)

    def named(row: Row) -> bool:
        return not known.isdisjoint(map(folded, row.cells))

    def wordy(row: Row) -> bool:
        return not numbers(row) and not all(
            _cell(row, index) in MISSING for index in numeric or [0]
        )

    heads = [
        at
        for at in range(body + 1)
        if (named(sample[at]) or wordy(sample[at])) and may_head(at)
    ]
    if heads:
        # Of several, the likeliest; of equals, the first, so that a faulty row below the header is never taken for it.
        header = max(
            heads,
            key=lambda at: (
                not is_comment(sample[at].cells),
                min(_size(sample[at]), usual),
                named(sample[at]),
            ),
        )
        return header, header + 1

    def is_title(at: int) -> bool:
        row = sample[at]
        return is_comment(row.cells) or (
            _size(row) == 1 and not numbers(row) and not recurs(at)
        )

    return None, next((at for at in range(body) if not is_title(at)), body)


def _columns(header: Row | None, rows: Sequence[Row]) -> list[Column]:
    """As many columns as the header has, or as most rows have. Cells beyond them must be empty."""
    lengths = Counter(
        max(index for index, cell in enumerate(row.cells) if cell) + 1 for row in rows
    )
    names = list(header.cells) if header else [""] * lengths.most_common(1)[0][0]
    while header and not names[-1] and len(names) > max(lengths):
        names.pop()
    if len(names) > limits.COLUMNS + 10:
        raise InputError(f"the table has more than {limits.COLUMNS:,} columns")
    if names[0].startswith("# "):
        names[0] = names[0][2:]
    return [
        Column(at, " ".join(name.split()), [_cell(row, at) for row in rows])
        for at, name in enumerate(names)
    ]


def _find(columns: Sequence[Column], name: str, option: str) -> Column:
    """A column by its name, in any letter case, or by its number."""
    found = (
        [column for column in columns if column.name == name]
        or [
            column
            for column in columns
            if column.name and folded(column.name) == folded(name)
        ]
        or [column for column in columns if str(column.index + 1) == name]
    )
    if len(found) > 1:
        raise InputError(f"{option}: {len(found)} columns are named {quoted(name)}")
    if not found:
        listed = ", ".join(quoted(column.title) for column in columns[:12]) + ", …" * (
            len(columns) > 12
        )
        raise InputError(
            f"{option}: there is no column {quoted(name)}; the columns are {listed}"
        )
    return found[0]


def _identifies(column: Column, leading: bool, headed: bool) -> bool:
    """By its name; or by a vaguer name, or the first place, together with what it holds."""
    if names_identifier(column.name):
        return True
    words = column.is_text and all(
        cell[:1].isalpha() or cell[:1] == "#" for cell in column.cells
    )
    if headed and _PERHAPS_IDENTIFIER.fullmatch(folded(column.name)):
        whole = all(cell.isdigit() for cell in column.cells)
        return column.is_distinct and (
            words or column.is_serial or (leading and whole and not column.name)
        )
    return leading and words and column.is_distinct


def _named_label(columns: Sequence[Column]) -> Column | None:
    names = [folded(column.name) for column in columns]
    found = [
        column
        for column, name in zip(columns, names, strict=True)
        if name in LABEL_NAMES
    ]
    if not found and "x" not in names:
        found = [
            column for column, name in zip(columns, names, strict=True) if name == "y"
        ]
    if len(found) > 1:
        raise InputError(
            f"{found[0]} and {found[1]} may both be the labels; choose with --label, or --ignore one"
        )
    return found[0] if found else None


def _refuse_numbered_header(rows: Sequence[Row]) -> None:
    """A data frame with unnamed columns is saved under 0, 1, 2, which could as well be a point."""
    *names, last = [cell for cell in rows[0].cells if cell]
    counting = len(names) > 1 and names == [str(number) for number in range(len(names))]
    if (
        counting
        and len(rows) > 10
        and not any(last in row.cells[len(names) :] for row in rows[1:])
    ):
        raise InputError(
            f"line {rows[0].line}: 0, 1, … may be a header or a point; give the columns names"
        )


def _assign(
    layout: Layout,
    free: list[Column],
    labelled: bool,
    headed: bool,
    coded: bool = False,
) -> None:
    """Choose the labels, if they are still to choose, and make features of all else that is no identifier.

    Where labels are optional they must be text or, if `coded`, a few whole numbers.
    """
    identifiers = [
        column
        for column in free
        if _identifies(column, column is free[0] and len(free) > 1, headed)
    ]
    if layout.label is None:
        others = [
            column
            for column in free
            if not (column in identifiers and column.is_distinct)
        ]
        if (
            len(others) == 1
            and labelled
            and len(free) > 1
            and free[-1] is not others[0]
            and free[-1].is_text
        ):
            others = free  # a class for each point
        if len(others) > 1 and (
            labelled or others[-1].is_text or (coded and others[-1].is_coded)
        ):
            layout.label = others[-1]
            layout.notes += (
                [Note("label-column", others[-1].title)]
                if others[-1].name or not labelled
                else []
            )
        elif labelled:
            raise InputError(
                "a column of numbers and a column of labels are needed, divided by commas, semicolons or tabs"
            )
    layout.notes += [
        Note("identifier", column.title)
        for column in identifiers
        if column is not layout.label
    ]
    layout.features = [
        column
        for column in free
        if column is not layout.label and column not in identifiers
    ]
    for column in layout.features:
        vague = column.name and _PERHAPS_IDENTIFIER.fullmatch(folded(column.name))
        if (vague and column.is_distinct) or (
            len(layout.features) > 1 and len(column.cells) > 3 and column.is_serial
        ):
            layout.notes.append(Note("perhaps-identifier", column.title))


def _match(layout: Layout, free: list[Column], wanted: Sequence[str]) -> None:
    """Take a model's features by name, or by position where the table or the model has no names."""
    given = {folded(column.name) for column in free}
    if given.issuperset(map(folded, wanted)) or (
        given != {""} and tuple(wanted) != default_names(len(wanted))
    ):
        layout.features = [_find(free, name, "the model's features") for name in wanted]
        rest = [column for column in free if column not in layout.features]
        layout.label = layout.label or _named_label(rest)
        layout.notes += [
            Note("unused", column.title)
            for column in rest
            if column is not layout.label
        ]
        return
    headed = given != {""}
    layout.label = layout.label or (
        _named_label(free) if len(free) > len(wanted) else None
    )
    _assign(
        layout,
        [column for column in free if column is not layout.label],
        labelled=False,
        headed=headed,
    )
    if layout.label is None and len(layout.features) == len(wanted) + 1:
        layout.label = layout.features.pop()
        layout.notes.append(Note("label-column", layout.label.title))
    if len(layout.features) != len(wanted):
        raise InputError(
            f"the table has {len(layout.features)} features, but the model has {len(wanted)}"
        )
    if misplaced := [
        c
        for c, name in zip(layout.features, wanted, strict=True)
        if c.name in wanted and c.name != name
    ]:
        raise InputError(
            f"{misplaced[0]} is out of place; name the columns {', '.join(wanted[:12])}"
        )
    layout.notes += [
        Note("by-position", ", ".join(column.title for column in layout.features))
    ] * headed


def _names(features: Sequence[Column]) -> tuple[str, ...]:
    names = [
        each.name or default
        for each, default in zip(features, default_names(len(features)), strict=True)
    ]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f"several columns are named {quoted(repeated[0])}; rename one, or --ignore it by its number"
        )
    return tuple(names)


def survey(
    sample: Sequence[Row],
    label: str | None,
    ignore: Sequence[str],
    features: Sequence[str] | None,
    labelled: bool | None,
) -> Layout:
    """The layout of a table that begins with `sample`, under the options of `read_table`."""
    known = {
        *LABEL_NAMES,
        *(
            folded(name)
            for name in (label, *(features or ()))
            if name and not is_numeral(name)
        ),
    }
    top, first = _top(sample, known) if sample else (None, 0)
    rows = [row for row in sample[first:] if not is_comment(row.cells)]
    if not rows:
        raise InputError("the table has no rows of data")
    layout = Layout(first, _columns(None if top is None else sample[top], rows))
    for title in sample[: first if top is None else top]:
        text = " ".join(" ".join(title.cells).split())
        if top is None and folded(text) in known:
            raise InputError(
                f"line {title.line}: the header {quoted(text)} has fewer cells than the rows below it"
            )
        layout.notes.append(Note("title", f"{title.line}: {text[:80]}"))
    if top is None:
        _refuse_numbered_header(rows)
        layout.notes.append(Note("no-header", str(rows[0].line)))

    ignored = [_find(layout.columns, name, "--ignore") for name in ignore]
    layout.notes += [Note("ignored", column.title) for column in ignored]
    kept = [column for column in layout.columns if column not in ignored]
    if label is not None:
        layout.label = _find(kept, label, "--label")
    elif features is None:
        layout.label = _named_label(kept)
    if layout.label and not labelled and not any(layout.label.cells):
        layout.label = None
    layout.empty = [
        column
        for column in kept
        if not any(column.cells) and column is not layout.label
    ]
    layout.notes += [
        Note("empty-column", column.name) for column in layout.empty if column.name
    ]
    free = [
        column for column in kept if any(column.cells) and column is not layout.label
    ]
    if features is None:
        _assign(
            layout, free, bool(labelled), headed=top is not None, coded=labelled is None
        )
    else:
        _match(layout, free, features)
    if not layout.features:
        raise InputError(
            "no column is left to be a feature, besides the labels and any that identify the rows"
        )
    if len(layout.features) > limits.COLUMNS:
        raise InputError(f"the table has more than {limits.COLUMNS:,} columns")
    layout.names = _names(layout.features) if features is None else tuple(features)
    return layout
