"""Checks how a student's steps were read: each is judged from the one before it."""

from fractions import Fraction
from itertools import chain

from exactrec.checker.records import Record, count, listed, require
from exactrec.checker.reruns import Due, FaultyRule, Rows, rows

_MOST_STRAYS = 10  # Steps are read until this many have not followed.


def _is_long(value: Fraction) -> bool:
    """Whether a number is as long as a printed float."""
    top, bottom = value.as_integer_ratio()
    return bottom > 1 and abs(top) * bottom >= 10**13


def differing(given: Rows, exact: Rows) -> int:
    """The weights that differ: by over a part in 10⁹, or at all if neither is long."""
    wrong = 0
    for typed, true in zip(chain(*given), chain(*exact), strict=True):
        if _is_long(typed) or _is_long(true):
            floor = min(1, max(map(abs, chain(*exact))) or 1)
            wrong += abs(typed - true) * 10**9 > max(abs(true), floor)
        else:
            wrong += typed != true
    return wrong


def _ways(
    rule: FaultyRule, weights: Rows, seen: int, due: Due | None, step: Rows
) -> dict[tuple[str, int | None], int]:
    """Each standing and pattern that fits a step, with the presentations after it."""
    ways: dict[tuple[str, int | None], int] = {}
    if due:
        wrong = differing(step, rule.moved(weights, due.moves))
        if not wrong:
            return {("follows", None): due.seen}
        if wrong == 1:
            ways["arithmetic-slip", None] = due.seen
        if not differing(step, rule.moved(weights, due.moves, sign=-1)):
            ways["sign-slip", None] = due.seen
    # Unless updates come in batches, any pattern may have been corrected out of turn.
    size, schedule = len(rule.order), rule.conventions["schedule"]
    if schedule != "batch":
        for now in range(seen, seen + size):
            pattern = rule.order[now % size]
            multiples = rule.multiples(weights, pattern, anyway=True) or []
            if not differing(step, rule.moved(weights, [(pattern, multiples)])):
                after = now + 1 if schedule == "cyclic" else seen + size
                ways.setdefault(("pattern-slip", pattern + 1), after)
    return ways or {("unrelated", None): due.seen if due else seen}


def _is_due(
    said: Record | None, rule: FaultyRule, weights: Rows, due: Due | None
) -> bool:
    """Whether the update that is said to be due from some weights is this one."""
    if said is None or due is None:
        return said is None and due is None
    pattern = None if rule.conventions["schedule"] == "batch" else due.moves[0][0] + 1
    after = rows(said["weights"], rule.key["start"])
    stated = count(said["pass"]), said["pattern"], after
    return stated == (due.pass_, pattern, rule.moved(weights, due.moves))


def check_readings(
    record: Record, rule: FaultyRule, trail: list[Rows], faithful: bool
) -> list[tuple[int, str]]:
    """Judge each step again. Return the number and standing of those that stray.

    A `faithful` trail has only the key's own steps, though it may leave some out.
    """
    readings = listed(record["readings"])
    read = [rows(reading["weights"], record["answer"]) for reading in readings]
    require(read == trail[: len(read)], "wrong-reading", "other steps were read")
    weights, seen, strays = rule.start, 0, []
    for at, (reading, step) in enumerate(zip(readings, read, strict=True), 1):
        due = rule.due(weights, seen)
        fits = _is_due(reading["due"], rule, weights, due)
        require(fits, "wrong-due", f"another update is due at step {at}")
        ways = _ways(rule, weights, seen, due, step)
        way = reading["standing"], reading["pattern"]
        require(way in ways, "wrong-standing", f"step {at} is misread")
        # Go on from the exact weights if the step follows, else from the student's.
        if due and reading["standing"] == "follows":
            weights = rule.moved(weights, due.moves)
        else:
            weights = step
            strays.append((at, reading["standing"]))
        seen = ways[way]

    # Reading may stop early only where a faithful trail skips, or after many strays.
    due, unread = rule.due(weights, seen), trail[len(read) :]
    if not faithful:
        complete = len(strays) == _MOST_STRAYS or (
            not unread and len(strays) < _MOST_STRAYS
        )
    elif unread and due:
        skips = differing(unread[0], rule.moved(weights, due.moves)) > 0
        complete = skips and not strays
    else:
        complete = not strays
    require(complete, "wrong-reading", "too few or too many steps are read")
    finished = record["finished"] is (due is None)
    require(finished, "wrong-finish", "the rule does otherwise after the last step")
    return strays
