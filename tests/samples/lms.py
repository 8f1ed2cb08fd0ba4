"""True results of `lms`, and forgeries of them."""

from forging import again, first
from strategies import HOMEWORK, THREE

import exactrec

TWICE = [(1, 2, 3, 0), (2, 4, 1, 1), (-1, -2, 0.5, 2)]

SAMPLES = {
    "adaline": lambda: exactrec.lms(*HOMEWORK, start=(1, 1), rate=0.1),
    "one-hot": lambda: exactrec.lms(
        *THREE, targets="one-hot", loss="squared", rate=0.05, schedule="batch"
    ),
    "calculator": lambda: exactrec.lms(
        *HOMEWORK, rate=0.3, round=2, order=[1, 4, 1], max_updates=5, bias="last"
    ),
    "regression": lambda: exactrec.lms(
        TWICE, features=["a", "b", "t", "u"], outputs="t,u", rate=0.1, bias="none"
    ),
}

RUN = "weights updates passes start rate steps least_squares preimage squared_errors"
CERTIFIED = {"adaline": f"{RUN} targets", "one-hot": RUN, "calculator": RUN}

FORGERIES = {
    "other last weights of lms": ("adaline", "wrong-weights", {"weights.0": "1"}),
    "another error": ("adaline", "wrong-step", {"steps.2.errors.0.0": "1/3"}),
    "a step of lms left out": ("adaline", "wrong-counts", {"steps": first(5)}),
    "a step of lms too many": ("adaline", "wrong-counts", {"steps": again}),
    "the other loss": ("one-hot", "wrong-step", {"conventions.loss": "half-squared"}),
    "rounding denied": ("calculator", "wrong-step", {"round": None}),
    "a target against its label": ("adaline", "wrong-targets", {"targets.0.0": "-1"}),
    "weights that fit worse": (
        "adaline",
        "not-least-squares",
        {"least_squares.0": "0"},
    ),
    # The second feature is twice the first, so this fits just as well.
    "a longer solution": (
        "regression",
        "not-shortest",
        {"least_squares.0": ["3/4", "0"]},
    ),
    "a flattering error": ("adaline", "wrong-error", {"squared_errors.last": "0"}),
}


def typed_answer(key):
    return str(key.weights)
