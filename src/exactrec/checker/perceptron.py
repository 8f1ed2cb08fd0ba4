"""Checks `train` and `sweep`: each run by replay, separability by certificate, the margin and the bound."""

from collections import Counter
from fractions import Fraction
from itertools import chain, compress, product
from operator import mul

from exactrec.checker.conditions import Conditions, check_sides
from exactrec.checker.reading import (
    Vector,
    count,
    counts,
    listed,
    number,
    scaled,
    vector,
)
from exactrec.checker.records import Findings, Record, Rejected, require
from exactrec.checker.rule import Rows, Rule, gain, rows
from exactrec.checker.table import Table

_FREE_WORK = 10**5  # products spent on replaying a run whose steps are not all recorded
_OPENING = (
    2 * 10**4
)  # and on the first passes of any other, so that a short run cannot pass itself off as long
_SWEEP_WORK = 2 * 10**7
_MOST_WORK = 5 * 10**7  # products that a cycle may call for
_TIES = 20


def _flat(weights: Rows) -> Vector:
    return list(chain.from_iterable(weights))


class _Setting:
    """What the runs of a result share, tested."""

    def __init__(self, record: Record, findings: Findings) -> None:
        self.table, self.rule, self.findings = (
            Table(record["problem"]),
            record["conventions"],
            findings,
        )
        self.gain = gain(self.rule, self.table)
        self.margin, self.threshold = (
            number(self.rule["margin"]),
            number(self.rule["threshold"]),
        )
        several = bool(self.rule["multiclass"])
        self.conditions = Conditions(
            self.table, self.rule["bias"], number(self.rule["bias_input"]), several
        )
        row = [None] * self.conditions.width
        self.shape = [row] * len(self.table.classes) if several else row
        self.pass_work = self.table.size * (self.conditions.length + 20)
        self._behind: tuple[Rows, Fraction, dict[int, int]] | None = None
        self._check_separable(record)
        self.best = (
            None
            if record["max_margin"] is None
            else self.conditions.check_margin(record["max_margin"])
        )
        self.radius = None if self.best is None else self._radius()
        stated = (
            None
            if record["radius_squared"] is None
            else number(record["radius_squared"])
        )
        require(
            stated == self.radius,
            "wrong-radius",
            "R² is not the greatest squared length",
        )
        findings.verified += ["margin"] * bool(self.best)

    def behind(self, weights: Rows, level: Fraction) -> dict[int, int]:
        """The separator is often the last weights, so the latest answer is kept."""
        if not self._behind or self._behind[:2] != (weights, level):
            self._behind = (
                weights,
                level,
                self.conditions.behind(_flat(weights), level, self.threshold),
            )
        return self._behind[2]

    def _check_separable(self, record: Record) -> None:
        """Under an obstruction, z·w > y·threshold for every pattern would add up to 0 > Σ weight·y·threshold ≥ 0."""
        separable = record["separator"] is not None
        fits = record["separable"] is separable and separable == (
            record["obstruction"] is None
        )
        require(fits, "wrong-separable", "the verdict does not go with its certificate")
        if separable:
            check_sides(self.behind(rows(record["separator"], self.shape), Fraction(0)))
        else:
            shares = self.conditions.shares(record["obstruction"])
            require(
                sum(share[2] for share in shares) == 1,
                "not-convex",
                "the obstruction does not add up to 1",
            )
            tilt = self.threshold * sum(
                weight * self.conditions.sides[pattern] for pattern, _, weight in shares
            )
            require(
                not any(self.conditions.combined(shares)) and tilt >= 0,
                "no-contradiction",
                "the sum is not 0 > 0",
            )
        self.findings.verified.append("separator" if separable else "obstruction")

    def _radius(self) -> Fraction:
        longest: dict[int, int] = {}
        for x, q in self.table.rows():
            longest[q] = max(longest.get(q, 0), sum(map(mul, x, x)))
        bias = sum(one * one for one in self.conditions.head + self.conditions.tail)
        return (max(Fraction(top, q * q) for q, top in longest.items()) + bias) * (
            1 + self.conditions.several
        )


class _Run:
    """One run, as its record states it."""

    def __init__(self, record: Record, setting: _Setting) -> None:
        self.record, self.setting, self.rule = record, setting, setting.rule
        self.start, self.weights = (
            rows(record[key], setting.shape) for key in ("start", "weights")
        )
        self.step = number(record["rate"]) * setting.gain
        require(
            number(record["rate"]) > 0 < setting.gain,
            "malformed",
            "the step is not positive",
        )
        self.updates, self.passes = count(record["updates"]), count(record["passes"], 1)
        self.clean = record["status"] in ("converged", "stalled")
        self.ties = [
            (count(tie["pass"], 1, self.passes), count(tie["pattern"], 1))
            for tie in listed(record["ties"])
        ]
        require(
            len(self.ties) == min(count(record["tie_count"]), _TIES),
            "wrong-ties",
            "ties are not as counted",
        )

    def tally(self) -> Counter[tuple[int, int]]:
        """Test the counts against each other and the weights. Return each pattern's multiple in each vector."""
        conditions, size = self.setting.conditions, self.setting.table.size
        corrections = counts(self.record["corrections"], size, self.passes)
        busy, total = self.passes - self.clean, sum(corrections)
        fits = {
            "cyclic": busy <= total == self.updates,
            "restart": busy == total == self.updates,
        }
        require(
            fits.get(self.rule["schedule"], total >= busy == self.updates),
            "wrong-counts",
            "the counts disagree",
        )
        require(
            conditions.several == (self.record["lowered"] is not None),
            "malformed",
            "`lowered` does not fit",
        )
        moved = {
            (p, 0): conditions.sides[p] * corrections[p]
            for p in compress(range(size), corrections)
        }
        if conditions.several:
            moved = {}
            for pattern, lowered in enumerate(listed(self.record["lowered"], size)):
                times, own = corrections[pattern], conditions.sides[pattern]
                each = counts(lowered, len(self.start), times)
                most = times * (
                    1 if self.rule["multiclass"] == "top-rival" else len(each) - 1
                )
                least = most if self.rule["multiclass"] == "all-others" else times
                require(
                    not each[own] and least <= sum(each) <= most,
                    "wrong-counts",
                    "the rivals lowered do not fit",
                )
                each[own] = -times
                moved |= {(pattern, row): -n for row, n in enumerate(each) if n}
        for row, (start, end) in enumerate(zip(self.start, self.weights, strict=True)):
            made = conditions.mixture(
                [(pattern, n) for (pattern, at), n in moved.items() if at == row]
            )
            fits_weights = [
                w + self.step * v for w, v in zip(start, made, strict=True)
            ] == end
            require(
                fits_weights,
                "wrong-weights",
                "the weights are not the start plus the updates",
            )
        return Counter(moved)

    def check_end(self) -> None:
        """Test the status against the last weights, replaying a cycle."""
        record, rule, setting = self.record, self.rule, self.setting
        status, last = record["status"], rule["max_passes"]
        require(
            status in ("converged", "stalled", "cycles", "stopped"),
            "malformed",
            "the status is unknown",
        )
        require(
            (status == "cycles") == (record["cycle"] is not None),
            "wrong-status",
            "the status and the cycle disagree",
        )
        limited = not last or (
            self.passes <= last
            if self.clean
            else (status, self.passes) == ("stopped", last)
        )
        require(limited, "wrong-status", "the run does not respect its limit of passes")
        if self.clean:
            behind = setting.behind(self.weights, setting.margin)
            tied = {setting.conditions.sides[pattern] for pattern in behind}
            lenient = {
                "mistake": set(),
                "positive": {1},
                "negative": {-1},
                "correct": tied,
            }[rule["at_zero"]]
            right = not any(behind.values()) and tied <= lenient
            require(right, "not-converged", "a pattern is wrong at the last weights")
            stalled = bool(tied) and rule["at_zero"] == "correct" and not setting.margin
            require(
                stalled == (status == "stalled"),
                "wrong-status",
                "stalled means that a score is still 0",
            )
            setting.findings.verified.append("clean-pass")
        elif status == "cycles":
            first, passes, updates = (
                count(record["cycle"][key], 1)
                for key in ("first_pass", "passes", "updates")
            )
            require(
                first + passes - 1 == self.passes,
                "wrong-cycle",
                "the cycle does not end with the run",
            )
            require(
                passes * setting.pass_work <= _MOST_WORK,
                "too-long",
                "the cycle is too long to replay",
            )
            replay = Rule(rule, setting.table, self.weights, self.step)
            weights = replay.start
            for _ in range(passes):
                made = list(replay.one_pass(weights, []))
                require(made, "wrong-cycle", "a pass of the cycle is clean")
                weights, updates = made[-1][1], updates - len(made)
            require(
                weights == replay.start and not updates,
                "wrong-cycle",
                "the weights do not return as stated",
            )
            setting.findings.verified.append("cycle")

    def replay(self, moved: Counter[tuple[int, int]], allowance: float) -> None:
        """Replay the recorded steps, and the whole run if all are recorded or if it is within the allowance.

        Every pass but the last has an update, so recorded steps call for no more passes than there are steps.
        """
        setting, steps = self.setting, listed(self.record["steps"])
        whole = (
            len(steps) >= self.updates or self.passes * setting.pass_work <= allowance
        )
        recorded = count(steps[-1]["pass"], 1, self.passes) if steps else 0
        passes = (
            self.passes
            if whole
            else max(recorded, min(self.passes, _OPENING // setting.pass_work))
        )
        setting.findings.verified += (
            ["whole-run"]
            if whole
            else ["update-counts", *["first-steps"] * bool(steps)]
        )
        setting.findings.unverified += ["later-steps"] * (not whole)
        if not passes:
            return
        rule = Rule(self.rule, setting.table, self.start, self.step)
        weights, done, ties, cycle = (
            rule.start,
            0,
            list[tuple[int, int]](),
            self.record["cycle"],
        )
        for now in range(1, passes + 1):
            if cycle and cycle["first_pass"] == now:
                require(
                    weights == rule.scaled(self.weights),
                    "wrong-cycle",
                    "the cycle does not begin where stated",
                )
            before, tied = done, list[int]()
            for moves, after in rule.one_pass(weights, tied):
                if done < len(steps):
                    step, patterns = (
                        steps[done],
                        list({move[0] + 1: None for move in moves}),
                    )
                    stated = count(step["pass"]), [*map(count, step["patterns"])]
                    if stated != (now, patterns) or not rule.are(
                        step["weights"], after
                    ):
                        raise Rejected(
                            "wrong-step", f"update {done + 1} is not the rule's"
                        )
                for pattern, row, way in moves:
                    moved[pattern, row] -= way
                weights, done = after, done + 1
            ties += [(now, pattern + 1) for pattern in tied]
            require(
                (done == before) == (self.clean and now == self.passes),
                "wrong-counts",
                f"pass {now} is otherwise",
            )
        require(
            done >= len(steps), "wrong-step", "there are more steps than the rule makes"
        )
        require(
            ties[:_TIES] == [tie for tie in self.ties if tie[0] <= passes],
            "wrong-ties",
            "the ties are others",
        )
        if whole:
            require(
                done == self.updates and not any(moved.values()),
                "wrong-counts",
                "the rule makes other updates",
            )
            require(
                len(ties) == self.record["tie_count"],
                "wrong-ties",
                "the ties are miscounted",
            )

    def check_bound(self) -> None:
        """The bound is the greatest M with (u·w₀ + ρM)² ≤ ‖u‖²·(‖w₀‖² + M·growth), which holds at M = 0."""
        best, radius, setting = self.setting.best, self.setting.radius, self.setting
        if (
            best is None
            or radius is None
            or self.rule["multiclass"] not in (None, "top-rival")
        ):
            require(
                self.record["bound"] is None,
                "wrong-bound",
                "the theorem gives no bound here",
            )
            return
        (u, unit), start, bound = (
            scaled(best),
            _flat(self.start),
            number(self.record["bound"]),
        )
        together = setting.table.size if self.rule["schedule"] == "batch" else 1
        growth = self.step**2 * radius * together + 2 * self.step * (
            setting.margin + abs(setting.threshold)
        )
        along, length, first = (
            sum(map(mul, u, start)),
            sum(map(mul, u, u)),
            sum(map(mul, start, start)),
        )
        holds = [
            (along + self.step * unit * m) ** 2 <= length * (first + m * growth)
            for m in (bound, bound + 1)
        ]
        require(
            bound.denominator == 1 and holds == [True, False],
            "wrong-bound",
            "it is not the theorem's",
        )
        require(self.updates <= bound, "wrong-bound", "the run exceeds its bound")
        setting.findings.verified.append("bound")


def _check_run(record: Record, setting: _Setting, allowance: float) -> None:
    run = _Run(record, setting)
    moved = run.tally()
    run.check_end()
    run.replay(moved, float("inf") if setting.findings.replay else allowance)
    run.check_bound()


def check_train(record: Record, findings: Findings) -> None:
    """Test one run."""
    _check_run(record, _Setting(record, findings), _FREE_WORK)


def check_sweep(record: Record, findings: Findings) -> None:
    """Test that there is a run for each start and rate, and each run."""
    setting, runs = _Setting(record, findings), listed(record["runs"])
    starts, rates = (
        [rows(each, setting.shape) for each in listed(record["starts"])],
        vector(record["rates"]),
    )
    require(
        0 < len(runs) == len(starts) * len(rates),
        "wrong-grid",
        "the runs are not one for each start and rate",
    )
    work = sum(count(run["passes"]) for run in runs) * setting.pass_work
    for run, case in zip(runs, product(starts, rates), strict=True):
        require(
            (rows(run["start"], setting.shape), number(run["rate"])) == case,
            "wrong-grid",
            "a run is out of place",
        )
        _check_run(
            run,
            setting,
            _SWEEP_WORK if work <= _SWEEP_WORK else _SWEEP_WORK / len(runs),
        )
    if "later-steps" in findings.unverified:
        findings.verified[:] = [
            name for name in findings.verified if name != "whole-run"
        ]
