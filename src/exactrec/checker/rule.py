"""The perceptron rule, one presentation at a time, in integers over a common denominator."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import lcm
from typing import Any

from exactrec.checker.reading import count, dot, listed, number, same, vector
from exactrec.checker.records import Record, require
from exactrec.checker.table import Table

Rows = list[list[Any]]
"""Weights: one vector, or one for each class."""

Moves = list[tuple[int, int, int]]
"""An update: each pattern, the vector that it is added to, and its sign."""

CHOICES = {
    "bias": ("first", "last", "none"),
    "at_zero": ("mistake", "positive", "negative", "correct"),
    "update": ("label", "error"),
    "schedule": ("cyclic", "batch", "restart"),
    "multiclass": (None, "top-rival", "violators", "all-others"),
}

_DECIMAL = re.compile(r"[+-]?[0-9.]{1,1001}([eE][+-]?0*[0-9]{1,4})?")


def rows(weights: Any, like: Any) -> Rows:
    """Read weights of the same shape as `like`."""
    if type(like[0]) is not list:
        return [vector(weights, len(like))]
    return [vector(row, len(like[0])) for row in listed(weights, len(like))]


def _value(label: str) -> Fraction:
    top, _, bottom = label.replace(" ", "").partition("/")
    require(
        _DECIMAL.fullmatch(top) and _DECIMAL.fullmatch(bottom or "1"),
        "malformed",
        "a label is not a number",
    )
    return Fraction(top) / Fraction(bottom or 1)


def gain(rule: Record, table: Table) -> Fraction:
    """Test that conventions suit a table, and return what they multiply the rate by."""
    require(
        all(rule[key] in CHOICES[key] for key in CHOICES),
        "malformed",
        "a convention is unknown",
    )
    require(
        number(rule["margin"]) >= 0 and number(rule["bias_input"]),
        "malformed",
        "a convention is out of range",
    )
    if rule["order"] is not None:
        order = sorted(map(count, listed(rule["order"])))
        require(
            order == [*range(1, table.size + 1)],
            "malformed",
            "the order does not name each pattern once",
        )
    if rule["max_passes"] is not None:
        count(rule["max_passes"], 1)
    if rule["multiclass"]:
        plain = (
            rule["update"] == "label"
            and rule["at_zero"] in ("mistake", "correct")
            and not number(rule["threshold"])
        )
        require(
            plain and table.positive is None and table.classes[1:],
            "malformed",
            "not a multi-class rule",
        )
    if rule["update"] == "label":
        return Fraction(1)
    (negative,) = set(table.classes) - {table.positive}
    return _value(str(table.positive)) - _value(negative)


class _Points(dict[int, list[int]]):
    """Each point with its bias input, over the denominator `unit`, from when it is first needed."""

    def __init__(self, table: Table, unit: int, one: int, bias: str) -> None:
        self._table, self._unit = table, unit
        self._head, self._tail = (
            [one] * (bias == place) for place in ("first", "last")
        )

    def __missing__(self, pattern: int) -> list[int]:
        x, q = self._table.row(pattern)
        factor = self._unit // q
        return self.setdefault(
            pattern,
            self._head + (x if factor == 1 else [factor * v for v in x]) + self._tail,
        )


class Rule:
    """The rule from one start. Points are integers, and so are `scale` times the true weights."""

    def __init__(self, rule: Record, table: Table, start: Rows, step: Fraction) -> None:
        self.rule, self.several = rule, bool(rule["multiclass"])
        self.order = (
            [each - 1 for each in rule["order"]] if rule["order"] else range(table.size)
        )
        self.classes = (
            list(map(table.classes.index, table.labels))
            if self.several
            else table.signs
        )
        one, levels = (
            number(rule["bias_input"]),
            [number(rule["margin"]), number(rule["threshold"])],
        )
        self.unit = unit = table.unit(one.denominator)
        self.points: Any = _Points(table, unit, int(one * unit), rule["bias"])
        self.scale = unit * lcm(
            *(each.denominator for row in (*start, levels, [step]) for each in row)
        )
        self.start: Rows = self.scaled(start)
        self.step: Any = int(step * self.scale / unit)
        self.levels: list[Any] = [int(level * self.scale * unit) for level in levels]
        self.dot: Callable[..., Any] = dot
        self._screened = (
            None
            if self.several or rule["order"] or one.denominator > 1 or table.size < 50
            else table
        )
        self._one, self._levels = (
            one.numerator,
            [level // unit for level in self.levels],
        )

    def scaled(self, weights: Rows) -> Rows:
        """True weights times `scale`. One that is not whole then, as a student's may be, stays a fraction."""
        scale = self.scale
        return [
            [
                w * scale
                if scale % w.denominator
                else w.numerator * (scale // w.denominator)
                for w in row
            ]
            for row in weights
        ]

    def are(self, stated: Any, weights: Rows) -> bool:
        """Whether weights in their JSON form are these."""
        if not self.several:
            return same(stated, (weights[0], self.scale))
        return all(
            map(
                same,
                listed(stated, len(weights)),
                [(row, self.scale) for row in weights],
            )
        )

    def true(self, weights: Rows) -> Rows:
        return [[Fraction(w, self.scale) for w in row] for row in weights]

    def lead(self, weights: Rows, pattern: int) -> Any:
        """y·score, or the true class's score less the best rival's."""
        if not self.several:
            return self.classes[pattern] * (
                self.dot(weights[0], self.points[pattern]) - self.levels[1]
            )
        scores = [self.dot(row, self.points[pattern]) for row in weights]
        return scores.pop(self.classes[pattern]) - max(scores)

    def _wrong(self, lead: Any, own: int) -> bool:
        strict = self.rule["at_zero"] in (
            "mistake",
            "negative" if own > 0 else "positive",
        )
        return bool(lead < self.levels[0] or (lead == self.levels[0] and strict))

    def moves(self, weights: Rows, pattern: int, anyway: bool = False) -> Moves:
        """The correction that a pattern calls for, or would if it were wrong."""
        own = self.classes[pattern]
        if not anyway and not self._wrong(self.lead(weights, pattern), own):
            return []
        if not self.several:
            return [(pattern, 0, own)]
        scores = [self.dot(row, self.points[pattern]) for row in weights]
        rivals = [rival for rival in range(len(scores)) if rival != own]
        top = [max(rivals, key=scores.__getitem__)]
        close = [
            rival for rival in rivals if self._wrong(scores[own] - scores[rival], own)
        ]
        lowered = {"top-rival": top, "violators": close or top, "all-others": rivals}[
            self.rule["multiclass"]
        ]
        return [(pattern, own, 1), *((pattern, rival, -1) for rival in lowered)]

    def moved(self, weights: Rows, moves: Moves, sign: int = 1) -> Rows:
        weights = list(weights)
        for pattern, row, way in moves:
            step = sign * way * self.step
            weights[row] = [
                w + step * x
                for w, x in zip(weights[row], self.points[pattern], strict=True)
            ]
        return weights

    def _doubtful(self, weights: Rows, first: int) -> Iterator[int]:
        """The places in a pass from `first` on, less any that a long table shows to lead by more than the margin."""
        if not self._screened:
            return iter(range(first, len(self.order)))
        *plane, bias = weights[0] if self.rule["bias"] == "last" else (*weights[0], 0)
        if self.rule["bias"] == "first":
            bias = plane.pop(0)
        margin, threshold = self._levels
        return self._screened.behind(
            [*plane, bias * self._one - threshold], margin, first
        )

    def one_pass(self, weights: Rows, ties: list[int]) -> Iterator[tuple[Moves, Rows]]:
        """Each update of a pass, with the weights after it. The patterns that tie are added to `ties`."""
        schedule, lead, margin, batch = (
            self.rule["schedule"],
            self.lead,
            self.levels[0],
            Moves(),
        )
        places = self._doubtful(weights, 0)
        while (place := next(places, None)) is not None:
            if (ahead := lead(weights, pattern := self.order[place])) > margin:
                continue
            if ahead == margin:
                ties.append(pattern)
                if not self._wrong(ahead, self.classes[pattern]):
                    continue
            moves = self.moves(weights, pattern, anyway=True)
            if schedule == "batch":
                batch += moves
                continue
            yield moves, (weights := self.moved(weights, moves))
            if schedule == "restart":
                return
            places = self._doubtful(weights, place + 1)
        if batch:
            yield batch, self.moved(weights, batch)
