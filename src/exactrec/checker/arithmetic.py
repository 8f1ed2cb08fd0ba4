r"""Checks the sums that a page prints, such as a score written out in full.

A page repeats a checked result, and works a few things out for its reader. Wherever
it equates a calculation on numbers or vectors with another, both sides are evaluated
here from the very TeX that is printed. A side that holds a symbol is left alone.

>>> false_equation(r"2\cdot 1 + (-7)\cdot 1.2 = -6.4")
False
>>> false_equation(r"\frac{1}{2}\cdot (0, 2) + (1, 1) = (1, 3)")
True
"""

import ast
import re
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise

# These rewrite TeX as Python's arithmetic. Words, which may be a user's, become a
# symbol. Whatever divides two statements becomes a semicolon. An inequality may be
# printed because it fails, so it is a divider too, and is not judged.
_REWRITINGS = (
    (r"\\text\{[^{}]*\}", "?"),
    (r"\\(left|right|[,;!])(?![a-z])", ""),
    (r"\\(ge|le|ne|to|q?quad|\w+arrow)(?![a-z])|[<>]", ";"),
    (r"\\approx[^;]*", ""),
    (r"\\cdot(?!s)|\\times", "*"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\^\{(\d)\}", r"**\1"),
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_ONLY_NUMBERS = re.compile(r"[\d.,()+*/ -]+")
_OPERATION = re.compile(r"[\d)] *[-+*]")


def _value(node: ast.expr, numbers: list[Fraction]) -> list[Fraction]:
    """A vector's components. A number is a vector of one."""
    match node:
        case ast.Constant(int(place)):
            return [numbers[place]]
        case ast.Tuple(parts):
            return [value for part in parts for value in _value(part, numbers)]
        case ast.UnaryOp(ast.USub(), part):
            return [-value for value in _value(part, numbers)]
        case ast.BinOp(first, operator, second):
            match _value(first, numbers), operator, _value(second, numbers):
                case left, ast.Add(), right:
                    return [a + b for a, b in zip(left, right, strict=True)]
                case left, ast.Sub(), right:
                    return [a - b for a, b in zip(left, right, strict=True)]
                case ([factor], ast.Mult(), vector) | (vector, ast.Mult(), [factor]):
                    return [factor * a for a in vector]
                case left, ast.Mult(), right:
                    products = (a * b for a, b in zip(left, right, strict=True))
                    return [sum(products, Fraction())]
                case left, ast.Div(), [divisor]:
                    return [a / divisor for a in left]
                case [base], ast.Pow(), [exponent]:
                    return [base**exponent.numerator]
    raise SyntaxError("this is not a sum of products")


def _evaluated(side: str) -> list[Fraction] | None:
    """The value of one side, or None if its signs do not make a calculation."""
    # Python's parser gives the structure. Each number is replaced by its place in a
    # list, since the parser would round a decimal.
    numbers = [Fraction(Decimal(text)) for text in _NUMBER.findall(side)]
    places = iter(range(len(numbers)))
    skeleton = _NUMBER.sub(lambda _: str(next(places)), side)
    try:
        return _value(ast.parse(skeleton.strip(), mode="eval").body, numbers)
    except (SyntaxError, RecursionError):  # no page has a thousand terms in a sum
        return None


def _statements(tex: str) -> list[str]:
    """A formula as Python's arithmetic, cut at dividers and commas outside brackets."""
    for pattern, replacement in _REWRITINGS:
        tex = re.sub(pattern, replacement, tex)
    depths = accumulate((sign == "(") - (sign == ")") for sign in tex)
    signs = zip(tex, depths, strict=True)
    return "".join(";" if pair == (",", 0) else pair[0] for pair in signs).split(";")


def false_equation(tex: str) -> bool:
    """Whether a formula equates a calculation with something of another value."""
    for statement in _statements(tex):
        sides = list(filter(_ONLY_NUMBERS.fullmatch, statement.split("=")))
        # Bare numbers may be set equal to show a contradiction, as in `0 = 1`.
        if len(sides) > 1 and any(map(_OPERATION.search, sides)):
            try:
                values = [value for value in map(_evaluated, sides) if value]
            except (ValueError, ZeroDivisionError):
                return True  # it adds vectors of unlike lengths, or divides by zero
            if any(one != other for one, other in pairwise(values)):
                return True
    return False
