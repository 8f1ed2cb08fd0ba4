"""Checks `diagnose`: the key, each step as it was read, and each cause by a rerun."""

from itertools import chain, zip_longest
from typing import NamedTuple

from exactrec.checker import examine, lesson
from exactrec.checker.following import check_readings, differing
from exactrec.checker.points import Table
from exactrec.checker.records import Findings, Record, count, listed, require
from exactrec.checker.reruns import BIAS_PLACE, RerunSet, Rows, Trace, rows

SLIPS = ("arithmetic-slip", "sign-slip", "pattern-slip")

_RUN_WORK = 2 * 10**7  # The most products in one run.
_SEARCH_WORK = 3 * 10**7  # The most in all the runs that are said to explain nothing.


def _without_repeats(start: Rows, steps: list[Rows]) -> list[Rows]:
    pairs = zip([start, *steps], steps, strict=False)
    return [step for before, step in pairs if differing(step, before)]


def _among(shown: list[Rows], path: list[Rows]) -> bool:
    """Whether the steps shown are among those of a path, in its order."""
    rest = iter(path)
    return all(any(not differing(step, own) for own in rest) for step in shown)


class _Attempt(NamedTuple):
    """The student's work, and the runs that might explain it."""

    shown: list[Rows]
    answer: Rows
    reruns: RerunSet

    def _reached(self, faults: list[str], run: Trace) -> int:
        """After how many updates a run stands at the answer, or 0 if it never does."""
        if {"stopped-early", "flipped-update"}.isdisjoint(faults):
            at_end = run.end and not differing(self.answer, run.end)
            return run.updates if at_end and _among(self.shown, run.path) else 0
        early = run.path[: run.updates - 1] if run.end else run.path
        for made, weights in enumerate(early, 1):
            if not differing(self.answer, weights) and _among(self.shown, early[:made]):
                return made
        return 0

    def paths(self, faults: list[str]) -> list[tuple[int, list[Rows]]]:
        """The updates and the path of each run that passes the steps to the answer."""
        # A run with a frozen bias is long, and can reach only the bias of its start.
        if faults in (["bias-frozen"], ["bias-frozen", "stopped-early"]):
            rule = self.reruns.rule
            place = BIAS_PLACE[rule.conventions["bias"]]
            given, first = self.answer[0][place], rule.start[0][place]
            if abs(given - first) * 10**9 > max(1, abs(first)):  # More than noise.
                return []
        runs = [(self._reached(faults, run), run) for run in self.reruns.under(faults)]
        return [(made, run.path[:made]) for made, run in runs if made]


def _limits(record: Record, work: int) -> tuple[int, int]:
    """The limits on a rerun's passes and updates, where a pass takes some work."""
    course = record["key"]["conventions"]["max_passes"] or _RUN_WORK
    passes = count(record["pass_limit"], 1, min(max(1, _RUN_WORK // work), course))
    return passes, count(record["update_limit"], 1, 20_000)


def _places(answer: Rows) -> int:
    """The decimal places to which an answer may have been rounded: 2 to 12."""
    denominators = [weight.denominator for weight in chain(*answer)]
    fitting = (n for n in range(2, 12) if not any(10**n % d for d in denominators))
    return next(fitting, 12)


def _check_verdict(record: Record, correct: bool, strayed: bool) -> None:
    named = [
        "+".join(listed(found["faults"])) for found in listed(record["explanations"])
    ]
    distinct = record["causes"] == named and len(set(named)) == len(named)
    require(distinct, "wrong-causes", "the causes are not the explanations, once each")
    if_wrong = "explained" if named else "unexplained"
    verdict = "correct" if correct else if_wrong
    fits = record["verdict"] == verdict and not (correct and named)
    require(fits, "wrong-verdict", f"the answer is {verdict}")
    followed = record["followed_rule"] is (correct and not strayed)
    require(followed, "wrong-verdict", "followed_rule is false")


def _one_slip(record: Record, strays: list[tuple[int, str]]) -> list[Record]:
    """The explanation by a slip, if a wrong answer has one and it was looked for."""
    if record["verdict"] == "correct" or len(strays) != 1 or strays[0][1] not in SLIPS:
        return []
    faults = [strays[0][1]] if record["finished"] else [strays[0][1], "stopped-early"]
    sought = record["finished"] or faults in record["tried"]
    return [{"faults": faults, "updates": len(record["readings"])}] if sought else []


def _check_causes(
    record: Record, attempt: _Attempt, strays: list[tuple[int, str]], own: list[Rows]
) -> None:
    """Each cause must reproduce the answer. The first says where the runs part."""
    explanations, slips = record["explanations"], _one_slip(record, strays)
    reruns = [found for found in explanations if found["faults"][0] not in SLIPS]
    require(explanations == reruns + slips, "false-cause", "there is no one slip")
    partings: list[int | None] = [at for at, _ in strays]
    for found in reruns:
        faults, updates = found["faults"], count(found["updates"], 1)
        paths = [path for made, path in attempt.paths(faults) if made == updates]
        detail = f"{'+'.join(faults):.60} does not reproduce the answer"
        require(paths and faults in record["tried"], "false-cause", detail)
        apart = [theirs != ours for theirs, ours in zip_longest(paths[0], own)]
        partings.append(apart.index(True) + 1 if any(apart) else None)
    first = partings[0] if partings else None
    require(record["divergence"] == first, "wrong-divergence", "it is elsewhere")


def _check_others(
    record: Record, attempt: _Attempt, run_work: int, findings: Findings
) -> None:
    """No fault that was tried and not named may reproduce the answer."""
    # The readings have settled the slips.
    settled = [found["faults"] for found in record["explanations"]]
    settled += [[slip, "stopped-early"] for slip in SLIPS]
    others = [faults for faults in record["tried"] if faults not in settled]
    if len(others) * run_work > _SEARCH_WORK:
        findings.unverified.append("other-causes")
    elif others:
        for faults in others:
            detail = f"{'+'.join(faults):.60} also reproduces the answer"
            require(not attempt.paths(faults), "missed-cause", detail)
        findings.verified.append("other-causes")


def check_diagnose(record: Record, findings: Findings) -> None:
    """Test the verdict, the steps, each cause named and, if quick, each ruled out."""
    sizes = [len(listed(faults)) for faults in listed(record["tried"])]
    modest = len(sizes) <= 500 and {1, 2}.issuperset(sizes)
    require(modest, "malformed", "too much tried")

    key = record["key"]
    examine(key, findings)
    rule = lesson(key["kind"]).RULE(key, Table(key["problem"]), [])
    right = rows(key["weights"], key["start"])
    answer = rows(record["answer"], key["start"])
    correct = not differing(answer, right)
    pass_work = len(rule.order) * sum(map(len, right))
    limits = _limits(record, pass_work)
    reruns = RerunSet(rule, limits, _places(answer))

    # Read the steps again, with the answer as the last of them.
    steps = [rows(step, key["start"]) for step in listed(record["steps"])]
    shown = _without_repeats(rule.start, steps)
    trail = _without_repeats(rule.start, [*steps, answer]) if shown else []
    own = next(reruns.under([])).path if shown or not correct else []
    faithful = _among(shown if correct else trail, own)
    strays = check_readings(record, rule, trail, faithful)

    attempt = _Attempt(shown, answer, reruns)
    _check_verdict(record, correct, bool(strays))
    _check_causes(record, attempt, strays, own)
    separates = record["separates"] is rule.separates(right if correct else answer)
    require(separates, "wrong-separates", "it is not so")
    parts = {"student-answer": True, "student-steps": trail, "causes": record["causes"]}
    findings.verified += [name for name, present in parts.items() if present]
    _check_others(record, attempt, limits[0] * pass_work, findings)
