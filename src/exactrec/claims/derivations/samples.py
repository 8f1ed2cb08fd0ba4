"""Seeded data for the paper's experiments.

The paper gives no distribution, so each generator states its own. Coordinates are
drawn with integer arithmetic alone, so that a seed gives the same data everywhere.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from random import Random

from sympy import Rational

from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.files.columns import default_names

Point = tuple[int, ...]

_REACH = 10_000  # No coordinate of a uniform point is larger in size.
_DEVIATION = 128  # That of `_normal`.


def table(points: Iterable[Sequence[int]], labels: Iterable[bool] = ()) -> Dataset:
    """Points in the positive class 1, where the label is true, or else in class 2."""
    matrix = Matrix.of(map(Rational, point) for point in points)
    classes = tuple("1" if label else "2" for label in labels)
    positive = "1" if "1" in classes else None
    return Dataset(default_names(matrix.width), matrix, classes, positive)


def _uniform(
    random: Random, size: int, width: int, label_of: Callable[[Point], bool | None]
) -> Dataset:
    """Distinct uniform points. A point whose label is None is passed over."""
    labels: dict[Point, bool] = {}
    # Start again until both classes are present.
    while len(set(labels.values())) < 2:
        labels = {}
        while len(labels) < size:
            point = tuple(random.randint(-_REACH, _REACH) for _ in range(width))
            label = label_of(point)
            if label is not None:
                labels[point] = label
    return table(labels.keys(), labels.values())


def mixed(random: Random, size: int, width: int) -> Dataset:
    """Full mixing: a fair coin gives each label."""
    return _uniform(random, size, width, lambda point: bool(random.getrandbits(1)))


def _squared(point: Point) -> int:
    return sum(x * x for x in point)


def bulge(random: Random, size: int) -> Dataset:
    """The lower half of a square, with a half-disc on top, against the rest."""
    return _uniform(random, size, 2, lambda p: p[1] < 0 or 4 * _squared(p) < _REACH**2)


def overlap(random: Random, size: int, share: Rational) -> Dataset:
    """Left against right. In a middle strip, `share` of the square, a coin decides."""

    def label_of(point: Point) -> bool:
        in_strip = abs(point[0]) < share * _REACH
        return bool(random.getrandbits(1)) if in_strip else point[0] < 0

    return _uniform(random, size, 2, label_of)


def ring(random: Random, size: int) -> Dataset:
    """A disc inside a ring of the same area."""

    def label_of(point: Point) -> bool | None:
        return 2 * _squared(point) < _REACH**2 if _squared(point) < _REACH**2 else None

    return _uniform(random, size, 2, label_of)


def _normal(random: Random) -> int:
    """A nearly normal number: the sum of twelve uniform ones, less its mean."""
    return sum(random.getrandbits(7) for _ in range(12)) - 6 * 127


def caused(
    random: Random, size: int, width: int, causes: int, noise: Rational
) -> Dataset:
    """Features that mix a few common causes, plus noise."""
    loadings = [[_normal(random) for _ in range(causes)] for _ in range(width)]
    points = []
    for _ in range(size):
        strengths = [_normal(random) for _ in range(causes)]
        signals = [sum(map(mul, feature, strengths)) for feature in loadings]
        points.append([x + int(_DEVIATION * noise * _normal(random)) for x in signals])
    return table(points)
