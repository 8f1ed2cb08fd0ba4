"""The results of `train` and `sweep`. Their patterns and passes count from 1."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.certificates import Margin, Share
from exactrec.subjects.perceptron.options import Conventions

Status = Literal["converged", "stalled", "cycles", "stopped"]


@dataclass(frozen=True)
class RecordedStep:
    """One update, and the weights after it. Only a batch has more than one pattern."""

    pass_: int
    patterns: tuple[int, ...]
    weights: Weights


@dataclass(frozen=True)
class Tie:
    """A presentation whose lead equalled the margin, so that `at_zero` decided."""

    pass_: int
    pattern: int


@dataclass(frozen=True)
class Cycle:
    """The weights before `first_pass` return after so many passes and updates."""

    first_pass: int
    passes: int
    updates: int


def status_of(
    conventions: Conventions, clean: bool, tied: bool, cycle: Cycle | None
) -> Status:
    """How a run ended, from whether its last pass was clean and met a tie."""
    if not clean:
        return "cycles" if cycle else "stopped"
    zero_is_right = conventions.at_zero == "correct" and not conventions.margin
    return "stalled" if tied and zero_is_right else "converged"


@dataclass(frozen=True, kw_only=True)
class Run:
    """One run of the rule."""

    status: Status
    weights: Weights
    updates: int
    passes: int
    start: Weights
    rate: Rational
    # The most updates that the convergence theorem allows, where it applies.
    bound: Rational | None
    cycle: Cycle | None
    tie_count: int
    ties: tuple[Tie, ...]  # The first ones.
    corrections: tuple[int, ...]  # How often each pattern was corrected.
    # Under a multi-class rule, how often each pattern lowered each class.
    lowered: tuple[tuple[int, ...], ...] | None
    steps: tuple[RecordedStep, ...]  # All the updates, or the first of a long run.


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What all runs on the same data under the same conventions share."""

    separable: bool
    separator: Weights | None  # Weights that get every pattern strictly right.
    # Shares with sum 1, under which the conditions add up to a contradiction.
    obstruction: tuple[Share, ...] | None
    # The widest margin of the augmented patterns about a plane through the origin.
    max_margin: Margin | None
    # R² of the bound: the greatest ‖x‖², which a multi-class rule doubles.
    radius_squared: Rational | None
    conventions: Conventions
    problem: Dataset

    packed: ClassVar[bool] = True  # The checker takes the table as bytes.


@dataclass(frozen=True, kw_only=True)
class Training(Setting, Run, Result):
    """The result of `train`."""

    kind: ClassVar[str] = "train"


@dataclass(frozen=True, kw_only=True)
class Sweep(Setting, Result):
    """The result of `sweep`. Its runs record no steps."""

    kind: ClassVar[str] = "sweep"
    starts: tuple[Weights, ...]
    rates: Vector
    runs: tuple[Run, ...]  # For each start in turn, a run at each rate.
