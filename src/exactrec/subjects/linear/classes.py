"""The classes that a recogniser tells apart, and the rows that it cannot."""

import numpy as np

from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.problems import Dataset


def rest_of(positive: str) -> str:
    """The name of all other classes together."""
    return f"not {positive}"


def class_names(data: Dataset) -> tuple[str, ...]:
    """The positive class and the rest. Without a positive class, every class."""
    others = [label for label in data.classes if label != data.positive]
    if data.positive is None or not others:
        return data.classes
    return data.positive, others[0] if len(others) == 1 else rest_of(data.positive)


def class_codes(data: Dataset) -> Integers:
    """Each row's index into `class_names`."""
    if data.positive is None or len(data.classes) < 2:
        return data.codes
    return np.where(data.signs > 0, 0, 1)


def first_twins(points: Matrix) -> Integers:
    """For each row, the first row that is the same point."""
    # Equal points have equal integers once each row is in lowest terms.
    whole = points.with_ones()
    lowest = whole // np.gcd.reduce(whole, axis=1)[:, None]
    first: dict[tuple[int, ...], int] = {}
    rows = enumerate(map(tuple, lowest.tolist()))
    return np.array([first.setdefault(point, row) for row, point in rows])


def mixed_groups(twins: Integers, codes: Integers) -> list[list[int]]:
    """The groups of twins that hold several classes, in order of their first rows."""
    mixed = twins[codes != codes[twins]]
    groups: dict[int, list[int]] = {}
    for row in np.flatnonzero(np.isin(twins, mixed)).tolist():
        groups.setdefault(int(twins[row]), []).append(row)
    return list(groups.values())
