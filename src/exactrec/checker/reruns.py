"""A learning rule as a student may have run it: one update at a time, with faults.

A subject's lesson module supplies a subclass of `FaultyRule`, which says how much of
a pattern its rule adds to each weight vector. Patterns count from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from exactrec.checker.points import Table
from exactrec.checker.records import Record, listed, number, require, vector

Rows = list[list[Any]]  # Weights: one vector, or one for each class.
# An update: each pattern, with the multiple of step·x that each vector gains.
Moves = list[tuple[int, list[Any]]]

BIAS_PLACE = {"first": 0, "last": -1}
# These faults change how a run is written down or where it is left, and not the run.
PASSIVE = ("flipped-sign", "rounded", "answer-reordered", "stopped-early")
_SHARED = (
    *PASSIVE,
    *("bias-negated", "bias-frozen", "flipped-update", "zero-start"),
    *("doubled-step", "halved-step", "unit-rate"),
)


def rows(weights: Any, like: Any) -> Rows:
    """Read weights of the same shape as `like`."""
    if type(like[0]) is not list:
        return [vector(weights, len(like))]
    return [vector(row, len(like[0])) for row in listed(weights, len(like))]


class Due(NamedTuple):
    """An update, its pass, and the presentations so far once it is made."""

    moves: Moves
    pass_: int
    seen: int


class Trace(NamedTuple):
    """A run's first weights, and its last unless it was given up."""

    path: list[Rows]
    end: Rows | None
    updates: int


class FaultyRule(ABC):
    """The rule of a key that has been checked, under some faults."""

    # The faults that replace one of the key's conventions.
    SWAPS: ClassVar[dict[str, Record]] = {
        **{f"bias-{place}": {"bias": place} for place in ("first", "last")},
        **{way: {"schedule": way} for way in ("cyclic", "batch", "restart")},
        "file-order": {"order": None},
    }
    OWN_FAULTS: ClassVar[tuple[str, ...]] = ()  # Those that the subclass acts on.
    at_ties: tuple[str, ...] = ()  # Those that act only at an exact tie.

    def __init__(self, key: Record, table: Table, faults: list[str]) -> None:
        known = {*self.SWAPS, *self.OWN_FAULTS, *_SHARED}
        require(known.issuperset(faults), "malformed", "a fault is unknown")
        self.key, self.table, self.faults = key, table, faults
        self.conventions = dict(key["conventions"])
        for fault in faults:
            self.conventions |= self.SWAPS.get(fault, {})
        numbers = self.conventions["order"] or range(1, table.size + 1)
        self.order = [pattern - 1 for pattern in numbers]
        self.points = list(map(self._augmented, range(table.size)))
        self.start = rows(key["start"], key["start"])
        if "zero-start" in faults:
            self.start = [[0 * weight for weight in row] for row in self.start]
        rate = 1 if "unit-rate" in faults else number(key["rate"])
        self.step: Any = self.gain() * rate
        factors: Record = {
            "doubled-step": 2,
            "halved-step": Fraction(1, 2),
            "flipped-update": -1,
        }
        for fault in faults:
            self.step *= factors.get(fault, 1)
        self.met_tie = False  # A subclass with `at_ties` sets this when it meets one.

    def gain(self) -> Fraction:
        """What the book's form of the update multiplies the rate by."""
        return Fraction(1)

    @abstractmethod
    def multiples(self, weights: Rows, pattern: int, anyway: bool) -> list[Any] | None:
        """The multiple of step·x for each vector, or None if no update is due.

        With `anyway`, give those that the pattern would have if one were due.
        """

    def separates(self, weights: Rows) -> bool | None:
        """Whether weights get every pattern strictly right, if that has a meaning."""
        return None

    def _augmented(self, pattern: int) -> list[Any]:
        point, bias = self.table.point(pattern), self.conventions["bias"]
        one = number(self.conventions["bias_input"])
        one = -one if "bias-negated" in self.faults else one
        return {"first": [one, *point], "last": [*point, one], "none": point}[bias]

    def moved(self, weights: Rows, moves: Moves, sign: int = 1) -> Rows:
        """The weights after an update, which leaves a frozen bias as it was."""
        after = [list(row) for row in weights]
        for pattern, multiples in moves:
            for row, multiple in zip(after, multiples, strict=True):
                step = sign * multiple * self.step
                for place, x in enumerate(self.points[pattern]):
                    row[place] += step * x
        if "bias-frozen" in self.faults:
            place = BIAS_PLACE[self.conventions["bias"]]
            for new, old in zip(after, weights, strict=True):
                new[place] = old[place]
        return after

    def due(self, weights: Rows, seen: int) -> Due | None:
        """The next update after `seen` presentations, or None if the rule stops."""
        size, schedule = len(self.order), self.conventions["schedule"]
        passes = self.conventions["max_passes"]
        end = min(seen + size, passes * size) if passes else seen + size
        moves: Moves = []
        for now in range(seen, end):
            pattern = self.order[now % size]
            multiples = self.multiples(weights, pattern, anyway=False)
            if multiples is not None:
                moves.append((pattern, multiples))
            if moves and (schedule != "batch" or now + 1 == end):
                after = now + 1 if schedule == "cyclic" else seen + size
                return Due(moves, now // size + 1, after)
        return None

    def updates(self) -> Iterator[tuple[Due, Rows]]:
        """Each update, and the weights after it."""
        weights, due = self.start, self.due(self.start, 0)
        while due:
            weights = self.moved(weights, due.moves)
            yield due, weights
            due = self.due(weights, due.seen)

    def traces(self, passes: int, most: int) -> list[Trace]:
        """The run within a limit of passes, with its first `most` updates."""
        path: list[Rows] = []
        last_pass = 0
        for due, weights in self.updates():
            last_pass = due.pass_
            # With the wrong sign a run has no end to wait for.
            if "flipped-update" in self.faults:
                if len(path) == most:
                    break
            elif last_pass > passes:
                break
            path.append(weights)
        # A run has ended if its clean pass, or the course's last, is within the limit.
        ended = last_pass < passes or passes == self.conventions["max_passes"]
        ended = ended and "flipped-update" not in self.faults
        end = path[-1] if path and ended else None
        return [Trace(path[:most], end, len(path))]


class RerunSet:
    """A key's runs under any faults, each made once and written as a student would."""

    def __init__(self, rule: FaultyRule, limits: tuple[int, int], places: int) -> None:
        self.rule, self._limits, self._places = rule, limits, places
        self._made: dict[tuple[str, ...], tuple[FaultyRule, list[Trace]]] = {}

    def _run(self, faults: tuple[str, ...]) -> tuple[FaultyRule, list[Trace]]:
        if faults not in self._made:
            rule = type(self.rule)(self.rule.key, self.rule.table, list(faults))
            self._made[faults] = rule, rule.traces(*self._limits)
        return self._made[faults]

    def _written(self, weights: Rows, faults: list[str], bias: str) -> Rows:
        if "rounded" in faults:
            return [[round(weight, self._places) for weight in row] for row in weights]
        if "flipped-sign" in faults:
            return [[-weight for weight in row] for row in weights]
        if "answer-reordered" in faults:
            turn = 1 if bias == "first" else -1
            return [row[turn:] + row[:turn] for row in weights]
        return weights

    def under(self, faults: list[str]) -> Iterator[Trace]:
        """The runs under some faults. There are several where a fault has ways."""
        acting = tuple(fault for fault in faults if fault not in PASSIVE)
        # A fault that acts only at a tie leaves alone a run that meets none.
        untied = tuple(fault for fault in acting if fault not in self.rule.at_ties)
        rule, traces = self._run(untied)
        if rule.met_tie:
            rule, traces = self._run(acting)
        bias = rule.conventions["bias"]
        for path, end, updates in traces:
            steps = [self._written(weights, faults, bias) for weights in path]
            yield Trace(steps, end and self._written(end, faults, bias), updates)
