"""The compact tree: a sketch made in floats, and then followed exactly.

Each of the sketch's planes is rounded to small integers and placed midway between the
points on its two sides. Where that fails, the paper's method splits the node, so the
floats can make the tree longer but never wrong.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from sympy import Rational

from exactrec.exact.integers import primitive
from exactrec.exact.matrix import Floats, Integers, Matrix, integers, product
from exactrec.exact.numbers import Vector
from exactrec.subjects.elimination.engine import eliminate
from exactrec.subjects.separation.method import separating_rows, short_weights
from exactrec.subjects.tree.cuts import Mask
from exactrec.subjects.tree.growing import (
    Grown,
    Split,
    eliminated,
    grow,
    labels_of,
    sides,
)
from exactrec.subjects.tree.sketch import Sketch, sketched

_KEPT_MARGIN = 0.7  # The share of a plane's margin that rounding must leave.
_ROUNDINGS = 5  # The roundings of a plane that are tried exactly before giving up.


def _least(tops: Integers, bottoms: Integers) -> Rational:
    """The least of some fractions. Most tables have one denominator, which is quick."""
    if (bottoms == bottoms[0]).all():
        return Rational(int(tops.min()), int(bottoms[0]))
    return min(map(Rational, tops.tolist(), bottoms.tolist()))


def _midway(points: Matrix, yes: Mask, normal: Iterable[int]) -> Vector | None:
    """The plane with this normal halfway between two sets, if they leave a gap."""
    whole = primitive(list(normal))
    scores = product(points.numerators, integers(whole))
    low = -_least(-scores[~yes], points.denominators[~yes])
    high = _least(scores[yes], points.denominators[yes])
    return (-(low + high) / 2, *map(Rational, whole)) if low < high else None


def _centred(points: Matrix, plane: Vector) -> Split:
    """The same split of the points, moved to the middle of the gap."""
    yes = sides(points, plane) >= 0
    return Split(_midway(points, yes, map(int, plane[1:])) or plane)


def _margin(points: Floats, yes: Mask, direction: Floats) -> float:
    """The width of the gap that two sets leave along a direction."""
    scores = points @ direction
    return float((scores[yes].min() - scores[~yes].max()) / np.linalg.norm(direction))


class _Rounder:
    """Turns a sketch's planes, which are in standardised units, into exact ones."""

    def __init__(self, points: Matrix) -> None:
        # Dividing by the largest value first keeps the squares within floats' range.
        floats = points.floats()
        largest = np.abs(floats).max(axis=0) + 1e-300
        scaled = floats / largest
        self.means = scaled.mean(axis=0) * largest
        # A feature's unit is the geometric mean of its deviation and a quarter of its
        # range. The first alone would blow up a feature that seldom leaves its mean,
        # and the second is upset by one outlier.
        units = np.sqrt(scaled.std(axis=0) * np.ptp(scaled, axis=0) / 4) * largest
        self.units = np.where(units > 0, units, 1)

    def standardised(self, points: Matrix) -> Floats:
        return np.asarray((points.floats() - self.means) / self.units)

    def _normals(
        self, points: Floats, yes: Mask, direction: Floats
    ) -> Iterator[list[int]]:
        """Ever finer roundings, in the features' own units, that keep the margin."""
        wanted = _KEPT_MARGIN * _margin(points, yes, direction)
        normal = direction / self.units
        normal /= np.abs(normal).max()
        largest = 1  # The size of the largest coefficient.
        while largest < 10**40 and np.isfinite(normal).all():
            rounded = np.rint(normal * float(largest))
            if _margin(points, yes, rounded * self.units) >= wanted:
                yield list(map(int, rounded))
            largest += 1 + largest // 8

    def _followed(self, points: Matrix, sketch: Sketch | None) -> Split | None:
        """The sketch's split of these points, if an exact plane can make it."""
        floats = self.standardised(points)
        while sketch and sketch.children:
            yes = sketch.says_yes(floats)
            if yes.all() or not yes.any():
                # This plane parts nothing here, so go on to the side with the points.
                sketch = sketch.children[0 if yes.any() else 1]
                continue
            normals = islice(self._normals(floats, yes, sketch.plane[1:]), _ROUNDINGS)
            planes = (_midway(points, yes, normal) for normal in normals)
            plane = next(filter(None, planes), None)
            return Split(plane, sketch.children) if plane else None
        return None

    def split(self, points: Matrix, codes: Integers, sketch: Sketch | None) -> Split:
        """Follow the sketch, unless it fails or elimination does better."""
        split = self._followed(points, sketch)
        labels = labels_of(codes)
        if split and abs(labels @ sides(points, split.plane)) == len(labels):
            return split
        # The sketch does not part the classes here, but one exact plane still may.
        if len(np.unique(codes)) == 2:
            outcome = eliminate(separating_rows(points, labels), "fast")
            if not outcome.contradictions:
                return _centred(points, short_weights(outcome.tableau))
        return split or _centred(points, eliminated(points, codes).plane)


def compact(points: Matrix, codes: Integers) -> list[Grown]:
    """A short tree for distinct points."""
    # An overflow can only spoil a proposal, so it needs no warning.
    with np.errstate(all="ignore"):
        rounder = _Rounder(points)
        sketch = sketched(rounder.standardised(points), codes)
        return grow(points, codes, rounder.split, sketch)
