"""A table of labelled points, and the certificates about planes among them.

A *plane* is a constant and then the features' weights. With one plane a pattern's
*lead* is y·score. With a plane for each class it is its own class's score less the
best rival's. A *share* is a positive weight on the condition that one pattern leads.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from math import lcm
from operator import mul

from exactrec.checker import records
from exactrec.checker.records import Record, Vector, cleared, listed, require


def common_denominator(denominators: Iterable[int], cells: int) -> int:
    """Their least common multiple, unless `cells` such numbers would pass 500 MB."""
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        require(common.bit_length() * cells <= 4 * 10**9, "too-long", "a denominator")
    return common


class Table:
    """Point p is `numerators[p]` over `denominators[p]`. Patterns count from 0."""

    def __init__(self, problem: Record) -> None:
        self.features, given = listed(problem["features"]), problem["points"]
        if type(given) is not tuple:  # Only a result in memory has the integers.
            rows = [cleared(records.vector(row)) for row in listed(given)]
            given = [row for row, _ in rows], [common for _, common in rows]
        self.numerators, self.denominators = listed(given[0]), listed(given[1])
        self.width = len(self.features)
        self.size = len(listed(self.denominators, len(self.numerators)))
        # One term that is no integer would leave a sum that is none.
        total = sum(map(sum, self.numerators)) + sum(self.denominators)
        whole = type(total) is int and set(map(len, self.numerators)) == {self.width}
        require(whole and min(self.denominators) > 0, "malformed", "the points are bad")
        self.labels, self.positive = listed(problem["labels"]), problem["positive"]
        self.classes = list(dict.fromkeys(self.labels))
        text = set(map(type, self.features + self.classes)) == {str}
        fits = self.positive in (None, *self.classes)
        require(text and fits, "malformed", "a name or a label is bad")
        require(len(self.labels) in (0, self.size), "malformed", "labels are missing")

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
            by_pattern = map(list, zip(*listed(scores, len(self.classes)), strict=True))
            pairs = zip(map(self.classes.index, self.labels), by_pattern, strict=True)
            leads = [row.pop(own) - max(row) for own, row in pairs]
        if not level:
            return leads
        rows = zip(leads, self.denominators, strict=True)
        return [lead - level * scale * common for lead, common in rows]

    def combined(self, shares: object, several: bool) -> tuple[list[Vector], Fraction]:
        """Σ share·y·(1, x), and Σ share. Of several classes, a row for each."""
        weights: dict[tuple[int, str | None], Fraction] = {}
        for share in listed(shares):
            pattern = records.count(share["pattern"], 1, self.size) - 1
            rival, weight = share.get("rival"), records.number(share["weight"])
            known = rival in self.classes if several else rival is None
            fresh = (pattern, rival) not in weights and rival != self.labels[pattern]
            require(known and fresh, "malformed", "a share is repeated or has no rival")
            require(weight > 0, "negative-weight", "a pattern's weight is not positive")
            weights[pattern, rival] = weight
        # Over one denominator the sums need only integers.
        below = [w.denominator * self.denominators[p] for (p, _), w in weights.items()]
        common = common_denominator(below, len(weights) + self.width)
        names = self.classes if several else [self.positive]
        sums = {name: [0] * (self.width + 1) for name in names}
        for ((p, rival), weight), own in zip(weights.items(), below, strict=True):
            signs = {self.labels[p]: 1, rival: -1}
            if not several:
                signs = {self.positive: 1 if self.labels[p] == self.positive else -1}
            point = [self.denominators[p], *self.numerators[p]]
            for name, y in signs.items():
                factor = y * weight.numerator * (common // own)
                terms = zip(sums[name], point, strict=True)
                sums[name] = [total + factor * x for total, x in terms]
        rows = [[Fraction(total, common) for total in row] for row in sums.values()]
        return rows, sum(weights.values(), Fraction(0))
