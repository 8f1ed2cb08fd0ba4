"""What figures share. Floats are used here to draw, and nothing drawn is a result.

A figure is a function of a matplotlib figure, given to `document.Figure`:

    def plane(data: Dataset, canvas: "Canvas") -> None:
        axes = canvas.subplots()
        points = data.points.floats()
        frame(axes, points, *data.features)
        scatter_classes(axes, data, points)
        boundary(axes, (1, 2, -3), label="…")
        legend(axes)

    Figure("plane", view.say("…"), partial(plane, data))

Import matplotlib only under `TYPE_CHECKING` or inside the function. Text is literal, so write ρ and w₁ in Unicode; the
fonts, Japanese included, are set by the writer. Tell things apart by marker, dash and grey, never by colour alone.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from sympy import Rational

from exactrec.documents.notation import visible
from exactrec.exact.matrix import Floats
from exactrec.exact.problems import Dataset

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, ACCENT, GREY, SHADE = "#1a1a1a", "#1f5fa8", "#8a8a8a", "#dce6f2"

MOST_POINTS = 2_000
"""Of a larger table, an even sample of each class is drawn."""

_MARKERS = "os^Dv<>ph*"
# For each class, the fill of its markers and the paler fill of its region.
_COLOURS = (
    (ACCENT, SHADE),
    ("white", "white"),
    ("#e8a33d", "#f6ead6"),
    (INK, "#d8d8d8"),
    ("#5aa84a", "#dff0da"),
    ("#9a5fb5", "#ebdff2"),
    ("#c8433a", "#f6dcda"),
)
_LARGEST = 10**150


def approximate(values: Iterable[Rational]) -> Floats:
    """Floats for exact numbers of any size."""
    return np.array([float(max(-_LARGEST, min(_LARGEST, value))) for value in values])


def caption(text: str, most: int = 28) -> str:
    """A user's text, short enough for an axis or a legend."""
    shown = visible(text)
    return shown if len(shown) <= most else shown[: most - 1] + "…"


def _colours(index: int) -> tuple[str, str]:
    """The first class alone is blue, since blue shades the positive side."""
    others = _COLOURS[1:]
    return others[(index - 1) % len(others)] if index else _COLOURS[0]


def _place(data: Dataset, label: str | None) -> int:
    """Where a class stands among the styles: the positive one first, then the rest.

    A label that no row has stands for all but the positive class.
    """
    order = sorted(data.classes, key=lambda other: other != data.positive)
    return order.index(label) if label in order else 1


def region_colour(data: Dataset, label: str | None) -> str:
    """The fill of a class's region, which goes with its markers."""
    return _colours(_place(data, label))[1]


def class_style(index: int) -> dict[str, Any]:
    """Keywords of `scatter` for a class."""
    return {
        "marker": _MARKERS[index % len(_MARKERS)],
        "facecolors": _colours(index)[0],
        "edgecolors": INK,
        "linewidths": 0.7,
        "zorder": 3,
    }


def scatter_classes(axes: "Axes", data: Dataset, points: Floats) -> None:
    """Draw `points`, which has two columns and a row for each of the data's, with a marker for each class."""
    for code, label in enumerate(data.classes):
        own = points[data.codes == code][:: 1 + len(points) // MOST_POINTS]
        axes.scatter(
            own[:, 0],
            own[:, 1],
            s=36 if len(points) <= 60 else 12,
            label=caption(label),
            **class_style(_place(data, label)),
        )


def frame(axes: "Axes", points: Floats, across: str, up: str) -> None:
    """Name the axes, and fix their limits a little outside the points. Call it before `boundary` and `shade`."""
    low, high = (
        np.clip(points.min(axis=0), -1e150, 1e150),
        np.clip(points.max(axis=0), -1e150, 1e150),
    )
    room = np.where(
        high - low > 1e-9 * np.abs(high) + 1e-150,
        0.15 * (high - low),
        1 + 0.1 * np.abs(high),
    )
    axes.set(
        xlim=(low[0] - room[0], high[0] + room[0]),
        ylim=(low[1] - room[1], high[1] + room[1]),
    )
    axes.set(xlabel=caption(across, 40), ylabel=caption(up, 40))


def _inside(
    axes: "Axes", planes: Iterable[Sequence[Rational | float]]
) -> list[tuple[Rational, Rational]]:
    """The corners of the visible part of the region where c + a·x + b·y ≥ 0 for each (c, a, b)."""
    (left, right), (bottom, top) = (
        map(Rational, axes.get_xlim()),
        map(Rational, axes.get_ylim()),
    )
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for plane in planes:
        c, a, b = (Rational(value) for value in plane)
        kept = []
        for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1], strict=True):
            here, there = c + a * x + b * y, c + a * u + b * v
            if here >= 0:
                kept.append((x, y))
            if here * there < 0:
                kept.append(
                    (
                        x + (u - x) * here / (here - there),
                        y + (v - y) * here / (here - there),
                    )
                )
        corners = kept
    return corners


def shade(
    axes: "Axes", planes: Iterable[Sequence[Rational | float]], **style: Any
) -> None:
    """Fill the region where c + a·x + b·y ≥ 0 for each (c, a, b)."""
    if corners := _inside(axes, planes):
        usual: dict[str, Any] = {"facecolor": SHADE, "linewidth": 0, "zorder": 0}
        axes.fill(*np.array(corners, dtype=float).T, **usual | style)


def boundary(
    axes: "Axes", plane: Sequence[Rational | float], **style: Any
) -> Floats | None:
    """Draw the line c + a·x + b·y = 0 for (c, a, b) across the frame, and return its two ends if it is in sight."""
    corners = (
        sorted(_inside(axes, [plane, [-each for each in plane]]))
        if any(plane[1:])
        else []
    )
    if len(corners) < 2:
        return None
    ends = np.array([corners[0], corners[-1]], dtype=float)
    usual: dict[str, Any] = {"color": INK, "linewidth": 1.3}
    axes.plot(*ends.T, **usual | style)
    return ends


def legend(axes: "Axes") -> None:
    """A legend beside the axes, where it covers nothing. Unlike matplotlib's own, it shows a label such as `_a`."""
    named = [
        each
        for each in (*axes.collections, *axes.lines, *axes.patches)
        if each.get_label()
    ]
    named = [
        each
        for each in named
        if not str(each.get_label()).startswith(("_child", "_nolegend"))
    ][:14]
    if named:
        box = axes.legend(
            named,
            ["-"] * len(named),
            loc="upper left",
            bbox_to_anchor=(1.02, 1),
            borderaxespad=0,
        )
        for text, each in zip(box.get_texts(), named, strict=True):
            text.set_text(str(each.get_label()))
