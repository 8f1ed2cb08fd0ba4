"""Checks `train` and `sweep`: each run by replay, and the rest by certificates.

A pattern gives the condition z·w > 0, where z = y·x. Of several classes it gives one
for each rival, whose z has x in the own class's place and −x in the rival's.
"""

from fractions import Fraction
from itertools import chain, product
from typing import Any

from exactrec.checker import records
from exactrec.checker.records import Record, Vector, count, dot, listed, number, require
from exactrec.checker.replay import TIES, Replayer, WholeProblem


def _counts(given: Any, length: int | None = None) -> list[int]:
    fits = set(map(type, listed(given, length))) == {int} and min(given) >= 0
    require(fits, "malformed", "a count is not a whole number in its range")
    return list(given)


def _weights(problem: WholeProblem, given: Any) -> list[Vector]:
    rows = listed(given, problem.vectors) if problem.several else [given]
    return [records.vector(row, problem.width) for row in rows]


def _pass_at(problem: WholeProblem, given: Any, **changes: str) -> Replayer:
    """One pass at some weights, up to its first mistake, under a changed rule."""
    rule = problem.rule | {"schedule": "cyclic"} | changes
    replayer = Replayer(problem, _weights(problem, given), Fraction(problem.unit), rule)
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
        for j, x in enumerate(problem.points[pattern]):
            sums[own][j] += weight * x
            sums[rival][j] -= weight * x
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
    longest = max(dot(x, x) for x in problem.points) * (2 if problem.several else 1)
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
    start = list(chain(*_weights(problem, run["start"])))
    together = problem.size if rule["schedule"] == "batch" else 1
    level = number(rule["margin"]) + abs(number(rule["threshold"]))
    growth = step**2 * number(record["radius_squared"]) * together + 2 * step * level
    along, length, first = dot(u, start), dot(u, u), dot(start, start)
    for m, holds in ((bound, True), (bound + 1, False)):
        fits = ((along + step * m) ** 2 <= length * (first + m * growth)) == holds
        require(fits and m.denominator == 1, "wrong-bound", "it is not the theorem's")
    require(run["updates"] <= bound, "wrong-bound", "the run exceeds its bound")
    problem.findings.verified.append("bound")


def _check_status(run: Record, problem: WholeProblem) -> None:
    status, rule = run["status"], problem.rule
    passes, _ = _counts([run["passes"], run["updates"]])
    clean = ("converged", "stalled", "cycles", "stopped").index(status) < 2
    fits = (status == "cycles") == (run["cycle"] is not None)
    if rule["max_passes"] is not None:
        last = count(rule["max_passes"], 1)
        fits &= passes <= last if clean else (status, passes) == ("stopped", last)
    require(fits, "wrong-status", "the status goes against the cycle or the limit")
    if clean:
        end = _pass_at(problem, run["weights"])
        require(not end.mistakes, "not-converged", "a pattern is still wrong")
        literal = rule["at_zero"] == "correct" and not number(rule["margin"])
        fits = (status == "stalled") == (literal and end.tie_count > 0)
        require(fits, "wrong-status", "stalled means that a score is still 0")
        problem.findings.verified.append("clean-pass")


def _stated_moves(run: Record, problem: WholeProblem) -> list[int]:
    """How often each pattern moved each weight vector, by the record's counts."""
    corrections = _counts(run["corrections"], problem.size)
    if not problem.several:
        require(run["lowered"] is None, "malformed", "two classes have no rivals")
        return corrections
    moves = []
    for pattern, row in enumerate(listed(run["lowered"], problem.size)):
        own, lowered = problem.classes[pattern], _counts(row, problem.vectors)
        require(not lowered[own], "wrong-counts", "a pattern lowers its own class")
        moves += [*lowered[:own], corrections[pattern], *lowered[own + 1 :]]
    return moves


def _check_steps(run: Record, problem: WholeProblem, replayer: Replayer) -> None:
    for update, step in enumerate(listed(run["steps"]), 1):
        replayer.advance(run["passes"], update)
        first = 0 if problem.rule["schedule"] == "batch" else replayer.mistakes - 1
        wrong = [pattern + 1 for pattern in replayer.wrong[first : replayer.mistakes]]
        stated = update, count(step["pass"]), _counts(step["patterns"])
        fits = stated == (replayer.updates, replayer.passes, wrong)
        fits = fits and _weights(problem, step["weights"]) == replayer.true_weights()
        require(fits, "wrong-step", f"update {update} is not the rule's")


def _check_whole(run: Record, problem: WholeProblem, replayer: Replayer) -> None:
    """Replay a run to its end, and compare. A cycle begins at the last weights."""
    end, cycle = _weights(problem, run["weights"]), run["cycle"]
    if cycle is not None:
        replayer.advance(min(count(cycle["first_pass"], 1) - 1, run["passes"]))
        rest = run["passes"] - replayer.passes, run["updates"] - replayer.updates
        fits = rest == (count(cycle["passes"], 1), count(cycle["updates"]))
        fits = fits and replayer.true_weights() == end
        require(fits, "wrong-cycle", "the weights do not return as stated")
    replayer.advance(run["passes"])
    made = replayer.passes, replayer.updates, replayer.mistakes > 0
    stated = run["passes"], run["updates"], run["status"] in ("cycles", "stopped")
    fits = made == stated and list(replayer.moves) == _stated_moves(run, problem)
    require(fits, "wrong-counts", "the rule makes other passes or updates")
    require(replayer.true_weights() == end, "wrong-weights", "the rule ends elsewhere")
    ties = [divmod(tie, problem.size) for tie in replayer.ties[:TIES] if tie]
    named = [(count(t["pass"]), count(t["pattern"]) - 1) for t in listed(run["ties"])]
    fits = named == ties and count(run["tie_count"]) == replayer.tie_count
    require(fits, "wrong-ties", "the rule meets other ties")
    problem.findings.verified += ["cycle", "whole-run"] if cycle else ["whole-run"]


def _check_counts(run: Record, problem: WholeProblem, step: Fraction) -> None:
    """In place of a replay, the last weights must be the start plus the updates."""
    moves, last = _stated_moves(run, problem), _weights(problem, run["weights"])
    if problem.rule["schedule"] != "batch":
        fits = run["updates"] == sum(run["corrections"])
        require(fits, "wrong-counts", "the updates are not the corrections")
    for row, start in enumerate(_weights(problem, run["start"])):
        pairs = zip(problem.classes, moves[row :: problem.vectors], strict=True)
        signed = [times if own == row else -times for own, times in pairs]
        columns = zip(start, zip(*problem.points, strict=True), strict=True)
        end = [w + step * dot(signed, column) / problem.unit for w, column in columns]
        require(end == last[row], "wrong-weights", "the updates lead elsewhere")
    problem.findings.verified.append("update-counts")
    problem.findings.unverified.append("skipped-replay")


def _check_runs(runs: list[Record], record: Record, findings: records.Findings) -> None:
    passes = sum(count(run["passes"], 1) for run in runs)
    problem = WholeProblem(record, findings, passes if findings.replay else 1)
    _check_separable(record, problem)
    _check_margin(record, problem)
    for run in runs:
        start = _weights(problem, run["start"])
        step = number(run["rate"]) * problem.gain
        _check_status(run, problem)
        _check_steps(run, problem, Replayer(problem, start, step, problem.rule))
        if findings.replay:
            _check_whole(run, problem, Replayer(problem, start, step, problem.rule))
        else:
            _check_counts(run, problem, step)
        _check_bound(run, record, problem)


def check_train(record: Record, findings: records.Findings) -> None:
    _check_runs([record], record, findings)


def check_sweep(record: Record, findings: records.Findings) -> None:
    starts, rates = listed(record["starts"]), listed(record["rates"])
    cases = [(run["start"], run["rate"]) for run in listed(record["runs"])]
    fits = 0 < len(cases) == len(starts) * len(rates)
    fits = fits and cases == list(product(starts, rates))
    require(fits, "wrong-grid", "the runs are not one for each start and rate")
    _check_runs(record["runs"], record, findings)
