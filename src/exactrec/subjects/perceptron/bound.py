"""The perceptron's mistake bound, from any start and at any rate.

Let z·u ≥ 1 and ‖z‖ ≤ R for every condition z, and let corrections be made only where z·w ≤ c. After M of them

    u·w ≥ u·w₀ + ρM    and    ‖w‖² ≤ ‖w₀‖² + M(ρ²R² + 2ρc),

and (u·w)² ≤ ‖u‖²‖w‖² leaves M at most the larger root of a quadratic. A batch of up to k corrections has k·R² for R².
"""

from math import isqrt

from sympy import Rational

from exactrec.exact.numbers import dot, over_common_denominator
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.linear.certificates import Margin
from exactrec.subjects.perceptron.patterns import Patterns


def mistake_bound(
    patterns: Patterns, margin: Margin | None, start: Weights, rate: Rational
) -> Rational | None:
    """The most updates that the theorem allows, or None if an update is not the correction of single conditions."""
    conventions = patterns.conventions
    if margin is None or conventions.multiclass not in (None, "top-rival"):
        return None
    first, step = flat(start), rate * patterns.gain
    radius_squared = patterns.radius_squared * (
        patterns.size if conventions.schedule == "batch" else 1
    )
    growth = step**2 * radius_squared + 2 * step * (
        conventions.margin + abs(conventions.threshold)
    )
    along = dot(margin.weights, first)
    quadratic = (
        step**2,
        2 * along * step - growth / margin.squared,
        along**2 - dot(first, first) / margin.squared,
    )
    (a, b, c), _ = over_common_denominator(quadratic)
    return Rational((isqrt(b * b - 4 * a * c) - b) // (2 * a))
