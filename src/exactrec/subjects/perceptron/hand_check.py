"""A perceptron key's check by hand: the last weights under the rule's own test."""

from sympy import Rational

from exactrec.documents.document import Block, Paragraph, Table, Text
from exactrec.documents.notation import Notation, formula, series
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.weights import rows_of
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training


def _test(
    lead: Rational, sign: int, patterns: Patterns, write: Notation, view: View
) -> list[Text]:
    """What the shown value must be, and whether it is. `lead` is `sign` times it."""
    rule = patterns.conventions
    own_side = "positive" if sign > 0 else "negative"
    if rule.at_zero in ("correct", own_side):
        relation, holds = "≥ " if sign > 0 else "≤ ", lead >= rule.margin
    else:
        relation, holds = "> " if sign > 0 else "< ", lead > rule.margin
    return [
        formula(relation) + write.number(sign * rule.margin),
        view.say("common.yes" if holds else "common.no"),
    ]


def _score_cells(
    index: int, weights: Vector, patterns: Patterns, write: Notation, view: View
) -> list[Text]:
    """Two classes: a pattern's score, and its test."""
    point, sign = patterns.points[index], int(patterns.data.signs[index])
    threshold = patterns.conventions.threshold
    lead = sign * (dot(weights, point) - threshold)
    return [
        planes.score(write, weights, point, threshold),
        *_test(lead, sign, patterns, write, view),
    ]


def _lead_cells(
    index: int, result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Text]:
    """Several classes: each one's score, the true class's lead, and its test."""
    scores = [dot(row, patterns.points[index]) for row in rows_of(result.weights)]
    own = patterns.data.codes[index]
    lead = scores[own] - max(scores[:own] + scores[own + 1 :])
    return [
        series(map(write.number, scores)),
        write.number(lead),
        *_test(lead, 1, patterns, write, view),
    ]


def hand_check(
    result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """A "no" marks exactly the patterns that the rule would correct."""
    data = result.problem
    if patterns.several:
        chosen = list(range(min(patterns.size, planes.CHECKED)))
        task = view.say("train.check-several")
        values = ["plane.score", "train.column.lead"]
        cells = [_lead_cells(i, result, patterns, write, view) for i in chosen]
    else:
        (weights,) = rows_of(result.weights)
        chosen, selection = planes.closest(data, patterns.plane(weights), view)
        task = (view.say("train.check"), selection)
        values = ["plane.score"]
        cells = [_score_cells(i, weights, patterns, write, view) for i in chosen]
    if result.status == "stalled":
        task = (task, " ", view.say("train.check-stalled"))

    titles = ["data.pattern", "data.class", *values]
    titles += ["train.column.needs", "train.column.holds"]
    rows = [
        [str(index + 1), data.labels[index], *tested]
        for index, tested in zip(chosen, cells, strict=True)
    ]
    align = "rl" + "r" * len(values) + "ll"
    return [Paragraph(task), Table(list(map(view.say, titles)), rows, align)]
