"""`lms` in the classroom: its rule under faults, and its variants' plan."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from exactrec.checker.assignment import check_table_variant
from exactrec.checker.lms import GAINS, LOW_TARGETS, targets_of
from exactrec.checker.points import Table
from exactrec.checker.records import Record, dot, require
from exactrec.checker.reruns import FaultyRule, Rows

PROBLEM = "lms"


def _need_whole_exact_passes(key: Record) -> None:
    plain = key["round"] is key["max_updates"] is None and not key["outputs"]
    require(plain, "malformed", "the classroom sets only whole, exact passes on labels")


class FaultyLms(FaultyRule):
    """Each vector gains the pattern times its own output's error."""

    OWN_FAULTS = ("other-targets", "flipped-class", "thresholded-output")

    def __init__(self, key: Record, table: Table, faults: list[str]) -> None:
        _need_whole_exact_passes(key)
        super().__init__(key, table, faults)
        self.low = LOW_TARGETS[self.conventions["targets"]]
        if "other-targets" in faults:
            self.low = 0 if self.low else -1
        own, other = (self.low, 1) if "flipped-class" in faults else (1, self.low)
        self.targets = [
            [own if target == 1 else other for target in row]
            for row in targets_of(key, table)
        ]

    def gain(self) -> Fraction:
        return Fraction(GAINS[self.conventions["loss"]])

    def multiples(self, weights: Rows, pattern: int, anyway: bool) -> list[Any] | None:
        point = self.points[pattern]
        outputs = [dot(row, point) for row in weights]
        if "thresholded-output" in self.faults:
            outputs = [1 if 2 * y > 1 + self.low else self.low for y in outputs]
        errors = [t - y for t, y in zip(self.targets[pattern], outputs, strict=True)]
        return errors if anyway or (any(errors) and any(point)) else None


RULE = FaultyLms


def check_variant(variant: Record, assignment: Record) -> Hashable:
    """Test that a variant follows the plan, and return its answer."""
    _need_whole_exact_passes(variant["key"])
    return check_table_variant(variant, assignment["plan"])
