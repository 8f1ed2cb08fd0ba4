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
class NodeWork:
    """The elimination that gave a node its plane."""

    node: int
    patterns: tuple[int, ...]  # The pattern behind each of its relations.
    positive: str  # The class with y = +1.
    elimination: Elimination


@dataclass(frozen=True)
class Clash:
    """Patterns that the tree sees as one point, although their classes differ."""

    patterns: tuple[int, ...]
    label: str  # The class that they all get.


@dataclass(frozen=True, kw_only=True)
class Tree(Result):
    """A tree of inequalities that errs only on the minorities of the clashes."""

    kind: ClassVar[str] = "tree"
    method: Literal["elimination", "compact"]
    inequalities: int
    depth: int
    training_errors: int
    # The leaves' labels. Where a class P stands against several, they are "not P".
    classes: tuple[str, ...]
    root: Branch
    nodes: tuple[Node, ...]
    # With factors, each node's integers c: its features' weights are Σ c·direction.
    coefficients: tuple[Vector, ...] | None
    clashes: tuple[Clash, ...]
    work: tuple[NodeWork, ...]  # It is kept for small data under the paper's method.
    reduction: Reduction | None
    problem: Dataset
