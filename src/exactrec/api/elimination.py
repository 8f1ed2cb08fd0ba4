"""`exactrec.solve` and `exactrec.separate`."""

from collections.abc import Sequence
from typing import Any

from exactrec.certify import certified
from exactrec.files.arrays import dataset
from exactrec.files.symbolic import system_of
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.elimination.result import Elimination, Rule
from exactrec.subjects.perceptron.options import choice
from exactrec.subjects.separation import method as separation
from exactrec.subjects.separation.result import Separation


def solve(
    system: Any, *, rule: Rule | None = None, exclude: bool = False
) -> Elimination:
    """Solve linear relations, given as text, a `Path`, or a list of lines or of sympy relations.

    >>> solve(["x + y >= 2", "x - y >= 1"]).solution
    {'x': 2, 'y': 0}
    >>> solve("x >= 1 \\n y >= 0 \\n 2x < 2").conflict
    (1, 3)
    """
    chosen = None if rule is None else choice("--rule", rule, Rule)
    return certified(elimination.solve(system_of(system), rule=chosen, exclude=exclude))


def separate(
    points: Any,
    labels: Any,
    *,
    positive: Any = None,
    features: Sequence[str] | None = None,
    margin: bool = False,
) -> Separation:
    """Find a plane strictly between two classes, or a point in both convex hulls.

    >>> separate([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]).point
    (1/2, 1/2)
    """
    return certified(
        separation.separate(
            dataset(points, labels, positive=positive, features=features), margin=margin
        )
    )
