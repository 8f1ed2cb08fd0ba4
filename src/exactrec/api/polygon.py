"""`exactrec.polygon`."""

from exactrec.certify import certified
from exactrec.subjects.polygon import method
from exactrec.subjects.polygon.counts import read_counts
from exactrec.subjects.polygon.result import Polygon


def polygon(
    points: int | float | str | None = None, *, circle: int | None = None
) -> Polygon:
    """The sides of the paper's regular polygon for N points, beside its own count.

    `circle=m` adds a set of points that needs m inequalities in any tree; its inner points are N unless N is given.

    >>> result = polygon("10^6")
    >>> result.published_sides, result.sides
    (5, 1814)
    >>> polygon(circle=12).circle.inequalities
    12
    """
    return certified(method.polygon(*read_counts(points, circle)))
