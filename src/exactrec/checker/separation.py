"""Checks `separate`: a plane between the classes, or a point in both convex hulls."""

from exactrec.checker.points import Table
from exactrec.checker.records import Findings, Record, dot, number, require, vector


def check_evidence(record: Record, table: Table) -> bool:
    """Test a verdict by its certificate, and say whether it is "separable".

    A separating plane is positive on the whole convex hull of one class and negative
    on that of the other. So a point in both hulls rules out every plane.
    """
    hulls = {"positive_weights": 1, "negative_weights": -1}
    if record["status"] == "separable":
        alone = all(record[field] is None for field in ("point", *hulls))
        require(alone, "wrong-status", "separable classes have no common point")
        leads = table.excesses([vector(record["weights"], table.width + 1)])
        worst = leads.index(min(leads))
        detail = f"pattern {worst + 1} is not on its own side"
        require(leads[worst] > 0, "misplaced-pattern", detail)
        return True

    fits = record["status"] == "inseparable" and record["weights"] is None
    require(fits, "wrong-status", "the status does not fit the certificate")
    point = vector(record["point"], table.width)
    for field, y in hulls.items():
        ((signed_mass, *signed_sum),), mass = table.combined(record[field], False)
        # The weights are positive, so Σ weight·y is y·mass only if each has this y.
        detail = f"{field} use a pattern of the other class"
        require(signed_mass == y * mass, "wrong-class", detail)
        require(mass == 1, "not-convex", f"{field} do not add up to 1")
        made = [y * value for value in signed_sum]
        require(made == point, "not-in-hull", f"{field} do not give the point")
    return False


def _check_margin(margin: Record, table: Table) -> None:
    """Test that the plane (b, v) has the shortest v of all with leads of at least 1.

    The duals have Σ α·y = 0, Σ α·y·x = v and Σ α = ‖v‖². Any other such plane (c, u)
    then has u·v = Σ α·y·(c + u·x) ≥ Σ α = ‖v‖², so u is no shorter than v.
    """
    plane = vector(margin["weights"], table.width + 1)
    (made,), mass = table.combined(margin["duals"], False)
    outside = min(table.excesses([plane], level=1)) >= 0
    require(outside, "margin-violated", "a pattern is inside the margin")
    normal = plane[1:]
    proved = made == [0, *normal] and mass == dot(normal, normal)
    require(proved, "margin-not-optimal", "the duals do not prove it")
    squared = number(margin["squared"])
    require(squared * mass == 1, "wrong-margin", "the squared margin is not 1/‖v‖²")


def check_separate(record: Record, findings: Findings) -> None:
    """Test the verdict, and the margin if there is one."""
    table = Table(record["problem"])
    separable = check_evidence(record, table)
    findings.verified.append("plane" if separable else "common-point")
    if record["margin"] is not None:
        _check_margin(record["margin"], table)
        findings.verified.append("margin")
