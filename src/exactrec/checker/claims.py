"""Checks `verify` as far as the standard library can: the witnesses, the statistics, and each verdict by its steps.

It cannot redo sympy's algebra, the searches or the experiments, and says so.
"""

from exactrec.checker import examine
from exactrec.checker.reading import listed, number, vector
from exactrec.checker.records import Findings, Record, Rejected, require

_ROLES = ("proof", "counterexample", "correction", "measurement", "remark")
_WITNESSES = ("train", "sweep", "solve", "separate", "polygon", "factors", "tree")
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
_VERDICTS = {
    (True, False): "proved",
    (True, True): "conditional",
    (False, True): "refuted",
}


def _check_measurement(measurement: Record, where: str) -> None:
    samples = vector(measurement["samples"])
    require(samples, "malformed", f"{where} has no sample")
    mean = sum(samples) / len(samples)
    variance = sum((sample - mean) ** 2 for sample in samples) / max(
        1, len(samples) - 1
    )
    stated = number(measurement["mean"]), number(measurement["variance"])
    require(
        stated == (mean, variance),
        "wrong-statistics",
        f"{where} misstates a mean or a variance",
    )


def _check_witness(witness: Record, where: str, findings: Findings) -> None:
    own = Findings(findings.replay)
    try:
        examine(witness, own, *_WITNESSES)
    except Rejected as rejection:
        raise Rejected(
            rejection.args[0], f"in a witness of {where}, {rejection.args[1]}"
        ) from None
    findings.verified.append("claim-witnesses")
    findings.unverified += own.unverified


def _check_step(step: Record, where: str, findings: Findings) -> None:
    method, witnesses, measurements = (
        step["method"],
        listed(step["witnesses"]),
        listed(step["measurements"]),
    )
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
    require(
        bool(witnesses) == (method == "certificate"),
        "missing-evidence",
        f"{where} and its witnesses disagree",
    )
    require(
        bool(measurements) == (method == "experiment"),
        "missing-evidence",
        f"{where} and its samples disagree",
    )
    for witness in witnesses:
        _check_witness(witness, where, findings)
    for measurement in measurements:
        _check_measurement(measurement, where)
        findings.verified.append("claim-statistics")
    findings.unverified.append(_LEFT_OUT[method])


def _check_claim(claim: Record, findings: Findings) -> None:
    name, steps = f"{claim['id']!r:.60}", listed(claim["steps"])
    for index, step in enumerate(steps, 1):
        _check_step(step, f"step {index} of {name}", findings)
    roles = {step["role"] for step in steps if step["method"] != "prose"}
    verdict = (
        "measured"
        if "measurement" in roles
        else _VERDICTS.get(("proof" in roles, "counterexample" in roles))
    )
    require(
        verdict and claim["verdict"] == verdict,
        "wrong-verdict",
        f"the steps of {name} give another verdict",
    )
    prose = any(
        step["method"] == "prose" and step["role"] != "remark" for step in steps
    )
    require(
        claim["leans_on_prose"] is prose,
        "hidden-prose",
        f"{name} misstates whether it leans on prose",
    )


def check_verify(record: Record, findings: Findings) -> None:
    """Accept only a verification in which nothing failed."""
    claims = listed(record["claims"])
    require(
        0 < len(claims) == len({claim["id"] for claim in claims}),
        "malformed",
        "a claim is missing or repeated",
    )
    findings.verified.append("claim-verdicts")
    for claim in claims:
        _check_claim(claim, findings)
    if record["coq"] is not None:
        require(
            record["coq"]["passed"] is True,
            "failed-build",
            "the Coq proofs did not build",
        )
        findings.unverified.append("claim-coq")
    require(
        record["passed"] is True,
        "wrong-verdict",
        "every step holds, but the whole is said to fail",
    )
