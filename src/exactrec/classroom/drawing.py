"""Random problems, drawn until one follows the plan. A draw depends on its seed text and on nothing else."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import ceil
from random import Random
from typing import NamedTuple

from sympy import Rational

from exactrec.classroom.plans import by_hand
from exactrec.classroom.variants import Band, PerceptronPlan, Plan, SystemPlan
from exactrec.classroom.weights import shaped
from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, integers
from exactrec.exact.problems import Dataset, Relation, System
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.perceptron import method as training
from exactrec.subjects.perceptron.options import TrainOptions
from exactrec.subjects.perceptron.result import Run, Training

TRIAL = 2_000
"""The draws that decide whether a plan can be met."""

ENOUGH = 4
"""How many of them must meet it."""

_PATIENCE = 50 * TRIAL // ENOUGH
_COEFFICIENTS = (-3, -2, -2, -1, -1, -1, 0, 1, 1, 1, 2, 2, 3)


class _Try(NamedTuple):
    """A problem, the steps that it takes if it ends, and what else is wrong with it."""

    found: tuple[Dataset, Run] | Elimination | None
    steps: int | None = None
    flaw: str | None = None


def _classes(
    plan: PerceptronPlan, points: list[list[int]], random: Random
) -> list[int] | None:
    """A class for each point that some weights get right, with no class much the smallest."""
    count = len(plan.labels)

    def scores() -> list[int]:
        normal = [random.randint(-50, 50) for _ in range(plan.features)]
        return [
            sum(a * b for a, b in zip(normal, point, strict=True)) for point in points
        ]

    if plan.conventions.bias == "none":
        classes = [
            row.index(max(row))
            for row in zip(*(scores() for _ in range(count)), strict=True)
        ]
    else:
        heights = scores()
        ranked = sorted(heights)
        classes = [ranked.index(height) * count // len(points) for height in heights]
    return (
        classes
        if min(map(classes.count, range(count)))
        >= max(1, 2 * len(points) // (3 * count))
        else None
    )


def _start(plan: PerceptronPlan, random: Random) -> Weights:
    """Weights without a zero, at a distance from the origin that some steps can cover."""
    unit, rows = (
        10**plan.places,
        len(plan.labels) if plan.conventions.multiclass else None,
    )
    reach = max(
        2, ceil(random.choice((0.5, 1, 1)) * max(plan.updates[1], 6) * plan.rate * unit)
    )
    width = plan.features + (plan.conventions.bias != "none")

    def weight() -> Rational:
        return Rational(
            random.choice((-1, 1)) * random.randint(1, min(reach, 99 * unit)), unit
        )

    return shaped(
        (tuple(weight() for _ in range(width)) for _ in range(rows or 1)), rows
    )


def _perceptron(plan: PerceptronPlan, random: Random) -> _Try:
    unit = 10**plan.places
    reach = max(2 * unit, 4, ceil(plan.patterns ** (1 / plan.features)))
    chosen: dict[tuple[int, ...], None] = {}
    while len(chosen) < plan.patterns:
        if any(
            point := tuple(random.randint(-reach, reach) for _ in range(plan.features))
        ):
            chosen[point] = None
    points = list(map(list, chosen))
    if (classes := _classes(plan, points, random)) is None:
        return _Try(None)
    label = dict(zip(dict.fromkeys(classes), plan.labels, strict=True))
    data = Dataset(
        features=tuple(f"x{j}" for j in range(1, plan.features + 1))
        if plan.features > 1
        else ("x",),
        points=Matrix(integers(points), integers([unit] * len(points))),
        labels=tuple(map(label.__getitem__, classes)),
        positive=None if plan.conventions.multiclass else plan.labels[0],
        style="decimal",
    )
    rule = plan.conventions
    enough = 3 * plan.updates[1] + 2  # every pass but the last has an update
    start = plan.start or _start(plan, random)
    run = training.bare_run(
        data,
        replace(rule, max_passes=min(rule.max_passes or enough, enough)),
        start,
        plan.rate,
    )
    if run.status != "converged" and (run.status, run.passes) != (
        "stopped",
        rule.max_passes,
    ):
        return _Try(None)
    if not plan.updates[0] <= run.updates <= plan.updates[1]:
        return _Try(None, run.updates)
    if run.tie_count and not plan.allow_ties:
        return _Try(None, run.updates, "an exact tie (see --allow-ties)")
    if not all(by_hand(flat(step.weights)) for step in run.steps):
        return _Try(None, run.updates, "long numbers")
    if run.weights == start or not any(flat(run.weights)):
        return _Try(None, run.updates, "an answer that needs no work")
    return _Try((data, run), run.updates)


def _system(plan: SystemPlan, status: str, random: Random) -> _Try:
    names = tuple(f"x{j}" for j in range(1, plan.unknowns + 1))
    relations: list[Relation] = []
    while len(relations) < plan.relations:
        terms = {
            name: Rational(value)
            for name in names
            if (value := random.choice(_COEFFICIENTS))
        }
        if len(terms) >= min(2, plan.unknowns):
            bound = Rational(random.choice((-1, 1, 1)) * random.randint(1, 9))
            relations.append(
                Relation(
                    len(relations) + 1, terms, random.choice((">=", ">=", "<=")), bound
                )
            )
    signs = [
        Relation(line, {x: Rational(1)}, ">=", Rational(0), True)
        for line, x in enumerate(names, len(relations) + 1)
    ]
    key = elimination.solve(
        System(names, (*relations, *signs), "decimal"),
        elimination.SolveOptions(rule=plan.rule),
    )
    if key.status != status:
        return _Try(None)
    systems = [step.system for step in key.steps if step.system]
    if not plan.substitutions[0] <= len(systems) <= plan.substitutions[1]:
        return _Try(None, len(systems))
    if any(sum(not row.bound for row in rows) > plan.unknowns for rows in systems):
        return _Try(None, len(systems), "an exact tie")
    numbers = [
        value
        for rows in systems
        for row in rows
        for value in (*row.coefficients, row.bound)
    ]
    numbers += [
        value
        for step in key.steps
        if step.substitution
        for value in step.substitution.coefficients
    ]
    if not by_hand([*numbers, *(key.multipliers or ())], 2):
        return _Try(None, len(systems), "long numbers")
    return _Try(key, len(systems))


def _tries(plan: Plan, status: str, seed: str) -> Iterator[_Try]:
    random = Random(seed.encode(errors="replace"))
    while True:
        yield (
            _perceptron(plan, random)
            if isinstance(plan, PerceptronPlan)
            else _system(plan, status, random)
        )


def statuses(plan: Plan) -> tuple[str, ...]:
    """The ways in which a variant may end."""
    if isinstance(plan, PerceptronPlan):
        return ("converged",)
    return ("feasible", "infeasible") if plan.outcome == "mixed" else (plan.outcome,)


def _refusal(plan: Plan, status: str, tries: list[_Try]) -> InputError:
    name, (least, most) = (
        ("updates", plan.updates)
        if isinstance(plan, PerceptronPlan)
        else ("substitutions", plan.substitutions)
    )
    steps = sorted(each.steps for each in tries if each.steps is not None)
    flaws = Counter(each.flaw for each in tries if each.flaw)
    if flaws.total() >= ENOUGH:
        cause = f"those with that many {name} have {flaws.most_common(1)[0][0]}"
    elif steps:
        cause = f"most take {steps[len(steps) // 10]} to {steps[len(steps) * 9 // 10]} {name}"
    else:
        cause = (
            "none of them ends"
            if status == "converged"
            else f"none of them is {status}"
        )
    met = sum(each.found is not None for each in tries)
    return InputError(
        f"--{name} {least}-{most} cannot be met: {met} of {len(tries):,} random problems of this size fit; {cause}"
    )


def tried(plan: Plan, seed: str) -> Band | None:
    """Refuse a plan that too few problems meet. For the perceptron, give the three commonest counts of passes."""
    passes = []
    for status in statuses(plan):
        tries, met = [], 0
        for each in islice(_tries(plan, status, seed), TRIAL):
            tries.append(each)
            met += each.found is not None
            if isinstance(each.found, tuple):
                passes.append(each.found[1].passes)
            if met == (10 * ENOUGH if passes else ENOUGH):
                break
        if met < ENOUGH:
            raise _refusal(plan, status, tries)
    if not passes:
        return None
    least = max(
        sorted(set(passes)),
        key=lambda low: sum(low <= each <= low + 2 for each in passes),
    )
    return least, least + 2


def drawn(
    plan: Plan, passes: Band | None, status: str, seed: str
) -> Training | Elimination:
    """The key of a problem that follows the plan."""
    tries = []
    for each in islice(_tries(plan, status, seed), _PATIENCE):
        if isinstance(each.found, Elimination):
            return each.found
        if each.found and passes and isinstance(plan, PerceptronPlan):
            data, run = each.found
            if passes[0] <= run.passes <= passes[1]:
                return training.train(
                    data, TrainOptions.under(plan.conventions, run.start, plan.rate)
                )
        tries.append(each)
    raise _refusal(plan, status, tries)
