"""`tree`: the paper's recogniser, from a table to factors to a tree of inequalities."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from exactrec.core.options import option
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Dataset, Style
from exactrec.subjects.elimination.engine import EndingRule
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.factors.method import reduce
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.values import products
from exactrec.subjects.linear.classes import (
    class_codes,
    class_names,
    first_twins,
    mixed_groups,
)
from exactrec.subjects.linear.model import Branch, Node
from exactrec.subjects.tree.compact import compact
from exactrec.subjects.tree.growing import Grown, eliminated, grow, worked
from exactrec.subjects.tree.result import Clash, NodeWork, Tree

# The most distinct points, and inputs, for which each node's elimination is recorded.
WORKED = (20, 4)


@dataclass(frozen=True, kw_only=True)
class TreeOptions(FactorOptions):
    """Any of the options of `factors` puts the tree on factors."""

    compact: bool = option(False, "Search for a short tree with small coefficients.")


class _DistinctPoints:
    """The points that a tree is grown on. Twins are one point, of one class."""

    def __init__(self, data: Dataset, inputs: Matrix) -> None:
        self.names = class_names(data)
        given, twins = class_codes(data), first_twins(inputs)
        # Twins get their commonest class or, of equals, the first among them.
        codes = given.copy()
        self.clashes = []
        for group in mixed_groups(twins, given):
            majority, _ = Counter(given[group].tolist()).most_common(1)[0]
            codes[group] = majority
            self.clashes.append(
                Clash(tuple(p + 1 for p in group), self.names[majority])
            )
        self.errors = int((codes != given).sum())
        # Each point has a first pattern, and a number of patterns.
        self.firsts, self.copies = np.unique(twins, return_counts=True)
        self.points, self.codes = inputs.take(self.firsts), codes[self.firsts]

    def branch(self, grown: Grown) -> Branch:
        """The edge that leads to a node or a leaf."""
        patterns = int(self.copies[grown.rows].sum())
        if grown.split:
            return Branch(grown.number, None, patterns)
        return Branch(None, self.names[self.codes[grown.rows[0]]], patterns)

    def work(self, node: Grown, elimination: Elimination) -> NodeWork:
        """A node's elimination, with the patterns and the class that it is about."""
        patterns = tuple((self.firsts[node.rows] + 1).tolist())
        positive = self.names[self.codes[node.rows].min()]
        return NodeWork(node.number, patterns, positive, elimination)


def _grown(
    distinct: _DistinctPoints,
    options: TreeOptions,
    rule: EndingRule | None,
    style: Style,
) -> list[Grown]:
    points, codes = distinct.points, distinct.codes
    if options.compact:
        return compact(points, codes)
    # Unless a rule is named, small data get `least-index` with its work shown.
    if rule is None and len(points) <= WORKED[0] and points.width <= WORKED[1]:
        return grow(points, codes, lambda part, own, _: worked(part, own, style))
    rule = rule or "fast"
    return grow(points, codes, lambda part, own, _: eliminated(part, own, rule))


def _in_features(plane: Vector, directions: list[Vector]) -> Vector:
    """A plane in the values u·x, as a plane in x."""
    columns = zip(*directions, strict=True)
    return plane[0], *(dot(plane[1:], column) for column in columns)


def tree(
    data: Dataset, options: TreeOptions | None = None, *, rule: EndingRule | None = None
) -> Tree:
    """Grow a tree on the features or, if factors are asked for, on those."""
    data.need_classes()
    options = options or TreeOptions()
    on_factors = options != TreeOptions(compact=options.compact)
    # The short numbers u·x stand in for the factors, which they determine.
    reduction = reduce(data, options) if on_factors else None
    directions = [factor.direction for factor in reduction.factors] if reduction else []
    inputs = products(data.points, directions) if reduction else data.points
    distinct = _DistinctPoints(data, inputs)
    grown = _grown(distinct, options, rule, data.style)

    # Write each node in the original features, and keep its work if it has any.
    nodes, coefficients, work = [], [], []
    for node in grown:
        if node.split is None:
            continue
        plane = node.split.plane
        weights = _in_features(plane, directions) if reduction else plane
        nodes.append(Node(weights, *map(distinct.branch, node.children)))
        coefficients.append(plane[1:])
        if node.split.work:
            work.append(distinct.work(node, node.split.work))
    return Tree(
        method="compact" if options.compact else "elimination",
        inequalities=len(nodes),
        depth=grown[-1].depth,
        training_errors=distinct.errors,
        classes=distinct.names,
        root=distinct.branch(grown[0]),
        nodes=tuple(nodes),
        coefficients=tuple(coefficients) if reduction else None,
        clashes=tuple(distinct.clashes),
        work=tuple(work),
        reduction=reduction,
        problem=data,
    )
