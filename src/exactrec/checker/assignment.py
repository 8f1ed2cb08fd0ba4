"""Checks `assign`: every key, and that the variants follow the plan and have different answers."""

from typing import Any

from exactrec.checker import examine
from exactrec.checker.reading import count, listed, vector
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.rule import rows
from exactrec.checker.table import Table


def _within(value: int, band: Any) -> bool:
    least, most = map(count, listed(band, 2))
    return least <= value <= most


def _perceptron(variant: Record, record: Record) -> Any:
    key, plan = variant["key"], record["plan"]
    table = Table(key["problem"])
    copied = all(
        variant[name] == key[name] for name in ("start", "rate", "weights", "updates")
    )
    same_table = [*map(vector, variant["points"])] == [
        *map(table.point, range(table.size))
    ]
    require(
        copied and same_table and variant["labels"] == table.labels,
        "wrong-variant",
        "it is not its key's",
    )
    shape = (table.size, table.width, table.classes) == (
        plan["patterns"],
        plan["features"],
        plan["labels"],
    )
    rule = (key["conventions"], key["rate"]) == (
        plan["conventions"],
        plan["rate"],
    ) and plan["start"] in (
        None,
        key["start"],
    )
    fair = _within(key["updates"], plan["updates"]) and _within(
        key["passes"], record["passes"]
    )
    require(shape and rule and fair, "off-plan", "a variant does not follow the plan")
    require(
        plan["allow_ties"] is True or not key["tie_count"],
        "has-tie",
        "a variant has an exact tie",
    )
    return tuple(map(tuple, rows(key["weights"], key["weights"])))


def _system(variant: Record, record: Record) -> Any:
    key, plan = variant["key"], record["plan"]
    copied = all(
        variant[name] == key[name] for name in ("status", "solution", "multipliers")
    )
    require(copied, "wrong-variant", "it is not its key's")
    main = sum(not each["sign"] for each in key["problem"]["relations"])
    shape = (len(key["problem"]["variables"]), main, key["rule"]) == (
        plan["unknowns"],
        plan["relations"],
        plan["rule"],
    )
    fair = _within(
        sum(step["column"] is not None for step in key["steps"]), plan["substitutions"]
    )
    ending = key["status"] in ("feasible", "infeasible") and plan["outcome"] in (
        "mixed",
        key["status"],
    )
    require(shape and fair and ending, "off-plan", "a variant does not follow the plan")
    values = vector(key["multipliers"] or [*key["solution"].values()])
    return key["status"], *(
        value / (max(values) if key["multipliers"] else 1) for value in values
    )


def check_assign(record: Record, findings: Findings) -> None:
    """Test each variant, those of withdrawn students too."""
    kind, test = {"perceptron": ("train", _perceptron), "system": ("solve", _system)}[
        record["plan"]["problem"]
    ]
    variants, answers = listed(record["variants"]) + listed(record["withdrawn"]), set()
    for variant in variants:
        own = Findings(findings.replay)
        examine(variant["key"], own, kind)
        findings.unverified += own.unverified
        answers.add(test(variant, record))
        count(variant["number"], 1, len(variants))
    require(
        len(answers) == len(variants) > 0,
        "same-answer",
        "two students have the same answer",
    )
    for name in ("student", "file", "number"):
        require(
            len({variant[name] for variant in variants}) == len(variants),
            "malformed",
            f"a {name} is repeated",
        )
    findings.verified += ["keys", "variants"]
