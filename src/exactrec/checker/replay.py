"""Checks a perceptron's run by replay: its status, steps, counts, weights and ties."""

import re
from array import array
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from operator import mul
from typing import Any

from exactrec.checker import records
from exactrec.checker.passes import LOOP, TIES, ReplayMemory, present
from exactrec.checker.records import Record, count, dot, listed, number, require

_DECIMAL = re.compile(r"[+-]?[0-9.]{1,1001}([eE][+-]?0*[0-9]{1,4})?")
# By how much a lead must exceed the margin: for the first class, and for the others.
_EXCESS = {"mistake": (1, 1), "positive": (0, 1), "negative": (1, 0), "correct": (0, 0)}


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


def _columns(problem: Record, rule: Record) -> tuple[list[Any], int]:
    """The columns of the points with their bias input, and their one denominator."""
    given, width = problem["points"], len(listed(problem["features"]))
    if type(given) is not tuple:  # Only a result in memory has the integers.
        rows = [records.cleared(records.vector(row)) for row in listed(given)]
        given = [row for row, _ in rows], [common for _, common in rows]
    cells, denominators = given
    if type(cells) is bytes:  # The rows lie end to end, as 64-bit integers.
        cells = array("q", cells)
    else:
        cells = list(chain.from_iterable(listed(row, width) for row in cells))
        require(set(map(type, cells)) == {int}, "malformed", "the points are not exact")
    size, bias_input = len(denominators), number(rule["bias_input"])
    require(len(cells) == size * width and bias_input, "malformed", "a row is bad")
    unit, most_bits = bias_input.denominator, 4 * 10**9 // len(cells)
    for denominator in set(denominators):
        unit = lcm(unit, count(denominator, 1))
        require(unit.bit_length() <= most_bits, "too-long", "the table is too long")
    columns = [cells[j::width] for j in range(width)]
    if set(denominators) != {unit}:
        factors = [unit // denominator for denominator in denominators]
        columns = [list(map(mul, column, factors)) for column in columns]
    bias = [int(bias_input * unit)] * size
    placed = {"first": [bias, *columns], "last": [*columns, bias], "none": columns}
    return placed[rule["bias"]], unit


class WholeProblem:
    """A record's table. Input j of pattern p is `columns[j][p]` over `unit`."""

    def __init__(self, record: Record, findings: records.Findings, passes: int) -> None:
        rule, problem = record["conventions"], record["problem"]
        self.rule, self.findings, self.gain = rule, findings, gain(rule, problem)
        self.columns, self.unit = _columns(problem, rule)
        self.size, self.width = len(self.columns[0]), len(self.columns)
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
        self.order = patterns = list(range(self.size))
        if rule["order"] is not None:
            self.order = [count(pattern) - 1 for pattern in listed(rule["order"])]
            require(sorted(self.order) == patterns, "malformed", "the order is not one")
        self.pass_work = self.size * (self.vectors * self.width + 20)
        lists = self.columns, self.classes, self.order
        self.compiled = findings.compiler(LOOP, lists, passes * self.pass_work)

    def weights(self, given: Any) -> list[Fraction]:
        """A record's weights, with the vectors of several classes end to end."""
        rows = listed(given, self.vectors) if self.several else [given]
        return [w for row in rows for w in records.vector(row, self.width)]

    @cached_property
    def table(self) -> tuple[Any, ...]:
        """The uncompiled loop's table. With a reach of 0, no size stops that loop."""
        points = list(map(list, zip(*self.columns, strict=True)))
        return points, self.classes, self.order, [0] * self.width


class Replayer:
    """A run in progress. Its integer weights are `scale` times the true ones."""

    def __init__(self, problem: WholeProblem, start: Any, rate: Any, **changes: str):
        self.problem, unit, width = problem, problem.unit, problem.width
        rule, step = problem.rule | changes, number(rate) * problem.gain
        levels = [number(rule["margin"]) * unit, number(rule["threshold"]) * unit]
        require(levels[0] >= 0 and step > 0, "malformed", "the step or margin is bad")
        # Measure everything in what a correction adds for each 1 of an integer point.
        in_steps = [value * unit / step for value in levels + problem.weights(start)]
        (margin, threshold, *flat), whole_step = records.cleared(in_steps)
        self.scale = whole_step * unit / step
        schedule = ("cyclic", "batch", "restart").index(rule["schedule"])
        lowered = (None, "top-rival", "violators", "all-others").index(problem.several)
        switches = schedule == 1, schedule == 2, lowered == 2, lowered == 3
        self.rule = whole_step, margin, threshold, *switches
        first, others = _EXCESS[rule["at_zero"]]
        needed = [margin + first] + [margin + others] * problem.vectors
        weights = [flat[j : j + width] for j in range(0, len(flat), width)]
        lengths = problem.size * problem.vectors, problem.size, TIES + 1
        logs = [array("q", [0]) * length for length in lengths]
        gathered, scores = list(map(list, weights)), [0] * problem.vectors
        self.memory = ReplayMemory(weights, gathered, scores, needed, *logs)
        self.passes = self.place = self.updates = self.tie_count = self.mistakes = 0

    def _fits_int64(self, reach: list[int]) -> bool:
        """Whether int64 suffices, if no input j exceeds `reach[j]` ≥ 1 in size.

        While Σ|w|·reach < 2⁶², so are weights and scores, and leads are below 2⁶³. The
        loop stops at the correction that passes that bound, which adds under 2⁶².
        """
        step, margin, threshold, *_ = self.rule
        vectors = self.memory.weights + self.memory.gathered
        size = max(dot(map(abs, vector), reach) for vector in vectors)
        return bool(max(size, step * dot(reach, reach), margin, abs(threshold)) < 2**62)

    def advance(self, last_pass: int, last_update: int = 2**62) -> None:
        """Go on in slices, to the end of a pass, to an update, or to a clean pass."""
        problem, compiled = self.problem, self.problem.compiled
        while self.updates < last_update and (self.place or self.passes < last_pass):
            if self.passes and not self.place and not self.mistakes:
                return
            quick = compiled and self._fits_int64(compiled.reach)
            passes = 1 + (10**8 if quick else 10**6) // problem.pass_work
            limits = min(last_pass, self.passes + passes), last_update
            tally = self.passes, self.place, self.updates, self.tie_count, self.mistakes
            if quick:
                tally = compiled.run((self.rule, limits, tally), self.memory)
            else:
                tally = present(problem.table, (self.rule, limits, tally), self.memory)
            self.passes, self.place, self.updates, self.tie_count, self.mistakes = tally
            problem.findings.progress("passes replayed", self.passes, last_pass)

    def is_at(self, weights: Any) -> bool:
        above, below = self.scale.as_integer_ratio()
        ours, stated = chain(*self.memory.weights), self.problem.weights(weights)
        pairs = zip(ours, stated, strict=True)
        return all(a * below * b.denominator == b.numerator * above for a, b in pairs)


def _counts(given: Any, length: int | None = None) -> list[int]:
    fits = set(map(type, listed(given, length))) == {int} and min(given) >= 0
    require(fits, "malformed", "a count is not a whole number in its range")
    return list(given)


def check_status(run: Record, problem: WholeProblem) -> None:
    status, limit = run["status"], problem.rule["max_passes"]
    passes, _ = _counts([run["passes"], run["updates"]])
    clean = ("converged", "stalled", "cycles", "stopped").index(status) < 2
    fits = (status == "cycles") == (run["cycle"] is not None)
    if limit is not None:
        stopped_there = (status, passes) == ("stopped", count(limit, 1))
        fits &= passes <= limit if clean else stopped_there
    require(fits, "wrong-status", "the status goes against the cycle or the limit")


def stated_moves(run: Record, problem: WholeProblem) -> list[int]:
    """How often each pattern moved each weight vector, by the record's counts."""
    corrections = _counts(run["corrections"], problem.size)
    if not problem.several:
        require(run["lowered"] is None, "malformed", "two classes have no rivals")
        return corrections
    rows, vectors = listed(run["lowered"], problem.size), problem.vectors
    moves = _counts([times for row in rows for times in listed(row, vectors)])
    for pattern, own in enumerate(problem.classes):
        require(not rows[pattern][own], "wrong-counts", "a class lowers itself")
        moves[pattern * vectors + own] = corrections[pattern]
    return moves


def check_steps(run: Record, problem: WholeProblem) -> None:
    replayer = Replayer(problem, run["start"], run["rate"])
    for update, step in enumerate(listed(run["steps"]), 1):
        replayer.advance(run["passes"], update)
        first = 0 if problem.rule["schedule"] == "batch" else replayer.mistakes - 1
        wrong = [p + 1 for p in replayer.memory.wrong[first : replayer.mistakes]]
        stated = update, count(step["pass"]), _counts(step["patterns"])
        fits = stated == (replayer.updates, replayer.passes, wrong)
        fits = fits and replayer.is_at(step["weights"])
        require(fits, "wrong-step", f"update {update} is not the rule's")


def check_whole(run: Record, problem: WholeProblem, replayer: Replayer) -> None:
    """Replay a run to its end, and compare. A cycle begins at the last weights."""
    end, cycle, status = run["weights"], run["cycle"], run["status"]
    if cycle is not None:
        replayer.advance(min(count(cycle["first_pass"], 1) - 1, run["passes"]))
        rest = run["passes"] - replayer.passes, run["updates"] - replayer.updates
        fits = rest == (count(cycle["passes"], 1), count(cycle["updates"]))
        require(fits and replayer.is_at(end), "wrong-cycle", "the weights do not recur")
    replayer.advance(run["passes"])
    made = replayer.passes, replayer.updates, replayer.mistakes > 0
    stated = run["passes"], run["updates"], status in ("cycles", "stopped")
    fits = made == stated and list(replayer.memory.moves) == stated_moves(run, problem)
    require(fits, "wrong-counts", "the rule makes other passes or updates")
    require(replayer.is_at(end), "wrong-weights", "the rule ends elsewhere")
    ties = [divmod(tie, problem.size) for tie in replayer.memory.ties[:TIES] if tie]
    named = [(count(t["pass"]), count(t["pattern"]) - 1) for t in listed(run["ties"])]
    fits = named == ties and count(run["tie_count"]) == replayer.tie_count
    require(fits, "wrong-ties", "the rule meets other ties")
    # A run stalls if its clean pass, the last, takes a score of 0 to be right.
    tied = max(replayer.memory.ties) // problem.size == replayer.passes
    stalled = tied and not replayer.mistakes and not any(replayer.memory.needed)
    require(stalled == (status == "stalled"), "wrong-status", "a stall is misreported")
    problem.findings.verified += ["cycle", "whole-run"] if cycle else ["whole-run"]
