"""The claims about the polygon bound, equations (11) to (16).

Throughout, t = π/n. Where only a sign matters, tan t is the positive symbol T, as it is for every n ≥ 3.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import isqrt
from typing import Any

from flint import arb
from sympy import (
    Matrix,
    Rational,
    Symbol,
    cancel,
    convex_hull,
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

from exactrec.claims.form import Steps, claim, correction, counterexample, proof, remark
from exactrec.claims.formulas import listing, math
from exactrec.documents.notation import formula, over, root, rounded
from exactrec.subjects.polygon.key import count_of
from exactrec.subjects.polygon.method import (
    closed_form,
    excess,
    floor_of,
    polygon,
    tangent,
)

N, n, r, t, density, T, s = symbols("N n r t ρ T s", positive=True)

CRITERION = N * (n * tan(pi / n) / pi - 1)
"""g(n), the corrected left side of (15)."""

PRINTED = N * (tan(pi / n) - 1)
"""The left side of (15) as published."""


def _area(corners: Sequence[Matrix]) -> Any:
    """The shoelace formula, for corners in anticlockwise order."""
    following = [*corners[1:], corners[0]]
    return expand(
        sum(p[0] * q[1] - p[1] * q[0] for p, q in zip(corners, following, strict=True))
        / 2
    )


def _disc() -> Any:
    """The circle's area, as the sum of its thin rings."""
    return integrate(2 * pi * s, (s, 0, r))


def _radius() -> Any:
    """The radius at which the circle holds N points."""
    (found,) = solve(density * _disc() - N, r)
    return found


def _kite() -> list[Matrix]:
    """The centre, two neighbouring points of contact at the angles ∓t, and the corner between them."""
    before, after = (Matrix([r * cos(t), side * r * sin(t)]) for side in (-1, 1))
    corner = Matrix([before.T, after.T]).LUsolve(
        Matrix([r**2, r**2])
    )  # a tangent at p is p·x = r²
    return [Matrix([0, 0]), before, corner.applyfunc(cancel), after]


def _polygon_area() -> Any:
    """n kites make the polygon."""
    return n * _area(_kite()).subs(sin(t), tan(t) * cos(t)).subs(t, pi / n)


def _strays(area: Any) -> Any:
    """The left side of (14) for a polygon of this area."""
    return (density * (area - _disc())).subs(r, _radius())


@claim("polygon-area", equations=(11, 12, 13))
def polygon_area() -> Steps:
    yield proof.identity("disc", _disc().subs(r, _radius()), N / density, label="πr²")
    yield proof.identity("radius", _radius() ** 2, N / (pi * density), label="r²")
    kite = _kite()
    yield proof.identity(
        "corner", kite[2], Matrix([r / cos(t), 0]), label=None, corner=[*kite[2]]
    )
    yield proof.identity(
        "kite", _area(kite).subs(sin(t), tan(t) * cos(t)), r**2 * tan(t), label="K"
    )
    yield proof.identity("polygon", _polygon_area(), n * r**2 * tan(pi / n), label="nK")


@claim("threshold-4-5", equations=(15, 16))
def threshold() -> Steps:
    (most,) = solve(PRINTED.subs(tan(pi / n), T) - 1, T)
    yield proof.identity(
        "limit", expand(most).subs(1 / N, 0), 1, label=None, most=expand(most)
    )
    yield proof.sign("triangle", tan(pi / 3) - 1, ">", label="tan(π/3) − 1")
    yield replace(
        proof.identity("square", tan(pi / 4), 1, label="tan(π/4)"), theorem="tan_pi_4"
    )
    yield proof.identity(
        "pentagon", tan(pi / 5), sqrt(5 - 2 * sqrt(5)), label="tan(π/5)"
    )
    yield proof.enclosure("below", tangent(5) < 1, value=rounded(_near(tangent(5)), 4))
    yield proof.sign(
        "falls", diff(tan(pi / n), n).subs(tan(pi / n), T), "<", label="(tan(π/n))′"
    )
    yield proof.prose("all", theorem="tan_below_one_from_5")
    yield remark.identity("fifteen", PRINTED.subs(n, 4), 0, label="N(tan(π/4) − 1)")


def _near(ball: arb) -> Any:
    """A rational close to a ball's centre, to be shown rounded."""
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Rational(2) ** int(exponent)


@claim("polygon-criterion", equations=(14, 15))
def polygon_criterion() -> Steps:
    area = _polygon_area()
    slipped = area / n * pi
    yield remark.identity(
        "slip", _strays(slipped), PRINTED, label="ρ(πr²·tan(π/n) − πr²)"
    )

    points, sides = 100, 5
    yield counterexample.identity("factor", cancel(slipped / area), pi / n, label=None)
    below_one = 1 / (1 + s)
    yield counterexample.sign(
        "smaller",
        factor((slipped - _disc()).subs(tan(pi / n), below_one)),
        "<",
        label=None,
    )
    true = points * excess(sides)
    yield counterexample.enclosure(
        "witness",
        points * (tangent(sides) - 1) < 1 and true > 1,
        points=points,
        sides=sides,
        printed=rounded(_near(points * (tangent(sides) - 1)), 3),
        true=rounded(_near(true), 3),
    )

    yield correction.identity("criterion", _strays(area), CRITERION, label="g(n)")
    yield correction.identity("density", diff(_strays(area), density), 0, label=None)
    yield correction.sign(
        "gap", diff(tan(t) - t, t).subs(tan(t), T), ">", label="(tan t − t)′"
    )
    yield correction.prose("positive", theorem="polygon_exceeds_circle")
    lag = t * (1 + tan(t) ** 2) - tan(t)
    yield correction.identity(
        "slope", diff(CRITERION, n), -N / pi * lag.subs(t, pi / n), label=None, lag=lag
    )
    yield correction.identity("origin", lag.subs(t, 0), 0, label="F(0)")
    yield correction.sign(
        "rises", factor(diff(lag, t).subs(tan(t), T)), ">", label="F′(t)"
    )
    yield correction.prose("monotone")


def _fitted() -> Steps:
    """On a square grid, the points' own hull has fewer sides than the paper's polygon."""
    reach_squared = 317
    span = range(-isqrt(reach_squared), isqrt(reach_squared) + 1)
    heights = {x: isqrt(reach_squared - x**2) for x in span}
    points = sum(2 * height + 1 for height in heights.values())
    # The ends of the columns span the hull. It lies in the disc, which is convex, and
    # so it holds no other integer point.
    hull = convex_hull(*((x, way * heights[x]) for x, way in product(span, (-1, 1))))
    regular = polygon(points)
    yield remark.certificate(
        "fitted",
        len(hull.vertices) < regular.sides,
        regular,
        grid_points=points,
        reach_squared=reach_squared,
        hull_sides=len(hull.vertices),
        regular_sides=regular.sides,
    )


def _any_tree() -> Steps:
    """At an uneven density, any tree can need any number of inequalities."""
    u, v = symbols("u v", real=True)
    p, q = (Matrix([1 - each**2, 2 * each]) / (1 + each**2) for each in (u, v))
    yield counterexample.identity("rim", p.dot(p), 1, label=None, point=[*p])
    depth = factor(1 - ((p + q) / 2).dot((p + q) / 2))
    yield counterexample.sign(
        "inside", depth.subs(u - v, s), ">", label=None, depth=depth
    )
    w, level = Matrix(symbols("w₁ w₂")), Symbol("w₀")
    a, b = Matrix(symbols("a₁ a₂")), Matrix(symbols("b₁ b₂"))
    mean = (level + w.dot(a) + level + w.dot(b)) / 2
    yield counterexample.identity(
        "convex", level + w.dot((a + b) / 2), mean, label=None
    )
    yield counterexample.prose("leaves", theorem="midpoint_tree_lower_bound")
    found = polygon(None, circle=12)
    if circle := found.circle:
        yield counterexample.certificate(
            "circle",
            circle.inequalities > 10,
            found,
            outer=circle.inequalities,
            inner=found.points,
            radius=circle.radius,
        )


def _closed_form() -> Steps:
    """Two rational functions hem in the tangent, and each makes g(n) = 1 a quadratic in n."""
    c = Symbol("c", positive=True)
    low, high = Rational(6, 5), Rational(5, 4)
    near = t + t**3 / (3 - c * t**2)
    defect = t**4 * ((5 * c - 6) - (c - 1) ** 2 * t**2) / (3 - c * t**2) ** 2
    yield correction.identity(
        "defect", diff(near, t) - 1 - near**2, defect, label="P′ − 1 − P²", near=near
    )
    reach = Rational(3, 2)
    within = reach / (1 + s)
    yield correction.sign("reach", reach - pi / 3, ">", label=None, reach=reach)
    yield correction.sign(
        "pole", (3 - high * t**2).subs(t, within), ">", label=None, high=high
    )
    yield correction.sign(
        "under",
        defect.subs({c: low, t: within}),
        "<",
        label=None,
        low=low,
        defect=factor(defect.subs(c, low)),
    )
    yield correction.sign(
        "over",
        defect.subs({c: high, t: within}),
        ">",
        label=None,
        high=high,
        defect=factor(defect.subs(c, high)),
    )
    yield correction.prose("between", low=low, high=high)
    (square,) = solve(cancel(N * (near / t - 1)).subs(t, pi / sqrt(s)) - 1, s)
    yield correction.identity("root", square, pi**2 * (N + c) / 3, label="n²")
    roots = [
        root(over(formula("N + {c}", c=math(each)), math(3))) for each in (low, high)
    ]
    least, greatest = (
        formula("⌊π{root}⌋ + 1", root=roots[0]),
        formula("⌈π{root}⌉", root=roots[1]),
    )
    yield correction.prose("ends", low=low, high=high, least=least, greatest=greatest)
    ratio = expand(square / (pi**2 * N / 3))
    yield correction.identity(
        "growth",
        ratio.subs(1 / N, 0),
        1,
        label=None,
        ratio=ratio,
        root=root(formula("N/3")),
    )


@claim("polygon-constant", equations=(16,))
def polygon_constant() -> Steps:
    sides = (3, 4, 5, 10)
    served = [floor_of(lambda each=each: 1 / excess(each)) for each in sides]  # type: ignore[misc]
    last = [polygon(most) for most in served]
    yield remark.certificate(
        "small",
        all(found.sides == each for found, each in zip(last, sides, strict=True)),
        *last,
        few_sides=listing(sides),
        served=listing(served),
        ten_serve=served[-1],
    )
    yield from _fitted()

    larger = [polygon(points) for points in (served[-1] + 1, 100, 1000, 10**6, 10**30)]
    yield counterexample.certificate(
        "large",
        all(found.sides > 10 for found in larger),
        *larger,
        points=listing(count_of(found.points) for found in larger),
        sides=listing(found.sides for found in larger),
    )
    gap = Symbol("e", positive=True)
    yield counterexample.sign(
        "outgrown", expand((N * gap).subs(N, 1 / gap + s)) - 1, ">", label="g(n) − 1"
    )
    yield counterexample.prose("unbounded", theorem="no_fixed_polygon")
    yield from _any_tree()

    yield from _closed_form()
    most = 3000
    ends = {points: closed_form(points) for points in range(1, most + 1)}
    yield correction.exhaustion(
        "tight",
        ends,
        lambda points: (
            points * excess(ends[points][1]) < 1
            and (ends[points][0] == 3 or points * excess(ends[points][0] - 1) > 1)
        ),
        differ=listing(
            points for points, (least, greatest) in ends.items() if least != greatest
        ),
    )


@claim("ellipse", equations=(16,))
def ellipse() -> Steps:
    a, b = symbols("a b", positive=True)
    stretch = Matrix([[a, 0], [0, b]])
    triangle = [Matrix(symbols(f"x{index} y{index}", real=True)) for index in "₁₂₃"]
    scale = cancel(_area([stretch * corner for corner in triangle]) / _area(triangle))
    yield proof.identity("scale", scale, a * b, label=None, scale=scale)
    yield proof.prose("regions")
    inner, outer = scale * _disc(), scale * _polygon_area()
    yield proof.identity(
        "criterion", N / inner * (outer - inner), CRITERION, label="ρ(S′ − S)"
    )

    doubled = scale.subs({a: 2, b: 1})
    yield counterexample.sign(
        "area", (doubled - 1) * _disc(), ">", label="S − πr²", factor=doubled
    )
    before, after = polygon(100), polygon(100 * int(doubled))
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
