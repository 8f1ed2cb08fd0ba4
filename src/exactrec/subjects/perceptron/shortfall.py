"""A search in floats for the weights of several classes. It only makes proposals.

A pattern's lead over a rival is its own class's score less the rival's. Newton's
method minimises the sum of the squares by which leads fall short of 1. If the least
sum is not 0, the shortfalls there are multipliers under which Kesler's rows cancel, so
the conditions that fall short are in conflict. Those rows are never formed.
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
    """Newton's step, slightly damped."""
    classes, width = shortfalls.shape[1], points.shape[1]
    # A shortfall pulls the own class's weights towards the point, and the rival's away.
    pulls = -shortfalls
    pulls[np.arange(len(points)), codes] = shortfalls.sum(axis=1)
    # The Hessian has a block for each two classes, and its rows of blocks add up to 0.
    blocks = np.zeros((classes, classes, width, width))
    for code in range(classes):
        own, short = points[codes == code], shortfalls[codes == code] > 0
        blocks[code] = -(short.T[:, None, :] * own.T) @ own
    blocks += blocks.transpose(1, 0, 2, 3)
    blocks[np.diag_indices(classes)] = _NOISE * np.eye(width) - blocks.sum(axis=1)
    hessian = blocks.transpose(0, 2, 1, 3).reshape(classes * width, classes * width)
    step = np.linalg.solve(hessian, (pulls.T @ points).ravel())
    return np.asarray(step, np.float64).reshape(classes, width)


def _step_length(gaps: Floats, gains: Floats) -> float:
    """Nearly the t that minimises Σ max(0, gap − t·gain)², by Newton's method too."""
    length = 1.0
    for _ in range(20):
        short = gaps > length * gains
        curvature = gains[short] @ gains[short]
        better = float(gaps[short] @ gains[short] / curvature) if curvature else length
        if better == length:
            break
        length = better
    return length


def _loss(gaps: Floats) -> float:
    return float(np.square(np.maximum(gaps, 0)).sum())


def least_shortfall(
    points: Floats, codes: Integers, rivals: Flags
) -> tuple[Floats, Flags]:
    """Weights for each class, at most 1 in size, and the leads that fall short."""
    # Change to orthonormal columns, so that the features' scales do not matter.
    scales = np.maximum(np.abs(points).max(axis=0), 1e-100)
    whitened, sizes, axes = np.linalg.svd(points / scales, full_matrices=False)
    kept = sizes > 1e-13 * sizes[0]
    whitened = whitened[:, kept]
    weights = np.zeros((rivals.shape[1], whitened.shape[1]))
    gaps = rivals.astype(np.float64)  # 1 less each lead.
    for done in range(_STEPS):
        progress.tell("steps", done)
        step = _newton(whitened, codes, np.maximum(gaps, 0))
        gains = leads(whitened @ step.T, codes)
        length = _step_length(gaps.ravel(), gains.ravel())
        loss_before = _loss(gaps)
        weights += length * step
        gaps -= length * gains
        # Stop once every lead is clearly positive, or the loss no longer falls.
        falling = _loss(gaps) < loss_before * (1 - 1e-12)
        if gaps.max() < 0.9 or not falling:
            break
    # Change back to the features.
    weights = weights @ (axes[kept] / sizes[kept, None] / scales)
    return weights / (np.abs(weights).max() or 1), gaps > _NOISE
