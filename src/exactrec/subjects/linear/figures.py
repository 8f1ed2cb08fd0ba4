"""Classes on a line or in a plane, with a boundary, a margin, or the hulls' common point."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from sympy import Rational

from exactrec.documents.drawing import (
    ACCENT,
    GREY,
    INK,
    approximate,
    boundary,
    frame,
    legend,
    region_colour,
    scatter_classes,
    shade,
)
from exactrec.documents.view import View
from exactrec.exact.matrix import Floats
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.certificates import Margin

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_NUMBERED = 12  # patterns


def size(data: Dataset) -> tuple[float, float]:
    """A number line is low and wide."""
    return (6.0, 1.3) if len(data.features) == 1 else (5.4, 3.4)


def in_plane(values: Vector, length: int = 3) -> Vector:
    """A point or a plane of a line, as one of the plane that holds the line."""
    return (*values, Rational(0))[:length]


def number_points(axes: "Axes", points: Floats) -> None:
    """Write each of a few patterns' numbers above it."""
    for number, point in enumerate(points if len(points) <= _NUMBERED else (), 1):
        axes.annotate(
            str(number),
            tuple(point),
            (0, 6),
            textcoords="offset points",
            ha="center",
            fontsize=7.5,
        )


def stage(data: Dataset, canvas: "Canvas") -> tuple["Axes", Floats]:
    """Axes with the points of one or two features on them."""
    axes, points = canvas.subplots(), np.clip(data.points.floats(), -1e150, 1e150)
    if len(data.features) == 1:
        points = np.column_stack([points, np.zeros(len(points))])
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        axes.axhline(0, color=GREY, linewidth=0.6)
    frame(axes, points, *(*data.features, "")[:2])
    scatter_classes(axes, data, points)
    number_points(axes, points)
    return axes, points


def _hull(points: Floats) -> Floats:
    """The outline of the convex hull, by Andrew's monotone chain."""
    ordered, outline = sorted(set(map(tuple, points.tolist()))), []
    for run in (ordered, ordered[::-1]):
        chain: list[tuple[float, ...]] = []
        for x, y in run:
            while len(chain) > 1:
                (a, b), (c, d) = chain[-2:]
                if (c - a) * (y - b) > (d - b) * (x - a):
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain
    return np.array(outline)


def classes(
    data: Dataset,
    view: View,
    plane: Vector | None,
    common: Vector | None,
    margin: Margin | None,
    canvas: "Canvas",
) -> None:
    """Two classes with a plane, its positive side shaded, or with their hulls and a point in both."""
    axes, points = stage(data, canvas)
    if plane:
        shade(axes, [in_plane(plane)] if any(plane) else [(-1, 0, 0)])
        boundary(
            axes,
            in_plane(plane),
            label=view.string(
                "figure.label.short" if margin else "figure.label.boundary"
            ),
        )
    if margin:
        constant, *normal = in_plane(margin.weights)
        boundary(
            axes,
            (constant, *normal),
            linestyle="-.",
            color=ACCENT,
            label=view.string("figure.label.widest"),
        )
        for shift, label in ((1, view.string("figure.label.margin")), (-1, "")):
            boundary(
                axes,
                (constant + shift, *normal),
                linestyle="--",
                color=GREY,
                label=label,
            )
    if common:
        for side, dashes in ((1, "-"), (-1, "--")):
            outline = _hull(points[data.signs == side]) + np.array(
                [0, 0.3 * side * (len(common) == 1)]
            )
            axes.fill(
                *outline.T,
                facecolor=(0.5, 0.5, 0.5, 0.15),
                edgecolor=INK,
                linestyle=dashes,
                linewidth=1,
            )
        spot = approximate(in_plane(common, 2))
        axes.scatter(
            spot[0],
            spot[1],
            marker="X",
            s=70,
            color=INK,
            zorder=4,
            label=view.string("figure.label.common"),
        )
    legend(axes)


def winners(
    data: Dataset, view: View, planes: Sequence[Vector], canvas: "Canvas"
) -> None:
    """The region in which each class has the highest score."""
    axes, _ = stage(data, canvas)
    for label, own in zip(data.classes, planes, strict=True):
        if planes.count(own) > 1:
            continue  # it ties everywhere, and so wins nowhere
        leads = [
            in_plane(tuple(a - b for a, b in zip(own, rival, strict=True)))
            for rival in planes
        ]
        fill = region_colour(data, label)
        shade(axes, leads, facecolor=fill, edgecolor=INK, linewidth=0.8)
    legend(axes)
