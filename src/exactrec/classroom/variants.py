"""The result of `assign`, which is also the frozen file of an assignment's folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from sympy import Rational

from exactrec.core.record import SPARSE
from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Style
from exactrec.exact.weights import Weights
from exactrec.subjects.elimination.result import Elimination, PivotRule
from exactrec.subjects.perceptron.options import Conventions
from exactrec.subjects.perceptron.result import Training

Band: TypeAlias = tuple[int, int]
"""The least and the most, both allowed."""

Outcome = Literal["feasible", "infeasible", "mixed"]


@dataclass(frozen=True, kw_only=True)
class PerceptronPlan:
    """What the variants of a perceptron problem have in common."""

    problem: Literal["perceptron"] = "perceptron"
    patterns: int
    features: int
    places: int
    """Decimal places of the points and the start."""
    labels: tuple[str, ...]
    """Of two, the first is positive, unless the conventions name a multi-class rule."""
    updates: Band
    allow_ties: bool
    start: Weights | None
    """None gives each student a start of their own."""
    rate: Rational
    conventions: Conventions


@dataclass(frozen=True, kw_only=True)
class SystemPlan:
    """What the variants of a system have in common. Every unknown is non-negative."""

    problem: Literal["system"] = "system"
    outcome: Outcome
    unknowns: int
    relations: int
    """The sign lines are not counted."""
    substitutions: Band
    rule: PivotRule


Plan: TypeAlias = PerceptronPlan | SystemPlan


@dataclass(frozen=True, kw_only=True)
class Student:
    """A row of the roster."""

    student: str
    name: str | None
    file: str
    """The name, without its extension, of this student's sheet, key and feedback."""
    number: int
    """The variant's number, which names it in an LMS."""
    ids: Mapping[str, str] | None = field(default=None, metadata=SPARSE)
    """Every id that a roster gave, by kind, unless there is only `student`."""


@dataclass(frozen=True, kw_only=True)
class PerceptronVariant(Student):
    """A student's problem and answer, as `key` holds them."""

    points: tuple[Vector, ...]
    labels: tuple[str, ...]
    start: Weights
    rate: Rational
    weights: Weights
    updates: int
    key: Training


@dataclass(frozen=True, kw_only=True)
class SystemVariant(Student):
    """A student's system, which is `key.problem`, and its answer."""

    status: str
    solution: Mapping[str, Rational] | None
    multipliers: Vector | None
    key: Elimination


Variant: TypeAlias = PerceptronVariant | SystemVariant


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How the documents are written. A later run may change this, since it is no part of any problem."""

    lang: str = "en"
    title: str | None = None
    extension: str = "pdf"
    numbers: Style | None = None
    updates_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Assignment(Result):
    """A variant for each student, no two with the same answer."""

    kind: ClassVar[str] = "assign"
    seed: str
    plan: Plan
    passes: Band | None
    """The passes of every perceptron variant, settled when the assignment is first made."""
    layout: Layout
    variants: tuple[Variant, ...]
    """In the order of the latest roster."""
    withdrawn: tuple[Variant, ...] = ()
    """The variants of students who were on an earlier roster only."""
