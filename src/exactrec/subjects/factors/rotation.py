"""Varimax, found in floats and then replaced by an exactly orthogonal rational matrix."""

import numpy as np
from sympy import Rational

from exactrec.exact.matrix import Floats
from exactrec.exact.numbers import Vector

_SWEEPS = 500
_GRID = 10**10  # a reflection's normal is rounded to this many parts


def _pairings(count: int) -> list[tuple[list[int], list[int]]]:
    """Rounds of disjoint pairs, in which every two of `count` things meet once."""
    rounds = (
        [(i, (total - i) % count) for i in range(count) if i < (total - i) % count]
        for total in range(count)
    )
    return [([i for i, _ in pairs], [j for _, j in pairs]) for pairs in rounds if pairs]


def _varimax(loadings: Floats) -> Floats:
    """Kaiser's method: scale each feature's loadings to length 1, then turn pairs of factors by their best angle."""
    count = len(loadings)
    lengths = np.linalg.norm(loadings, axis=0)
    turned = np.hstack(
        [loadings[:, lengths > 1e-9] / lengths[lengths > 1e-9], np.eye(count)]
    )
    rounds = _pairings(count)
    for _ in range(_SWEEPS):
        largest = 0.0
        for left, right in rounds:
            pairs = turned[left] + 1j * turned[right]
            squares = pairs[:, :-count] ** 2
            spread = (squares**2).sum(axis=1) - squares.sum(
                axis=1
            ) ** 2 / squares.shape[1]
            angles = np.where(np.abs(spread) > 1e-12, np.angle(spread) / 4, 0)
            pairs *= np.exp(-1j * angles)[:, None]
            turned[left], turned[right] = pairs.real, pairs.imag
            largest = max(largest, np.abs(angles).max())
        if largest < 1e-11:
            break
    rotation = turned[:, -count:]
    rotated = rotation @ loadings
    rotation = rotation * np.where(rotated.sum(axis=1) < 0, -1, 1)[:, None]
    return np.asarray(
        rotation[np.argsort(-(rotated**2).sum(axis=1).round(9), kind="stable")]
    )


def _rationalised(rotation: Floats) -> tuple[Vector, ...]:
    """Write the matrix as reflections, round their normals, and multiply them exactly: each stays a reflection."""
    count = len(rotation)
    rest, numerators, denominator = (
        rotation.copy(),
        np.eye(count, dtype=np.int64).astype(object),
        1,
    )
    for j in range(count - 1):
        normal = np.r_[np.zeros(j), rest[j:, j]]
        normal[j] += np.copysign(1, normal[j])
        rest -= np.outer(normal, 2 * (normal @ rest) / (normal @ normal))
        whole = np.rint(normal * _GRID).astype(np.int64).astype(object)
        whole //= np.gcd.reduce(whole)
        length = whole @ whole
        numerators = numerators * length - np.outer(2 * (numerators @ whole), whole)
        denominator *= length
    numerators[:, rest.diagonal() < 0] *= -1
    return tuple(
        tuple(Rational(value, denominator) for value in row) for row in numerators
    )


def varimax(loadings: Floats) -> tuple[Vector, ...]:
    """T with TᵀT = I exactly, such that T·loadings is near the varimax solution, its largest factor first."""
    return _rationalised(_varimax(loadings))
