"""The rule one update at a time, from any weights and in any arithmetic.

`methods.perceptron` makes every exact run. This serves what is not one: a student's own steps, which may jump, a run in
float64, and an update with the wrong sign. A position counts the patterns presented so far.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import add, mul
from typing import Any, NamedTuple

from sympy import Rational

from exactrec.classroom.weights import shape_of, shaped
from exactrec.exact.weights import Weights, rows_of
from exactrec.subjects.perceptron.patterns import Patterns

Dot = Callable[[Sequence[Any], Sequence[Any]], Any]

Move = tuple[int, int, int]
"""A pattern, the weight vector that it is added to, and its sign there. The first two count from 0."""


def _in_order(weights: Sequence[Any], point: Sequence[Any]) -> Any:
    return reduce(add, map(mul, weights, point))  # `sum` would compensate for rounding


def _first_last(weights: Sequence[float], point: Sequence[float]) -> Any:
    return _in_order([*weights[1:], weights[0]], [*point[1:], point[0]])


def _fused(weights: Sequence[float], point: Sequence[float]) -> float:
    total = 0.0
    for weight, value in zip(weights, point, strict=True):
        total = float(Rational(total) + Rational(weight) * Rational(value))
    return total


FLOAT_DOTS: tuple[Dot, ...] = (_in_order, _first_last, _fused)
"""How programs add up a score: in a loop, as `dot(w, x) + b`, and with the fused multiply-add of a BLAS."""


class Due(NamedTuple):
    """An update, its pass, and the position after it."""

    moves: list[Move]
    pass_: int
    position: int


class Stepper:
    """The rule in exact arithmetic or, given a `dot`, in float64.

    `step` is the rate times the gain. The weight at the place `frozen` never moves.
    """

    def __init__(
        self,
        patterns: Patterns,
        step: Rational,
        dot: Dot | None = None,
        frozen: int | None = None,
    ) -> None:
        self._frozen = frozen
        number: Callable[[Rational], Any] = float if dot else Rational
        self.patterns, self.rule, self._dot = (
            patterns,
            patterns.conventions,
            dot or _in_order,
        )
        self._step, self._margin, self._threshold = map(
            number, (step, self.rule.margin, self.rule.threshold)
        )
        self._point = cache(
            lambda pattern: tuple(map(number, patterns.points[pattern]))
        )
        self.order = (
            [each - 1 for each in self.rule.order]
            if self.rule.order
            else range(patterns.size)
        )

    def _low(self, lead: Any, lenient: bool) -> bool:
        return bool(lead < self._margin if lenient else lead <= self._margin)

    def moves(
        self, weights: Weights, pattern: int, *, always: bool = False
    ) -> list[Move]:
        """The correction for a pattern if it is wrong or, with `always`, even if it is right."""
        scores = [self._dot(row, self._point(pattern)) for row in rows_of(weights)]
        lenient = self.rule.at_zero == "correct"
        if not self.patterns.several:
            sign = int(self.patterns.data.signs[pattern])
            lenient |= self.rule.at_zero == ("positive" if sign > 0 else "negative")
            return (
                [(pattern, 0, sign)]
                if always or self._low(sign * (scores[0] - self._threshold), lenient)
                else []
            )
        own = int(self.patterns.data.codes[pattern])
        rivals = [each for each in range(len(scores)) if each != own]
        close = [
            each for each in rivals if self._low(scores[own] - scores[each], lenient)
        ]
        if not close and not always:
            return []
        if self.rule.multiclass != "all-others":
            rivals = (
                close
                if close and self.rule.multiclass == "violators"
                else [max(rivals, key=scores.__getitem__)]
            )
        return [(pattern, own, 1), *((pattern, rival, -1) for rival in rivals)]

    def moved(self, weights: Weights, moves: Sequence[Move], sign: int = 1) -> Weights:
        """The weights after an update."""
        rows = list(rows_of(weights))
        for pattern, row, way in moves:
            step = sign * way * self._step
            point = list(self._point(pattern))
            if self._frozen is not None:
                point[self._frozen] = 0
            rows[row] = tuple(
                w + step * x for w, x in zip(rows[row], point, strict=True)
            )
        return shaped(rows, shape_of(weights)[0])

    def after(self, position: int, pattern: int) -> int:
        """The position once a pattern has next been corrected."""
        if self.rule.schedule != "cyclic":
            return position + len(self.order)
        return position + (self.order.index(pattern) - position) % len(self.order) + 1

    def due(self, weights: Weights, position: int) -> Due | None:
        """The next update, or None if the rule stops here."""
        size, moves = len(self.order), []
        for at in range(position, position + size):
            if at // size == self.rule.max_passes:
                return None
            moves += self.moves(weights, self.order[at % size])
            if moves and self.rule.schedule != "batch":
                break
        if not moves:
            return None
        return Due(
            moves,
            at // size + 1,
            at + 1 if self.rule.schedule == "cyclic" else position + size,
        )

    def walk(self, weights: Weights, sign: int = 1) -> Iterator[tuple[Due, Weights]]:
        """Each update from these weights on, with the weights after it."""
        position = 0
        while due := self.due(weights, position):
            weights, position = self.moved(weights, due.moves, sign), due.position
            yield due, weights
