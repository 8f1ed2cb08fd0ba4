"""`train` and `sweep`: runs of the rule, with separability, the maximum margin and the mistake bound."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from sympy import Rational

from exactrec import progress
from exactrec.core.options import part_of
from exactrec.errors import InputError
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.limits import RUNS
from exactrec.parallel import spread
from exactrec.subjects.linear.certificates import Margin
from exactrec.subjects.perceptron.bound import mistake_bound
from exactrec.subjects.perceptron.options import Conventions, TrainOptions
from exactrec.subjects.perceptron.perceptron import Perceptron
from exactrec.subjects.perceptron.result import Grid, Run, Sweep, Training
from exactrec.subjects.perceptron.separability import Decision
from exactrec.subjects.separation.margin import margin_through_origin

SMALL = (20_000, 100)
"""The most numbers in the conditions, and the most weights, for which the margin is found without being asked for."""


def _setting(
    rule: Perceptron, finished: Run | None, max_margin: bool | None
) -> dict[str, Any]:
    """What runs share. Weights that a run ended with and that met no tie spare the elimination."""
    conventions, weights = rule.conventions, rule.width * rule.vectors
    if max_margin is None:
        max_margin = (
            weights <= SMALL[1]
            and rule.size * max(1, rule.vectors - 1) * weights <= SMALL[0]
        )
    strict = (
        conventions.at_zero == "mistake"
        or conventions.margin
        or (finished and not finished.tie_count)
    )
    if (
        finished
        and finished.status == "converged"
        and strict
        and not conventions.threshold
    ):
        decision = Decision(finished.weights, through_origin=True)
    else:
        decision = rule.decision
    margin = (
        margin_through_origin(rule.rows, rule.name)
        if max_margin and decision.through_origin
        else None
    )
    return {
        "separable": decision.separator is not None,
        "separator": decision.separator,
        "obstruction": decision.obstruction,
        "max_margin": margin,
        "radius_squared": rule.radius_squared if margin else None,
        "conventions": conventions,
        "problem": rule.data,
    }


def bare_run(
    data: Dataset, conventions: Conventions, start: Weights | None, rate: Rational
) -> Run:
    """The run alone and unchecked, without the bound or the question of separability.

    It is light enough to try thousands of small tables, each with `max_passes`.
    """
    return Perceptron(data, conventions).run(start, rate)


def train(data: Dataset, options: TrainOptions) -> Training:
    """Run the rule, and decide by certificate whether it could have succeeded."""
    rule = Perceptron(data, part_of(options, Conventions))
    run = rule.run(options.start, options.rate, steps=options.record)
    setting = _setting(rule, run, options.max_margin)
    setting["bound"] = mistake_bound(rule, setting["max_margin"], run.start, run.rate)
    return Training(**vars(run) | setting)


def _swept(
    rule: Perceptron,
    margin: Margin | None,
    effort: Rational,
    case: tuple[Weights, Rational],
) -> Run:
    return replace(
        rule.run(*case, steps=0, effort=effort),
        bound=mistake_bound(rule, margin, *case),
    )


def _starts(rule: Perceptron, grid: Grid) -> tuple[Weights, ...]:
    """Without any that are asked for: a small grid or, of many weights, the starts whose weights are all equal."""
    size, values = rule.width * rule.vectors, grid.values or ()
    if not values and not grid.starts:
        values = tuple(map(Rational, range(-8, 9, 4) if size <= 2 else (-4, 0, 4)))
        if size > 4:
            return tuple(rule.shaped((value,) * size) for value in values)
    runs = (len(grid.starts) + len(values) ** min(size, 64)) * len(grid.rates)
    if runs > RUNS or runs * rule.size * rule.vectors > 100 * RUNS:
        raise InputError(
            f"a sweep may have {RUNS:,} runs, and {100 * RUNS:,} runs × patterns; {size} weights with "
            f"{len(values)} values each make too many, so give fewer --starts, or each start with --start"
        )
    return tuple(
        dict.fromkeys(
            [
                *map(rule.start, grid.starts),
                *map(rule.shaped, product(values, repeat=size)),
            ]
        )
    )


def sweep(
    data: Dataset,
    conventions: Conventions,
    grid: Grid,
    *,
    max_margin: bool | None = None,
    jobs: int | None = None,
) -> Sweep:
    """Run from each start at each rate. The runs share the default limit of work."""
    rule = Perceptron(data, conventions)
    starts, setting = _starts(rule, grid), _setting(rule, None, max_margin)
    cases = list(product(starts, grid.rates))
    effort = min(Rational(1), max(Rational(8, len(cases)), Rational(1, 100)))
    runs = []
    for run in spread(
        partial(_swept, rule, setting["max_margin"], effort), cases, jobs
    ):
        runs.append(run)
        progress.tell("runs", len(runs), len(cases))
    return Sweep(starts=starts, rates=grid.rates, runs=tuple(runs), **setting)
