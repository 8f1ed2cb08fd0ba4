"""Seeded data for the paper's experiments. The paper gives no distribution, so each generator states its own.

Coordinates are integers, and are drawn with integer arithmetic alone, so a seed gives the same data everywhere.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from sympy import Rational

from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.files.columns import default_names

REACH = 10_000
"""Coordinates lie between −`REACH` and `REACH`."""

Point = tuple[int, ...]


def table(points: Iterable[Sequence[int]], labels: Iterable[bool] = ()) -> Dataset:
    """Points whose classes are `1`, which is positive, and `2`."""
    matrix, named = (
        Matrix.of(map(Rational, point) for point in points),
        tuple("1" if y else "2" for y in labels),
    )
    return Dataset(
        default_names(matrix.width), matrix, named, "1" if "1" in named else None
    )


def _drawn(
    random: Random, size: int, width: int, label: Callable[[Point], bool | None]
) -> Dataset:
    """Distinct uniform points of both classes. A point whose label is None is passed over."""
    found: dict[Point, bool] = {}
    while len(set(found.values())) < 2:
        found = {}
        while len(found) < size:
            point = tuple(random.randint(-REACH, REACH) for _ in range(width))
            if (side := label(point)) is not None:
                found[point] = side
    return table(found, found.values())


def mixed(random: Random, size: int, width: int) -> Dataset:
    """Full mixing: a fair coin gives each label."""
    return _drawn(random, size, width, lambda _: bool(random.getrandbits(1)))


def bulge(random: Random, size: int) -> Dataset:
    """The lower half of a square, with a half-disc on top, against the rest."""
    return _drawn(
        random, size, 2, lambda p: p[1] < 0 or 4 * (p[0] ** 2 + p[1] ** 2) < REACH**2
    )


def overlap(random: Random, size: int, share: Rational) -> Dataset:
    """Left against right, but for a middle strip of this share of the square, where a fair coin decides."""
    return _drawn(
        random,
        size,
        2,
        lambda p: (
            bool(random.getrandbits(1)) if abs(p[0]) < share * REACH else p[0] < 0
        ),
    )


def ring(random: Random, size: int) -> Dataset:
    """A disc inside a ring of the same area."""

    def label(point: Point) -> bool | None:
        square = point[0] ** 2 + point[1] ** 2
        return 2 * square < REACH**2 if square < REACH**2 else None

    return _drawn(random, size, 2, label)


def caused(
    random: Random, size: int, width: int, causes: int, noise: Rational
) -> Dataset:
    """Features that mix a few common causes, plus noise. A normal number is a sum of twelve uniform ones."""

    def normal() -> int:
        return (
            sum(random.getrandbits(7) for _ in range(12)) - 6 * 127
        )  # the deviation is 128

    loadings = [[normal() for _ in range(causes)] for _ in range(width)]
    rows = ([normal() for _ in range(causes)] for _ in range(size))
    return table(
        [
            sum(a * f for a, f in zip(own, row, strict=True))
            + int(128 * noise * normal())
            for own in loadings
        ]
        for row in rows
    )
