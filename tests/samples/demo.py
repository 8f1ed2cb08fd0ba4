"""The true result of `demo`, and forgeries of it."""

import exactrec

SAMPLES = {"tour": lambda: exactrec.demo()}

CERTIFIED = {}

# The second claim holds under a condition. Its third step is the counterexample.
UNCONDITIONAL = {
    "claims.claims.1.verdict": "proved",
    "claims.claims.1.steps.2.role": "remark",
}

FORGERIES = {
    "other weights in the tour": ("tour", "not-converged", {"training.weights.0": "9"}),
    "a condition dropped in the tour": ("tour", "wrong-verdict", UNCONDITIONAL),
}
