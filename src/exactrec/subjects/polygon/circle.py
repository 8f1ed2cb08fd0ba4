"""The circle set: m points on a circle against the midpoints of their pairs.

No tree separates these two classes with fewer than m inequalities.
"""

from collections.abc import Iterator
from decimal import Context
from itertools import combinations

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Matrix, integers
from exactrec.exact.problems import Dataset
from exactrec.subjects.polygon.result import CircleSet

Point = tuple[int, int]

# Pythagorean triples whose hypotenuses are distinct primes.
_TRIPLES = (3, 4, 5), (5, 12, 13), (8, 15, 17), (20, 21, 29), (12, 35, 37), (9, 40, 41)


def _anticlockwise(point: Point) -> tuple[int, int]:
    """Sorts the upper half of a circle from the right, then the lower from the left."""
    x, y = point
    return (0, -x) if y >= 0 else (1, x)


def _lattice_circle(least: int) -> tuple[list[Point], int]:
    """At least so many integer points on one circle, in order, and its radius."""
    points = {(1, 0), (0, 1), (-1, 0), (0, -1)}
    radius = 1
    for a, b, c in _TRIPLES:
        if len(points) >= least:
            break
        # Scale by the hypotenuse, and turn by the triple's angle either way or not at
        # all. That is a product of complex numbers, and it triples the points.
        turns = (c, 0), (a, b), (a, -b)
        points = {(p * x - q * y, q * x + p * y) for x, y in points for p, q in turns}
        radius *= c
    return sorted(points, key=_anticlockwise), radius


def circle_set(size: int) -> CircleSet:
    """The set with m = `size` points on the circle, for 2 ≤ m ≤ 2,916.

    >>> found = circle_set(12)
    >>> int(found.radius), found.problem.labels.count("inner")
    (5, 61)
    """
    lattice, radius = _lattice_circle(size)
    outer = [lattice[index * len(lattice) // size] for index in range(size)]
    # A midpoint is held as the sum of its pair over the denominator 2.
    sums = sorted({(x + u, y + v) for (x, y), (u, v) in combinations(outer, 2)})
    points = Matrix(integers(outer + sums), np.repeat([1, 2], [size, len(sums)]))
    labels = ("outer",) * size + ("inner",) * len(sums)
    problem = Dataset(("x1", "x2"), points, labels, "outer")
    return CircleSet(size, Rational(radius), problem)


def csv_lines(circle: Dataset) -> Iterator[str]:
    """The set as CSV. Halves are decimals, since a spreadsheet takes 9/2 for a date."""
    yield ",".join((*circle.features, "label")) + "\n"
    divide = Context(prec=20).divide  # No coordinate has more than ten digits.
    rows = zip(circle.points.scaled_rows(), circle.labels, strict=True)
    for ((x, y), denominator), label in rows:
        yield f"{divide(x, denominator)},{divide(y, denominator)},{label}\n"
