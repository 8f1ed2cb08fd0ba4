"""`exactrec.demo`."""

from exactrec.certify import certified
from exactrec.claims.demo import Demo
from exactrec.claims.tour import tour


def demo() -> Demo:
    """The homework's key, one worked elimination, and the published claims."""
    return certified(tour())
