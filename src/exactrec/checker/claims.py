"""Checks `verify` as far as the standard library can.

It tests the witnesses and the statistics, and that each verdict follows from the
recorded steps. It cannot redo sympy's algebra, the searches or the experiments, and
says so. A saved record could therefore hold invented steps, which is why
`exactrec.check` also derives its claims afresh.
"""

from exactrec.checker import examine
from exactrec.checker.records import (
    Findings,
    Record,
    Rejected,
    listed,
    number,
    require,
    vector,
)

_ROLES = ("proof", "counterexample", "correction", "measurement", "remark")
_WITNESSES = ("train", "sweep", "solve", "separate", "polygon", "factors", "tree")

# For each way to decide a step, the name of what is taken on trust here.
_LEFT_OUT = {
    "identity": "claim-algebra",
    "sign": "claim-algebra",
    "exact": "claim-arithmetic",
    "enclosure": "claim-arithmetic",
    "exhaustion": "claim-searches",
    "experiment": "claim-samples",
    "certificate": "claim-wording",
    "prose": "claim-prose",
}


def _check_measurement(measurement: Record, where: str) -> None:
    """Compute the mean and the variance again from the samples."""
    samples = vector(measurement["samples"])
    require(samples, "malformed", f"{where} has no sample")
    mean = sum(samples) / len(samples)
    squares = sum((sample - mean) ** 2 for sample in samples)
    variance = squares / max(1, len(samples) - 1)
    stated = number(measurement["mean"]), number(measurement["variance"])
    require(stated == (mean, variance), "wrong-statistics", f"{where} misstates them")


def _check_witness(witness: Record, where: str, findings: Findings) -> None:
    """Test a result of another subject. Only what it leaves out is listed singly."""
    own = Findings(findings.replay)
    try:
        examine(witness, own, *_WITNESSES)
    except Rejected as rejection:
        defect, detail = rejection.args
        raise Rejected(defect, f"in a witness of {where}, {detail}") from None
    findings.verified.append("claim-witnesses")
    findings.unverified += own.unverified


def _check_step(step: Record, where: str, findings: Findings) -> None:
    """A step must have held, and must keep the evidence that its method calls for."""
    method = step["method"]
    require(
        step["role"] in _ROLES and method in _LEFT_OUT,
        "malformed",
        f"{where} has an unknown role or method",
    )
    require(
        step["holds"] is True and step["failure"] is None,
        "failed-step",
        f"{where} did not check",
    )
    kept = bool(listed(step["witnesses"])), bool(listed(step["measurements"]))
    needed = method == "certificate", method == "experiment"
    require(kept == needed, "missing-evidence", f"{where} and its evidence disagree")
    for witness in step["witnesses"]:
        _check_witness(witness, where, findings)
    for measurement in step["measurements"]:
        _check_measurement(measurement, where)
        findings.verified.append("claim-statistics")
    findings.unverified.append(_LEFT_OUT[method])


def _verdict(steps: list[Record]) -> str:
    """The verdict that the roles of the steps give. Prose alone gives none."""
    roles = {step["role"] for step in steps if step["method"] != "prose"}
    if "measurement" in roles:
        return "measured"
    if "counterexample" in roles:
        return "conditional" if "proof" in roles else "refuted"
    require("proof" in roles, "wrong-verdict", "no step establishes a verdict")
    return "proved"


def _check_claim(claim: Record, findings: Findings) -> None:
    name = f"{claim['id']!r:.60}"
    steps = listed(claim["steps"])
    for index, step in enumerate(steps, 1):
        _check_step(step, f"step {index} of {name}", findings)
    require(
        claim["verdict"] == _verdict(steps),
        "wrong-verdict",
        f"the steps of {name} give another verdict",
    )
    methods = {step["method"] for step in steps if step["role"] != "remark"}
    require(
        claim["leans_on_prose"] is ("prose" in methods),
        "hidden-prose",
        f"{name} misstates whether it leans on prose",
    )


def check_verify(record: Record, findings: Findings) -> None:
    """Accept only a verification in which nothing failed."""
    claims = listed(record["claims"])
    ids = {claim["id"] for claim in claims}
    require(0 < len(claims) == len(ids), "malformed", "a claim is missing or repeated")
    findings.verified.append("claim-verdicts")
    for claim in claims:
        _check_claim(claim, findings)
    if record["coq"] is not None:
        require(record["coq"]["passed"] is True, "failed-build", "the Coq build failed")
        findings.unverified.append("claim-coq")
    require(record["passed"] is True, "wrong-verdict", "the whole is said to fail")
