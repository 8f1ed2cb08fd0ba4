"""True results of `verify`, and forgeries of them.

Some agree with themselves, so that only `exactrec.check`, which derives the claims
afresh, can reject them.
"""

import exactrec

SAMPLES = {
    "claim": lambda: exactrec.verify("boundary-point", "factor-count"),
    "refuted claim": lambda: exactrec.verify("independence-gives-linearity"),
    "claim with prose": lambda: exactrec.verify("ellipse"),
}

CERTIFIED = {}


def every_step(**fields):
    return lambda steps: [step | fields for step in steps]


PROVED = {"claims.0.verdict": "proved"}
WITNESS = "claims.0.steps.4.witnesses.0"
MEASURED = "claims.1.steps.0.measurements.0"

# Each sample's forgeries, with their defects.
_CHANGES = {
    "refuted claim": {
        "a refuted claim called proved": ("wrong-verdict", PROVED),
        "a refuted claim proved by edited roles": (
            "wrong-verdict",
            PROVED | {"claims.0.steps": every_step(role="proof")},
        ),
        "an unknown claim": ("wrong-verdict", {"claims.0.id": "p-is-np"}),
        "a group for a claim": ("wrong-verdict", {"claims.0.id": "factors"}),
        "another claim's refutation": (
            "wrong-verdict",
            {"claims.0.id": "polygon-area"},
        ),
        "a verdict without steps": ("wrong-verdict", {"claims.0.steps": []}),
        "no verdict for a claim": (
            "wrong-verdict",
            {"claims.0.steps": [], "claims.0.verdict": None},
        ),
        "prose alone": (
            "wrong-verdict",
            {"claims.0.steps": every_step(method="prose", witnesses=[])},
        ),
        "a step that failed": ("failed-step", {"claims.0.steps.0.holds": False}),
        "a proof by faith": ("malformed", {"claims.0.steps.0.method": "faith"}),
        "a number for words": ("malformed", {"claims.0.summary": 7}),
    },
    "claim with prose": {
        "hidden prose": ("hidden-prose", {"claims.0.leans_on_prose": False}),
        "a step without its witness": (
            "missing-evidence",
            {"claims.0.steps.4.witnesses": []},
        ),
        "a false witness of a step": ("false-enclosure", {f"{WITNESS}.points": 99}),
        "a claim as a witness": ("malformed", {f"{WITNESS}.kind": "verify"}),
    },
    "claim": {
        "another mean of samples": ("wrong-statistics", {f"{MEASURED}.mean": "1000"}),
        "another variance of samples": (
            "wrong-statistics",
            {f"{MEASURED}.variance": "-1"},
        ),
    },
}

FORGERIES = {
    name: (sample, *forgery)
    for sample, forgeries in _CHANGES.items()
    for name, forgery in forgeries.items()
}
