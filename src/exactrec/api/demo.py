"""`exactrec.demo`."""

from exactrec.api.numbers import published
from exactrec.claims.tour import tour
from exactrec.results.demo import Demo


def demo() -> Demo:
    """The homework's key, one worked elimination, and the published claims."""
    return published(tour())
