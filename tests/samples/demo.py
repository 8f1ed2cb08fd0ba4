"""The true result of `demo`, and forgeries of it."""

import exactrec

SAMPLES = {"tour": lambda: exactrec.demo()}

CERTIFIED = {}

FORGERIES = {
    "other weights in the tour": ("tour", "wrong-weights", {"training.weights.0": "9"}),
}
