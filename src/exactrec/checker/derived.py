"""Checks the numbers that the keys of `factors` and `tree` work out for their readers.

Each function gets parts of a result that has been accepted, and what the key derives
from them. Square roots are taken to 60 digits, far beyond the places that are compared.
"""

from decimal import Context, Decimal
from fractions import Fraction
from itertools import accumulate
from math import prod
from typing import Any

from exactrec.checker.records import Record, Vector, cleared, dot, require

_DIGITS = Context(prec=60)


def _short(value: Fraction) -> Decimal:
    return _DIGITS.divide(value.numerator, value.denominator)


def _rotated(reduction: Record, rows: list[Vector]) -> list[Vector]:
    """Divide rows with a number for each factor by the deviations, and rotate them."""
    roots = [_DIGITS.sqrt(_short(f["variance"])) for f in reduction["factors"]]
    scaled = [
        [Fraction(_DIGITS.divide(_short(x), roots[i])) for i, x in enumerate(row)]
        for row in rows
    ]
    if reduction["rotation"] is None:
        return scaled
    turn = [[Fraction(_short(t)) for t in row] for row in reduction["rotation"]]
    return [[dot(line, row) for line in turn] for row in scaled]


def _products(vectors: list[Vector], others: list[Vector]) -> list[Vector]:
    """Each vector's scalar product with each of the others."""
    whole = [cleared(other) for other in others]
    return [
        [Fraction(dot(a, b), p * q) for b, q in whole] for a, p in map(cleared, vectors)
    ]


def _near(stated: Vector, true: Vector, places: int) -> bool:
    pairs = zip(stated, true, strict=True)
    return all(abs(a - b) * 10**places <= Fraction(51, 100) for a, b in pairs)


def check_totals(shares: Vector, totals: Vector) -> None:
    """The running totals of the shares."""
    require(totals == list(accumulate(shares)), "wrong-share", "a total is false")


def check_loading(
    covariance: Fraction, variances: Vector, multiple: Fraction, radicand: Fraction
) -> None:
    """multiple·√radicand is the covariance over both deviations, in square and sign."""
    signed_square = multiple * abs(multiple) * radicand * prod(variances)
    same = radicand > 0 and signed_square == covariance * abs(covariance)
    require(same, "wrong-loading", "an exact loading is false")


def check_values(reduction: Record, points: list[Vector], values: list[Vector]) -> None:
    """The factors f of some points, to 12 places."""
    means = reduction["means"]
    centred = [[x - m for x, m in zip(point, means, strict=True)] for point in points]
    scores = _products(centred, [f["weights"] for f in reduction["factors"]])
    for stated, true in zip(values, _rotated(reduction, scores), strict=True):
        require(_near(stated, true, 12), "wrong-value", "a factor's value is false")


def check_planes(reduction: Record, nodes: list[Record], stated: list[Record]) -> None:
    """The nodes' planes, written on the scores g and on the factors f.

    The scores are uncorrelated. So if a plane is c + Σ b·g, then c is its value at the
    means, and its covariance with a score is b·variance. On f it has b·√variance.
    """
    factors = reduction["factors"]
    normals = [node["weights"][1:] for node in nodes]
    covariances = _products(normals, [factor["covariances"] for factor in factors])
    on_factors = _rotated(reduction, covariances)
    for i, own in enumerate(stated):
        constant = dot(nodes[i]["weights"], [1, *reduction["means"]])
        exact = [c / factors[j]["variance"] for j, c in enumerate(covariances[i])]
        scaled = [b / own["scale"] for b in (constant, *on_factors[i])]
        same = own["on_scores"] == [constant, *exact] and own["scale"] > 0
        near = _near(own["on_factors"], scaled, 4)
        require(same and near, "wrong-coefficients", "a plane in the factors is false")


def check_ways(
    root: Record, nodes: list[Record], points: list[Vector], ways: list[Any]
) -> None:
    """Each point's scores by node on its way from the root, and its leaf's class."""
    for point, (stated, label) in zip(points, ways, strict=True):
        branch, scores = root, {}
        while branch["node"] is not None:
            node = nodes[branch["node"] - 1]
            scores[branch["node"]] = dot(node["weights"], [1, *point])
            branch = node["yes" if scores[branch["node"]] >= 0 else "no"]
        right = stated == scores and label == branch["label"]
        require(right, "wrong-way", "a pattern takes another way through the tree")
