"""Checks `separate`: a plane strictly between the classes, or a point in the convex hulls of both."""

from exactrec.checker.conditions import Conditions, check_sides
from exactrec.checker.reading import vector
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.table import Table


def check_evidence(record: Record, table: Table) -> bool:
    """Test a verdict by its certificate, and say whether it is `separable`.

    A plane is positive on all of one hull and negative on all of the other, so a common point rules every plane out.
    """
    conditions, sides = (
        Conditions(table),
        {"positive_weights": True, "negative_weights": False},
    )
    if record["status"] == "separable":
        require(
            all(record[key] is None for key in ("point", *sides)),
            "wrong-status",
            "separable, with a common point",
        )
        check_sides(conditions.behind(vector(record["weights"], conditions.length)))
        return True
    require(
        record["status"] == "inseparable" and record["weights"] is None,
        "wrong-status",
        "the status does not fit",
    )
    point = vector(record["point"], table.width)
    for key, positive in sides.items():
        shares = conditions.shares(record[key])
        own = all(
            (table.labels[pattern] == table.positive) is positive
            for pattern, _, _ in shares
        )
        require(own, "wrong-class", f"{key} uses a pattern of the other class")
        mass, *made = conditions.mixture(
            [(pattern, weight) for pattern, _, weight in shares]
        )
        require(mass == 1, "not-convex", f"{key} do not add up to 1")
        require(made == point, "not-in-hull", f"{key} do not give the point")
    return False


def check_separate(record: Record, findings: Findings) -> None:
    """Test the verdict, and the margin if there is one."""
    table = Table(record["problem"])
    findings.verified.append(
        "plane" if check_evidence(record, table) else "common-point"
    )
    if record["margin"] is not None:
        Conditions(table).check_margin(record["margin"], free=1)
        findings.verified.append("margin")
