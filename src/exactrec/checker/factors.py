"""Checks `factors` against the table's covariance matrix, which it works out afresh."""

from collections import defaultdict
from fractions import Fraction
from math import gcd, isqrt
from operator import mul
from typing import Any

from exactrec.checker.rank import independent
from exactrec.checker.reading import (
    Vector,
    count,
    dot,
    listed,
    number,
    scaled,
    scaled_rows,
    vector,
    whole,
)
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.separation import check_evidence
from exactrec.checker.table import Table

_MOST_RANKED = 300  # columns
_PLACES, _GUARD = 10**12, 10**20


def _same(texts: Any, numerators: list[int], denominator: int) -> bool:
    """Whether stated numbers are these. They may be very long, so none is put in lowest terms."""
    stated, q = whole(listed(texts, len(numerators)))
    divisor = gcd(q, denominator)
    ours, theirs = denominator // divisor, q // divisor
    return all(a * ours == b * theirs for a, b in zip(stated, numerators, strict=True))


def _total(ratios: list[tuple[int, int]]) -> tuple[int, int]:
    """A sum of fractions, by halves and not in lowest terms."""
    if len(ratios) < 2:
        return ratios[0] if ratios else (0, 1)
    (a, b), (c, d) = _total(ratios[::2]), _total(ratios[1::2])
    return a * d + c * b, b * d


def groups(table: Table) -> list[list[int]]:
    """The patterns, counted from 0, gathered by point in order of first appearance."""
    found = defaultdict[tuple[int, ...], list[int]](list)
    for index, (x, q) in enumerate(table.rows()):
        divisor = gcd(q, *x)
        found[(q // divisor, *(value // divisor for value in x))].append(index)
    return list(found.values())


class _Moments:
    """The covariance matrix is `scatter / unit`."""

    def __init__(self, record: Record, table: Table) -> None:
        (rows, scale), size = table.common(), table.size
        columns = list(zip(*rows, strict=True))
        sums = list(map(sum, columns))
        lower = [
            [size * dot(a, columns[j]) - sums[i] * sums[j] for j in range(i + 1)]
            for i, a in enumerate(columns)
        ]
        self.scatter = [
            row + [lower[j][i] for j in range(i + 1, len(lower))]
            for i, row in enumerate(lower)
        ]
        self.unit, self.diagonal = (size * scale) ** 2, [row[-1] for row in lower]
        self.varying = [j for j, value in enumerate(self.diagonal) if value]
        right = _same(record["means"], sums, size * scale) and _same(
            record["variances"], self.diagonal, self.unit
        )
        require(right, "wrong-moments", "a mean or a variance is misstated")

    def check_columns(self, record: Record, size: int, findings: Findings) -> None:
        """A combination of the columns is constant exactly when the covariance matrix annuls it."""
        constant = [j + 1 for j, value in enumerate(self.diagonal) if not value]
        stated = {
            count(each["column"], 1) - 1: each["coefficients"]
            for each in listed(record["dependent"])
        }
        free = [j for j in self.varying if j not in stated]
        counted = (
            len(free)
            == count(record["rank"])
            == len(self.varying) - len(record["dependent"])
        )
        require(
            [*map(count, record["constant"])] == constant and counted,
            "wrong-rank",
            "the columns are miscounted",
        )
        for column, coefficients in stated.items():
            earlier = [j for j in free if j < column]
            if coefficients is None:
                require(
                    len(earlier) == size - 1,
                    "wrong-dependence",
                    f"column {column + 1} may be independent",
                )
                continue
            terms, q = scaled(vector(coefficients, len(earlier)))
            annulled = all(
                dot(terms, map(row.__getitem__, earlier)) == q * row[column]
                for row in self.scatter
            )
            require(
                annulled,
                "wrong-dependence",
                f"column {column + 1} is not that combination",
            )
        if len(free) > _MOST_RANKED:
            findings.unverified.append("rank")
            return
        minor = [{j: self.scatter[i][j] for j in free} for i in free]
        require(independent(minor), "wrong-rank", "the other columns are dependent")
        findings.verified.append("rank")


def _check_factors(
    record: Record, moments: _Moments
) -> tuple[list[Vector], list[list[int]]]:
    """Test each factor. Return the directions, and the loadings in units of 1/`_GUARD`."""
    width, varying, diagonal = len(moments.diagonal), moments.varying, moments.diagonal
    directions = [
        vector(each["direction"], width) for each in listed(record["factors"])
    ]
    cleared, unit = scaled_rows(directions)
    images: list[
        list[int]
    ] = []  # of the directions, which are far shorter than the weights
    explained, shares, loadings = dict.fromkeys(varying, Fraction(0)), Vector(), []
    for index, factor in enumerate(record["factors"]):
        name = f"factor {index + 1}"
        mixing, q = whole([*listed(factor["mixing"], index), "1"])
        images.append([dot(row, cleared[index]) for row in moments.scatter])
        weights, image = (
            [dot(mixing, column) for column in zip(*rows[: index + 1], strict=True)]
            for rows in (cleared, images)
        )
        require(
            _same(factor["weights"], weights, q * unit),
            "wrong-weights",
            f"{name} mixes otherwise",
        )
        inner = [dot(image, each) for each in cleared[: index + 1]]
        spread, scale = dot(inner, mixing), q * unit * moments.unit
        right = _same(factor["covariances"], image, scale) and _same(
            [factor["variance"]], [spread], scale * q * unit
        )
        require(
            right and spread,
            "wrong-covariance",
            f"{name} has another variance or covariance",
        )
        require(not any(inner[:index]), "correlated", f"{name} is not uncorrelated")
        squares = [value * value for value in image]
        top, bottom = _total([(squares[j], diagonal[j]) for j in varying])
        shares.append(number(factor["share"]))
        length = shares[-1] * len(varying)
        right = length.numerator * bottom * spread == top * length.denominator
        require(right, "wrong-share", f"{name} explains another share")
        if record["method"] == "diagonal":
            pivot = min(explained, key=explained.__getitem__)
            require(
                directions[index] == [j == pivot for j in range(width)],
                "wrong-pivot",
                f"{name} is not the pivot",
            )
            explained = {
                j: part + Fraction(squares[j], diagonal[j] * spread)
                for j, part in explained.items()
            }
        elif count(record["precision"], 0, 12):
            # With λ = spread/norm, this is λ·(length − λ) ≤ 100^−precision.
            norm, (a, b) = (
                dot(diagonal, map(mul, weights, weights)),
                length.as_integer_ratio(),
            )
            near = (
                spread * (a * norm - b * spread) * 100 ** record["precision"]
                <= b * norm**2
            )
            require(near, "not-principal", f"{name} is not that near to an eigenvector")
        loadings.append(
            [
                isqrt(square * _GUARD**2 // (spread * d or 1)) * (1 if c > 0 else -1)
                for c, square, d in zip(image, squares, diagonal, strict=True)
            ]
        )
    total = sum(shares)
    require(
        shares and number(record["explained"]) == total,
        "wrong-share",
        "the shares add up otherwise",
    )
    if record["asked_share"] is None:
        enough = len(shares) == min(count(record["asked_factors"], 1), record["rank"])
    else:
        enough = (
            total - shares[-1] < number(record["asked_share"]) <= total
            and record["asked_factors"] is None
        )
    require(enough, "wrong-count", "the factors are not as many as were asked for")
    return directions, loadings


def _check_loadings(record: Record, loadings: list[list[int]]) -> None:
    size = len(loadings)
    require(
        record["rotate"] == (record["rotation"] and "varimax"),
        "malformed",
        "the rotation and its name disagree",
    )
    turn = [([int(i == j) for j in range(size)], 1) for i in range(size)]
    if record["rotation"]:
        turn = [scaled(vector(row, size)) for row in listed(record["rotation"], size)]
        unit = all(
            dot(a, b) == p * q * (i == j)
            for i, (a, p) in enumerate(turn)
            for j, (b, q) in enumerate(turn[: i + 1])
        )
        require(unit, "not-orthogonal", "the rotation is not orthogonal")
    for (row, q), stated in zip(
        turn, listed(record["rounded_loadings"], size), strict=True
    ):
        near = [value * _GUARD // q for value in row]
        true = (
            Fraction(dot(near, column), _GUARD**2)
            for column in zip(*loadings, strict=True)
        )
        close = all(
            abs(a - b) * _PLACES <= Fraction(3, 4)
            for a, b in zip(true, vector(stated), strict=True)
        )
        require(
            close, "wrong-loading", "a rounded loading is too far from the true one"
        )


def _check_classes(record: Record, table: Table, reduced: Table) -> None:
    classes, lossy = table.two_or_all(), number(record["explained"]) < 1
    twins = {index: group[0] for group in groups(table) for index in group}
    merged = [
        [index + 1 for index in group]
        for group in (groups(reduced) if classes else ())
        if len({classes[index] for index in group}) > 1
        and len({twins[index] for index in group}) > 1
    ]
    require(
        [[*map(count, each)] for each in listed(record["merged"])] == merged,
        "wrong-merged",
        "other rows merge",
    )
    labels = (
        []
        if len(table.classes) < 2
        else table.classes
        if table.positive is None
        else [table.positive]
    )
    for label, each in zip(
        labels, listed(record["separability"], len(labels)), strict=True
    ):
        separable = check_evidence(each["before"], table.against(label))
        require(
            each["label"] == label
            and (each["after"] is not None) == (separable and lossy),
            "malformed",
            "a class",
        )
        if each["after"] is not None:
            check_evidence(each["after"], reduced.against(label))


def check_reduction(
    record: Record, table: Table, findings: Findings
) -> tuple[list[Vector], Table]:
    """Test a reduction. Return its directions u, and the table of the values u·x."""
    require(
        record["method"]
        == ("diagonal" if record["precision"] is None else "principal"),
        "malformed",
        "the method",
    )
    moments = _Moments(record, table)
    findings.verified.append("factor-scores")
    moments.check_columns(record, table.size, findings)
    directions, loadings = _check_factors(record, moments)
    _check_loadings(record, loadings)
    reduced = table.mapped(directions)
    _check_classes(record, table, reduced)
    findings.verified += ["factor-classes"] * bool(record["separability"]) + [
        "rotation"
    ] * bool(record["rotation"])
    findings.unverified += ["leading"] * (record["method"] == "principal") + [
        "varimax"
    ] * bool(record["rotation"])
    return directions, reduced


def check_factors(record: Record, findings: Findings) -> None:
    """Test the factors of a table."""
    check_reduction(record, Table(record["problem"]), findings)
