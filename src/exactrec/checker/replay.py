"""The perceptron rule in integers, to replay a run.

Classes count from 0, and a pattern's lead is its own class's score less the best
rival's. Of two classes, the negative one has no weights and scores the threshold.
"""

import re
from array import array
from fractions import Fraction
from itertools import chain
from math import inf, lcm
from typing import Any

from exactrec.checker import records
from exactrec.checker.records import Record, Vector, count, listed, number, require

TIES = 20  # A record lists this many of its ties.
_DECIMAL = re.compile(r"[+-]?[0-9.]{1,1001}([eE][+-]?0*[0-9]{1,4})?")


def _present(table: Any, numbers: Any, state: Any) -> Any:
    """Present patterns until a pass is clean or a limit is met. Return the tally."""
    points, classes, order = table
    (step, margin, batch, restart, violators, all_others), limits, tally = numbers
    last_pass, last_update, room = limits
    passes, place, updates, tie_count, mistakes = tally  # Mistakes are of this pass.
    weights, gathered, scores, needed, moves, wrong, ties = state
    target, size = gathered if batch else weights, 0
    while updates < last_update and size <= room:
        if place == 0:
            if passes == last_pass or (passes and not mistakes):
                break
            passes, mistakes = passes + 1, 0
        # Of two classes, pass quickly over patterns that lead by more than the margin.
        while len(weights) == 1 and place < len(order) - 1:
            vector, point, score = weights[0], points[order[place]], -scores[1]
            for j in range(len(point)):
                score += vector[j] * point[j]
            if (score if classes[order[place]] == 0 else -score) <= margin:
                break
            place += 1
        pattern, place = order[place], place + 1
        point, own = points[pattern], classes[pattern]
        # Score each class, and find the first of the best rivals.
        top = 1 if own == 0 else 0
        for row in range(len(weights)):
            vector, score = weights[row], 0
            for j in range(len(point)):
                score += vector[j] * point[j]
            scores[row] = score
            if row > top and row != own and score > scores[top]:
                top = row
        if scores[own] - scores[top] == margin:
            ties[min(tie_count, TIES)] = passes * len(order) + pattern
            tie_count += 1
        # At a mistake, the own class gains the point and some rivals lose it.
        if scores[own] - scores[top] < needed[own]:
            for row in range(len(weights)):
                close = violators and scores[own] - scores[row] < needed[own]
                lowered = row == top or close or all_others
                if row == own or lowered:
                    moves[pattern * len(weights) + row] += 1
                    vector, total = target[row], 0
                    change = step if row == own else -step
                    for j in range(len(point)):
                        vector[j] += change * point[j]
                        total += abs(vector[j])
                    size = max(size, total)
            wrong[mistakes] = pattern
            mistakes, updates = mistakes + 1, updates + (not batch)
            place = len(order) if restart else place
        if place == len(order):
            place = 0
            if batch and mistakes:  # The corrections of the pass make one update.
                updates += 1
                for row in range(len(weights)):
                    for j in range(len(point)):
                        weights[row][j] = gathered[row][j]
    return passes, place, updates, tie_count, mistakes


def gain(rule: Record, problem: Record) -> Fraction:
    """What the rate is multiplied by: 1, or the difference of the labels' values."""
    if rule["update"] == "label":
        return Fraction(1)
    (negative,) = set(problem["labels"]) - {problem["positive"]}
    values = []
    for label in (problem["positive"], negative):
        top, _, bottom = label.replace(" ", "").partition("/")
        short = _DECIMAL.fullmatch(top) and _DECIMAL.fullmatch(bottom or "1")
        require(short, "malformed", "a label is not a number")
        values.append(Fraction(top) / Fraction(bottom or 1))
    fits = rule["update"] == "error" and values[0] > values[1]
    require(fits, "malformed", "the update is unknown, or steps the wrong way")
    return values[0] - values[1]


class WholeProblem:
    """A record's table. Pattern p with its bias input is `points[p]` over `unit`."""

    def __init__(self, record: Record, findings: records.Findings, passes: int) -> None:
        rule, problem = record["conventions"], record["problem"]
        self.rule, self.findings, self.gain = rule, findings, gain(rule, problem)
        self._read_points(problem, number(rule["bias_input"]))
        labels, self.several = listed(problem["labels"], self.size), rule["multiclass"]
        self.names = list(dict.fromkeys(labels))
        self.vectors = len(self.names) if self.several else 1
        if self.several:
            self.classes = list(map(self.names.index, labels))
            fits = problem["positive"] is None and not number(rule["threshold"])
            fits = fits and rule["at_zero"] in ("mistake", "correct")
            require(fits, "malformed", "the rule is not one for several classes")
        else:
            self.classes = [0 if name == problem["positive"] else 1 for name in labels]
        require({0, 1} <= set(self.classes), "malformed", "two classes are needed")
        order = patterns = list(range(self.size))
        if rule["order"] is not None:
            order = [count(pattern) - 1 for pattern in listed(rule["order"])]
            require(sorted(order) == patterns, "malformed", "the order is not one")
        self.table = self.points, self.classes, order
        self.pass_work = self.size * (self.vectors * self.width + 20)
        self.compiled = findings.compiler(_present, self.table, passes * self.pass_work)

    def _read_points(self, problem: Record, bias_input: Fraction) -> None:
        given, width = problem["points"], len(listed(problem["features"]))
        if type(given) is not tuple:  # Only a result in memory has the integers.
            rows = [records.cleared(records.vector(row)) for row in listed(given)]
            given = [row for row, _ in rows], [common for _, common in rows]
        numerators, denominators = given
        # One term that is no integer would leave a sum that is none.
        whole = type(sum(map(sum, numerators)) + sum(denominators)) is int
        fits = whole and set(map(len, numerators)) == {width} and min(denominators) > 0
        require(fits and bias_input, "malformed", "the points are not exact rows")
        unit, most_bits = bias_input.denominator, 4 * 10**9 // len(numerators) // width
        for denominator in set(denominators):
            unit = lcm(unit, denominator)
            require(unit.bit_length() <= most_bits, "too-long", "the table is too long")
        one = [int(bias_input * unit)]
        ends: Record = {"first": (one, []), "last": ([], one), "none": ([], [])}
        head, tail = ends[self.rule["bias"]]
        self.unit, self.points = unit, []
        for row, common in zip(numerators, denominators, strict=True):
            scaled = row if common == unit else [x * (unit // common) for x in row]
            self.points.append((*head, *scaled, *tail))
        self.size, self.width = len(self.points), len(self.points[0])
        self.largest = max(map(abs, chain.from_iterable(self.points))) or 1


class Replayer:
    """A run in progress. Its integer weights are `scale` times the true ones."""

    def __init__(
        self, problem: WholeProblem, start: list[Vector], step: Fraction, rule: Record
    ) -> None:
        self.problem, unit, width = problem, problem.unit, problem.width
        levels = [number(rule["margin"]) * unit, number(rule["threshold"]) * unit]
        require(levels[0] >= 0 and step > 0, "malformed", "the step or margin is bad")
        per_step = unit / step
        in_steps = [value * per_step for value in chain(levels, *start)]
        (self.margin, self.threshold, *flat), self.step = records.cleared(in_steps)
        self.scale = self.step * per_step
        self.weights = [flat[j : j + width] for j in range(0, len(flat), width)]
        self.gathered = [list(row) for row in self.weights]  # A batch adds up here.
        # A lead must exceed the margin by 1, unless a tie is right for its class.
        extra = {"mistake": (1, 1), "positive": (0, 1), "negative": (1, 0)}
        first, rest = (extra | {"correct": (0, 0)})[rule["at_zero"]]
        self.needed = [self.margin + first] + [self.margin + rest] * problem.vectors
        schedule = ("cyclic", "batch", "restart").index(rule["schedule"])
        lowered = (None, "top-rival", "violators", "all-others").index(problem.several)
        self.switches = schedule == 1, schedule == 2, lowered == 2, lowered == 3
        # How often each pattern moved each vector, this pass's mistakes, and the ties.
        lengths = problem.size * problem.vectors, problem.size, TIES + 1
        self.moves, self.wrong, self.ties = (array("q", [0]) * n for n in lengths)
        self.passes = self.place = self.updates = self.tie_count = self.mistakes = 0

    def _room(self) -> int:
        """How far a vector's Σ|w| may grow in int64, or 0 if that does not suffice.

        While Σ|w| ≤ room, every score is below 2⁶² in size, and so every lead below
        2⁶³. The loop stops after the correction that passes it, which adds under 2⁶².
        """
        room: int = (2**62 - 1) // self.problem.largest
        growth = self.step * self.problem.largest * self.problem.width
        size = max(sum(map(abs, row)) for row in self.weights + self.gathered)
        fits = max(growth, self.margin, abs(self.threshold)) < 2**62 and size <= room
        return room if fits else 0

    def advance(self, last_pass: int, last_update: int = 2**62) -> None:
        """Go on in slices, to the end of a pass, to an update, or to a clean pass."""
        problem, rule = self.problem, (self.step, self.margin, *self.switches)
        while self.updates < last_update and (self.place or self.passes < last_pass):
            if self.passes and not self.place and not self.mistakes:
                return
            room = problem.compiled and self._room()
            loop, work = (problem.compiled, 10**8) if room else (_present, 10**6)
            end = min(last_pass, self.passes + 1 + work // problem.pass_work)
            tally = self.passes, self.place, self.updates, self.tie_count, self.mistakes
            scores = [self.threshold] * len(self.needed)
            state = self.weights, self.gathered, scores, self.needed
            numbers = rule, (end, last_update, room or inf), tally
            logs = self.moves, self.wrong, self.ties
            tally = loop(problem.table, numbers, state + logs)
            self.passes, self.place, self.updates, self.tie_count, self.mistakes = tally
            problem.findings.progress("passes replayed", self.passes, last_pass)

    def true_weights(self) -> list[Vector]:
        below, above = self.scale.as_integer_ratio()
        return [[Fraction(w * above, below) for w in row] for row in self.weights]
