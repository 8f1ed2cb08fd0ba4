"""True results of `sweep`, and forgeries of them."""

from forging import first, turned
from strategies import HOMEWORK

import exactrec

SAMPLES = {
    "sweep": lambda: exactrec.sweep(*HOMEWORK, starts=[(2, -7), (0, 0)], rates=[1, 2]),
}

CERTIFIED = {
    "sweep": "runs starts rates",
}

FORGERIES = {
    "a run left out": ("sweep", "wrong-grid", {"runs": first(3)}),
    "runs out of order": ("sweep", "wrong-grid", {"runs": turned}),
    "a false count in a sweep": ("sweep", "wrong-counts", {"runs.0.passes": 9}),
    "an empty sweep": ("sweep", "wrong-grid", {"runs": [], "starts": []}),
}
