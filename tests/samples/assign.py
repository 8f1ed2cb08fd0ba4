"""True results of `assign`, and forgeries of them."""

from forging import again, first

import exactrec

SAMPLES = {
    "adalines": lambda: exactrec.assign(["ann", "bo"], seed="fixture", problem="lms"),
    "perceptrons": lambda: exactrec.assign(["ann", "山田"], seed="fixture"),
    "systems": lambda: exactrec.assign(
        ["ann", "山田"], seed="fixture", problem="system"
    ),
}

CERTIFIED = {
    "perceptrons": "variants",
}

FORGERIES = {
    "an answer that is not the key's": (
        "perceptrons",
        "wrong-variant",
        {"variants.0.weights.0": "99"},
    ),
    "a variant outside the band": ("perceptrons", "off-plan", {"plan.updates": [1, 2]}),
    "a system outside the band": (
        "systems",
        "off-plan",
        {"plan.substitutions": [9, 9]},
    ),
    "one problem for two": ("systems", "same-answer", {"variants": again}),
    "a variant's other points": (
        "perceptrons",
        "wrong-variant",
        {"variants.0.points.0": ["77"]},
    ),
    "a variant's other labels": (
        "perceptrons",
        "wrong-variant",
        {"variants.0.labels": first(5)},
    ),
    "a system's other status": (
        "systems",
        "wrong-variant",
        {"variants.0.status": "cycles"},
    ),
    "another rate than the plan's": ("perceptrons", "off-plan", {"plan.rate": "2"}),
    "another start than the plan's": (
        "perceptrons",
        "off-plan",
        {"plan.start": ["1", "1"]},
    ),
    "more passes than the plan's": ("perceptrons", "off-plan", {"passes": [1, 1]}),
    "another size than the plan's": ("perceptrons", "off-plan", {"plan.patterns": 5}),
    "a system of another size": ("systems", "off-plan", {"plan.unknowns": 2}),
    "a system with another outcome": (
        "systems",
        "off-plan",
        {"plan.outcome": "neither"},
    ),
    "one file for two": ("systems", "malformed", {"variants.1.file": "ann"}),
}
