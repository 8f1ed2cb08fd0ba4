"""Points from Python: lists, numpy arrays, data frames and sympy matrices."""

import numbers
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import SAFE, Integers, Matrix, integers, magnitude
from exactrec.exact.numbers import exact
from exactrec.exact.problems import Dataset, Note, Style
from exactrec.files.cells import NumberReader
from exactrec.files.columns import default_names, names_identifier
from exactrec.files.decimals import BLOCK, Stack, from_floats, from_fractions
from exactrec.files.labels import limit_classes, positive_class, spelling

Array = NDArray[Any]

_EXACT_IN_FLOAT = 2**53


def _is_sequence(value: Any) -> bool:
    unordered = isinstance(value, str | bytes | Mapping | Set)
    return (
        not unordered
        and (isinstance(value, Iterable) or hasattr(value, "tolist"))
        and getattr(value, "ndim", 1) > 0
    )


def _listed(values: Any) -> list[Any]:
    return list(values) if _is_sequence(values) else [values]


def _from_frame(frame: Any) -> Array:
    """A frame's cells, in one type of number only where that changes none of them."""
    array = np.asarray(frame)
    if len(set(map(str, frame.dtypes))) == 1:
        return array
    columns = [np.asarray(frame[name]) for name in frame.columns]
    if all(
        column.dtype == np.float64
        or (column.dtype.kind in "iub" and magnitude(column) < _EXACT_IN_FLOAT)
        for column in columns
    ):
        return np.stack(columns, axis=1)
    return np.array([list(column) for column in columns], dtype=object).T


def _from_lists(points: Any) -> Array:
    rows = [row if type(row) in (list, tuple) else _listed(row) for row in points]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"points: point {number} has {len(row)} coordinates, "
                f"but point 1 has {len(rows[0])}"
            )
    cells = (cell for row in rows for cell in row)
    return np.fromiter(cells, object).reshape(len(rows), len(rows[0]) if rows else 0)


def _array(points: Any) -> Array:
    """The points as rows of an array, of a numeric type where that loses nothing."""
    if not _is_sequence(points) and not hasattr(points, "columns"):
        raise InputError(
            f"points: {quoted(points)} is not a list, an array or a data frame"
        )
    if np.ma.isMaskedArray(points) and points.mask.any():
        raise InputError("points: some values are masked")
    if hasattr(points, "columns"):
        array = _from_frame(points)
    elif hasattr(points, "toarray"):
        _limit(*points.shape)
        array = points.toarray()
    else:
        array = (
            np.asarray(points) if hasattr(points, "__array__") else _from_lists(points)
        )
    if array.dtype == object and array.ndim == 1:
        array = _from_lists(array)
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(
            f"points: there must be a row of numbers for each point, "
            f"but the shape is {array.shape}"
        )
    array = array.reshape(len(array), -1)
    _limit(*array.shape)
    return _narrowed(array) if array.dtype == object else array


def _limit(height: int, width: int) -> None:
    if height > limits.ROWS or width > limits.COLUMNS or height * width > limits.CELLS:
        raise InputError(
            f"points: {height:,}×{width:,} is past the limits of {limits.ROWS:,} "
            f"rows, {limits.COLUMNS:,} columns and {limits.CELLS:,} numbers"
        )


def _narrowed(array: Array) -> Array:
    types = set(map(type, array.flat))
    if types <= {int, bool}:
        return integers(array)
    if types <= {int, float, np.float64} and (
        int not in types
        or all(type(x) is not int or abs(x) < _EXACT_IN_FLOAT for x in array.flat)
    ):
        return array.astype(np.float64)
    return array


def _place(width: int, first: int = 0) -> Callable[[int], str]:
    return lambda index: (
        f"points: point {first + index // width + 1}, coordinate {index % width + 1}"
    )


def _one_by_one(block: Array, place: Callable[[int], str]) -> Matrix:
    values: list[Rational] = []
    try:
        for value in block.flat:
            values.append(exact(bool(value) if isinstance(value, np.bool_) else value))
    except InputError as error:
        raise InputError(f"{place(len(values))}: {error}") from None
    return from_fractions(values, block.shape[1])


def _matrix(given: Any) -> tuple[Matrix, Style]:
    """The exact points, and whether a key should write them as decimals."""
    if isinstance(given, Matrix):
        return given, "fraction"
    array = _array(given)
    height, width = array.shape
    if array.dtype.kind in "iub":
        kind = np.int64 if magnitude(array) < SAFE else object
        ones = np.ones(height, np.int64)
        return Matrix(array.astype(kind, order="C"), ones), "fraction"
    if array.dtype == np.float64 and np.isfinite(array).all():
        points = from_floats(array)
        return points, "decimal" if (points.denominators != 1).any() else "fraction"
    step = max(BLOCK // width, 1)
    blocks = [
        (array[first : first + step], _place(width, first))
        for first in range(0, height, step)
    ]
    # A float32 goes by its own shortest spelling, not that of the equal float64.
    if array.dtype.kind == "f":
        reader = NumberReader(width, decimal="point")
        for block, place in blocks:
            reader.add(block.astype(str).ravel().tolist(), place)
        return reader.finish()
    if all(isinstance(cell, str) for cell in array.flat):
        reader = NumberReader(width, advice="give numbers in place of text")
        for block, place in blocks:
            reader.add(block.ravel().tolist(), place)
        return reader.finish()
    stack = Stack()
    for block, place in blocks:
        stack.add(_one_by_one(block, place))
    divided = any(
        cell.denominator != 1
        if isinstance(cell, numbers.Rational)
        else "/" in str(cell)
        for cell in array.flat
    )
    rational = all(isinstance(cell, numbers.Rational) for cell in array.flat)
    return stack.matrix(), "fraction" if divided or rational else "decimal"


def _distinct(given: Any) -> tuple[list[Any], Integers]:
    """The distinct labels as they first appear, and each point's index in them."""
    if hasattr(given, "__array__"):
        array = np.asarray(given)
        array = array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array
        if array.ndim == 1 and array.dtype.kind in "iub" and magnitude(array) < 128:
            # Small integers fit in bytes, which are quick to search.
            raw, index = array.astype(np.uint8), np.zeros(256, np.int64)
            firsts = sorted(
                map(raw.tobytes().index, np.bincount(raw).nonzero()[0].tolist())
            )
            index[raw[firsts]] = range(len(firsts))
            return array[firsts].tolist(), index.take(raw)
        given = array.tolist()
    given, codes = list(given), defaultdict[Any, int](count().__next__)
    try:
        found = np.fromiter(map(codes.__getitem__, given), np.int64)
    except TypeError:
        raise InputError(
            "labels: each point must have one label, a number or text"
        ) from None
    return list(codes), found


def _labels(given: Any) -> tuple[list[str], Integers]:
    """The classes as text, and each point's index among them."""
    if not _is_sequence(given):
        raise InputError(
            f"labels: {quoted(given)} is neither a label for each point "
            "nor a column of the points"
        )
    values, codes = _distinct(given)
    spelled = list(map(spelling, values))
    for code, (value, text) in enumerate(zip(values, spelled, strict=True)):
        if not text or (
            not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT")
        ):
            point = (codes == code).argmax() + 1
            raise InputError(f"labels: point {point} has no label ({quoted(value)})")
    classes = list(dict.fromkeys(spelled))
    limit_classes(classes, "the labels must be classes, not measurements")
    if len(classes) < len(values):
        codes = np.array([classes.index(text) for text in spelled])[codes]
    return classes, codes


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
    named = any(isinstance(name, str) for name in columns.values())
    if features is not None and set(features) <= set(columns):
        columns = {name: columns[name] for name in features}
    elif (
        features is not None
        and named
        and tuple(features) != default_names(len(features))
    ):
        missing = next(name for name in features if name not in columns)
        raise InputError(f"points: there is no column {quoted(missing)}")
    elif features is None and named:
        features = list(columns)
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
    matrix, style = _matrix(points)
    classes, codes = ([], np.zeros(0, np.int64)) if labels is None else _labels(labels)
    if labels is not None and len(codes) != len(matrix):
        raise InputError(f"there are {len(matrix)} points but {len(codes)} labels")
    names = (
        default_names(matrix.width) if features is None else tuple(map(str, features))
    )
    return Dataset.coded(
        classes,
        codes,
        features=names,
        points=matrix,
        positive=positive_class(classes, positive),
        style=style,
        notes=tuple(notes),
    )
