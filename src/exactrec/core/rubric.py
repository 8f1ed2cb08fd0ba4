"""What each kind of answer earns. This is the instructor's policy, and no proof."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from sympy import Rational

from exactrec.core.options import option, read_by, whole
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact

MOST_STRAYS = 10  # A student's steps are read until this many have not followed.

Earned = Literal[
    "correct",
    "explained",
    "follow-through",
    "stopped-early",
    "separates",
    "verdict-only",
    "wrong",
]


def _read_portion(given: Any) -> Rational:
    if not 0 <= exact(given) <= 1:
        raise InputError(f"{quoted(given)} is not between 0 and 1")
    return exact(given)


Portion = Annotated[Rational, read_by(_read_portion)]


@dataclass(frozen=True, kw_only=True)
class Rubric:
    """Scores from 0 to 1. An answer earns the best that applies to it."""

    explained: Portion = option(
        Rational(1, 2), "For a whole run with a systematic fault.", "SHARE"
    )
    follow_through: Portion = option(
        Rational(1), "Times the share of steps that follow.", "SHARE"
    )
    slips: Annotated[int, whole(0, MOST_STRAYS - 1)] = option(
        2, "Slips after which later steps still count.", "N"
    )
    separating: Portion = option(Rational(0), "For any weights that separate.", "SHARE")
    work: Portion = option(Rational(0), "The part that only steps can earn.", "SHARE")
    verdict_only: Portion = option(
        Rational(0), "For a right verdict without its proof.", "SHARE"
    )
