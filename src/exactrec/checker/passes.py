"""The loop that replays a perceptron run. It is plain enough to be compiled.

Classes count from 0, and a pattern's lead is its own class's score less the best
rival's. Of two classes, the negative one has no weights and scores the threshold.
"""

from operator import mul
from typing import Any, NamedTuple

TIES = 20  # A record lists this many of its ties.


class ReplayMemory(NamedTuple):
    weights: Any  # A row for each vector.
    gathered: Any  # The weights with the corrections of a batch so far.
    scores: Any  # The latest pattern's score for each of several classes.
    needed: Any  # The least lead that is right, for each class.
    moves: Any  # How often each pattern has moved each vector.
    wrong: Any  # The patterns that were wrong in this pass.
    ties: Any  # The first ties, each as pass × patterns + pattern.


def _score(vector: Any, point: Any) -> Any:
    if isinstance(point, list):  # Uncompiled, this is the quicker way.
        return sum(map(mul, vector, point))
    score = 0
    for j in range(len(point)):
        score += vector[j] * point[j]
    return score


def _lead(point: Any, own: int, threshold: int, memory: ReplayMemory) -> Any:
    """A pattern's lead, and the first of its best rivals."""
    weights, scores = memory.weights, memory.scores
    if len(weights) == 1:
        return (1 - 2 * own) * (_score(weights[0], point) - threshold), 1 - own
    top = 1 if own == 0 else 0
    for row in range(len(weights)):
        scores[row] = _score(weights[row], point)
        if row > top and row != own and scores[row] > scores[top]:
            top = row
    return scores[own] - scores[top], top


def _move(vector: Any, change: int, point: Any, reach: Any) -> int:
    """Add a multiple of a point to a vector, and return Σ|w|·reach."""
    size = 0
    for j in range(len(point)):
        vector[j] += change * point[j]
        size += abs(vector[j]) * reach[j]
    return size


def present(table: Any, numbers: Any, memory: ReplayMemory) -> Any:
    """Present patterns until a pass is clean or a limit is met. Return the tally."""
    points, classes, order, reach = table
    rule, (last_pass, last_update), tally = numbers
    step, margin, threshold, batch, restart, violators, all_others = rule
    passes, place, updates, tie_count, mistakes = tally  # Mistakes are of this pass.
    weights, gathered, scores, needed, moves, wrong, ties = memory
    target, size = gathered if batch else weights, 0
    while updates < last_update and size < 2**62:  # See `Replayer._fits_int64`.
        if place == 0:
            if passes == last_pass or (passes and not mistakes):
                break
            passes, mistakes = passes + 1, 0
        # Go on to the next pattern whose lead is within the margin, or to the last.
        while True:
            pattern, place = order[place], place + 1
            point, own = points[pattern], classes[pattern]
            lead, top = _lead(point, own, threshold, memory)
            if lead <= margin or place == len(order):
                break
        if lead == margin:
            ties[min(tie_count, TIES)] = passes * len(order) + pattern
            tie_count += 1
        # At a mistake, the own class gains the point and some rivals lose it.
        if lead < needed[own]:
            for row in range(len(weights)):
                close = violators and scores[own] - scores[row] < needed[own]
                if row in (own, top) or close or all_others:
                    change = step if row == own else -step
                    size = max(size, _move(target[row], change, point, reach))
                    moves[pattern * len(weights) + row] += 1
            wrong[mistakes] = pattern
            mistakes += 1
            updates += 0 if batch else 1
            place = len(order) if restart else place
        if place == len(order):
            place = 0
            if batch and mistakes:  # The corrections of the pass make one update.
                updates += 1
                for row in range(len(weights)):
                    for j in range(len(point)):
                        weights[row][j] = gathered[row][j]
    return passes, place, updates, tie_count, mistakes


LOOP = present, _score, _lead, _move  # The loop, and the functions that it calls.
