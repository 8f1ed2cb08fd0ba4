"""A system of linear relations, with the two things that settle it: a solution, and multipliers."""

import operator
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from exactrec.checker.reading import count, listed, whole
from exactrec.checker.records import Record, Rejected, require

_HOLDS = {
    ">=": operator.ge,
    "<=": operator.ge,
    ">": operator.gt,
    "<": operator.gt,
    "=": operator.eq,
}


class Relation(NamedTuple):
    """Σ terms[j]·xⱼ ≥, > or = bound, after `<=` and `<` are turned round and all is multiplied by `scale`."""

    line: int
    terms: dict[int, int]
    sense: str
    bound: int
    scale: int
    sign: bool


class System:
    """Relations count from 0 here."""

    def __init__(self, problem: Record) -> None:
        self.columns = {name: j for j, name in enumerate(listed(problem["variables"]))}
        require(
            len(self.columns) == len(problem["variables"]),
            "malformed",
            "an unknown is named twice",
        )
        self.relations = [self._relation(each) for each in listed(problem["relations"])]
        require(self.relations, "malformed", "there is no relation")

    def _relation(self, given: Record) -> Relation:
        sense, sign, terms = given["sense"], given["sign"], given["terms"]
        values, scale = whole([*terms.values(), given["bound"]])
        if (
            sense not in _HOLDS
            or type(sign) is not bool
            or (sign and (sense, values, scale) != (">=", [1, 0], 1))
        ):
            raise Rejected(
                "malformed",
                "a relation is of no known kind, or a sign row is not x ≥ 0",
            )
        if sense[0] == "<":
            values = [-value for value in values]
        columns = dict(zip(map(self.columns.__getitem__, terms), values, strict=False))
        return Relation(
            count(given["line"], 1), columns, sense, values[-1], scale, sign
        )

    def broken(self, values: Record, relations: Iterable[Relation]) -> list[int]:
        """The lines of the relations that some values do not satisfy. An unknown left out is 0."""
        numerators, denominator = whole(values.values())
        point = [0] * len(self.columns)
        for name, numerator in zip(values, numerators, strict=True):
            point[self.columns[name]] = numerator
        return [
            each.line
            for each in relations
            if not _HOLDS[each.sense](
                sum([a * point[j] for j, a in each.terms.items()]),
                each.bound * denominator,
            )
        ]

    def added(self, texts: Any) -> tuple[list[int], Fraction | None]:
        """The relations with a multiplier, and the right side of their sum if its left side is 0.

        Only an equation may have a negative multiplier, so every solution satisfies the sum.
        """
        given, denominator = whole(listed(texts, len(self.relations)))
        used = [index for index, weight in enumerate(given) if weight]
        unit = lcm(*(self.relations[index].scale for index in used))
        left, right = defaultdict[int, int](int), 0
        for index in used:
            each = self.relations[index]
            weight = given[index] * (unit // each.scale)
            require(
                weight > 0 or each.sense == "=",
                "negative-multiplier",
                f"line {each.line} has one",
            )
            right += weight * each.bound
            for j, a in each.terms.items():
                left[j] += weight * a
        return used, None if any(left.values()) else Fraction(right, denominator * unit)

    def contradiction(self, texts: Any) -> list[int]:
        """Test that multipliers add up to 0 ≥ 1 or 0 > 0, and return the relations that they use."""
        used, right = self.added(texts)
        strict = any(self.relations[index].sense in ("<", ">") for index in used)
        require(right is not None, "no-cancellation", "an unknown is left in the sum")
        require(
            right == 1 or (right == 0 and strict),
            "no-contradiction",
            "the sum is neither 0 ≥ 1 nor 0 > 0",
        )
        return used
