"""The result of `tree`. Nodes and patterns count from 1."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from exactrec.core.result import Result
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.factors.result import Reduction
from exactrec.subjects.linear.model import Branch, Node


@dataclass(frozen=True)
class Work:
    """The elimination that gave a node: a row for each of `patterns`, with y = +1 for the class `positive`."""

    node: int
    patterns: tuple[int, ...]
    positive: str
    elimination: Elimination


@dataclass(frozen=True)
class Clash:
    """Patterns that the tree sees as one point although their classes differ, and the class that they all get."""

    patterns: tuple[int, ...]
    label: str


@dataclass(frozen=True, kw_only=True)
class Tree(Result):
    """A tree of inequalities that gets every pattern right, but for the minorities of the clashes."""

    kind: ClassVar[str] = "tree"
    method: Literal["elimination", "compact"]
    inequalities: int
    depth: int
    training_errors: int
    classes: tuple[str, ...]
    """The labels of the leaves. Where a class P stands against several, the second is `not P`."""
    root: Branch
    nodes: tuple[Node, ...]
    coefficients: tuple[Vector, ...] | None
    """With factors, each node's integers c such that its weights are the bias and Σ c·(the factor's direction)."""
    clashes: tuple[Clash, ...]
    work: tuple[Work, ...]
    """For small data and the paper's method, each node's elimination."""
    reduction: Reduction | None
    problem: Dataset
