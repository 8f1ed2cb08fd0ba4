"""A floating-point search for the weights of several classes. Nothing that it finds is believed until tested exactly.

A pattern's lead over a rival is its own class's score less the rival's. Newton's method minimises the sum of the
squares by which leads fall short of 1. If the least sum is not 0, the shortfalls there are multipliers under which
Kesler's rows cancel, so the conditions that fall short are in conflict. Those rows are never formed.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactrec import progress
from exactrec.exact.matrix import Floats, Integers

Flags: TypeAlias = NDArray[np.bool_]

_STEPS = 1_000
_NOISE = 1e-9


def leads(scores: NDArray[Any], codes: Integers) -> NDArray[Any]:
    """Each pattern's lead over each class."""
    return np.asarray(scores[np.arange(len(scores)), codes, None] - scores)


def _newton(points: Floats, codes: Integers, shortfalls: Floats) -> Floats:
    """Newton's step, slightly damped. The Hessian has a block for each two classes."""
    count, width = shortfalls.shape[1], points.shape[1]
    pulls, curvature = -shortfalls, np.zeros((count, count, width, width))
    pulls[np.arange(len(points)), codes] = shortfalls.sum(axis=1)
    for code in range(count):
        own, short = points[codes == code], shortfalls[codes == code] > 0
        curvature[code] = -(short.T[:, None, :] * own.T) @ own
    curvature += curvature.transpose(1, 0, 2, 3)
    curvature[np.diag_indices(count)] = _NOISE * np.eye(width) - curvature.sum(axis=1)
    square = curvature.transpose(0, 2, 1, 3).reshape(count * width, count * width)
    return np.asarray(
        np.linalg.solve(square, (pulls.T @ points).ravel()), np.float64
    ).reshape(count, width)


def _length(gaps: Floats, gains: Floats) -> float:
    """The t that minimises Σ max(0, gap − t·gain)², nearly."""
    length = 1.0
    for _ in range(20):
        short = gaps > length * gains
        if not (curvature := gains[short] @ gains[short]):
            break
        length, before = float(gaps[short] @ gains[short] / curvature), length
        if length == before:
            break
    return length


def least_shortfall(
    points: Floats, codes: Integers, rivals: Flags
) -> tuple[Floats, Flags]:
    """A row of weights for each class, none above 1 in size, and which of each pattern's `rivals` it falls short of."""
    scales = np.maximum(np.abs(points).max(axis=0), 1e-100)
    white, sizes, axes = np.linalg.svd(points / scales, full_matrices=False)
    kept = sizes > 1e-13 * sizes[0]
    white, back = white[:, kept], axes[kept] / sizes[kept, None] / scales
    weights, gaps = (
        np.zeros((rivals.shape[1], white.shape[1])),
        rivals.astype(np.float64),
    )
    for done in range(_STEPS):
        progress.tell("steps", done)
        step = _newton(white, codes, np.maximum(gaps, 0))
        gains = leads(white @ step.T, codes)
        length, before = (
            _length(gaps.ravel(), gains.ravel()),
            np.square(np.maximum(gaps, 0)).sum(),
        )
        weights += length * step
        gaps -= length * gains
        if gaps.max() < 0.9 or not np.square(np.maximum(gaps, 0)).sum() < before * (
            1 - 1e-12
        ):
            break
    weights = weights @ back
    return weights / (np.abs(weights).max() or 1), gaps > _NOISE
