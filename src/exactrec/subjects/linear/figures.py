"""Pictures of classes with one or two features. One feature lies along the x-axis."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from sympy import Rational

from exactrec.documents import drawing
from exactrec.documents.drawing import ACCENT, GREY, INK
from exactrec.documents.view import View
from exactrec.exact.matrix import Floats
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.certificates import Margin

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_NUMBERED = 12  # The most patterns that are drawn with their numbers.


def size(data: Dataset) -> tuple[float, float]:
    """The picture's width and height. A number line is low and wide."""
    return (6.0, 1.3) if len(data.features) == 1 else (5.4, 3.4)


def in_plane(values: Vector, length: int = 3) -> Vector:
    """A plane, or with `length` 2 a point, with 0 for a missing second feature."""
    return (*values, Rational(0))[:length]


def number_points(axes: "Axes", points: Floats) -> None:
    """Write each pattern's number above it, if there are only a few."""
    if len(points) > _NUMBERED:
        return
    for number, (x, y) in enumerate(points, 1):
        axes.annotate(
            str(number),
            (x, y),
            (0, 6),
            textcoords="offset points",
            ha="center",
            size=7.5,
        )


def stage(data: Dataset, canvas: "Canvas") -> tuple["Axes", Floats]:
    """Axes with the patterns drawn on them, and the patterns' two coordinates."""
    axes = canvas.subplots()
    points = np.clip(data.points.floats(), -1e150, 1e150)
    if len(data.features) == 1:
        points = np.column_stack([points, np.zeros(len(points))])
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        axes.axhline(0, color=GREY, linewidth=0.6)
    across, up, *_ = (*data.features, "")
    drawing.frame(axes, points, across, up)
    drawing.scatter_classes(axes, data, points)
    number_points(axes, points)
    return axes, points


def _hull(points: Floats) -> Floats:
    """The outline of the convex hull, by Andrew's monotone chain."""
    ordered = sorted(set(map(tuple, points.tolist())))
    outline = []
    # The lower chain runs from left to right, and the upper one back again.
    for run in ordered, ordered[::-1]:
        chain: list[tuple[float, ...]] = []
        for x, y in run:
            # Drop corners until the chain turns left on its way to (x, y).
            while len(chain) > 1:
                (a, b), (c, d) = chain[-2:]
                if (c - a) * (y - b) > (d - b) * (x - a):
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain
    return np.array(outline)


def _draw_margin(axes: "Axes", plane: Vector, view: View) -> None:
    """The plane of maximum margin, between the lines where its score is ±1."""
    constant, *normal = in_plane(plane)
    for shift, dashes, colour, label in (
        (0, "-.", ACCENT, view.string("figure.label.widest")),
        (1, "--", GREY, view.string("figure.label.margin")),
        (-1, "--", GREY, ""),
    ):
        line = (constant + shift, *normal)
        drawing.boundary(axes, line, linestyle=dashes, color=colour, label=label)


def _draw_hulls(
    axes: "Axes", data: Dataset, points: Floats, common: Vector, view: View
) -> None:
    """The convex hulls of the two classes, and a point in both."""
    for side, dashes, drop in (1, "-", 0.35), (-1, "--", 0.6):
        x, y = _hull(points[data.signs == side]).T
        # On a line the hulls would hide one another, so each is drawn below it.
        y = y - drop if len(common) == 1 else y
        axes.fill(x, y, facecolor=(GREY, 0.15), edgecolor=INK, linestyle=dashes)
    x, y = drawing.approximate(in_plane(common, 2))
    label = view.string("figure.label.common")
    axes.scatter(x, y, marker="X", s=70, color=INK, zorder=4, label=label)


def classes(
    data: Dataset,
    view: View,
    plane: Vector | None,
    common: Vector | None,
    margin: Margin | None,
    canvas: "Canvas",
) -> None:
    """Two classes with a plane and perhaps its margin, or with a common point."""
    axes, points = stage(data, canvas)
    # The positive side is shaded. A plane of zeros has no such side.
    if plane and any(plane):
        drawing.shade(axes, [in_plane(plane)])
        label = view.string("figure.label.short" if margin else "figure.label.boundary")
        drawing.boundary(axes, in_plane(plane), label=label)
    if margin:
        _draw_margin(axes, margin.weights, view)
    if common:
        _draw_hulls(axes, data, points, common, view)
    drawing.legend(axes)


def winners(
    data: Dataset, view: View, planes: Sequence[Vector], canvas: "Canvas"
) -> None:
    """The region in which each class has the highest score."""
    axes, _ = stage(data, canvas)
    for label, own in zip(data.classes, planes, strict=True):
        # A class that shares its plane with another ties everywhere, and wins nowhere.
        if planes.count(own) == 1:
            leads = [in_plane(tuple(np.subtract(own, rival))) for rival in planes]
            fill = drawing.region_colour(data, label)
            drawing.shade(axes, leads, facecolor=fill, edgecolor=INK, linewidth=0.8)
    drawing.legend(axes)
