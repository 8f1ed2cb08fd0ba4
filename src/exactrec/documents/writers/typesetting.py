"""Runs typst, which sets PDF files and makes the pictures for LaTeX and Word."""

import re
import shutil
import weakref
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Literal

import typst

from exactrec.errors import InputError

_INSTALL = (
    "for Japanese, install Noto Serif CJK JP (on Debian and Ubuntu, the package "
    "fonts-noto-cjk); for other scripts, their Noto font; or write .html, which uses "
    "the reader's fonts"
)
_MISSING = re.compile(r'the text `?"?(.*?)"?`? could not be displayed')
# macOS has a font that draws any missing character as a box.
_LAST_RESORT = re.compile(rb"/BaseFont ?/[A-Z]{6}\+\.?LastResort")


def string(text: str) -> str:
    """Any text as a string of typst's."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def image(svg: str) -> str:
    """The typst expression for a drawing."""
    return f'image(bytes({string(svg)}), format: "svg")'


class Typesetter:
    """typst with the fonts of this machine, which are found once."""

    def __init__(self) -> None:
        # Figures are measured in matplotlib's DejaVu. Importing matplotlib is slow.
        matplotlib = find_spec("matplotlib")
        assert matplotlib and matplotlib.origin
        its_fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
        # They are copied, because that folder also has a last-resort font.
        folder = mkdtemp(prefix="exactrec-fonts-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        for name in ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif"):
            shutil.copy(its_fonts / f"{name}.ttf", folder)
        self.fonts = typst.Fonts(font_paths=[folder])

    def _compiled(self, source: str, **options: Any) -> bytes:
        return bytes(typst.compile(source.encode(), font_paths=self.fonts, **options))

    def pdf(self, source: str) -> bytes:
        """A PDF/A file, in which a character that no font has is an error, not a box.

        Its date is fixed, so the same document gives the same bytes.
        """
        try:
            made = self._compiled(
                source, pdf_standards="a-2b", timestamp=0, pdf_tags=False
            )
        except typst.TypstError as error:
            missing = _MISSING.search(error.message)
            if not missing:
                raise
            raise InputError(
                f"no installed font has {missing[1]!r}: {_INSTALL}"
            ) from None
        if _LAST_RESORT.search(made):
            raise InputError(
                f"no installed font has some of the characters: {_INSTALL}"
            )
        return made

    def picture(self, svg: str, kind: Literal["pdf", "png"]) -> bytes:
        """A drawing as a file of its own."""
        source = f"#set page(width: auto, height: auto, margin: 0pt)\n#{image(svg)}"
        # Only the making of a PDF notices a missing font, so it is done for both.
        made = self.pdf(source)
        return made if kind == "pdf" else self._compiled(source, format="png", ppi=300)
