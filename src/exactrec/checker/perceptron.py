"""Checks `train` and `sweep`: the certificates about the data, and the theorem's bound.

Each run is replayed by `replay.py`, which needs nothing of this module.

A pattern gives the condition z·w > 0, where z = y·x. Of several classes it gives one
for each rival, whose z has x in the own class's place and −x in the rival's.
"""

from fractions import Fraction
from itertools import chain, product
from typing import Any

from exactrec.checker import records
from exactrec.checker.records import Record, Vector, count, dot, listed, number, require
from exactrec.checker.replay import (
    Replayer,
    WholeProblem,
    check_status,
    check_steps,
    check_whole,
    stated_moves,
)

_QUESTION = "problem", "conventions", "start", "rate"  # These determine a run.


def _pass_at(problem: WholeProblem, weights: Any, **changes: str) -> Replayer:
    """One pass at some weights, up to its first mistake, under a changed rule."""
    # Any rate would do. This one keeps the integers short, and their step small.
    _, common = records.cleared(problem.weights(weights))
    rate = problem.unit / problem.gain / common
    replayer = Replayer(problem, weights, rate, schedule="cyclic", **changes)
    replayer.advance(1, last_update=1)
    return replayer


def _combined(problem: WholeProblem, shares: Any) -> tuple[Vector, Fraction, Fraction]:
    """Σ λ·z, Σ λ and Σ λ·y, for positive weights λ on some conditions."""
    weights, common = records.cleared([number(s["weight"]) for s in listed(shares)])
    sums, tilt = [[0] * problem.width for _ in problem.names], 0
    for share, weight in zip(shares, weights, strict=True):
        pattern = count(share["pattern"], 1, problem.size) - 1
        own = problem.classes[pattern]
        rival = problem.names.index(share["rival"]) if problem.several else 1 - own
        require(weight > 0, "negative-weight", "a pattern's weight is not positive")
        require(rival != own, "malformed", "a class is its own rival")
        for j, column in enumerate(problem.columns):
            sums[own][j] += weight * column[pattern]
            sums[rival][j] -= weight * column[pattern]
        tilt += weight * (rival - own)
    unit = common * problem.unit
    total = [Fraction(z, unit) for z in chain(*sums[: problem.vectors])]
    return total, Fraction(sum(weights), common), Fraction(tilt, common)


def _check_separable(record: Record, problem: WholeProblem) -> None:
    separable = record["obstruction"] is None
    fits = record["separable"] is separable is (record["separator"] is not None)
    require(fits, "wrong-separable", "the verdict does not go with its certificate")
    if separable:
        strict = _pass_at(problem, record["separator"], margin="0", at_zero="mistake")
        require(not strict.mistakes, "misplaced-pattern", "a pattern is not separated")
    else:
        # If each z·w > y·threshold, the weighted sum would be 0 > threshold·Σ λ·y ≥ 0.
        total, mass, tilt = _combined(problem, record["obstruction"])
        require(mass == 1, "not-convex", "the obstruction does not add up to 1")
        absurd = not any(total) and number(problem.rule["threshold"]) * tilt >= 0
        require(absurd, "no-contradiction", "the conditions do not add up to 0 > 0")
    problem.findings.verified.append("separator" if separable else "obstruction")


def _check_margin(record: Record, problem: WholeProblem) -> None:
    """Any v with z·v ≥ 1 has u·v = Σ α·z·v ≥ Σ α = ‖u‖², so none is shorter than u."""
    margin, width = record["max_margin"], problem.width
    if margin is None:
        require(record["radius_squared"] is None, "wrong-radius", "there is no margin")
        return
    u = records.vector(margin["weights"])
    rows = [u[j : j + width] for j in range(0, len(u), width)] if problem.several else u
    wide = _pass_at(problem, rows, margin="1", threshold="0", at_zero="correct")
    require(not wide.mistakes, "margin-violated", "a pattern is inside the margin")
    proved = _combined(problem, margin["duals"])[:2] == (u, dot(u, u))
    require(proved, "margin-not-optimal", "the duals do not prove it")
    require(number(margin["squared"]) * dot(u, u) == 1, "wrong-margin", "γ² ≠ 1/‖u‖²")
    points = zip(*problem.columns, strict=True)
    longest = max(dot(x, x) for x in points) * (2 if problem.several else 1)
    fits = number(record["radius_squared"]) * problem.unit**2 == longest
    require(fits, "wrong-radius", "R² is not the greatest squared length")
    problem.findings.verified.append("margin")


def _check_bound(run: Record, record: Record, problem: WholeProblem) -> None:
    """The bound is the greatest M with (u·w₀ + step·M)² ≤ ‖u‖²·(‖w₀‖² + M·growth)."""
    rule, step = problem.rule, number(run["rate"]) * problem.gain
    if record["max_margin"] is None or rule["multiclass"] not in (None, "top-rival"):
        require(run["bound"] is None, "wrong-bound", "the theorem gives no bound here")
        return
    u, bound = records.vector(record["max_margin"]["weights"]), number(run["bound"])
    start = problem.weights(run["start"])
    together = problem.size if rule["schedule"] == "batch" else 1
    level = number(rule["margin"]) + abs(number(rule["threshold"]))
    growth = step**2 * number(record["radius_squared"]) * together + 2 * step * level
    along, length, first = dot(u, start), dot(u, u), dot(start, start)
    for m, holds in ((bound, True), (bound + 1, False)):
        fits = ((along + step * m) ** 2 <= length * (first + m * growth)) == holds
        require(fits and m.denominator == 1, "wrong-bound", "it is not the theorem's")
    require(run["updates"] <= bound, "wrong-bound", "the run exceeds its bound")
    problem.findings.verified.append("bound")


def _check_clean(run: Record, problem: WholeProblem) -> None:
    """Weights that end a run well are their own certificate, even without a replay."""
    rule, end = problem.rule, _pass_at(problem, run["weights"])
    require(not end.mistakes, "not-converged", "a pattern is still wrong")
    if not problem.findings.replay:
        literal = rule["at_zero"] == "correct" and not number(rule["margin"])
        fits = (run["status"] == "stalled") == (literal and end.tie_count > 0)
        require(fits, "wrong-status", "stalled means that a score is still 0")
    problem.findings.verified.append("clean-pass")


def _check_counts(run: Record, problem: WholeProblem) -> None:
    """In place of a replay, the last weights must be the start plus the updates."""
    moves, step = stated_moves(run, problem), number(run["rate"]) * problem.gain
    if problem.rule["schedule"] != "batch":
        fits = run["updates"] == sum(run["corrections"])
        require(fits, "wrong-counts", "the updates are not the corrections")
    sums = []
    for row in range(problem.vectors):
        pairs = zip(problem.classes, moves[row :: problem.vectors], strict=True)
        signed = [times if own == row else -times for own, times in pairs]
        sums += [dot(signed, column) for column in problem.columns]
    terms = zip(problem.weights(run["start"]), sums, strict=True)
    end = [w + step * total / problem.unit for w, total in terms]
    fits = end == problem.weights(run["weights"])
    require(fits, "wrong-weights", "the updates lead elsewhere")
    problem.findings.verified.append("update-counts")
    problem.findings.unverified.append("skipped-replay")


def _check_run(run: Record, record: Record, replayer: Replayer) -> None:
    problem = replayer.problem
    check_status(run, problem)
    if run["status"] in ("converged", "stalled"):
        _check_clean(run, problem)
    check_steps(run, problem)
    if problem.findings.replay:
        check_whole(run, problem, replayer)
    else:
        _check_counts(run, problem)
    _check_bound(run, record, problem)


def begin(question: Record, findings: records.Findings, passes: int) -> Replayer:
    """A replay at its start. It needs only the question, and nothing of the answer."""
    problem = WholeProblem(question, findings, passes)
    return Replayer(problem, question["start"], question["rate"])


def _replayer(record: Record, findings: records.Findings) -> Any:
    """The replay that `begin` began earlier, if it is of this very run, or a new one.

    The same question has the same replay, whenever that is made. One that may have
    gone past the run's end, or past the first pass of its cycle, is of no use.
    """
    passes = count(record["passes"], 1)
    if findings.begun and record["cycle"] is None:
        question, begun = findings.begun
        same = all(question[field] == record[field] for field in _QUESTION)
        if same and begun.passes <= passes:
            begun.problem.findings = findings
            return begun
    return begin(record, findings, passes if findings.replay else 1)


def check_train(record: Record, findings: records.Findings) -> None:
    replayer = _replayer(record, findings)
    _check_separable(record, replayer.problem)
    _check_margin(record, replayer.problem)
    _check_run(record, record, replayer)


def check_sweep(record: Record, findings: records.Findings) -> None:
    starts, rates = listed(record["starts"]), listed(record["rates"])
    cases = [(run["start"], run["rate"]) for run in listed(record["runs"])]
    fits = 0 < len(cases) == len(starts) * len(rates)
    fits = fits and cases == list(product(starts, rates))
    require(fits, "wrong-grid", "the runs are not one for each start and rate")
    passes = sum(count(run["passes"], 1) for run in record["runs"])
    problem = WholeProblem(record, findings, passes if findings.replay else 1)
    _check_separable(record, problem)
    _check_margin(record, problem)
    for run in record["runs"]:
        _check_run(run, record, Replayer(problem, run["start"], run["rate"]))
