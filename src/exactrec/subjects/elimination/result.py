"""The result of `solve`. Lines, relations, rows and columns count from 1."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from sympy import Rational

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import System

PivotRule = Literal["least-index", "first", "largest", "fast"]


@dataclass(frozen=True)
class Inequality:
    """coefficients·(the current variables) ≥ bound + epsilon·ε, where ε > 0 stands for strictness."""

    coefficients: Vector
    bound: Rational
    epsilon: Rational


@dataclass(frozen=True)
class Origin:
    """The relation that a row of the paper's form comes from, and whether it was multiplied by −1."""

    relation: int
    negated: bool


@dataclass(frozen=True)
class Substitution:
    """Equation (9): the old variable of the column = constant + epsilon·ε + coefficients·(the new variables).

    The new variable d takes the old one's column, where the coefficient is 1, or −1 if the residual's was negative.
    """

    constant: Rational
    epsilon: Rational
    coefficients: Vector


@dataclass(frozen=True)
class EliminationStep:
    """One residual, and either its substitution or, with no column, the finding that it is a contradiction."""

    row: int
    residual: Inequality
    column: int | None = None
    substitution: Substitution | None = None
    system: tuple[Inequality, ...] | None = None
    """Every row after the substitution, excluded ones too. Left out for large systems."""


@dataclass(frozen=True)
class Exclusion:
    """A dropped relation, with multipliers that show it to contradict those still kept at the time."""

    relation: int
    multipliers: Vector


@dataclass(frozen=True, kw_only=True)
class Elimination(Result):
    """A solution, or an irreducible conflict with its multipliers."""

    kind: ClassVar[str] = "solve"
    status: Literal["feasible", "infeasible", "cycles", "stopped"]
    """After `cycles` and `stopped` the fast rule still supplies the solution or the conflict."""
    rule: PivotRule
    solution: Mapping[str, Rational] | None = None
    """Satisfies every relation that was not excluded."""
    epsilon: Rational | None = None
    """The value given to ε, where a solution had strict relations to meet."""
    conflict: tuple[int, ...] | None = None
    multipliers: Vector | None = None
    """One for each relation, once `<=` and `<` are turned round. The sum reads 0 ≥ 1 or 0 > 0."""
    witnesses: tuple[Mapping[str, Rational], ...] | None = None
    """For each line of the conflict, values that satisfy its other lines; an unknown left out is 0. None if every
    relation of those lines has a multiplier, since their rank then shows that each line is needed."""
    excluded: tuple[int, ...] | None = None
    """The lines that lost a relation; None unless exclusion was asked for."""
    exclusions: tuple[Exclusion, ...] = ()
    cycle_start: int | None = None
    """The state after the last step is the state before this step."""
    rows: tuple[Origin, ...]
    """The rows a·x ≥ b: an equality gives two, and sign rows come last."""
    steps: tuple[EliminationStep, ...] = ()
    complete: bool = False
    """Whether `steps` holds the whole run."""
    problem: System
