"""The perceptron's mistake bound, from any start and at any rate (Novikoff, 1962).

Let z·u ≥ 1 and ‖z‖ ≤ R for every condition z, and let corrections of step h be made
only where z·w ≤ c. After M of them

    u·w ≥ u·w₀ + hM    and    ‖w‖² ≤ ‖w₀‖² + M(h²R² + 2hc),

so (u·w)² ≤ ‖u‖²‖w‖² leaves M at most the larger root of a quadratic. A batch of up to
k corrections has k·R² in place of R².
"""

from math import isqrt

from sympy import Rational

from exactrec.exact.numbers import dot, over_common_denominator
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.linear.certificates import Margin
from exactrec.subjects.perceptron.patterns import Patterns


def growth_terms(patterns: Patterns) -> tuple[Rational, Rational]:
    """k and 2c, where one update adds at most k·h²R² + 2c·h to ‖w‖²."""
    rule = patterns.conventions
    together = patterns.size if rule.schedule == "batch" else 1
    return Rational(together), 2 * (rule.margin + abs(rule.threshold))


def mistake_bound(
    patterns: Patterns, margin: Margin | None, start: Weights, rate: Rational
) -> Rational | None:
    """The most updates that the theorem allows.

    It does not apply to a rule that lowers several rivals at once.
    """
    if margin is None or patterns.conventions.multiclass not in (None, "top-rival"):
        return None
    first, step = flat(start), rate * patterns.gain
    together, twice_level = growth_terms(patterns)
    growth = together * step**2 * patterns.radius_squared + twice_level * step
    # With γ² = 1/‖u‖², the inequality reads aM² + bM + c ≤ 0.
    along = dot(margin.weights, first)
    linear = 2 * along * step - growth / margin.squared
    constant = along**2 - dot(first, first) / margin.squared
    (a, b, c), _ = over_common_denominator([step**2, linear, constant])
    return Rational((isqrt(b * b - 4 * a * c) - b) // (2 * a))
