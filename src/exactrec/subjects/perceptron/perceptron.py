"""The perceptron rule under every convention, in one loop.

The textbook rule presents the patterns in turn and, at each wrong one, adds ρ·y·x to the weights, until a pass is
clean. Here denominators are cleared once, so that the weights are start + unit·V for an integer vector V, the sum of
the patterns corrected. Start, rate, threshold and margin then only set the level that each score must pass, and a
scorer jumps from one pattern that does not pass it to the next.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, repeat
from operator import add, sub
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import progress
from exactrec.exact.matrix import Integers, integers, magnitude, product, times
from exactrec.exact.numbers import Scaled, divided, over_common_denominator
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.perceptron.options import Conventions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Cycle, Run, Status, Step, Tie
from exactrec.subjects.perceptron.rivals import Rivals
from exactrec.subjects.perceptron.scorers import (
    Blocks,
    Gram,
    Packed,
    PackedRows,
    Scorer,
    field_bits,
)
from exactrec.subjects.perceptron.separability import Decision, decide

SHORT_WORK, LONG_WORK = 3 * 10**8, 6 * 10**9
"""The default limits of work in nominal nanoseconds, on inseparable and on separable data. They count operations, so
that a run ends at the same place on every computer."""

MOST_STEPS, FIRST_STEPS = 2_000, 20
"""A run is recorded whole up to this many updates; of a longer one, the first few."""

MOST_TIES = 20

_MOST_WEIGHTS = 20_000  # numbers in a whole record
_REPLAY_WORK, _CYCLE_WORK = (
    4 * 10**6,
    3 * 10**7,
)  # products that the checker is asked for, for a record and a cycle
_EARLY_PASSES = 1_000  # the weights before each of these are remembered, and later those before every 2ⁿth
_TINY, _TINY_BITS = 200, 40_000  # numbers and bits up to which a run begins packed
_PACKED_BITS = 14_000  # up to which `Packed` is quicker than `Gram`
_GRAM_ROWS = 2_500  # their Gram matrix takes at most 50 MB


@dataclass
class _Tally:
    """What has happened so far. Patterns are named by their position in the order of presentation."""

    counts: list[int]
    status: Status = "stopped"
    passes: int = 0
    updates: int = 0
    tie_count: int = 0
    ties: list[tuple[int, int]] = field(default_factory=list)
    log: list[tuple[int, list[int], list[list[int]]]] = field(default_factory=list)
    """For each of the first passes, its number, the patterns corrected, and any rivals that each of them lowered."""
    cycle: Cycle | None = None


class Perceptron(Patterns):
    """The rule, made ready for runs from any start at any rate."""

    def __init__(self, data: Dataset, conventions: Conventions) -> None:
        super().__init__(data, conventions)
        order = conventions.order
        self.order = np.arange(self.size) if order is None else np.array(order) - 1
        rows = self.points if self.several else self.rows
        self.integers, self.denominator = (
            rows if order is None else rows.take(self.order)
        ).common()
        """The signed patterns, or for several classes the plain ones, in the order of presentation."""
        self.pass_work = self.size * (self.width * self.vectors + 20)
        self._packed: PackedRows | None = None

    @cached_property
    def decision(self) -> Decision:
        return decide(self)

    @cached_property
    def lenient(self) -> list[bool]:
        """Whether a tie counts as right."""
        rule = self.conventions.at_zero
        if rule in ("mistake", "correct"):
            return [rule == "correct"] * self.size
        return list(self.data.signs[self.order] == (1 if rule == "positive" else -1))

    def packed(
        self, levels: Integers, total: list[int], most_bits: int
    ) -> Packed | None:
        """The scorer that keeps all scores in one integer, unless that would be longer than `most_bits`."""
        most = (self.conventions.max_passes or LONG_WORK // 1_000) * self.size
        together = self.size if self.conventions.schedule == "batch" else 1
        bits = field_bits(
            magnitude(self.integers) ** 2 * self.width,
            magnitude(levels),
            most,
            together,
        )
        if bits * self.size > most_bits:
            return None
        if self._packed is None or self._packed.bits < bits:
            self._packed = PackedRows(self.integers, bits)
        return Packed(self._packed, levels, total)

    def scorer(self, levels: Integers) -> Scorer:
        """The scorer to begin with."""
        tiny = self.integers.size <= _TINY and self.packed(
            levels, [0] * self.width, _TINY_BITS
        )
        return tiny or Blocks(self.integers, levels)

    def run(
        self,
        start: Weights | None,
        rate: Rational,
        *,
        steps: int | None = None,
        effort: Rational | int = 1,
    ) -> Run:
        """One run. `steps` is how many updates to record, and `effort` scales the default limits of work."""
        return _Running(self, self.start(start), rate).finish(steps, effort)


def _weights(form: Scaled | list[Scaled]) -> Weights:
    return (
        divided(*form)
        if isinstance(form, tuple)
        else tuple(divided(*row) for row in form)
    )


def _step(form: dict[str, Any]) -> Step:
    return Step(form["pass"], tuple(form["patterns"]), _weights(form["weights"]))


class _Running:
    """One run in progress."""

    def __init__(self, rule: Perceptron, start: Weights, rate: Rational) -> None:
        self.rule, self.start, self.rate = rule, start, rate
        self.tally, self._tried_packing = _Tally([0] * rule.size), False
        conventions = rule.conventions
        # The weights are (first + step·V)/scale, so that a score is an integer over scale·denominator.
        unit = rate * rule.gain / rule.denominator
        offsets = (
            conventions.margin / rule.denominator,
            conventions.threshold / rule.denominator,
        )
        (*first, self.step, margin, threshold), self.scale = over_common_denominator(
            [*flat(start), unit, *offsets]
        )
        margin, threshold = (
            margin * rule.denominator**2,
            threshold * rule.denominator**2,
        )
        self.first = integers(first).reshape(rule.vectors, rule.width)
        self.scorer: Scorer
        if rule.several:
            self.tied = [True] * rule.size
            codes = rule.data.codes[rule.order]
            self.scorer = Rivals(
                rule.integers, codes, self.first, self.step, margin, conventions
            )
            return
        gaps = (
            np.zeros(
                rule.size,
                dtype=object if margin or threshold or self.step >> 62 else np.int64,
            )
            + margin
        )
        if threshold:
            gaps += rule.data.signs[rule.order].astype(object) * threshold
        if any(first):
            gaps = gaps - product(rule.integers, self.first[0])
        self.tied = (gaps % self.step == 0).tolist()
        """Whether a score at its level is a tie. It is too low if the level was rounded down."""
        self.levels = gaps // self.step
        self.scorer = rule.scorer(self.levels)

    def _passes(self) -> Iterator[tuple[list[int], list[int]]]:
        """Make one pass after another, and yield the patterns corrected and the ties met in each."""
        schedule, counts, tied, lenient = (
            self.rule.conventions.schedule,
            self.tally.counts,
            self.tied,
            self.rule.lenient,
        )
        while True:
            wrong: list[int] = []
            ties: list[int] = []
            for position in self.scorer.scan(wrong if schedule == "cyclic" else None):
                if position < 0 and tied[position := ~position]:
                    ties.append(position)
                    if lenient[position]:
                        continue
                wrong.append(position)
                if schedule != "batch":
                    self.scorer.correct(position)
                if schedule == "restart":
                    break
            for position in wrong if schedule == "batch" else ():
                self.scorer.correct(position)
            for position in wrong:
                counts[position] += 1
            yield wrong, ties

    def _loop(self, logged: int, effort: Rational | int) -> None:
        """Go on until a pass is clean, the weights repeat, or a limit is reached."""
        rule, tally, conventions = self.rule, self.tally, self.rule.conventions
        batch, last = conventions.schedule == "batch", conventions.max_passes
        watched = 0 if last else _CYCLE_WORK // rule.pass_work
        seen: dict[Hashable, tuple[int, int]] = (
            {self.scorer.state(): (0, 0)} if watched else {}
        )
        passes = updates = work = review = 0
        for wrong, ties in self._passes():
            passes += 1
            if ties:
                tally.tie_count += len(ties)
                tally.ties += [
                    (passes, position)
                    for position in ties[: MOST_TIES - len(tally.ties)]
                ]
            if not wrong:
                stalled = (
                    ties and conventions.at_zero == "correct" and not conventions.margin
                )
                tally.status = "stalled" if stalled else "converged"
                break
            if updates < logged:
                self._log(passes, wrong if batch else wrong[: logged - updates])
            updates += 1 if batch else len(wrong)
            if passes <= watched:
                if (state := self.scorer.state()) in seen:
                    before, made = seen[state]
                    tally.status, tally.cycle = (
                        "cycles",
                        Cycle(before + 1, passes - before, updates - made),
                    )
                    break
                if passes < _EARLY_PASSES or not passes & passes - 1:
                    seen[state] = passes, updates
            if passes == last:
                break
            per_pass, per_correction = self.scorer.costs
            work += per_pass + per_correction * len(wrong)
            if work > review:
                review = work + min(work, 10**7)
                progress.tell("updates", updates)
                if (
                    not last
                    and work > SHORT_WORK * effort
                    and (work > LONG_WORK * effort or not rule.decision.separator)
                ):
                    break
                if (
                    type(self.scorer) is Blocks
                    and rule.size <= _GRAM_ROWS
                    and work > 10 * rule.integers.size + 10**5
                ):
                    self.scorer = Gram(self.scorer)
                # Packing pays once the run is long. Its states are of another form, so the watch begins anew.
                if (
                    work > 300 * rule.integers.size
                    and passes > min(watched, _EARLY_PASSES)
                    and self._repack()
                ):
                    seen.clear()
        tally.passes, tally.updates = passes, updates

    def _repack(self) -> bool:
        if not isinstance(self.scorer, Gram) or self._tried_packing:
            return False
        self._tried_packing = True
        packed = self.rule.packed(self.levels, self._total()[0].tolist(), _PACKED_BITS)
        self.scorer = packed or self.scorer
        return packed is not None

    def _log(self, number: int, wrong: list[int]) -> None:
        rivals = (
            [self.scorer.rivals[each] for each in wrong]
            if isinstance(self.scorer, Rivals)
            else []
        )
        self.tally.log.append((number, wrong, rivals))

    def _total(self) -> Integers:
        """V, with a row for each weight vector."""
        rule, counts = self.rule, integers(self.tally.counts)
        used = np.flatnonzero(counts)
        shares = counts[used, None]
        if isinstance(self.scorer, Rivals):
            own = np.eye(rule.vectors, dtype=np.int64)[
                rule.data.codes[rule.order[used]]
            ]
            shares = own * shares - self.scorer.lowered[used]
        return product(shares.T, rule.integers[used])

    def _shaped(self, rows: list[list[int]]) -> Scaled | list[Scaled]:
        return (
            [(row, self.scale) for row in rows]
            if self.rule.several
            else (rows[0], self.scale)
        )

    def _steps(self) -> Iterator[dict[str, Any]]:
        """The logged updates, in the form that the checker reads."""
        rule, weights, batch = (
            self.rule,
            self.first.tolist(),
            self.rule.conventions.schedule == "batch",
        )
        for number, wrong, lowered in self.tally.log:
            patterns, moves = (
                rule.order[wrong],
                times(rule.integers[wrong], self.step).tolist(),
            )
            codes = rule.data.codes[patterns].tolist() if lowered else [0] * len(wrong)
            named = (patterns + 1).tolist()
            for pattern, own, move, rivals in zip(
                named, codes, moves, lowered or repeat(()), strict=False
            ):
                weights[own] = list(map(add, weights[own], move))
                for rival in rivals:
                    weights[rival] = list(map(sub, weights[rival], move))
                if not batch:
                    yield {
                        "pass": number,
                        "patterns": [pattern],
                        "weights": self._shaped(weights),
                    }
            if batch:
                yield {
                    "pass": number,
                    "patterns": named,
                    "weights": self._shaped(weights),
                }

    def _in_file_order(self, values: Any) -> list[Any]:
        found: list[Any] = np.asarray(values)[self.rule.order.argsort()].tolist()
        return found

    def finish(self, steps: int | None, effort: Rational | int) -> Run:
        rule, tally = self.rule, self.tally
        most = (
            min(MOST_STEPS, max(FIRST_STEPS, _MOST_WEIGHTS // self.first.size))
            if steps is None
            else steps
        )
        self._loop(most, effort)
        if steps is None and (
            tally.updates > most or tally.passes * rule.pass_work > _REPLAY_WORK
        ):
            most = FIRST_STEPS
            tally.log = [
                each
                for each in tally.log
                if each[0] == 1 or each[0] * rule.pass_work < 10**5
            ]
        lowered = (
            self._in_file_order(self.scorer.lowered)
            if isinstance(self.scorer, Rivals)
            else None
        )
        return Run(
            status=tally.status,
            weights=_weights(
                self._shaped(
                    (
                        self.first.astype(object) + times(self._total(), self.step)
                    ).tolist()
                )
            ),
            updates=tally.updates,
            passes=tally.passes,
            start=self.start,
            rate=self.rate,
            bound=None,
            cycle=tally.cycle,
            tie_count=tally.tie_count,
            ties=tuple(
                Tie(number, rule.order.item(position) + 1)
                for number, position in tally.ties
            ),
            corrections=tuple(self._in_file_order(tally.counts)),
            lowered=None if lowered is None else tuple(map(tuple, lowered)),
            steps=tuple(map(_step, islice(self._steps(), most))),
        )


def run(
    data: Dataset, conventions: Conventions, start: Weights | None, rate: Rational
) -> Run:
    """The rule alone, without the bound or the question of separability."""
    return Perceptron(data, conventions).run(start, rate)
