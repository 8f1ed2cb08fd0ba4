"""Small labelled points and a start, drawn at random for work by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from operator import mul
from random import Random
from typing import Annotated, Any

from sympy import Rational

from exactrec.classroom.plans import as_typed, by_hand, size
from exactrec.classroom.variants import Variant
from exactrec.core.exercise import Plan
from exactrec.core.options import option, read_by
from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Matrix, integers
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.linear.options import Bias, Start, is_list, read_weights


def _read_labels(given: Any) -> tuple[str, ...]:
    listed = given if is_list(given) else str(given).split(",")
    labels = tuple(str(label).strip() for label in listed)
    if not 2 <= len(set(labels)) == len(labels) or not all(labels):
        cause = f"{quoted(','.join(labels))} is not two or more different labels"
        raise InputError(cause)
    return labels


@dataclass(frozen=True, kw_only=True)
class PointSettings(Start):
    """The options of `assign` for any rule that learns from a table."""

    start: Annotated[Weights, read_by(read_weights)] | None = option(
        None, "The first weights, as 2,-7.  [default: each student's own]", "W"
    )
    patterns: Annotated[int, size(40)] | None = option(
        None, "The patterns of a learning rule's table.  [default: 6]", "N"
    )
    features: Annotated[int, size(6)] | None = option(
        None, "Its features.  [default: 1; 2 with no bias or several classes]", "N"
    )
    places: Annotated[int, size(3, least=0)] = option(
        1, "Decimal places of its numbers.", "N"
    )
    labels: Annotated[tuple[str, ...], read_by(_read_labels)] | None = option(
        None, "Its classes, the positive one first.  [default: 1,-1]", "A,B"
    )


@dataclass(frozen=True, kw_only=True)
class PointPlan(Plan):
    """The size of the table that a rule learns from, and how its run begins."""

    patterns: int
    features: int
    places: int  # Decimal places of the points and the start.
    labels: tuple[str, ...]  # Of two, the first is positive.
    start: Weights | None  # None gives each student a start of their own.
    rate: Rational

    def __post_init__(self) -> None:
        if self.patterns < len(self.labels):
            cause = f"{len(self.labels)} classes need at least as many patterns"
            raise InputError(cause, option="patterns")
        need_hand_work({"rate": self.rate, "start": self.start or 0})


def need_hand_work(settings: Mapping[str, Any]) -> None:
    """Refuse any of these options whose number, or whose weights, are too long."""
    for name, value in settings.items():
        if not by_hand(flat(value) if isinstance(value, tuple) else [value], 3):
            raise InputError(
                f"{quoted(as_typed(value))} is not fit for hand work: use at most 3 "
                "decimal places, below 1000",
                option=name,
            )


@dataclass(frozen=True, kw_only=True)
class PointVariant(Variant):
    """A student's table and answer, as `key` holds them."""

    points: tuple[Vector, ...]
    labels: tuple[str, ...]
    start: Weights
    rate: Rational
    weights: Weights
    updates: int

    @staticmethod
    def repeated(key: Any) -> dict[str, Any]:
        run = ("start", "rate", "weights", "updates")
        table = {"points": tuple(key.problem.points), "labels": key.problem.labels}
        return table | {name: getattr(key, name) for name in run}


def _points(plan: PointPlan, random: Random) -> list[list[int]]:
    """Different points other than the origin, in units of the last decimal place."""
    reach = max(2 * 10**plan.places, 4, ceil(plan.patterns ** (1 / plan.features)))
    points: list[list[int]] = []
    while len(points) < plan.patterns:
        point = [random.randint(-reach, reach) for _ in range(plan.features)]
        if any(point) and point not in points:
            points.append(point)
    return points


def _classes(
    points: Sequence[list[int]], count: int, bias: Bias, random: Random
) -> list[int]:
    """A class for each point, such that some weights get them all right."""

    def scores() -> list[int]:
        normal = [random.randint(-50, 50) for _ in points[0]]
        return [sum(map(mul, normal, point)) for point in points]

    # Without a bias each class has a random vector, and the highest score wins.
    if bias == "none":
        by_point = zip(*(scores() for _ in range(count)), strict=True)
        return [row.index(max(row)) for row in by_point]
    # With one, the points are cut into equal groups along a random direction.
    heights = scores()
    ranked = sorted(heights)
    return [ranked.index(height) * count // len(points) for height in heights]


def drawn_table(
    plan: PointPlan, bias: Bias, random: Random, *, several: bool
) -> Dataset | None:
    """A table that weights can separate, or None if a class came out much too small.

    With `several`, each class stands for itself, and none is the positive one.
    """
    points, count = _points(plan, random), len(plan.labels)
    classes = _classes(points, count, bias, random)
    if min(map(classes.count, range(count))) < max(1, 2 * len(points) // (3 * count)):
        return None
    label = dict(zip(dict.fromkeys(classes), plan.labels, strict=True))
    features = tuple(f"x{j}" for j in range(1, plan.features + 1))
    return Dataset(
        features=features if plan.features > 1 else ("x",),
        points=Matrix(integers(points), integers([10**plan.places] * len(points))),
        labels=tuple(label[own] for own in classes),
        positive=None if several else plan.labels[0],
        style="decimal",
    )


def drawn_start(
    plan: PointPlan, bias: Bias, random: Random, *, several: bool, distance: Rational
) -> Weights:
    """The plan's start or else weights without a zero, each within some distance."""
    if plan.start:
        return plan.start
    unit = 10**plan.places
    reach = random.choice((Rational(1, 2), 1, 1)) * distance * unit
    most = min(max(2, ceil(reach)), 99 * unit)

    def vector() -> Vector:
        return tuple(
            Rational(random.choice((-1, 1)) * random.randint(1, most), unit)
            for _ in range(plan.features + (bias != "none"))
        )

    return tuple(vector() for _ in plan.labels) if several else vector()
