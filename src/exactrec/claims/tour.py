"""`demo`: the main jobs on the built-in problems."""

from exactrec.claims.audit import verify
from exactrec.examples import HOMEWORK_START, homework, worked_system
from exactrec.methods.elimination import solve
from exactrec.methods.training import train
from exactrec.results.demo import Demo


def tour() -> Demo:
    """Train, eliminate and verify, each afresh."""
    return Demo(
        training=train(homework(), start=HOMEWORK_START),
        elimination=solve(worked_system()),
        claims=verify(),
    )
