"""The picture of a run's errors."""

from typing import TYPE_CHECKING

from exactrec.documents import drawing
from exactrec.documents.view import View
from exactrec.subjects.lms.result import LmsRun

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_MARKED = 60  # More presentations are drawn as a line alone.


def error_curve(result: LmsRun, view: View, canvas: "Canvas") -> None:
    """The error at each presentation, with a line for each output."""
    axes = canvas.subplots()
    errors = [row for step in result.steps for row in step.errors]
    places = range(1, len(errors) + 1)
    marker = "o" if len(errors) <= _MARKED else ""
    several = result.targets.width > 1
    for output, column in enumerate(zip(*errors, strict=True)):
        label = drawing.caption(result.owners[output]) if several else None
        axes.plot(places, drawing.approximate(column), marker=marker, label=label)
    axes.axhline(0, color=drawing.INK, linewidth=0.6)
    axes.locator_params(axis="x", integer=True)
    axes.set_xlabel(view.string("lms.figure.presentation"))
    axes.set_ylabel(view.string("lms.figure.error"))
    if several:
        drawing.legend(axes)
