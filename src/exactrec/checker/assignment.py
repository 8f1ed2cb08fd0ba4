"""Checks `assign`: every key, and that variants follow the plan and differ.

A subject's lesson module tests its own plan in `check_variant`, with these helpers.
"""

from collections.abc import Hashable
from typing import Any

from exactrec.checker import examine, lesson
from exactrec.checker.points import Table
from exactrec.checker.records import Findings, Record, count, listed, require, vector
from exactrec.checker.reruns import rows


def on_plan(condition: bool) -> None:
    require(condition, "off-plan", "a variant does not follow the plan")


def within(value: int, band: Any) -> None:
    """Test that a count lies in a band of the plan."""
    least, most = map(count, listed(band, 2))
    on_plan(least <= value <= most)


def repeats_key(variant: Record, *names: str) -> None:
    """Test that some fields of a variant are those of its key."""
    copied = all(variant[name] == variant["key"][name] for name in names)
    require(copied, "wrong-variant", "it is not its key's")


def check_table_variant(variant: Record, plan: Record) -> Hashable:
    """Test the variant of a rule that learns from a table, and return its weights."""
    key = variant["key"]
    table = Table(key["problem"])
    repeats_key(variant, "start", "rate", "weights", "updates")
    shown = list(map(vector, variant["points"])), variant["labels"]
    own = list(map(table.point, range(table.size))), table.labels
    require(shown == own, "wrong-variant", "its table is not its key's")
    shape = table.size, table.width, table.classes
    on_plan(shape == (plan["patterns"], plan["features"], plan["labels"]))
    on_plan(key["conventions"] == plan["conventions"] and key["rate"] == plan["rate"])
    on_plan(plan["start"] in (None, key["start"]))
    return tuple(map(tuple, rows(key["weights"], key["weights"])))


def check_assign(record: Record, findings: Findings) -> None:
    """Test each variant, those of withdrawn students too."""
    variants = listed(record["variants"]) + listed(record["withdrawn"])
    answers, of_keys = set(), Findings(findings.replay)
    for variant in variants:
        own = lesson(variant["key"]["kind"])
        planned = record["plan"]["problem"] == own.PROBLEM
        require(planned, "malformed", "another problem")
        examine(variant["key"], of_keys)
        answers.add(own.check_variant(variant, record))
        count(variant["number"], 1, len(variants))
    distinct = len(answers) == len(variants) > 0
    require(distinct, "same-answer", "two students have the same answer")
    for name in ("student", "file", "number"):
        distinct = len({variant[name] for variant in variants}) == len(variants)
        require(distinct, "malformed", f"a {name} is repeated")
    findings.verified += ["keys", "variants"]
    findings.unverified += of_keys.unverified
