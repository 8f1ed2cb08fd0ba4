"""`train` and `sweep`: the runs, with separability, the margin and the bound."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import ClassVar

from sympy import Rational

from exactrec import limits, progress
from exactrec.checker.perceptron import begin
from exactrec.core.gate import HeadStart
from exactrec.core.options import part_of
from exactrec.errors import InputError
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.parallel import spread
from exactrec.subjects.linear.certificates import Margin
from exactrec.subjects.perceptron.bound import mistake_bound
from exactrec.subjects.perceptron.long_run import WholeTable, long_run
from exactrec.subjects.perceptron.options import Conventions, SweepOptions, TrainOptions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import (
    RecordedStep,
    Run,
    Setting,
    Sweep,
    Training,
)
from exactrec.subjects.perceptron.rule import perceptron
from exactrec.subjects.perceptron.separability import Decision
from exactrec.subjects.perceptron.short_run import first_steps, short_run
from exactrec.subjects.separation.margin import margin_through_origin

# A short run has at most these updates, numbers in its steps, and products.
SHORT_UPDATES = 2_000
_SHORT_NUMBERS = 20_000
_SHORT_WORK = 10**6

# A long run records its first updates, if they come within so many products.
FIRST_STEPS = 20
_OPENING_WORK = 2 * 10**5

# The margin is found without being asked for up to so many weights, and so many
# numbers in the conditions.
_MARGIN_WEIGHTS = 100
_MARGIN_NUMBERS = 20_000


def _is_short(run: Run, patterns: Patterns) -> bool:
    most = max(FIRST_STEPS, _SHORT_NUMBERS // (patterns.width * patterns.vectors))
    few_updates = run.updates <= min(SHORT_UPDATES, most)
    return few_updates and run.passes * patterns.pass_work <= _SHORT_WORK


def _opening(
    run: Run, patterns: Patterns, record: int | None
) -> tuple[RecordedStep, ...]:
    """The steps that a long run records: those asked for, or else the very first."""
    rule = perceptron(patterns, run.start, run.rate)
    if record is not None:
        return first_steps(rule, run.start, min(record, run.updates))
    presentations = _OPENING_WORK * patterns.size // patterns.pass_work
    if presentations < patterns.size and rule.schedule == "batch":
        return ()
    passes = max(1, presentations // patterns.size)
    rule = replace(rule, order=rule.order[:presentations], max_passes=passes)
    return first_steps(rule, run.start, min(FIRST_STEPS, run.updates))


def _recorded_run(table: WholeTable, options: TrainOptions) -> Run:
    """The kernel finds the run's length. A short one is then made by the textbook."""
    patterns = table.patterns
    run = long_run(table, patterns.start(options.start), options.rate)
    ended = run.status != "stopped" or options.max_passes
    if ended and _is_short(run, patterns):
        run = short_run(patterns, run.start, run.rate)
        return replace(run, steps=run.steps[: options.record])
    return replace(run, steps=_opening(run, patterns, options.record))


def _separates(run: Run, conventions: Conventions) -> bool:
    """Whether a run's last weights surely give every pattern y·w·x > 0."""
    strict = conventions.at_zero == "mistake" or conventions.margin or not run.tie_count
    return run.status == "converged" and bool(strict) and not conventions.threshold


def _setting(
    patterns: Patterns, decision: Decision, max_margin: bool | None
) -> Setting:
    if max_margin is None:
        weights = patterns.width * patterns.vectors
        numbers = patterns.size * max(1, patterns.vectors - 1) * weights
        max_margin = weights <= _MARGIN_WEIGHTS and numbers <= _MARGIN_NUMBERS
    margin = None
    if max_margin and decision.through_origin:
        margin = margin_through_origin(patterns.rows, patterns.name)
    return Setting(
        separable=decision.separator is not None,
        separator=decision.separator,
        obstruction=decision.obstruction,
        max_margin=margin,
        radius_squared=patterns.radius_squared if margin else None,
        conventions=patterns.conventions,
        problem=patterns.data,
    )


@dataclass(frozen=True)
class _Question:
    """What determines a run, under the names that its result has for it."""

    packed: ClassVar[bool] = Training.packed
    problem: Dataset
    conventions: Conventions
    start: Weights
    rate: Rational


def _training(table: WholeTable, options: TrainOptions) -> Training:
    patterns, run = table.patterns, _recorded_run(table, options)
    if _separates(run, patterns.conventions):
        decision = Decision(run.weights, through_origin=True)
    else:
        decision = table.decision
    setting = _setting(patterns, decision, options.max_margin)
    bound = mistake_bound(patterns, setting.max_margin, run.start, run.rate)
    return Training(**vars(replace(run, bound=bound)), **vars(setting))


def train(data: Dataset, options: TrainOptions) -> Training:
    """Run the rule, and decide by certificate whether it could have succeeded."""
    patterns = Patterns(data, part_of(options, Conventions))
    table, start = WholeTable(patterns), patterns.start(options.start)
    question = _Question(patterns.data, patterns.conventions, start, options.rate)
    head_start = HeadStart(begin, question)
    if options.replay:
        table.follower = head_start.follow
    try:
        result = _training(table, options)
    finally:
        begun = head_start.stop()
    # A check that has begun is finished now, so that no result holds a replay.
    return result.certified(begun=begun) if begun else result


def _starts(patterns: Patterns, options: SweepOptions) -> tuple[Weights, ...]:
    """The starts that are given whole, then those that combine the values given."""
    whole = [*options.start, *(w for w in options.starts if isinstance(w, tuple))]
    values = [value for value in options.starts if not isinstance(value, tuple)]
    size = patterns.width * patterns.vectors
    if not values and not whole:
        # The default is a small grid or, of many weights, starts with equal weights.
        values = list(map(Rational, (-8, -4, 0, 4, 8) if size <= 2 else (-4, 0, 4)))
        if size > 4:
            return tuple(patterns.shaped((value,) * size) for value in values)
    runs = (len(whole) + len(values) ** min(size, 64)) * len(options.rates)
    most_rows = 100 * limits.RUNS
    if runs > limits.RUNS or runs * patterns.size * patterns.vectors > most_rows:
        raise InputError(
            f"a sweep may have {limits.RUNS:,} runs, "
            f"and {most_rows:,} runs × patterns; "
            f"{size} weights with {len(values)} values each make too many, "
            "so give fewer --starts, or each start with --start"
        )
    combined = map(patterns.shaped, product(values, repeat=size))
    return tuple(dict.fromkeys([*map(patterns.start, whole), *combined]))


def _swept(
    table: WholeTable,
    margin: Margin | None,
    effort: float,
    case: tuple[Weights, Rational],
) -> Run:
    start, rate = case
    bound = mistake_bound(table.patterns, margin, start, rate)
    return replace(long_run(table, start, rate, effort), bound=bound)


def sweep(data: Dataset, options: SweepOptions) -> Sweep:
    """Run from each start at each rate. No steps are shown, so the kernel makes all."""
    patterns = Patterns(data, part_of(options, Conventions))
    starts, table = _starts(patterns, options), WholeTable(patterns)
    setting = _setting(patterns, table.decision, options.max_margin)
    cases = list(product(starts, options.rates))
    # The runs share the limit of eight, but each gets at least a hundredth of one.
    effort = min(1, max(8 / len(cases), 1 / 100))
    one_run = partial(_swept, table, setting.max_margin, effort)
    runs = []
    for run in spread(one_run, cases, options.jobs):
        runs.append(run)
        progress.tell("runs", len(runs), len(cases))
    return Sweep(starts=starts, rates=options.rates, runs=tuple(runs), **vars(setting))
