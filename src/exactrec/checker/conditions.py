"""The conditions z·w > 0 that a table puts on weights, and the certificates that are made of them.

For two classes z = y·x. For more there is a z for each rival, with x in the true class's place and −x in the rival's.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import mul, sub

from exactrec.checker.reading import Vector, count, dot, listed, number, scaled, vector
from exactrec.checker.records import Record, Rejected, require
from exactrec.checker.table import Table

Share = tuple[int, str | None, Fraction]
"""A pattern counted from 0, its rival, and a positive weight."""

_ZERO, _ONE = Fraction(0), Fraction(1)


def check_sides(behind: dict[int, int]) -> None:
    """Every pattern is strictly on its own side."""
    if behind:
        raise Rejected(
            "misplaced-pattern", f"pattern {min(behind) + 1} is not on its own side"
        )


class Conditions:
    """Weights are one flat vector. `bias` says where the constant input `one` stands in x."""

    def __init__(
        self,
        table: Table,
        bias: str = "first",
        one: Fraction = _ONE,
        several: bool = False,
    ) -> None:
        self.table, self.several = table, several
        self.head, self.tail = ([one] * (bias == place) for place in ("first", "last"))
        self.width = len(self.head) + table.width + len(self.tail)
        self.length = self.width * (len(table.classes) if several else 1)
        if not several:
            table.need_two()

    @cached_property
    def sides(self) -> list[int]:
        """Each pattern's y, or the number of its class."""
        return (
            list(map(self.table.classes.index, self.table.labels))
            if self.several
            else self.table.signs
        )

    def _planes(self, weights: Vector, threshold: Fraction) -> Iterator[Fraction]:
        """For each weight vector, the features' weights and then the constant."""
        for first in range(0, self.length, self.width):
            row = weights[first : first + self.width]
            yield from row[len(self.head) :][: self.table.width]
            yield sum(self.head) * row[0] + sum(self.tail) * row[-1] - threshold

    def behind(
        self, weights: Vector, level: Fraction = _ZERO, threshold: Fraction = _ZERO
    ) -> dict[int, int]:
        """The patterns at which (the least z·w) − y·threshold − level is not positive, each with a multiple of it."""
        (*flat, least), _ = scaled([*self._planes(weights, threshold), level])
        table, size = self.table, self.table.width + 1
        if not self.several:
            points = (
                (pattern, *table.row(pattern)) for pattern in table.behind(flat, least)
            )
            return {
                p: self.sides[p] * dot(flat, [*x, q]) - least * q for p, x, q in points
            }
        scores = [
            table.products(flat[first : first + size])
            for first in range(0, len(flat), size)
        ]
        rows = zip(self.sides, map(list, zip(*scores, strict=True)), strict=True)
        leads = [row.pop(own) - max(row) for own, row in rows]
        if least:
            leads = list(map(sub, leads, table.products([0] * (size - 1) + [least])))
        return {pattern: lead for pattern, lead in enumerate(leads) if lead <= 0}

    def shares(self, items: object) -> list[Share]:
        """Read positive weights on distinct conditions."""
        found = [
            (
                count(s["pattern"], 1, self.table.size) - 1,
                s.get("rival"),
                number(s["weight"]),
            )
            for s in listed(items)
        ]
        for pattern, rival, weight in found:
            if rival not in (
                set(self.table.classes) - {self.table.labels[pattern]}
                if self.several
                else (None,)
            ):
                raise Rejected("malformed", f"pattern {pattern + 1} has no such rival")
            if weight.numerator <= 0:
                raise Rejected(
                    "negative-weight",
                    f"the weight on pattern {pattern + 1} is not positive",
                )
        require(
            len({share[:2] for share in found}) == len(found),
            "malformed",
            "a pattern is weighted twice",
        )
        return found

    def mixture(self, weighted: Sequence[tuple[int, Fraction | int]]) -> Vector:
        """Σ weight·x over some patterns, with the bias input."""
        rows = [self.table.row(pattern) for pattern, _ in weighted]
        (weights, denominator), unit = (
            scaled(weight for _, weight in weighted),
            lcm(*[q for _, q in rows]),
        )
        mass = Fraction(sum(weights), denominator)
        weights, denominator = (
            [w * (unit // q) for w, (_, q) in zip(weights, rows, strict=True)],
            denominator * unit,
        )
        columns = (
            zip(*[x for x, _ in rows], strict=True) if rows else [()] * self.table.width
        )
        point = [
            Fraction(sum(map(mul, weights, column)), denominator) for column in columns
        ]
        return (
            [one * mass for one in self.head]
            + point
            + [one * mass for one in self.tail]
        )

    def combined(self, shares: list[Share]) -> Vector:
        """Σ weight·z."""
        if not self.several:
            return self.mixture(
                [
                    (pattern, weight if self.sides[pattern] > 0 else -weight)
                    for pattern, _, weight in shares
                ]
            )
        labels, total = self.table.labels, Vector()
        for label in self.table.classes:
            total += self.mixture(
                [
                    (p, -w if rival == label else w)
                    for p, rival, w in shares
                    if label in (labels[p], rival)
                ]
            )
        return total

    def check_margin(self, margin: Record, free: int = 0) -> Vector:
        """Test a maximum margin whose first `free` weights do not count in ‖u‖, and return u.

        Any v with z·v ≥ 1 has u·v = Σ α·z·v ≥ Σ α = ‖u‖², so no v is shorter than u.
        """
        weights, duals = (
            vector(margin["weights"], self.length),
            self.shares(margin["duals"]),
        )
        require(
            not any(self.behind(weights, _ONE).values()),
            "margin-violated",
            "a pattern is inside the margin",
        )
        whole, denominator = scaled(weights[free:])
        length = Fraction(sum(map(mul, whole, whole)), denominator**2)
        made = self.combined(duals) == [_ZERO] * free + weights[free:]
        require(
            made and sum(dual[2] for dual in duals) == length,
            "margin-not-optimal",
            "the duals do not prove it",
        )
        require(
            number(margin["squared"]) * length == 1,
            "wrong-margin",
            "the squared margin is not 1/‖u‖²",
        )
        return weights
