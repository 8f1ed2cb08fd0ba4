"""Figures as SVG. Their text stays text, so a browser or typst chooses its fonts as for the rest of the page."""

import io
import multiprocessing
import os
import sys
import threading
import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor

from exactrec import progress
from exactrec.report.document import Document, Figure
from exactrec.report.figures.drawing import INK
from exactrec.report.writers import Drawings
from exactrec.report.writers.fonts import JAPANESE_SANS

_STYLE = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", *JAPANESE_SANS],
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "exactrec",
}
_UNSIGNED = {"Date": None, "Creator": None, "Format": None, "Type": None}
_MANY = 16  # figures that repay starting processes

_inherited: Sequence[Figure] = ()


def _svg(figure: Figure) -> str:
    from matplotlib import style
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure as Canvas

    text = io.StringIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")  # only measured
        canvas = Canvas(figure.size, dpi=72, layout="constrained")
        backend = FigureCanvasSVG(canvas)
        figure.draw(canvas)
        if engine := canvas.get_layout_engine():  # `savefig` would draw everything twice to do this
            engine.execute(canvas)
            canvas.set_layout_engine("none")
        backend.print_svg(text, metadata=_UNSIGNED)  # type: ignore[no-untyped-call]
    return "<svg" + text.getvalue().partition("<svg")[2]


def _inherit(figures: Sequence[Figure]) -> None:
    global _inherited
    _inherited = figures


def _inherited_svg(index: int) -> str:
    return _svg(_inherited[index])


def _svgs(figures: Sequence[Figure]) -> Iterable[str]:
    """Many figures are shared among forked processes where that is safe. Spawned ones would rerun a user's script."""
    if len(figures) < _MANY or sys.platform != "linux" or threading.active_count() > 1:
        yield from map(_svg, figures)
        return
    yield _svg(figures[0])  # so that matplotlib is loaded once
    workers = min(8, len(os.sched_getaffinity(0)))
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _inherit, (figures,)) as pool:
        yield from pool.map(_inherited_svg, range(1, len(figures)), chunksize=4)


def drawn(documents: Iterable[Document]) -> Drawings:
    """Every figure of the documents, each drawn once."""
    figures = {block.draw: block for each in documents for block in each.blocks if isinstance(block, Figure)}
    drawings = {}
    for svg, draw in zip(_svgs(list(figures.values())), figures, strict=True):
        drawings[draw] = svg
        progress.tell("figures", len(drawings))
    return drawings
