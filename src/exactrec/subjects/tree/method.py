"""`tree`: the paper's recogniser, from a table to its factors to a tree of inequalities."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Integers, Matrix
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Dataset, Style
from exactrec.subjects.elimination.engine import EndingRule
from exactrec.subjects.factors import method as factors
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.result import Reduction
from exactrec.subjects.linear.classes import (
    class_codes,
    class_names,
    first_twins,
    mixed_groups,
)
from exactrec.subjects.linear.model import Branch, Node
from exactrec.subjects.tree.growing import Grown, eliminated, grow, worked
from exactrec.subjects.tree.result import Clash, Tree, Work

WORKED = (20, 4)
"""The most distinct points and inputs for which each node's elimination is recorded."""


def _grown(
    points: Matrix,
    codes: Integers,
    compact: bool,
    rule: EndingRule | None,
    style: Style,
) -> list[Grown]:
    if compact:
        from exactrec.subjects.tree.compact import compact as search

        return search(points, codes)
    if rule is None and len(points) <= WORKED[0] and points.width <= WORKED[1]:
        return grow(points, codes, lambda part, own, _: worked(part, own, style))
    return grow(
        points, codes, lambda part, own, _: eliminated(part, own, rule or "fast")
    )


def _in_features(weights: Vector, reduction: Reduction | None) -> Vector:
    if reduction is None:
        return weights
    columns = zip(*(factor.direction for factor in reduction.factors), strict=True)
    return weights[0], *(dot(weights[1:], column) for column in columns)


def _majorities(twins: Integers, codes: Integers) -> Iterator[tuple[list[int], int]]:
    """Each group of twins with several classes, and its commonest class; of equals, the first in the group."""
    for group in mixed_groups(twins, codes):
        yield group, Counter(codes[group].tolist()).most_common(1)[0][0]


def tree(
    data: Dataset,
    asked: FactorOptions | None = None,
    *,
    compact: bool = False,
    rule: EndingRule | None = None,
) -> Tree:
    """Grow a tree on the features or, if factors are asked for, on those.

    Unless a `rule` is named, small data get `least-index` with its work shown, and the rest `fast`.
    """
    data.need_classes()
    reduction = factors.reduce(data, asked) if asked else None
    inputs = (
        factors.inputs(reduction.factors, data.points) if reduction else data.points
    )
    names, given, twins = class_names(data), class_codes(data), first_twins(inputs)
    codes, clashes = given.copy(), []
    for group, code in _majorities(twins, given):
        codes[group] = code
        clashes.append(Clash(tuple(row + 1 for row in group), names[code]))
    firsts, copies = np.unique(twins, return_counts=True)
    codes, errors = codes[firsts], int((codes != given).sum())
    grown = _grown(inputs.take(firsts), codes, compact, rule, data.style)
    inner = [(each, each.split) for each in grown if each.split]
    numbers = np.cumsum([each.split is not None for each in grown]).tolist()

    def branch(index: int) -> Branch:
        rows, size = grown[index].rows, int(copies[grown[index].rows].sum())
        return (
            Branch(numbers[index], None, size)
            if grown[index].split
            else Branch(None, names[codes[rows[0]]], size)
        )

    return Tree(
        method="compact" if compact else "elimination",
        inequalities=len(inner),
        depth=grown[-1].depth,
        training_errors=errors,
        classes=names,
        root=branch(0),
        nodes=tuple(
            Node(_in_features(split.weights, reduction), *map(branch, each.children))
            for each, split in inner
        ),
        coefficients=tuple(
            tuple(map(Rational, split.weights[1:])) for _, split in inner
        )
        if reduction
        else None,
        clashes=tuple(clashes),
        work=tuple(
            Work(
                number,
                tuple((firsts[each.rows] + 1).tolist()),
                names[codes[each.rows].min()],
                split.work,
            )
            for number, (each, split) in enumerate(inner, 1)
            if split.work
        ),
        reduction=reduction,
        problem=data,
    )
