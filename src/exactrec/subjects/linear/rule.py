"""A learning rule over augmented patterns, with the faults that all such rules share.

Each fault is a small change of the textbook rule, and so a rule itself.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import neg
from typing import Any, get_args

from sympy import QQ

from exactrec.core.learning import FaultGroup, LearningRule, Rows, Schedule, mapped
from exactrec.subjects.linear.options import Bias


def _other_end(row: Sequence[Any], bias: Bias) -> tuple[Any, ...]:
    """The row with its bias, or its bias input, moved to the other end."""
    return (*row[1:], row[0]) if bias == "first" else (row[-1], *row[:-1])


@dataclass(frozen=True, kw_only=True)
class LinearRule(LearningRule):
    """A rule whose corrections are multiples of a pattern with its bias input."""

    point: Callable[[int], Sequence[Any]]  # A pattern with its bias input.
    size: int  # The patterns of the table, which `order` may repeat or omit.
    bias: Bias
    rate: Any  # The course's rate times the gain.
    gain: Any = QQ.one  # What the book's form of the update multiplies its rate by.
    frozen: bool = False  # Whether the bias is never updated.

    def _with_bias(self, row: Sequence[Any], value: Callable[[Any], Any]) -> Any:
        """The row with a function applied to its entry for the bias."""
        if self.bias == "first":
            return value(row[0]), *row[1:]
        return *row[:-1], value(row[-1])

    def corrected(self, weights: Rows, corrections: Iterable[Rows]) -> Rows:
        if self.frozen:
            corrections = (
                tuple(self._with_bias(row, lambda _: 0) for row in correction)
                for correction in corrections
            )
        return super().corrected(weights, corrections)

    def may_reach(self, weights: Rows) -> bool:
        # A frozen bias stays as it began, but for the noise of a student's floats.
        place = 0 if self.bias == "first" else -1
        moved = abs(weights[0][place] - self.first[0][place])
        return not self.frozen or moved * 10**9 <= max(1, abs(self.first[0][place]))

    def bias_faults(self) -> FaultGroup:
        """The bias input at the other end or with the other sign, or a frozen bias."""
        if self.bias == "none":
            return {}
        other: Bias = "last" if self.bias == "first" else "first"
        moved = cache(lambda pattern: _other_end(self.point(pattern), self.bias))
        negated = cache(lambda pattern: self._with_bias(self.point(pattern), neg))
        return {
            f"bias-{other}": replace(self, bias=other, point=moved),
            "bias-negated": replace(self, point=negated),
            "bias-frozen": replace(self, frozen=True),
        }

    def step_faults(self) -> FaultGroup:
        """A step of another size."""
        rates = {"doubled-step": 2 * self.rate}
        if self.gain == 2:
            rates["halved-step"] = self.rate / 2
        if self.rate != self.gain:
            rates["unit-rate"] = self.gain
        return {name: replace(self, rate=rate) for name, rate in rates.items()}

    def schedule_faults(self) -> FaultGroup:
        """Each other schedule."""
        others = [name for name in get_args(Schedule) if name != self.schedule]
        return {name: replace(self, schedule=name) for name in others}

    def sign_faults(self) -> FaultGroup:
        """Every correction with the wrong sign."""
        return {"flipped-update": replace(self, rate=-self.rate)}

    def start_faults(self) -> FaultGroup:
        """Zeros in place of the start."""
        zeros = mapped(lambda _: QQ(0), self.first)
        return {} if self.first == zeros else {"zero-start": replace(self, first=zeros)}

    def order_faults(self) -> FaultGroup:
        """The table's order in place of the course's."""
        usual = list(range(self.size))
        same = list(self.order) == usual
        return {} if same else {"file-order": replace(self, order=usual)}

    def writing_faults(self) -> FaultGroup:
        """The right run, written with other signs or with the bias at the other end."""

        def reordered(weights: Rows) -> Rows:
            return tuple(_other_end(row, self.bias) for row in weights)

        faults = {"flipped-sign": replace(self, written=lambda w: mapped(neg, w))}
        if self.bias != "none":
            faults["answer-reordered"] = replace(self, written=reordered)
        return faults

    def fault_groups(self) -> list[FaultGroup]:
        return [
            self.bias_faults(),
            self.step_faults(),
            self.schedule_faults(),
            self.sign_faults(),
            self.start_faults(),
            self.order_faults(),
            self.writing_faults(),
        ]
