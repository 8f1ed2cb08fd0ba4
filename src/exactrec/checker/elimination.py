"""Checks `solve`: the solution or the irreducible conflict, each exclusion, and the recorded steps."""

from fractions import Fraction

from exactrec.checker.rank import independent
from exactrec.checker.reading import count, listed, number
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.relations import System
from exactrec.checker.substitutions import origins, replayed

_ENDINGS = {
    "least-index": (),
    "fast": (),
    "first": ("cycles", "stopped"),
    "largest": ("cycles", "stopped"),
}


def _check_conflict(record: Record, system: System) -> None:
    """The lines contradict each other, and without any one of them the rest have a solution.

    Witnesses can show that. So can rank: if all relations but one are independent, the multipliers are the only way to
    cancel their left sides, so without any one of them the rest are independent, and reach any right sides.
    """
    used = system.contradiction(record["multipliers"])
    lines = {system.relations[index].line for index in used}
    require(
        [*map(count, listed(record["conflict"]))] == sorted(lines),
        "wrong-conflict",
        "the multipliers use others",
    )
    among = [each for each in system.relations if each.line in lines]
    if record["witnesses"] is None:
        shown = independent([each.terms for each in among[1:]])
        require(shown, "reducible-conflict", "nothing shows that every line is needed")
        return
    for line, witness in zip(
        sorted(lines), listed(record["witnesses"], len(lines)), strict=True
    ):
        alone = set(system.broken(witness, among)) == {line}
        require(
            alone, "reducible-conflict", f"nothing shows that line {line} is needed"
        )


def _dropped(record: Record, system: System) -> list[int]:
    """The excluded relations, each of which contradicts some that were still kept."""
    dropped: dict[int, None] = {}
    for exclusion in listed(record["exclusions"]):
        index, used = (
            count(exclusion["relation"], 1) - 1,
            system.contradiction(exclusion["multipliers"]),
        )
        require(
            index in used and dropped.keys().isdisjoint(used),
            "wrong-exclusion",
            "a relation is dropped unproved",
        )
        dropped[index] = None
    lines = sorted({system.relations[index].line for index in dropped})
    stated = (
        [] if record["excluded"] is None else [*map(count, listed(record["excluded"]))]
    )
    require(stated == lines, "wrong-exclusion", "the excluded lines are others")
    return list(dropped)


def _check_steps(
    record: Record, system: System, dropped: list[int], findings: Findings
) -> None:
    status, complete = record["status"], record["complete"]
    require(type(complete) is bool, "malformed", "`complete` is not true or false")
    if record["rule"] == "fast":
        require(
            record["steps"] == [] and not complete,
            "wrong-step",
            "the fast rule records no steps",
        )
        return
    tableau, stuck = replayed(record, system)
    findings.verified += ["substitutions"] * bool(record["steps"]) + ["basis-cycle"] * (
        status == "cycles"
    )
    findings.unverified += ["later-substitutions"] * (not complete)
    if status in ("cycles", "stopped"):
        require(
            tableau.choice() and complete,
            "wrong-status",
            "the steps do not leave the run unfinished",
        )
    elif complete and record["solution"] is None:
        require(stuck, "wrong-step", "the steps do not end at a contradiction")
    elif complete:
        require(
            tableau.choice() is None and stuck == dropped,
            "wrong-step",
            "the steps do not reach the end stated",
        )
        point = tableau.point(
            Fraction(0) if record["epsilon"] is None else number(record["epsilon"])
        )
        reached = point == [number(record["solution"][name]) for name in system.columns]
        require(reached, "wrong-solution", "the steps lead to another solution")


def check_solve(record: Record, findings: Findings) -> None:
    """Test the answer, which does not rest on the steps, and then the steps."""
    system, status, solution = (
        System(record["problem"]),
        record["status"],
        record["solution"],
    )
    conflicting = record["conflict"] is not None
    allowed = ("infeasible" if conflicting else "feasible", *_ENDINGS[record["rule"]])
    require(
        status in allowed,
        "wrong-status",
        "the status does not go with the certificate and the rule",
    )
    require(
        (record["cycle_start"] is None) == (status != "cycles"),
        "wrong-cycle",
        "the status and the cycle disagree",
    )
    stated = [
        (count(row["relation"], 1) - 1, row["negated"])
        for row in listed(record["rows"])
    ]
    require(
        stated == origins(system),
        "wrong-rows",
        "the rows are not the relations in the paper's form",
    )
    dropped = _dropped(record, system)
    if conflicting:
        _check_conflict(record, system)
        findings.verified += [
            "multipliers",
            "irreducible",
            *["exclusions"] * bool(dropped),
        ]
    else:
        require(
            record["multipliers"] is record["witnesses"] is None and not dropped,
            "wrong-status",
            "no conflict",
        )
    require(
        (solution is None) == (conflicting and record["excluded"] is None),
        "wrong-status",
        "a solution is amiss",
    )
    strict = solution is not None and any(
        each.sense in ("<", ">") for each in system.relations
    )
    require(
        number(record["epsilon"]) > 0 if strict else record["epsilon"] is None,
        "malformed",
        "ε does not fit",
    )
    if solution is not None:
        require(
            solution.keys() == system.columns.keys(),
            "wrong-solution",
            "the solution has other unknowns",
        )
        gone = set(dropped)
        broken = system.broken(
            solution,
            (each for index, each in enumerate(system.relations) if index not in gone),
        )
        require(
            not broken,
            "wrong-solution",
            f"the solution violates line {broken and broken[0]}",
        )
        findings.verified.append("solution")
    _check_steps(record, system, dropped, findings)
