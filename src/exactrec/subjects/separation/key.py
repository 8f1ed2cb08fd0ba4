"""The document of `separate`."""

from collections.abc import Sequence
from functools import partial

from sympy import Rational

from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Display,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
)
from exactrec.documents.layout import blank_table, key, sheet
from exactrec.documents.notation import formula
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.subjects.linear import figures, planes
from exactrec.subjects.linear.certificates import Margin, Weighted
from exactrec.subjects.separation.result import Separation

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
        normal = planes.listed(write, result.margin.weights[1:], view)
        work += [
            Heading(view.say("plane.margin"), 2),
            *planes.margin_blocks(
                write, result.margin, view, "separate.margin", normal=normal
            ),
        ]
        answer += _widest(result, result.margin, view)
    return answer, work, _by_hand(result, weights, view)


def _by_hand(result: Separation, weights: Vector, view: View) -> list[Block]:
    """The patterns' scores under each plane of the answer."""
    data, write = result.problem, view.notation(result.problem.style)
    chosen, selection = planes.closest(data, weights, view)
    task = (view.say("plane.check"), selection)
    columns = {"plane.score": weights}
    if result.margin:
        task = (task, (" ", view.say("separate.check-widest")))
        columns = {
            "separate.score-short": weights,
            "separate.score-widest": result.margin.weights,
        }

    def row(index: int) -> list[Text]:
        point = (Rational(1), *data.points[index])
        scores = [planes.score(write, plane, point) for plane in columns.values()]
        return [str(index + 1), data.labels[index], *scores]

    header = [view.say(title) for title in ("data.pattern", "data.class", *columns)]
    table = Table(header, list(map(row, chosen)), "rl" + "r" * len(columns))
    return [Paragraph(task), table]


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
    task = view.say("separate.task")
    # The question is the same whether or not there turns out to be a margin.
    if result.margin or result.margin_asked:
        header.append(view.say("separate.dual"))
        task = (task, " ", view.say("separate.task-margin"))
    rows = max(10, min(len(result.problem.points), dataset.MOST_ROWS))
    room: list[Block] = [Paragraph(task), blank_table(header, rows, [1])]
    problem = [
        *dataset.summary(result.problem, view, notes=False),
        *dataset.listing(result.problem, view),
    ]
    return sheet(view, "separate.title", problem, [view.say("separate.question")], room)
