"""The circle in its polygons, the sides as N grows, and the circle set."""

from math import log10
from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents.drawing import (
    ACCENT,
    GREY,
    INK,
    SHADE,
    class_style,
    frame,
    legend,
    scatter_classes,
)
from exactrec.documents.view import View
from exactrec.exact.matrix import Floats
from exactrec.subjects.polygon.result import CircleSet, Polygon

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_ROUND = 360
"""A polygon of more sides is drawn with this many, since it looks no different."""

_MOST_DOTS = 600
_MOST_STEPS = 2_000


def _ring(corners: int, radius: float) -> Floats:
    """The closed outline of a regular polygon that stands on a side."""
    angles = np.pi * (2 * np.arange(corners + 1) + 1) / corners
    return np.array([radius * np.sin(angles), -radius * np.cos(angles)])


def _power(exponent: float) -> str:
    """A power of ten, for an axis that shows logarithms."""
    whole = round(exponent)
    return (
        str(10**whole)
        if 0 <= whole < 4
        else "10" + str(whole).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    )


def polygons(result: Polygon, view: View, canvas: "Canvas") -> None:
    """The circle of points in the published polygon and in the corrected one, with the gap shaded."""
    dots = np.arange(min(result.points, _MOST_DOTS))
    spiral = np.sqrt((dots + 0.5) / len(dots)) * np.exp(
        1j * np.pi * (3 - np.sqrt(5)) * dots
    )
    pair = canvas.subplots(1, 2, sharex=True, sharey=True)
    for axes, key, sides in zip(
        pair,
        ("published", "corrected"),
        (result.published_sides, result.sides),
        strict=True,
    ):
        corners = min(sides, _ROUND)
        axes.fill(
            *_ring(corners, 1 / np.cos(np.pi / corners)),
            facecolor="#c4c4c4",
            edgecolor=INK,
            linewidth=1,
        )
        axes.fill(*_ring(_ROUND, 1), facecolor="white", edgecolor=ACCENT, linewidth=0.7)
        axes.scatter(
            spiral.real,
            spiral.imag,
            s=6 if len(dots) > 100 else 14,
            color=ACCENT,
            linewidths=0,
        )
        size = (
            f"= {sides}"
            if sides < 10**9
            else f"≈ {10 ** (log10(sides) % 1):.2f}·{_power(int(log10(sides)))}"
        )
        axes.set(
            title=f"{view.string(f'polygon.figure.{key}')}: n {size}", aspect="equal"
        )
        axes.set_axis_off()


def growth(result: Polygon, view: View, canvas: "Canvas") -> None:
    """Both counts against N on logarithmic scales. Logarithms are plotted, since N may be beyond any float."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    axes = canvas.subplots()
    reach = max(3.0, 1.15 * log10(result.points))
    sides = np.arange(3, _MOST_STEPS)
    most = -np.log10(
        sides / np.pi * np.tan(np.pi / sides) - 1
    )  # n sides serve N below this
    axes.step(
        np.r_[0, most],
        np.log10(np.r_[3, sides]),
        color=ACCENT,
        label=view.string("polygon.figure.corrected"),
    )
    ends = np.array([most[-1], max(reach, most[-1])])
    axes.plot(ends, ends / 2 + log10(np.pi / np.sqrt(3)), color=ACCENT)
    axes.axhline(
        log10(result.published_sides),
        color=INK,
        linestyle="--",
        label=view.string("polygon.figure.published"),
    )
    axes.scatter(
        [log10(result.points)],
        [log10(result.sides)],
        label=view.string("polygon.figure.given"),
        **class_style(1),
    )
    axes.set(xlim=(-0.02 * reach, reach), ylim=(-0.02 * reach, reach / 2 + 0.6))
    axes.set(
        xlabel=view.string("polygon.figure.points"),
        ylabel=view.string("polygon.figure.count"),
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
        axis.set_major_formatter(FuncFormatter(lambda exponent, _: _power(exponent)))
    legend(axes)


def circle_set(circle: CircleSet, canvas: "Canvas") -> None:
    """The outer points on their circle, and the midpoints inside it."""
    axes = canvas.subplots()
    points, rim = circle.problem.points.floats(), _ring(_ROUND, float(circle.radius))
    frame(axes, rim.T, *circle.problem.features)
    axes.fill(*rim, facecolor=SHADE, edgecolor=GREY, zorder=0)
    scatter_classes(axes, circle.problem, points)
    axes.set_aspect("equal")
    legend(axes)
