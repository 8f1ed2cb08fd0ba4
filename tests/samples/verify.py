"""True results of `verify`, and forgeries of them."""

import exactrec

SAMPLES = {
    "claim": lambda: exactrec.verify("boundary-point", "factor-count"),
}

CERTIFIED = {}

FORGERIES = {}
