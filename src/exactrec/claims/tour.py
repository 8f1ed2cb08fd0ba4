"""`demo`: the main jobs on the built-in problems."""

from exactrec.claims.audit import verify
from exactrec.claims.demo import Demo
from exactrec.claims.examples import HOMEWORK_START, homework, worked_system
from exactrec.subjects.elimination.method import solve
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import TrainOptions


def tour() -> Demo:
    """Train, eliminate and verify, each afresh."""
    return Demo(
        training=train(homework(), TrainOptions(start=HOMEWORK_START)),
        elimination=solve(worked_system()),
        claims=verify(),
    )
