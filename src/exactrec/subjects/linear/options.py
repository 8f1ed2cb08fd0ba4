"""The options of every rule that learns weights by going through the patterns."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from sympy import Rational

from exactrec.core.learning import Schedule
from exactrec.core.options import Count, option, read_by, whole_number
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact, plain
from exactrec.exact.weights import Weights

Bias = Literal["first", "last", "none"]


_BRACKETS = str.maketrans("()[]、", "    ,")
_NEXT_ROW = re.compile(r"[)\]]\s*[,;]?\s*[(\[]|;")
_NEXT_NUMBER = re.compile(r"\s*,\s*|(?<=[\d.])\s+(?=[+-]?[\d.])")


def is_list(given: Any) -> bool:
    """Whether a Python value holds several values."""
    return not isinstance(given, str) and hasattr(given, "__iter__")


def items(given: Any) -> list[Any]:
    """The values of a list, which may be text such as "2, -7"."""
    if isinstance(given, str):
        return _NEXT_NUMBER.split(plain(given).translate(_BRACKETS).strip())
    return list(given) if is_list(given) else [given]


def read_weights(given: Any) -> Weights:
    """One vector, or one for each class.

    >>> read_weights("(2, −7)"), read_weights("0,0; 1,1")
    ((2, -7), ((0, 0), (1, 1)))
    """
    if isinstance(given, str):
        rows = _NEXT_ROW.split(plain(given).strip().rstrip(";"))
    else:
        listed = items(given)
        rows = listed if any(map(is_list, listed)) else [listed]
    vectors = tuple(tuple(map(exact, items(row))) for row in rows)
    if not all(vectors):
        raise InputError("there is no weight")
    return vectors if len(vectors) > 1 else vectors[0]


def read_rate(given: Any) -> Rational:
    """A positive number."""
    rate = exact(given)
    if rate <= 0:
        cause = f"{quoted(given)} is not positive, so the rule would not learn"
        raise InputError(cause)
    return rate


def _read_bias_input(given: Any) -> Rational:
    if exact(given) == 0:
        raise InputError("0 leaves no bias; use --bias none")
    return exact(given)


def _read_order(given: Any) -> tuple[int, ...]:
    return tuple(map(whole_number, items(given)))


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where a run starts, and the size of its steps."""

    start: Annotated[Weights, read_by(read_weights)] | None = option(
        None,
        "The first weights, as 2,-7; for several classes, rows divided by ';'.  "
        "[default: zeros]",
        "W",
    )
    rate: Annotated[Rational, read_by(read_rate)] = option(
        Rational(1), "The positive size of a step.", "NUMBER"
    )


@dataclass(frozen=True, kw_only=True)
class Presenting:
    """How the patterns are augmented, and presented to the rule."""

    bias: Bias = option(
        "first", "Where the bias input stands: (1, x), (x, 1) or nowhere."
    )
    bias_input: Annotated[Rational, read_by(_read_bias_input)] = option(
        Rational(1), "The constant input: 1 or, in some books, -1.", "NUMBER"
    )
    schedule: Schedule = option(
        "cyclic", "In turn, one update a pass, or anew after each update."
    )
    order: Annotated[tuple[int, ...], read_by(_read_order)] | None = option(
        None, "The order of the patterns.  [default: the table's]", "2,3,1"
    )
    max_passes: Count | None = option(
        None, "Stop after N passes, unless one is clean first.", "N"
    )
