"""Which column holds the labels, and which only identify the rows.

A choice is made only where names and cells plainly point one way. Otherwise the table
is refused, with the option that settles it.
"""

import re
from collections.abc import Sequence

from exactrec.errors import InputError, quoted
from exactrec.files.cells import complaint
from exactrec.files.columns import (
    ABSCISSA,
    COORDINATE,
    COUNTER,
    LABEL,
    NUMBERED,
    ORDINATE,
    PERHAPS_IDENTIFIER,
    PERHAPS_LABEL,
    WEAK_LABEL,
    Column,
    Likeness,
    names_identifier,
)

_FEW = 3  # rows in which anything may be a coincidence
_BY_HAND = 8  # rows of an example that is worked by hand


def _rivals(first: Column, second: Column) -> InputError:
    return InputError(
        f"{first} and {second} may both be the labels; choose with "
        f"--label {first.argument} or --label {second.argument}"
    )


def named_label(columns: Sequence[Column]) -> Column | None:
    """The column that is called `label`, `class` or the like."""
    found = [column for column in columns if column.is_named(LABEL)]
    if len(found) > 1:
        raise _rivals(*found[:2])
    if not found:
        return None
    # A `label` may be a point's name, and a `target` a measurement.
    label, last = found[0], columns[-1]
    unlike = label.is_distinct and len(label.cells) > _FEW and label is not last
    if unlike and last.likeness >= Likeness.CODES and not last.is_named(COORDINATE):
        raise _rivals(label, last)
    return label


def _uncoordinated(columns: Sequence[Column]) -> list[Column]:
    """The columns that are not named as coordinates. Beside a lone x, y is one."""
    plane = sum(column.is_named(ABSCISSA) for column in columns) == 1
    return [
        column
        for column in columns
        if not column.is_named(COORDINATE)
        and not (plane and len(columns) > 2 and column.is_named(ORDINATE))
    ]


def _worded(columns: Sequence[Column]) -> list[Column]:
    """The columns that hold words."""
    return [column for column in columns if column.likeness == Likeness.WORDS]


def _hinted(columns: Sequence[Column], last: Column) -> list[Column]:
    """The columns whose names suggest labels, and whose cells agree."""
    return [
        column
        for column in columns
        if column.is_named(PERHAPS_LABEL)
        and not _is_outweighed(column, last)
        and column.likeness >= (Likeness.BITS if column.is_distinct else Likeness.CODES)
    ]


def _is_output(column: Column, columns: Sequence[Column]) -> bool:
    """Whether the other columns are the inputs of a whole truth table."""
    if len(columns) < 3 or not all(other.is_two_valued for other in columns):
        return False
    inputs = [other.cells for other in columns if other is not column]
    return len(set(zip(*inputs, strict=True))) == 1 << len(inputs) == len(column.cells)


def _is_outweighed(column: Column, last: Column) -> bool:
    """Whether its name, a lone t, d or y, is too weak against a last column of labels.

    Textbooks call the labels y, so that name counts where it comes first, and wherever
    the last column has a word for its name and looks no more like labels.
    """
    plain = last.is_two_valued and not last.is_named(NUMBERED) and column is not last
    if column.is_named(ORDINATE):
        lettered = column.index > 0 and len(last.name) == 1
        return plain and (lettered or last.likeness > column.likeness)
    return plain and column.is_named(WEAK_LABEL)


def optional_label(columns: Sequence[Column], coded: bool) -> Column | None:
    """The labels of a table that may have none: words or, if `coded`, numbers too."""
    found = _worded(columns)
    if coded and not found:
        # Numbers are labels under a suggestive name, or last, or first with no name.
        first, last, others = columns[0], columns[-1], _uncoordinated(columns)
        found = [column for column in _hinted(others, last) if not column.is_distinct]
        if not found and last.is_coded and not last.is_named(ABSCISSA):
            return last
        numbered = [column for column in others if column.is_coded]
        if not found and numbered == [first] and not first.name:
            return first
    return found[-1] if found else None


def _candidates(columns: Sequence[Column]) -> list[Column]:
    """The columns that may hold labels. Coordinates do only where no other can."""
    last, others = columns[-1], _uncoordinated(columns)
    words = _worded(columns)
    if not words and not any(column.likeness for column in others):
        axes = [
            column
            for column in columns
            if column.is_named(ABSCISSA) or column.is_named(ORDINATE)
        ]
        return [column for column in columns if column not in axes] or [last]
    # A last column c or z may be labels, as x2 may not, unless a name points elsewhere.
    lettered = len(last.name) == 1 and (len(columns) > 2 or not last.is_named(ABSCISSA))
    if lettered and not _hinted(others, last):
        others.append(last)
    return [column for column in columns if column in words or column in others]


def needed_label(columns: Sequence[Column]) -> Column:
    """The labels of a table that must have some, where no name declares them."""
    last, pool = columns[-1], _candidates(columns)
    # The last column is the output of a truth table such as p, q, r.
    lettered = all(len(column.name) == 1 for column in columns[:-1])
    if lettered and not last.is_named(NUMBERED) and _is_output(last, columns):
        return last

    # By custom the labels come last, and there words or a suggestive name settle it.
    customary = last in pool and last.likeness >= Likeness.POSSIBLE
    coded = [column for column in pool if column.likeness >= Likeness.CODES]
    if len(coded) > 1 and last.is_text and last.is_distinct and len(last.cells) > _FEW:
        raise _rivals(coded[0], last)  # the last may hold the points' names
    if last.likeness == Likeness.WORDS or (customary and last.is_named(PERHAPS_LABEL)):
        return last

    # The last column yields to a suggestive name or to words, unless it is as likely.
    favourites = _hinted(pool, last) or _worded(pool)
    if favourites and customary and last.likeness >= Likeness.CODES:
        favourites.append(last)
    if len(favourites) > 1:
        raise _rivals(*favourites[:2])
    if favourites:
        return favourites[0]
    return _label_by_numbers(columns, pool, customary)


def _label_by_numbers(
    columns: Sequence[Column], pool: list[Column], customary: bool
) -> Column:
    """The labels among a `pool` of numbers. If `customary`, the last may be them."""
    last = columns[-1]
    # The last is in doubt if the first looks more like labels than any other does.
    best = max(pool, key=lambda column: column.likeness)
    equals = [column for column in pool if column.likeness == best.likeness]
    leading = equals == [columns[0]]
    if customary:
        contested = len(columns) > 2 or last.likeness < Likeness.CODES
        if leading and contested and best.likeness >= Likeness.BITS:
            raise _rivals(best, last)
        # So it is if the first column is a function of the rest, and the last is not.
        outputs = [
            column for column in (columns[0], last) if _is_output(column, columns)
        ]
        if last.name and outputs == [columns[0]]:
            raise _rivals(columns[0], last)
        return last

    # The last is a feature, so one other column must stand out.
    coded = [column for column in pool if column.likeness >= Likeness.CODES]
    least = max(last.likeness, Likeness.POSSIBLE)
    if best.likeness >= least and (leading or coded == [best]):
        return best
    raise InputError(
        f"{last} looks like a feature, with {quoted(last.cells[0])}, and no other "
        "plainly holds the labels; name their column with --label, or give "
        "--transpose if each point is a column"
    )


def _counts_rows(column: Column) -> bool:
    """Whether it runs 1, 2, 3, 4 or from 0, under no name or a letter such as n."""
    unnamed = not column.name and column.index == 0
    serial = len(column.cells) > _FEW and column.counts_from in (0, 1)
    return serial and (unnamed or column.is_named(COUNTER))


def _is_counter(column: Column, table: Sequence[Column]) -> bool:
    """Whether a column n or i plainly counts the rows, as it does not beside m or j."""
    lettered = any(len(other.name) == 1 for other in table[column.index + 1 : -1])
    axes = sum(
        other.is_named(COORDINATE) or other.is_named(ORDINATE) for other in table
    )
    plain = len(table) > 2 and (axes > 1 or not lettered)
    return plain and bool(column.name) and _counts_rows(column)


def identifies(
    column: Column, columns: Sequence[Column], table: Sequence[Column]
) -> bool:
    """Whether one of the free `columns` of a table only identifies the rows.

    Its name may say so, or else a vaguer name or the first place, and what it holds.
    """
    if names_identifier(column.name):
        return True
    if not column.is_distinct:
        return False
    leading = column is columns[0] and len(columns) > 1
    words = column.is_text and all(
        cell[:1].isalpha() or cell[:1] in "#(①②③④⑤⑥⑦⑧⑨⑩" for cell in column.cells
    )
    if any(other.name for other in table) and column.is_named(PERHAPS_IDENTIFIER):
        index = leading and not column.name and all(map(str.isdigit, column.cells))
        return words or index or column.counts_from is not None
    return leading and (words or _is_counter(column, table))


def refuse_named_points(first: Column, label: Column) -> None:
    """Where each point has a class of its own, the points' names may be the classes."""
    if first.is_text and label.is_distinct and label.likeness < Likeness.CODES:
        raise _rivals(first, label)


def refuse_text(column: Column) -> None:
    """Refuse a feature that holds no numbers."""
    cells = column.cells
    if column.is_text and len(cells) > 1 and not any(map(complaint, cells)):
        raise InputError(
            f"{column} holds text such as {quoted(cells[0])}, which is not a number; "
            f"leave it out with --ignore {column.argument}, "
            "or make it the labels with --label"
        )


def _is_small_example(others: Sequence[Column]) -> bool:
    """Whether features are the small numbers among which 1, 2, 3, 4 is no surprise.

    Several columns of measurements, or of 0 and 1, are likelier to have numbered rows.
    """
    places = "[0-9]" if len(others) == 1 else "5"
    form = re.compile(rf"[+-]?1?[0-9](?:[.,]{places})?")
    small = all(form.fullmatch(cell) for other in others for cell in other.cells)
    bits = len(others) > 1 and all(other.is_two_valued for other in others)
    return small and not bits and len(others[0].cells) <= _BY_HAND


def refuse_doubtful(column: Column, features: Sequence[Column]) -> None:
    """Refuse a feature that seems to be dates or, beside others, row numbers."""
    numbering = False
    if len(features) > 1 and column is features[0] and _counts_rows(column):
        numbering = bool(column.name) or not _is_small_example(features[1:])
    elif len(features) > 1 and column.name and column.is_named(PERHAPS_IDENTIFIER):
        numbering = column.is_distinct and all(map(str.isdigit, column.cells))
    if column.date:
        doubt = f"holds {quoted(column.date)}, which looks like a date"
    elif numbering and len(column.cells) > _FEW:
        doubt = f"may only number the rows ({', '.join(column.cells[:3])}, …)"
    else:
        return
    raise InputError(
        f"{column} {doubt}; leave it out with --ignore {column.argument}, "
        f"or take its numbers as they are with --feature {column.argument}"
    )
