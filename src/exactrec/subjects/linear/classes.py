"""The classes that a recogniser tells apart, and the rows that it cannot."""

import numpy as np

from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.problems import Dataset


def rest_of(positive: str) -> str:
    """The name of all other classes together."""
    return f"not {positive}"


def class_names(data: Dataset) -> tuple[str, ...]:
    """The positive class and the rest or, where there is no positive class, every class."""
    others = [label for label in data.classes if label != data.positive]
    if data.positive is None or not others:
        return data.classes
    return data.positive, others[0] if len(others) == 1 else rest_of(data.positive)


def class_codes(data: Dataset) -> Integers:
    """Each row's index into `class_names`."""
    return (
        data.codes
        if data.positive is None or len(data.classes) < 2
        else (1 - data.signs) // 2
    )


def first_twins(points: Matrix) -> Integers:
    """For each row, the first row that is the same point."""
    whole = points.with_ones()
    lowest = whole // np.gcd.reduce(whole, axis=1)[:, None]
    first: dict[tuple[int, ...], int] = {}
    return np.array(
        [
            first.setdefault(tuple(row), index)
            for index, row in enumerate(lowest.tolist())
        ]
    )


def mixed_groups(twins: Integers, codes: Integers) -> list[list[int]]:
    """The groups of twins that hold more than one class, in order of their first rows."""
    groups: dict[int, list[int]] = {
        first: [] for first in np.unique(twins[codes != codes[twins]]).tolist()
    }
    for row in np.flatnonzero(np.isin(twins, list(groups))).tolist():
        groups[int(twins[row])].append(row)
    return list(groups.values())
