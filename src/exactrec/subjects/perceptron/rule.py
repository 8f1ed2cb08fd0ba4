"""The perceptron rule as the textbook states it, over sympy's rationals.

Present the patterns in turn. Whenever a pattern x of class y = ±1 is on the wrong
side, set w ← w + ρ·y·x. Stop when a whole pass needs no update (Rosenblatt, 1958).
With a weight vector for each class, the true class gains ρ·x and its rivals lose it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import mul
from typing import Any, NamedTuple, get_args

from sympy import QQ, Rational

from exactrec.core.learning import FaultGroup, Rows, Update, in_field
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.rule import LinearRule
from exactrec.subjects.perceptron.floats import FLOAT_DOTS, decided_in_floats
from exactrec.subjects.perceptron.options import AtZero, Multiclass
from exactrec.subjects.perceptron.patterns import Patterns


def _dot(weights: Sequence[Any], point: Sequence[Any]) -> Any:
    return sum(map(mul, weights, point))


class Presentation(NamedTuple):
    """What the rule finds when it is shown a pattern."""

    scores: list[Any]  # w·x − threshold, for each weight vector.
    tie: bool  # The lead equals the margin, so `at_zero` decides.
    wrong: bool


@dataclass(frozen=True, kw_only=True)
class Perceptron(LinearRule):
    """The rule on one table, from one start, under one book's conventions."""

    classes: Sequence[int]  # Each pattern's y or, of several, the number of its class.
    threshold: Any
    margin: Any
    at_zero: AtZero
    multiclass: Multiclass | None
    dot: Callable[[Sequence[Any], Sequence[Any]], Any] = _dot
    in_floats: bool = False  # The fault of a program in which rounding decides ties.

    def score(self, weights: Sequence[Any], point: Sequence[Any]) -> Any:
        return self.dot(weights, point) - self.threshold

    def _falls_short(self, lead: Any, own: int) -> bool:
        """Whether a lead is too small. A book's rule for ties decides equality."""
        if lead != self.margin:
            return bool(lead < self.margin)
        own_side = "positive" if own > 0 else "negative"
        return self.at_zero not in ("correct", own_side)

    def lead(self, pattern: int, scores: list[Any]) -> Any:
        """y·score, or the score of the pattern's own class less the best rival's."""
        own = self.classes[pattern]
        if self.multiclass:
            return scores[own] - max(scores[:own] + scores[own + 1 :])
        return own * scores[0]

    def present(self, weights: Rows, pattern: int) -> Presentation:
        """Score a pattern, and judge it by its lead."""
        own, point = self.classes[pattern], self.point(pattern)
        scores = [self.score(row, point) for row in weights]
        lead = self.lead(pattern, scores)
        return Presentation(scores, lead == self.margin, self._falls_short(lead, own))

    def signs(self, pattern: int, scores: list[Any]) -> list[int]:
        """The sign with which a wrong pattern is added to each weight vector."""
        own = self.classes[pattern]
        if not self.multiclass:
            return [own]
        rivals = [rival for rival in range(len(scores)) if rival != own]
        top_rival = [max(rivals, key=lambda rival: scores[rival])]
        violators = [
            rival
            for rival in rivals
            if self._falls_short(scores[own] - scores[rival], own)
        ]
        lowered = {
            "top-rival": top_rival,
            "violators": violators or top_rival,
            "all-others": rivals,
        }[self.multiclass]
        signs = [-1 if row in lowered else 0 for row in range(len(scores))]
        signs[own] = 1
        return signs

    def correction(
        self, weights: Rows, pattern: int, *, due: bool = True
    ) -> Rows | None:
        """ρ·y·x, if the pattern is wrong."""
        shown = self.present(weights, pattern)
        if due and not shown.wrong:
            return None
        return tuple(
            tuple(self.rate * y * x for x in self.point(pattern))
            for y in self.signs(pattern, shown.scores)
        )

    def meets_tie(self, updates: Iterable[Update]) -> bool:
        # Present again, from each state, the patterns that led to the next update.
        for state in [self.start(), *(update.after for update in updates)]:
            for _, pattern in self.next_round(state):
                shown = self.present(state.weights, pattern)
                if shown.tie:
                    return True
                if shown.wrong and self.schedule != "batch":
                    break
        return False

    def runs(self) -> list[Iterator[Update]]:
        if self.in_floats:
            return [decided_in_floats(self, dot) for dot in FLOAT_DOTS]
        return super().runs()

    def fault_groups(self) -> list[FaultGroup]:
        """Beside the shared faults: other rules for ties and rivals, and classes."""
        ties = ("mistake", "correct") if self.multiclass else get_args(AtZero)
        # Of several classes, the rule for ties also decides who is lowered.
        other_ties = {
            f"at-zero-{way}": replace(self, at_zero=way, at_ties=not self.multiclass)
            for way in ties
            if way != self.at_zero
        }
        other_rivals = {
            way: replace(self, multiclass=way)
            for way in get_args(Multiclass)
            if self.multiclass not in (None, way)
        }
        exchanged = replace(self, classes=[-y for y in self.classes])
        other_classes = {} if self.multiclass else {"flipped-class": exchanged}
        return [
            self.bias_faults(),
            other_ties,
            self.step_faults(),
            self.schedule_faults(),
            other_rivals,
            {**other_classes, **self.sign_faults()},
            self.start_faults(),
            self.order_faults(),
            {"float64": replace(self, in_floats=True, at_ties=True)},
            self.writing_faults(),
        ]


def perceptron(patterns: Patterns, start: Weights, rate: Rational) -> Perceptron:
    """The rule for a table under its conventions."""
    conventions = patterns.conventions

    @cache
    def point(pattern: int) -> list[Any]:
        numerators, denominator = patterns.points.scaled_row(pattern)
        return [QQ(numerator, denominator) for numerator in numerators]

    numbers = conventions.order or range(1, patterns.size + 1)
    return Perceptron(
        first=in_field(start),
        order=[number - 1 for number in numbers],
        schedule=conventions.schedule,
        max_passes=conventions.max_passes,
        point=point,
        size=patterns.size,
        bias=conventions.bias,
        gain=QQ.from_sympy(patterns.gain),
        classes=patterns.classes.tolist(),
        rate=QQ.from_sympy(rate * patterns.gain),
        threshold=QQ.from_sympy(conventions.threshold),
        margin=QQ.from_sympy(conventions.margin),
        at_zero=conventions.at_zero,
        multiclass=conventions.multiclass,
    )
