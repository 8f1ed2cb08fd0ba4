"""Follow-through: each of a student's steps, judged from their own step before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactrec.classroom.diagnosis_result import DueUpdate, Reading, Standing
from exactrec.classroom.weights import differences, same
from exactrec.core.learning import LearningRule, Rows, State, Update, as_weights, mapped
from exactrec.exact.weights import Weights

SLIPS = ("arithmetic-slip", "sign-slip", "pattern-slip")


class _Way(NamedTuple):
    """A way to read a step, and the state from which the student then goes on."""

    standing: Standing
    after: State
    pattern: int | None = None  # The one that was corrected by mistake, from 1.


def _slips(
    rule: LearningRule, state: State, due: Update | None, step: Rows
) -> Iterator[_Way]:
    """Each slip that would have led to a step."""
    if due:
        after = State(step, due.after.presented)
        # With the wrong sign the weights move to 2·before − due.
        reverse = [state.weights, mapped(lambda weight: -weight, due.after.weights)]
        if same(step, rule.corrected(state.weights, reverse)):
            yield _Way("sign-slip", after)
        if differences(step, due.after.weights) == 1:
            yield _Way("arithmetic-slip", after)
    for update in rule.misapplied(state):
        if same(step, update.after.weights):
            after = State(step, update.after.presented)
            yield _Way("pattern-slip", after, update.patterns[0] + 1)


def _leads_to(rule: LearningRule, state: State, later: Sequence[Rows]) -> int:
    """How many of the later steps follow, with the end of the run as one more."""
    for count, step in enumerate(later):
        due = rule.step(state)
        if not due or not same(step, due.after.weights):
            return count
        state = due.after
    return len(later) + (rule.step(state) is None)


def _likeliest(
    rule: LearningRule, state: State, due: Update | None, steps: Sequence[Rows]
) -> _Way:
    """Read the first of `steps` as the slip from which most of the others follow."""
    step, *later = steps
    if due and same(step, due.after.weights):
        return _Way("follows", due.after)
    presented = due.after.presented if due else state.presented
    return max(
        _slips(rule, state, due, step),
        key=lambda way: _leads_to(rule, way.after, later),
        default=_Way("unrelated", State(step, presented)),
    )


def _stored(rule: LearningRule, due: Update, shape: Weights) -> DueUpdate:
    """An update as the result holds it."""
    pattern = None if rule.schedule == "batch" else due.patterns[0] + 1
    weights = as_weights(due.after.weights, shape)
    return DueUpdate(pass_=due.pass_, pattern=pattern, weights=weights)


def follow(
    rule: LearningRule, steps: Sequence[Rows], shape: Weights, strays: int
) -> tuple[tuple[Reading, ...], bool]:
    """Read steps until `strays` of them have not followed, or with 0 until one would.

    Also say whether the rule stops after the last one read.
    """
    state, readings = rule.start(), []
    for index, step in enumerate(steps):
        due = rule.step(state)
        way = _likeliest(rule, state, due, steps[index:])
        strayed = way.standing != "follows"
        if strayed and not strays:
            break
        reading = Reading(
            weights=as_weights(step, shape),
            standing=way.standing,
            due=_stored(rule, due, shape) if due else None,
            pattern=way.pattern,
        )
        readings.append(reading)
        state = way.after
        strays -= strayed
        if strayed and not strays:
            break
    return tuple(readings), rule.step(state) is None
