"""The systematic faults that `diagnose` knows, and the run that each leads to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import NamedTuple, get_args

from sympy import Rational

from exactrec.classroom.stepping import FLOAT_DOTS, Stepper
from exactrec.classroom.weights import same, shape_of, shaped
from exactrec.core.learning import Schedule
from exactrec.exact.numbers import Vector, to_places
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights, flat, rows_of
from exactrec.subjects.perceptron.options import AtZero, Conventions, Multiclass
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.perceptron import Perceptron
from exactrec.subjects.perceptron.result import Training

Faults = tuple[str, ...]

_WORK = 2 * 10**7  # products in one run
_ALONE = ("flipped-update", "rounded", "bias-frozen")
_SAME_RUN = (
    "float64",
    "flipped-sign",
    "rounded",
    "answer-reordered",
    "stopped-early",
)  # as exact runs


class Path(NamedTuple):
    """The weights after the first updates of a run, and its last weights unless it was given up."""

    steps: list[Weights]
    end: Weights | None
    updates: int


@dataclass(frozen=True)
class _Case:
    data: Dataset
    rule: Conventions
    start: Weights
    step: Rational


def _each_row(weights: Weights, change: Callable[[Vector], Vector]) -> Weights:
    return shaped(map(change, rows_of(weights)), shape_of(weights)[0])


class Reruns:
    """A key's problem, run again with faults."""

    def __init__(self, key: Training, answer: Weights) -> None:
        self.key, self.patterns = key, Patterns(key.problem, key.conventions)
        self.step = key.rate * self.patterns.gain
        weights = len(flat(key.start))
        self.pass_work = self.patterns.size * weights
        self.pass_limit = min(
            key.conventions.max_passes or 100 + 5 * key.updates,
            max(1, _WORK // self.pass_work),
        )
        self.update_limit = min(100 + 3 * key.updates, max(20, 20_000 // weights))
        self._places = next(
            (
                p
                for p in range(2, 13)
                if all(10**p % w.denominator == 0 for w in flat(answer))
            ),
            12,
        )
        self._answer = answer
        self._runs: dict[Faults, tuple[Path, int]] = {}

    def groups(self) -> list[list[str]]:
        """The faults that could be made here. Those of one group exclude each other."""
        rule, key, several = self.key.conventions, self.key, self.patterns.several
        zeros = ("mistake", "correct") if several else get_args(AtZero)
        other_bias = {"first": ["bias-last"], "last": ["bias-first"], "none": []}[
            rule.bias
        ]
        return [
            other_bias + ["bias-negated", "bias-frozen"] * bool(other_bias),
            [f"at-zero-{each}" for each in zeros if each != rule.at_zero],
            ["doubled-step"]
            + ["halved-step"] * (self.patterns.gain == 2)
            + ["unit-rate"] * (key.rate != 1),
            [each for each in get_args(Schedule) if each != rule.schedule],
            [
                each
                for each in get_args(Multiclass)
                if several and each != rule.multiclass
            ],
            ["flipped-class"] * (not several) + ["flipped-update"],
            ["zero-start"] * any(flat(key.start)),
            ["file-order"] * bool(rule.order),
            ["float64"],
            ["flipped-sign", "rounded"] + ["answer-reordered"] * bool(other_bias),
            ["stopped-early"],
        ]

    def singles(self) -> list[Faults]:
        return [(fault,) for group in self.groups() for fault in group]

    def pairs(self) -> list[Faults]:
        """Two faults at once, where runs are short enough to try them all."""
        if self.pass_work * self.pass_limit > _WORK // 10:
            return []
        groups = [
            [fault for fault in group if fault not in _ALONE] for group in self.groups()
        ]
        pairs: list[Faults] = [
            (a, b)
            for first, second in combinations(groups, 2)
            for a in first
            for b in second
        ]
        if self.key.conventions.bias != "none":  # such a run often has no end
            pairs.append(("bias-frozen", "stopped-early"))
        return pairs

    def _case(self, faults: Faults) -> _Case:
        data, rule, start, step = (
            self.key.problem,
            self.key.conventions,
            self.key.start,
            self.step,
        )
        changes: dict[str, dict[str, object]] = {
            "bias-first": {"bias": "first"},
            "bias-last": {"bias": "last"},
            "bias-negated": {"bias_input": -rule.bias_input},
            "file-order": {"order": None},
            **{f"at-zero-{each}": {"at_zero": each} for each in get_args(AtZero)},
            **{each: {"schedule": each} for each in get_args(Schedule)},
            **{each: {"multiclass": each} for each in get_args(Multiclass)},
        }
        factors = {
            "doubled-step": Rational(2),
            "halved-step": Rational(1, 2),
            "unit-rate": 1 / self.key.rate,
        }
        for fault in faults:
            rule = replace(rule, **changes.get(fault, {}))  # type: ignore[arg-type]
            step *= factors.get(fault, 1)
        if "flipped-class" in faults:
            data = replace(
                data,
                labels=tuple("-" if sign > 0 else "+" for sign in data.signs),
                positive="+",
            )
        if "zero-start" in faults:
            start = _each_row(start, lambda row: (Rational(0),) * len(row))
        return _Case(data, replace(rule, update="label"), start, step)

    def _exact(self, case: _Case) -> tuple[Path, int]:
        """The run, and its ties."""
        rule = Perceptron(case.data, replace(case.rule, max_passes=self.pass_limit))
        run = rule.run(case.start, case.step, steps=self.update_limit)
        ended = run.status != "stopped" or run.passes == case.rule.max_passes
        return Path(
            [step.weights for step in run.steps],
            run.weights if ended else None,
            run.updates,
        ), run.tie_count

    def _shared(self, faults: Faults) -> tuple[Path, int]:
        """`_exact`, made once for all faults that lead to one run. The rule for ties matters only if there is one."""
        faults = tuple(each for each in faults if each not in _SAME_RUN)
        if faults not in self._runs:
            others = tuple(each for each in faults if not each.startswith("at-zero"))
            untied = others != faults and not self._shared(others)[1]
            self._runs[faults] = (
                self._runs[others] if untied else self._exact(self._case(faults))
            )
        return self._runs[faults]

    def _in_floats(self, case: _Case) -> Iterator[Path]:
        """The exact weights under the decisions that float64 takes."""
        patterns = Patterns(case.data, case.rule)
        exact = Stepper(patterns, case.step)
        for dot in FLOAT_DOTS:
            weights, steps, ended = case.start, list[Weights](), True
            try:
                start = _each_row(weights, lambda row: tuple(map(float, row)))
                for due, _ in Stepper(patterns, case.step, dot).walk(start):
                    if not (
                        ended := due.pass_ <= self.pass_limit
                        and len(steps) < self.update_limit
                    ):
                        break
                    steps.append(weights := exact.moved(weights, due.moves))
            except (OverflowError, ValueError):  # the numbers are beyond float64
                return
            yield Path(steps, weights if ended else None, len(steps))

    def _flipped(self, case: _Case) -> Path:
        walk = Stepper(Patterns(case.data, case.rule), case.step).walk(case.start, -1)
        steps = [weights for _, weights in islice(walk, self.update_limit)]
        return Path(steps, None, len(steps))

    def _frozen(self, case: _Case) -> list[Path]:
        """The run that never updates the bias, if the answer still has the start's."""
        place = 0 if case.rule.bias == "first" else -1
        given, first = (
            tuple(row[place] for row in rows_of(weights))
            for weights in (self._answer, case.start)
        )
        if not same(given, first):
            return []
        rule = Stepper(Patterns(case.data, case.rule), case.step, frozen=place)
        steps, last_pass = [], 0
        for due, weights in rule.walk(case.start):
            last_pass = due.pass_
            if last_pass > self.pass_limit:
                break
            steps.append(weights)
        ended = last_pass < self.pass_limit or self.pass_limit == case.rule.max_passes
        end = steps[-1] if steps and ended else None
        return [Path(steps[: self.update_limit], end, len(steps))]

    def _written(self, faults: Faults, weights: Weights) -> Weights:
        """Weights as the student wrote them down."""
        if "flipped-sign" in faults:
            return _each_row(weights, lambda row: tuple(-value for value in row))
        if "rounded" in faults:
            return _each_row(
                weights,
                lambda row: tuple(to_places(value, self._places) for value in row),
            )
        if "answer-reordered" in faults:
            first = (
                self.key.conventions.bias == "first" and "bias-last" not in faults
            ) or "bias-first" in faults
            return _each_row(
                weights, lambda row: row[1:] + row[:1] if first else row[-1:] + row[:-1]
            )
        return weights

    def paths(self, faults: Faults) -> list[Path]:
        """The runs under some faults. There are several in float64, and none unless the exact run has a tie."""
        if "flipped-update" in faults:
            return [self._flipped(self._case(faults))]
        if "bias-frozen" in faults:
            return self._frozen(self._case(faults))
        path, ties = self._shared(faults)
        found = (
            [path]
            if "float64" not in faults
            else self._in_floats(self._case(faults))
            if ties
            else []
        )
        return [
            Path(
                [self._written(faults, step) for step in steps],
                end and self._written(faults, end),
                updates,
            )
            for steps, end, updates in found
        ]
