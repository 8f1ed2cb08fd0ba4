"""The key and the sheet of `lms`. Long numbers are rounded, and marked so."""

from collections.abc import Iterable
from functools import partial

from sympy import Rational

from exactrec.documents import dataset, layout
from exactrec.documents.document import (
    Block,
    Document,
    Figure,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Text,
    formulas,
    joined,
)
from exactrec.documents.notation import bracketed, formula, name, rounded, series
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.exact.weights import Weights, rows_of
from exactrec.subjects.linear import figures, planes
from exactrec.subjects.linear.bias import augmented, plane_of
from exactrec.subjects.linear.planes import bias_sentence, order_words
from exactrec.subjects.lms.figures import error_curve
from exactrec.subjects.lms.result import LmsRun

_IN_STEP = 10  # The most characters of a number that a step shows exactly.
_MOST_ROWS = 2_000
_SHEET_ROWS = 12
_COLUMNS = ("step", "pattern", "input", "target", "output", "error", "weights")


def _number(value: Rational, result: LmsRun, view: View) -> Math:
    """A number as it is if it is short, and else rounded."""
    exact = view.notation(result.problem.style).number(value)
    return exact if len(exact.text) <= _IN_STEP else rounded(value)


def _numbers(values: Iterable[Rational], result: LmsRun, view: View) -> Math:
    """A vector in brackets, or a single number without them."""
    listed = list(values)
    shown = [_number(value, result, view) for value in listed[: planes.IN_LINE]]
    if len(listed) > planes.IN_LINE:
        shown = [*shown[:3], formula("…")]
    return shown[0] if len(shown) == 1 else bracketed(series(shown))


def _vectors(weights: Weights, result: LmsRun, view: View) -> Math:
    return series((_numbers(row, result, view) for row in rows_of(weights)), "; ")


def _problem(result: LmsRun, view: View, *, notes: bool = True) -> list[Block]:
    """The table, any targets that are given as numbers, and the task."""
    write = view.notation(result.problem.style)
    blocks = dataset.summary(result.problem, view, notes=notes)
    blocks += dataset.listing(result.problem, view)
    if result.outputs:
        header = [view.say("data.pattern"), *map(name, result.outputs)]
        rows = view.rows(
            range(len(result.targets)),
            lambda row: [str(row + 1), *map(write.number, result.targets[row])],
            most=dataset.MOST_ROWS,
        )
        blocks.append(Grid(header, rows, "r" * len(header)))
    start = planes.vectors(write, result.start, view)
    task = view.say("lms.task", start=start, rate=write.number(result.rate))
    return [*blocks, Paragraph(task)]


def conventions(result: LmsRun, view: View) -> list[Text]:
    """One sentence for each thing that books differ on."""
    rule, write = result.conventions, view.notation(result.problem.style)
    targets: str = rule.targets
    if result.outputs:
        targets = "given"
    elif result.problem.positive is not None:
        targets = "two-classes"
    said = [
        bias_sentence(result.problem.features, rule, write, view),
        view.say(f"lms.targets.{targets}"),
        view.say(f"lms.loss.{rule.loss}"),
        view.say(f"lms.schedule.{rule.schedule}", order=order_words(rule, view)),
        view.say("lms.passes", count=rule.max_passes or 1),
    ]
    if result.max_updates:
        said.append(view.say("lms.max-updates", count=result.max_updates))
    if result.round is not None:
        said.append(view.say("lms.round", count=result.round))
    return said


def steps_table(result: LmsRun, view: View) -> Grid:
    """A row for each presentation. A batch has its new weights in its last row."""
    inputs = augmented(result.problem.points, result.conventions)
    numbers = partial(_numbers, result=result, view=view)

    def row(place: tuple[int, int]) -> list[Text]:
        index, within = place
        step = result.steps[index]
        pattern = step.patterns[within]
        last = within == len(step.patterns) - 1
        return [
            str(index + 1) if within == 0 else "",
            str(pattern),
            numbers(inputs[pattern - 1]),
            numbers(result.targets[pattern - 1]),
            numbers(step.outputs[within]),
            numbers(step.errors[within]),
            _vectors(step.weights, result, view) if last else "",
        ]

    places = [
        (index, within)
        for index, step in enumerate(result.steps)
        for within in range(len(step.patterns))
    ]
    return Grid(
        view.headers("lms", *_COLUMNS),
        view.rows(places, row, most=_MOST_ROWS),
        "rrlrrrl",
    )


def _weight_lines(weights: Weights, result: LmsRun, view: View) -> list[Text]:
    """Each vector on a line, with what each of its weights multiplies."""
    write, rows = view.notation(result.problem.style), rows_of(weights)
    names = planes.weight_names(result.problem.features, result.conventions.bias, view)

    def labelled(row: Vector) -> Text:
        parts: list[Text] = []
        for (symbol, role), weight in zip(names, row, strict=True):
            value = write.brief(weight)
            sign = formula(" " if value.text.startswith("≈") else " = ")
            parts.append((symbol + sign + value, " (", role, ")"))
        return joined(parts)

    if len(rows) == 1:
        return [labelled(rows[0])]
    pairs = zip(result.owners, rows, strict=True)
    return [
        view.say("lms.of", owner=owner, weights=labelled(row)) for owner, row in pairs
    ]


def _least_squares(result: LmsRun, view: View) -> list[Block]:
    """The weights at which the rule aims, and how near to them it has come."""
    errors = {
        moment: _number(error, result, view)
        for moment, error in vars(result.squared_errors).items()
    }
    blocks: list[Block] = [
        Heading(view.say("lms.least-squares")),
        Paragraph(view.say("lms.aim")),
        Items(_weight_lines(result.least_squares, result, view)),
        Paragraph(view.say("lms.squared-errors", **errors)),
    ]
    if result.squared_errors.last > result.squared_errors.start:
        blocks.append(Paragraph(view.say("lms.worse")))
    return blocks


def _figures(result: LmsRun, view: View) -> list[Block]:
    data = result.problem
    curve = partial(error_curve, result, view)
    blocks: list[Block] = [
        Figure("errors", view.say("lms.figure.errors"), curve, (5.4, 2))
    ]
    if data.labels and len(data.features) <= 2:
        found = [plane_of(row, result.conventions) for row in rows_of(result.weights)]
        draw = partial(figures.winners, data, view, found)
        if len(found) == 1:
            draw = partial(figures.classes, data, view, found[0], None, None)
        caption = view.say("lms.figure.classes")
        blocks.append(Figure("classes", caption, draw, figures.size(data)))
    return blocks


def lms_document(result: LmsRun, view: View) -> Document:
    """The key: every step, the last weights, and those of least squares."""
    answer = [
        view.say("lms.answer", count=len(result.steps)),
        *_weight_lines(result.weights, result, view),
    ]
    work: list[Block] = [steps_table(result, view)]
    if any(r"\approx" in tex for tex in formulas(Document("", work))):
        work.append(Paragraph(view.say("lms.rounded")))
    return layout.key(
        view,
        "lms.title",
        answer,
        _problem(result, view),
        conventions(result, view),
        work,
        remarks=[*_least_squares(result, view), *_figures(result, view)],
    )


def sheet_rows(result: LmsRun) -> int:
    """The presentations that the conventions call for, whatever the run does."""
    in_pass = len(result.conventions.order or result.problem.points)
    return in_pass * (result.conventions.max_passes or 1)


def lms_sheet(result: LmsRun, view: View) -> Document:
    """The problem and an empty table."""
    rows = layout.enough_rows(sheet_rows(result), _SHEET_ROWS, view)
    names = planes.weight_names(result.problem.features, result.conventions.bias, view)
    form = "weights" if result.targets.width == 1 else "classes"
    room: list[Block] = [
        layout.blank_table(view.headers("lms", *_COLUMNS), rows, wide=[2, 6]),
        layout.answer_form(form, [symbol for symbol, _ in names], view),
    ]
    problem = _problem(result, view, notes=False)
    return layout.sheet(view, "lms.title", problem, conventions(result, view), room)
