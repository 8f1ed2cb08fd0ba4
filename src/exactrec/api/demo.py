"""`exactrec.demo`."""

from exactrec.certify import certified
from exactrec.claims.tour import tour
from exactrec.results.demo import Demo


def demo() -> Demo:
    """The homework's key, one worked elimination, and the published claims."""
    return certified(tour())
