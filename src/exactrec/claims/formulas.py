"""What a step shows: numbers, vectors and sympy expressions as TeX and as Unicode.

Name a sympy symbol as `report.notation.formula` would spell it (`Symbol("w₀")`, `Symbol("ρ")`).

>>> x, rate = sympy.symbols("x ρ")
>>> shown(rate * sympy.sqrt(x) - x**2).text, shown((Rational(1, 2), -3)).text
('√x·ρ − x²', '(1/2, −3)')
"""

import re
from collections.abc import Iterable
from typing import Any

import sympy
from sympy import Rational

from exactrec.claims.result import Formula
from exactrec.documents.document import Math
from exactrec.documents.notation import Notation, bracketed, formula, series

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPELLINGS = {
    "**": "^",
    "*": "·",
    "-": "−",
    "sqrt": "√",
    "pi": "π",
    ".T": "ᵀ",
    "Matrix": "",
}


def _expression(value: Any) -> Math:
    names = {
        each: formula(each.name).tex for each in value.free_symbols if each.is_Symbol
    }
    text = re.sub(
        r"\*\*(\d+)", lambda power: power[1].translate(_RAISED), sympy.sstr(value)
    )
    for spelled, sign in _SPELLINGS.items():
        text = text.replace(spelled, sign)
    text = re.sub(r"√\((\w+)\)", r"√\1", text)
    tex = sympy.latex(
        value,
        symbol_names=names,
        mat_str="pmatrix",
        mat_delim="",
        inv_trig_style="full",
    )
    return Math(tex, " ".join(text.split()))


def math(value: Any) -> Math:
    """A number, a sequence of values, a sympy expression, a formula in Unicode, or a `Math` as it is."""
    if isinstance(value, Math):
        return value
    if isinstance(value, str):
        return formula(value)
    if isinstance(value, int | Rational | sympy.Rational):
        return Notation("fraction").number(value)
    if isinstance(value, tuple | list):
        return bracketed(series(map(math, value)))
    return _expression(value)


def decimal(value: Rational) -> Math:
    """A number as a decimal, if it ends."""
    return Notation("decimal").number(value)


def listing(values: Iterable[Any], separator: str = ", ") -> Math:
    """Values one after another, without brackets."""
    return series(map(math, values), separator)


def shown(value: Any) -> Formula:
    """`math` in the form in which a result stores it."""
    made = math(value)
    return Formula(made.tex, made.text)
