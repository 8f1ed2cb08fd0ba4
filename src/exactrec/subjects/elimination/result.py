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
    """coefficients·(the current variables) ≥ bound + epsilon·ε, for a tiny ε > 0."""

    coefficients: Vector
    bound: Rational
    epsilon: Rational


@dataclass(frozen=True)
class Origin:
    """Where a row of the paper's form comes from."""

    relation: int
    negated: bool  # Whether the relation was multiplied by −1.


@dataclass(frozen=True)
class Substitution:
    """Equation (9): old variable = constant + epsilon·ε + coefficients·(new variables).

    The new variable d takes the old one's column. Its coefficient is 1, or −1 if the
    old one's coefficient in the residual was negative.
    """

    constant: Rational
    epsilon: Rational
    coefficients: Vector


@dataclass(frozen=True)
class EliminationStep:
    """A residual with its substitution or, if it is a contradiction, with no column."""

    row: int
    residual: Inequality
    column: int | None = None
    substitution: Substitution | None = None
    # Every row after the substitution, excluded ones too. None for a large system.
    system: tuple[Inequality, ...] | None = None


@dataclass(frozen=True)
class Exclusion:
    """A dropped relation."""

    relation: int
    multipliers: Vector  # They show that it contradicts relations kept at the time.


@dataclass(frozen=True, kw_only=True)
class Elimination(Result):
    """A solution, or an irreducible conflict with its multipliers."""

    kind: ClassVar[str] = "solve"
    # After `cycles` and `stopped`, the rule `fast` still supplies the answer.
    status: Literal["feasible", "infeasible", "cycles", "stopped"]
    rule: PivotRule
    # It satisfies every relation that was not excluded.
    solution: Mapping[str, Rational] | None = None
    # The value given to ε, where a solution had strict relations to meet.
    epsilon: Rational | None = None
    conflict: tuple[int, ...] | None = None
    # One for each relation, once `<=` and `<` are turned round. The sum reads 0 ≥ 1
    # or 0 > 0.
    multipliers: Vector | None = None
    # For each line of the conflict, values that satisfy its other lines. An unknown
    # left out is 0. None if every relation of those lines has a multiplier, since
    # their rank then shows that each line is needed.
    witnesses: tuple[Mapping[str, Rational], ...] | None = None
    # The lines that lost a relation. None unless exclusion was asked for.
    excluded: tuple[int, ...] | None = None
    exclusions: tuple[Exclusion, ...] = ()
    # The state after the last step is the state before this step.
    cycle_start: int | None = None
    # The rows a·x ≥ b. An equation gives two, and sign rows come last.
    rows: tuple[Origin, ...]
    steps: tuple[EliminationStep, ...] = ()
    complete: bool = False  # Whether `steps` holds the whole run.
    problem: System
