r"""Mathematics for documents: formulas, users' names, and numbers in the problem's style.

Write a formula once, in Unicode, and `formula` derives its TeX. For what it cannot say, give `Math` both spellings.

>>> formula("‖w₀‖² ≤ {bound}", bound=Notation("fraction").number(Rational(21, 10)))
Math(tex='\\left\\Vert w_{0}\\right\\Vert ^{2} \\le  \\frac{21}{10}', text='‖w0‖² ≤ 21/10')
>>> Notation("decimal").linear([(Rational(1), None), (Rational(-21, 10), name("x1"))]).text
'1 − 2.1x1'
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import cache, lru_cache
from math import isqrt

from sympy import Rational

from exactrec.documents.document import Math
from exactrec.exact.numbers import digits
from exactrec.exact.problems import Style

SHORT = 24
"""The most characters of a number that `brief` leaves exact."""

_COMMANDS = dict(
    pair.split(":")
    for pair in (  # noqa: SIM905
        "≥:ge ≤:le ≠:ne ≈:approx ·:cdot ×:times ±:pm ←:leftarrow →:to ⇒:Rightarrow ⇔:Leftrightarrow ∈:in ∞:infty "
        "‖:Vert |:vert ⌈:lceil ⌉:rceil ⌊:lfloor ⌋:rfloor …:ldots Σ:sum α:alpha β:beta γ:gamma δ:delta ε:varepsilon "
        "η:eta θ:theta λ:lambda μ:mu π:pi ρ:rho σ:sigma τ:tau φ:varphi ω:omega Δ:Delta Λ:Lambda ∅:emptyset %:%"
    ).split()
)
_TEX = str.maketrans(
    {sign: f"\\{command} " for sign, command in _COMMANDS.items()}
    | {"−": "-", "′": "'", "°": "^{o}"}
)
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘₜ₊₋", "0123456789ijknmt+-")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀ⁺⁻", "0123456789nT+-")
_SCRIPTS = re.compile("([₀-₉ᵢⱼₖₙₘₜ₊₋]+)|([⁰¹²³⁴-⁹ⁿᵀ⁺⁻]+)")
_FUNCTIONS = re.compile(
    r"\b(arccos|arcsin|cos|sin|tan|max|min|det|log|ln|exp)(?![a-z])"
)
_NORM = re.compile("‖([^‖]+)‖")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SYMBOL = re.compile(r"([A-Za-zα-ω])(\d{0,6})", re.ASCII)
# Signs that TeX, Markdown or HTML would act on are set as mathematical symbols, which every renderer knows.
_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\backslash ",
    "^": r"{\wedge}",
    "~": r"{\sim}",
    "|": r"\vert ",
    "<": "{<}",
    ">": "{>}",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
    "*": r"{\ast}",
    "`": r"{\prime}",
}
_SIGN = re.compile(f"([{re.escape(''.join(_SIGNS))}])")
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Text without control characters: a line break or tab becomes a space, and any other a question mark."""
    return _UNSEEN.sub(lambda found: " " if found[0].isspace() else "?", text)


@cache
def _literal(source: str) -> Math:
    tex = _NORM.sub(r"\\left‖\1\\right‖", _FUNCTIONS.sub(r"\\\1 ", source)).translate(
        _TEX
    )
    tex = _SCRIPTS.sub(
        lambda m: (
            f"_{{{m[1].translate(_LOWERED)}}}"
            if m[1]
            else f"^{{{m[2].translate(_RAISED)}}}"
        ),
        tex,
    )
    return Math(tex, source.translate(_LOWERED))


def formula(template: str, /, **parts: Math | int | str) -> Math:
    """A formula written in Unicode, with `{name}` for each part. A part that is a `str` is set as words.

    It knows Greek letters, ≥ ≤ ≠ ≈ · × ± − ← → ⇒ ⇔ ∈ ∞ ‖ ⌈ ⌉ ⌊ ⌋ … Σ, lowered and raised digits, and cos, max and
    the like. The template is the program's, never a user's.
    """
    pieces = _PLACEHOLDER.split(template)
    return series(
        (
            _part(parts[piece]) if odd % 2 else _literal(piece)
            for odd, piece in enumerate(pieces)
        ),
        "",
    )


def _part(part: Math | int | str) -> Math:
    if isinstance(part, Math):
        return part
    return words(part) if isinstance(part, str) else _decimal(part, 0)


def series(parts: Iterable[Math], separator: str = ", ") -> Math:
    """Formulas with a separator, itself a formula, between them."""
    listed, between = list(parts), _literal(separator)
    return Math(
        between.tex.join(part.tex for part in listed),
        between.text.join(part.text for part in listed),
    )


def words(text: str) -> Math:
    """Any text, upright and literal, inside mathematics."""
    shown = visible(text)
    return Math(
        "".join(
            _SIGNS.get(run) or rf"\text{{{run}}}" for run in _SIGN.split(shown) if run
        ),
        shown,
    )


@lru_cache(maxsize=10_000)
def name(text: str) -> Math:
    """A user's name for a quantity: `x` and `x1` are set as symbols, and anything else as words."""
    match = _SYMBOL.fullmatch(text)
    if not match or not (match[1].isascii() or match[1] in _COMMANDS):
        return words(text)
    return symbol(match[1], match[2]) if match[2] else _literal(text)


def symbol(letter: str, index: int | str) -> Math:
    """A letter with a subscript: `symbol("w", 0)`."""
    return Math(f"{_literal(letter).tex}_{{{index}}}", f"{letter}{index}")


def bracketed(inner: Math) -> Math:
    """In round brackets."""
    return Math(f"({inner.tex})", f"({inner.text})")


def _grouped(part: Math) -> str:
    return part.text if re.fullmatch(r"[\w.‖]+", part.text) else f"({part.text})"


def over(top: Math, bottom: Math) -> Math:
    """A built-up fraction."""
    return Math(
        rf"\frac{{{top.tex}}}{{{bottom.tex}}}", f"{_grouped(top)}/{_grouped(bottom)}"
    )


def root(inner: Math) -> Math:
    """A square root."""
    return Math(rf"\sqrt{{{inner.tex}}}", f"√{_grouped(inner)}")


def _decimal(scaled: int, places: int) -> Math:
    spelled = digits(abs(scaled)).zfill(places + 1)
    spelled = f"{spelled[:-places]}.{spelled[-places:]}" if places else spelled
    return Math("-" + spelled, "−" + spelled) if scaled < 0 else Math(spelled, spelled)


def _places(denominator: int) -> int | None:
    """How many decimal places a fraction with this denominator has, if they end."""
    twos = (denominator & -denominator).bit_length() - 1
    rest = denominator >> twos
    fives = (rest.bit_length() * 430_676_558) // 10**9  # log₅ 2, just short
    return max(twos, fives) if 5**fives == rest else None


def rounded(value: Rational, significant: int = 6) -> Math:
    """`≈` and a value of any size rounded to some digits. Write it straight after what it approximates.

    >>> rounded(Rational(2, 3), 3).text, rounded(Rational(10**400, 3), 3).text
    ('≈ 0.667', '≈ 3.33e+399')
    """
    near = Context(significant, Emin=MIN_EMIN, Emax=MAX_EMAX).divide(
        Decimal(value.numerator), value.denominator
    )
    if -5 <= near.adjusted() < significant:
        return _literal("≈ ") + Math(f"{near:f}", f"{near:f}".replace("-", "−"))
    mantissa, exponent = f"{near:e}".split("e")
    return _literal("≈ ") + Math(
        rf"{mantissa}\times 10^{{{int(exponent)}}}", f"{near:e}".replace("-", "−")
    )


def rounded_root(square: Rational, significant: int = 6) -> Math:
    """`≈` and the square root of a value, rounded."""
    scale = 10 ** (significant + 20)
    top = isqrt(square.numerator * square.denominator * scale**2)
    return rounded(Rational(top, square.denominator * scale), significant)


@dataclass(frozen=True)
class Notation:
    """Writes exact numbers: as decimals where the style is `decimal` and they end, else as fractions."""

    style: Style

    def number(self, value: Rational | int) -> Math:
        """The exact value, at any length."""
        top, bottom = value.numerator, value.denominator
        if bottom == 1:
            return _decimal(top, 0)
        if self.style == "decimal" and (places := _places(bottom)) is not None:
            return _decimal(top * 10**places // bottom, places)
        above, below = digits(abs(top)), digits(bottom)
        return _literal("−" * (top < 0)) + Math(
            rf"\frac{{{above}}}{{{below}}}", f"{above}/{below}"
        )

    def brief(self, value: Rational) -> Math:
        """The exact value if it is short, else `≈` and a rounded one. For a cell of a table."""
        exact = self.number(value)
        return exact if len(exact.text) <= SHORT else rounded(value)

    def equals(self, value: Rational) -> Math:
        """` = ` and the exact value, with a rounded one after it where the size is hard to see."""
        exact = self.number(value)
        hard = len(exact.text) > (5 if "/" in exact.text else SHORT)
        return (
            _literal(" = ")
            + exact
            + (_literal(" ") + rounded(value) if hard else _literal(""))
        )

    def factor(self, value: Rational) -> Math:
        """A number to multiply by, in brackets if it is negative or, in the terminal, a fraction."""
        exact = self.number(value)
        return bracketed(exact) if value < 0 else Math(exact.tex, _grouped(exact))

    def vector(self, values: Iterable[Rational]) -> Math:
        """(1, 2.1)."""
        return bracketed(series(map(self.number, values)))

    def products(self, left: Iterable[Rational], right: Iterable[Rational]) -> Math:
        """A scalar product written out: 2·1 + (−7)·1.2."""
        pairs = zip(left, right, strict=True)
        return series(
            (self.factor(a) + _literal("·") + self.factor(b) for a, b in pairs), " + "
        )

    def linear(self, terms: Iterable[tuple[Rational, Math | None]]) -> Math:
        """A sum of (coefficient, variable) as on paper, without its zero terms. None marks a constant."""
        parts: list[Math] = []
        for coefficient, variable in terms:
            if coefficient:
                signs = (" + ", " − ") if parts else ("", "−")
                parts += [
                    _literal(signs[1] if coefficient < 0 else signs[0]),
                    self._term(abs(coefficient), variable),
                ]
        return series(parts, "") if parts else _literal("0")

    def _term(self, size: Rational, variable: Math | None) -> Math:
        if variable is None:
            return self.number(size)
        if size == 1:
            return variable
        # 2e1 would read as a number, and a name that starts with a digit would run into its coefficient.
        tight = variable.text.startswith("(") or (
            _SYMBOL.fullmatch(variable.text) and variable.text[0] not in "eE"
        )
        return self.factor(size) + _literal("" if tight else "·") + variable
