"""The perceptron's conventions, and the results of `train` and `sweep`. Patterns and passes count from 1."""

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
class Grid:
    """What a sweep is asked for: whole starts, and those in which each weight takes each of `values`."""

    values: Vector | None
    starts: tuple[Weights, ...]
    rates: Vector


@dataclass(frozen=True)
class Step:
    """One update, and the weights after it. Only a batch update has more than one pattern."""

    pass_: int
    patterns: tuple[int, ...]
    weights: Weights


@dataclass(frozen=True)
class Tie:
    """A presentation at which y·score equalled the margin (normally 0), so that `at_zero` decided."""

    pass_: int
    pattern: int


@dataclass(frozen=True)
class Cycle:
    """The weights after `first_pass − 1` passes return every `passes` passes and `updates` updates."""

    first_pass: int
    passes: int
    updates: int


@dataclass(frozen=True, kw_only=True)
class Run:
    """One run of the rule."""

    status: Status
    weights: Weights
    updates: int
    passes: int
    start: Weights
    rate: Rational
    bound: Rational | None
    """The most updates that the convergence theorem allows from this start at this rate, where it applies."""
    cycle: Cycle | None
    tie_count: int
    ties: tuple[Tie, ...]
    """The first ties."""
    corrections: tuple[int, ...]
    """How often each pattern was corrected."""
    lowered: tuple[tuple[int, ...], ...] | None
    """Under a multi-class rule, how often each pattern lowered each class."""
    steps: tuple[Step, ...]
    """The updates: all of them, or the first ones of a long run."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What runs on the same data under the same conventions share."""

    separable: bool
    separator: Weights | None
    """Weights that get every pattern strictly right."""
    obstruction: tuple[Share, ...] | None
    """Positive weights, with sum 1, under which the conditions add up to a contradiction."""
    max_margin: Margin | None
    """The maximum margin of the augmented patterns about a plane through the origin."""
    radius_squared: Rational | None
    """R² of the bound: the largest ‖x‖² of an augmented pattern, doubled under a multi-class rule."""
    conventions: Conventions
    problem: Dataset


@dataclass(frozen=True, kw_only=True)
class Training(Setting, Run, Result):
    """The result of `train`."""

    kind: ClassVar[str] = "train"


@dataclass(frozen=True, kw_only=True)
class Sweep(Setting, Result):
    """The result of `sweep`: a run for each start and, within it, for each rate. The runs record no steps."""

    kind: ClassVar[str] = "sweep"
    starts: tuple[Weights, ...]
    rates: Vector
    runs: tuple[Run, ...]
