"""A classifier in the form that `predict` applies: planes, or a tree of them.

A subject offers its results to `predict` by setting `Subject.model` to a function that
makes a `Model`. A *plane* is a constant and then the features' weights.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.classes import class_names


@dataclass(frozen=True)
class Branch:
    """Where an edge leads: to a later node, or else to a leaf with its label."""

    node: int | None  # Nodes count from 1.
    label: str | None
    patterns: int  # How many training patterns go this way.


@dataclass(frozen=True)
class Node:
    """The test weights·(1, x) ≥ 0, in the original features."""

    weights: Vector
    yes: Branch
    no: Branch


@dataclass(frozen=True, kw_only=True)
class Model:
    """All that `predict` needs of a result. It has either `planes` or a `root`."""

    source: str  # The kind of the result that it came from.
    features: tuple[str, ...]
    # With one plane, these are the positive class and then the negative one.
    classes: tuple[str, ...]
    planes: tuple[Vector, ...] = ()  # One plane, or one for each class.
    at_zero: str | None = None  # The class of a score of exactly 0, if it has one.
    # How a training ended. `predict` warns of any status but "converged".
    status: str | None = None
    root: Branch | None = None
    nodes: tuple[Node, ...] = ()


def model_of_planes(
    source: str,
    data: Dataset,
    planes: Iterable[Vector],
    *,
    at_zero: str | None = None,
    status: str | None = None,
) -> Model:
    """The model of one plane, or of a plane for each of `data.classes`.

    If `at_zero` is "positive" or "negative", a score of exactly 0 gets that class.
    """
    planes = tuple(planes)
    classes = class_names(data) if len(planes) == 1 else data.classes
    sides = {"positive": classes[0], "negative": classes[1]}
    return Model(
        source=source,
        features=data.features,
        classes=classes,
        planes=planes,
        at_zero=sides.get(at_zero or ""),
        status=status,
    )
