"""Checks `mark`: each answer's diagnosis or judgement, and its score under the rubric."""

from collections.abc import Iterator
from fractions import Fraction

from exactrec.checker import examine
from exactrec.checker.diagnosis import SLIPS, differing
from exactrec.checker.reading import Findings, Record, count, listed, number, require
from exactrec.checker.relations import System
from exactrec.checker.rule import rows

_FLAGS = ("missing", "unreadable", "duplicate", "unknown-student")

_Credit = tuple[Fraction, str]


def _for_weights(diagnosis: Record, rubric: dict[str, Fraction]) -> Iterator[_Credit]:
    key, standings = (
        diagnosis["key"],
        [reading["standing"] for reading in diagnosis["readings"]],
    )
    strays = [at for at, standing in enumerate(standings) if standing != "follows"]
    end = next(
        (
            at
            for n, at in enumerate(strays)
            if standings[at] == "unrelated" or n >= rubric["slips"]
        ),
        None,
    )
    followed = Fraction(
        standings[:end].count("follows"),
        max(key["updates"], len(standings) + (not diagnosis["finished"])),
    )
    if diagnosis["verdict"] == "correct":
        yield 1 - rubric["work"] * (1 - followed), "correct"
        return
    yield from (
        (Fraction(0), "wrong"),
        (rubric["follow_through"] * followed, "follow-through"),
    )
    if diagnosis["separates"]:
        yield rubric["separating"], "separates"
    answer, start = (
        rows(each, key["start"]) for each in (diagnosis["answer"], key["start"])
    )
    for each in (
        diagnosis["explanations"]
        if differing(answer, start) and any(map(any, answer))
        else ()
    ):
        faults, share = (
            each["faults"],
            min(Fraction(1), Fraction(each["updates"], key["updates"])),
        )
        shown = 1 - rubric["work"] * max(
            Fraction(0), 1 - Fraction(len(standings), each["updates"])
        )
        if faults == ["stopped-early"]:
            yield rubric["follow_through"] * share * shown, "stopped-early"
        elif faults[0] not in SLIPS:
            whole = {"stopped-early", "flipped-update"}.isdisjoint(faults)
            yield rubric["explained"] * (1 if whole else share) * shown, "explained"


def _for_system(
    judgement: Record, rubric: dict[str, Fraction], own: Findings
) -> Iterator[_Credit]:
    key, answer = judgement["key"], judgement["answer"]
    examine(key, own, "solve")
    system, valid, broken = System(key["problem"]), False, []
    if answer["solution"] is not None:
        meant = key["solution"] and not differing(
            *(
                rows(each, answer["solution"])
                for each in (answer["solution"], [*key["solution"].values()])
            )
        )
        broken = (
            []
            if meant
            else system.broken(
                dict(zip(system.columns, answer["solution"], strict=True)),
                system.relations,
            )
        )
        valid = not broken
    elif answer["multipliers"] is not None:
        valid = (
            min(map(number, answer["multipliers"])) >= 0
            and (system.added(answer["multipliers"])[1] or 0) > 0
        )
    elif answer["lines"] is not None:
        examine(part := judgement["part"], own, "solve")
        chosen = [
            each
            for each in key["problem"]["relations"]
            if each["line"] in answer["lines"]
        ]
        require(
            part["problem"]["relations"] == chosen,
            "wrong-judgement",
            "other lines were solved",
        )
        valid = part["conflict"] == answer["lines"]
    require(
        judgement["valid"] is valid and judgement["broken"] == broken,
        "wrong-judgement",
        "the answer is misjudged",
    )
    yield (Fraction(1), "correct") if valid else (Fraction(0), "wrong")
    if (
        not valid
        and answer["feasible"] is (key["status"] == "feasible")
        and answer["solution"] is None
    ):
        yield rubric["verdict_only"], "verdict-only"


def check_mark(record: Record, findings: Findings) -> None:
    """An answer earns the best credit that applies to it, and a flagged one has no score."""
    rubric = {
        name: Fraction(count(value)) if name == "slips" else number(value)
        for name, value in record["rubric"].items()
    }
    require(
        all(0 <= value <= 1 for name, value in rubric.items() if name != "slips"),
        "malformed",
        "the rubric",
    )
    own = Findings(findings.thorough)
    for mark in listed(record["marks"]):
        who = f"{mark['student']!r:.40}"
        if mark["reason"] in _FLAGS:
            require(
                mark["score"] is mark["diagnosis"] is mark["judgement"] is None,
                "scored-flag",
                f"{who} is flagged",
            )
            continue
        if mark["diagnosis"] is not None:
            examine(mark["diagnosis"], own, "diagnose")
        credits = list(
            _for_weights(mark["diagnosis"], rubric)
            if mark["judgement"] is None
            else _for_system(mark["judgement"], rubric, own)
        )
        best = max(score for score, _ in credits)
        require(
            number(mark["score"]) == best and (best, mark["reason"]) in credits,
            "wrong-score",
            f"{who} earns another",
        )
    findings.verified.append("marks")
    findings.unverified += [*own.unverified, "typed-answers"]
