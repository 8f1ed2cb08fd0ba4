"""The augmented space, the path of the weights, and a sweep's heat map."""

from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents.drawing import (
    ACCENT,
    GREY,
    INK,
    MOST_POINTS,
    approximate,
    boundary,
    caption,
    frame,
    scatter_classes,
    shade,
)
from exactrec.documents.notation import Notation
from exactrec.documents.view import View
from exactrec.exact.weights import flat
from exactrec.subjects.linear.figures import number_points
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Sweep, Training

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_SOLUTIONS = "#e4e4e4"  # not blue, which is the positive class
_LABELLED = 40  # rows or columns of a heat map that each get a label


def _augmented(result: Training, patterns: Patterns, view: View, axes: "Axes") -> None:
    """The feature runs across and the bias input up, as on the homework's page."""
    order = slice(None, None, -1 if result.conventions.bias == "first" else 1)
    points, weights = (
        np.clip(patterns.points.floats(), -1e150, 1e150)[:, order],
        flat(result.weights)[order],
    )
    frame(
        axes,
        np.vstack([points, -0.5 * points[:1], 1.4 * points[:1] * [0, 1]]),
        result.problem.features[0],
        "",
    )
    axes.set_ylabel(view.string("figure.label.bias-input"))
    plane = (-result.conventions.threshold, *weights)
    shade(axes, [plane] if any(weights) else [(-1, 0, 0)])
    boundary(axes, plane)
    scatter_classes(axes, result.problem, points)
    number_points(axes, points)
    axes.scatter(0, 0, marker="+", color=INK, linewidths=0.8)


def _path(result: Training, patterns: Patterns, view: View, axes: "Axes") -> None:
    rule = result.conventions
    path = np.array(
        [
            approximate(flat(each))
            for each in (result.start, *(step.weights for step in result.steps))
        ]
    )
    last = approximate(flat(result.weights))
    names = {"first": ("w₀", "w₁"), "last": ("w₁", "w₀"), "none": ("w₁", "w₂")}[
        rule.bias
    ]
    frame(axes, np.vstack([path, 1.6 * last, [0, 0]]), *names)
    sides = [
        (
            -rule.margin - int(result.problem.signs[i]) * rule.threshold,
            *patterns.rows[i],
        )
        for i in range(min(patterns.size, MOST_POINTS))
    ]
    hopeless = not result.separable and rule.at_zero == "mistake"
    if patterns.size <= MOST_POINTS and not hopeless:
        shade(axes, sides, facecolor=_SOLUTIONS)
    for side in sides if len(sides) <= 12 else ():
        boundary(axes, side, color=GREY, linewidth=0.5)
    axes.plot(*path.T, color=ACCENT, marker=".", markersize=4, linewidth=1)
    for spot, marker, label in ((path[0], "s", "start"), (last, "*", "end")):
        axes.scatter(
            spot[0],
            spot[1],
            marker=marker,
            s=40 + 50 * (marker == "*"),
            color=INK,
            zorder=4,
        )
        axes.annotate(
            view.string(f"figure.label.{label}"),
            tuple(spot),
            (7, 2),
            textcoords="offset points",
        )


def spaces(result: Training, patterns: Patterns, view: View, canvas: "Canvas") -> None:
    """For two weights: the augmented space if there is a bias, and the weights' path into the solution cone."""
    if result.conventions.bias == "none":
        _path(result, patterns, view, canvas.subplots())
        return
    left, right = canvas.subplots(1, 2)
    _augmented(result, patterns, view, left)
    _path(result, patterns, view, right)


def size(result: Sweep) -> tuple[float, float]:
    """Tall enough for a label on each start."""
    return 5.6, 1.2 + 0.15 * min(max(len(result.starts), 6), _LABELLED)


def heat_map(result: Sweep, write: Notation, view: View, canvas: "Canvas") -> None:
    """The updates of each run. Darker is more, and a cross marks a run that did not converge."""
    axes, shape = canvas.subplots(), (len(result.starts), len(result.rates))
    updates = np.array([run.updates for run in result.runs]).reshape(shape)
    few = max(shape) <= _LABELLED
    mesh = axes.pcolormesh(
        updates, cmap="Blues", vmin=0, rasterized=updates.size > 2_000
    )
    canvas.colorbar(mesh, label=view.string("sweep.column.updates"), aspect=30)
    for index, run in enumerate(result.runs if few and shape[1] <= 12 else ()):
        row, column = divmod(index, shape[1])
        text, dark = (
            f"{run.updates}{' ×' * (run.status != 'converged')}",
            run.updates > 0.55 * updates.max(),
        )
        axes.text(
            column + 0.5,
            row + 0.5,
            text,
            ha="center",
            va="center",
            size=7,
            color="white" if dark else INK,
        )
    rows, columns = (
        range(0, count, 1 + (count - 1) // most)
        for count, most in zip(shape, (_LABELLED, 10), strict=True)
    )
    starts = [caption(write.vector(flat(result.starts[row])).text) for row in rows]
    axes.set_yticks([row + 0.5 for row in rows], starts, size=7)
    axes.set_xticks(
        [j + 0.5 for j in columns],
        [caption(write.number(result.rates[j]).text, 8) for j in columns],
    )
    axes.set(
        xlabel=view.string("sweep.column.rate"),
        ylabel=view.string("sweep.column.start"),
        ylim=(shape[0], 0),
    )
