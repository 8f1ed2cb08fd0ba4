"""Checks `diagnose`: the key, each step as it was read, and each cause by running the rule again with its faults."""

from fractions import Fraction
from itertools import zip_longest

from exactrec.checker import examine
from exactrec.checker.reading import count, listed
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.reruns import Rerun, Run, runs
from exactrec.checker.rule import Rows, rows
from exactrec.checker.table import Table

SLIPS = ("arithmetic-slip", "sign-slip", "pattern-slip")

_RUN_WORK = 2 * 10**7  # products in one run
_SEARCH_WORK = (
    3 * 10**7
)  # and, at most, in all the runs that are said to explain nothing


def differing(given: Rows, exact: Rows) -> int:
    """The components that differ by more than a part in 10⁹, or at all where neither is as long as a printed float."""
    if given == exact:
        return 0
    pairs = [
        pair
        for both in zip(given, exact, strict=True)
        for pair in zip(*both, strict=True)
    ]

    def noise(a: Fraction, b: Fraction) -> bool:
        long = any(
            each.denominator > 1 and abs(each.numerator) * each.denominator >= 10**13
            for each in (a, b)
        )
        return long and abs(a - b) * 10**9 <= max(
            abs(b), min(1, max(abs(value) for _, value in pairs) or 1)
        )

    return sum(a != b and not noise(a, b) for a, b in pairs)


def _without_repeats(start: Rows, steps: list[Rows]) -> list[Rows]:
    return [
        step
        for before, step in zip([start, *steps], steps, strict=False)
        if differing(step, before)
    ]


def _among(shown: list[Rows], path: list[Rows]) -> bool:
    found = 0
    for weights in path:
        found += found < len(shown) and not differing(shown[found], weights)
    return found == len(shown)


def _reproduced(faults: list[str], run: Run, shown: list[Rows], answer: Rows) -> int:
    """The updates after which a run has passed the steps shown and stands at the answer, or 0 if it never does."""
    path, end, updates = run
    if {"stopped-early", "flipped-update"}.isdisjoint(faults):
        return (
            updates if end and not differing(answer, end) and _among(shown, path) else 0
        )
    early = range(1, min(len(path), updates - bool(end)) + 1)
    return next(
        (
            k
            for k in early
            if not differing(answer, path[k - 1]) and _among(shown, path[:k])
        ),
        0,
    )


def _check_readings(
    record: Record, rule: Rerun, trail: list[Rows], faithful: bool
) -> list[tuple[int, str]]:
    """Judge each step again from the one before it, and return those that do not follow."""
    readings, like, size = listed(record["readings"]), record["answer"], len(rule.order)
    weights, seen, strays = rule.start, 0, []
    require(
        [rows(each["weights"], like) for each in readings] == trail[: len(readings)],
        "wrong-reading",
        "other steps",
    )

    def after(moves: list[tuple[int, int, int]], sign: int = 1) -> Rows:
        return rule.true(rule.moved(weights, moves, sign))

    for at, (reading, step) in enumerate(zip(readings, trail, strict=False), 1):
        due, said, ways = (
            rule.due(weights, seen),
            reading["due"],
            dict[tuple[str, int | None], int](),
        )
        stated = said and (
            count(said["pass"]),
            said["pattern"],
            rows(said["weights"], like),
        )
        found = due and (
            due[1],
            None if rule.rule["schedule"] == "batch" else due[0][0][0] + 1,
            after(due[0]),
        )
        require(stated == found, "wrong-due", f"another update is due at step {at}")
        if due and not differing(step, after(due[0])):
            ways["follows", None] = due[2]
        else:
            if due and not differing(step, after(due[0], -1)):
                ways["sign-slip", None] = due[2]
            if due and differing(step, after(due[0])) == 1:
                ways["arithmetic-slip", None] = due[2]
            for place, pattern in enumerate(
                rule.order if rule.rule["schedule"] != "batch" else ()
            ):
                if not differing(
                    step, after(rule.moves(weights, pattern, anyway=True))
                ):
                    passed = (
                        (place - seen) % size + 1
                        if rule.rule["schedule"] == "cyclic"
                        else size
                    )
                    ways["pattern-slip", pattern + 1] = seen + passed
            strays.append((at, reading["standing"]))
        ways = ways or {("unrelated", None): due[2] if due else seen}
        require(
            (way := (reading["standing"], reading["pattern"])) in ways,
            "wrong-standing",
            f"step {at} is misread",
        )
        follows = due and way[0] == "follows"
        weights = rule.moved(weights, due[0]) if due and follows else rule.scaled(step)
        seen = ways[way]
    due = rule.due(weights, seen)
    skips = len(readings) < len(trail) and (
        not due or differing(trail[len(readings)], after(due[0]))
    )
    complete = len(readings) == len(trail) or (skips if faithful else len(strays) == 10)
    require(
        complete and len(strays) <= 10 * (not faithful),
        "wrong-reading",
        "too few or too many steps are read",
    )
    require(
        record["finished"] is (due is None),
        "wrong-finish",
        "the rule does otherwise after the last step",
    )
    return strays


def _separates(rule: Rerun, answer: Rows) -> bool:
    weights = rule.scaled(answer)
    return all(rule.lead(weights, pattern) > 0 for pattern in rule.order)


def check_diagnose(record: Record, findings: Findings) -> None:
    """Test the verdict, the steps, each cause named and, where that is quick, each cause ruled out."""
    key = record["key"]
    examine(key, findings, "train")
    table, like = Table(key["problem"]), key["start"]
    rule, start, right, answer = (
        Rerun(key, table, []),
        *(rows(w, like) for w in (like, key["weights"], record["answer"])),
    )
    work = table.size * len(start) * len(start[0])
    passes = count(
        record["pass_limit"],
        1,
        min(max(1, _RUN_WORK // work), key["conventions"]["max_passes"] or _RUN_WORK),
    )
    limits = passes, count(record["update_limit"], 1, 20_000)
    places = next(
        (
            p
            for p in range(2, 12)
            if all((w * 10**p).denominator == 1 for row in answer for w in row)
        ),
        12,
    )
    steps = [rows(step, like) for step in listed(record["steps"])]
    shown, correct = _without_repeats(start, steps), not differing(answer, right)
    trail = _without_repeats(start, [*steps, answer]) if shown else []
    own = next(runs(key, table, [], limits, places))[0] if shown or not correct else []
    faithful = _among(shown if correct else trail, own)
    strays = _check_readings(record, rule, trail, faithful)

    explanations = [
        (listed(each["faults"]), count(each["updates"], 1))
        for each in listed(record["explanations"])
    ]
    named = [faults for faults, _ in explanations]
    require(
        record["causes"] == [*map("+".join, named)],
        "wrong-causes",
        "the causes are not the explanations",
    )
    verdict = "correct" if correct else "explained" if explanations else "unexplained"
    require(
        record["verdict"] == verdict and not (correct and named),
        "wrong-verdict",
        f"the answer is {verdict}",
    )
    tried = [listed(each) for each in listed(record["tried"])]
    slip = (
        [strays[0][1], *["stopped-early"] * (not record["finished"])]
        if len(strays) == 1
        else []
    )
    sought = slip and slip[0] in SLIPS and (record["finished"] or slip in tried)
    slips = [(slip, len(trail))] if sought and not correct else []
    require(
        [each for each in explanations if each[0][0] in SLIPS] == slips,
        "false-cause",
        "there is no one slip",
    )
    partings = [at for at, _ in strays]
    require(
        len(tried) <= 500 and all(0 < len(each) < 3 for each in tried),
        "malformed",
        "too many faults were tried",
    )
    require(
        len({*record["causes"]}) == len(named), "wrong-causes", "a cause is named twice"
    )
    for faults, updates in explanations[: len(explanations) - len(slips)]:
        paths = [
            run[0]
            for run in runs(key, table, faults, limits, places)
            if _reproduced(faults, run, shown, answer) == updates
        ]
        require(
            paths and faults in tried,
            "false-cause",
            f"{'+'.join(faults):.60} does not reproduce the answer",
        )
        partings += [
            next(
                (
                    k
                    for k, (a, b) in enumerate(zip_longest(paths[0][:updates], own), 1)
                    if a != b
                ),
                0,
            )
        ]
    require(
        record["divergence"] == (partings[0] or None if partings else None),
        "wrong-divergence",
        "it is elsewhere",
    )
    require(
        record["followed_rule"] is (correct and not strays),
        "wrong-verdict",
        "followed_rule is false",
    )
    require(
        record["separates"] is _separates(rule, right if correct else answer),
        "wrong-separates",
        "it is not so",
    )
    findings.verified += [
        "student-answer",
        *["student-steps"] * bool(trail),
        *["causes"] * bool(explanations),
    ]

    settled = [
        *named,
        *([each, "stopped-early"] for each in SLIPS),
    ]  # the readings decide these
    others = [faults for faults in tried if faults not in settled]
    if len(others) * work * passes > _SEARCH_WORK:
        findings.unverified.append("other-causes")
    elif others:
        for faults in others:
            # Without a tie float64 was not tried, and it can then differ only on numbers of some sixteen digits.
            missed = any(
                _reproduced(faults, run, shown, answer)
                for run in runs(key, table, faults, limits, places)
            )
            require(
                not missed,
                "missed-cause",
                f"{'+'.join(faults):.60} also reproduces the answer",
            )
        findings.verified.append("other-causes")
