"""True results of `polygon`, and forgeries of them."""

import exactrec

SAMPLES = {
    "polygon": lambda: exactrec.polygon(100, circle=4),
}

CERTIFIED = {}

FORGERIES = {}
