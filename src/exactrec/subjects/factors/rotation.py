"""Varimax, found in floats and then replaced by an exactly orthogonal rational matrix.

Kaiser's varimax rotation makes the squared loadings of each factor vary as much as
they can, so that a factor has a few large loadings and many near 0.
"""

from itertools import combinations

import numpy as np

from exactrec.exact.matrix import Floats, Integers
from exactrec.exact.numbers import Vector, divided

_SWEEPS = 500  # The most times that every pair of factors is turned.
_GRID = 10**10  # A reflection's normal is rounded to this many parts.


def _rounds(count: int) -> list[Integers]:
    """Every pair of factors once, in rounds in which no factor is in two pairs."""
    pairs = np.array(list(combinations(range(count), 2)), dtype=int).reshape(-1, 2)
    rounds = pairs.sum(axis=1) % count
    return [pairs[rounds == number].T for number in np.unique(rounds)]


def _varimax(loadings: Floats) -> Floats:
    """Kaiser's method: turn each pair of factors by its best angle until none moves."""
    # Scale each feature's loadings to length 1. An identity matrix is turned along
    # with them, and so becomes the rotation.
    count = len(loadings)
    lengths = np.linalg.norm(loadings, axis=0)
    loaded = lengths > 1e-9
    turned = np.hstack([loadings[:, loaded] / lengths[loaded], np.eye(count)])
    rounds = _rounds(count)
    for _ in range(_SWEEPS):
        largest = 0.0
        for left, right in rounds:
            # Write a pair of loadings as z = a + ib. The best angle is a quarter of
            # the argument of Σz⁴ − (Σz²)²/n.
            pairs = turned[left] + 1j * turned[right]
            squares = pairs[:, :-count] ** 2
            spread = (squares**2).sum(axis=1) - squares.sum(axis=1) ** 2 / loaded.sum()
            angles = np.where(np.abs(spread) > 1e-12, np.angle(spread) / 4, 0)
            pairs *= np.exp(-1j * angles)[:, None]
            turned[left], turned[right] = pairs.real, pairs.imag
            largest = max(largest, np.abs(angles).max())
        if largest < 1e-11:
            break

    # Give each factor's loadings a positive sum, and put the largest factor first.
    rotation = turned[:, -count:]
    rotated = rotation @ loadings
    signs = np.where(rotated.sum(axis=1) < 0, -1, 1)
    order = np.argsort(-(rotated**2).sum(axis=1).round(9), kind="stable")
    return np.asarray((rotation * signs[:, None])[order])


def varimax(loadings: Floats) -> tuple[Vector, ...]:
    """T with TᵀT = I exactly, such that T·loadings is near the varimax solution.

    Householder's method writes the rotation as reflections I − 2·n·nᵀ/(n·n). Rounding
    a normal n leaves a reflection, so the exact product is still orthogonal.
    """
    rest = _varimax(loadings)
    numerators = np.eye(len(rest), dtype=object)
    denominator = 1
    for j in range(len(rest) - 1):
        # In floats, reflect column j of what is left onto its axis.
        normal = np.r_[np.zeros(j), rest[j:, j]]
        normal[j] += np.copysign(1, normal[j])
        rest -= np.outer(normal, 2 * (normal @ rest) / (normal @ normal))
        # In integers, multiply by the reflection with the rounded normal.
        whole = np.rint(normal * _GRID).astype(np.int64).astype(object)
        length = whole @ whole
        numerators = numerators * length - np.outer(2 * (numerators @ whole), whole)
        denominator *= length
    # What is left is diagonal, with entries ±1.
    numerators[:, rest.diagonal() < 0] *= -1
    return tuple(divided(row, denominator) for row in numerators)
