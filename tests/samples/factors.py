"""True results of `factors`, and forgeries of them."""

from forging import again
from strategies import COLUMNS

import exactrec

SAMPLES = {
    "principal": lambda: exactrec.factors(*COLUMNS, factors=1),
    "merging": lambda: exactrec.factors(
        [row[:2] for row in COLUMNS[0][:4]] + [(0, 0), (0, 0)],
        list("aabbab"),
        factors=1,
    ),
    "rotated": lambda: exactrec.factors(
        *COLUMNS, variance=1, method="diagonal", rotate="varimax"
    ),
}

CERTIFIED = {
    "rotated": (
        "factors means variances rotation rounded_loadings rank explained constant "
        "dependent"
    ),
}

FORGERIES = {
    "another mean": ("principal", "wrong-moments", {"means.0": "1"}),
    "a constant column unreported": ("principal", "wrong-rank", {"constant": []}),
    "a dependent column unreported": (
        "principal",
        "wrong-rank",
        {"dependent": [], "rank": 3},
    ),
    "another dependence": (
        "principal",
        "wrong-dependence",
        {"dependent.0.coefficients": ["1", "1"]},
    ),
    "a dependence without evidence": (
        "principal",
        "wrong-dependence",
        {"dependent.0.coefficients": None},
    ),
    "another map": ("rotated", "wrong-weights", {"factors.1.weights.0": "0"}),
    "another variance": ("rotated", "wrong-covariance", {"factors.0.variance": "1"}),
    "correlated scores": (
        "rotated",
        "correlated",
        {"factors": lambda old: [old[0], old[0] | {"mixing": ["0"]}]},
    ),
    "a greater share": (
        "principal",
        "wrong-share",
        {"factors.0.share": "1", "explained": "1"},
    ),
    "a greater total": ("principal", "wrong-share", {"explained": "1"}),
    "a pivot called principal": (
        "rotated",
        "not-principal",
        {"method": "principal", "precision": 9},
    ),
    "a direction called a pivot": (
        "principal",
        "wrong-pivot",
        {"method": "diagonal", "precision": None},
    ),
    "more factors than asked": ("rotated", "wrong-count", {"asked_share": "1/2"}),
    "a rotation that stretches": (
        "rotated",
        "not-orthogonal",
        {"rotation": [["1", "0"], ["0", "2"]]},
    ),
    "a wrong loading": ("rotated", "wrong-loading", {"rounded_loadings.0.0": "1/2"}),
    "rows said to merge": ("principal", "wrong-merged", {"merged": [[1, 5]]}),
    "a feature's variance": ("principal", "wrong-moments", {"variances.0": "1"}),
    "a lower rank": ("principal", "wrong-rank", {"rank": 1}),
    "a merge unreported": ("merging", "wrong-merged", {"merged": []}),
    "a loss unreported": ("principal", "malformed", {"separability.0.after": None}),
    "a loss for another class": (
        "principal",
        "malformed",
        {"separability.0.label": "b"},
    ),
    "a plane that does not separate the features": (
        "principal",
        "misplaced-pattern",
        {"separability.0.before.weights": lambda old: ["0"] * len(old)},
    ),
    "a dependence listed twice": ("principal", "wrong-rank", {"dependent": again}),
    "a rotation unnamed": ("rotated", "malformed", {"rotate": None}),
    "a pivot with a precision": ("rotated", "malformed", {"precision": 3}),
}
