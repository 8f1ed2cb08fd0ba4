"""The limits of `lms`, whose exact numbers grow with every step.

They are tested before the run, from bounds on that growth.
"""

from math import log10

from sympy import Rational

from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix, magnitude

FEATURES = 300
PRESENTATIONS = 100_000
DIGITS = 5_000  # In one weight.
ALL_DIGITS = 20_000_000  # In the weights of all the steps.


def _digits_a_step(inputs: Matrix, step: Rational, together: int, exact: bool) -> float:
    """The most digits that a weight can gain when `together` patterns make a step."""
    numerators, unit = inputs.common()
    # A step stretches the weights by at most h·Σ‖x‖² − 1, if that is over 1.
    longest = Rational(inputs.width * magnitude(numerators) ** 2, unit**2)
    stretch = max(Rational(1), step * together * longest - 1)
    before_point = log10(stretch.p) - log10(stretch.q)
    # It also multiplies their denominator by that of h·x², unless they are rounded.
    after_point = log10(step.q * unit**2) if exact else 0
    return before_point + after_point


def refuse_outgrowing(
    inputs: Matrix,
    step: Rational,
    *,
    steps: int,
    together: int,
    weights: int,
    places: int | None,
) -> None:
    """Refuse a run that may pass a limit. Each step takes `together` patterns."""
    if steps * together > PRESENTATIONS:
        raise InputError(
            f"this run has {steps * together:,} presentations, and the most is "
            f"{PRESENTATIONS:,}; lower --max-passes, or give --max-updates"
        )
    gain = _digits_a_step(inputs, step, together, exact=places is None)
    digits = steps * gain + (places or 0) + 1
    if digits > DIGITS or digits * steps * weights > ALL_DIGITS:
        rounding = "give --round N, " if places is None else ""
        raise InputError(
            f"over {steps:,} steps a weight may grow to {digits:,.0f} digits, and the "
            f"most is {DIGITS:,}, or {ALL_DIGITS:,} for all the steps; {rounding}lower "
            "the rate, or make fewer steps"
        )
