"""A perceptron key's check by hand: the last weights under the rule's own test."""

from exactrec.documents.document import Block, Grid, Paragraph, Text
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.exact.weights import flat
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.presentations import scores
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.perceptron.shown import Shown, ShownLine

# What a score must be to the margin, by the sign of y and whether a tie is right.
_RELATIONS = {(1, True): "≥ ", (1, False): "> ", (-1, True): "≤ ", (-1, False): "< "}


def selection(
    result: Training, patterns: Patterns, view: View
) -> tuple[list[int], Text]:
    """The patterns to check, counted from 0, and the sentence that sets the task."""
    if patterns.several:
        first = list(range(min(patterns.size, planes.CHECKED)))
        return first, view.say("train.check-several")
    plane = patterns.plane(flat(result.weights))
    chosen, remark = planes.closest(result.problem, plane, view)
    return chosen, (view.say("train.check"), remark)


def _check_row(
    line: ShownLine, result: Training, write: Notation, view: View
) -> list[Text]:
    values: list[Text] = [scores(line, result, write)]
    if result.conventions.multiclass:
        values.append(write.number(line.lead))
    level = write.number(line.sign * result.conventions.margin)
    needs = formula(_RELATIONS[line.sign, line.lenient]) + level
    holds = view.say("common.no" if line.wrong else "common.yes")
    label = result.problem.labels[line.pattern - 1]
    return [str(line.pattern), label, *values, needs, holds]


def hand_check(end: Shown, task: Text, write: Notation, view: View) -> list[Block]:
    """A "no" marks exactly the patterns that the rule would correct."""
    result, values = end.result, ["plane.score"]
    if result.conventions.multiclass:
        values.append("train.column.lead")
    if result.status == "stalled":
        task = (task, " ", view.say("train.check-stalled"))
    titles = ["data.pattern", "data.class", *values]
    titles += ["train.column.needs", "train.column.holds"]
    rows = [_check_row(line, result, write, view) for line in end.lines]
    align = "rl" + "r" * len(values) + "ll"
    return [Paragraph(task), Grid(list(map(view.say, titles)), rows, align)]
