"""The loop of a long run: the perceptron rule in integers, under every convention.

These are plain functions. numba compiles them while int64 is proved to suffice (see
`fits_int64`), and otherwise they run as they stand, on lists of Python's integers.
Patterns are named by their place in the order of presentation.
"""

from operator import mul
from typing import Any, NamedTuple

MOST_TIES = 20  # The ties that a result lists.
_ROOM = 2**62

GOING, CLEAN, REPEATED = range(3)  # How the latest pass left the run.


class WholeRule(NamedTuple):
    """The conventions, with numbers on the scale of the integer weights."""

    step: int
    margin: int
    threshold: int
    # The least lead that is right for y = +1 or any of several classes, and for y = −1.
    needed: int
    needed_negative: int
    batch: bool
    restart: bool
    violators: bool
    all_others: bool
    watched: bool  # Whether to stop when the weights come back to the mark.


class Memory(NamedTuple):
    """What the loop changes in place. Weights have a row for each vector."""

    weights: Any
    gathered: Any  # The weights with the corrections of a batch so far.
    mark: Any  # The weights after an earlier pass.
    scores: Any  # The latest pattern's score for each of several classes.
    moves: Any  # How often each pattern has moved each vector.
    ties: Any  # The pass and place of the first ties, and in one more row the latest.


class Tally(NamedTuple):
    """Where a run stands."""

    ending: int = GOING
    passes: int = 0  # Those that are complete.
    place: int = 0  # The next pattern of the pass under way.
    mistakes: int = 0  # Those of the pass under way.
    updates: int = 0
    ties: int = 0
    presented: int = 0


def fits_int64(rule: WholeRule, vectors: list[list[int]], reach: list[int]) -> bool:
    """Whether int64 suffices, if no coordinate j exceeds `reach[j]` ≥ 1 in size.

    A vector's *size* is Σ|w|·reach. While that is below 2⁶², so are its weights and
    scores, as the threshold is, and their differences are below 2⁶³. The loop stops
    after the correction that passes the bound, which adds under 2⁶².
    """
    size = max(sum(map(mul, map(abs, vector), reach)) for vector in vectors)
    growth = rule.step * sum(map(mul, reach, reach))
    return bool(max(size, growth, rule.margin, abs(rule.threshold)) < _ROOM)


def _dot(weights: Any, point: Any) -> Any:
    if isinstance(point, list):  # Uncompiled, this is the quicker way.
        return sum(map(mul, weights, point))
    score = 0
    for j in range(len(point)):
        score += weights[j] * point[j]
    return score


def _add(weights: Any, factor: int, point: Any, reach: Any) -> int:
    """Add a multiple of a point to the weights, and return their size."""
    size = 0
    for j in range(len(point)):
        weights[j] += factor * point[j]
        size += abs(weights[j]) * reach[j]
    return size


def _top_rival(scores: Any, own: int) -> int:
    """The first of the other classes with the best score."""
    top = 1 if own == 0 else 0
    for rival in range(1, len(scores)):
        if rival != own and scores[rival] > scores[top]:
            top = rival
    return top


def _next_close(
    points: Any, classes: Any, rule: WholeRule, memory: Memory, first: int
) -> tuple[int, int]:
    """The first place from `first` on whose lead is within the margin, and that lead.

    This is where a long run spends its time. If there is none, the place is the end.
    """
    weights, scores = memory.weights, memory.scores
    if len(weights) == 1:
        vector = weights[0]
        for place in range(first, len(points)):
            lead = classes[place] * (_dot(vector, points[place]) - rule.threshold)
            if lead <= rule.margin:
                return place, lead
    else:
        for place in range(first, len(points)):
            for row in range(len(weights)):
                scores[row] = _dot(weights[row], points[place])
            lead = scores[classes[place]] - scores[_top_rival(scores, classes[place])]
            if lead <= rule.margin:
                return place, lead
    return len(points), 0


def _correct(table: Any, place: int, rule: WholeRule, memory: Memory) -> int:
    """Correct a wrong pattern. Return the greatest size of the vectors that moved."""
    points, classes, reach = table
    point, own = points[place], classes[place]
    target = memory.gathered if rule.batch else memory.weights
    if len(target) == 1:
        memory.moves[place, 0] += 1
        return _add(target[0], own * rule.step, point, reach)
    scores, size = memory.scores, 0
    top = _top_rival(scores, own)
    for row in range(len(target)):
        violator = rule.violators and scores[own] - scores[row] < rule.needed
        lowered = row == top or violator or rule.all_others
        if row == own or lowered:
            memory.moves[place, row] += 1
            factor = rule.step if row == own else -rule.step
            size = max(size, _add(target[row], factor, point, reach))
    return size


def _end_pass(rule: WholeRule, memory: Memory, mistakes: int) -> int:
    """Apply a batch, and say whether the run goes on."""
    if mistakes == 0:
        return CLEAN
    repeated = rule.watched
    for row in range(len(memory.weights)):
        vector = memory.weights[row]
        for j in range(len(vector)):
            if rule.batch:
                vector[j] = memory.gathered[row][j]
            repeated = repeated and vector[j] == memory.mark[row][j]
    return REPEATED if repeated else GOING


def make_passes(
    table: Any, rule: WholeRule, memory: Memory, tally: Tally, last: int
) -> Tally:
    """Go on until the run ends, pass `last` is complete, or int64 may not suffice.

    `table` holds the points, for each its y or the number of its class, and the reach.
    """
    points, classes, _ = table
    ending, passes, place, mistakes, updates, ties, presented = tally
    size = 0
    while ending == GOING and passes < last and size < _ROOM:
        # Skip the patterns that are plainly right.
        first = place
        place, lead = _next_close(points, classes, rule, memory, first)
        presented += place - first + 1
        if place == len(points):
            ending = _end_pass(rule, memory, mistakes)
            updates += min(mistakes, 1) if rule.batch else mistakes
            passes, place, mistakes = passes + 1, 0, 0
            continue
        if lead == rule.margin:
            memory.ties[min(ties, MOST_TIES), 0] = passes + 1
            memory.ties[min(ties, MOST_TIES), 1] = place
            ties += 1
        own = classes[place]
        if lead < (rule.needed_negative if own < 0 else rule.needed):
            size = _correct(table, place, rule, memory)
            mistakes += 1
            if rule.restart:
                place = len(points) - 1
        place += 1
    return Tally(ending, passes, place, mistakes, updates, ties, presented)


HELPERS = _dot, _add, _top_rival, _next_close, _correct, _end_pass
