"""Points on a circle against their midpoints: two classes that no tree separates with fewer than m inequalities."""

from itertools import combinations

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Matrix, integers
from exactrec.exact.problems import Dataset
from exactrec.subjects.polygon.result import CircleSet

_TRIPLES = (
    (3, 4, 5),
    (5, 12, 13),
    (8, 15, 17),
    (20, 21, 29),
    (12, 35, 37),
    (9, 40, 41),
)

Point = tuple[int, int]


def _lattice_circle(least: int) -> tuple[list[Point], int]:
    """At least so many integer points on one circle, anticlockwise, and its radius.

    Scaling by the hypotenuse of a Pythagorean triple, and turning by its angle either way, triples the points.
    """
    points, radius = {(1, 0), (0, 1), (-1, 0), (0, -1)}, 1
    for a, b, c in _TRIPLES:
        if len(points) >= least:
            break
        points = {
            (p * x - q * y, q * x + p * y)
            for x, y in points
            for p, q in ((c, 0), (a, b), (a, -b))
        }
        radius *= c
    return sorted(
        points,
        key=lambda point: (point[1] < 0, point[0] if point[1] < 0 else -point[0]),
    ), radius


def circle_set(size: int) -> CircleSet:
    """The set with m = `size` points on the circle, for 2 ≤ m ≤ 2,916.

    >>> found = circle_set(12)
    >>> int(found.radius), found.problem.labels.count("inner")
    (5, 61)
    """
    lattice, radius = _lattice_circle(size)
    outer = [lattice[index * len(lattice) // size] for index in range(size)]
    sums = sorted({(x + u, y + v) for (x, y), (u, v) in combinations(outer, 2)})
    points = Matrix(integers(outer + sums), np.repeat([1, 2], [size, len(sums)]))
    labels = ("outer",) * size + ("inner",) * len(sums)
    return CircleSet(
        size, Rational(radius), Dataset(("x1", "x2"), points, labels, "outer")
    )
