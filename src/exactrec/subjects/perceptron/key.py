"""The documents of `train`: the key with its check by hand, and the sheet."""

from exactrec.documents import dataset
from exactrec.documents.document import Block, Document, Grid, Paragraph, Text, joined
from exactrec.documents.layout import answer_form, blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.exact.weights import flat, rows_of
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron import figures, remarks
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.presentations import header, scores, steps_table
from exactrec.subjects.perceptron.result import Run, Training
from exactrec.subjects.perceptron.shown import Shown, ShownLine, at_the_end

# What a score must be to the margin, by the sign of y and whether a tie is right.
_RELATIONS = {(1, True): "≥ ", (1, False): "> ", (-1, True): "≤ ", (-1, False): "< "}
# The shortest tables of a sheet.
_UPDATE_ROWS = 30
_PRESENTATION_ROWS = 60

_NAMED_TIES = 8  # The most ties whose places are given.


def _to_check(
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


def _hand_check(end: Shown, task: Text, write: Notation, view: View) -> list[Block]:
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


def _problem(
    result: Training, write: Notation, view: View, *, notes: bool = True
) -> list[Block]:
    start, rate = planes.vectors(write, result.start, view), write.number(result.rate)
    return [
        *dataset.summary(result.problem, view, notes=notes),
        *dataset.listing(result.problem, view),
        Paragraph(view.say("train.task", start=start, rate=rate)),
    ]


def outcome(run: Run, view: View) -> Text:
    """How a run ended, after how much work."""
    updates = view.say("train.updates", count=run.updates)
    passes = view.say("train.passes", count=run.passes)
    several = len(rows_of(run.weights)) > 1
    status = "stalled-several" if several and run.status == "stalled" else run.status
    return view.say(f"train.status.{status}", updates=updates, passes=passes)


def _last_weights(end: Shown, write: Notation, view: View) -> list[Text]:
    """Each class's weights, or the one vector and its boundary."""
    data, rule = end.result.problem, end.result.conventions
    rows = rows_of(end.result.weights)
    if len(rows[0]) > planes.IN_LINE:
        return [view.say("plane.in-table")]
    names = planes.weight_names(data.features, rule.bias, view)
    labelled = [planes.labelled(write, names, row) for row in rows]
    if rule.multiclass:
        pairs = zip(data.classes, labelled, strict=True)
        return [view.say("train.class", label=name, weights=w) for name, w in pairs]
    return [
        (formula("w = ") + write.vector(rows[0]), ": ", labelled[0]),
        planes.boundary(write, data.features, end.planes[0], view),
    ]


def _answer(end: Shown, write: Notation, view: View) -> list[Text]:
    result, cycle = end.result, end.result.cycle
    lines = [outcome(result, view)]
    if cycle:
        first, passes, updates = cycle.first_pass, cycle.passes, cycle.updates
        repeat = view.say("train.cycle", first=first, passes=passes, updates=updates)
        lines.append(repeat)
    if result.status == "stopped" and not result.conventions.max_passes:
        lines.append(view.say("train.work-limit"))
    lines += _last_weights(end, write, view)
    if result.status != "converged" or not result.separable:
        lines.append(remarks.separable(result, view))
    return lines


def _ties(result: Training, view: View) -> Paragraph:
    if not result.tie_count:
        return Paragraph(view.say("train.no-tie"))
    named = [
        view.say("train.tie-at", number=tie.pass_, pattern=tie.pattern)
        for tie in result.ties[:_NAMED_TIES]
    ]
    more = ", …" if result.tie_count > len(named) else ""
    places = joined(named, "; "), more
    return Paragraph(view.say("train.ties", count=result.tie_count, places=places))


def _weight_table(result: Training, write: Notation, view: View) -> Grid:
    """Weights that are too many for the answer's box."""
    data, rule = result.problem, result.conventions
    titles = data.classes if rule.multiclass else [view.say("plane.value")]
    columns = list(zip(titles, rows_of(result.weights), strict=True))
    names = planes.weight_names(data.features, rule.bias, view)
    return planes.weight_table(write, names, columns, view)


def train_document(result: Training, view: View) -> Document:
    """The key: the answer, the steps, a check by hand, and the bound or why not."""
    patterns = Patterns(result.problem, result.conventions)
    write = view.notation(result.problem.style)
    chosen, task = _to_check(result, patterns, view)
    end = at_the_end(result, patterns, chosen)

    work = [*steps_table(result, patterns, write, view), _ties(result, view)]
    if patterns.width > planes.IN_LINE:
        work.append(_weight_table(result, write, view))
    checks = _hand_check(end, task, write, view)
    checks += figures.of_training(end, patterns, view)
    reasons = remarks.reasons(result, patterns, write, view)
    if result.bound is not None:
        step, bound = write.number(end.step), planes.cell(write, result.bound, view)
        said = view.say("train.bound", step=step, bound=bound, updates=result.updates)
        reasons.append(Paragraph(said))

    answer, problem = _answer(end, write, view), _problem(result, write, view)
    rules = remarks.conventions(patterns, write, view)
    return key(view, "train.title", answer, problem, rules, work, checks, reasons)


def train_rows(result: Training, view: View) -> int:
    """The most rows that the work can fill."""
    if view.updates_only:
        return result.updates
    rows_a_pass = len(result.problem.points)
    if result.conventions.schedule == "batch":
        rows_a_pass += 1  # A batch update has a row of its own, after the pass.
    return result.passes * rows_a_pass


def train_sheet(result: Training, view: View) -> Document:
    """The problem, an empty table, and room for the answer."""
    patterns = Patterns(result.problem, result.conventions)
    write = view.notation(result.problem.style)
    if view.updates_only:
        task, least, score_column = "train.sheet-updates", _UPDATE_ROWS, 3
    else:
        task, least, score_column = "train.sheet", _PRESENTATION_ROWS, 4
    rows = enough_rows(train_rows(result, view), least, view)
    names = planes.weight_names(result.problem.features, result.conventions.bias, view)
    kind = "classes" if patterns.several else "weights"
    room: list[Block] = [
        Paragraph(view.say(task)),
        blank_table(header(view, view.updates_only), rows, [score_column]),
        answer_form(kind, [letter for letter, _ in names], view),
    ]
    problem = _problem(result, write, view, notes=False)
    return sheet(
        view, "train.title", problem, remarks.conventions(patterns, write, view), room
    )
