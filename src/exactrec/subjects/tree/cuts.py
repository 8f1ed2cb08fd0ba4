"""Planes that floats propose for a node of the compact tree. Points are standardised, and a plane is (c₀, c)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from exactrec.exact.matrix import Floats, Integers

Mask = NDArray[np.bool_]

_PENALTIES = 10.0 ** np.arange(1, -9, -1)
_NEWTON_STEPS = 12
_FITTED = 4  # nats charged for each fitted coefficient, so that one feature wins unless a plane is clearly better
_GAP = 1e-9  # scores this close may be in either order


class Effort:
    """Nominal microseconds left for the search. They count operations, so the search does not depend on the clock."""

    def __init__(self, left: float) -> None:
        self.left = left

    def spend(self, calls: int, products: float) -> None:
        self.left -= 4 * calls + products / 2_000


def soft_margins(
    points: Floats, yes: Mask, effort: Effort, tilt: float = 1, most: int = 10
) -> Iterator[Floats]:
    """The directions that minimise Σ cost·max(0, 1 − y·score)² + penalty·‖c‖², for ever smaller penalties.

    Newton's method ends once the set of points inside the margin stands still. A mistake on `yes` costs `tilt`.
    """
    rows = (
        np.column_stack([np.ones(len(points)), points - points.mean(axis=0)])
        * np.where(yes, 1.0, -1.0)[:, None]
    )
    costs, plane = np.where(yes, tilt, 1.0), np.zeros(rows.shape[1])
    ridge = np.diag([1e-6, *[1.0] * points.shape[1]])

    def loss(plane: Floats, penalty: float) -> float:
        return float(
            costs @ np.maximum(1 - rows @ plane, 0) ** 2
            + penalty * plane[1:] @ plane[1:]
        )

    for penalty in _PENALTIES[:most]:
        before = plane
        for _ in range(_NEWTON_STEPS):
            inside = rows @ plane < 1
            weighted = rows[inside].T * costs[inside]
            effort.spend(
                14, 3 * rows.size + (weighted.size + ridge.size) * len(plane) / 4
            )
            try:
                target = np.linalg.solve(
                    weighted @ rows[inside] + penalty * ridge, weighted.sum(axis=1)
                )
            except np.linalg.LinAlgError:
                return
            if ((rows @ target < 1) == inside).all():
                plane = target
                break
            now = loss(plane, penalty)
            trials = (plane + (target - plane) / 3**halvings for halvings in range(6))
            plane = next(
                (trial for trial in trials if loss(trial, penalty) < now), plane
            )
        yield plane[1:]
        if np.abs(plane - before).max() < 0.02 * np.abs(plane).max():
            return


def midway(points: Floats, yes: Mask, direction: Floats) -> Floats | None:
    """The plane halfway between two sets, if the direction has one wholly above the other."""
    scores = points @ direction
    low, high = scores[~yes].max(), scores[yes].min()
    return (
        np.r_[-(low + high) / 2, direction]
        if high - low > _GAP * np.abs(direction).sum()
        else None
    )


def separating(points: Floats, yes: Mask, effort: Effort) -> Floats | None:
    """The plane of the heaviest penalty that still separates. It heeds more points than the widest margin does."""
    planes = (
        midway(points, yes, direction)
        for direction in soft_margins(points, yes, effort)
    )
    return next((plane for plane in planes if plane is not None), None)


def best_thresholds(
    points: Floats, codes: Integers, directions: Floats, effort: Effort
) -> tuple[Floats, Floats]:
    """For each direction, the least entropy that a threshold along it leaves, and that plane."""
    size = len(points)
    directions = directions / (
        np.linalg.norm(directions, axis=1, keepdims=True) + 1e-300
    )
    scores = directions @ points.T
    order = scores.argsort(axis=1)
    scores, ranked = np.take_along_axis(scores, order, axis=1), codes[order[:, :-1]]
    table = np.arange(size + 1) * np.log(np.maximum(np.arange(size + 1), 1))
    entropy = np.tile(table[1:-1] + table[-2:0:-1], (len(directions), 1))
    for code, total in zip(*np.unique(codes, return_counts=True), strict=True):
        below = (ranked == code).cumsum(axis=1)
        entropy -= table[below] + table[total - below]
    gaps = np.diff(scores, axis=1)
    entropy = np.where(gaps > _GAP, entropy - 1e-6 * np.minimum(gaps, 1), np.inf)
    at, every = entropy.argmin(axis=1), np.arange(len(directions))
    effort.spend(30, scores.size * (120 + points.shape[1] / 4))
    return entropy[every, at], np.column_stack(
        [-(scores[every, at] + scores[every, at + 1]) / 2, directions]
    )


def cut(
    points: Floats,
    codes: Integers,
    random: np.random.Generator,
    effort: Effort,
    noise: float,
) -> Floats | None:
    """A plane that leaves little entropy, or None if floats cannot tell the points apart.

    `noise` lets a worse plane win now and then, so that a second try grows another tree.
    """
    width, present = points.shape[1], np.unique(codes)
    directions = list(np.eye(width))
    for code in present[: 1 if len(present) == 2 else None] if width > 1 else ():
        yes = codes == code
        for direction in soft_margins(points, yes, effort):
            if (plane := midway(points, yes, direction)) is not None:
                return plane
            directions.append(direction)
        for tilt in (20, 1 / 20) if len(present) == 2 else ():
            directions += soft_margins(
                points, yes, effort, tilt * (~yes).sum() / yes.sum(), 3
            )
    entropy, planes = best_thresholds(points, codes, np.array(directions), effort)
    entropy[width:] += _FITTED * width
    best = (entropy * (1 + noise * random.random(len(entropy)))).argmin()
    least, plane = entropy[best], planes[best]
    for reach in (1, 0.3, 0.1, 0.03) if 1 < width <= 8 and len(points) <= 5_000 else ():
        entropy, planes = best_thresholds(
            points, codes, plane[1:] + reach * random.normal(size=(40, width)), effort
        )
        if entropy.min() < least:
            least, plane = entropy.min(), planes[entropy.argmin()]
    return plane if np.isfinite(least) else None
