"""Growing a tree of inequalities from the root, and the paper's way to split a node.

A node holds distinct points of more than one class. The paper's split eliminates y·(c₀ + c·x) ≥ 1 with exclusion.
Once the bias has been substituted first, the basis always holds a row of each class (see `verify tree-worst-case`), so
both children get a point and k points need at most k − 1 inequalities.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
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

_CROWD = 3


@dataclass(frozen=True)
class Split:
    """The test weights·(1, x) ≥ 0, and what a splitter wants to be told at each child, yes first."""

    weights: Vector
    hints: tuple[Any, Any] = (None, None)
    work: Elimination | None = None


@dataclass
class Grown:
    """A node with its split, or a leaf. `children` are indices into the list of all, yes first."""

    rows: Integers
    depth: int
    split: Split | None = None
    children: tuple[int, int] = (0, 0)


Splitter = Callable[[Matrix, Integers, Any], Split]
"""From a node's points, their classes and a hint, a split that leaves a point on each side."""


def sides(points: Matrix, weights: Vector) -> Integers:
    """The sign of weights·(1, x) for each point."""
    return signs(points.with_ones(), over_common_denominator(weights)[0])


def labels_of(codes: Integers) -> Integers:
    """y = +1 for the first class that is present, and −1 for the rest."""
    return np.where(codes == codes.min(), 1, -1)


def _central(points: Matrix) -> int:
    """A point near the middle. Substituting the bias by its row centres the others, which helps the floats."""
    floats = points.floats()
    offsets = np.abs(floats - np.median(floats, axis=0))
    return int((offsets / (offsets.max(axis=0) + 1e-300)).sum(axis=1).argmin())


def eliminated(points: Matrix, codes: Integers, rule: EndingRule = "fast") -> Split:
    """The paper's split. Floats may spoil the order of `fast`, and `least-index` then takes its place."""
    system = separating_rows(points, labels_of(codes))
    first = _central(points) if rule == "fast" else 0
    bases: deque[list[int]] = deque(maxlen=_CROWD)

    def together(tableau: Tableau, row: int) -> Iterable[int]:
        """Where contradictions crowd at one basis, `fast` drops all that it has at once."""
        bases.append(tableau.basis)
        return (
            tableau.stuck()
            if rule == "fast" and bases.count(tableau.basis) == _CROWD
            else [row]
        )

    outcome = eliminate(
        system,
        rule,
        exclude=True,
        basis=[first, *[FREE] * points.width],
        together=together,
    )
    if rule != "fast":
        return Split(
            tuple(map(Rational, primitive(outcome.tableau.point()[0][:, 0].tolist())))
        )
    weights = short_weights(outcome.tableau)
    yes = sides(points, weights) >= 0
    return (
        Split(weights)
        if 0 < yes.sum() < len(yes)
        else eliminated(points, codes, "least-index")
    )


def worked(points: Matrix, codes: Integers, style: Style) -> Split:
    """The paper's split under `least-index`, with every step recorded."""
    names = tuple(f"c{j}" for j in range(points.width + 1))
    relations = tuple(
        Relation(
            line,
            {c: y * x for c, x in zip(names, (Rational(1), *point), strict=True) if x},
            ">=",
            Rational(1),
        )
        for line, (point, y) in enumerate(
            zip(points, labels_of(codes).tolist(), strict=True), 1
        )
    )
    run = elimination.solve(
        System(names, relations, style),
        elimination.SolveOptions(rule="least-index", exclude=True),
    )
    whole, _ = over_common_denominator((run.solution or {}).values())
    return Split(tuple(map(Rational, primitive(whole))), work=run)


def grow(
    points: Matrix, codes: Integers, splitter: Splitter, hint: Any = None
) -> list[Grown]:
    """The nodes and leaves, level by level, for points that are all distinct."""
    grown = [Grown(np.arange(len(points)), 0)]
    waiting, settled = deque([(grown[0], hint)]), 0
    while waiting:
        node, hint = waiting.popleft()
        own = codes[node.rows]
        if (own == own[0]).all():
            progress.tell("points", settled := settled + len(own), len(points))
            continue
        part = points.take(node.rows)
        node.split, node.children = (
            splitter(part, own, hint),
            (len(grown), len(grown) + 1),
        )
        yes: NDArray[np.bool_] = sides(part, node.split.weights) >= 0
        grown += [
            Grown(node.rows[yes], node.depth + 1),
            Grown(node.rows[~yes], node.depth + 1),
        ]
        waiting += zip(grown[-2:], node.split.hints, strict=True)
    return grown
