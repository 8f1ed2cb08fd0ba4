"""Runs of the textbook rule: all of a short run, and the first steps of a long one."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from sympy import Rational

from exactrec.core.iteration import steps
from exactrec.core.learning import Rows, Update, as_weights
from exactrec.exact.weights import Weights
from exactrec.subjects.perceptron.kernel import MOST_TIES
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Cycle, RecordedStep, Run, Tie, status_of
from exactrec.subjects.perceptron.rule import Perceptron, Presentation, perceptron


class Moment(NamedTuple):
    """One presentation of a run, and what had happened before it."""

    pass_: int
    pattern: int  # It counts from 0.
    updates: int
    weights: Rows
    found: Presentation
    next_update: Update | None


def moments(rule: Perceptron) -> Iterator[Moment]:
    """Each presentation of the rule's run, with those at which it changes nothing."""
    state, size = rule.start(), len(rule.order)
    for updates, update in enumerate(chain(steps(rule), [None])):
        # An update is due by the end of the next whole pass, or that pass is clean.
        passes_begun = (state.presented + size - 1) // size
        last_pass = min(passes_begun + 1, rule.max_passes or passes_begun + 1)
        for place in range(state.presented, last_pass * size):
            pattern = rule.order[place % size]
            found = rule.present(state.weights, pattern)
            pass_ = place // size + 1
            yield Moment(pass_, pattern, updates, state.weights, found, update)
            if found.wrong and rule.schedule != "batch":
                break
        if update:
            state = update.after


def _recorded(update: Update, start: Weights) -> RecordedStep:
    patterns = tuple(pattern + 1 for pattern in update.patterns)
    return RecordedStep(update.pass_, patterns, as_weights(update.after.weights, start))


def first_steps(
    rule: Perceptron, start: Weights, most: int
) -> tuple[RecordedStep, ...]:
    """The first updates of the rule's run."""
    return tuple(_recorded(update, start) for update in islice(steps(rule), most))


def _until_repeat(rule: Perceptron) -> tuple[list[Moment], Cycle | None]:
    """The run's presentations. Without `max_passes`, they end when weights return."""
    made: list[Moment] = []
    openings: dict[Rows, Moment] = {}  # The first moment of each pass, by its weights.
    for pass_, of_pass in groupby(moments(rule), attrgetter("pass_")):
        opening = next(of_pass)
        earlier = openings.setdefault(opening.weights, opening)
        if earlier is not opening and rule.max_passes is None:
            updates = opening.updates - earlier.updates
            return made, Cycle(earlier.pass_, pass_ - earlier.pass_, updates)
        made += [opening, *of_pass]  # noqa: B031
    return made, None


def short_run(patterns: Patterns, start: Weights, rate: Rational) -> Run:
    """A whole run with every step. It has no limit of work, but only `max_passes`."""
    rule = perceptron(patterns, start, rate)
    made, cycle = _until_repeat(rule)
    mistakes = [moment for moment in made if moment.found.wrong]
    ties = [Tie(m.pass_, m.pattern + 1) for m in made if m.found.tie]
    # The mistakes of a batch share their update.
    updates = {m.updates: m.next_update for m in mistakes if m.next_update}
    recorded = tuple(_recorded(update, start) for update in updates.values())

    corrections = [0] * patterns.size
    lowered = [[0] * patterns.vectors for _ in corrections]
    for moment in mistakes:
        corrections[moment.pattern] += 1
        for row, sign in enumerate(rule.signs(moment.pattern, moment.found.scores)):
            lowered[moment.pattern][row] += sign < 0

    passes = made[-1].pass_
    clean = not mistakes or mistakes[-1].pass_ < passes
    tied = bool(ties) and ties[-1].pass_ == passes
    return Run(
        status=status_of(patterns.conventions, clean, tied, cycle),
        weights=recorded[-1].weights if recorded else start,
        updates=len(recorded),
        passes=passes,
        start=start,
        rate=rate,
        bound=None,
        cycle=cycle,
        tie_count=len(ties),
        ties=tuple(ties[:MOST_TIES]),
        corrections=tuple(corrections),
        lowered=tuple(map(tuple, lowered)) if patterns.several else None,
        steps=recorded,
    )
