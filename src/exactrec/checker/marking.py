"""Checks `mark`: each answer's diagnosis or judgement, and the range of its score.

What an answer earns is the instructor's policy and no certificate, so it is not tested.
"""

from exactrec.checker import examine
from exactrec.checker.diagnosis import differing
from exactrec.checker.reading import listed, number
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.relations import StatedSystem
from exactrec.checker.rule import rows

_FLAGS = ("missing", "unreadable", "duplicate", "unknown-student", "unclear-student")


def _check_judgement(judgement: Record, own: Findings) -> None:
    """Test the student's solution, multipliers or conflict against their system."""
    key, answer = judgement["key"], judgement["answer"]
    examine(key, own, "solve")
    system, valid, broken = StatedSystem(key["problem"]), False, []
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


def check_mark(record: Record, findings: Findings) -> None:
    """A score lies in 0..1 and rests on a checked finding. A flag has no score."""
    shares = [value for name, value in record["rubric"].items() if name != "slips"]
    require(all(0 <= number(share) <= 1 for share in shares), "malformed", "the rubric")
    own = Findings(findings.replay)
    for mark in listed(record["marks"]):
        who = f"{mark['student']!r:.40}"
        if mark["reason"] in ("edited", "kept"):
            # The score is the instructor's. Only the mark beneath it can be checked.
            require(mark["diagnosis"] is mark["judgement"] is None, "malformed", who)
            mark = mark["computed"]
            if "gradebook-scores" not in own.unverified:
                own.unverified.append("gradebook-scores")
        if mark["reason"] in _FLAGS:
            require(
                mark["score"] is mark["diagnosis"] is mark["judgement"] is None,
                "scored-flag",
                f"{who} is flagged",
            )
            continue
        if mark["judgement"] is None:
            examine(mark["diagnosis"], own, "diagnose")
        else:
            require(mark["diagnosis"] is None, "malformed", f"{who} has two findings")
            _check_judgement(mark["judgement"], own)
        in_range = 0 <= number(mark["score"]) <= 1
        require(in_range, "wrong-score", f"the score of {who} is not between 0 and 1")
    findings.verified.append("marks")
    findings.unverified += [*own.unverified, "typed-answers"]
