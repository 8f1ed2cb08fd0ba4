"""The documents of `train` and `sweep`."""

from collections import Counter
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
    joined,
)
from exactrec.documents.layout import answer_form, blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.exact.weights import rows_of
from exactrec.subjects.linear import figures as plane_figures
from exactrec.subjects.linear import planes
from exactrec.subjects.perceptron import figures, presentations
from exactrec.subjects.perceptron.conventions import conventions
from exactrec.subjects.perceptron.hand_check import hand_check
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.presentations import vectors
from exactrec.subjects.perceptron.result import Run, Setting, Sweep, Training

# The shortest tables of a sheet.
_UPDATE_ROWS, _PRESENTATION_ROWS = 30, 60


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
    if run.status == "stalled" and len(rows_of(run.weights)) > 1:
        return view.say("train.status.stalled-several", **counts)
    return view.say(f"train.status.{run.status}", **counts)


def _verdict(result: Setting, view: View) -> Text:
    """Whether the data are separable. Without a bias, fewer planes are on offer."""
    if result.separable:
        return view.say("train.separable")
    if result.conventions.bias == "none" or not result.conventions.bias_input:
        return view.say("train.inseparable-unbiased")
    return view.say("train.inseparable")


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
        lines.append(_verdict(result, view))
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
        total = parts and planes.mixture(write, parts, (Rational(0),) * patterns.width)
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
    signed = "train.signed-several" if patterns.several else "train.signed"
    blocks += [
        *planes.margin_blocks(
            write, result.max_margin, view, "train.margin", signed=view.say(signed)
        ),
        Paragraph(view.say("train.not-geometric")),
    ]
    if result.conventions.multiclass not in (None, "top-rival"):
        return [*blocks, Paragraph(view.say("train.no-bound"))]
    radius = formula("R²") + planes.exactly(write, result.radius_squared, view)
    theorem = view.say("train.theorem", radius=radius, growth=_growth(patterns, write))
    return [*blocks, Paragraph(theorem)]


def _growth(patterns: Patterns, write: Notation) -> Text:
    """The most that one update adds to ‖w‖², in terms of the step h."""
    rule = patterns.conventions
    together = Rational(patterns.size if rule.schedule == "batch" else 1)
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
    return key(
        view,
        "train.title",
        _answer(result, patterns, write, view),
        _problem(result, write, view),
        conventions(patterns, write, view),
        work,
        [*hand_check(result, patterns, write, view), *_figures(result, patterns, view)],
        remarks,
    )


def train_rows(result: Training, view: View) -> int:
    """The most rows that the work can fill."""
    if view.updates_only:
        return result.updates
    # A batch update has a row of its own, after the pass.
    rows_a_pass = len(result.problem.points) + (result.conventions.schedule == "batch")
    return result.passes * rows_a_pass


def train_sheet(result: Training, view: View) -> Document:
    """The problem and an empty table."""
    patterns, write = (
        Patterns(result.problem, result.conventions),
        view.notation(result.problem.style),
    )
    least = _UPDATE_ROWS if view.updates_only else _PRESENTATION_ROWS
    table = blank_table(
        presentations.header(view, view.updates_only),
        enough_rows(train_rows(result, view), least, view),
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
        _verdict(result, view),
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
