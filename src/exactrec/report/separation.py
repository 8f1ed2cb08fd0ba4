"""The document of `separate`."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from exactrec.rational import Vector
from exactrec.report import dataset, planes
from exactrec.report.document import (
    Block,
    Display,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
)
from exactrec.report.figures import planes as figures
from exactrec.report.layout import blank_table, key, sheet
from exactrec.report.notation import formula
from exactrec.report.view import View
from exactrec.results.separation import Margin, Separation, Weighted

_BOXED = 60  # characters of the plane of maximum margin


def _widest(result: Separation, margin: Margin, view: View) -> list[Text]:
    """The second plane of the answer. Its numbers may be long, and are then left to the work."""
    write, features = view.notation(result.problem.style), result.problem.features
    size = view.say(
        "separate.widest",
        size=formula("γ²") + planes.exactly(write, margin.squared, view),
    )
    plane: list[Text] = [view.say("separate.in-work", heading=view.say("plane.margin"))]
    if len((vector := write.vector(margin.weights)).text) <= _BOXED:
        plane = [
            formula("u = ") + vector,
            planes.boundary(write, features, margin.weights, view),
        ]
    return [view.say("separate.predicting"), *plane, size]


def _plane(
    result: Separation, weights: Vector, view: View
) -> tuple[list[Text], list[Block], list[Block]]:
    data, write = result.problem, view.notation(result.problem.style)
    names = planes.weight_names(data.features, "first", view)
    answer: list[Text] = [
        view.say("separate.separable"),
        *[view.say("separate.short")] * bool(result.margin),
    ]
    work: list[Block] = [Paragraph(view.say("separate.found"))]
    if len(weights) <= planes.IN_LINE:
        answer += [
            planes.labelled(write, names, weights),
            planes.boundary(write, data.features, weights, view),
        ]
    else:
        answer.append(view.say("plane.in-table"))
        work.append(
            planes.weight_table(
                write, names, [(view.say("plane.value"), weights)], view
            )
        )
    if result.margin:
        work += [
            Heading(view.say("plane.margin"), 2),
            *planes.margin_blocks(write, result.margin, view, "separate.margin"),
        ]
        answer += _widest(result, result.margin, view)
    chosen, lead = planes.closest(data, weights, view)
    rows: list[list[Text]] = [
        [
            str(i + 1),
            data.labels[i],
            planes.score(write, weights, (Fraction(1), *data.points[i])),
        ]
        for i in chosen
    ]
    score = "separate.score-short" if result.margin else "plane.score"
    header = [view.say("data.pattern"), view.say("data.class"), view.say(score)]
    return answer, work, [lead, Table(header, rows, "rlr")]


def _common_point(
    result: Separation, point: Vector, view: View
) -> tuple[list[Text], list[Block], list[Block]]:
    data, write = result.problem, view.notation(result.problem.style)
    hulls: list[Sequence[Weighted]] = [
        result.positive_weights or (),
        result.negative_weights or (),
    ]
    header = [
        view.say("data.pattern"),
        view.say("data.class"),
        view.say("separate.convex"),
    ]
    rows = view.rows(
        [*hulls[0], *hulls[1]],
        lambda part: [
            str(part.pattern),
            data.labels[part.pattern - 1],
            planes.cell(write, part.weight, view),
        ],
    )
    sums = [
        planes.mixture(
            write, [(p.weight, data.points[p.pattern - 1]) for p in hull], point
        )
        for hull in hulls
    ]
    return (
        [
            view.say("separate.inseparable"),
            view.say("separate.point", point=planes.listed(write, point, view)),
        ],
        [Paragraph(view.say("separate.hulls")), Table(header, rows, "rlr")],
        [
            Paragraph(view.say("separate.check")),
            *(Display(each) for each in sums if each),
        ],
    )


def _problem(result: Separation, view: View) -> list[Block]:
    return [
        *dataset.summary(result.problem, view),
        *dataset.listing(result.problem, view),
    ]


def separate_document(result: Separation, view: View) -> Document:
    """The plane or the common point, with its picture."""
    if result.weights:
        answer, work, by_hand = _plane(result, result.weights, view)
    else:
        answer, work, by_hand = _common_point(result, result.point or (), view)
    if len(result.problem.features) <= 2:
        draw = partial(
            figures.classes,
            result.problem,
            view,
            result.weights,
            result.point,
            result.margin,
        )
        caption = view.say(
            "figure.planes"
            if result.margin
            else "figure.plane"
            if result.weights
            else "figure.hulls"
        )
        work.append(Figure("classes", caption, draw, figures.size(result.problem)))
    conventions = [view.say("separate.question")]
    return key(
        view,
        "separate.title",
        answer,
        _problem(result, view),
        conventions,
        work,
        by_hand,
    )


def separate_sheet(result: Separation, view: View) -> Document:
    """The points, and room for either certificate."""
    header = [
        view.say("data.pattern"),
        view.say("plane.score"),
        view.say("separate.convex"),
    ]
    room: list[Block] = [
        Paragraph(view.say("separate.task")),
        blank_table(header, 10, [1]),
    ]
    problem = [
        *dataset.summary(result.problem, view, notes=False),
        *dataset.listing(result.problem, view),
    ]
    return sheet(view, "separate.title", problem, [view.say("separate.question")], room)
