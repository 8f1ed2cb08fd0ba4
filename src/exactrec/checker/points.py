"""A table of labelled points, and the certificates about planes among them.

A *plane* is a constant and then the features' weights. With one plane a pattern's
*lead* is y·score. With a plane for each class it is its own class's score less the
best rival's. A *share* is a positive weight on the condition that one pattern leads.
"""

from fractions import Fraction
from itertools import chain
from operator import mul

from exactrec.checker.records import (
    Record,
    Vector,
    cleared,
    count,
    listed,
    number,
    require,
    vector,
)


class Table:
    """Point p is `numerators[p]` over `denominators[p]`. Patterns count from 0."""

    def __init__(self, problem: Record) -> None:
        self.width, given = len(listed(problem["features"])), problem["points"]
        if type(given) is not tuple:  # Only a result in memory has the integers.
            rows = [cleared(vector(row)) for row in listed(given)]
            given = [row for row, _ in rows], [common for _, common in rows]
        self.numerators, self.denominators = listed(given[0]), listed(given[1])
        self.size = len(listed(self.denominators, len(self.numerators)))
        types = set(map(type, chain(self.denominators, *self.numerators)))
        whole = types == {int} and set(map(len, self.numerators)) == {self.width}
        require(whole and min(self.denominators) > 0, "malformed", "the points are bad")
        self.labels, self.positive = listed(problem["labels"]), problem["positive"]
        self.classes = list(dict.fromkeys(self.labels))
        fits = self.positive in (None, *self.classes) and len(self.labels) in (
            0,
            self.size,
        )
        require(fits, "malformed", "the labels do not fit the points")

    def point(self, pattern: int) -> Vector:
        common = self.denominators[pattern]
        return [Fraction(value, common) for value in self.numerators[pattern]]

    def signs(self) -> list[int]:
        """y for each pattern."""
        two = self.positive is not None and len(self.classes) > 1
        require(two, "malformed", "no class stands against the rest")
        return [1 if label == self.positive else -1 for label in self.labels]

    def scores(self, plane: list[int]) -> list[int]:
        """Each pattern's score under a whole plane, times the pattern's denominator."""
        constant, *weights = listed(plane, self.width + 1)
        rows = zip(self.numerators, self.denominators, strict=True)
        return [sum(map(mul, weights, x), constant * common) for x, common in rows]

    def excesses(self, planes: list[Vector], level: int = 0) -> list[int]:
        """A positive multiple of each pattern's lead less a level."""
        scale = cleared(list(chain(*planes)))[1]
        scores = [self.scores([int(w * scale) for w in plane]) for plane in planes]
        if len(planes) == 1:
            leads = list(map(mul, self.signs(), scores[0]))
        else:
            by_pattern = zip(
                self.labels, map(list, zip(*scores, strict=True)), strict=True
            )
            leads = [
                row.pop(self.classes.index(own)) - max(row) for own, row in by_pattern
            ]
        pairs = zip(leads, self.denominators, strict=True)
        return (
            [lead - level * scale * common for lead, common in pairs]
            if level
            else leads
        )

    def combined(self, shares: object, several: bool) -> tuple[list[Vector], Fraction]:
        """Σ share·y·(1, x), and Σ share. Of several classes, a row for each."""
        rows = self.classes if several else [self.positive]
        sums, mass = (
            {label: [Fraction(0)] * (self.width + 1) for label in rows},
            Fraction(0),
        )
        for share in listed(shares):
            pattern = count(share["pattern"], 1, self.size) - 1
            weight, own = number(share["weight"]), self.labels[pattern]
            require(weight > 0, "negative-weight", "a pattern's weight is not positive")
            signs = {self.positive: 1 if own == self.positive else -1}
            if several:
                require(share["rival"] != own, "malformed", "a class is its own rival")
                signs = {own: 1, share["rival"]: -1}
            for label, y in signs.items():
                terms = zip(
                    sums[label], [Fraction(1), *self.point(pattern)], strict=True
                )
                sums[label] = [total + y * weight * x for total, x in terms]
            mass += weight
        return list(sums.values()), mass
