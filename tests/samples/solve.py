"""True results of `solve`, and forgeries of them."""

from forging import again, first, turned

import exactrec
from exactrec.claims.examples import cycling_system, worked_system

SAMPLES = {
    "feasible": lambda: exactrec.solve(worked_system()),
    "strict": lambda: exactrec.solve("0 < x < 1/2\nx - y = 3", rule="largest"),
    "conflict": lambda: exactrec.solve("x + y >= 4\ny >= -9\nx <= 1\n2y <= 5"),
    "chained": lambda: exactrec.solve("0 <= x <= 1\nx + y >= 3\ny <= 1"),
    "fast": lambda: exactrec.solve("x > 1\nx - y = 3", rule="fast"),
    "twice": lambda: exactrec.solve(
        "x >= 1\nx <= 0\nx >= 0.5", rule="fast", exclude=True
    ),
    "touching": lambda: exactrec.solve("x > 1\nx = 1", rule="fast"),
    "excluded": lambda: exactrec.solve("c >= 1\n-c >= 1\n-2c >= 1", exclude=True),
    "cycling": lambda: exactrec.solve(cycling_system(), rule="first"),
}

CERTIFIED = {
    "feasible": "solution rows steps",
    "conflict": "conflict multipliers steps",
    "excluded": "excluded exclusions solution steps",
    "cycling": "cycle_start steps",
}

FORGERIES = {
    "a point outside": ("feasible", "wrong-solution", {"solution.y": "0"}),
    "a point on a strict edge": (
        "strict",
        "wrong-solution",
        {"solution": {"x": "0", "y": "-3"}},
    ),
    "a solution that the steps do not reach": (
        "feasible",
        "wrong-solution",
        {"solution": {"x": "3", "y": "2"}},
    ),
    "an unknown left out": ("feasible", "wrong-solution", {"solution": {"x": "2"}}),
    "feasible without a solution": ("feasible", "wrong-status", {"solution": None}),
    "infeasible without a certificate": (
        "feasible",
        "wrong-status",
        {"status": "infeasible"},
    ),
    "least-index said to cycle": ("cycling", "wrong-status", {"rule": "least-index"}),
    "a sign row that is none": (
        "feasible",
        "malformed",
        {"problem.relations.0.sign": True},
    ),
    "a negative multiplier": (
        "conflict",
        "negative-multiplier",
        {"multipliers": ["1", "-1", "1", "0"]},
    ),
    "an unknown left in the sum": (
        "conflict",
        "no-cancellation",
        {"multipliers.0": "3"},
    ),
    "a sum that is true": (
        "conflict",
        "no-contradiction",
        {"problem.relations.0.bound": "3"},
    ),
    "zero at least zero": (
        "touching",
        "no-contradiction",
        {"problem.relations.0.sense": ">="},
    ),
    "a line too many": ("conflict", "wrong-conflict", {"conflict": [1, 2, 3, 4]}),
    "a witness that shows nothing": (
        "chained",
        "reducible-conflict",
        {"witnesses.0": {}},
    ),
    "spare relations without witnesses": (
        "chained",
        "reducible-conflict",
        {"witnesses": None},
    ),
    "two conflicts as one": (
        "excluded",
        "reducible-conflict",
        {"conflict": [1, 2, 3], "multipliers": ["3/5", "1/5", "1/5"]},
    ),
    "an exclusion not listed": ("excluded", "wrong-exclusion", {"excluded": [2]}),
    "an innocent row dropped": (
        "excluded",
        "wrong-exclusion",
        {"exclusions.0.relation": 3},
    ),
    "rows in another order": ("feasible", "wrong-rows", {"rows": turned}),
    "another rule's choice": ("feasible", "wrong-pivot", {"steps.0.column": 2}),
    "a misstated residual": (
        "feasible",
        "wrong-residual",
        {"steps.1.residual.bound": "4"},
    ),
    "a slip in a substitution": (
        "feasible",
        "wrong-substitution",
        {"steps.1.substitution.constant": "1"},
    ),
    "a slip in a system": ("feasible", "wrong-system", {"steps.0.system.2.bound": "4"}),
    "steps that stop short": ("feasible", "wrong-step", {"steps": first(2)}),
    "steps that stop before the contradiction": (
        "conflict",
        "wrong-step",
        {"steps": first(1)},
    ),
    "steps after a contradiction": ("conflict", "wrong-step", {"steps": again}),
    "steps under the fast rule": ("feasible", "wrong-step", {"rule": "fast"}),
    "a finished run called stopped": ("strict", "wrong-status", {"status": "stopped"}),
    "a cycle from the wrong step": ("cycling", "wrong-cycle", {"cycle_start": 1}),
    "a point outside, with no steps": (
        "fast",
        "wrong-solution",
        {"solution": {"x": "5", "y": "1"}},
    ),
    "a point on a strict edge, with no steps": (
        "fast",
        "wrong-solution",
        {"solution": {"x": "1", "y": "-2"}},
    ),
    "an unknown left out, with no steps": (
        "fast",
        "wrong-solution",
        {"solution": {"x": "3"}},
    ),
    "an ε of zero": ("fast", "malformed", {"epsilon": "0"}),
    "no steps called the whole run": ("fast", "wrong-step", {"complete": True}),
    "a cycle in a finished run": ("fast", "wrong-cycle", {"cycle_start": 1}),
    "feasible, with multipliers": ("fast", "wrong-status", {"multipliers": ["1", "1"]}),
    "feasible once a row is dropped": (
        "twice",
        "wrong-status",
        {"status": "feasible", "conflict": None, "multipliers": None},
    ),
    "a row dropped for another's fault": (
        "excluded",
        "wrong-exclusion",
        {"exclusions": turned, "exclusions.0.multipliers": ["1/2", "1/2", "0"]},
    ),
    "a row dropped for one already dropped": (
        "twice",
        "wrong-exclusion",
        {
            "excluded": [1, 2],
            "exclusions": [
                {"relation": n, "multipliers": ["1", "1", "0"]} for n in (2, 1)
            ],
        },
    ),
    "exclusions in another order than the steps": (
        "excluded",
        "wrong-step",
        {"exclusions": turned},
    ),
    "a strict sum that is true": (
        "touching",
        "no-contradiction",
        {"problem.relations.1.bound": "2"},
    ),
    "a line's own contradiction hidden": (
        "conflict",
        "reducible-conflict",
        {
            "problem.relations.1": {
                "line": 1,
                "terms": {},
                "sense": ">=",
                "bound": "1",
                "sign": False,
            }
        },
    ),
    "an unknown named twice": ("fast", "malformed", {"problem.variables": again}),
    "a contradiction that substitutes": (
        "excluded",
        "wrong-step",
        {"steps.1.system": []},
    ),
    "a cycle called stopped too soon": ("cycling", "wrong-status", {"complete": False}),
}


def typed_answer(key):
    if key.solution is None:
        return f"infeasible: {key.multipliers}"
    return ", ".join(f"{name} = {value}" for name, value in key.solution.items())
