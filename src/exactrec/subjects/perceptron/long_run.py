"""Drives the integer kernel through a run that is too long to show.

Denominators are cleared once. The kernel then runs in slices, between which progress
is told, Ctrl-C is heard, and the limit of work and the range of int64 are tested.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import progress
from exactrec.core import compiled
from exactrec.exact.numbers import over_common_denominator
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.perceptron import kernel
from exactrec.subjects.perceptron.kernel import MOST_TIES, Memory, Tally, WholeRule
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Cycle, Run, Tie, status_of
from exactrec.subjects.perceptron.separability import Decision, decide

# The default limits of work, on inseparable and on separable data. Work is counted in
# products of int64, so that a run ends at the same place on every computer.
INSEPARABLE_WORK = 5 * 10**8
SEPARABLE_WORK = 2 * 10**10
# A small table's separability is decided at once, so a hopeless run on one is stopped
# before it is long enough to load numba.
_SMALL_PASS, _SMALL_INSEPARABLE_WORK = 20_000, compiled.LONG_WORK // 2

_SLICE_WORK = 10**8
_LONG_PRODUCT = 100  # The least work of a product whose numbers do not fit int64.
_EARLY_PASSES = 4_000  # A cycle met within these is traced back to its first round.


class WholeTable:
    """A table as integers over one denominator, for runs from any start at any rate."""

    def __init__(self, patterns: Patterns) -> None:
        self.patterns = patterns
        order = patterns.conventions.order
        self.order = np.arange(patterns.size) if order is None else np.array(order) - 1
        self.points, self.denominator = patterns.points.take(self.order).common()
        self.classes = patterns.classes[self.order]
        # No coordinate exceeds the reach of its column in size.
        self.reach: list[int] = abs(self.points).max(axis=0, initial=1).tolist()
        self.work_asked = 0  # By all runs so far, which decides whether to compile.
        # It is told to which pass a long compiled run is about to go.
        self.follower: Callable[[int], None] | None = None

    @cached_property
    def decision(self) -> Decision:
        return decide(self.patterns)

    @cached_property
    def arrays(self) -> tuple[Any, Any, Any]:
        """The compiled kernel's table. Narrow integers are quicker to go through."""
        narrowest = np.int32 if max(self.reach) < 2**31 else np.int64
        points = np.ascontiguousarray(self.points, narrowest)
        return points, self.classes, np.array(self.reach, np.int64)

    @cached_property
    def lists(self) -> tuple[Any, Any]:
        """The uncompiled kernel's table."""
        return self.points.tolist(), self.classes.tolist()


def _whole_rule(
    patterns: Patterns, step: int, margin: int, threshold: int
) -> WholeRule:
    rule = patterns.conventions
    # Leads are whole, so a lead that may not equal the margin must exceed it by 1.
    return WholeRule(
        step=step,
        margin=margin,
        threshold=threshold,
        needed=margin if rule.tie_is_right(1) else margin + 1,
        needed_negative=margin if rule.tie_is_right(-1) else margin + 1,
        batch=rule.schedule == "batch",
        restart=rule.schedule == "restart",
        violators=rule.multiclass == "violators",
        all_others=rule.multiclass == "all-others",
        watched=rule.max_passes is None,
    )


class _KernelRun:
    """One run in progress. The true weights are `unit` times its integer ones."""

    def __init__(self, table: WholeTable, start: Weights, rate: Rational) -> None:
        self.table, self.start, self.rate = table, start, rate
        patterns, conventions = table.patterns, table.patterns.conventions
        # Measure everything by what a correction adds for each 1 of an integer point.
        move = rate * patterns.gain / table.denominator
        levels = conventions.margin, conventions.threshold
        values = [*(level * table.denominator for level in levels), *flat(start)]
        whole, step = over_common_denominator(value / move for value in values)
        margin, threshold, *first = whole
        self.unit = move / step
        self.rule = _whole_rule(patterns, step, margin, threshold)
        rows = np.array(first, dtype=object).reshape(patterns.vectors, -1)
        self.weights, self.gathered, self.mark = (rows.tolist() for _ in range(3))
        self.moves = np.zeros((patterns.size, patterns.vectors), np.int64)
        self.ties = np.zeros((MOST_TIES + 1, 2), np.int64)
        self.tally = self.marked = Tally()  # `marked` is the tally at the mark.
        self.work = 0

    def _slice(self, last: int) -> None:
        """Go on towards the end of pass `last`, for a moment at most."""
        table, before = self.table, self.tally
        vectors = self.weights, self.gathered, self.mark
        rows = list(chain(*vectors))
        fits = kernel.fits_int64(self.rule, rows, table.reach)
        bits = max(sum(map(abs, row)) for row in rows).bit_length()
        cost = 1 if fits else _LONG_PRODUCT + bits**2 // 2_000
        pass_work = cost * table.patterns.pass_work
        last = min(last, before.passes + 1 + _SLICE_WORK // pass_work)
        table.work_asked += (last - before.passes) * table.patterns.pass_work

        # The slice ends at the same place whether or not the kernel is compiled.
        changed: list[Any] = [*vectors, [0] * len(self.weights)]
        use_numba = fits and compiled.pays(table.work_asked)
        if use_numba:
            loop = compiled.compile_loop(kernel.make_passes, *kernel.HELPERS)
            changed = [np.array(values, np.int64) for values in changed]
            if table.follower and table.work_asked > compiled.LONG_WORK:
                table.follower(last)
        else:
            loop = kernel.make_passes
        # With a reach of 0, a run that has left int64 is not stopped by its size.
        reach = table.reach if fits else [0] * len(table.reach)
        points = table.arrays if use_numba else (*table.lists, reach)
        memory = Memory._make([*changed, self.moves, self.ties])
        self.tally = loop(points, self.rule, memory, before, last)
        if use_numba:
            self.weights = memory.weights.tolist()
            self.gathered = memory.gathered.tolist()
        presented = self.tally.presented - before.presented
        self.work += presented * pass_work // table.patterns.size

    def advance(self, last: int) -> None:
        """Go on to the end of pass `last`, even through a cycle."""
        self.rule = self.rule._replace(watched=False)
        while self.tally.passes < last:
            self._slice(last)

    def _worn_out(self, effort: float) -> bool:
        """Whether a run without `max_passes` has reached its limit of work."""
        if self.work > SEPARABLE_WORK * effort:
            return True
        small = self.table.patterns.pass_work <= _SMALL_PASS
        most = _SMALL_INSEPARABLE_WORK if small else INSEPARABLE_WORK
        return self.work > most * effort and self.table.decision.separator is None

    def finish(self, effort: float) -> None:
        """Go on until a pass is clean, the weights come again, or a limit is reached.

        Cycles are found by Brent's method: the weights after each pass are compared
        with a mark, which moves on whenever the number of passes has doubled.
        """
        limit = self.table.patterns.conventions.max_passes
        while self.tally.ending == kernel.GOING and self.tally.passes != limit:
            doubled = max(1, 2 * self.marked.passes)
            if self.tally.passes == doubled:
                self.marked, self.mark = self.tally, list(map(list, self.weights))
                continue
            self._slice(min(doubled, limit or doubled))
            progress.tell("updates", self.tally.updates)
            between_passes = self.tally.place == 0
            if limit is None and between_passes and self._worn_out(effort):
                return

    def result(self, cycle: Cycle | None) -> Run:
        table, tally, patterns = self.table, self.tally, self.table.patterns
        # Go back to the order of the file. A move of a pattern's own class's vector
        # is a correction, and any other move lowered a rival.
        moves = self.moves[table.order.argsort()]
        own = np.arange(patterns.size), patterns.classes if patterns.several else 0
        corrections = tuple(moves[own].tolist())
        moves[own] = 0
        ties = self.ties[: tally.ties].tolist()
        clean = tally.ending == kernel.CLEAN
        tied = bool(ties) and ties[-1][0] == tally.passes
        weights = tuple(self.unit * w for row in self.weights for w in row)
        return Run(
            status=status_of(patterns.conventions, clean, tied, cycle),
            weights=patterns.shaped(weights),
            updates=tally.updates,
            passes=tally.passes,
            start=self.start,
            rate=self.rate,
            bound=None,
            cycle=cycle,
            tie_count=tally.ties,
            ties=tuple(Tie(n, table.order.item(p) + 1) for n, p in ties[:MOST_TIES]),
            corrections=corrections,
            lowered=tuple(map(tuple, moves.tolist())) if patterns.several else None,
            steps=(),
        )


def long_run(
    table: WholeTable, start: Weights, rate: Rational, effort: float = 1
) -> Run:
    """A run without its steps. `effort` scales the default limits of work."""
    run = _KernelRun(table, start, rate)
    run.finish(effort)
    if run.tally.ending != kernel.REPEATED:
        return run.result(cycle=None)
    table.follower = None  # The replay of a cycle must stop at its first pass.
    earlier = run.marked
    period = run.tally.passes - earlier.passes
    if run.tally.passes <= _EARLY_PASSES:
        # Two runs that are one period apart first agree where the cycle begins.
        behind, run = _KernelRun(table, start, rate), _KernelRun(table, start, rate)
        run.advance(period)
        while run.weights != behind.weights:
            behind.advance(behind.tally.passes + 1)
            run.advance(run.tally.passes + 1)
        earlier = behind.tally
    updates = run.tally.updates - earlier.updates
    return run.result(Cycle(earlier.passes + 1, period, updates))
