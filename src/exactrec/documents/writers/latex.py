"""LaTeX to edit: a short preamble, plain environments, and figures as PDF files.

Text in the Latin alphabet compiles with any engine. Other text needs XeLaTeX, and the
first line says so.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

from exactrec.documents.document import Equations, Figure, Gap, Grid, Text
from exactrec.documents.notation import formula
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.fitting import FittedTable, breakable, fitted
from exactrec.documents.writers.fonts import JAPANESE_SANS, JAPANESE_SERIF
from exactrec.documents.writers.pandoc import (
    Node,
    PandocTree,
    aligned,
    convert,
    in_threads,
    node,
)
from exactrec.documents.writers.typesetting import Typesetter

_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_LATIN = re.compile("[\x00-\xff–—‘’“”…]")
# Tries a font, unless an earlier one was found.
_TRY_FONT = (
    r"\newcommand{\tryfont}[1]{\ifdefined\found\else"
    r"\IfFontExistsTF{#1}{\setmainfont{#1}\def\found{}}{}\fi}"
)
_OTHER_FONTS = (
    "CMU Serif",
    "Times New Roman",
    "Noto Serif",
    "DejaVu Serif",
    "cmunrm.otf",
)


def _raw(tex: str) -> Node:
    return node("RawBlock", "latex", tex)


def _inline(tex: str) -> Node:
    return node("RawInline", "latex", tex)


@dataclass
class _Latex(PandocTree):
    typesetter: Typesetter

    def _command(self, command: str, text: Text) -> list[Node]:
        """A command with a text as its last argument."""
        return [_inline(command + "{"), *self.inlines(text), _inline("}")]

    def title(self, title: str) -> Node:
        return node("Plain", self._command(r"\heading", breakable(title)))

    def heading(self, text: Text, level: int) -> Node:
        depth = "sub" * min(2, level - 1)
        return node("Plain", self._command(rf"\{depth}section*", text))

    def equations(self, block: Equations) -> Node:
        return _raw(f"\\begin{{align*}}\n{aligned(block)}\n\\end{{align*}}")

    def table(self, table: Grid) -> Node:
        """A `longtable` with a line of source for each row, which pandoc's lacks."""
        assert isinstance(table, FittedTable)
        # The preamble defines the columns L, C and R, which take a share of the page.
        shares = zip(table.align.upper(), table.widths, strict=False)
        columns = [f"{side}{{{width:.3f}}}" for side, width in shares] or [*table.align]
        style = r"\footnotesize" if table.small else ""
        if table.form:
            style += r"\renewcommand{\arraystretch}{1.9}"
            opening = f"{{|{'|'.join(columns)}|}}\n\\hline\n"
            under_header, under_row, foot = r"\hline", r"\hline", ""
        else:
            opening = f"{{{''.join(columns)}}}\n\\toprule\n"
            under_header, under_row, foot = r"\midrule", "", "\\bottomrule\n\\endfoot\n"

        parts = [_inline(r"\begin{longtable}" + opening)]
        if any(map(self.inlines, table.header)):
            parts += self._line(table.header, under_header)
        parts.append(_inline("\\endhead\n" + foot))
        for row in table.rows:
            if isinstance(row, Gap):
                across = rf"\multicolumn{{{len(columns)}}}{{c}}"
                parts += [*self._command(across, row.text), _inline(" \\\\\n")]
            else:
                parts += self._line(row, under_row)
        parts.append(_inline(r"\end{longtable}"))
        if style:  # a group confines it to this table
            parts = [_inline("{" + style + "\n"), *parts, _inline("}")]
        return node("Plain", parts)

    def _line(self, cells: Sequence[Text], rule: str) -> list[Node]:
        parts = [p for cell in cells for p in (_inline(" & "), *self.inlines(cell))]
        return [*parts[1:], _inline(f" \\tabularnewline {rule}".rstrip() + "\n")]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [_raw(r"\begin{answer}"), *lines, _raw(r"\end{answer}")]

    def figure(self, figure: Figure) -> list[Node]:
        picture = self.typesetter.picture(self.drawings[figure.draw], "pdf")
        name = self.set_beside(figure, ".pdf", picture)
        return [
            node("Plain", self._command(rf"\illustration{{{name}}}", figure.caption))
        ]

    def page_break(self) -> Node:
        return _raw(r"\clearpage")


def _first_font(*families: str) -> list[str]:
    """Lines that choose the first font that the compiling machine has."""
    return [
        r"\usepackage{fontspec}",
        _TRY_FONT,
        *(rf"\tryfont{{{family}}}" for family in families),
        r"\tracinglostchars=3 % a missing character is an error",
    ]


def _preamble(body: str) -> dict[str, str]:
    """The engine and the fonts that the characters of the text call for."""
    # A mathematical sign in the text needs no font, since TeX has a command for it.
    foreign = {sign: formula(sign).tex.strip() for sign in _LATIN.sub("", body)}
    signs = [
        rf"\newunicodechar{{{sign}}}{{\ensuremath{{{tex}}}}}"
        for sign, tex in sorted(foreign.items())
        if tex.isascii()
    ]
    engine = "pdflatex" if len(signs) == len(foreign) else "xelatex"
    if engine == "pdflatex":
        lines = [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    elif _JAPANESE.search(body):
        lines = [
            *_first_font(
                *JAPANESE_SERIF, "HaranoAjiMincho-Regular.otf", JAPANESE_SANS[0]
            ),
            r'\XeTeXlinebreaklocale "ja"',
            r"\XeTeXlinebreakskip=0pt plus 1pt",
        ]
    else:
        lines = _first_font(*_OTHER_FONTS)
    if signs:
        lines += [r"\usepackage{newunicodechar}", *signs]
    return {"engine": engine, "fonts": "\n".join(lines)}


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's figures, then its source."""
    page = Template(Path(__file__).with_name("page.tex").read_text("utf-8"))
    typesetter = Typesetter()

    def files(job: Job) -> list[File]:
        tree = _Latex(drawings, job.path, typesetter)
        body = convert(tree.of(map(fitted, job.documents)), "latex", "--wrap=none")
        text = page.substitute(_preamble(body.decode()), body=body.decode())
        return [*tree.beside, (job.path, text.encode())]

    return in_threads(files, jobs)
