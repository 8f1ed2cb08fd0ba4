"""Growing a tree of inequalities from the root, and the paper's way to split a node.

A node holds distinct points of more than one class. The paper's split eliminates
y·(c₀ + c·x) ≥ 1 with exclusion. Once the bias has been substituted first, the basis
always holds a row of each class (see `verify tree-worst-case`). So both children get a
point, and k points need at most k − 1 inequalities.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sympy import Rational

from exactrec import progress
from exactrec.exact.integers import primitive, signs
from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.numbers import Vector, over_common_denominator
from exactrec.exact.problems import Relation, Style, System
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.elimination.engine import EndingRule, eliminate
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.elimination.tableau import FREE, Tableau
from exactrec.subjects.separation.method import separating_rows, short_weights

_CROWD = 3  # This many contradictions in a row at one basis are a crowd.


@dataclass(frozen=True)
class Split:
    """The test plane·(1, x) ≥ 0."""

    plane: Vector
    # What the splitter wants to be told when it comes to each child, yes first.
    hints: tuple[Any, ...] = (None, None)
    work: Elimination | None = None


@dataclass
class Grown:
    """A node, or a leaf if it has no split."""

    rows: Integers  # The points that reach it.
    depth: int
    hint: Any
    split: Split | None = None
    number: int = 0  # Nodes count from 1, level by level.
    children: tuple["Grown", ...] = ()  # Yes comes first.


# Given a node's points, their classes and a hint, it leaves a point on each side.
Splitter = Callable[[Matrix, Integers, Any], Split]


def sides(points: Matrix, plane: Vector) -> Integers:
    """The sign of plane·(1, x) for each point."""
    return signs(points.with_ones(), over_common_denominator(plane)[0])


def labels_of(codes: Integers) -> Integers:
    """y = +1 for the first class that is present, and −1 for the rest."""
    return np.where(codes == codes.min(), 1, -1)


def grow(
    points: Matrix, codes: Integers, splitter: Splitter, hint: Any = None
) -> list[Grown]:
    """The nodes and leaves, level by level, for points that are all distinct."""
    grown = [Grown(np.arange(len(points)), 0, hint)]
    settled = 0
    # The list is its own queue: a node's children join its end.
    for node in grown:
        own = codes[node.rows]
        if (own == own[0]).all():
            settled += len(own)
            progress.tell("points", settled, len(points))
            continue
        part = points.take(node.rows)
        node.split = splitter(part, own, node.hint)
        node.number = (len(grown) + 1) // 2  # Each earlier node has added two.
        yes = sides(part, node.split.plane) >= 0
        node.children = (
            Grown(node.rows[yes], node.depth + 1, node.split.hints[0]),
            Grown(node.rows[~yes], node.depth + 1, node.split.hints[1]),
        )
        grown += node.children
    return grown


def _central(points: Matrix) -> int:
    """The point nearest to the median, with each feature scaled to its range."""
    floats = points.floats()
    offsets = np.abs(floats - np.median(floats, axis=0))
    return int((offsets / (offsets.max(axis=0) + 1e-300)).sum(axis=1).argmin())


def eliminated(points: Matrix, codes: Integers, rule: EndingRule = "fast") -> Split:
    """The paper's split, without a record of its steps."""
    system = separating_rows(points, labels_of(codes))
    # The bias goes first. A central point's row centres the others, which helps floats.
    first = _central(points) if rule == "fast" else 0
    basis = [first, *[FREE] * points.width]
    recent: deque[list[int]] = deque(maxlen=_CROWD)

    def together(tableau: Tableau, row: int) -> Iterable[int]:
        """Where contradictions crowd at one basis, `fast` drops them all at once."""
        recent.append(tableau.basis)
        crowded = rule == "fast" and recent.count(tableau.basis) == _CROWD
        return tableau.stuck() if crowded else [row]

    outcome = eliminate(system, rule, exclude=True, basis=basis, together=together)
    if rule != "fast":
        solution = outcome.tableau.point()[0][:, 0].tolist()
        return Split(tuple(map(Rational, primitive(solution))))
    # Floats may spoil the order of `fast` and leave a side empty. Then do without them.
    plane = short_weights(outcome.tableau)
    if 0 < (sides(points, plane) >= 0).sum() < len(points):
        return Split(plane)
    return eliminated(points, codes, "least-index")


def worked(points: Matrix, codes: Integers, style: Style) -> Split:
    """The paper's split under `least-index`, with every step recorded."""
    names = tuple(f"c{j}" for j in range(points.width + 1))
    relations = []
    for row, y in enumerate(labels_of(codes).tolist()):
        point = zip(names, (Rational(1), *points[row]), strict=True)
        terms = {name: y * x for name, x in point if x}
        relations.append(Relation(row + 1, terms, ">=", Rational(1)))
    options = elimination.SolveOptions(rule="least-index", exclude=True)
    run = elimination.solve(System(names, tuple(relations), style), options)
    whole, _ = over_common_denominator((run.solution or {}).values())
    return Split(tuple(map(Rational, primitive(whole))), work=run)
