"""The `Iteration` of a rule that learns weights by going through the patterns.

Its numbers are elements of sympy's field `QQ`, and its patterns count from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import add
from typing import Any, Literal, NamedTuple, TypeAlias

from sympy import QQ

from exactrec.core.iteration import steps
from exactrec.exact.weights import Weights, rows_of, shaped_like

Schedule = Literal["cyclic", "batch", "restart"]

# One weight vector, or one for each class or output.
Rows: TypeAlias = tuple[tuple[Any, ...], ...]

# Faults that exclude each other, by name, each with the rule as it then runs.
FaultGroup: TypeAlias = Mapping[str, "LearningRule"]


def mapped(change: Callable[[Any], Any], rows: Iterable[Iterable[Any]]) -> Rows:
    """The rows with a function applied to each weight."""
    return tuple(tuple(map(change, row)) for row in rows)


def in_field(weights: Weights) -> Rows:
    """A result's weights as the rule computes with them."""
    return mapped(QQ.from_sympy, rows_of(weights))


def as_weights(rows: Rows, model: Weights) -> Weights:
    """The rule's weights as a result holds them, in the shape of `model`."""
    return shaped_like(model, mapped(QQ.to_sympy, rows))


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
    # Set by a fault that leaves the run alone, and changes how weights are written.
    written: Callable[[Rows], Rows] | None = None
    at_ties: bool = False  # Set by a fault that acts only where there is an exact tie.

    @abstractmethod
    def correction(
        self, weights: Rows, pattern: int, *, due: bool = True
    ) -> Rows | None:
        """What a pattern adds to the weights, or None if it calls for no update.

        Without `due`, give what it would add if it did call for one.
        """

    @abstractmethod
    def fault_groups(self) -> list[FaultGroup]:
        """The faults that could be made here. A pair is named in this order."""

    def faults(self) -> FaultGroup:
        """The rule as it runs under each usual mistake, by that mistake's name."""
        groups = self.fault_groups()
        return {name: rule for group in groups for name, rule in group.items()}

    def runs(self) -> list[Iterator[Update]]:
        """The run from the start. Under some faults it may go in several ways."""
        return [steps(self)]

    def may_reach(self, weights: Rows) -> bool:
        """False only if it is plain without a run that it never has these weights."""
        return True

    def meets_tie(self, updates: Iterable[Update]) -> bool:
        """Whether the run with these updates had to decide an exact tie."""
        return False

    def next_round(self, state: State) -> Iterator[tuple[int, int]]:
        """The place and pattern of each next presentation, for one round at most."""
        size = len(self.order)
        end = state.presented + size
        if self.max_passes:
            end = min(end, self.max_passes * size)
        for place in range(state.presented, end):
            yield place, self.order[place % size]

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
        # Present the patterns in turn until one calls for a correction. A batch
        # gathers the corrections of the whole pass.
        due: list[tuple[int, int, Rows]] = []
        for place, pattern in self.next_round(state):
            correction = self.correction(state.weights, pattern)
            if correction is not None:
                due.append((place, pattern, correction))
                if self.schedule != "batch":
                    break
        if not due:
            return None
        places, patterns, corrections = zip(*due, strict=True)
        return self._update(state, places[-1], patterns, corrections)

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
        # Go backwards, so that a pattern that is repeated keeps its nearest place.
        ahead = reversed(range(state.presented, state.presented + size))
        places = {self.order[place % size]: place for place in ahead}
        for pattern, place in sorted(places.items()):
            correction = self.correction(state.weights, pattern, due=False)
            if correction is not None and self.schedule != "batch":
                yield self._update(state, place, (pattern,), [correction])
