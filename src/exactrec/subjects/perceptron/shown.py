"""The scores, ties and verdicts that a key prints, as data that passes the checker.

A result stores only its updates. The textbook rule derives the rest from them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sympy import QQ, Rational

from exactrec.checker.presentations import check_presentations
from exactrec.core import gate
from exactrec.core.learning import Rows, in_field
from exactrec.exact.numbers import Vector
from exactrec.exact.weights import rows_of
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.perceptron.rule import perceptron
from exactrec.subjects.perceptron.short_run import moments

# Where a presentation stands: its pass, its pattern counted from 0, the updates made
# before it, and the weights after those.
_Place = tuple[int, int, int, Rows]


@dataclass(frozen=True)
class ShownLine:
    """One presentation, as a table prints it. The pattern counts from 1."""

    pass_: int
    pattern: int
    updates: int  # Those that were made before it.
    weights: tuple[Vector, ...]
    point: Vector
    scores: Vector
    lead: Rational
    sign: int  # y, or 1 if there are several classes.
    lenient: bool  # Whether a tie would be right.
    tie: bool
    wrong: bool


@dataclass(frozen=True)
class Shown:
    """What a part of a key prints beside the result's own fields."""

    result: Training
    lines: tuple[ShownLine, ...]
    whole_run: bool  # Whether the lines are all the presentations, in order.
    step: Rational  # What an update multiplies its pattern by.
    planes: tuple[Vector, ...]  # Those of the last weights.


def _vector(values: Iterable[object]) -> Vector:
    return tuple(map(QQ.to_sympy, values))


def _checked(
    result: Training, patterns: Patterns, places: Iterable[_Place], whole_run: bool
) -> Shown:
    """Present the pattern at each place, and have the checker test what is found."""
    rule, lines = perceptron(patterns, result.start, result.rate), []
    for pass_, pattern, updates, weights in places:
        found = rule.present(weights, pattern)
        sign = 1 if patterns.several else rule.classes[pattern]
        line = ShownLine(
            pass_=pass_,
            pattern=pattern + 1,
            updates=updates,
            weights=tuple(map(_vector, weights)),
            point=_vector(rule.point(pattern)),
            scores=_vector(found.scores),
            lead=QQ.to_sympy(rule.lead(pattern, found.scores)),
            sign=sign,
            lenient=result.conventions.tie_is_right(sign),
            tie=found.tie,
            wrong=found.wrong,
        )
        lines.append(line)
    planes = tuple(map(patterns.plane, rows_of(result.weights)))
    shown = Shown(result, tuple(lines), whole_run, QQ.to_sympy(rule.rate), planes)
    gate.confirm(check_presentations, shown)
    return shown


def every_presentation(result: Training, patterns: Patterns) -> Shown:
    """A line for each presentation of a run that is recorded whole."""
    rule = perceptron(patterns, result.start, result.rate)
    run = moments(replace(rule, max_passes=result.passes))
    places = [(m.pass_, m.pattern, m.updates, m.weights) for m in run]
    return _checked(result, patterns, places, whole_run=True)


def recorded_updates(result: Training, patterns: Patterns) -> Shown:
    """A line for the first pattern of each recorded update."""
    places, before = [], result.start
    for updates, step in enumerate(result.steps):
        places.append((step.pass_, step.patterns[0] - 1, updates, in_field(before)))
        before = step.weights
    return _checked(result, patterns, places, whole_run=False)


def at_the_end(result: Training, patterns: Patterns, chosen: Iterable[int]) -> Shown:
    """A line for each of some patterns, counted from 0, at the last weights."""
    weights = in_field(result.weights)
    places = [(result.passes, pattern, result.updates, weights) for pattern in chosen]
    return _checked(result, patterns, places, whole_run=False)
