"""The circle in its polygons, the sides as N grows, and the circle set."""

from math import log10
from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents import drawing
from exactrec.documents.drawing import ACCENT, GREY, INK, SHADE
from exactrec.documents.notation import rounded
from exactrec.documents.view import View
from exactrec.exact.matrix import Floats
from exactrec.subjects.polygon.result import CircleSet, Polygon

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_ROUND = 360  # A polygon of more sides looks no different, and is drawn with so many.
_MOST_DOTS = 600
_MOST_STAIRS = 2_000
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _outline(corners: int, radius: float) -> Floats:
    """The closed outline of a regular polygon that stands on a side."""
    angles = np.pi * (2 * np.arange(corners + 1) + 1) / corners
    return np.array([radius * np.sin(angles), -radius * np.cos(angles)])


def _power_of_ten(exponent: float, _position: float) -> str:
    """The label of a tick on an axis that shows logarithms."""
    whole = round(exponent)
    return str(10**whole) if 0 <= whole < 4 else "10" + str(whole).translate(_RAISED)


def _points_in_polygon(axes: "Axes", points: int, sides: int, name: str) -> None:
    """The unit circle with its points, on a grey polygon that shows as the gap."""
    corners = min(sides, _ROUND)
    polygon = _outline(corners, 1 / np.cos(np.pi / corners))
    axes.fill(*polygon, facecolor="#c4c4c4", edgecolor=INK, linewidth=1)
    axes.fill(*_outline(_ROUND, 1), facecolor="white", edgecolor=ACCENT, linewidth=0.7)

    # A sunflower's spiral fills the circle evenly.
    dots = np.arange(min(points, _MOST_DOTS))
    spiral = np.sqrt((dots + 0.5) / len(dots)) * np.exp(1j * _GOLDEN_ANGLE * dots)
    size = 6 if len(dots) > 100 else 14
    axes.scatter(spiral.real, spiral.imag, s=size, color=ACCENT, linewidths=0)

    count = f"= {sides}" if sides < 10**9 else rounded(sides, 3).text
    axes.set(title=f"{name}: n {count}", aspect="equal")
    axes.set_axis_off()


def polygons(result: Polygon, view: View, canvas: "Canvas") -> None:
    """The circle of points in the published polygon and in the corrected one."""
    pair = canvas.subplots(1, 2, sharex=True, sharey=True)
    counts = {"published": result.published_sides, "corrected": result.sides}
    for axes, (name, sides) in zip(pair, counts.items(), strict=True):
        title = view.string(f"polygon.figure.{name}")
        _points_in_polygon(axes, result.points, sides, title)


def growth(result: Polygon, view: View, canvas: "Canvas") -> None:
    """Both counts against N. It plots logarithms, since N may be beyond any float."""

    def label(name: str) -> str:
        return view.string(f"polygon.figure.{name}")

    axes = canvas.subplots()
    reach = max(3.0, 1.15 * log10(result.points))

    # The corrected count is a staircase, since n sides serve every N below 1/excess.
    sides = np.arange(3, _MOST_STAIRS)
    served = -np.log10(sides / np.pi * np.tan(np.pi / sides) - 1)
    stairs = np.r_[0, served], np.log10(np.r_[3, sides])
    axes.step(*stairs, color=ACCENT, label=label("corrected"))
    # Where the stairs are too fine to see, it goes on as n = π√(N/3).
    ends = np.array([served[-1], max(reach, served[-1])])
    axes.plot(ends, ends / 2 + log10(np.pi / np.sqrt(3)), color=ACCENT)

    level = log10(result.published_sides)
    axes.axhline(level, color=INK, linestyle="--", label=label("published"))
    given = log10(result.points), log10(result.sides)
    axes.scatter(*given, label=label("given"), **drawing.class_style(1))

    axes.set(xlim=(-0.02 * reach, reach), ylim=(-0.02 * reach, reach / 2 + 0.6))
    axes.set(xlabel=label("points"), ylabel=label("count"))
    axes.locator_params(nbins=6, integer=True)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(_power_of_ten)
    drawing.legend(axes)


def circle_set(circle: CircleSet, canvas: "Canvas") -> None:
    """The outer points on their circle, and the midpoints inside it."""
    axes = canvas.subplots()
    rim = _outline(_ROUND, float(circle.radius))
    drawing.frame(axes, rim.T, *circle.problem.features)
    axes.fill(*rim, facecolor=SHADE, edgecolor=GREY, zorder=0)
    drawing.scatter_classes(axes, circle.problem, circle.problem.points.floats())
    axes.set_aspect("equal")
    drawing.legend(axes)
