"""Points from Python: lists, numpy arrays, data frames and sympy matrices."""

import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrec import limits
from exactrec.errors import InputError, quoted, refuse_over
from exactrec.exact.matrix import SAFE, Matrix, integers, magnitude
from exactrec.exact.problems import Dataset, Note, Style
from exactrec.files.cells import CellError, NumberReader
from exactrec.files.columns import default_names, names_identifier
from exactrec.files.decimals import (
    BLOCK,
    Ratio,
    Stack,
    exact_ratio,
    from_floats,
    from_ratios,
)
from exactrec.files.labels import limit_classes, positive_class, spelling
from exactrec.files.text import naming

Array = NDArray[Any]

_EXACT_IN_FLOAT = 2**53  # Every integer below this is a float exactly.
_NO_VALUE = ("None", "nan", "<NA>", "NaT")  # how Python and pandas print a gap


def _is_sequence(value: Any) -> bool:
    """Whether a value holds items in order, as a list, an array or a matrix does."""
    if isinstance(value, str | bytes | Mapping | Set):
        return False
    has_items = isinstance(value, Iterable) or hasattr(value, "tolist")
    return has_items and getattr(value, "ndim", 1) > 0


def _fits_floats(column: Array) -> bool:
    """Whether a column keeps its values when it becomes float64."""
    small_integers = column.dtype.kind in "iub" and magnitude(column) < _EXACT_IN_FLOAT
    return small_integers or column.dtype == np.float64


def _from_frame(frame: Any) -> Array:
    """A frame's cells, in one type of number only where that changes none of them."""
    if len(set(map(str, frame.dtypes))) == 1:
        return np.asarray(frame)
    columns = [np.asarray(frame[name]) for name in frame.columns]
    if all(map(_fits_floats, columns)):
        return np.stack(columns, axis=1)
    return np.array([list(column) for column in columns], dtype=object).T


def _from_lists(points: Any) -> Array:
    """An array of the objects in some rows. A bare number is a row of one."""
    rows = []
    for point in points:
        is_row = type(point) in (list, tuple) or _is_sequence(point)
        rows.append(list(point) if is_row else [point])
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"point {len(rows)} has {len(rows[-1])} coordinates, "
                f"but point 1 has {len(rows[0])}"
            )
    cells = np.fromiter((cell for row in rows for cell in row), object)
    return cells.reshape(len(rows), -1) if cells.size else cells


def _limit(height: int, width: int) -> None:
    refuse_over(height, limits.ROWS, "the table", "rows")
    refuse_over(width, limits.COLUMNS, "the table", "columns")
    refuse_over(height * width, limits.CELLS, "the table", "numbers")


def _narrowed(array: Array) -> Array:
    """An array of objects as integers or as floats, if that changes no value."""
    types = set(map(type, array.flat))
    if types <= {int, bool}:
        return integers(array)
    large = (type(x) is int and abs(x) >= _EXACT_IN_FLOAT for x in array.flat)
    if types <= {int, float, np.float64} and not (int in types and any(large)):
        return array.astype(np.float64)
    return array


def _array(points: Any) -> Array:
    """The points as rows of an array, of a numeric type where that loses nothing."""
    if np.ma.isMaskedArray(points) and points.mask.any():
        raise InputError("some values are masked")
    if hasattr(points, "columns"):
        array = _from_frame(points)
    elif not _is_sequence(points):
        raise InputError(f"{quoted(points)} is not a list, an array or a data frame")
    elif hasattr(points, "toarray"):  # A sparse matrix may be far too large to fill.
        _limit(*points.shape)
        array = points.toarray()
    elif hasattr(points, "__array__"):
        array = np.asarray(points)
    else:
        array = _from_lists(points)
    if array.dtype == object and array.ndim == 1:  # Its items may be rows.
        array = _from_lists(array)
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(
            "there must be a row of numbers for each point, "
            f"but the shape is {array.shape}"
        )
    array = array.reshape(len(array), -1)
    _limit(*array.shape)
    return _narrowed(array) if array.dtype == object else array


def _blocks(array: Array) -> list[tuple[Array, CellError]]:
    """Some rows at a time, each block with the maker of errors about its cells."""
    width = array.shape[1]
    step = max(BLOCK // width, 1)

    def refuse(first: int, index: int, cause: str) -> InputError:
        row, column = divmod(first * width + index, width)
        return InputError(f"point {row + 1}, coordinate {column + 1}: {cause}")

    return [
        (array[first : first + step], partial(refuse, first))
        for first in range(0, len(array), step)
    ]


def _from_text(array: Array, reader: NumberReader) -> tuple[Matrix, Style]:
    """The numbers that the cells of an array spell."""
    for block, refuse in _blocks(array):
        cells = block.astype(str) if block.dtype.kind == "f" else block
        reader.add(cells.ravel().tolist(), refuse)
    return reader.finish()


def _from_objects(array: Array) -> tuple[Matrix, Style]:
    """Numbers of any types, made exact one by one."""
    stack = Stack()
    for block, refuse in _blocks(array):
        ratios: list[Ratio] = []
        try:
            for cell in block.flat:
                value = bool(cell) if isinstance(cell, np.bool_) else cell
                ratios.append(exact_ratio(value))
        except InputError as error:
            raise refuse(len(ratios), error.cause) from None
        stack.add(from_ratios(ratios, block.shape[1]))

    # A key writes decimals if some number was given as one, and none as a fraction.
    rationals = [cell for cell in array.flat if isinstance(cell, numbers.Rational)]
    divided = any(cell.denominator != 1 for cell in rationals)
    slashed = any(isinstance(cell, str) and "/" in cell for cell in array.flat)
    decimal = len(rationals) < array.size and not (divided or slashed)
    return stack.matrix(), "decimal" if decimal else "fraction"


def _matrix(given: Any) -> tuple[Matrix, Style]:
    """The exact points, and whether a key should write them as decimals."""
    if isinstance(given, Matrix):
        return given, "fraction"
    array = _array(given)
    height, width = array.shape
    if array.dtype.kind in "iub":  # integers, signed or not, and booleans
        kind = np.int64 if magnitude(array) < SAFE else object
        ones = np.ones(height, np.int64)
        return Matrix(array.astype(kind, order="C"), ones), "fraction"
    if array.dtype == np.float64 and np.isfinite(array).all():
        points = from_floats(array)
        return points, "decimal" if (points.denominators != 1).any() else "fraction"
    # A float32 goes by its own shortest spelling, not that of the equal float64.
    if array.dtype.kind == "f":
        return _from_text(array, NumberReader(width, decimal="point"))
    if all(isinstance(cell, str) for cell in array.flat):
        advice = "give numbers in place of text"
        return _from_text(array, NumberReader(width, advice=advice))
    return _from_objects(array)


def _labels(given: Any) -> tuple[str, ...]:
    """Each point's label as text. Those spelled alike, as 1 and "1.0" are, are one."""
    if not _is_sequence(given):
        raise InputError(
            f"{quoted(given)} is neither a label for each point "
            "nor a column of the points"
        )
    if hasattr(given, "__array__"):
        array = np.asarray(given)
        is_column = array.ndim == 2 and array.shape[1] == 1
        given = (array[:, 0] if is_column else array).tolist()
    values = list(given)
    try:
        spelled = {value: spelling(value) for value in dict.fromkeys(values)}
    except TypeError:
        raise InputError("each point must have one label, a number or text") from None
    for value, text in spelled.items():
        if not text or (text in _NO_VALUE and not isinstance(value, str)):
            # A gap such as NaN equals nothing, so it is found by its identity.
            point = list(map(id, values)).index(id(value)) + 1
            raise InputError(f"point {point} has no label ({quoted(value)})")
    classes = list(dict.fromkeys(spelled.values()))
    limit_classes(classes, "the labels must be classes, not measurements")
    return tuple(map(spelled.__getitem__, values))


def _columns(
    frame: Any, labels: Any, features: Sequence[str] | None
) -> tuple[Any, Any, Sequence[str] | None]:
    """A frame's points, its labels if a column is named, and its features' names."""
    columns = {str(name): name for name in frame.columns}
    if len(columns) < len(frame.columns):
        raise InputError("points: several columns have the same name")
    if isinstance(labels, str):
        if labels not in columns:
            raise InputError(f"labels: there is no column {quoted(labels)}")
        labels = frame[columns.pop(labels)]

    # Names choose among the columns, unless they are just x1, x2, … or the frame's
    # own are just 0, 1, …. Then the columns are taken in order.
    named = any(isinstance(name, str) for name in columns.values())
    missing = [name for name in features or () if name not in columns]
    if features is None:
        features = list(columns) if named else None
    elif not missing:
        columns = {name: columns[name] for name in features}
    elif named and tuple(features) != default_names(len(features)):
        raise InputError(f"points: there is no column {quoted(missing[0])}")
    chosen = list(columns.values())
    return frame if chosen == list(frame.columns) else frame[chosen], labels, features


def dataset(
    points: Any,
    labels: Any = None,
    *,
    positive: Any = None,
    features: Sequence[str] | None = None,
) -> Dataset:
    """Hold points and labels exactly.

    A flat list is one feature, and a float means its shortest decimal spelling.
    `features` names the columns of an array, or chooses those of a data frame, where
    `labels` may name a column too.

    >>> from sympy import Rational
    >>> data = dataset([0.1, Rational(1, 3)], ["no", "yes"])
    >>> list(data.points), data.positive
    ([(1/10,), (1/3,)], 'yes')
    """
    as_it_is = labels is None and positive is None
    if as_it_is and isinstance(points, Dataset) and features in (None, points.features):
        return points
    notes = []
    if hasattr(points, "columns"):
        points, labels, features = _columns(points, labels, features)
        notes = [
            Note("named-identifier", name)
            for name in features or ()
            if names_identifier(name)
        ]
    with naming("points"):
        matrix, style = _matrix(points)
    with naming("labels"):
        spelled = _labels(() if labels is None else labels)
    if labels is not None and len(spelled) != len(matrix):
        raise InputError(f"there are {len(matrix)} points but {len(spelled)} labels")
    names = default_names(matrix.width) if features is None else features
    if not hasattr(names, "__iter__"):
        raise InputError(f"features: {quoted(names)} is not a list of names")
    return Dataset(
        features=tuple(map(str, names)),
        points=matrix,
        labels=spelled,
        positive=positive_class(list(dict.fromkeys(spelled)), positive),
        style=style,
        notes=tuple(notes),
    )
