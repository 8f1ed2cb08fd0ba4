"""Factor reduction, equations (1) to (6) of the paper, without square roots.

Standardising only scales the columns, so the work is done on the rational covariance matrix C. A method proposes
*directions* u, one at a time, and each is made uncorrelated with the earlier ones exactly (Gram–Schmidt under C).
With unit vectors for directions that is the diagonal method, or pivoted LDLᵀ. With rounded eigenvectors it gives
principal factors.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, isqrt, log10, sqrt

import numpy as np
from flint import fmpq, fmpz, fmpz_mat
from sympy import Rational

from exactrec import limits, progress
from exactrec.errors import InputError
from exactrec.exact.integers import from_flint, solved, to_flint
from exactrec.exact.matrix import Integers, Matrix, integers
from exactrec.exact.numbers import Vector, dot, over_common_denominator
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors.moments import Moments, exact_product
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.result import (
    PLACES,
    Evidence,
    Factor,
    Factors,
    Reduction,
    Separability,
)
from exactrec.subjects.factors.rotation import varimax
from exactrec.subjects.linear.classes import class_codes, first_twins, mixed_groups
from exactrec.subjects.separation.method import separate

_GUARD = 10**30  # parts to which a square root is taken before the last rounding


def _fraction(value: fmpq) -> Rational:
    """flint has reduced the fraction, far sooner than Python would."""
    return Rational.from_coprime_ints(int(value.p), int(value.q))


def _fractions(numerators: Iterable[int | fmpz], denominator: int) -> Vector:
    bottom = fmpz(denominator)
    return tuple(_fraction(fmpq(top, bottom)) for top in numerators)


def _in_flint(value: Rational) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def _total(values: Sequence[fmpq]) -> fmpq:
    """A sum by halves, so that few of the terms meet a long denominator."""
    return values[0] if len(values) == 1 else _total(values[::2]) + _total(values[1::2])


class _Orthogonaliser:
    """Turns directions, given as integers over `unit`, into factors."""

    def __init__(self, moments: Moments, unit: int) -> None:
        self._moments, self._unit = moments, unit
        self._scatter = to_flint(moments.scatter)
        width = len(moments.means)
        self._directions = np.zeros((0, width), dtype=object)
        self._images = np.zeros(
            (0, width), dtype=object
        )  # each direction times the scatter matrix
        self._gram = np.zeros((0, 0), dtype=object)
        self._unexplained = {j: fmpq(1) for j in moments.varying}
        """The part of each feature's variance that the factors leave, once those `_pending` are taken off."""
        self._pending: list[tuple[list[fmpz], int]] = []

    def add(self, direction: Integers) -> Factor | None:
        """The next factor, or None if the earlier scores determine this direction's."""
        moments, unit = self._moments, self._unit
        image = from_flint(to_flint(direction[None, :]) * self._scatter)[0]
        directions, images = (
            np.vstack([self._directions, direction]),
            np.vstack([self._images, image]),
        )
        inner = directions @ image
        earlier, scale = solved(self._gram, -inner[:-1, None])
        mixing = [*earlier[:, 0], scale]
        if not (spread := inner @ np.array(mixing, dtype=object)):
            return None
        if log10(scale) * len(direction) * len(mixing) > limits.FACTOR_DIGITS:
            raise InputError(
                f"from factor {len(mixing)} on, the exact weights pass {limits.FACTOR_DIGITS:,} digits in all: "
                "ask for fewer with --factors or --variance"
            )
        self._directions, self._images = directions, images
        self._gram = np.block([[self._gram, inner[:-1, None]], [inner[None, :]]])
        weights, covariances = (
            (fmpz_mat([mixing]) * to_flint(rows)).entries()
            for rows in (directions, images)
        )
        self._pending.append((covariances, scale * spread))
        return Factor(
            direction=tuple(Rational(value, unit) for value in direction),
            mixing=_fractions(mixing[:-1], scale),
            weights=_fractions(weights, scale * unit),
            variance=_fraction(fmpq(spread, scale * unit**2 * moments.denominator)),
            covariances=_fractions(covariances, scale * unit * moments.denominator),
            share=_fraction(
                _total(self._parts(covariances))
                / (scale * spread * len(moments.varying))
            ),
        )

    def _parts(self, covariances: list[fmpz]) -> list[fmpq]:
        """The part of each varying feature's variance that a factor explains, times a number of the factor's."""
        return [
            fmpq(covariances[j] ** 2, self._moments.scatter[j, j])
            for j in self._moments.varying
        ]

    def _least_explained(self) -> int | None:
        left = self._unexplained
        while self._pending:
            covariances, divisor = self._pending.pop(0)
            for j, part in zip(left, self._parts(covariances), strict=True):
                left[j] -= part / divisor
        return column if left[column := max(left, key=left.__getitem__)] else None

    def pivots(self) -> Iterator[Factor]:
        """The diagonal method: take the feature that is least explained so far, the first of equals."""
        while (column := self._least_explained()) is not None:
            direction = np.zeros(len(self._moments.means), dtype=object)
            direction[column] = self._unit
            yield from filter(None, [self.add(direction)])


def _principal(moments: Moments) -> Iterator[Factor]:
    """R's eigenvectors, each entry divided by its feature's deviation and rounded to a decimal.

    Where floats cannot tell the last eigenvalues from 0, pivots make up the number.
    """
    variances = [moments.variances[j] for j in moments.varying]
    places = [
        PLACES + ceil((log10(each.numerator) - log10(each.denominator)) / 2)
        for each in variances
    ]
    finest = max(0, *places)
    grids = np.array(
        [
            sqrt(Rational(100) ** p / variance)
            for p, variance in zip(places, variances, strict=True)
        ]
    )
    paddings = np.array([10 ** (finest - p) for p in places], dtype=object)
    basis = _Orthogonaliser(moments, 10**finest)
    values, vectors = np.linalg.eigh(moments.correlations())
    for index in np.argsort(-values, kind="stable"):
        vector = vectors[:, index]
        vector = vector * np.sign(vector[np.abs(vector).round(PLACES).argmax()])
        direction = np.zeros(len(moments.means), dtype=object)
        direction[moments.varying] = (
            np.rint(vector * grids).astype(np.int64).astype(object) * paddings
        )
        yield from filter(None, [basis.add(direction)])
    yield from basis.pivots()


def _precision(found: Sequence[Factor], moments: Moments) -> int:
    """The greatest p with ‖R·v − λ·v‖ ≤ 10^−p for every factor. That squared is λ·(‖its loadings‖² − λ)."""
    variances, divisor = over_common_denominator(moments.variances)
    worst = fmpq(0)
    for factor in found:
        weights, scale = over_common_denominator(factor.weights)
        length = sum(fmpz(w) ** 2 * d for w, d in zip(weights, variances, strict=True))
        quotient = _in_flint(factor.variance) / fmpq(length, scale**2 * divisor)
        worst = max(
            worst,
            quotient * (_in_flint(factor.share) * len(moments.varying) - quotient),
        )
    return next((p for p in range(PLACES, 0, -1) if worst * 100**p <= 1), 0)


def over_root(top: Rational, square: Rational) -> int:
    """top/√square in units of 1/`_GUARD`, rounded towards 0. It is 0 if `square` is."""
    if not square:
        return 0
    above, below = fmpz(top.numerator * _GUARD) ** 2, fmpz(top.denominator) ** 2
    size = isqrt(int(above * square.denominator // (below * square.numerator)))
    return size if top > 0 else -size


def _rounded(guarded: Integers, rotation: Sequence[Vector] | None) -> Matrix:
    """Rows of values of the factors, in units of 1/`_GUARD`, rotated and rounded to `PLACES` decimals."""
    step = _GUARD // 10**PLACES
    if rotation is not None:
        near = np.array(
            [[t.numerator * _GUARD // t.denominator for t in row] for row in rotation],
            dtype=object,
        )
        guarded, step = exact_product(guarded, near.T).astype(object), step * _GUARD
    return Matrix(
        integers((2 * guarded + step) // (2 * step)), np.full(len(guarded), 10**PLACES)
    )


def _mapped(points: Matrix, columns: Sequence[Vector]) -> Matrix:
    """Each point's scalar product with each of the columns."""
    numerators, scale = Matrix.of(columns).common()
    denominators = integers(points.denominators.astype(object) * scale)
    return Matrix(
        integers(exact_product(points.numerators, numerators.T)), denominators
    )


def inputs(found: Sequence[Factor], points: Matrix) -> Matrix:
    """u·x for each direction u. These short numbers and the scores are affine functions of each other."""
    return _mapped(points, [factor.direction for factor in found])


def _score_columns(
    reduction: Reduction, points: Matrix
) -> Iterator[tuple[Integers, Integers]]:
    """Each factor's scores, as numerators and denominators."""
    means, divisor = over_common_denominator(reduction.means)
    denominators = points.denominators.astype(object)
    cleared = [over_common_denominator(factor.weights) for factor in reduction.factors]
    weights = np.array([row for row, _ in cleared], dtype=object)
    totals = exact_product(weights, points.numerators.T).astype(object)
    for row, shift, (_, scale) in zip(
        totals, weights @ np.array(means, dtype=object), cleared, strict=True
    ):
        yield row * divisor - denominators * shift, denominators * (scale * divisor)


def scores(reduction: Reduction, points: Matrix) -> list[Vector]:
    """The exact scores g of any rows, before rotation."""
    return list(
        zip(
            *(map(Rational, *column) for column in _score_columns(reduction, points)),
            strict=True,
        )
    )


def rounded_scores(reduction: Reduction, points: Matrix) -> Matrix:
    """Table (6): the factors f of any rows, of variance 1 and rotated if asked, rounded to `PLACES` decimals."""
    columns = []
    for factor, (tops, bottoms) in zip(
        reduction.factors, _score_columns(reduction, points), strict=True
    ):
        # A power of two near the deviation keeps the root's relative error small at any scale.
        variance = Rational(factor.variance)
        near = Rational(2) ** (
            (variance.numerator.bit_length() - variance.denominator.bit_length()) // 2
        )
        columns.append(
            tops
            * (over_root(near, variance) * near.denominator)
            // (bottoms * near.numerator)
        )
    return _rounded(np.array(columns, dtype=object).T, reduction.rotation)


def on_factors(reduction: Reduction, plane: Vector) -> tuple[Rational, Vector, Vector]:
    """A function of the factors, given in the features: its constant, and its coefficients on g and, rounded, on f."""
    exact = tuple(
        dot(plane[1:], factor.covariances) / factor.variance
        for factor in reduction.factors
    )
    guarded = [
        over_root(b * f.variance, f.variance)
        for b, f in zip(exact, reduction.factors, strict=True)
    ]
    return (
        plane[0] + dot(plane[1:], reduction.means),
        exact,
        _rounded(np.array([guarded], object), reduction.rotation)[0],
    )


def _evidence(data: Dataset) -> Evidence:
    found = separate(data)
    return Evidence(
        found.status,
        found.weights,
        found.point,
        found.positive_weights,
        found.negative_weights,
    )


def _separability(data: Dataset, reduced: Matrix | None) -> Iterator[Separability]:
    for label in data.classes if data.positive is None else [data.positive]:
        whole = replace(data, positive=label)
        before, after = _evidence(whole), None
        if reduced is not None and before.status == "separable":
            after = _evidence(
                replace(whole, features=("u",) * reduced.width, points=reduced)
            )
        yield Separability(label, before, after)


def _merged(data: Dataset, reduced: Matrix) -> Iterator[tuple[int, ...]]:
    for group in mixed_groups(first_twins(reduced), class_codes(data)):
        if first_twins(data.points.take(group)).any():
            yield tuple(row + 1 for row in group)


def reduce(data: Dataset, asked: FactorOptions) -> Reduction:
    """Find the factors, and what the reduction does to the classes if there are any."""
    if asked.factors is not None and asked.factors > data.points.width:
        raise InputError(
            f"--factors: {asked.factors} is more than the number of features, {data.points.width}"
        )
    moments = Moments(data.points)
    if not moments.varying:
        raise InputError("every feature is constant, so there is no factor to find")
    independent, dependent = moments.dependences()
    found: list[Factor] = []
    explained = Rational(0)
    for factor in (
        _principal(moments)
        if asked.method != "diagonal"
        else _Orthogonaliser(moments, 1).pivots()
    ):
        found.append(factor)
        explained += factor.share
        progress.tell("factors", len(found), asked.factors)
        if len(found) == asked.factors or explained >= (asked.share or 1):
            break
    loadings = np.array(
        [
            [over_root(f.covariances[j], f.variance * d) for f in found]
            for j, d in enumerate(moments.variances)
        ],
        dtype=object,
    )
    rotation = (
        varimax((loadings.T / _GUARD).astype(np.float64)) if asked.rotate else None
    )
    labelled = len(data.classes) > 1
    reduced = inputs(found, data.points) if labelled and explained < 1 else None
    return Reduction(
        method=asked.method or "principal",
        asked_factors=asked.factors,
        asked_share=asked.share,
        rank=len(independent),
        explained=explained,
        precision=_precision(found, moments) if asked.method != "diagonal" else None,
        rounded_loadings=tuple(zip(*_rounded(loadings, rotation), strict=True)),
        rotate=asked.rotate,
        rotation=rotation,
        constant=tuple(
            j + 1 for j, variance in enumerate(moments.variances) if not variance
        ),
        dependent=tuple(dependent),
        merged=() if reduced is None else tuple(_merged(data, reduced)),
        separability=tuple(_separability(data, reduced)) if labelled else (),
        means=moments.means,
        variances=moments.variances,
        factors=tuple(found),
    )


def factors(data: Dataset, asked: FactorOptions) -> Factors:
    """The reduction of a table, as a result."""
    return Factors(**vars(reduce(data, asked)), problem=data)
