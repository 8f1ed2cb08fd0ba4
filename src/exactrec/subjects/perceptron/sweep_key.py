"""The document of `sweep`."""

from collections import Counter

from exactrec.documents import dataset
from exactrec.documents.document import Block, Document, Grid, Paragraph, Text, joined
from exactrec.documents.layout import key
from exactrec.documents.notation import Notation
from exactrec.documents.view import View
from exactrec.subjects.linear.planes import vectors
from exactrec.subjects.perceptron import figures, remarks
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Run, Sweep

_COLUMNS = "start", "rate", "ending", "updates", "bound", "passes", "ties", "weights"


def _summary(result: Sweep, view: View) -> list[Text]:
    statuses = Counter(run.status for run in result.runs)
    tally = joined(
        (view.say(f"sweep.status.{status}"), f": {count}")
        for status, count in statuses.items()
    )
    updates = [run.updates for run in result.runs]
    lines = [
        view.say("sweep.runs", count=len(result.runs), tally=tally),
        view.say("sweep.range", least=min(updates), most=max(updates)),
        remarks.separable(result, view),
    ]
    if result.runs[0].bound is not None:
        lines.append(view.say("sweep.within"))
    return lines


def _run_table(result: Sweep, write: Notation, view: View) -> Grid:
    def row(run: Run) -> list[Text]:
        return [
            vectors(write, run.start, view),
            write.number(run.rate),
            view.say(f"sweep.status.{run.status}"),
            str(run.updates),
            "–" if run.bound is None else write.brief(run.bound),
            str(run.passes),
            str(run.tie_count),
            vectors(write, run.weights, view),
        ]

    header = view.headers("sweep", *_COLUMNS)
    return Grid(header, view.rows(result.runs, row), "lrlrrrrl")


def sweep_document(result: Sweep, view: View) -> Document:
    """Each run beside its bound, and a heat map of the updates."""
    patterns = Patterns(result.problem, result.conventions)
    write = view.notation(result.problem.style)
    task = view.say("sweep.task", starts=len(result.starts), rates=len(result.rates))
    problem = [
        *dataset.summary(result.problem, view),
        *dataset.listing(result.problem, view),
        Paragraph(task),
    ]
    answer, rules = _summary(result, view), remarks.conventions(patterns, write, view)
    heat_map = figures.of_sweep(result, write, view)
    work: list[Block] = [heat_map, _run_table(result, write, view)]
    reasons = remarks.reasons(result, patterns, write, view)
    return key(view, "sweep.title", answer, problem, rules, work, remarks=reasons)
