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

Import matplotlib only under `TYPE_CHECKING` or inside the function. Text is literal,
so write ρ and w₁ in Unicode; the writer sets the fonts, Japanese included. Tell things
apart by marker, dash and grey, never by colour alone.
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

# Of a larger table, an even sample of each class is drawn.
MOST_POINTS = 2_000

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
# How a region and a line look, unless the caller says otherwise.
_REGION: dict[str, Any] = {"facecolor": SHADE, "linewidth": 0, "zorder": 0}
_LINE: dict[str, Any] = {"color": INK, "linewidth": 1.3}
# Larger numbers are drawn as this one, whose square a float can still hold.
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
    """Draw each pattern at its row of `points`, with a marker for each class."""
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
    """Name the axes and fix their limits. Call it before `boundary` and `shade`."""
    low, high = np.clip([points.min(axis=0), points.max(axis=0)], -1e150, 1e150)
    # Leave a margin, even around points that floats cannot tell apart.
    apart = high - low > 1e-9 * np.abs(high) + 1e-150
    room = np.where(apart, 0.15 * (high - low), 1 + 0.1 * np.abs(high))
    xlim, ylim = zip(low - room, high + room, strict=True)
    axes.set(xlim=xlim, ylim=ylim, xlabel=caption(across, 40), ylabel=caption(up, 40))


def _inside(
    axes: "Axes", planes: Iterable[Sequence[Rational | float]]
) -> list[tuple[Rational, Rational]]:
    """The corners of what is in sight of c + a·x + b·y ≥ 0, for each (c, a, b).

    This is Sutherland–Hodgman clipping: the frame is cut by one plane after another.
    """
    left, right, bottom, top = map(Rational, (*axes.get_xlim(), *axes.get_ylim()))
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    for plane in planes:
        c, a, b = (Rational(value) for value in plane)
        kept = []
        for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1], strict=True):
            here, there = c + a * x + b * y, c + a * u + b * v
            if here >= 0:
                kept.append((x, y))
            if here * there < 0:
                share = here / (here - there)  # of the edge, up to the crossing
                kept.append((x + (u - x) * share, y + (v - y) * share))
        corners = kept
    return corners


def shade(
    axes: "Axes", planes: Iterable[Sequence[Rational | float]], **style: Any
) -> None:
    """Fill the region where c + a·x + b·y ≥ 0 for each (c, a, b)."""
    corners = _inside(axes, planes)
    if corners:
        axes.fill(*np.array(corners, dtype=float).T, **_REGION | style)


def boundary(
    axes: "Axes", plane: Sequence[Rational | float], **style: Any
) -> Floats | None:
    """Draw the line c + a·x + b·y = 0, and return its two ends if it is in sight."""
    # The line is what its two sides have in common.
    corners = sorted(_inside(axes, [plane, [-value for value in plane]]))
    if len(corners) < 2 or not any(plane[1:]):
        return None
    ends = np.array([corners[0], corners[-1]], dtype=float)
    axes.plot(*ends.T, **_LINE | style)
    return ends


def legend(axes: "Axes") -> None:
    """A legend of up to 14 entries beside the axes, where it covers nothing."""
    # matplotlib gives labels of its own to what has none.
    named = [
        artist
        for artist in (*axes.collections, *axes.lines, *axes.patches)
        if artist.get_label()
        and not str(artist.get_label()).startswith(("_child", "_nolegend"))
    ][:14]
    if named:
        # It would leave out a class called `_a`, so the labels are put in afterwards.
        box = axes.legend(
            named,
            ["-"] * len(named),
            loc="upper left",
            bbox_to_anchor=(1.02, 1),
            borderaxespad=0,
        )
        for text, artist in zip(box.get_texts(), named, strict=True):
            text.set_text(str(artist.get_label()))
