"""The feasible region of two unknowns, with the points that elimination visits."""

from collections.abc import Callable
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents.drawing import (
    ACCENT,
    GREY,
    INK,
    approximate,
    boundary,
    frame,
    legend,
    shade,
)
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.subjects.elimination.result import Elimination

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


def region(
    result: Elimination,
    visited: Callable[[], list[Vector]],
    view: View,
    canvas: "Canvas",
) -> None:
    """Each line with its number, dashed if it is in the conflict. The frame takes in the nearer crossings."""
    axes, system = canvas.subplots(), result.problem
    lines = [
        (-each.bound, *(each.terms.get(x, 0 * each.bound) for x in system.variables))
        for each in system.relations
    ]
    path = np.array([approximate(point) for point in visited()])
    found = [approximate(result.solution.values())] if result.solution else []
    crossings = [
        approximate(((b * f - c * e) / det, (c * d - a * f) / det))
        for (c, a, b), (f, d, e) in combinations(lines, 2)
        if (det := a * e - b * d)
    ]
    crossings = crossings or [
        approximate(-c * v / (a * a + b * b) for v in (a, b))
        for c, a, b in lines
        if a or b
    ]
    crossings.sort(key=lambda point: float(np.abs(point - path[-1]).sum()))
    frame(
        axes,
        np.vstack([path, *found, *crossings[: 1 + 4 * len(crossings) // 5]]),
        *system.variables,
    )
    dropped = {each.relation for each in result.exclusions}
    kept = [
        pair
        for number, pair in enumerate(zip(system.relations, lines, strict=True), 1)
        if number not in dropped
    ]
    ways = {">": (1,), "<": (-1,), "=": (1, -1)}
    sides = [
        [way * value for value in line]
        for each, line in kept
        for way in ways[each.sense[0]]
    ]
    if result.solution:
        shade(axes, sides, label=view.string("figure.label.feasible"))
    for index, (each, line) in enumerate(zip(system.relations, lines, strict=True)):
        guilty = each.line in (result.conflict or ())
        ends = boundary(
            axes,
            line,
            color=INK if guilty else GREY,
            linestyle="--" if guilty else "-",
            linewidth=0.9,
        )
        if ends is not None:
            spot = ends[0] + (ends[1] - ends[0]) * (0.94 if index % 2 else 0.06)
            box = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
            axes.text(
                spot[0],
                spot[1],
                f"({each.line})",
                ha="center",
                va="center",
                size=7.5,
                bbox=box,
            )
    axes.plot(
        *path.T,
        color=ACCENT,
        marker="o",
        markersize=4,
        linewidth=1.4,
        label=view.string("figure.label.visited"),
    )
    first = {tuple(point): number for number, point in reversed(list(enumerate(path)))}
    for point, number in first.items():
        axes.annotate(
            str(number),
            point,
            (5, 5),
            textcoords="offset points",
            color=ACCENT,
            weight="bold",
        )
    for spot in found:
        axes.scatter(
            spot[0],
            spot[1],
            marker="*",
            s=110,
            color=INK,
            zorder=4,
            label=view.string("figure.label.solution"),
        )
    legend(axes)
