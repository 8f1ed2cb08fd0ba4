r"""Pasted text without its markup: HTML, LaTeX, Markdown, and what programs print.

>>> tidy(r"<p>$w_{1} = -\frac{21}{10}$</p>")
'w1 = -21/10'
>>> tidy("tensor([1.0000, 2.1000], dtype=torch.float32)")
'((1.0000, 2.1000))'
"""

import html
import re
import unicodedata
from collections.abc import Callable

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import plain

LONGEST = 200_000  # Characters in one answer.


def _mixed_number(found: re.Match[str]) -> str:
    """2½ as 5/2."""
    top, bottom = map(int, unicodedata.normalize("NFKC", found[2]).split("⁄"))
    return f"{int(found[1] or 0) * bottom + top}/{bottom}"


_Rewrites = list[tuple[str, str | Callable[[re.Match[str]], str]]]

_HTML: _Rewrites = [
    # MathML carries its own TeX, which is easier to read than its elements.
    (r"(?s)<semantics>(?:(?!<semantics|<annotation).)*+", ""),
    (r"(?<=>)\s++(?=</?t[dh]\b)", ""),
    (r"</t[dh]>", " "),
    (r"(?i)</?(?:p|br|div|li|tr)\b[^<>]*+>", "\n"),
    (r"<sup>", "^"),
    (r"</?[a-zA-Z]\w*+(?:[ /][^<>]*+)?>", ""),
]
_LATEX: _Rewrites = [
    (r"\\begin\{(?:[pbB]|small)?matrix\}|\\begin\{array\}\{\w*\}", "("),
    (r"\\end\{(?:[pbB]|small)?matrix\}|\\end\{array\}", ")"),
    (r"\\\\|\\tabularnewline", "\n"),
    (r"\{,\}", ","),
    (r"\^\{\(\d+\)\}|\^\(\d+\)|\^\{?(?:\\top|T|\*)\}?|\\[()\[\]]|\$|\*\*|`", ""),
    (r"\\(?:text|math|bold|vec|hat|bar|box)[a-z]*+ ?\{([^{}]*+)\}", r"\1"),
    (r"\\[dt]?frac ?\{([^{}]*+)\} ?\{([^{}]*+)\}", r"\1/\2"),
    (r"\\[dt]?frac ?(\d)(\d)", r"\1/\2"),
    (r"_\{(\w+)\}", r"\1"),
    (r"\\(?:to|[rR]ightarrow)\b", "→"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\approx", "≈"),
    (r"\\(?:left|right|q?quad|boxed)(?![a-z])|\\[,;:! ]|[&~]", " "),
    (r"\\", ""),
]
_PROGRAMS: _Rewrites = [
    (r", ?(?:dtype|device|requires_grad|grad_fn|shape)=(?:\([^()]*\)|[^,()]*+)", ""),
    (r"\b(?:np|numpy)\.(?:float|int)\d*\(([^()]*+)\)", r"\1"),
    (r"\b(?:Fraction|Rational)\(([^(),]*+),([^(),]*+)\)", r"\1/\2"),
    (r"\b(?:np\.|torch\.)?(?:array|tensor|[mM]atrix|c)(?=\()", ""),
    (r"(?m)^ ?\[1\] (?=[-\d])", ""),  # R numbers its line of output
    # A program counts from 0 where a book counts from 1.
    (r"\b([a-zA-Z])\[(\d{1,6})\]", lambda found: f"{found[1]}{int(found[2]) + 1}"),
    (r"\b([a-zA-Z])\((\d+)\)(?= ?[=:])", r"\1\2"),
]
_SIGNS = str.maketrans(
    "ー—、[]{}「」⟨⟩₀₁₂₃₄₅₆₇₈₉│⇒", "--,()()()()0123456789 →", "_\"'“”«»ᵀ⊤\u200b\ufeff"
)
_SPACING: _Rewrites = [
    (r"[-=]>", "→"),
    (r"(?<![\w)])<([-+\d. /]++[,;][-+\d.,; /]++)>", r"(\1)"),  # angle brackets
    (r"(?<![\d.,/])(\d{0,9})([¼-¾⅐-⅞])", _mixed_number),
    (r"(?<=\)) ?\^?[Tt]\b", ""),  # a transpose
    (r"(?m)^\|.*", lambda row: row[0].replace("|", " ")),  # a table in Markdown
    (r"(?m)^[>•*] |^- (?=[^\d.])", ""),  # a quotation or a bullet
    (r"[^\S\n]+", " "),
    (r" ?\n\s*", "\n"),
    (r" ?/ ?", "/"),
    # After a word, a dash that stands apart may be no minus, so it is left apart.
    (r"(?<![^\W\d] )(?<!\) )([+-]) (?=[\d.])", r"\1"),
]


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def _without_bullets(text: str) -> str:
    """A list whose lines all begin with a dash that stands apart from a number."""
    lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
    if len(lines) < 2 or not all(re.match(r"-\s+[-\d.]", line) for line in lines):
        return text
    # Whoever writes a minus against its number elsewhere means these as bullets.
    if not re.search(r"-[\d.]", text):
        raise InputError(f"the dashes of {quoted(text)} may be bullets or minus signs")
    return "\n".join(line[1:] for line in lines)


def tidy(text: str) -> str:
    """The text with single spaces, round brackets and plain digits and signs."""
    if len(text) > LONGEST:
        raise InputError(f"{quoted(text)} has more than {LONGEST:,} characters")
    text = html.unescape(_rewritten(text, _HTML))
    # After a word or a weight's name, a long dash stands for a colon.
    text = re.sub(r"(?<=[^\W\d]) (?:[—–] |- (?=[(\[]))", ": ", text)
    text = re.sub(r"(?<=\b[^\W\d]\d) (?:— |– (?=[-−]))", ": ", text)
    text = _rewritten(_without_bullets(plain(text)), _LATEX + _PROGRAMS)
    return _rewritten(text.translate(_SIGNS), _SPACING).strip()
