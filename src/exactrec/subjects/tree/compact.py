"""The compact tree: a sketch made in floats, whose planes are rounded to small integers and placed exactly."""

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

_KEPT_MARGIN = 0.7  # the share of a plane's margin that rounding must leave


def _least(tops: Integers, bottoms: Integers) -> Rational:
    if (bottoms == bottoms[0]).all():
        return Rational(int(tops.min()), int(bottoms[0]))
    return min(map(Rational, tops.tolist(), bottoms.tolist()))


def _midway(points: Matrix, yes: Mask, normal: Iterable[int]) -> Vector | None:
    """The plane with this normal that lies halfway between two sets, if there is a gap."""
    whole = primitive(list(normal))
    scores = product(points.numerators, integers(whole))
    low, high = (
        -_least(-scores[~yes], points.denominators[~yes]),
        _least(scores[yes], points.denominators[yes]),
    )
    return (-(low + high) / 2, *map(Rational, whole)) if low < high else None


class _Rounder:
    """Turns a sketch's planes into exact ones."""

    def __init__(self, points: Matrix) -> None:
        floats = points.floats()
        largest = np.abs(floats).max(axis=0) + 1e-300
        # The deviation alone would blow up a feature that is seldom far from its mean, and the range is upset by one.
        deviations = (
            np.sqrt(
                (floats / largest).std(axis=0) * np.ptp(floats / largest, axis=0) / 4
            )
            * largest
        )
        self.means, self.deviations = (
            (floats / largest).mean(axis=0) * largest,
            np.where(deviations > 0, deviations, 1),
        )

    def standardised(self, points: Matrix) -> Floats:
        return np.asarray((points.floats() - self.means) / self.deviations)

    def _normals(
        self, points: Floats, yes: Mask, direction: Floats
    ) -> Iterator[list[int]]:
        """Ever finer roundings of a direction, in the features' own units, that keep most of its margin."""

        def margin(direction: Floats) -> float:
            scores = points @ direction
            return float(
                (scores[yes].min() - scores[~yes].max()) / np.linalg.norm(direction)
            )

        wanted, given = _KEPT_MARGIN * margin(direction), direction / self.deviations
        given, scale = given / np.abs(given).max(), 1
        while scale < 10**40 and np.isfinite(given).all():
            if (
                margin((rounded := np.rint(given * float(scale))) * self.deviations)
                >= wanted
            ):
                yield list(map(int, rounded))
            scale += 1 + scale // 8

    def _followed(self, points: Matrix, sketch: Sketch | None) -> Split | None:
        """The split that the sketch makes of these points, if an exact plane can make it."""
        floats = self.standardised(points)
        while sketch and sketch.children and sketch.plane is not None:
            yes = floats @ sketch.plane[1:] + sketch.plane[0] >= 0
            if yes.any() and not yes.all():
                planes = (
                    _midway(points, yes, each)
                    for each in islice(self._normals(floats, yes, sketch.plane[1:]), 5)
                )
                return next(
                    (
                        Split(plane, (sketch.children[0], sketch.children[1]))
                        for plane in planes
                        if plane
                    ),
                    None,
                )
            sketch = sketch.children[not yes.any()]
        return None

    def split(self, points: Matrix, codes: Integers, sketch: Sketch | None) -> Split:
        """Follow the sketch. The exact engine takes over where it finds one plane enough, or the sketch fails."""
        split, labels = self._followed(points, sketch), labels_of(codes)
        final = split and abs(int(labels @ sides(points, split.weights))) == len(labels)
        if not final and len(np.unique(codes)) == 2:
            outcome = eliminate(separating_rows(points, labels), "fast")
            if not outcome.contradictions:
                return _centred(points, short_weights(outcome.tableau))
        return split or _centred(points, eliminated(points, codes).weights)


def _centred(points: Matrix, weights: Vector) -> Split:
    """The same split of the points, moved to the middle of the gap."""
    return Split(
        _midway(points, sides(points, weights) >= 0, map(int, weights[1:])) or weights
    )


def compact(points: Matrix, codes: Integers) -> list[Grown]:
    """A short tree for distinct points."""
    with np.errstate(all="ignore"):
        rounder = _Rounder(points)
        return grow(
            points, codes, rounder.split, sketched(rounder.standardised(points), codes)
        )
