"""The table of a perceptron's run: a row for each presentation, or for each update."""

from typing import NamedTuple

from exactrec.documents.document import Block, Grid, Math, Paragraph, Strong, Text
from exactrec.documents.notation import Notation, series
from exactrec.documents.view import TERMINAL_ROWS, View
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron import shown
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.perceptron.shown import ShownLine

MOST_PRESENTATIONS = 2_000  # A longer run is shown by its updates.
_NAMED = 12  # The patterns of a batch that its row names.


class _StepRow(NamedTuple):
    """A presentation, an update, or both. A batch update has a row of its own."""

    line: ShownLine | None
    update: int | None  # It counts from 1.


def header(view: View, updates_only: bool) -> list[Text]:
    """The columns' titles."""
    middle = ["score"] if updates_only else ["x", "score", "result"]
    columns = ["update", "pass", "pattern", *middle, "weights"]
    return view.headers("train", *columns)


def scores(line: ShownLine, result: Training, write: Notation) -> Math:
    """One score with its arithmetic, or the score of each class."""
    if result.conventions.multiclass:
        return series(map(write.number, line.scores))
    threshold = result.conventions.threshold
    return planes.score(write, line.weights[0], line.point, threshold)


def _update_rows(result: Training, patterns: Patterns) -> list[_StepRow]:
    if result.conventions.schedule == "batch":
        return [_StepRow(None, made + 1) for made in range(len(result.steps))]
    lines = shown.recorded_updates(result, patterns).lines
    return [_StepRow(line, line.updates + 1) for line in lines]


def _presentation_rows(result: Training, patterns: Patterns) -> list[_StepRow]:
    lines = shown.every_presentation(result, patterns).lines
    batch, rows = result.conventions.schedule == "batch", []
    for presented, line in enumerate(lines, 1):
        updates_here = line.wrong and not batch
        rows.append(_StepRow(line, line.updates + 1 if updates_here else None))
        if batch and presented % patterns.size == 0 and line.updates < result.updates:
            rows.append(_StepRow(None, line.updates + 1))
    return rows


def _cells(
    row: _StepRow, result: Training, brief: bool, write: Notation, view: View
) -> list[Text]:
    line, update = row
    middle: list[Text] = [""] if brief else ["", "", ""]
    if line:
        front = ["", str(line.pass_), str(line.pattern)]
        tie = (" ", view.say("train.tie")) if line.tie else ""
        verdict = view.say("train.right")
        if line.wrong:
            verdict = Strong(view.string("train.wrong"))
        score = scores(line, result, write)
        if brief:
            middle = [(score, tie)]
        else:
            middle = [write.vector(line.point), score, (verdict, tie)]
    if update is None:
        return [*front, *middle, ""]
    step = result.steps[update - 1]
    named = [str(pattern) for pattern in step.patterns[:_NAMED]]
    if len(step.patterns) > _NAMED:
        named.append("…")
    front = [str(update), str(step.pass_), ", ".join(named)]
    return [*front, *middle, planes.vectors(write, step.weights, view)]


def steps_table(
    result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """The recorded part of a run. A long or wide one is shown by its updates alone."""
    complete = len(result.steps) == result.updates
    most = TERMINAL_ROWS if view.terminal else MOST_PRESENTATIONS
    large = result.passes * patterns.size > most or patterns.width > planes.IN_LINE
    brief = view.updates_only or large or not complete
    rows = (_update_rows if brief else _presentation_rows)(result, patterns)
    if not rows:
        why = "train.unrecorded" if result.updates else "train.no-update"
        return [Paragraph(view.say(why))]
    cells = view.rows(rows, lambda row: _cells(row, result, brief, write, view))
    table = Grid(header(view, brief), cells, "rrrrl" if brief else "rrrlrll")
    if complete:
        return [table]
    part = view.say("train.partial", shown=len(rows), updates=f"{result.updates:,}")
    return [Paragraph(part), table]
