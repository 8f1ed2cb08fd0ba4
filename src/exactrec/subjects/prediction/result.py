"""The result of `predict`. Rows and nodes count from 1."""

from dataclasses import dataclass, field
from typing import ClassVar

from exactrec.core.record import SPARSE
from exactrec.core.result import Result
from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.model import Model


@dataclass(frozen=True, kw_only=True)
class Prediction(Result):
    """A class for each new row."""

    kind: ClassVar[str] = "predict"
    # None stands for a row on a boundary to which the model gives no class.
    labels: tuple[str | None, ...]
    # The rows with a score of exactly 0, in a tree at any node on their way, or with a
    # tie for the highest score.
    on_boundary: tuple[int, ...]
    errors: int | None  # If the rows came with labels, how many did not get theirs.
    # How many rows got each of the model's classes, and then how many got none.
    tally: tuple[int, ...] | None = field(default=None, metadata=SPARSE)
    scores: Matrix | None  # Each row's score under each plane. None for a tree.
    last_nodes: tuple[int, ...] | None  # In a tree, the last node on each row's way.
    model: Model
    problem: Dataset
