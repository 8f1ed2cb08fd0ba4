"""The share of the variance that each factor explains."""

from typing import TYPE_CHECKING

import numpy as np

from exactrec.documents.drawing import ACCENT, INK, approximate, legend
from exactrec.documents.view import View
from exactrec.subjects.factors.result import Reduction

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


def scree(reduction: Reduction, view: View, canvas: "Canvas") -> None:
    """A bar for each factor, and the running total."""
    axes = canvas.subplots()
    shares = approximate(factor.share for factor in reduction.factors)
    numbers = np.arange(1, len(shares) + 1)
    axes.bar(numbers, shares, color=ACCENT, width=0.6)
    axes.plot(
        numbers,
        shares.cumsum(),
        color=INK,
        marker=".",
        label=view.string("factors.column.total"),
    )
    axes.set(
        ylim=(0, 1.05),
        xticks=numbers[:: 1 + len(numbers) // 15],
        xlim=(0.3, len(shares) + 0.7),
        xlabel=view.string("factors.column.score"),
        ylabel=view.string("factors.column.share"),
    )
    legend(axes)
