"""The built-in problems."""

from sympy import Rational

from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset, System
from exactrec.files.systems import parse_system

HOMEWORK_START = (Rational(2), Rational(-7))  # The bias comes first.


def homework() -> Dataset:
    """Six points on a line, the first three in class 1."""
    return Dataset(
        ("x",),
        Matrix.of([Rational(tenths, 10)] for tenths in (12, 2, -2, -5, -10, -15)),
        ("1", "1", "1", "2", "2", "2"),
        positive="1",
        style="decimal",
    )


def worked_system() -> System:
    """A system that elimination solves in a few substitutions."""
    return parse_system("x + y >= 2\nx - y >= 1\n2x + y <= 8\n-x + 3y >= 1\nx, y >= 0")


def cycling_system() -> System:
    """A solvable system on which the pivot rule `first` never ends."""
    return parse_system(
        "-2x1 - 2x2 + 2x3 >= 1\n"
        "2x1 + x2 + x3 >= 0\n"
        "-x2 - 2x3 >= -2\n"
        "-x1 + 2x3 >= 2\n"
        "x1, x2, x3 >= 0"
    )
