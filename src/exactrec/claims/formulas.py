"""What a step shows: numbers, vectors and sympy expressions, as TeX and as Unicode.

Name a sympy symbol as `notation.formula` would spell it, such as "w₀" or "ρ".

>>> x, rate = sympy.symbols("x ρ")
>>> math(rate * sympy.sqrt(x) - x**2).text, math((Rational(1, 2), -3)).text
('√x·ρ − x²', '(1/2, −3)')
"""

import re
from collections.abc import Iterable
from typing import Any

import sympy
from sympy import Rational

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

# Writes a number as a decimal, if it ends.
decimal = Notation("decimal").number


def _unicode(expression: Any) -> str:
    """sympy's Python-like text, respelled as on paper."""
    text = sympy.sstr(expression)
    text = re.sub(r"\*\*(\d+)", lambda power: power[1].translate(_RAISED), text)
    for spelled, sign in _SPELLINGS.items():
        text = text.replace(spelled, sign)
    text = re.sub(r"√\((\w+)\)", r"√\1", text)
    return " ".join(text.split())


def _tex(expression: Any) -> str:
    scalars = [symbol for symbol in expression.free_symbols if symbol.is_Symbol]
    tex: str = sympy.latex(
        expression,
        symbol_names={symbol: formula(symbol.name).tex for symbol in scalars},
        mat_str="pmatrix",
        mat_delim="",
        inv_trig_style="full",
    )
    return tex


def math(value: Any) -> Math:
    """Write a formula in Unicode, a number, a sequence or a sympy expression."""
    if isinstance(value, Math):
        return value
    if isinstance(value, str):
        return formula(value)
    if isinstance(value, int | Rational):
        return Notation("fraction").number(value)
    if isinstance(value, tuple | list):
        return bracketed(listing(value))
    return Math(_tex(value), _unicode(value))


def listing(values: Iterable[Any], separator: str = ", ") -> Math:
    """Values one after another, without brackets."""
    return series(map(math, values), separator)
