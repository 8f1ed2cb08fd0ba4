"""`predict`: a result of `train`, `separate` or `tree`, applied exactly to new rows."""

from typing import Any

import numpy as np

from exactrec.core.result import Result
from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, integers, product, times
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import rows_of
from exactrec.subjects.linear.classes import class_names, rest_of
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.prediction.result import Model, Prediction
from exactrec.subjects.separation.result import Separation
from exactrec.subjects.tree.growing import sides
from exactrec.subjects.tree.result import Tree

SOURCES = ("train", "separate", "tree")
"""The kinds of result that hold a model."""


def model_of(result: Result) -> Model:
    """What a result says about new rows. A plane of maximum margin is preferred where there is one."""
    if isinstance(result, Tree):
        features = result.problem.features
        return Model(
            source="tree",
            features=features,
            classes=result.classes,
            root=result.root,
            nodes=result.nodes,
        )
    if not isinstance(result, Training | Separation):
        raise InputError(
            f"a result of {' or '.join(SOURCES)} is needed, to predict with"
        )
    features, classes = result.problem.features, class_names(result.problem)
    if isinstance(result, Separation):
        if result.weights is None:
            raise InputError(
                "the classes were not separable, so this result holds no plane; use `tree`"
            )
        plane = result.margin.weights if result.margin else result.weights
        return Model(
            source="separate", features=features, classes=classes, planes=(plane,)
        )
    planes = tuple(
        map(Patterns(result.problem, result.conventions).plane, rows_of(result.weights))
    )
    at_zero = {"positive": classes[0], "negative": classes[1]}.get(
        result.conventions.at_zero
    )
    return Model(
        source="train",
        features=features,
        classes=classes,
        planes=planes,
        at_zero=at_zero,
        status=result.status,
    )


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
            side = sides(points.take(rows), node.weights)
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
