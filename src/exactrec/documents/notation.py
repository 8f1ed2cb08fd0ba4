r"""Mathematics for documents: formulas, users' names, and exact numbers.

Write a formula once, in Unicode, and `formula` derives its TeX. For what it cannot
say, give `Math` both spellings.

>>> bound = formula("w₀² ≤ {most}", most=Notation("fraction").number(Rational(21, 10)))
>>> bound.tex, bound.text
('w_{0}^{2} \\le  \\frac{21}{10}', 'w0² ≤ 21/10')
>>> Notation("decimal").linear([(1, None), (Rational(-21, 10), name("x1"))]).text
'1 − 2.1x1'
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import cache, lru_cache
from math import isqrt

from sympy import Rational, trailing

from exactrec.documents.document import Math
from exactrec.exact.numbers import digits
from exactrec.exact.problems import Style

# The most characters of a number that `brief` leaves exact.
SHORT = 24

# TeX's command for each sign.
_COMMANDS = dict(
    re.findall(
        r"(\S):(\S+)",
        """
        ≥:ge ≤:le ≠:ne ≈:approx ·:cdot ×:times ±:pm ←:leftarrow →:to ⇒:Rightarrow
        ⇔:Leftrightarrow ∈:in ∞:infty ‖:Vert |:vert ⌈:lceil ⌉:rceil ⌊:lfloor ⌋:rfloor
        …:ldots Σ:sum α:alpha β:beta γ:gamma δ:delta ε:varepsilon η:eta θ:theta
        λ:lambda μ:mu π:pi ρ:rho σ:sigma τ:tau φ:varphi ω:omega Δ:Delta Λ:Lambda
        ∅:emptyset %:%
        """,
    )
)
_TEX = str.maketrans(
    {sign: f"\\{command} " for sign, command in _COMMANDS.items()}
    | {"−": "-", "′": "'", "°": "^{o}"}
)
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘₜ₊₋", "0123456789ijknmt+-")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀ⁺⁻", "0123456789nT+-")
_SUBSCRIPT = re.compile("[₀-₉ᵢⱼₖₙₘₜ₊₋]+")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹ⁿᵀ⁺⁻]+")
_FUNCTIONS = re.compile(
    r"\b(arccos|arcsin|cos|sin|tan|max|min|det|log|ln|exp)(?![a-z])"
)
_NORM = re.compile("‖([^‖]+)‖")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SYMBOL = re.compile(r"([A-Za-zα-ω])(\d{0,6})", re.ASCII)
# In a user's words, the signs that TeX, Markdown or HTML would act on are set as
# mathematical symbols, which every renderer knows.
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
# Control characters, marks of writing direction, and codes that are no characters.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Text with a space for a line break or tab, and ? for any other control code."""
    return _UNSEEN.sub(lambda found: " " if found[0].isspace() else "?", text)


@cache
def _literal(source: str) -> Math:
    """A formula with no placeholder, from its Unicode."""
    tex = _FUNCTIONS.sub(r"\\\1 ", source)
    tex = _NORM.sub(r"\\left‖\1\\right‖", tex).translate(_TEX)
    tex = _SUBSCRIPT.sub(r"_{\g<0>}", tex).translate(_LOWERED)
    tex = _SUPERSCRIPT.sub(r"^{\g<0>}", tex).translate(_RAISED)
    return Math(tex, source.translate(_LOWERED))


def formula(template: str, /, **parts: Math | int | str) -> Math:
    """A formula written in Unicode, with `{name}` for each part.

    A part that is a `str` is set as words. The template is the program's, never a
    user's. It may have the signs of `_COMMANDS`, lowered and raised digits, and
    functions such as cos and max.
    """
    # Splitting leaves the names of the parts at the odd places.
    pieces = enumerate(_PLACEHOLDER.split(template))
    made = (_part(parts[piece]) if at % 2 else _literal(piece) for at, piece in pieces)
    return series(made, "")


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
    runs = filter(None, _SIGN.split(shown))
    return Math("".join(_SIGNS.get(run, rf"\text{{{run}}}") for run in runs), shown)


@lru_cache(maxsize=10_000)
def name(text: str) -> Math:
    """A user's name for a quantity. `x` and `x1` are symbols, and others are words."""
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
    """A formula's text, in brackets unless it is one symbol or number."""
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
    """The number `scaled` / 10^`places`."""
    spelled = digits(abs(scaled)).zfill(places + 1)
    spelled = f"{spelled[:-places]}.{spelled[-places:]}" if places else spelled
    return Math("-" + spelled, "−" + spelled) if scaled < 0 else Math(spelled, spelled)


def _places(denominator: int) -> int | None:
    """How many decimal places a fraction with this denominator has, if they end."""
    # They end if the denominator is a power of 2 times a power of 5. The size of the
    # odd part tells which power of 5 it would have to be.
    twos = trailing(denominator)
    rest = denominator >> twos
    fives = (rest.bit_length() * 430_676_558) // 10**9  # log₅ 2, just short
    return max(twos, fives) if 5**fives == rest else None


def rounded(value: Rational, significant: int = 6) -> Math:
    """`≈` and a rounded value of any size, to write straight after the exact one.

    >>> rounded(Rational(2, 3), 3).text, rounded(Rational(10**400, 3), 3).text
    ('≈ 0.667', '≈ 3.33e+399')
    """
    context = Context(significant, Emin=MIN_EMIN, Emax=MAX_EMAX)
    near = context.divide(Decimal(value.numerator), value.denominator)
    tex = text = f"{near:f}"
    if not -5 <= near.adjusted() < significant:
        text = f"{near:e}"
        tex = rf"{text.partition('e')[0]}\times 10^{{{near.adjusted()}}}"
    return _literal("≈ ") + Math(tex, text.replace("-", "−"))


def rounded_root(square: Rational, significant: int = 6) -> Math:
    """`≈` and the square root of a value, rounded."""
    scale = 10 ** (significant + 20)
    top = isqrt(square.numerator * square.denominator * scale**2)
    return rounded(Rational(top, square.denominator * scale), significant)


@dataclass(frozen=True)
class Notation:
    """Writes exact numbers as fractions, or in the style `decimal` as decimals."""

    style: Style

    def number(self, value: Rational | int) -> Math:
        """The exact value, at any length."""
        top, bottom = value.numerator, value.denominator
        places = _places(bottom) if self.style == "decimal" or bottom == 1 else None
        if places is not None:
            return _decimal(top * 10**places // bottom, places)
        above, below = digits(abs(top)), digits(bottom)
        fraction = Math(rf"\frac{{{above}}}{{{below}}}", f"{above}/{below}")
        return _literal("−") + fraction if top < 0 else fraction

    def brief(self, value: Rational) -> Math:
        """For a table's cell: the exact value if it is short, else a rounded one."""
        exact = self.number(value)
        return exact if len(exact.text) <= SHORT else rounded(value)

    def equals(self, value: Rational) -> Math:
        """` = ` and the exact value, then a rounded one if its size is hard to see."""
        exact = self.number(value)
        hard = len(exact.text) > (5 if "/" in exact.text else SHORT)
        shown = [exact, rounded(value)] if hard else [exact]
        return _literal(" = ") + series(shown, " ")

    def factor(self, value: Rational) -> Math:
        """A number to multiply by, in brackets if it has a minus or a slash."""
        exact = self.number(value)
        return bracketed(exact) if value < 0 else Math(exact.tex, _grouped(exact))

    def vector(self, values: Iterable[Rational]) -> Math:
        """Numbers in brackets, such as (1, 2.1)."""
        return bracketed(series(map(self.number, values)))

    def products(self, left: Iterable[Rational], right: Iterable[Rational]) -> Math:
        """A scalar product written out: 2·1 + (−7)·1.2."""
        pairs = zip(left, right, strict=True)
        return series(
            (self.factor(a) + _literal("·") + self.factor(b) for a, b in pairs), " + "
        )

    def linear(self, terms: Iterable[tuple[Rational, Math | None]]) -> Math:
        """A sum of terms (coefficient, variable) as on paper, without those of zero.

        A constant has None for its variable.
        """
        parts: list[Math] = []
        for coefficient, variable in terms:
            if coefficient:
                plus, minus = (" + ", " − ") if parts else ("", "−")
                sign = _literal(minus if coefficient < 0 else plus)
                parts.append(sign + self._term(abs(coefficient), variable))
        return series(parts, "") if parts else _literal("0")

    def _term(self, size: Rational, variable: Math | None) -> Math:
        if variable is None:
            return self.number(size)
        if size == 1:
            return variable
        # Only a symbol or a bracket needs no dot before it. 2e1 would read as a number.
        is_symbol = _SYMBOL.fullmatch(variable.text) and variable.text[0] not in "eE"
        tight = is_symbol or variable.text.startswith("(")
        return self.factor(size) + _literal("" if tight else "·") + variable
