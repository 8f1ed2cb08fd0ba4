"""True results of `train`, and forgeries of them."""

from forging import again, first
from strategies import HOMEWORK, THREE, XOR

import exactrec

SAMPLES = {
    "homework": lambda: exactrec.train(*HOMEWORK, start=(2, -7)),
    "stalled": lambda: exactrec.train(
        *HOMEWORK, start=(2, -7), rate=0.5, at_zero="correct"
    ),
    "xor": lambda: exactrec.train(*XOR),
    "batch": lambda: exactrec.train(
        [2, 1, -1],
        [1, -1, -1],
        schedule="batch",
        update="error",
        margin=1,
        threshold=0.5,
    ),
    "capped": lambda: exactrec.train(
        *HOMEWORK,
        schedule="restart",
        order=[2, 1, 3, 6, 5, 4],
        bias="last",
        max_passes=3,
    ),
    "classes": lambda: exactrec.train(*THREE),
    "violators": lambda: exactrec.train(
        [0, 1, 2, 3], list("abca"), multiclass="violators", max_passes=2
    ),
    "long": lambda: exactrec.train([100, 101, 102, 90], [0, 1, 1, 0], max_passes=3_000),
    "two patterns": lambda: exactrec.train([100, 101], [0, 1]),
    "tied": lambda: exactrec.train(*XOR, max_passes=30),
    "threshold": lambda: exactrec.train(
        [1, 2], [1, 0], bias="none", threshold=1, max_passes=1
    ),
}

_RUN = "weights updates passes start rate bound corrections steps max_margin"

CERTIFIED = {
    "homework": f"{_RUN} radius_squared",
    "classes": f"{_RUN} lowered ties tie_count",
    "xor": "weights updates passes cycle obstruction steps",
}

FORGERIES = {
    "a later format": ("homework", "malformed", {"format": 2}),
    "a float for a number": ("homework", "malformed", {"weights.1": 2.1}),
    "a zero denominator": ("homework", "malformed", {"rate": "1/0"}),
    "true for a count": ("xor", "malformed", {"cycle.passes": True}),
    "an unknown convention": (
        "homework",
        "malformed",
        {"conventions.at_zero": "maybe"},
    ),
    "a negative margin": ("homework", "malformed", {"conventions.margin": "-1"}),
    "a pattern presented twice": ("capped", "malformed", {"conventions.order.0": 1}),
    "a threshold among classes": (
        "classes",
        "malformed",
        {"conventions.threshold": "1"},
    ),
    "a label that is a bomb": (
        "batch",
        "malformed",
        {"problem.labels": ["1", "1e999999999", "1e999999999"]},
    ),
    "a negative rate": ("homework", "malformed", {"rate": "-1"}),
    "an unknown status": ("capped", "malformed", {"status": "done"}),
    "a missing label": ("homework", "malformed", {"problem.labels": first(5)}),
    "other last weights": ("homework", "wrong-weights", {"weights.1": "11/5"}),
    "other last weights of a long run": ("long", "wrong-weights", {"weights.0": "5"}),
    "doubled weights of two patterns": (
        "two patterns",
        "wrong-weights",
        {"weights": lambda weights: [str(2 * int(w)) for w in weights]},
    ),
    "other passes of two patterns": (
        "two patterns",
        "wrong-counts",
        {"passes": lambda n: n - 1},
    ),
    "one update more": ("homework", "wrong-counts", {"updates": 18}),
    "one update more in a long run": (
        "long",
        "wrong-counts",
        {"updates": lambda n: n + 1},
    ),
    "the clean pass not counted": ("homework", "wrong-counts", {"passes": 7}),
    "a pass too many": ("homework", "wrong-counts", {"passes": 9}),
    "corrections that cancel": (
        "tied",
        "wrong-counts",
        {
            "corrections": lambda counts: [n - 1 for n in counts],
            "updates": lambda n: n - 4,
            "steps": [],
        },
    ),
    "a rival lowered twice": ("classes", "wrong-counts", {"lowered.0": [0, 2, 2]}),
    "a slip in a step": ("homework", "wrong-step", {"steps.3.weights.1": "-27/10"}),
    "a step in another pass": ("homework", "wrong-step", {"steps.3.pass": 2}),
    "a step for another pattern": ("homework", "wrong-step", {"steps.0.patterns": [2]}),
    "a slip early in a long run": ("long", "wrong-step", {"steps.2.weights.0": "7"}),
    "a step after the end": ("homework", "wrong-step", {"steps": again}),
    "a hidden tie": ("stalled", "wrong-ties", {"ties": [], "tie_count": 0}),
    "a tie not listed": ("stalled", "wrong-ties", {"ties": first(1)}),
    "a stall called convergence": ("stalled", "wrong-status", {"status": "converged"}),
    "convergence called a stall": ("homework", "wrong-status", {"status": "stalled"}),
    "a cap called convergence": ("violators", "not-converged", {"status": "converged"}),
    "a tie taken for right": (
        "stalled",
        "not-converged",
        {"conventions.at_zero": "positive"},
    ),
    "a limit ignored": ("capped", "wrong-status", {"conventions.max_passes": 4}),
    "a cycle without its evidence": ("xor", "wrong-status", {"cycle": None}),
    "a cycle of other length": ("xor", "wrong-cycle", {"cycle.updates": 3}),
    "a cycle that ends elsewhere": ("xor", "wrong-cycle", {"cycle.first_pass": 9}),
    "a cap called a cycle": (
        "violators",
        "wrong-cycle",
        {
            "status": "cycles",
            "conventions.max_passes": None,
            "cycle": {"first_pass": 2, "passes": 1, "updates": 3},
        },
    ),
    "an endless cycle": (
        "long",
        "wrong-cycle",
        {
            "status": "cycles",
            "conventions.max_passes": None,
            "passes": 10**7,
            "updates": 10**7,
            "corrections": [10**7, 0, 0, 0],
            "weights": [f"-{10**7}", f"-{10**9}"],
            "cycle": {"first_pass": 1, "passes": 10**7, "updates": 1},
        },
    ),
    "a cap called inseparable": ("capped", "wrong-separable", {"separable": False}),
    "a separator on a pattern": (
        "homework",
        "misplaced-pattern",
        {"separator": ["1", "2"]},
    ),
    "an obstruction that is not one": (
        "xor",
        "no-contradiction",
        {"obstruction": [{"pattern": 1, "rival": None, "weight": "1"}]},
    ),
    "an empty obstruction": ("xor", "not-convex", {"obstruction": []}),
    "an obstruction with a zero weight": (
        "xor",
        "negative-weight",
        {"obstruction.0.weight": "0"},
    ),
    "a class as its own rival": (
        "violators",
        "malformed",
        {"obstruction.0": {"pattern": 1, "rival": "a", "weight": "1"}},
    ),
    "a margin too wide": (
        "homework",
        "margin-violated",
        {"max_margin.weights": ["1", "21/10"]},
    ),
    "a margin not the widest": (
        "homework",
        "margin-not-optimal",
        {"max_margin.weights": ["14/3", "40/3"]},
    ),
    "a misstated margin": ("homework", "wrong-margin", {"max_margin.squared": "1/50"}),
    "a short radius": ("homework", "wrong-radius", {"radius_squared": "3"}),
    "the bound from zero": ("homework", "wrong-bound", {"bound": "162"}),
    "a loose bound": ("homework", "wrong-bound", {"bound": "250"}),
    "a bound without a margin": ("xor", "wrong-bound", {"bound": "9"}),
    "duals on patterns beyond the margin": (
        "homework",
        "margin-not-optimal",
        {
            "max_margin": {
                "weights": ["14/3", "40/3"],
                "squared": "9/1796",
                "duals": [
                    {"pattern": 3, "weight": "470/9"},
                    {"pattern": 4, "weight": "428/9"},
                ],
            }
        },
    ),
    "an obstruction that a threshold escapes": (
        "threshold",
        "no-contradiction",
        {"conventions.threshold": "-1"},
    ),
    "a separator and an obstruction": (
        "homework",
        "wrong-separable",
        {"obstruction": []},
    ),
    "a cycle that does not return": (
        "capped",
        "wrong-cycle",
        {
            "status": "cycles",
            "conventions.max_passes": None,
            "cycle": {"first_pass": 3, "passes": 1, "updates": 1},
        },
    ),
    "a cycle said to start too early": (
        "xor",
        "wrong-cycle",
        {"cycle.first_pass": 1, "cycle.passes": 2, "cycle.updates": 8},
    ),
    "a tie at another pattern": ("stalled", "wrong-ties", {"ties.0.pattern": 2}),
    "ties miscounted in a long run": ("long", "wrong-ties", {"tie_count": 0}),
    "corrections for the wrong patterns": (
        "homework",
        "wrong-counts",
        {"corrections": lambda n: [n[0], n[1], n[2], n[3] + 1, n[4] - 2, n[5] + 1]},
    ),
    "a fractional bound": ("homework", "wrong-bound", {"bound": "2481/10"}),
    "an unknown schedule": (
        "homework",
        "malformed",
        {"conventions.schedule": "random", "updates": 7},
    ),
    "a long run's cycle that does not return": (
        "long",
        "wrong-cycle",
        {
            "status": "cycles",
            "conventions.max_passes": None,
            "cycle": {"first_pass": 3_000, "passes": 1, "updates": 2},
        },
    ),
    "ties miscounted beyond those listed": (
        "tied",
        "wrong-ties",
        {"tie_count": lambda n: n + 1},
    ),
    "a short run passed off as long": (
        "homework",
        "wrong-counts",
        {
            "passes": 9_000,
            "updates": 17 + 10_000,
            "corrections": lambda n: [*n[:2], n[2] + 5_000, n[3] + 5_000, *n[4:]],
            "weights": ["1", "15021/10"],
            "status": "stopped",
            "steps": [],
            "max_margin": None,
            "radius_squared": None,
            "bound": None,
        },
    ),
}


def typed_answer(key):
    return str(key.weights)
