"""The scorer for a weight vector for each class."""

from collections.abc import Hashable, Iterator

import numpy as np

from exactrec.exact.matrix import Integers, magnitude
from exactrec.subjects.perceptron.options import Conventions
from exactrec.subjects.perceptron.scorers import PERIOD


class Rivals:
    """Row p is low when its class's score exceeds the best rival's by less than `level`.

    `points` are in the order of presentation, and a correction moves a class's weights by `step` times its point.
    Scores are found in float64. Once that may round, the weights are kept as integers too, and a row that is not
    beyond the level by a proved `_error` is scored again with those.
    """

    def __init__(
        self,
        points: Integers,
        codes: Integers,
        weights: Integers,
        step: int,
        level: int,
        conventions: Conventions,
    ) -> None:
        self._points, self._codes, self._step, self._level = points, codes, step, level
        self._rule, self._lenient = (
            conventions.multiclass,
            conventions.at_zero == "correct",
        )
        self._largest, self._block = magnitude(points) + 1, 8 + 3_000 // weights.size
        self._others = codes[:, None] != np.arange(len(weights))
        self._weights = self._rough = weights.astype(object)
        self._rough_points = points
        self.lowered = np.zeros((len(points), len(weights)), dtype=np.int64)
        """How often each row lowered each class."""
        self.rivals: dict[int, list[int]] = {}
        """The classes that each row lowers, as of its last presentation."""
        self._fit()

    def _fit(self) -> None:
        """Bound the error of a lead for the next `PERIOD` corrections. Beyond the range of floats, use integers."""
        self._left, width = PERIOD, self._points.shape[1]
        if self._weights.dtype != object:
            self._weights = self._weights.astype(np.int64).astype(object)
        reach = (
            2
            * (magnitude(self._weights) + PERIOD * self._step * self._largest)
            * self._largest
            * width
            + self._level
        )
        kind: type = float if reach.bit_length() < 1_000 else object
        self._error = reach * (width + 4) >> 51 if reach >> 52 and kind is float else 0
        self._rough = self._weights.astype(kind)
        if self._rough_points.dtype != self._rough.dtype:
            self._rough_points = self._points.astype(kind)
        if not self._error:
            self._weights = self._rough
        each = 40 + reach.bit_length() // 5 if kind is object else 1
        self.costs = (
            len(self._points) * (50 + self._weights.size * each),
            25_000 + 60 * self._weights.size * each,
        )

    def scan(self, made: list[int] | None) -> Iterator[int]:
        position = 0
        while (found := self._find(position)) is not None:
            yield found
            position = max(found, ~found) + 1

    def _find(self, position: int) -> int | None:
        block, count = self._block, len(self._rough)
        while position < len(self._points):
            part = slice(position, position + block)
            scores = self._rough_points[part].dot(self._rough.T)
            leads = scores[np.arange(len(scores)), self._codes[part], None] - scores
            flags, offset = (
                ((leads <= self._level + self._error) & self._others[part]).tobytes(),
                -1,
            )
            while (offset := flags.find(1, (offset + 1) * count) // count) >= 0:
                found, row = position + offset, leads[offset]
                if self._error:
                    row = self._weights.dot(self._points[found])
                    row = row[self._codes.item(found)] - row
                if (chosen := self._choose(found, row.tolist())) is not None:
                    return chosen
            position += block
            block *= 3
        return None

    def _choose(self, position: int, leads: list[int]) -> int | None:
        others = [
            rival for rival in range(len(leads)) if rival != self._codes.item(position)
        ]
        top = min(others, key=leads.__getitem__)
        if self._rule == "violators":
            others = [
                rival for rival in others if leads[rival] <= self._level - self._lenient
            ]
        self.rivals[position] = [top] if self._rule == "top-rival" else others
        return (
            position
            if leads[top] < self._level
            else ~position
            if leads[top] == self._level
            else None
        )

    def correct(self, position: int) -> None:
        point = (
            self._points[position].astype(object)
            if self._error
            else self._rough_points[position]
        )
        move = point * self._step
        self._weights[self._codes.item(position)] += move
        for rival in self.rivals[position]:
            self._weights[rival] -= move
            self.lowered[position, rival] += 1
        for row in (
            (self._codes.item(position), *self.rivals[position]) if self._error else ()
        ):
            self._rough[row] = self._weights[row]
        self._left -= 1
        if not self._left:
            self._fit()

    def state(self) -> Hashable:
        return tuple(self._weights.ravel().tolist())
