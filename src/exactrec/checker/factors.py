"""Checks `factors` against the table's covariance matrix C, worked out afresh.

Scores a·x and b·x have the covariance a·C·b, so C settles all that is said of them.
"""

from collections import defaultdict
from fractions import Fraction
from math import gcd, isqrt, lcm
from operator import mul, sub

from exactrec.checker import examine, records
from exactrec.checker.points import Table, common_denominator
from exactrec.checker.records import Record, count, dot, listed, number, require, vector

Rows = list[list[int]]
_PRIMES = (1_073_741_789, 2**61 - 1, 2**127 - 1)
_GUARD = 10**20  # Loadings hold square roots, so they are taken to this many parts.


def _same(stated: object, numerators: list[int], denominator: int) -> bool:
    pairs = zip(vector(stated), numerators, strict=True)
    return all(a.numerator * denominator == b * a.denominator for a, b in pairs)


def _covariances(record: Record, table: Table) -> tuple[Rows, int]:
    """C as whole numbers over a unit: n²·cov(x, y) = n·Σxy − Σx·Σy."""
    n, every = table.size, range(table.width)
    scale = common_denominator(table.denominators, n * table.width)
    multiples = [scale // common for common in table.denominators]
    x = [list(map(mul, own, multiples)) for own in zip(*table.numerators, strict=True)]
    s, unit = list(map(sum, x)), (n * scale) ** 2  # s[i] is the sum of column x[i].
    lower = [[n * dot(x[i], x[j]) - s[i] * s[j] for j in range(i + 1)] for i in every]
    scatter = [lower[i] + [row[i] for row in lower[i + 1 :]] for i in every]
    right = _same(record["variances"], [scatter[j][j] for j in every], unit)
    right &= _same(record["means"], s, n * scale)
    require(right, "wrong-moments", "a mean or a variance is misstated")
    return scatter, unit


def _regular(rows: Rows, prime: int) -> bool:
    """If elimination modulo a prime meets no pivot of 0, the determinant is not 0."""
    while rows and rows[0][0] % prime:
        inverse = pow(rows[0][0], -1, prime)
        top = [entry * inverse % prime for entry in rows[0][1:]]
        rows = [
            [(a - first * b) % prime for a, b in zip(rest, top, strict=True)]
            for first, *rest in rows[1:]
        ]
    return not rows


def _check_rank(
    record: Record, scatter: Rows, size: int, findings: records.Findings
) -> None:
    """A combination of the columns is constant exactly when C annuls it."""
    constant = [j + 1 for j, row in enumerate(scatter) if not row[j]]
    others = constant + [count(d["column"]) for d in listed(record["dependent"])]
    free = [j for j in range(len(scatter)) if j + 1 not in others]
    right = len(free) == count(record["rank"]) == len(scatter) - len(others)
    right &= list(map(count, record["constant"])) == constant
    require(right, "wrong-rank", "the columns are miscounted")
    for dependence in record["dependent"]:
        column = dependence["column"] - 1
        earlier = [j for j in free if j < column]
        right = len(earlier) == size - 1  # The centred rows span no more than that.
        if dependence["coefficients"] is not None:
            terms, q = records.cleared(vector(dependence["coefficients"], len(earlier)))
            made = [dot(terms, (row[j] for j in earlier)) for row in scatter]
            right = made == [q * entry for entry in scatter[column]]
        require(right, "wrong-dependence", f"column {column + 1} is not so determined")
    if len(free) > 300:  # The elimination would take too long.
        findings.unverified.append("rank")
        return
    minor = [[scatter[i][j] for j in free] for i in free]
    right = any(_regular(minor, prime) for prime in _PRIMES)
    require(right, "wrong-rank", "the other columns are dependent")
    findings.verified.append("rank")


def _check_scores(factors: list[Record], scatter: Rows, unit: int) -> tuple[Rows, int]:
    """Test each score's weights and moments. Return the directions over one scale."""
    given = [vector(factor["direction"], len(scatter)) for factor in factors]
    scale = lcm(*(entry.denominator for u in given for entry in u))
    directions = [[int(entry * scale) for entry in u] for u in given]
    images = [[dot(row, u) for row in scatter] for u in directions]
    for k, factor in enumerate(factors):
        # A product with `mixing` ends with it, and so leaves out the later directions.
        mixing, q = records.cleared([*vector(factor["mixing"], k), Fraction(1)])
        weights = [dot(mixing, column) for column in zip(*directions, strict=True)]
        right = _same(factor["weights"], weights, q * scale)
        require(right, "wrong-weights", f"factor {k + 1} has other weights")
        image = [dot(mixing, column) for column in zip(*images, strict=True)]
        inner = [dot(image, u) for u in directions[: k + 1]]
        right = _same(factor["covariances"], image, q * scale * unit)
        variance = dot(inner, mixing)
        right &= _same([factor["variance"]], [variance], (q * scale) ** 2 * unit)
        require(right and variance, "wrong-covariance", f"factor {k + 1} is misstated")
        # The earlier scores are combinations of the earlier directions.
        require(not any(inner[:k]), "correlated", f"factor {k + 1} is correlated")
    return directions, scale


def _check_shares(record: Record) -> Rows:
    """Test each factor's share, and that the method gives it. Return the loadings."""
    variances = vector(record["variances"])
    explained = {j: Fraction(0) for j, variance in enumerate(variances) if variance}
    loadings = []
    for k, factor in enumerate(record["factors"], 1):
        # The squared loading on feature j is squares[j]/divisor.
        image, q = records.cleared(vector(factor["covariances"]))
        squares = [image[j] ** 2 / (v or Fraction(1)) for j, v in enumerate(variances)]
        variance = number(factor["variance"])
        divisor = variance * q**2
        length = number(factor["share"]) * len(explained)
        require(length * divisor == sum(squares), "wrong-share", f"share {k} is false")
        if record["method"] == "diagonal":
            pivot = min(explained, key=explained.__getitem__)
            unit = [j == pivot for j in range(len(variances))]
            right = vector(factor["direction"]) == unit
            require(right, "wrong-pivot", f"factor {k} is not the least explained")
            explained = {j: explained[j] + squares[j] / divisor for j in explained}
        elif count(record["precision"], 0, 12):
            # With the Rayleigh quotient as λ, ‖R·v − λ·v‖² = λ·(Σ loading² − λ).
            w, q = records.cleared(vector(factor["weights"]))
            quotient = variance * q**2 / dot(variances, map(mul, w, w))
            near = quotient * (length - quotient) * 100 ** record["precision"] <= 1
            require(near, "not-principal", f"factor {k} is far from an eigenvector")
        sizes = [isqrt(square * _GUARD**2 // divisor) for square in squares]
        loadings.append([s if image[j] > 0 else -s for j, s in enumerate(sizes)])
    return loadings


def _check_count(record: Record) -> None:
    shares = [number(factor["share"]) for factor in record["factors"]]
    total = number(record["explained"])
    require(shares and total == sum(shares), "wrong-share", "the total is misstated")
    if record["asked_share"] is None:
        right = len(shares) == min(count(record["asked_factors"], 1), record["rank"])
    else:
        right = total - shares[-1] < number(record["asked_share"]) <= total
        right &= record["asked_factors"] is None
    require(right, "wrong-count", "the factors are not as many as were asked for")


def _check_loadings(record: Record, loadings: Rows) -> None:
    """The rotation is orthogonal, and turns the true loadings into the rounded ones."""
    size, every = len(loadings), range(len(loadings))
    identity = [[Fraction(i == j) for j in every] for i in every]
    rotation = listed(record["rotation"] or identity, size)
    turn = [records.cleared(vector(row, size)) for row in rotation]
    for i, (row, q) in enumerate(turn):
        right = [dot(row, other) for other, _ in turn[: i + 1]] == [0] * i + [q * q]
        require(right, "not-orthogonal", "the rotation is not orthogonal")
    for (row, q), stated in zip(turn, listed(record["rounded_loadings"]), strict=True):
        # The guard's error is far below the quarter of a last place that is left over.
        near = [entry * _GUARD // q for entry in row]
        true = [Fraction(dot(near, a), _GUARD**2) for a in zip(*loadings, strict=True)]
        error = max(map(abs, map(sub, vector(stated, len(true)), true))) * 10**12
        require(error <= Fraction(3, 4), "wrong-loading", "a loading is misstated")


def _check_classes(record: Record, table: Table, directions: Rows, scale: int) -> None:
    """Test what is lost in the values u·x, which hold just what the scores hold."""
    tops = [[dot(u, x) for u in directions] for x in table.numerators]
    bottoms = [common * scale for common in table.denominators]
    groups = defaultdict(list)  # The patterns at each reduced point, in lowest terms.
    for p in range(len(table.labels)):
        divisor = gcd(bottoms[p], *tops[p])
        groups[tuple(x // divisor for x in (bottoms[p], *tops[p]))].append(p)
    sides = [c if table.positive in (None, c) else None for c in table.labels]
    mixed = [own for own in groups.values() if len({sides[p] for p in own}) > 1]
    merged = [own for own in mixed if len({tuple(table.point(p)) for p in own}) > 1]
    stated = [[count(row) - 1 for row in own] for own in listed(record["merged"])]
    require(stated == merged, "wrong-merged", "other rows merge")

    whole = record["problem"] | {"points": (table.numerators, table.denominators)}
    reduced = whole | {"points": (tops, bottoms), "features": ["u"] * len(directions)}
    labels = table.classes if table.positive is None else [table.positive]
    labels = labels if len(table.classes) > 1 else []
    for label, found in zip(labels, listed(record["separability"]), strict=True):
        require(found["label"] == label, "malformed", "it is about another class")
        _check_evidence(found["before"], whole | {"positive": label})
        if found["before"]["status"] == "separable" and number(record["explained"]) < 1:
            _check_evidence(found["after"], reduced | {"positive": label})
        else:
            require(found["after"] is None, "malformed", "no loss can occur here")


def _check_evidence(evidence: Record, problem: Record) -> None:
    """Evidence is a result of `separate`, less its problem."""
    rest = {"format": 1, "kind": "separate", "margin": None, "problem": problem}
    examine(evidence | rest, records.Findings())


def check_factors(record: Record, findings: records.Findings) -> None:
    """Test the factors of a table."""
    table = Table(record["problem"])
    method = "diagonal" if record["precision"] is None else "principal"
    named = record["rotate"] == (record["rotation"] and "varimax")
    require(named and record["method"] == method, "malformed", "a method is misnamed")
    scatter, unit = _covariances(record, table)
    findings.verified.append("factor-scores")
    _check_rank(record, scatter, table.size, findings)
    directions, scale = _check_scores(listed(record["factors"]), scatter, unit)
    _check_loadings(record, _check_shares(record))
    _check_count(record)
    _check_classes(record, table, directions, scale)
    if record["separability"]:
        findings.verified.append("factor-classes")
    if method == "principal":
        findings.unverified.append("leading")
    if record["rotation"]:
        findings.verified.append("rotation")
        findings.unverified.append("varimax")
