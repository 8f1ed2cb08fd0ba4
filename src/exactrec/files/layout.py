"""The part that each column of a table plays, judged from its first rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from exactrec import limits
from exactrec.errors import InputError, on_line, quoted, refuse_over
from exactrec.exact.problems import Note
from exactrec.files import header, roles
from exactrec.files.cells import is_numeral
from exactrec.files.columns import ORDINATE, Column, default_names, find
from exactrec.files.labels import folded
from exactrec.files.sheets import FileRow
from exactrec.files.text import naming


@dataclass(frozen=True)
class TableRequest:
    """What is known of a table before it is read. See `read_table`."""

    label: str | None
    ignore: Sequence[str]
    keep: Sequence[str]
    features: Sequence[str] | None
    labelled: bool | None
    header: bool | None
    declared: bool  # whether the format says what the columns are
    declared_label: int | None

    @property
    def known(self) -> set[str]:
        """Names that the table is expected to have."""
        names = (self.label, *(self.features or ()))
        return {folded(name) for name in names if name and not is_numeral(name)}


@dataclass
class TableLayout:
    """How to read the rows from `first` on."""

    first: int  # the index, in the sample, of the first row of data
    columns: list[Column]
    features: list[Column] = field(default_factory=list)
    label: Column | None = None
    # Columns that hold nothing in the sample, and must hold nothing below it.
    empty: list[Column] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def note(self, code: str, columns: Sequence[Column]) -> None:
        """Tell the user the same thing about each of the columns."""
        self.notes += [Note(code, column.title) for column in columns]

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the features."""
        defaults = zip(self.features, default_names(len(self.features)), strict=True)
        names = tuple(column.name or default for column, default in defaults)
        name, count = Counter(names).most_common(1)[0]
        if count > 1:
            raise InputError(
                f"several columns are named {quoted(name)}; "
                "rename one, or --ignore it by its number"
            )
        return names


def _columns(top: FileRow | None, rows: Sequence[FileRow]) -> list[Column]:
    """As many columns as the header has, or as most rows have."""
    lengths = Counter(
        max(index for index, cell in enumerate(row.cells) if cell) + 1 for row in rows
    )
    names = list(top.cells) if top else [""] * lengths.most_common(1)[0][0]
    while top and not names[-1] and len(names) > max(lengths):
        names.pop()
    # A few columns may be labels and ids, which the limit does not count.
    refuse_over(len(names) - 10, limits.COLUMNS, "the table", "columns")
    names[0] = names[0].removeprefix("# ")
    return [
        Column(at, " ".join(name.split()), [row.cell(at) for row in rows])
        for at, name in enumerate(names)
    ]


def _without(columns: Sequence[Column], *unwanted: Column | None) -> list[Column]:
    return [column for column in columns if column not in unwanted]


def _outline(sample: Sequence[FileRow], request: TableRequest) -> TableLayout:
    """The titles, the header and the columns."""
    top, first = None, 0
    if sample and not request.declared:
        top, first = header.find_top(sample, request.known)
    if request.header and top is None:
        top, first = first, first + 1
    elif request.header is False and top is not None:
        first = top
        top = None
    rows = [row for row in sample[first:] if not header.is_comment(row.cells)]
    if not rows:
        raise InputError("the table has no rows of data")
    layout = TableLayout(first, _columns(None if top is None else sample[top], rows))
    for title in sample[: first if top is None else top]:
        text = " ".join(" ".join(title.cells).split())
        if top is None and header.is_known(text, request.known):
            raise on_line(
                title.line,
                f"the header {quoted(text)} has fewer cells than the rows below it",
            )
        layout.notes.append(Note("title", f"{title.line}: {text[:80]}"))
    if top is None and request.header is None:
        header.refuse_numeric_header(rows)
        layout.notes.append(Note("no-header", str(rows[0].line)))
    return layout


def _choose_label(
    layout: TableLayout, columns: list[Column], labelled: bool | None
) -> None:
    """Choose the labels by what the columns hold, and note any choice that matters."""
    if len(columns) > 1 and labelled:
        layout.label = roles.needed_label(columns)
    elif len(columns) > 1:
        layout.label = roles.optional_label(columns, coded=labelled is None)
    elif labelled:
        raise InputError(
            "a column of numbers and a column of labels are needed, "
            "divided by commas, semicolons, tabs or spaces"
        )
    label = layout.label
    if label and label is not columns[-1]:
        layout.note("label-by-content", [label])
    elif label and (label.name or not labelled) and not label.is_named(ORDINATE):
        layout.note("label-column", [label])


def _assign(
    layout: TableLayout, free: list[Column], kept: list[Column], labelled: bool | None
) -> None:
    """Choose the labels if need be, and make features of all else but identifiers."""
    identifiers = [
        column
        for column in _without(free, *kept)
        if roles.identifies(column, free, layout.columns)
    ]
    if layout.label is None:
        # An identifier may yet be the labels, unless each of its cells is different.
        others = [
            column
            for column in free
            if not (column in identifiers and column.is_distinct)
        ]
        if labelled and len(others) == 1 and free[-1].is_text:
            others = free  # a class for each point
        candidates = _without(others, *kept)
        if len(candidates) == 1 < len(others) and labelled:
            layout.label = candidates[0]
        else:
            _choose_label(layout, candidates, labelled)
        if layout.label and free[0] in identifiers:
            roles.refuse_named_points(free[0], layout.label)
    rest = _without(free, layout.label)
    layout.note("identifier", [column for column in rest if column in identifiers])
    layout.features = _without(rest, *identifiers)


def _match(layout: TableLayout, free: list[Column], wanted: Sequence[str]) -> None:
    """Take a model's features by name, or by position where either has no names."""
    given = {folded(column.name) for column in free}
    headed = given != {""}
    if given.issuperset(map(folded, wanted)) or (
        headed and tuple(wanted) != default_names(len(wanted))
    ):
        with naming("the model's features"):
            layout.features = [find(free, name, None) for name in wanted]
        rest = _without(free, *layout.features)
        ordinate = next((column for column in rest if column.is_named(ORDINATE)), None)
        layout.label = layout.label or roles.named_label(rest) or ordinate
        layout.note("unused", _without(rest, layout.label))
        return

    # By position, the features are what the labels and the identifiers leave.
    if len(free) > len(wanted):
        layout.label = layout.label or roles.named_label(free)
    _assign(layout, _without(free, layout.label), [], labelled=False)
    if layout.label is None and len(layout.features) == len(wanted) + 1:
        _choose_label(layout, layout.features, labelled=True)
        layout.features = _without(layout.features, layout.label)
    if len(layout.features) != len(wanted):
        raise InputError(
            f"the table has {len(layout.features)} features, "
            f"but the model has {len(wanted)}"
        )
    for column, name in zip(layout.features, wanted, strict=True):
        if column.name in wanted and column.name != name:
            listed = ", ".join(wanted[:12])
            raise InputError(f"{column} is out of place; name the columns {listed}")
    if headed:
        titles = ", ".join(column.title for column in layout.features)
        layout.notes.append(Note("by-position", titles))


def _stated_label(
    columns: list[Column], kept: list[Column], request: TableRequest
) -> Column | None:
    """The labels as the user names them, or the format, or else their own header."""
    if request.label is not None:
        return find(columns, request.label, "label")
    if request.declared_label:
        by_number = {column.index + 1: column for column in columns}
        return by_number.get(request.declared_label)
    if request.features is None:
        return roles.named_label(_without(columns, *kept))
    return None


def survey(sample: Sequence[FileRow], request: TableRequest) -> TableLayout:
    """The layout of a table that begins with `sample`."""
    layout = _outline(sample, request)

    # First come the columns that the user or the format names.
    ignored = [find(layout.columns, name, "ignore") for name in request.ignore]
    layout.note("ignored", ignored)
    columns = _without(layout.columns, *ignored)
    kept = [find(columns, name, "feature") for name in request.keep]
    layout.label = _stated_label(columns, kept, request)
    if layout.label and not request.labelled and not any(layout.label.cells):
        layout.label = None

    # The others are judged by their names and cells.
    rest = _without(columns, layout.label)
    layout.empty = [column for column in rest if not any(column.cells)]
    layout.note("empty-column", [column for column in layout.empty if column.name])
    free = [column for column in rest if any(column.cells)]
    if request.features is None:
        _assign(layout, free, kept, request.labelled)
    else:
        _match(layout, free, request.features)

    # What is left must be fit to be features.
    if not layout.features:
        raise InputError(
            "no column is left to be a feature, besides the labels and any that "
            "identify the rows; --feature makes one of those a feature"
        )
    refuse_over(len(layout.features), limits.COLUMNS, "the table", "columns")
    for column in layout.features:
        roles.refuse_text(column)
        if not (request.declared or request.features or column in kept):
            roles.refuse_doubtful(column, layout.features)
    return layout
