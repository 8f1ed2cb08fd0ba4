"""The result of `predict`. Rows and nodes count from 1."""

from dataclasses import dataclass
from typing import ClassVar

from exactrec.core.result import Result
from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.model import Model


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
