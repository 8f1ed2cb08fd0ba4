"""The key and the student's sheet of `separate`."""

from functools import partial

from sympy import Rational

from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Display,
    Document,
    Figure,
    Grid,
    Heading,
    Paragraph,
    Text,
)
from exactrec.documents.layout import blank_table, key, sheet
from exactrec.documents.notation import formula
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear import figures, planes
from exactrec.subjects.linear.certificates import Margin, Weighted
from exactrec.subjects.separation.result import Separation

# The most characters of the plane of maximum margin that the answer's box holds.
_BOXED = 60

# The lines of the answer, the work, and the check by hand.
_Parts = tuple[list[Text], list[Block], list[Block]]


def _widest(data: Dataset, margin: Margin, view: View) -> list[Text]:
    """The answer's lines on the plane of maximum margin."""
    write = view.notation(data.style)
    vector = write.vector(margin.weights)
    if len(vector.text) <= _BOXED:
        boundary = planes.boundary(write, data.features, margin.weights, view)
        plane: list[Text] = [formula("u = ") + vector, boundary]
    else:
        plane = [view.say("separate.in-work", heading=view.say("plane.margin"))]
    size = formula("γ²") + planes.exactly(write, margin.squared, view)
    return [
        view.say("separate.predicting"),
        *plane,
        view.say("separate.widest", size=size),
    ]


def _scores(
    data: Dataset, weights: Vector, margin: Margin | None, view: View
) -> list[Block]:
    """The check by hand: the patterns' scores under each plane of the answer."""
    write = view.notation(data.style)
    chosen, selection = planes.closest(data, weights, view)
    task: Text = (view.say("plane.check"), selection)
    columns = {"plane.score": weights}
    if margin:
        task = (task, " ", view.say("separate.check-widest"))
        columns = {
            "separate.score-short": weights,
            "separate.score-widest": margin.weights,
        }
    rows: list[list[Text]] = []
    for index in chosen:
        point = (Rational(1), *data.points[index])
        scores = [planes.score(write, plane, point) for plane in columns.values()]
        rows.append([str(index + 1), data.labels[index], *scores])
    header = [view.say(title) for title in ("data.pattern", "data.class", *columns)]
    return [Paragraph(task), Grid(header, rows, "rl" + "r" * len(columns))]


def _separable(
    data: Dataset, weights: Vector, margin: Margin | None, view: View
) -> _Parts:
    """The plane in small integers, and then that of maximum margin if there is one."""
    write = view.notation(data.style)
    names = planes.weight_names(data.features, "first", view)
    answer = [view.say("separate.separable")]
    work: list[Block] = [Paragraph(view.say("separate.found"))]
    if margin:
        answer.append(view.say("separate.short"))
    if len(weights) <= planes.IN_LINE:
        boundary = planes.boundary(write, data.features, weights, view)
        answer += [planes.labelled(write, names, weights), boundary]
    else:
        answer.append(view.say("plane.in-table"))
        column = view.say("plane.value"), weights
        work.append(planes.weight_table(write, names, [column], view))
    if margin:
        normal = planes.listed(write, margin.weights[1:], view)
        work += [
            Heading(view.say("plane.margin"), 2),
            *planes.margin_blocks(
                write, margin, view, "separate.margin", normal=normal
            ),
        ]
        answer += _widest(data, margin, view)
    return answer, work, _scores(data, weights, margin, view)


def _inseparable(result: Separation, point: Vector, view: View) -> _Parts:
    """The common point, and the convex weights that make it from either class."""
    data, write = result.problem, view.notation(result.problem.style)
    positive, negative = result.positive_weights or (), result.negative_weights or ()
    answer = [
        view.say("separate.inseparable"),
        view.say("separate.point", point=planes.listed(write, point, view)),
    ]

    def row(part: Weighted) -> list[Text]:
        weight = planes.cell(write, part.weight, view)
        return [str(part.pattern), data.labels[part.pattern - 1], weight]

    header = list(map(view.say, ("data.pattern", "data.class", "separate.convex")))
    table = Grid(header, view.rows([*positive, *negative], row), "rlr")
    by_hand: list[Block] = [Paragraph(view.say("separate.check"))]
    for hull in positive, negative:
        terms = [(part.weight, data.points[part.pattern - 1]) for part in hull]
        equation = planes.mixture(write, terms, point)
        if equation:
            by_hand.append(Display(equation))
    return answer, [Paragraph(view.say("separate.hulls")), table], by_hand


def separate_document(result: Separation, view: View) -> Document:
    """The plane or the common point, with a picture of one or two features."""
    data, weights, margin = result.problem, result.weights, result.margin
    if weights:
        answer, work, by_hand = _separable(data, weights, margin, view)
        caption = "figure.planes" if margin else "figure.plane"
    else:
        answer, work, by_hand = _inseparable(result, result.point or (), view)
        caption = "figure.hulls"
    if len(data.features) <= 2:
        draw = partial(figures.classes, data, view, weights, result.point, margin)
        work.append(Figure("classes", view.say(caption), draw, figures.size(data)))
    problem = dataset.summary(data, view) + dataset.listing(data, view)
    conventions = [view.say("separate.question")]
    return key(view, "separate.title", answer, problem, conventions, work, by_hand)


def separate_sheet(result: Separation, view: View) -> Document:
    """The points, and room for either certificate."""
    data = result.problem
    header = list(map(view.say, ("data.pattern", "plane.score", "separate.convex")))
    task = view.say("separate.task")
    # The question is the same whether or not there turns out to be a margin.
    if result.margin or result.margin_asked:
        header.append(view.say("separate.dual"))
        task = (task, " ", view.say("separate.task-margin"))
    rows = max(10, min(len(data.points), dataset.MOST_ROWS))
    room: list[Block] = [Paragraph(task), blank_table(header, rows, [1])]
    problem = dataset.summary(data, view, notes=False) + dataset.listing(data, view)
    return sheet(view, "separate.title", problem, [view.say("separate.question")], room)
