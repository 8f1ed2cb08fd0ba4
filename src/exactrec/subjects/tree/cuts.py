"""The planes that floats propose for one node of the compact tree.

The candidate directions are the single features and those of soft-margin classifiers.
As in CART, each gets the threshold that leaves the least entropy, and the best is then
improved by random turns. Points are standardised, and a plane is (c₀, c).
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exactrec.exact.matrix import Floats, Integers

Mask = NDArray[np.bool_]

_PENALTIES = 10.0 ** np.arange(1, -9, -1)
_NEWTON_STEPS = 12
# Entropy charged for each fitted coefficient, so a plane must clearly beat one feature.
_CHARGE = 4
_GAP = 1e-9  # Scores this close may be in either order.


@dataclass
class Effort:
    """The search's budget. It counts operations, so no result depends on the clock."""

    left: float  # In nominal microseconds.

    def spend(self, calls: int, products: float) -> None:
        """Pay for some calls of numpy, and for the multiplications in them."""
        self.left -= 4 * calls + products / 2_000


def _newton(
    rows: Floats, costs: Floats, penalty: float, plane: Floats, effort: Effort
) -> Floats:
    """Minimise Σ cost·max(0, 1 − row·plane)² + penalty·‖c‖² by Newton's method."""
    ridge = np.diag([1e-6, *np.ones(len(plane) - 1)])  # The constant is all but free.

    def loss(plane: Floats) -> float:
        shortfalls = np.maximum(1 - rows @ plane, 0)
        return float(costs @ shortfalls**2 + penalty * plane[1:] @ plane[1:])

    for _ in range(_NEWTON_STEPS):
        # While the same points are inside the margin, this is a ridge regression.
        inside = rows @ plane < 1
        weighted = rows[inside].T * costs[inside]
        effort.spend(14, 3 * rows.size + (weighted.size + ridge.size) * len(plane) / 4)
        hessian = weighted @ rows[inside] + penalty * ridge
        target = np.linalg.solve(hessian, weighted.sum(axis=1))
        if ((rows @ target < 1) == inside).all():
            return np.asarray(target)
        # Others have come inside, so go only as far as lowers the loss.
        now = loss(plane)
        trials = (plane + (target - plane) / 3**shortening for shortening in range(6))
        plane = next((trial for trial in trials if loss(trial) < now), plane)
    return plane


def _soft_margins(
    points: Floats, yes: Mask, effort: Effort, tilt: float = 1, most: int = 10
) -> Iterator[Floats]:
    """The directions of a soft-margin classifier, under ever smaller penalties.

    A mistake on `yes` costs `tilt` times as much as one on the rest.
    """
    centred = np.column_stack([np.ones(len(points)), points - points.mean(axis=0)])
    rows = centred * np.where(yes, 1.0, -1.0)[:, None]
    costs = np.where(yes, tilt, 1.0)
    plane = np.zeros(rows.shape[1])
    # Each fit starts from the last. They end once the plane hardly moves, or once the
    # penalty is too small to keep the equations regular.
    with suppress(np.linalg.LinAlgError):
        for penalty in _PENALTIES[:most]:
            before = plane
            plane = _newton(rows, costs, penalty, before, effort)
            yield plane[1:]
            if np.abs(plane - before).max() < 0.02 * np.abs(plane).max():
                return


def _midway(points: Floats, yes: Mask, direction: Floats) -> Floats | None:
    """The plane halfway between two sets, if `yes` lies wholly above the rest."""
    scores = points @ direction
    low, high = scores[~yes].max(), scores[yes].min()
    apart = high - low > _GAP * np.abs(direction).sum()
    return np.r_[-(low + high) / 2, direction] if apart else None


def separating(points: Floats, yes: Mask, effort: Effort) -> Floats | None:
    """The plane of the heaviest penalty that still separates, if any does.

    It heeds more of the points than the widest margin would.
    """
    planes = (_midway(points, yes, d) for d in _soft_margins(points, yes, effort))
    return next((plane for plane in planes if plane is not None), None)


def _best_thresholds(
    points: Floats, codes: Integers, directions: Floats, effort: Effort
) -> tuple[Floats, Floats]:
    """For each direction, the least entropy that a threshold leaves, and that plane."""
    # Sort the points along each direction. A threshold lies between two neighbours.
    lengths = np.linalg.norm(directions, axis=1, keepdims=True)
    directions = directions / (lengths + 1e-300)
    scores = directions @ points.T
    order = scores.argsort(axis=1)
    scores = np.take_along_axis(scores, order, axis=1)
    ranked = codes[order[:, :-1]]

    # A side with n points, of which nₖ are of class k, has n·ln n − Σ nₖ·ln nₖ.
    counts = np.arange(len(points) + 1)
    n_log_n = counts * np.log(np.maximum(counts, 1))
    entropy = np.tile(n_log_n[1:-1] + n_log_n[-2:0:-1], (len(directions), 1))
    for code, total in zip(*np.unique(codes, return_counts=True), strict=True):
        below = (ranked == code).cumsum(axis=1)
        entropy -= n_log_n[below] + n_log_n[total - below]

    # A threshold needs a gap to lie in. Of equally good ones, the wider gap wins.
    gaps = np.diff(scores, axis=1)
    entropy = np.where(gaps > _GAP, entropy - 1e-6 * np.minimum(gaps, 1), np.inf)
    every, best = np.arange(len(directions)), entropy.argmin(axis=1)
    thresholds = (scores[every, best] + scores[every, best + 1]) / 2
    effort.spend(30, scores.size * (120 + points.shape[1] / 4))
    return entropy[every, best], np.column_stack([-thresholds, directions])


def _least_entropy(
    points: Floats,
    codes: Integers,
    directions: Floats,
    random: Generator,
    effort: Effort,
    noise: float,
) -> Floats | None:
    """The best plane along some directions, of which the single features come first."""
    width = points.shape[1]
    entropy, planes = _best_thresholds(points, codes, directions, effort)
    entropy[width:] += _CHARGE * width
    best = (entropy * (1 + noise * random.random(len(entropy)))).argmin()
    least, plane = entropy[best], planes[best]
    # In a few dimensions, ever smaller random turns of the winner often do better.
    if 1 < width <= 8 and len(points) <= 5_000:
        for reach in (1, 0.3, 0.1, 0.03):
            turned = plane[1:] + reach * random.normal(size=(40, width))
            entropy, planes = _best_thresholds(points, codes, turned, effort)
            if entropy.min() < least:
                least, plane = entropy.min(), planes[entropy.argmin()]
    return plane if np.isfinite(least) else None


def cut(
    points: Floats, codes: Integers, random: Generator, effort: Effort, noise: float
) -> Floats | None:
    """A plane that leaves little entropy, or None if floats cannot part the points.

    `noise` lets a worse plane win now and then, so that a second try differs.
    """
    width, classes = points.shape[1], np.unique(codes)
    directions = list(np.eye(width))
    if width == 1:
        return _least_entropy(points, codes, np.eye(1), random, effort, noise)

    # Fit each class against the rest. A plane that cuts a class off wins at once.
    two = len(classes) == 2
    for code in classes[:1] if two else classes:
        yes = codes == code
        for direction in _soft_margins(points, yes, effort):
            plane = _midway(points, yes, direction)
            if plane is not None:
                return plane
            directions.append(direction)
    # Of two classes, favour each in turn, which tends to leave one side pure.
    if two:
        for favour in (20, 1 / 20):
            tilt = favour * (~yes).sum() / yes.sum()
            directions += _soft_margins(points, yes, effort, tilt, most=3)
    return _least_entropy(points, codes, np.array(directions), random, effort, noise)
