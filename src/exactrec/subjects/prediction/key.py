"""The document of `predict`."""

from collections import Counter
from contextlib import suppress

from exactrec.documents import dataset
from exactrec.documents.document import Document, Paragraph, Table, Text, joined
from exactrec.documents.layout import key
from exactrec.documents.notation import formula, name, series
from exactrec.documents.view import View
from exactrec.subjects.linear import planes
from exactrec.subjects.prediction.result import Prediction

_FEATURES = 4  # that the table repeats


def _conventions(result: Prediction, view: View) -> list[Text]:
    model, write = result.model, view.notation(result.problem.style)
    if not model.planes:
        return [view.say("predict.tree", count=len(model.nodes))]
    said = [view.say("predict.highest", classes=", ".join(model.classes))]
    if len(model.planes) == 1:
        brief = len(model.features) <= planes.IN_LINE
        score = (
            planes.expression(write, model.features, model.planes[0])
            if brief
            else formula("w₀ + w·x")
        )
        said = [
            view.say(
                "predict.plane",
                score=score,
                positive=model.classes[0],
                negative=model.classes[1],
            )
        ]
    # A subject may describe its models in a message of its own.
    with suppress(KeyError):
        said.append(view.say(f"model.{model.source}"))
    return [
        *said,
        view.say("predict.at-zero", label=model.at_zero)
        if model.at_zero
        else view.say("predict.undecided"),
    ]


def predict_document(result: Prediction, view: View) -> Document:
    """Each row with its score or its last node, and its class."""
    data, write, undecided = (
        result.problem,
        view.notation(result.problem.style),
        view.string("predict.none"),
    )
    tally = joined(
        f"{label or undecided}: {count}"
        for label, count in Counter(result.labels).items()
    )
    answer = [view.say("predict.answer", count=len(result.labels), tally=tally)]
    if result.errors is not None:
        answer.append(view.say("predict.errors", count=result.errors))
    if ties := result.on_boundary:
        answer.append(
            view.say(
                "predict.ties",
                rows=", ".join(map(str, ties[:20])) + ", …" * (len(ties) > 20),
            )
        )
    if result.model.status not in (None, "converged"):
        answer.append(view.say("predict.unconverged"))
    features = data.features if len(data.features) <= _FEATURES else ()

    def row(index: int) -> list[Text]:
        reason: Text = str(result.last_nodes[index]) if result.last_nodes else ""
        if result.scores is not None:
            reason = series(
                planes.cell(write, score, view) for score in result.scores[index]
            )
        point = map(write.number, data.points[index]) if features else ()
        return [
            str(index + 1),
            *point,
            reason,
            result.labels[index] or undecided,
            *data.labels[index : index + 1],
        ]

    header = [
        view.say("data.pattern"),
        *map(name, features),
        view.say("tree.column.node" if result.scores is None else "plane.score"),
        view.say("predict.label"),
        *([view.say("predict.given")] if data.labels else []),
    ]
    table = Table(
        header, view.rows(range(len(result.labels)), row), "r" * (len(features) + 2)
    )
    problem = [Paragraph(dataset.size(data, view)), *dataset.remarks(data, view)]
    return key(
        view, "predict.title", answer, problem, _conventions(result, view), [table]
    )
