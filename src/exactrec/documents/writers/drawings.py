"""Figures as SVG. Their text stays text, so a browser or typst chooses its fonts."""

import io
import warnings
from collections.abc import Iterable

from exactrec import progress
from exactrec.documents.document import Document, Figure
from exactrec.documents.drawing import INK
from exactrec.documents.writers import Drawings
from exactrec.documents.writers.fonts import JAPANESE_SANS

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
# Without these, the same figure gives the same bytes.
_UNSIGNED = {"Date": None, "Creator": None, "Format": None, "Type": None}


def _svg(figure: Figure) -> str:
    from matplotlib import style
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure as Canvas

    text = io.StringIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # matplotlib only measures the text, so it need not have every character.
        missing = "Glyph .* missing|Matplotlib currently does not support"
        warnings.filterwarnings("ignore", missing)
        canvas = Canvas(figure.size, dpi=72, layout="constrained")
        backend = FigureCanvasSVG(canvas)
        figure.draw(canvas)
        # `savefig` would draw everything twice to lay it out.
        engine = canvas.get_layout_engine()
        if engine:
            engine.execute(canvas)
            canvas.set_layout_engine("none")
        backend.print_svg(text, metadata=_UNSIGNED)  # type: ignore[no-untyped-call]
    return "<svg" + text.getvalue().partition("<svg")[2]


def drawn(documents: Iterable[Document]) -> Drawings:
    """Every figure of the documents, each drawn once."""
    figures = {
        block.draw: block
        for document in documents
        for block in document.blocks
        if isinstance(block, Figure)
    }
    drawings = {}
    for draw, figure in figures.items():
        drawings[draw] = _svg(figure)
        progress.tell("figures", len(drawings))
    return drawings
