"""Follow-through: each of a student's steps judged from the student's own step before it."""

from collections.abc import Iterator, Sequence

from exactrec.classroom.diagnosis_result import Reading, Standing, Update
from exactrec.classroom.stepping import Due, Stepper
from exactrec.classroom.weights import differences, same
from exactrec.exact.weights import Weights, flat

SLIPS = ("arithmetic-slip", "sign-slip", "pattern-slip")

MOST_FAULTS = 10
"""Steps are read until this many have not followed."""

_Slip = tuple[Standing, int | None, int]
"""A way to read a step, the pattern that it corrected by mistake, and the position after it."""


def _slips(
    rule: Stepper, before: Weights, position: int, due: Due | None, step: Weights
) -> Iterator[_Slip]:
    if due and same(step, rule.moved(before, due.moves, -1)):
        yield "sign-slip", None, due.position
    if due and differences(flat(step), flat(rule.moved(before, due.moves))) == 1:
        yield "arithmetic-slip", None, due.position
    for pattern in rule.order if rule.rule.schedule != "batch" else ():
        if same(step, rule.moved(before, rule.moves(before, pattern, always=True))):
            yield "pattern-slip", pattern + 1, rule.after(position, pattern)


def _leads_to(
    rule: Stepper, weights: Weights, position: int, following: Sequence[Weights]
) -> int:
    """How many of the next steps follow, with the end of the run as one more."""
    for count, step in enumerate(following):
        due = rule.due(weights, position)
        if not due or not same(step, weights := rule.moved(weights, due.moves)):
            return count
        position = due.position
    return len(following) + (rule.due(weights, position) is None)


def follow(
    rule: Stepper, start: Weights, steps: Sequence[Weights], faults: int
) -> tuple[tuple[Reading, ...], bool]:
    """Read steps until `faults` of them have not followed, and say whether the rule stops after the last one read.

    Where a step can be read as several slips, the one is taken from which most of the later steps follow.
    """
    weights, position, readings = start, 0, []
    for index, step in enumerate(steps):
        update = None
        if due := rule.due(weights, position):
            pattern = None if rule.rule.schedule == "batch" else due.moves[0][0] + 1
            update = Update(
                pass_=due.pass_, pattern=pattern, weights=rule.moved(weights, due.moves)
            )
        if due and update and same(step, update.weights):
            readings.append(Reading(weights=step, standing="follows", due=update))
            weights, position = update.weights, due.position
            continue
        if not faults:
            break
        slips = list(_slips(rule, weights, position, due, step))
        slips = slips or [("unrelated", None, due.position if due else position)]
        standing, pattern, position = max(
            slips, key=lambda slip: _leads_to(rule, step, slip[2], steps[index + 1 :])
        )
        readings.append(
            Reading(weights=step, standing=standing, due=update, pattern=pattern)
        )
        weights = step
        if not (faults := faults - 1):
            break
    return tuple(readings), rule.due(weights, position) is None
