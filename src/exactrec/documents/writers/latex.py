"""LaTeX to edit: a short preamble, plain environments, and each figure a PDF file beside it.

Text in the Latin alphabet compiles with any engine. Other text needs XeLaTeX, and the first line says so.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template
from typing import Any

from exactrec.documents.document import Equations, Figure, Table, Text
from exactrec.documents.notation import formula
from exactrec.documents.writers import Drawings, File, Job
from exactrec.documents.writers.fitting import FittedTable, breakable, fitted
from exactrec.documents.writers.fonts import JAPANESE_SANS, JAPANESE_SERIF
from exactrec.documents.writers.pandoc import (
    Node,
    Tree,
    aligned,
    convert,
    in_threads,
    node,
)
from exactrec.documents.writers.typesetting import Typesetter

_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_LATIN = re.compile("[\x00-\xff–—‘’“”…]")
_ANY_ENGINE = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}"


def _raw(tex: str) -> Node:
    return node("RawBlock", "latex", tex)


class _Latex(Tree):
    def __init__(self, drawings: Drawings, path: Path, typesetter: Typesetter) -> None:
        super().__init__(drawings, path)
        self.typesetter = typesetter

    def _around(self, before: str, text: Text, after: str) -> Node:
        return node(
            "Plain",
            [
                node("RawInline", "latex", before),
                *self.inlines(text),
                node("RawInline", "latex", after),
            ],
        )

    def title(self, title: str) -> list[Node]:
        return [self._around(r"\heading{", breakable(title), "}")]

    def heading(self, text: Text, level: int) -> Node:
        return self._around(f"\\{'sub' * min(2, level - 1)}section*{{", text, "}")

    def equations(self, block: Equations) -> list[Node]:
        return [_raw(f"\\begin{{align*}}\n{aligned(block)}\n\\end{{align*}}")]

    def table(
        self, table: Table, marks: list[Any] | None = None, widths: Sequence[float] = ()
    ) -> list[Node]:
        """A `longtable` with a line of source for each row. pandoc's own sets each cell of a wide one in a box."""
        assert isinstance(table, FittedTable)
        columns = [
            f"{a.upper()}{{{w:.3f}}}"
            for a, w in zip(table.align, table.widths, strict=False)
        ] or [*table.align]
        bar, top, middle, bottom = (
            ("|", *[r"\hline"] * 3)
            if table.form
            else ("", r"\toprule", r"\midrule", r"\bottomrule")
        )
        size = (
            r"\footnotesize" * table.small
            + r"\renewcommand{\arraystretch}{1.9}" * table.form
        )
        opening = (
            f"{{{size}\n" * bool(size)
            + f"\\begin{{longtable}}{{{bar}{bar.join(columns)}{bar}}}\n{top}\n"
        )
        parts = [node("RawInline", "latex", opening)]
        if any(map(self.inlines, table.header)):
            parts += self._line(table.header, middle)
        parts.append(
            node(
                "RawInline",
                "latex",
                "\\endhead\n" + f"{bottom}\n\\endfoot\n" * (not table.form),
            )
        )
        for row in table.rows:
            if isinstance(row, Sequence):
                parts += self._line(row, bottom * table.form)
            else:
                parts += self._around(
                    f"\\multicolumn{{{len(columns)}}}{{c}}{{", row.text, "} \\\\\n"
                )["c"]
        return [
            node(
                "Plain",
                [
                    *parts,
                    node("RawInline", "latex", r"\end{longtable}" + "}" * bool(size)),
                ],
            )
        ]

    def _line(self, cells: Sequence[Text], rule: str) -> list[Node]:
        parts = [
            part
            for cell in cells
            for part in (node("RawInline", "latex", " & "), *self.inlines(cell))
        ][1:]
        return [
            *parts,
            node("RawInline", "latex", f" \\tabularnewline {rule}".rstrip() + "\n"),
        ]

    def answer(self, lines: list[Node]) -> list[Node]:
        return [_raw(r"\begin{answer}"), *lines, _raw(r"\end{answer}")]

    def figure(self, figure: Figure) -> list[Node]:
        name = self.set_beside(
            figure, ".pdf", self.typesetter.picture(self.drawings[figure.draw], "pdf")
        )
        return [self._around(f"\\illustration{{{name}}}{{", figure.caption, "}")]

    def page_break(self) -> list[Node]:
        return [_raw(r"\clearpage")]


def _first_font(families: Sequence[str]) -> str:
    """Choose the first font that the machine which compiles the file has."""
    choices = "".join(f"\\tryfont{{{family}}}\n" for family in families)
    trial = r"\newcommand{\tryfont}[1]{\ifdefined\found\else\IfFontExistsTF{#1}{\setmainfont{#1}\def\found{}}{}\fi}"
    return f"\\usepackage{{fontspec}}\n{trial}\n{choices}\\tracinglostchars=3 % a missing character is an error"


def _preamble(body: str) -> dict[str, str]:
    """The engine and the fonts that the characters of the text call for."""
    foreign = sorted(set(_LATIN.sub("", body)))
    signs = {
        sign: tex for sign in foreign if (tex := formula(sign).tex.strip()).isascii()
    }
    defined = "".join(
        f"\n\\newunicodechar{{{sign}}}{{\\ensuremath{{{tex}}}}}"
        for sign, tex in signs.items()
    )
    defined = defined and "\n\\usepackage{newunicodechar}" + defined
    if len(signs) == len(foreign):
        return {"engine": "pdflatex", "fonts": _ANY_ENGINE + defined}
    if _JAPANESE.search(body):
        fonts = _first_font(
            [*JAPANESE_SERIF, "HaranoAjiMincho-Regular.otf", *JAPANESE_SANS[:1]]
        )
        fonts += '\n\\XeTeXlinebreaklocale "ja"\n\\XeTeXlinebreakskip=0pt plus 1pt'
    else:
        fonts = _first_font(
            ["CMU Serif", "Times New Roman", "Noto Serif", "DejaVu Serif", "cmunrm.otf"]
        )
    return {"engine": "xelatex", "fonts": fonts + defined}


def write(jobs: Sequence[Job], drawings: Drawings) -> Iterator[File]:
    """Each job's figures, then its source."""
    page, typesetter = (
        Template(Path(__file__).with_name("page.tex").read_text("utf-8")),
        Typesetter(),
    )

    def files(job: Job) -> list[File]:
        tree = _Latex(drawings, job.path, typesetter)
        body = convert(
            tree.of(map(fitted, job.documents)), "latex", "--wrap=none"
        ).decode()
        return [
            *tree.beside,
            (job.path, page.substitute(_preamble(body), body=body).encode()),
        ]

    return in_threads(files, jobs)
