"""The result of `lms`. Passes and patterns count from 1."""

from dataclasses import dataclass
from typing import ClassVar

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.subjects.lms.options import LmsConventions


@dataclass(frozen=True)
class LmsStep:
    """One pattern presented or, in a batch, one whole pass."""

    pass_: int
    patterns: tuple[int, ...]
    outputs: tuple[Vector, ...]  # For each pattern, w·x under each weight vector.
    errors: tuple[Vector, ...]  # For each pattern, its targets less those outputs.
    weights: Weights  # After the step.


@dataclass(frozen=True)
class SquaredErrors:
    """Σ(t − w·x)² over the whole table, under three choices of weights."""

    start: Rational
    last: Rational
    least: Rational


@dataclass(frozen=True, kw_only=True)
class LmsRun(Result):
    """A run of the rule, beside the weights of least squares that it aims at."""

    kind: ClassVar[str] = "lms"
    weights: Weights
    updates: int  # The steps that changed the weights.
    passes: int
    start: Weights
    rate: Rational
    steps: tuple[LmsStep, ...]
    # Of all weights with the least squared error, the shortest.
    least_squares: Weights
    # Its certificate: a vector z with least_squares = XᵀX·z, for each output.
    preimage: Weights
    squared_errors: SquaredErrors
    targets: Matrix  # A row for each pattern, and a column for each output.
    outputs: tuple[str, ...]  # The targets' columns, unless they come from labels.
    max_updates: int | None
    round: int | None
    conventions: LmsConventions
    problem: Dataset

    @property
    def owners(self) -> tuple[str, ...]:
        """Whose each weight vector is, if there are several: a column or a class."""
        return self.outputs or self.problem.classes
