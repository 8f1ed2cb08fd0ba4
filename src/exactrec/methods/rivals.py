"""The scorer for a weight vector for each class, in integers."""

from collections.abc import Hashable

import numpy as np

from exactrec.matrix import SAFE, Integers, magnitude
from exactrec.methods.scorers import PERIOD
from exactrec.results.perceptron import Conventions


class Rivals:
    """Row p is low when its class's score exceeds the best rival's by less than `level`.

    `points` are in the order of presentation, and a correction moves a class's weights by `step` times its point.
    """

    def __init__(
        self, points: Integers, codes: Integers, weights: Integers, step: int, level: int, conventions: Conventions
    ) -> None:
        self._points, self._codes, self._step, self._level = points, codes, step, level
        self._weights = weights.astype(object)
        self._rule, self._lenient = conventions.multiclass, conventions.at_zero == "correct"
        self._largest, self._block = magnitude(points), 8 + 3_000 // weights.size
        self._others = codes[:, None] != np.arange(len(weights))
        self.lowered = np.zeros((len(points), len(weights)), dtype=np.int64)
        """How often each row lowered each class."""
        self.rivals: dict[int, list[int]] = {}
        """The classes that each row lowers, as of its last presentation."""
        self._fit()

    def _fit(self) -> None:
        """Choose a type that is exact for the next `PERIOD` corrections."""
        self._left = PERIOD
        reach = magnitude(self._weights) + PERIOD * self._step * (self._largest + 1)
        size = 2 * reach * (self._largest + 1) * self._points.shape[1] + self._level
        kind = np.dtype(np.float64 if size < 2**52 else np.int64 if size < SAFE else object)
        if self._weights.dtype != kind or self._points.dtype != kind:
            self._weights, self._points = (_as(array, kind) for array in (self._weights, self._points))
        each = 40 + size.bit_length() // 5 if kind.hasobject else 1
        self.costs = len(self._points) * (50 + self._weights.size * each), 15_000 + 10 * self._weights.size * each

    def find(self, position: int) -> int | None:
        block = self._block
        while position < len(self._points):
            part = slice(position, position + block)
            scores = self._points[part].dot(self._weights.T)
            leads = scores[np.arange(len(scores)), self._codes[part], None] - scores
            if (first := ((leads <= self._level) & self._others[part]).tobytes().find(1)) >= 0:
                offset = first // len(self._weights)
                return self._choose(position + offset, leads[offset].tolist())
            position += block
            block *= 3
        return None

    def _choose(self, position: int, leads: list[int]) -> int:
        others = [rival for rival in range(len(leads)) if rival != self._codes.item(position)]
        top = min(others, key=leads.__getitem__)
        if self._rule == "violators":
            others = [rival for rival in others if leads[rival] <= self._level - self._lenient]
        self.rivals[position] = [top] if self._rule == "top-rival" else others
        return position if leads[top] < self._level else ~position

    def correct(self, position: int) -> None:
        move = self._points[position] * self._step
        self._weights[self._codes.item(position)] += move
        for rival in self.rivals[position]:
            self._weights[rival] -= move
            self.lowered[position, rival] += 1
        self._left -= 1
        if not self._left:
            self._fit()

    def state(self) -> Hashable:
        return tuple(self._weights.ravel().tolist())


def _as(array: Integers, kind: np.dtype[np.generic]) -> Integers:
    """Integers under another type; those held as floats must not become Python floats."""
    return (array.astype(np.int64) if array.dtype == np.float64 else array).astype(kind)
