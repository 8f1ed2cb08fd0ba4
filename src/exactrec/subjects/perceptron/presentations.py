"""The table of a perceptron's run: a row for each presentation, or for each update."""

from collections.abc import Iterator
from typing import NamedTuple

from exactrec.documents.document import Block, Math, Paragraph, Strong, Table, Text
from exactrec.documents.notation import Notation, series
from exactrec.documents.view import TERMINAL_ROWS, View
from exactrec.exact.numbers import dot
from exactrec.exact.weights import Weights, rows_of
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training

MOST_PRESENTATIONS = 2_000
"""A longer run is shown by its updates."""


class _Line(NamedTuple):
    pass_: int
    patterns: tuple[int, ...]
    before: Weights
    wrong: bool
    after: Weights | None = None
    update: int | None = None


def vectors(write: Notation, weights: Weights, view: View) -> Math:
    """One vector, or each class's in turn."""
    return series((planes.listed(write, row, view) for row in rows_of(weights)), "; ")


def header(view: View, updates_only: bool) -> list[Text]:
    """The columns' titles."""
    middle = (
        ("score", "weights") if updates_only else ("x", "score", "result", "weights")
    )
    return [
        view.say(f"train.column.{key}")
        for key in ("update", "pass", "pattern", *middle)
    ]


def _updates(result: Training) -> Iterator[_Line]:
    weights = result.start
    for number, step in enumerate(result.steps, 1):
        yield _Line(
            step.pass_, step.patterns, weights, True, weights := step.weights, number
        )


def _presentations(result: Training) -> Iterator[_Line]:
    """The updates, with the patterns that were right between them."""
    schedule, updates, weights = (
        result.conventions.schedule,
        _updates(result),
        result.start,
    )
    due = next(updates, None)
    for number in range(1, result.passes + 1):
        for pattern in result.conventions.order or range(
            1, len(result.problem.points) + 1
        ):
            wrong = due is not None and due.pass_ == number and pattern in due.patterns
            if not wrong or not due or schedule == "batch":
                yield _Line(number, (pattern,), weights, wrong)
                continue
            yield due
            weights, due = due.after or weights, next(updates, None)
            if schedule == "restart":
                break
        if due and schedule == "batch":
            yield due
            weights, due = due.after or weights, next(updates, None)


def steps_table(
    result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """The recorded part of a run."""
    rule, complete = result.conventions, len(result.steps) == result.updates
    most = TERMINAL_ROWS if view.terminal else MOST_PRESENTATIONS
    brief = (
        view.updates_only
        or not complete
        or result.passes * patterns.size > most
        or patterns.width > planes.IN_LINE
    )
    lines = list(_updates(result) if brief else _presentations(result))

    def row(line: _Line) -> list[Text]:
        named = ", ".join(map(str, line.patterns[:12])) + ", …" * (
            len(line.patterns) > 12
        )
        front = [str(line.update or ""), str(line.pass_), named]
        after = vectors(write, line.after, view) if line.after else ""
        if line.after and rule.schedule == "batch":
            return [*front, *[""] * (1 if brief else 3), after]
        point, rows = patterns.points[line.patterns[0] - 1], rows_of(line.before)
        scores = [dot(each, point) - rule.threshold for each in rows]
        if patterns.several:
            own = scores.pop(patterns.data.codes[line.patterns[0] - 1])
            tie, shown = (
                own - max(scores) == rule.margin,
                series(write.number(dot(each, point)) for each in rows),
            )
        else:
            tie = (
                scores[0] * int(patterns.data.signs[line.patterns[0] - 1])
                == rule.margin
            )
            shown = planes.score(write, rows[0], point, rule.threshold)
        mark = (" ", view.say("train.tie")) if tie else ""
        verdict = (
            Strong(view.string("train.wrong"))
            if line.wrong
            else view.say("train.right")
        )
        return (
            [*front, (shown, mark), after]
            if brief
            else [*front, write.vector(point), shown, (verdict, mark), after]
        )

    if not lines:
        return [
            Paragraph(
                view.say("train.unrecorded" if result.updates else "train.no-update")
            )
        ]
    partial = (
        []
        if complete
        else [
            Paragraph(
                view.say(
                    "train.partial", shown=len(lines), updates=f"{result.updates:,}"
                )
            )
        ]
    )
    return [
        *partial,
        Table(
            header(view, brief), view.rows(lines, row), "rrrrl" if brief else "rrrlrll"
        ),
    ]
