"""The parts of the claim `polygon-constant`: how the number of sides grows with N.

Here t = π/n and g(n) = N(tan(t)/t − 1). The symbol s is any positive number.
"""

from itertools import product
from math import isqrt

from sympy import (
    Matrix,
    Rational,
    Symbol,
    cancel,
    convex_hull,
    diff,
    expand,
    factor,
    pi,
    solve,
    sqrt,
    symbols,
)

import exactrec
from exactrec.claims.formulas import listing, math
from exactrec.claims.steps import Steps, correction, counterexample, remark
from exactrec.documents.notation import formula, over, root
from exactrec.subjects.polygon.key import count_of
from exactrec.subjects.polygon.method import closed_form, excess, floor_of

N, t, s, c = symbols("N t s c", positive=True)

# This function is below tan t for the low value of c, and above it for the high one.
P = t + t**3 / (3 - c * t**2)
LOW, HIGH = Rational(6, 5), Rational(5, 4)


def _most_served(sides: int) -> int:
    """An n-gon serves every N up to the one at which g(n) = N·excess(n) reaches 1."""
    return floor_of(lambda: 1 / excess(sides))


def ten_sides_are_outgrown() -> Steps:
    """Few sides serve small sets, but no fixed number of sides serves every N."""
    few = [3, 4, 5, 10]
    served = [_most_served(sides) for sides in few]
    small = [exactrec.polygon(points) for points in served]
    yield remark.certificate(
        "small",
        [found.sides for found in small] == few,
        *small,
        few_sides=listing(few),
        served=listing(served),
        ten_serve=served[-1],
    )
    yield from _fitted_polygon()

    sizes = (served[-1] + 1, 100, 1000, 10**6, 10**30)
    large = [exactrec.polygon(points) for points in sizes]
    yield counterexample.certificate(
        "large",
        all(found.sides > 10 for found in large),
        *large,
        points=listing(map(count_of, sizes)),
        sides=listing(found.sides for found in large),
    )

    # For a fixed n, g(n) is N times a constant e, and any N above 1/e takes it past 1.
    e = Symbol("e", positive=True)
    strays = expand((N * e).subs(N, 1 / e + s))
    yield counterexample.sign("outgrown", strays - 1, ">", label="g(n) − 1")
    yield counterexample.prose("unbounded", theorem="no_fixed_polygon")


def _fitted_polygon() -> Steps:
    """The hull of points on a square grid has fewer sides than the paper's polygon."""
    reach_squared = 317
    span = range(-isqrt(reach_squared), isqrt(reach_squared) + 1)
    heights = {x: isqrt(reach_squared - x**2) for x in span}
    points = sum(2 * height + 1 for height in heights.values())
    # The ends of the columns span the hull. It lies in the disc, which is convex, and
    # so it holds no other integer point.
    hull = convex_hull(*((x, way * heights[x]) for x, way in product(span, (-1, 1))))
    regular = exactrec.polygon(points)
    yield remark.certificate(
        "fitted",
        len(hull.vertices) < regular.sides,
        regular,
        grid_points=points,
        reach_squared=reach_squared,
        hull_sides=len(hull.vertices),
        regular_sides=regular.sides,
    )


def any_tree_is_outgrown() -> Steps:
    """At an uneven density, any tree can need any number of inequalities."""
    # The circle has endless rational points, and the midpoint of two lies inside it.
    u, v = symbols("u v", real=True)
    p, q = (Matrix([1 - x**2, 2 * x]) / (1 + x**2) for x in (u, v))
    yield counterexample.identity("rim", p.dot(p), 1, label=None, point=[*p])
    middle = (p + q) / 2
    depth = factor(1 - middle.dot(middle))
    yield counterexample.sign(
        "inside", depth.subs(u - v, s), ">", label=None, depth=depth
    )

    # A midpoint's score is the mean of its ends' scores, so it follows them to a leaf.
    bias = Symbol("w₀")
    w, a, b = (Matrix(symbols(f"{letter}₁ {letter}₂")) for letter in "wab")
    mean = (bias + w.dot(a) + bias + w.dot(b)) / 2
    yield counterexample.identity("convex", bias + w.dot((a + b) / 2), mean, label=None)
    yield counterexample.prose("leaves", theorem="midpoint_tree_lower_bound")

    found = exactrec.polygon(circle=12)
    yield counterexample.certificate(
        "circle",
        found.circle.inequalities > 10,
        found,
        outer=found.circle.inequalities,
        inner=found.points,
        radius=found.circle.radius,
    )


def tangent_is_hemmed_in() -> Steps:
    """For every n ≥ 3, tan t lies between P at the low c and P at the high c."""
    # arctan P − t starts at 0, and its derivative has the sign of this drift.
    drift = t**4 * ((5 * c - 6) - (c - 1) ** 2 * t**2) / (3 - c * t**2) ** 2
    yield correction.identity(
        "defect", diff(P, t) - 1 - P**2, drift, label="P′ − 1 − P²", near=P
    )

    # Every t up to π/3 is below 3/2, and so of the form `angle`. P has no pole there.
    reach = Rational(3, 2)
    angle = reach / (1 + s)
    yield correction.sign("reach", reach - pi / 3, ">", label=None, reach=reach)
    yield correction.sign("pole", 3 - HIGH * angle**2, ">", label=None, high=HIGH)

    # On that range the drift keeps one sign for each of the two values of c.
    under, above = drift.subs(c, LOW), drift.subs(c, HIGH)
    yield correction.sign(
        "under", under.subs(t, angle), "<", label=None, low=LOW, defect=factor(under)
    )
    yield correction.sign(
        "over", above.subs(t, angle), ">", label=None, high=HIGH, defect=factor(above)
    )
    yield correction.prose("between", low=LOW, high=HIGH)


def closed_form_follows() -> Steps:
    """With P for the tangent, g(n) = 1 can be solved, and that bounds n both ways."""
    # Here s stands for n².
    (square,) = solve(cancel(N * (P / t - 1)).subs(t, pi / sqrt(s)) - 1, s)
    yield correction.identity("root", square, pi**2 * (N + c) / 3, label="n²")
    lower, upper = (root(over(math("N + ") + math(x), math(3))) for x in (LOW, HIGH))
    yield correction.prose(
        "ends",
        low=LOW,
        high=HIGH,
        least=formula("⌊π{root}⌋ + 1", root=lower),
        greatest=formula("⌈π{root}⌉", root=upper),
    )

    # So n grows as π√(N/3).
    ratio = expand(square / (pi**2 * N / 3))
    yield correction.identity(
        "growth",
        ratio.subs(1 / N, 0),
        1,
        label=None,
        ratio=ratio,
        root=root(formula("N/3")),
    )

    # Enclosures confirm it: the upper end is enough, and less than the lower is not.
    ends = {points: closed_form(points) for points in range(1, 3001)}

    def is_confirmed(points: int) -> bool:
        low, high = ends[points]
        return points * excess(high) < 1 and (low == 3 or points * excess(low - 1) > 1)

    differ = listing(points for points, (low, high) in ends.items() if low != high)
    yield correction.exhaustion("tight", ends, is_confirmed, differ=differ)
