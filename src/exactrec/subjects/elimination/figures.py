"""The feasible region of two unknowns, with the points that elimination visits."""

from itertools import combinations
from typing import Any

import numpy as np

from exactrec.documents import drawing
from exactrec.documents.drawing import ACCENT, GREY, INK, approximate
from exactrec.documents.view import View
from exactrec.exact.matrix import Floats
from exactrec.exact.numbers import Vector
from exactrec.subjects.elimination.working import Working

_LABEL_BOX = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}


def _landmarks(lines: list[Vector], centre: Floats) -> list[Any]:
    """The points that a frame must take in, so that it shows how the lines lie."""
    # The crossings, by Cramer's rule.
    points = [
        approximate(top / (a * e - b * d) for top in (b * f - c * e, c * d - a * f))
        for (c, a, b), (f, d, e) in combinations(lines, 2)
        if a * e != b * d
    ]
    # If all the lines are parallel, the point of each that is nearest to the origin.
    points = points or [
        approximate([-c * a / (a * a + b * b), -c * b / (a * a + b * b)])
        for c, a, b in lines
        if a or b
    ]
    # A few far crossings would make all the rest tiny.
    points.sort(key=lambda point: float(np.abs(point - centre).sum()))
    return points[: 1 + 4 * len(points) // 5]


def _numbered(axes: Any, line: Vector, label: str, guilty: bool, along: float) -> None:
    """A line with its label some way along it, dashed if it is in the conflict."""
    color, style = (INK, "--") if guilty else (GREY, "-")
    ends = drawing.boundary(axes, line, color=color, linestyle=style, linewidth=0.9)
    if ends is not None:
        x, y = ends[0] + (ends[1] - ends[0]) * along
        axes.text(x, y, label, ha="center", va="center", size=7.5, bbox=_LABEL_BOX)


def _path(axes: Any, path: Floats, label: str) -> None:
    """The visited points. One that is visited again keeps its first number."""
    axes.plot(*path.T, "o-", color=ACCENT, markersize=4, linewidth=1.4, label=label)
    points = [tuple(point) for point in path]
    for point in dict.fromkeys(points):
        number = str(points.index(point))
        axes.annotate(
            number,
            point,
            (5, 5),
            textcoords="offset points",
            color=ACCENT,
            weight="bold",
        )


def region(working: Working, view: View, canvas: Any) -> None:
    """Draw the system on a figure of matplotlib."""
    result, relations = working.run, working.run.problem.relations
    axes = canvas.subplots()
    path = np.array([approximate(point) for point in working.visited])
    found = [approximate(result.solution.values())] if result.solution else []
    # Each row a·x ≥ b is the side of the plane (−b, a) where the score is not negative.
    planes = [(-row.bound, *row.coefficients) for row in working.first_system]
    numbers = [origin.relation for origin in result.rows]
    lines = dict(sorted(zip(numbers, planes, strict=True)))
    shown = np.vstack([path, *found, *_landmarks(list(lines.values()), path[-1])])
    drawing.frame(axes, shown, *result.problem.variables)

    if result.solution:
        dropped = {exclusion.relation for exclusion in result.exclusions}
        kept = [p for n, p in zip(numbers, planes, strict=True) if n not in dropped]
        drawing.shade(axes, kept, label=view.string("figure.label.feasible"))
    for number, line in lines.items():
        own = relations[number - 1].line
        # Labels go to alternate ends, so that neighbours seldom collide.
        along = 0.06 if number % 2 else 0.94
        _numbered(axes, line, f"({own})", own in (result.conflict or ()), along)
    _path(axes, path, view.string("figure.label.visited"))
    for x, y in found:
        label = view.string("figure.label.solution")
        axes.scatter(x, y, marker="*", s=110, color=INK, zorder=4, label=label)
    drawing.legend(axes)
