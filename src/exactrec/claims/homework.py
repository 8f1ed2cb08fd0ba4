"""The claims of the homework page: its answer, the boundary, and the convergence of the perceptron rule."""

from dataclasses import replace
from itertools import product
from typing import Any, get_args

from sympy import MatrixSymbol, Poly, Rational, Symbol, expand, solve, sqrt, symbols

from exactrec.claims.examples import HOMEWORK_START, homework
from exactrec.claims.form import Steps, claim, counterexample, proof, remark
from exactrec.claims.formulas import decimal, math
from exactrec.claims.systems import system_of
from exactrec.exact.matrix import Matrix
from exactrec.exact.numbers import dot, exact
from exactrec.exact.problems import Dataset
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import AtZero, TrainOptions
from exactrec.subjects.perceptron.result import Training

rate, radius, length = symbols("ρ R U", positive=True)
updates, start_length = symbols("M W", nonnegative=True)
head_start = Symbol("a", real=True)


def _signed_patterns(data: Dataset) -> list[tuple[Rational, ...]]:
    """y·(1, x) for each pattern."""
    return [
        (Rational(y), *(y * each for each in x))
        for x, y in zip(data.points, data.signs.tolist(), strict=True)
    ]


def _vector(run: Training) -> tuple[Rational, ...]:
    return tuple(map(exact, run.weights))


@claim("homework-answer")
def homework_answer() -> Steps:
    data = homework()
    runs = [
        train(data, TrainOptions(at_zero=each, start=HOMEWORK_START))
        for each in get_args(AtZero)
    ]
    run, weights = runs[0], _vector(runs[0])
    yield proof.certificate(
        "run",
        run.status == "converged",
        run,
        start=HOMEWORK_START,
        rate=run.rate,
        updates=run.updates,
        passes=run.passes,
        weights=weights,
    )
    scores = [dot(weights, (Rational(1), *x)) for x in data.points]
    right = all(
        y * score > 0 for y, score in zip(data.signs.tolist(), scores, strict=True)
    )
    yield proof.exact("scores", right, scores=[*map(decimal, scores)])
    yield proof.exhaustion(
        "ties", runs, lambda each: each.tie_count == 0 and each.steps == run.steps
    )
    boundary = -weights[0] / weights[1]
    below, above = data.points[3][0], data.points[2][0]
    yield proof.exact(
        "boundary",
        below < boundary < above,
        boundary=boundary,
        below=decimal(below),
        above=decimal(above),
    )


@claim("boundary-point")
def boundary_point() -> Steps:
    x, bias = symbols("x w₁", real=True)
    slope = Symbol("w₂", real=True, nonzero=True)
    score = bias + slope * x
    (boundary,) = solve(score, x)
    yield proof.identity("solve", boundary, -bias / slope, label="x")
    yield proof.identity("sides", score, slope * (x - boundary))
    flat = elimination.solve(system_of([(0, -1), (0, 1)], free=1))
    yield counterexample.certificate("flat", flat.status == "infeasible", flat)
    level: list[tuple[Rational | int, ...]] = [
        (*pattern, 1) for pattern in _signed_patterns(homework())
    ]
    level += [(0, 1, 0), (0, -1, 0)]
    never = elimination.solve(system_of(level, free=2))
    yield remark.certificate("trained", never.status == "infeasible", never)


def _in_numbers(product_: Any, values: dict[Any, Any]) -> Any:
    """A scalar product, multiplied out, with a value in place of each product of two vectors."""
    terms = (term.as_coeff_mmul() for term in expand(product_).doit().args)
    return sum(coefficient * values[factors.doit()] for coefficient, factors in terms)


def _one_update() -> Steps:
    """The two inequalities, for vectors of any dimension. α, β, δ are the slacks in what is assumed."""
    w, u, z = (
        MatrixSymbol(name, Symbol("n", integer=True, positive=True), 1)
        for name in "wuz"
    )
    alpha, beta, delta = symbols("α β δ", nonnegative=True)
    along, square = symbols("A Q", real=True)
    assumed = {
        u.T * z: 1 + alpha,
        w.T * z: -beta,
        z.T * w: -beta,
        z.T * z: radius**2 - delta,
    }
    known = assumed | {u.T * w: along, w.T * w: square}
    after = w + rate * z
    gain = _in_numbers(u.T * after, known) - along
    growth = _in_numbers(after.T * after, known) - square
    yield proof.sign("gain", expand(gain - rate), "≥", label="u·w′ − u·w − ρ")
    yield proof.sign(
        "growth", expand(growth - rate**2 * radius**2), "≤", label="‖w′‖² − ‖w‖² − ρ²R²"
    )


def _applied(bound: Any) -> Steps:
    """The bound on the homework, beside the one that `train` gives."""
    data = homework()
    runs = [
        train(data, TrainOptions(start=start))
        for start in ((Rational(0), Rational(0)), HOMEWORK_START)
    ]
    margin, patterns = runs[0].max_margin, _signed_patterns(data)
    u = margin.weights if margin else ()
    longest = max(dot(z, z) for z in patterns)
    yield remark.exact(
        "margin",
        min(dot(u, z) for z in patterns) == 1,
        u=u,
        gamma=1 / dot(u, u),
        radius=longest,
    )

    def most(run: Training) -> int:
        start = tuple(map(exact, run.start))
        given = {
            length: dot(u, u),
            head_start: dot(u, start),
            start_length: dot(start, start),
            rate: run.rate,
        }
        return int(bound.subs(given).subs(radius, sqrt(longest)))

    bounds = [most(run) for run in runs]
    yield remark.certificate(
        "applied",
        all(
            run.updates <= each == run.bound
            for run, each in zip(runs, bounds, strict=True)
        ),
        *runs,
        from_zero=bounds[0],
        from_start=bounds[1],
        taken_from_zero=runs[0].updates,
        taken=runs[1].updates,
        start=HOMEWORK_START,
    )
    corners, rates = (
        (Rational(-7), Rational(0), Rational(2)),
        (Rational(1, 2), Rational(2)),
    )
    grid = (
        train(
            data, TrainOptions(start=(bias, slope), rate=each, max_margin=True)
        ).certified()
        for bias, slope, each in product(corners, corners, rates)
    )
    yield remark.exhaustion(
        "grid",
        grid,
        lambda run: run.status == "converged" and run.updates <= (run.bound or -1),
        corners=corners,
        rates=rates,
    )


@claim("perceptron-converges")
def perceptron_converges() -> Steps:
    yield from _one_update()
    yield proof.prose("induction", theorem="perceptron_mistake_bound")
    least_along, most_square = (
        head_start + rate * updates,
        start_length + updates * rate**2 * radius**2,
    )
    quadratic = Poly(least_along**2 - length * most_square, updates)
    _, linear, constant = quadratic.monic().all_coeffs()
    centre = expand(-linear / 2)
    spread = (length * start_length - head_start**2) / rate**2
    yield proof.identity(
        "centre", centre, length * radius**2 / 2 - head_start / rate, label="h"
    )
    yield proof.identity("square", constant, -spread, label=None, spread=spread)
    bound = centre + sqrt(centre**2 + spread)
    yield proof.identity(
        "root",
        quadratic.as_expr().subs(updates, bound),
        0,
        label=None,
        bound=math(Symbol("h") + sqrt(Symbol("h") ** 2 + spread)),
    )
    yield proof.sign("early", expand(centre + head_start / rate), ">", label="h + a/ρ")
    yield proof.identity(
        "zero",
        bound.subs({head_start: 0, start_length: 0}),
        length * radius**2,
        label=None,
    )

    literal = train(
        homework(),
        TrainOptions(at_zero="correct", start=HOMEWORK_START, rate=Rational(1, 2)),
    )
    yield counterexample.certificate(
        "literal",
        literal.status == "stalled" and literal.separable and not any(literal.weights),
        literal,
        slow_rate=literal.rate,
        stuck_after=literal.updates,
        stuck_at=literal.weights,
    )
    square = Matrix.of(product((Rational(0), Rational(1)), repeat=2))
    xor = train(
        replace(
            homework(),
            features=("x1", "x2"),
            points=square,
            labels=("2", "1", "1", "2"),
        ),
        TrainOptions(),
    )
    yield counterexample.certificate(
        "xor",
        xor.status == "cycles" and not xor.separable,
        xor,
        period=xor.cycle.updates if xor.cycle else 0,
    )
    yield from _applied(bound)
