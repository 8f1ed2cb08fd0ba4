"""A classifier applied exactly to new rows."""

from typing import NamedTuple

import numpy as np

from exactrec.core.result import Result
from exactrec.core.subject import subject, subjects
from exactrec.errors import InputError, quoted
from exactrec.exact.integers import signs
from exactrec.exact.matrix import Integers, Matrix, integers, product, times
from exactrec.exact.numbers import over_common_denominator
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.classes import rest_of
from exactrec.subjects.linear.model import Model
from exactrec.subjects.prediction.result import Prediction


class _Decisions(NamedTuple):
    """What a model makes of each row."""

    labels: tuple[str | None, ...]
    tied: Integers  # Whether the row lies on a boundary.
    scores: Matrix | None = None
    last_nodes: tuple[int, ...] | None = None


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


def _by_planes(model: Model, points: Matrix) -> _Decisions:
    """The highest score wins. A single plane competes with the score 0."""
    planes, scale = Matrix.of(model.planes).common()
    rivals = product(points.with_ones(), planes.T)
    scores = Matrix(integers(rivals), times(points.denominators, scale))
    if len(planes) == 1:
        rivals = np.column_stack([rivals, np.zeros_like(rivals)])
    tied = (rivals == rivals.max(axis=1, keepdims=True)).sum(axis=1) > 1
    labels = np.array(model.classes, dtype=object)[rivals.argmax(axis=1)]
    labels[tied] = model.at_zero
    return _Decisions(tuple(labels), tied, scores=scores)


def _by_tree(model: Model, points: Matrix) -> _Decisions:
    """The rows go down the tree together, and part at each node."""
    whole = points.with_ones()
    labels = np.empty(len(points), dtype=object)
    tied = np.zeros(len(points), dtype=bool)
    last = np.zeros(len(points), dtype=np.int64)
    assert model.root is not None
    waiting = [(model.root, np.arange(len(points)))]
    while waiting:
        branch, rows = waiting.pop()
        if branch.node is None:
            labels[rows] = branch.label
        elif len(rows):
            node = model.nodes[branch.node - 1]
            sides = signs(whole[rows], over_common_denominator(node.weights)[0])
            tied[rows[sides == 0]] = True
            last[rows] = branch.node
            waiting += [(node.yes, rows[sides >= 0]), (node.no, rows[sides < 0])]
    last_nodes = tuple(last.tolist()) if model.nodes else None
    return _Decisions(tuple(labels), tied, last_nodes=last_nodes)


def _errors(model: Model, labels: tuple[str | None, ...], data: Dataset) -> int:
    """How many rows did not get the label that they came with."""
    given, first = data.labels, model.classes[0]
    # A model of one class against the rest has a single name for all the others.
    if model.classes == (first, rest_of(first)):
        given = tuple(first if label == first else model.classes[1] for label in given)
    return sum(found != wanted for found, wanted in zip(labels, given, strict=True))


def predict(model: Model, data: Dataset) -> Prediction:
    """A class for each row, whose columns are the model's features in its order."""
    if data.points.width != len(model.features):
        raise InputError(
            f"the points have {data.points.width} coordinates, "
            f"but the model has {len(model.features)}"
        )
    decide = _by_planes if model.planes else _by_tree
    labels, tied, scores, last_nodes = decide(model, data.points)
    return Prediction(
        labels=labels,
        on_boundary=tuple((np.flatnonzero(tied) + 1).tolist()),
        errors=_errors(model, labels, data) if data.labels else None,
        tally=tuple(map(labels.count, (*model.classes, None))),
        scores=scores,
        last_nodes=last_nodes,
        model=model,
        problem=data,
    )
