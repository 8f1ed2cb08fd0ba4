"""The perceptron in the classroom: its rule under faults, and its variants' plan."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import reduce
from itertools import islice
from operator import add, mul
from typing import Any, ClassVar

from exactrec.checker.assignment import check_table_variant, within
from exactrec.checker.points import Table
from exactrec.checker.records import Record, cleared, dot, number, require
from exactrec.checker.replay import gain
from exactrec.checker.reruns import FaultyRule, Rows, Trace

PROBLEM = "perceptron"

_TIES = ("mistake", "positive", "negative", "correct")
_RIVALS = ("top-rival", "violators", "all-others")


def _looped(weights: list[Any], point: list[Any]) -> Any:
    """The products are added in turn. For floats, `sum` would compensate."""
    return reduce(add, map(mul, weights, point))


def _first_last(weights: list[float], point: list[float]) -> Any:
    return _looped([*weights[1:], weights[0]], [*point[1:], point[0]])


def _fused(weights: list[float], point: list[float]) -> float:
    """Each product is added exactly, and the sum is rounded once."""
    total = 0.0
    for weight, x in zip(weights, point, strict=True):
        total = float(Fraction(total) + Fraction(weight) * Fraction(x))
    return total


class FaultyPerceptron(FaultyRule):
    """A wrong pattern is added to its class's vector, and taken from its rivals'."""

    SWAPS: ClassVar[dict[str, Record]] = {
        **FaultyRule.SWAPS,
        **{f"at-zero-{way}": {"at_zero": way} for way in _TIES},
        **{way: {"multiclass": way} for way in _RIVALS},
    }
    OWN_FAULTS = ("flipped-class", "float64")
    at_ties: tuple[str, ...] = ("float64",)

    def __init__(self, key: Record, table: Table, faults: list[str]) -> None:
        super().__init__(key, table, faults)
        self.margin: Any = number(self.conventions["margin"])
        self.threshold: Any = number(self.conventions["threshold"])
        self.float_dot: Callable[..., Any] | None = None  # Set in a twin in floats.
        self._whole_points = list(map(cleared, self.points))
        self._scored: Rows = []  # The weights that were scored last, and as integers.
        self._whole_weights: list[tuple[list[int], int]] = []
        # Each pattern's y or, of several, the number of its class.
        if self.conventions["multiclass"]:
            self.classes = list(map(table.classes.index, table.labels))
        else:
            # Of several classes, the rule for ties also decides who is lowered.
            self.at_ties += tuple(f"at-zero-{way}" for way in _TIES)
            sign = -1 if "flipped-class" in faults else 1
            self.classes = [sign * y for y in table.signs()]

    def gain(self) -> Fraction:
        """t − o at a mistake on the positive class, if the update is by the error."""
        return gain(self.conventions, self.key["problem"])

    def _scores(self, weights: Rows, pattern: int) -> list[Any]:
        """w·x for each vector. Weights meet many patterns, so they are cleared once."""
        if self.float_dot:
            return [self.float_dot(row, self.points[pattern]) for row in weights]
        if weights is not self._scored:
            self._scored, self._whole_weights = weights, list(map(cleared, weights))
        x, unit = self._whole_points[pattern]
        return [Fraction(dot(w, x), common * unit) for w, common in self._whole_weights]

    def _leads(self, weights: Rows, pattern: int) -> dict[int, Any]:
        """y·score or, of several classes, the lead over each rival by its number."""
        own = self.classes[pattern]
        scores = self._scores(weights, pattern)
        if len(scores) == 1:
            return {0: own * (scores[0] - self.threshold)}
        # The best rival comes first. Of equals, the sort keeps the earliest first.
        rivals = sorted(range(len(scores)), key=lambda rival: -scores[rival])
        return {rival: scores[own] - scores[rival] for rival in rivals if rival != own}

    def _falls_short(self, lead: Any, own: int) -> bool:
        if lead != self.margin:
            return bool(lead < self.margin)
        own_side = "positive" if own > 0 else "negative"
        return self.conventions["at_zero"] not in ("correct", own_side)

    def multiples(self, weights: Rows, pattern: int, anyway: bool) -> list[Any] | None:
        own, leads = self.classes[pattern], self._leads(weights, pattern)
        top = next(iter(leads))
        self.met_tie |= leads[top] == self.margin
        if not anyway and not self._falls_short(leads[top], own):
            return None
        if len(weights) == 1:
            return [own]
        close = [rival for rival, lead in leads.items() if self._falls_short(lead, own)]
        choices = {
            "top-rival": [top],
            "violators": close or [top],
            "all-others": [*leads],
        }
        lowered = choices[self.conventions["multiclass"]]
        return [(row == own) - (row in lowered) for row in range(len(weights))]

    def separates(self, weights: Rows) -> bool:
        leads = (self._leads(weights, pattern).values() for pattern in self.order)
        return all(min(own) > 0 for own in leads)

    def _in_floats(self, way: Callable[..., Any], passes: int, most: int) -> Trace:
        """The exact weights under the decisions of a twin that computes in float64."""
        twin = FaultyPerceptron(self.key, self.table, self.faults)
        twin.points = [list(map(float, point)) for point in self.points]
        twin.start = [list(map(float, row)) for row in self.start]
        twin.margin, twin.threshold = float(self.margin), float(self.threshold)
        twin.step, twin.float_dot = float(self.step), way
        made = [due for due, _ in islice(twin.updates(), most + 1)]
        path = [self.start]
        for due in made[:most]:
            if due.pass_ <= passes:
                path.append(self.moved(path[-1], due.moves))
        updates = len(path) - 1
        return Trace(path[1:], path[-1] if updates == len(made) else None, updates)

    def traces(self, passes: int, most: int) -> list[Trace]:
        if "float64" not in self.faults:
            return super().traces(passes, most)
        try:
            ways = (_looped, _first_last, _fused)
            return [self._in_floats(way, passes, most) for way in ways]
        except (OverflowError, ValueError):  # The numbers are beyond float64.
            return []


RULE = FaultyPerceptron


def check_variant(variant: Record, assignment: Record) -> Hashable:
    """Test that a variant follows the plan, and return its answer."""
    key, plan = variant["key"], assignment["plan"]
    answer = check_table_variant(variant, plan)
    within(key["updates"], plan["updates"])
    within(key["passes"], assignment["passes"])
    untied = plan["allow_ties"] is True or not key["tie_count"]
    require(untied, "has-tie", "a variant has an exact tie")
    return answer
