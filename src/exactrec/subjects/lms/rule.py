"""The rule of least mean squares as the textbook states it, over sympy's rationals.

Present the patterns in turn. A pattern x with the target t has the error e = t − w·x,
and moves the weights by w ← w + ρ·e·x (Widrow and Hoff, 1960). That is a step down the
gradient of ½e². Each output has weights of its own, and learns by itself.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from sympy import QQ, Rational

from exactrec.core.learning import FaultGroup, Rows, in_field, mapped
from exactrec.exact.matrix import Matrix
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.rule import LinearRule
from exactrec.subjects.lms.options import LmsConventions

# What the gradient of each loss multiplies the error by.
GAINS = {"half-squared": 1, "squared": 2}
# The target of a pattern that is not of an output's class. Its own class has 1.
LOW_TARGETS = {"signs": -1, "one-hot": 0}


@dataclass(frozen=True, kw_only=True)
class WidrowHoff(LinearRule):
    """The rule on one table, from one start."""

    target: Callable[[int], Sequence[Any]]  # A pattern's target for each output.
    low: Any  # The lower target, where the targets stand for classes.
    places: int | None = None  # Each written value is rounded to these, if any.
    thresholded: bool = False  # A fault: the error is taken after a threshold.

    def _written(self, value: Any) -> Any:
        """A value as a calculator rounds it, with a half going away from zero."""
        if self.places is None:
            return value
        unit = 10**self.places
        size = abs(value) * unit + QQ(1, 2)
        rounded = QQ(size.numerator // size.denominator, unit)
        return -rounded if value < 0 else rounded

    def outputs(self, weights: Rows, pattern: int) -> list[Any]:
        """y = w·x for each weight vector."""
        point = self.point(pattern)
        products = (zip(row, point, strict=True) for row in weights)
        return [self._written(sum(w * x for w, x in pairs)) for pairs in products]

    def errors(self, weights: Rows, pattern: int) -> list[Any]:
        """e = t − y for each weight vector."""
        outputs = self.outputs(weights, pattern)
        if self.thresholded:
            outputs = [1 if 2 * y > 1 + self.low else self.low for y in outputs]
        pairs = zip(self.target(pattern), outputs, strict=True)
        return [self._written(t - y) for t, y in pairs]

    def correction(
        self, weights: Rows, pattern: int, *, due: bool = True
    ) -> Rows | None:
        """ρ·e·x, unless that is zero."""
        point = self.point(pattern)
        errors = self.errors(weights, pattern)
        if due and not (any(errors) and any(point)):
            return None
        return tuple(tuple(self.rate * e * x for x in point) for e in errors)

    def corrected(self, weights: Rows, corrections: Iterable[Rows]) -> Rows:
        return mapped(self._written, super().corrected(weights, corrections))

    def _recoded(self, high: Any, low: Any) -> "WidrowHoff":
        """The rule with other values for the two targets."""

        def target(pattern: int) -> list[Any]:
            return [high if t == 1 else low for t in self.target(pattern)]

        return replace(self, target=cache(target), low=min(high, low))

    def fault_groups(self) -> list[FaultGroup]:
        """The faults of any linear rule, and wrong targets or a wrong error."""
        other_low = QQ(0) if self.low else QQ(-1)
        own = {
            "other-targets": self._recoded(QQ(1), other_low),
            "flipped-class": self._recoded(self.low, QQ(1)),
            "thresholded-output": replace(self, thresholded=True),
        }
        return [*super().fault_groups(), own]

    def schedule_faults(self) -> FaultGroup:
        """Starting anew after each update would never get past the first pattern."""
        faults = super().schedule_faults()
        return {name: rule for name, rule in faults.items() if name != "restart"}


def _rows_in_field(table: Matrix) -> Callable[[int], list[Any]]:
    return cache(lambda row: list(map(QQ.from_sympy, table[row])))


def widrow_hoff(
    inputs: Matrix,
    targets: Matrix,
    conventions: LmsConventions,
    start: Weights,
    rate: Rational,
) -> WidrowHoff:
    """The rule for patterns that have their bias input already."""
    numbers = conventions.order or range(1, len(inputs) + 1)
    gain = QQ(GAINS[conventions.loss])
    return WidrowHoff(
        first=in_field(start),
        order=[number - 1 for number in numbers],
        schedule=conventions.schedule,
        max_passes=conventions.max_passes,
        point=_rows_in_field(inputs),
        size=len(inputs),
        bias=conventions.bias,
        rate=gain * QQ.from_sympy(rate),
        gain=gain,
        target=_rows_in_field(targets),
        low=QQ(LOW_TARGETS[conventions.targets]),
    )
