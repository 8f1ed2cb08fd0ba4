"""The result of `predict`. Rows and nodes count from 1."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from exactrec.core.result import Result
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.perceptron.result import Status
from exactrec.subjects.tree.result import Branch, Node


@dataclass(frozen=True, kw_only=True)
class Model:
    """What `predict` takes from a result of `train`, `separate` or `tree`."""

    source: Literal["train", "separate", "tree"]
    features: tuple[str, ...]
    classes: tuple[str, ...]
    """With one plane, the positive class and then the negative one."""
    planes: tuple[Vector, ...] = ()
    """Each score as a constant and then the features' weights: one plane, or one for each class."""
    at_zero: str | None = None
    """The class of a score of exactly 0, if the convention names one."""
    status: Status | None = None
    """How the training ended."""
    root: Branch | None = None
    nodes: tuple[Node, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Prediction(Result):
    """A class for each new row."""

    kind: ClassVar[str] = "predict"
    labels: tuple[str | None, ...]
    """None where the model does not decide: a score of 0 that its convention gives to no class, or a tie."""
    on_boundary: tuple[int, ...]
    """The rows with a score of exactly 0, at any node on their way, or with a tie for the highest score."""
    errors: int | None
    """If the rows came with labels, how many did not get theirs."""
    scores: Matrix | None
    """Each row's score under each plane. None for a tree."""
    last_nodes: tuple[int, ...] | None
    """For a tree with a node, the last node on each row's way."""
    model: Model
    problem: Dataset
