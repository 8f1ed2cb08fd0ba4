"""Runs typst, which sets the PDF files and turns figures into the pictures that LaTeX and Word take."""

import re
import shutil
import threading
import weakref
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal

import typst

from exactrec.errors import InputError

_INSTALL = (
    "for Japanese, install Noto Serif CJK JP (on Debian and Ubuntu, the package fonts-noto-cjk); "
    "for other scripts, their Noto font; or write .html, which uses the reader's fonts"
)
_DOTS_PER_INCH = 300


def string(text: str) -> str:
    """Any text as a string of typst's."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def image(svg: str) -> str:
    """The typst expression for a drawing."""
    return f'image(bytes({string(svg)}), format: "svg")'


class Typesetter:
    """The fonts of this machine, found once, and a compiler for each thread."""

    def __init__(self) -> None:
        matplotlib = find_spec(
            "matplotlib"
        )  # figures are measured in its DejaVu Sans; importing it is slow
        assert matplotlib and matplotlib.origin
        # Its folder also has a last-resort font, which would draw any missing character as a box.
        folder = mkdtemp(prefix="exactrec-fonts-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        for name in ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif"):
            shutil.copy(
                Path(matplotlib.origin).parent
                / "mpl-data"
                / "fonts"
                / "ttf"
                / f"{name}.ttf",
                folder,
            )
        self.fonts = typst.Fonts(font_paths=[folder])
        self._local = threading.local()

    def _compiler(self) -> typst.Compiler:
        if not hasattr(self._local, "compiler"):
            self._local.compiler = typst.Compiler(font_paths=self.fonts)
        compiler: typst.Compiler = self._local.compiler
        return compiler

    def pdf(self, source: str) -> bytes:
        """A PDF/A file, since that standard makes a character that no font has an error and not an empty box.

        Its date is fixed, so the same document gives the same bytes.
        """
        try:
            made = self._compiler().compile(
                source.encode(), pdf_standards="a-2b", timestamp=0, pdf_tags=False
            )
        except typst.TypstError as error:
            if missing := re.search(
                r'the text `?"?(.*?)"?`? could not be displayed', error.message
            ):
                raise InputError(
                    f"no installed font has {missing[1]!r}: {_INSTALL}"
                ) from None
            raise
        assert isinstance(made, bytes)
        if re.search(
            rb"/BaseFont ?/[A-Z]{6}\+\.?LastResort", made
        ):  # macOS has such a font of its own
            raise InputError(
                f"no installed font has some of the characters: {_INSTALL}"
            )
        return made

    def picture(self, svg: str, kind: Literal["pdf", "png"]) -> bytes:
        """A drawing as a file of its own."""
        source = f"#set page(width: auto, height: auto, margin: 0pt)\n#{image(svg)}"
        made = self.pdf(source)
        if kind == "pdf":
            return made
        dots = self._compiler().compile(
            source.encode(), format="png", ppi=_DOTS_PER_INCH
        )
        assert isinstance(dots, bytes)
        return dots
