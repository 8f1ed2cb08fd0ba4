"""The symbols of print, replaced by those of a keyboard."""

import re
import unicodedata

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import plain
from exactrec.files.cells import INVISIBLE
from exactrec.files.systems import tex

_KEYS = {
    "≥≧⩾": ">=",
    "≤≦⩽": "<=",
    "≠": "!=",
    "×·⋅∙∗・･•●": "*",
    "÷": "/",
    "—―─━➖˗⁃": "-",
    "、､": ", ",
    "。｡": ".",
    "…⋯‥": "...",
    "〜": "~",
    "′’": "'",
    "∧": ";",
    "⎧⎨⎩⎪⎰⎱⎫⎬⎭\u2062": " ",
}
_SYMBOLS = INVISIBLE | {
    ord(symbol): keys for symbols, keys in _KEYS.items() for symbol in symbols
}

_CIRCLED = re.compile(r"(?:[①-⒛⒜-⓾❶-➓㉑-㉟㊀-㊉㋐-㋾]|№ ?[0-9]+)(?:[:：)]|\.(?!\d))?")
_LEADER = " \t\u3000.．…⋯‥・･·-－−–—―─━ｰ"
_RAISED = re.compile("[⁰¹²³ⁱ⁴-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻªº]+")
_RAISED_SIGN = re.compile(r"\w[⁺⁻](?![⁰¹²³⁴-⁹])")
_VULGAR = re.compile(r"(?:(?<![A-Za-z0-9_.,/])([0-9]++) ?)?([¼-¾⅐-⅞])")
# After kana, ー lengthens a vowel. Anywhere else it was typed for a minus.
_LONG_VOWEL = re.compile("(?<![ぁ-ヺ])ー|(?<=かつ|だし|よび)ー")
_INDEXED = re.compile(
    r"(?<=[^\W\d])(?:_\{ ?(\w++(?:, ?\w++)*+) ?\}|\[([0-9]++|[ijk])\])"
)
# A number that a line's only tab sets apart, as in a pasted list, is no coefficient.
_TABBED = re.compile(r"^([0-9]{1,6}) *+\t\s*+(?=(?:[\w(]|-\S)[^\t]*+$)")
# In 0<=x<=1,0<=y<=1 the comma divides two chains.
_COMMA_BEFORE_ZERO = re.compile(r"([<>=] ?-?[0-9./]++),0(?= ?[<>])")
# 1,000,000, 1,000.5 and 1 000 have one reading each, which 1,000 has not. At the start
# of a line, the 1 of `1 200x` may be the line's number.
_GROUPED = re.compile(
    r"(?<![\w.,])[1-9][0-9]{0,2}(?:(?:,[0-9]{3}){2,}+|,[0-9]{3}(?=\.[0-9]))(?![0-9])"
    r"|(?<=[-+<>=(*] )[1-9][0-9]{0,2}(?: [0-9]{3})++(?![0-9/])"
    r"|(?<=[-+<>=(*])[1-9][0-9]{0,2}(?: [0-9]{3})++(?![0-9/])"
)


def _fraction(found: re.Match[str]) -> str:
    """½ as (1/2), and 1½ as (1+1/2)."""
    return f"({found[1]}+{found[2]})" if found[1] else f"({found[2]})"


def _subscript(found: re.Match[str]) -> str:
    """The index of x_{1}, x[1] or x_{1,2}, as in x_1 and x_1_2."""
    return "_" + re.sub(", ?", "_", found[1] or found[2])


def _from_print(line: str) -> str:
    signed = _RAISED_SIGN.search(line.partition("#")[0])
    if signed:
        raise InputError(
            f"{quoted(signed[0])} is not a name; write names such as x_plus and x_minus"
        )
    # NFKC would turn ②, ² and ½ into digits that join their neighbours, so they go
    # first. A circled number divides relations, and takes its leader dots with it.
    *numbered, last = _CIRCLED.split(_LONG_VOWEL.sub("-", line))
    line = ";".join([*(piece.rstrip(_LEADER) for piece in numbered), last])
    line = _RAISED.sub(r"^{\g<0>}", plain(line))
    line = _VULGAR.sub(_fraction, line)
    line = plain(unicodedata.normalize("NFKC", line.translate(_SYMBOLS)))
    return _LONG_VOWEL.sub("-", line)


def typed(line: str) -> str:
    """A line in keyboard symbols and single spaces, without its remark.

    >>> typed("ｘ₁ー１½ ≧ 1 000  # a remark")
    'x1-(1+1/2) >= 1000'
    """
    line = line.replace("≤", "<=").replace("≥", ">=")  # often the only such symbols
    if not line.isascii():
        line = _from_print(line)
    line = line.partition("#")[0].replace("$", "").replace("`", "")
    if line.lstrip().startswith(("%", "//")):
        return ""
    line = " ".join(_TABBED.sub(r"[\1]", line.strip()).split())
    if "\\" in line or "{" in line:
        line = " ".join(tex.typed(line).split())
    line = re.sub("([<>]) =", r"\1=", _INDEXED.sub(_subscript, line))
    line = _GROUPED.sub(lambda found: re.sub("[, ]", "", found[0]), line)
    return _COMMA_BEFORE_ZERO.sub(r"\1, 0", line)
