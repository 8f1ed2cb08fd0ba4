"""The documents of `train` and `sweep`."""

from collections import Counter
from fractions import Fraction
from functools import partial

from exactrec.methods.patterns import Patterns
from exactrec.rational import dot
from exactrec.report import dataset, planes, presentations
from exactrec.report.conventions import conventions
from exactrec.report.document import (
    Block,
    Display,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
    joined,
)
from exactrec.report.figures import perceptron as figures
from exactrec.report.figures import planes as plane_figures
from exactrec.report.layout import answer_form, blank_table, key, sheet
from exactrec.report.notation import Notation, formula, series
from exactrec.report.presentations import vectors
from exactrec.report.view import View
from exactrec.results.perceptron import Run, Setting, Sweep, Training, rows_of

_SHEET_ROWS = {True: 16, False: 42}  # by whether only updates are listed


def _problem(
    result: Training, write: Notation, view: View, *, notes: bool = True
) -> list[Block]:
    task = view.say(
        "train.task",
        start=vectors(write, result.start, view),
        rate=write.number(result.rate),
    )
    return [
        *dataset.summary(result.problem, view, notes=notes),
        *dataset.listing(result.problem, view),
        Paragraph(task),
    ]


def outcome(run: Run, view: View) -> Text:
    """How a run ended, after how much work."""
    counts = {
        "updates": view.say("train.updates", count=run.updates),
        "passes": view.say("train.passes", count=run.passes),
    }
    return view.say(f"train.status.{run.status}", **counts)


def _answer(
    result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Text]:
    data, rows = result.problem, rows_of(result.weights)
    names = planes.weight_names(data.features, result.conventions.bias, view)
    lines = [outcome(result, view)]
    if cycle := result.cycle:
        lines.append(
            view.say(
                "train.cycle",
                first=cycle.first_pass,
                passes=cycle.passes,
                updates=cycle.updates,
            )
        )
    if result.status == "stopped" and not result.conventions.max_passes:
        lines.append(view.say("train.work-limit"))
    if patterns.width > planes.IN_LINE:
        lines.append(view.say("plane.in-table"))
    elif patterns.several:
        pairs = zip(data.classes, rows, strict=True)
        lines += [
            view.say(
                "train.class", label=label, weights=planes.labelled(write, names, row)
            )
            for label, row in pairs
        ]
    else:
        lines.append(
            (
                formula("w = ") + write.vector(rows[0]),
                ": ",
                planes.labelled(write, names, rows[0]),
            )
        )
        lines.append(
            planes.boundary(write, data.features, patterns.plane(rows[0]), view)
        )
    if result.status != "converged" or not result.separable:
        lines.append(
            view.say("train.separable" if result.separable else "train.inseparable")
        )
    return lines


def _ties(result: Training, view: View) -> Paragraph:
    if not result.tie_count:
        return Paragraph(view.say("train.no-tie"))
    places = [
        view.say("train.tie-at", number=tie.pass_, pattern=tie.pattern)
        for tie in result.ties[:8]
    ]
    more = ", …" * (result.tie_count > len(places))
    return Paragraph(
        view.say(
            "train.ties", count=result.tie_count, places=(joined(places, "; "), more)
        )
    )


def _by_hand(
    result: Training, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    data, rows, threshold = (
        result.problem,
        rows_of(result.weights),
        result.conventions.threshold,
    )
    if patterns.several:
        chosen, lead = (
            list(range(min(patterns.size, 20))),
            Paragraph(view.say("train.check-several")),
        )
    else:
        chosen, lead = planes.closest(data, patterns.plane(rows[0]), view)

    def row(index: int) -> list[Text]:
        point = patterns.points[index]
        scores = [dot(each, point) - threshold for each in rows]
        if patterns.several:
            shown, right = (
                series(map(write.number, scores)),
                scores.pop(data.codes[index]) > max(scores),
            )
        else:
            shown, right = (
                planes.score(write, rows[0], point, threshold),
                scores[0] * int(data.signs[index]) > 0,
            )
        return [
            str(index + 1),
            data.labels[index],
            shown,
            view.say("common.yes" if right else "common.no"),
        ]

    header = [
        view.say(each)
        for each in ("data.pattern", "data.class", "plane.score", "train.own-side")
    ]
    return [lead, Table(header, list(map(row, chosen)), "rlrl")]


def _separability(
    result: Setting, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """The obstruction, or else the margin on which the bound rests."""
    if shares := result.obstruction:
        several = patterns.several
        header = [
            view.say("data.pattern"),
            *[view.say("plane.rival")] * several,
            formula("λ"),
        ]
        rows = view.rows(
            shares,
            lambda s: [
                str(s.pattern),
                *[s.rival or ""] * several,
                planes.cell(write, s.weight, view),
            ],
        )
        parts = (
            []
            if several
            else [(share.weight, patterns.rows[share.pattern - 1]) for share in shares]
        )
        total = parts and planes.mixture(write, parts, (Fraction(0),) * patterns.width)
        return [
            Heading(view.say("train.why-not")),
            Paragraph(
                view.say(
                    "train.obstruction-several" if several else "train.obstruction"
                )
            ),
            Table(header, rows, "r" * len(header)),
            *([Display(total)] if total else []),
        ]
    blocks: list[Block] = [Heading(view.say("train.bound-heading"))]
    if result.max_margin is None or result.radius_squared is None:
        return [*blocks, Paragraph(view.say("train.no-margin"))]
    radius = formula("R²") + planes.exactly(write, result.radius_squared, view)
    return [
        *blocks,
        *planes.margin_blocks(write, result.max_margin, view, "train.margin"),
        Paragraph(
            view.say("train.theorem", radius=radius, growth=_growth(patterns, write))
        ),
    ]


def _growth(patterns: Patterns, write: Notation) -> Text:
    """The most that one update adds to ‖w‖², in terms of the step h."""
    rule = patterns.conventions
    together = Fraction(patterns.size if rule.schedule == "batch" else 1)
    return write.linear(
        [
            (together, formula("h²R²")),
            (2 * (rule.margin + abs(rule.threshold)), formula("h")),
        ]
    )


def _figures(result: Training, patterns: Patterns, view: View) -> list[Block]:
    data, blocks = result.problem, list[Block]()
    if len(data.features) > 2:
        return blocks
    found = [patterns.plane(row) for row in rows_of(result.weights)]
    if patterns.several:
        draw = partial(plane_figures.winners, data, view, found)
    else:
        draw = partial(plane_figures.classes, data, view, found[0], None, None)
    blocks.append(
        Figure(
            "classes", view.say("figure.last-weights"), draw, plane_figures.size(data)
        )
    )
    if patterns.several or patterns.width != 2:
        return blocks
    caption = view.say(
        "figure.augmented" if len(data.features) == 1 else "figure.path-alone"
    )
    draw = partial(figures.spaces, result, patterns, view)
    return [
        *blocks,
        Figure("weights", (caption, " ", view.say("figure.path")), draw, (6.6, 3.3)),
    ]


def train_document(result: Training, view: View) -> Document:
    """The key: every step, the answer, a check by hand, and the bound or the reason why there is none."""
    patterns, write = (
        Patterns(result.problem, result.conventions),
        view.notation(result.problem.style),
    )
    work = [
        *presentations.steps_table(result, patterns, write, view),
        _ties(result, view),
    ]
    if patterns.width > planes.IN_LINE:
        titles = (
            result.problem.classes if patterns.several else [view.say("plane.value")]
        )
        names = planes.weight_names(
            result.problem.features, result.conventions.bias, view
        )
        work.append(
            planes.weight_table(
                write,
                names,
                list(zip(titles, rows_of(result.weights), strict=True)),
                view,
            )
        )
    remarks = _separability(result, patterns, write, view)
    if result.bound is not None:
        step, bound = (
            write.number(result.rate * patterns.gain),
            planes.cell(write, result.bound, view),
        )
        remarks.append(
            Paragraph(
                view.say("train.bound", step=step, bound=bound, updates=result.updates)
            )
        )
    elif result.max_margin:
        remarks.append(Paragraph(view.say("train.no-bound")))
    return key(
        view,
        "train.title",
        _answer(result, patterns, write, view),
        _problem(result, write, view),
        conventions(patterns, write, view),
        work,
        [*_by_hand(result, patterns, write, view), *_figures(result, patterns, view)],
        remarks,
    )


def train_sheet(result: Training, view: View) -> Document:
    """The problem and an empty table."""
    patterns, write = (
        Patterns(result.problem, result.conventions),
        view.notation(result.problem.style),
    )
    table = blank_table(
        presentations.header(view, view.updates_only),
        _SHEET_ROWS[view.updates_only],
        [3 if view.updates_only else 4],
    )
    room: list[Block] = [
        Paragraph(
            view.say("train.sheet-updates" if view.updates_only else "train.sheet")
        ),
        table,
    ]
    names = planes.weight_names(result.problem.features, result.conventions.bias, view)
    kind = "classes" if patterns.several else "weights"
    room.append(answer_form(kind, [sign for sign, _ in names], view))
    problem = _problem(result, write, view, notes=False)
    return sheet(view, "train.title", problem, conventions(patterns, write, view), room)


def sweep_document(result: Sweep, view: View) -> Document:
    """Each run beside its bound, and a heat map of the updates."""
    patterns, write = (
        Patterns(result.problem, result.conventions),
        view.notation(result.problem.style),
    )
    statuses = Counter(run.status for run in result.runs)
    tally = joined(
        (view.say(f"sweep.status.{status}"), f": {count}")
        for status, count in statuses.items()
    )
    updates = [run.updates for run in result.runs]
    answer = [
        view.say("sweep.runs", count=len(result.runs), tally=tally),
        view.say("sweep.range", least=min(updates), most=max(updates)),
        view.say("train.separable" if result.separable else "train.inseparable"),
        *([view.say("sweep.within")] if result.runs[0].bound is not None else []),
    ]

    def row(run: Run) -> list[Text]:
        return [
            vectors(write, run.start, view),
            write.number(run.rate),
            view.say(f"sweep.status.{run.status}"),
            str(run.updates),
            "–" if run.bound is None else write.brief(run.bound),
            *map(str, (run.passes, run.tie_count)),
            vectors(write, run.weights, view),
        ]

    columns = (
        "start",
        "rate",
        "ending",
        "updates",
        "bound",
        "passes",
        "ties",
        "weights",
    )
    table = Table(
        [view.say(f"sweep.column.{each}") for each in columns],
        view.rows(result.runs, row),
        "lrlrrrrl",
    )
    heat = Figure(
        "sweep",
        view.say("figure.sweep"),
        partial(figures.heat_map, result, write, view),
        figures.size(result),
    )
    task = Paragraph(
        view.say("sweep.task", starts=len(result.starts), rates=len(result.rates))
    )
    problem = [
        *dataset.summary(result.problem, view),
        *dataset.listing(result.problem, view),
        task,
    ]
    rules, remarks = (
        conventions(patterns, write, view),
        _separability(result, patterns, write, view),
    )
    return key(
        view, "sweep.title", answer, problem, rules, [heat, table], remarks=remarks
    )
