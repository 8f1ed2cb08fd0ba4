"""The document of `predict`."""

from contextlib import suppress

from exactrec.documents import dataset
from exactrec.documents.document import Document, Grid, Paragraph, Text, joined
from exactrec.documents.layout import key
from exactrec.documents.notation import formula, name, series
from exactrec.documents.view import View
from exactrec.subjects.linear import planes
from exactrec.subjects.prediction.result import Prediction

_MOST_FEATURES = 4  # The table repeats the rows' features if there are no more.
_MOST_TIES = 20  # The answer names this many rows on a boundary.


def _answer(result: Prediction, view: View) -> list[Text]:
    """How many rows each class got, and what the reader should beware of."""
    classes = (*result.model.classes, view.string("predict.none"))
    counts = zip(classes, result.tally or (), strict=False)
    tally = joined(f"{label}: {count}" for label, count in counts if count)
    lines = [view.say("predict.answer", count=len(result.labels), tally=tally)]
    if result.errors is not None:
        lines.append(view.say("predict.errors", count=result.errors))
    if result.on_boundary:
        rows = ", ".join(map(str, result.on_boundary[:_MOST_TIES]))
        more = ", …" if len(result.on_boundary) > _MOST_TIES else ""
        lines.append(view.say("predict.ties", rows=rows + more))
    if result.model.status not in (None, "converged"):
        lines.append(view.say("predict.unconverged"))
    return lines


def _conventions(result: Prediction, view: View) -> list[Text]:
    """How the model decides."""
    model, write = result.model, view.notation(result.problem.style)
    if not model.planes:
        return [view.say("predict.tree", count=len(model.nodes))]
    if len(model.planes) > 1:
        lines = [view.say("predict.highest", classes=", ".join(model.classes))]
    else:
        score = formula("w₀ + w·x")
        if len(model.features) <= planes.IN_LINE:
            score = planes.expression(write, model.features, model.planes[0])
        first, second = model.classes
        lines = [
            view.say("predict.plane", score=score, positive=first, negative=second)
        ]
    # A subject may describe its models in a message of its own.
    with suppress(KeyError):
        lines.append(view.say(f"model.{model.source}"))
    if model.at_zero is None:
        return [*lines, view.say("predict.undecided")]
    return [*lines, view.say("predict.at-zero", label=model.at_zero)]


def _table(result: Prediction, view: View) -> Grid:
    """Each row with its scores or its last node, its class, and any given label."""
    data, write = result.problem, view.notation(result.problem.style)
    features = data.features if len(data.features) <= _MOST_FEATURES else ()
    header = [
        view.say("data.pattern"),
        *map(name, features),
        view.say("tree.column.node" if result.scores is None else "plane.score"),
        view.say("predict.label"),
    ]
    if data.labels:
        header.append(view.say("predict.given"))

    def row(index: int) -> list[Text]:
        point = map(write.number, data.points[index][: len(features)])
        reason: Text = str(result.last_nodes[index]) if result.last_nodes else ""
        if result.scores is not None:
            reason = series(planes.cell(write, s, view) for s in result.scores[index])
        label = result.labels[index] or view.string("predict.none")
        return [str(index + 1), *point, reason, label, *data.labels[index : index + 1]]

    rows = view.rows(range(len(result.labels)), row)
    return Grid(header, rows, "r" * (len(features) + 2))


def predict_document(result: Prediction, view: View) -> Document:
    """The classes of the new rows."""
    data = result.problem
    return key(
        view,
        "predict.title",
        answer=_answer(result, view),
        problem=[Paragraph(dataset.size(data, view)), *dataset.remarks(data, view)],
        conventions=_conventions(result, view),
        work=[_table(result, view)],
    )
