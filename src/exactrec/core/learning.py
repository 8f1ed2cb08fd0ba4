"""The `Iteration` of a rule that learns weights by going through the patterns.

Its numbers are elements of sympy's field `QQ`, and its patterns count from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import add
from typing import Any, Literal, NamedTuple, TypeAlias

from sympy import QQ

from exactrec.exact.weights import Weights, rows_of, shaped_like

Schedule = Literal["cyclic", "batch", "restart"]

# One weight vector, or one for each class or output.
Rows: TypeAlias = tuple[tuple[Any, ...], ...]


def in_field(weights: Weights) -> Rows:
    """A result's weights as the rule computes with them."""
    return tuple(tuple(map(QQ.from_sympy, row)) for row in rows_of(weights))


def as_weights(rows: Rows, model: Weights) -> Weights:
    """The rule's weights as a result holds them, in the shape of `model`."""
    return shaped_like(model, (map(QQ.to_sympy, row) for row in rows))


class State(NamedTuple):
    """The weights, and how many patterns have been presented so far."""

    weights: Rows
    presented: int


class Update(NamedTuple):
    """One change of the weights. Only a batch update has more than one pattern."""

    pass_: int
    patterns: tuple[int, ...]
    after: State


@dataclass(frozen=True, kw_only=True)
class LearningRule(ABC):
    """The loop that such rules share. Each supplies its own `correction`."""

    first: Rows
    order: Sequence[int]  # The patterns of one pass.
    schedule: Schedule
    max_passes: int | None

    @abstractmethod
    def correction(
        self, weights: Rows, pattern: int, *, due: bool = True
    ) -> Rows | None:
        """What a pattern adds to the weights, or None if it calls for no update.

        Without `due`, give what it would add if it did call for one.
        """

    @abstractmethod
    def faults(self) -> Mapping[str, "LearningRule"]:
        """The rule as it runs under each usual mistake, by that mistake's name."""

    def start(self) -> State:
        return State(self.first, presented=0)

    def corrected(self, weights: Rows, corrections: Iterable[Rows]) -> Rows:
        """The weights with some corrections added."""
        for correction in corrections:
            pairs = zip(weights, correction, strict=True)
            weights = tuple(tuple(map(add, row, change)) for row, change in pairs)
        return weights

    def step(self, state: State) -> Update | None:
        """The next update, or None once a whole round of the patterns needs none."""
        size = len(self.order)
        # Present the patterns in turn until one calls for a correction. A batch
        # gathers the corrections of the whole pass.
        due: list[tuple[int, Rows]] = []
        for place in range(state.presented, state.presented + size):
            if place // size == self.max_passes:
                return None
            pattern = self.order[place % size]
            correction = self.correction(state.weights, pattern)
            if correction is not None:
                due.append((pattern, correction))
                if self.schedule != "batch":
                    break
        if not due:
            return None
        patterns, corrections = zip(*due, strict=True)
        return self._update(state, place, patterns, corrections)

    def _update(
        self,
        state: State,
        place: int,
        patterns: tuple[int, ...],
        corrections: Iterable[Rows],
    ) -> Update:
        """A cyclic run goes on from the next pattern. The others begin a new pass."""
        size = len(self.order)
        presented = place + 1 if self.schedule == "cyclic" else state.presented + size
        after = State(self.corrected(state.weights, corrections), presented)
        return Update(place // size + 1, patterns, after)

    def misapplied(self, state: State) -> Iterator[Update]:
        """The update that each pattern would make next, whether it is due or not."""
        size = len(self.order)
        for place in range(state.presented, state.presented + size):
            pattern = self.order[place % size]
            correction = self.correction(state.weights, pattern, due=False)
            if correction is not None and self.schedule != "batch":
                yield self._update(state, place, (pattern,), [correction])
