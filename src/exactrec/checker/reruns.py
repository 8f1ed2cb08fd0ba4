"""The perceptron rule as a student may have run it: one update at a time, with faults, in any arithmetic."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from operator import mul
from typing import Any

from exactrec.checker.reading import number
from exactrec.checker.records import Record, require
from exactrec.checker.rule import Moves, Rows, Rule, gain, rows
from exactrec.checker.table import Table

_SETTINGS: dict[str, tuple[str, Any]] = {
    **{f"bias-{place}": ("bias", place) for place in ("first", "last")},
    **{
        f"at-zero-{way}": ("at_zero", way)
        for way in ("mistake", "positive", "negative", "correct")
    },
    **{way: ("schedule", way) for way in ("cyclic", "batch", "restart")},
    **{way: ("multiclass", way) for way in ("top-rival", "violators", "all-others")},
    "file-order": ("order", None),
}
_OTHERS = {
    "bias-negated",
    "bias-frozen",
    "doubled-step",
    "halved-step",
    "unit-rate",
    "flipped-class",
    "flipped-update",
    "zero-start",
}
_OTHERS |= {"float64", "flipped-sign", "rounded", "answer-reordered", "stopped-early"}


def _looped(weights: list[float], point: list[float]) -> float:
    total = 0.0
    for product in map(mul, weights, point):
        total += product
    return total


def _turned(weights: list[float], point: list[float]) -> float:
    return _looped(weights[1:], point[1:]) + weights[0] * point[0]


def _fused(weights: list[float], point: list[float]) -> float:
    """Each product is added exactly, and the sum rounded once, as the division of integers does."""
    total = 0.0
    for weight, x in zip(weights, point, strict=True):
        (a, b), (c, d), (e, f) = (
            total.as_integer_ratio(),
            weight.as_integer_ratio(),
            x.as_integer_ratio(),
        )
        total = (a * d * f + c * e * b) / (b * d * f)
    return total


class Rerun(Rule):
    """A checked key's rule under some faults. Its numbers are floats if `dot` is given."""

    def __init__(
        self,
        key: Record,
        table: Table,
        faults: list[str],
        dot: Callable[..., float] | None = None,
    ) -> None:
        require(
            all(each in _SETTINGS or each in _OTHERS for each in faults),
            "malformed",
            "a fault is unknown",
        )
        rule = key["conventions"] | dict(
            _SETTINGS[each] for each in faults if each in _SETTINGS
        )
        if "bias-negated" in faults:
            rule["bias_input"] = f"-{rule['bias_input']}".removeprefix("--")
        step = gain(rule, table) * (1 if "unit-rate" in faults else number(key["rate"]))
        step *= Fraction(1 + ("doubled-step" in faults), 1 + ("halved-step" in faults))
        start = [
            [w * ("zero-start" not in faults) for w in row]
            for row in rows(key["start"], key["start"])
        ]
        super().__init__(rule, table, start, step)
        self.frozen = "bias-frozen" in faults
        require(not self.frozen or rule["bias"] != "none", "malformed", "no bias")
        if "flipped-class" in faults:
            self.classes = [-y for y in self.classes]
        if dot:
            self.points = [
                [x / self.unit for x in self.points[pattern]]
                for pattern in range(table.size)
            ]
            self.levels = [level / (self.scale * self.unit) for level in self.levels]
            self.start, self.step, self.dot = (
                [[*map(float, row)] for row in start],
                float(step),
                dot,
            )

    def moved(self, weights: Rows, moves: Moves, sign: int = 1) -> Rows:
        """The weights after an update, which leaves a frozen bias as it was."""
        after = super().moved(weights, moves, sign)
        if self.frozen:
            place = 0 if self.rule["bias"] == "first" else -1
            for new, old in zip(after, weights, strict=True):
                new[place] = old[place]
        return after

    def due(self, weights: Rows, seen: int) -> tuple[Moves, int, int] | None:
        """After `seen` presentations: the next update, its pass, and the presentations once it is made."""
        size, schedule, last = (
            len(self.order),
            self.rule["schedule"],
            self.rule["max_passes"],
        )
        moves: Moves = []
        for now in range(seen, min(seen + size, last * size) if last else seen + size):
            moves += self.moves(weights, self.order[now % size])
            if moves and (schedule != "batch" or now + 1 == seen + size):
                return (
                    moves,
                    now // size + 1,
                    now + 1 if schedule == "cyclic" else seen + size,
                )
        return None

    def updates(self, sign: int = 1) -> Iterator[tuple[Moves, int, Rows]]:
        """Each update, its pass, and the weights after it."""
        weights, seen = self.start, 0
        while due := self.due(weights, seen):
            moves, pass_, seen = due
            yield moves, pass_, (weights := self.moved(weights, moves, sign))


Run = tuple[list[Rows], Rows | None, int]
"""The weights after the first updates, the last ones unless the run was given up, and the number of updates."""


def _exact(rule: Rerun, passes: int, most: int) -> Run:
    """A run has ended only if its clean pass, or the course's last one, is within the limit."""
    path, weights, updates, last = [], rule.start, 0, 0
    for _, last, weights in rule.updates():
        if last > passes:
            break
        if (updates := updates + 1) <= most:
            path.append(rule.true(weights))
    return (
        path,
        rule.true(weights)
        if last < passes or passes == rule.rule["max_passes"]
        else None,
        updates,
    )


def _floating(
    key: Record, table: Table, faults: list[str], passes: int, most: int
) -> Iterator[Run]:
    """The exact weights under float64's decisions, in three orders of addition."""
    exact = Rerun(key, table, faults)
    for dot in (_looped, _turned, _fused):
        path, weights = [], exact.start
        try:
            made = list(islice(Rerun(key, table, faults, dot).updates(), most + 1))
        except (OverflowError, ValueError):
            return
        for moves, pass_, _ in made[:most]:
            if pass_ <= passes:
                path.append(exact.true(weights := exact.moved(weights, moves)))
        yield path, exact.true(weights) if len(path) == len(made) else None, len(path)


def runs(
    key: Record, table: Table, faults: list[str], limits: tuple[int, int], places: int
) -> Iterator[Run]:
    """The runs under some faults, within limits on passes and updates, as the student would write them down."""
    rule = Rerun(key, table, faults)

    def written(weights: Rows) -> Rows:
        turn = (1 if rule.rule["bias"] == "first" else -1) * (
            "answer-reordered" in faults
        )
        if "rounded" in faults:
            return [[round(w, places) for w in row] for row in weights]
        return [
            [-w for w in row] if "flipped-sign" in faults else row[turn:] + row[:turn]
            for row in weights
        ]

    if "flipped-update" in faults:
        path = [
            rule.true(weights) for _, _, weights in islice(rule.updates(-1), limits[1])
        ]
        yield path, None, len(path)
        return
    for path, end, updates in (
        _floating(key, table, faults, *limits)
        if "float64" in faults
        else [_exact(rule, *limits)]
    ):
        yield [*map(written, path)], end and written(end), updates
