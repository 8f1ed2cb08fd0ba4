"""True results of `separate`, and forgeries of them."""

from forging import again, first
from strategies import XOR

import exactrec

SAMPLES = {
    "plane": lambda: exactrec.separate(
        [(0, 0), (1, 3), (2, 0), (3, 1)], list("aabb"), margin=True
    ),
    "hulls": lambda: exactrec.separate(*XOR),
}

CERTIFIED = {
    "plane": "margin",
    "hulls": "point positive_weights negative_weights",
}

FORGERIES = {
    "a plane through a pattern": (
        "plane",
        "misplaced-pattern",
        {"weights": ["1", "-1", "0"]},
    ),
    "a plane and a common point": ("plane", "wrong-status", {"point": ["0", "0"]}),
    "a margin with a free bias, too narrow": (
        "plane",
        "margin-not-optimal",
        {"margin.weights": ["3", "-3", "1"]},
    ),
    "a pattern inside the geometric margin": (
        "plane",
        "margin-violated",
        {"margin.weights": ["1", "-1", "1/4"]},
    ),
    "another geometric margin": ("plane", "wrong-margin", {"margin.squared": "1"}),
    "a dual with a rival, of two classes": (
        "plane",
        "malformed",
        {"margin.duals.0.rival": "b"},
    ),
    "a negative convex weight": (
        "hulls",
        "negative-weight",
        {"positive_weights.0.weight": "-1/2"},
    ),
    "a feature named by a number": ("hulls", "malformed", {"problem.features.0": 1}),
    "another common point": ("hulls", "not-in-hull", {"point.0": "1/3"}),
    "weights that are not convex": (
        "hulls",
        "not-convex",
        {"positive_weights": first(1)},
    ),
    "a pattern from the other class": (
        "hulls",
        "wrong-class",
        {"positive_weights.0.pattern": 1},
    ),
    "a pattern weighted twice": ("hulls", "malformed", {"positive_weights": again}),
    "duals that do not make the plane": (
        "plane",
        "margin-not-optimal",
        {"margin.duals": [{"pattern": 1, "weight": "10/9"}]},
    ),
    "a common point called something else": (
        "hulls",
        "wrong-status",
        {"status": "unknown"},
    ),
    "a common point and a plane": (
        "hulls",
        "wrong-status",
        {"weights": ["1", "1", "1"]},
    ),
}
