"""The claims about the polygon bound, equations (11) to (16).

N points fill a circle of radius r at the density ρ, and a regular n-gon is put around
it. Throughout, t = π/n. Where only a sign matters, tan t is the positive symbol T, as
it is for every n ≥ 3. The symbol s is any positive number.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from flint import arb
from sympy import (
    Matrix,
    Rational,
    cancel,
    cos,
    diff,
    expand,
    factor,
    integrate,
    pi,
    sin,
    solve,
    sqrt,
    symbols,
    tan,
)

import exactrec
from exactrec.claims.derivations import side_counts
from exactrec.claims.steps import (
    Steps,
    claim,
    correction,
    counterexample,
    proof,
    remark,
)
from exactrec.documents.document import Math
from exactrec.documents.notation import rounded
from exactrec.subjects.polygon.method import excess, tangent

N, n, r, t, density, T, s = symbols("N n r t ρ T s", positive=True)

PRINTED = N * (tan(pi / n) - 1)  # The left side of (15) as published.
CRITERION = N * (n * tan(pi / n) / pi - 1)  # g(n), which belongs there.

# The circle's area is the sum of its thin rings. It holds N points at this radius.
DISC = integrate(2 * pi * s, (s, 0, r))
(RADIUS,) = solve(density * DISC - N, r)


def _area(corners: Sequence[Matrix]) -> Any:
    """The shoelace formula, for corners in anticlockwise order."""
    edges = pairwise([*corners, corners[0]])
    return expand(sum(p[0] * q[1] - p[1] * q[0] for p, q in edges) / 2)


def _kite() -> list[Matrix]:
    """The centre, two points of contact at the angles ∓t, and the corner between."""
    before, after = (Matrix([r * cos(t), side * r * sin(t)]) for side in (-1, 1))
    # The tangent at p is the line p·x = r², and the corner lies on both tangents.
    corner = Matrix([before.T, after.T]).LUsolve(Matrix([r**2, r**2]))
    return [Matrix([0, 0]), before, corner.applyfunc(cancel), after]


KITE = _area(_kite()).subs(sin(t), tan(t) * cos(t))
POLYGON = n * KITE.subs(t, pi / n)  # The polygon's area is that of n kites.


def _strays(area: Any) -> Any:
    """The left side of (14): the points expected between a polygon and the circle."""
    return (density * (area - DISC)).subs(r, RADIUS)


def _about(ball: arb, digits: int) -> Math:
    """A ball's centre, rounded for the reader."""
    mantissa, exponent = ball.mid().man_exp()
    return rounded(int(mantissa) * Rational(2) ** int(exponent), digits)


@claim("polygon-area", equations=(11, 12, 13))
def polygon_area() -> Steps:
    """The circle has r² = N/(πρ), and the polygon around it the area nr²·tan(π/n)."""
    yield proof.identity("disc", DISC.subs(r, RADIUS), N / density, label="πr²")
    yield proof.identity("radius", RADIUS**2, N / (pi * density), label="r²")
    corner = _kite()[2]
    yield proof.identity(
        "corner", corner, Matrix([r / cos(t), 0]), label=None, corner=[*corner]
    )
    yield proof.identity("kite", KITE, r**2 * tan(t), label="K")
    yield proof.identity("polygon", POLYGON, n * r**2 * tan(pi / n), label="nK")


@claim("threshold-4-5", equations=(15, 16))
def threshold() -> Steps:
    """For large N, (15) becomes tan(π/n) < 1, which first holds at n = 5."""
    (most,) = map(expand, solve(PRINTED.subs(tan(pi / n), T) - 1, T))
    yield proof.identity("limit", most.subs(1 / N, 0), 1, label=None, most=most)

    # The tangent is above 1 for the triangle, 1 for the square, and then below 1.
    yield proof.sign("triangle", tan(pi / 3) - 1, ">", label="tan(π/3) − 1")
    yield replace(
        proof.identity("square", tan(pi / 4), 1, label="tan(π/4)"), theorem="tan_pi_4"
    )
    yield proof.identity(
        "pentagon", tan(pi / 5), sqrt(5 - 2 * sqrt(5)), label="tan(π/5)"
    )
    yield proof.enclosure("below", tangent(5) < 1, value=_about(tangent(5), 4))

    # It falls with n, so it stays below 1.
    yield proof.sign(
        "falls", diff(tan(pi / n), n).subs(tan(pi / n), T), "<", label="(tan(π/n))′"
    )
    yield proof.prose("all", theorem="tan_below_one_from_5")
    yield remark.identity("fifteen", PRINTED.subs(n, 4), 0, label="N(tan(π/4) − 1)")


@claim("polygon-criterion", equations=(14, 15))
def polygon_criterion() -> Steps:
    """Condition (14) gives (15). It does not: it gives g(n) < 1."""
    # (15) is what comes out with π in place of n in the polygon's area.
    slipped = POLYGON / n * pi
    yield remark.identity(
        "slip", _strays(slipped), PRINTED, label="ρ(πr²·tan(π/n) − πr²)"
    )
    yield counterexample.identity(
        "factor", cancel(slipped / POLYGON), pi / n, label=None
    )

    # Where the tangent is below 1, as 1/(1 + s) is, that is less than the disc.
    gap = factor((slipped - DISC).subs(tan(pi / n), 1 / (1 + s)))
    yield counterexample.sign("smaller", gap, "<", label=None)

    # So a polygon can meet (15) and still break (14).
    points, sides = 100, 5
    printed = points * (tangent(sides) - 1)
    true = points * excess(sides)
    yield counterexample.enclosure(
        "witness",
        printed < 1 and true > 1,
        points=points,
        sides=sides,
        printed=_about(printed, 3),
        true=_about(true, 3),
    )
    yield from _corrected_criterion()


def _corrected_criterion() -> Steps:
    """The left side of (14) is g(n), which is positive and falls as n grows."""
    strays = _strays(POLYGON)
    yield correction.identity("criterion", strays, CRITERION, label="g(n)")
    yield correction.identity("density", diff(strays, density), 0, label=None)

    # g has the sign of tan t − t, which starts at 0 and rises.
    slope = diff(tan(t) - t, t).subs(tan(t), T)
    yield correction.sign("gap", slope, ">", label="(tan t − t)′")
    yield correction.prose("positive", theorem="polygon_exceeds_circle")

    # g′ is a negative multiple of F(t), which also starts at 0 and rises.
    F = t * (1 + tan(t) ** 2) - tan(t)
    yield correction.identity(
        "slope", diff(CRITERION, n), -N / pi * F.subs(t, pi / n), label=None, lag=F
    )
    yield correction.identity("origin", F.subs(t, 0), 0, label="F(0)")
    slope = factor(diff(F, t).subs(tan(t), T))
    yield correction.sign("rises", slope, ">", label="F′(t)")
    yield correction.prose("monotone")


@claim("polygon-constant", equations=(16,))
def polygon_constant() -> Steps:
    """About ten sides serve any N. They do not: it takes about π√(N/3)."""
    yield from side_counts.ten_sides_are_outgrown()
    yield from side_counts.any_tree_is_outgrown()
    yield from side_counts.tangent_is_hemmed_in()
    yield from side_counts.closed_form_follows()


@claim("ellipse", equations=(16,))
def ellipse() -> Steps:
    """The count carries over to an ellipse. That holds at a fixed N, not density."""
    # Stretching the axes by a and b multiplies every area by ab.
    a, b = symbols("a b", positive=True)
    stretch = Matrix([[a, 0], [0, b]])
    triangle = [Matrix(symbols(f"x{index} y{index}", real=True)) for index in "₁₂₃"]
    scale = cancel(_area([stretch * corner for corner in triangle]) / _area(triangle))
    yield proof.identity("scale", scale, a * b, label=None, scale=scale)
    yield proof.prose("regions")

    # With the same N points inside, that factor cancels from the criterion.
    inner, outer = scale * DISC, scale * POLYGON
    strays = N / inner * (outer - inner)
    yield proof.identity("criterion", strays, CRITERION, label="ρ(S′ − S)")

    # At the same density, a larger area holds more points, and they take more sides.
    doubled = scale.subs({a: 2, b: 1})
    yield counterexample.sign(
        "area", (doubled - 1) * DISC, ">", label="S − πr²", factor=doubled
    )
    before, after = exactrec.polygon(100), exactrec.polygon(100 * doubled)
    yield counterexample.certificate(
        "denser",
        after.sides > before.sides,
        before,
        after,
        points_before=before.points,
        points_after=after.points,
        sides_before=before.sides,
        sides_after=after.sides,
    )
