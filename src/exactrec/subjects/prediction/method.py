"""`predict`: a result of `train`, `separate` or `tree`, applied exactly to new rows."""

from typing import Any

import numpy as np

from exactrec.core.result import Result
from exactrec.core.subject import subject, subjects
from exactrec.errors import InputError, quoted
from exactrec.exact.integers import signs
from exactrec.exact.matrix import Matrix, integers, product, times
from exactrec.exact.numbers import over_common_denominator
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.classes import rest_of
from exactrec.subjects.linear.model import Model
from exactrec.subjects.prediction.result import Prediction


def model_of(result: Result) -> Model:
    """The classifier that a result holds, as its subject makes it."""
    make = subject(result.kind).model
    if make is None:
        kinds = " or ".join(other.name for other in subjects() if other.model)
        raise InputError(
            f"this is a result of {quoted(result.kind)}; a result of {kinds} is needed"
        )
    model: Model = make(result)
    return model


def _by_planes(model: Model, points: Matrix) -> dict[str, Any]:
    planes, scale = Matrix.of(model.planes).common()
    scores = product(points.with_ones(), planes.T)
    rivals = (
        scores if len(planes) > 1 else np.column_stack([scores, np.zeros_like(scores)])
    )
    tied = (rivals == rivals.max(axis=1)[:, None]).sum(axis=1) > 1
    pairs = zip(rivals.argmax(axis=1).tolist(), tied.tolist(), strict=True)
    return {
        "labels": tuple(
            model.at_zero if tie else model.classes[best] for best, tie in pairs
        ),
        "on_boundary": tuple((np.flatnonzero(tied) + 1).tolist()),
        "scores": Matrix(integers(scores), times(points.denominators, scale)),
        "last_nodes": None,
    }


def _by_tree(model: Model, points: Matrix) -> dict[str, Any]:
    labels, last = (
        np.empty(len(points), dtype=object),
        np.zeros(len(points), dtype=np.int64),
    )
    tied, waiting = (
        np.zeros(len(points), dtype=bool),
        [(model.root, np.arange(len(points)))],
    )
    while waiting:
        branch, rows = waiting.pop()
        if branch and branch.node and len(rows):
            node = model.nodes[branch.node - 1]
            plane, _ = over_common_denominator(node.weights)
            side = signs(points.take(rows).with_ones(), plane)
            tied[rows[side == 0]], last[rows] = True, branch.node
            waiting += [(node.yes, rows[side >= 0]), (node.no, rows[side < 0])]
        elif branch:
            labels[rows] = branch.label
    return {
        "labels": tuple(labels),
        "on_boundary": tuple((np.flatnonzero(tied) + 1).tolist()),
        "scores": None,
        "last_nodes": tuple(last.tolist()) if model.nodes else None,
    }


def predict(model: Model, data: Dataset) -> Prediction:
    """A class for each row, whose columns are the model's features in its order."""
    if data.points.width != len(model.features):
        raise InputError(
            f"the points have {data.points.width} coordinates, but the model has {len(model.features)}"
        )
    found = (
        _by_planes(model, data.points) if model.planes else _by_tree(model, data.points)
    )
    first, rest = model.classes[0], rest_of(model.classes[0])
    truth = (
        rest if label != first and model.classes == (first, rest) else label
        for label in data.labels
    )
    errors = (
        sum(a != b for a, b in zip(found["labels"], truth, strict=True))
        if data.labels
        else None
    )
    return Prediction(errors=errors, model=model, problem=data, **found)
