"""Checks `mark`: each answer's diagnosis or judgement, and the range of its score.

What an answer earns is the instructor's policy and no certificate, so it is not tested.
"""

from exactrec.checker import examine, lesson
from exactrec.checker.records import Findings, Record, listed, number, require

_FLAGS = ("missing", "unreadable", "duplicate", "unknown-student", "unclear-student")


def _check_one(mark: Record, findings: Findings) -> None:
    """A score lies in 0..1 and rests on one checked finding. A flag has no score."""
    who = f"{mark['student']!r:.40}"
    if mark["reason"] in ("edited", "kept"):
        # The score is the instructor's. Only the mark beneath it can be checked.
        require(mark["diagnosis"] is mark["judgement"] is None, "malformed", who)
        findings.unverified.append("gradebook-scores")
        mark = mark["computed"]
    diagnosis, judgement = mark["diagnosis"], mark["judgement"]
    if mark["reason"] in _FLAGS:
        bare = mark["score"] is diagnosis is judgement is None
        require(bare, "scored-flag", f"{who} is flagged")
        return
    if judgement is None:
        examine(diagnosis, findings, "diagnose")
    else:
        require(diagnosis is None, "malformed", f"{who} has two findings")
        examine(judgement["key"], findings)
        lesson(judgement["key"]["kind"]).check_judgement(judgement, findings)
    in_range = 0 <= number(mark["score"]) <= 1
    require(in_range, "wrong-score", f"the score of {who} is not between 0 and 1")


def check_mark(record: Record, findings: Findings) -> None:
    """Test the rubric's range, and each mark."""
    shares = [value for name, value in record["rubric"].items() if name != "slips"]
    require(all(0 <= number(share) <= 1 for share in shares), "malformed", "the rubric")
    of_marks = Findings(findings.replay)
    for mark in listed(record["marks"]):
        _check_one(mark, of_marks)
    findings.verified.append("marks")
    findings.unverified += [*of_marks.unverified, "typed-answers"]
