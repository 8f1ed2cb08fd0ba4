"""The figures of a training: the classes, the augmented space, the weights' path.

A sweep has one figure, a heat map of its updates.
"""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents import drawing
from exactrec.documents.document import Block, Figure
from exactrec.documents.drawing import ACCENT, GREY, INK, MOST_POINTS
from exactrec.documents.notation import Notation
from exactrec.documents.view import View
from exactrec.exact.weights import flat
from exactrec.subjects.linear import figures as plane_figures
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Sweep, Training
from exactrec.subjects.perceptron.shown import Shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_SOLUTIONS = "#e4e4e4"  # Blue is kept for the positive class.
_AXES = {"first": ("w₀", "w₁"), "last": ("w₁", "w₀"), "none": ("w₁", "w₂")}
_MOST_LINES = 12  # The conditions whose lines are drawn in the space of weights.

# A heat map labels so many starts and rates, and writes counts in so many columns.
_LABELLED_STARTS = 40
_LABELLED_RATES = 10
_COUNTED_RATES = 12


def _augmented(result: Training, patterns: Patterns, view: View, axes: "Axes") -> None:
    """The feature runs across and the bias input up, as on the homework's page."""
    points = np.clip(patterns.points.floats(), -1e150, 1e150)
    weights = flat(result.weights)
    if result.conventions.bias == "first":
        points, weights = points[:, ::-1], weights[::-1]
    # Two further points leave room round the origin and above the patterns.
    extent = np.vstack([points, -0.5 * points[:1], 1.4 * points[:1] * [0, 1]])
    drawing.frame(axes, extent, result.problem.features[0], "")
    axes.set_ylabel(view.string("figure.label.bias-input"))
    plane = (-result.conventions.threshold, *weights)
    nowhere = (-1, 0, 0)
    drawing.shade(axes, [plane if any(weights) else nowhere])
    drawing.boundary(axes, plane)
    drawing.scatter_classes(axes, result.problem, points)
    plane_figures.number_points(axes, points)
    axes.scatter(0, 0, marker="+", color=INK, linewidths=0.8)


def _solutions(result: Training, patterns: Patterns, axes: "Axes") -> None:
    """Shade the weights that get every pattern right, and draw each condition."""
    if patterns.size > MOST_POINTS:
        return
    rule = result.conventions
    conditions = zip(result.problem.signs.tolist(), patterns.rows, strict=True)
    sides = [(-rule.margin - y * rule.threshold, *z) for y, z in conditions]
    if result.separable or rule.at_zero != "mistake":
        drawing.shade(axes, sides, facecolor=_SOLUTIONS)
    if len(sides) <= _MOST_LINES:
        for side in sides:
            drawing.boundary(axes, side, color=GREY, linewidth=0.5)


def _path(result: Training, patterns: Patterns, view: View, axes: "Axes") -> None:
    """The recorded weights, from the start to the end."""
    visited = [result.start, *(step.weights for step in result.steps)]
    path = np.array([drawing.approximate(flat(weights)) for weights in visited])
    last = drawing.approximate(flat(result.weights))
    extent = np.vstack([path, 1.6 * last, [0, 0]])
    drawing.frame(axes, extent, *_AXES[result.conventions.bias])
    _solutions(result, patterns, axes)
    axes.plot(*path.T, color=ACCENT, marker=".", markersize=4, linewidth=1)
    ends = {"start": (path[0], "s", 40), "end": (last, "*", 90)}
    for name, ((x, y), marker, area) in ends.items():
        axes.scatter(x, y, marker=marker, s=area, color=INK, zorder=4)
        label = view.string(f"figure.label.{name}")
        axes.annotate(label, (x, y), (7, 2), textcoords="offset points")


def _spaces(result: Training, patterns: Patterns, view: View, canvas: "Canvas") -> None:
    """For two weights: the augmented space if there is a bias, and the path."""
    if result.conventions.bias == "none":
        _path(result, patterns, view, canvas.subplots())
        return
    left, right = canvas.subplots(1, 2)
    _augmented(result, patterns, view, left)
    _path(result, patterns, view, right)


def of_training(end: Shown, patterns: Patterns, view: View) -> list[Block]:
    """The classes of up to two features, and the path of just two weights."""
    data = end.result.problem
    if len(data.features) > 2:
        return []
    if patterns.several:
        draw = partial(plane_figures.winners, data, view, end.planes)
    else:
        draw = partial(plane_figures.classes, data, view, end.planes[0], None, None)
    caption = view.say("figure.last-weights")
    classes = Figure("classes", caption, draw, plane_figures.size(data))
    if patterns.several or patterns.width != 2:
        return [classes]
    opening = "figure.augmented" if len(data.features) == 1 else "figure.path-alone"
    caption = view.say(opening), " ", view.say("figure.path")
    draw = partial(_spaces, end.result, patterns, view)
    return [classes, Figure("weights", caption, draw, (6.6, 3.3))]


def _write_counts(result: Sweep, axes: "Axes") -> None:
    """Write each run's updates in its cell, with a cross unless it converged."""
    most = max(run.updates for run in result.runs)
    for index, run in enumerate(result.runs):
        row, column = divmod(index, len(result.rates))
        text = str(run.updates) if run.status == "converged" else f"{run.updates} ×"
        ink = "white" if run.updates > 0.55 * most else INK
        x, y = column + 0.5, row + 0.5
        axes.text(x, y, text, ha="center", va="center", size=7, color=ink)


def _spaced(count: int, most: int) -> range:
    """At most `most` of `count` places, evenly spaced."""
    return range(0, count, 1 + (count - 1) // most)


def _heat_map(result: Sweep, write: Notation, view: View, canvas: "Canvas") -> None:
    """The updates of each run, with a row for each start. Darker is more."""
    axes, height, width = canvas.subplots(), len(result.starts), len(result.rates)
    updates = np.array([run.updates for run in result.runs]).reshape(height, width)
    many = updates.size > 2_000
    mesh = axes.pcolormesh(updates, cmap="Blues", vmin=0, rasterized=many)
    canvas.colorbar(mesh, label=view.string("sweep.column.updates"), aspect=30)
    if height <= _LABELLED_STARTS and width <= _COUNTED_RATES:
        _write_counts(result, axes)

    rows, columns = _spaced(height, _LABELLED_STARTS), _spaced(width, _LABELLED_RATES)
    starts = [drawing.caption(write.vector(flat(result.starts[i])).text) for i in rows]
    rates = [drawing.caption(write.number(result.rates[j]).text, 8) for j in columns]
    axes.set_yticks([i + 0.5 for i in rows], starts, size=7)
    axes.set_xticks([j + 0.5 for j in columns], rates)
    axes.set_xlabel(view.string("sweep.column.rate"))
    axes.set_ylabel(view.string("sweep.column.start"))
    axes.set_ylim(height, 0)


def of_sweep(result: Sweep, write: Notation, view: View) -> Figure:
    """The heat map, tall enough for a label on each start."""
    rows = min(max(len(result.starts), 6), _LABELLED_STARTS)
    draw = partial(_heat_map, result, write, view)
    return Figure("sweep", view.say("figure.sweep"), draw, (5.6, 1.2 + 0.15 * rows))
