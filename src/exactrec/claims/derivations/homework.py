"""The claims of the homework page: its answer, the boundary, and convergence."""

from dataclasses import replace
from itertools import product
from typing import Any, get_args

from sympy import MatrixSymbol, Poly, Rational, Symbol, expand, solve, sqrt, symbols

import exactrec
from exactrec.claims.derivations.samples import table
from exactrec.claims.derivations.systems import system_of
from exactrec.claims.examples import HOMEWORK_START, homework
from exactrec.claims.formulas import decimal
from exactrec.claims.steps import Steps, claim, counterexample, proof, remark
from exactrec.exact.numbers import Vector, dot
from exactrec.subjects.perceptron.options import AtZero

# In the proof of convergence, the vector u gives every pattern a lead of at least 1,
# and w₀ is the start.
rate = Symbol("ρ", positive=True)
radius = Symbol("R", positive=True)  # The length of the longest pattern.
u_squared = Symbol("U", positive=True)  # ‖u‖²
start_squared = Symbol("W", nonnegative=True)  # ‖w₀‖²
head_start = Symbol("a", real=True)  # u·w₀
updates = Symbol("M", nonnegative=True)


def _signed_patterns() -> list[Vector]:
    """z = y·(1, x) for each pattern of the homework. Its lead is w·z."""
    data = homework()
    patterns = zip(data.points, data.signs.tolist(), strict=True)
    return [(Rational(y), y * x) for (x,), y in patterns]


@claim("homework-answer")
def homework_answer() -> Steps:
    """From w = (2, −7), the perceptron rule finds weights that separate the classes."""
    data = homework()
    run = exactrec.train(data, start=HOMEWORK_START)
    yield proof.certificate(
        "run",
        run.status == "converged",
        run,
        start=HOMEWORK_START,
        rate=run.rate,
        updates=run.updates,
        passes=run.passes,
        weights=run.weights,
    )

    # The final weights put each pattern on its own side.
    bias, slope = run.weights
    separates = all(dot(run.weights, z) > 0 for z in _signed_patterns())
    yield proof.exact(
        "scores", separates, scores=[decimal(bias + slope * x) for (x,) in data.points]
    )

    # No score is 0 on the way, so it does not matter how such a tie is treated.
    def gives_the_same_run(at_zero: str) -> bool:
        other = exactrec.train(data, start=HOMEWORK_START, at_zero=at_zero)
        return bool(other.tie_count == 0 and other.steps == run.steps)

    yield proof.exhaustion("ties", get_args(AtZero), gives_the_same_run)

    # The boundary lies between the nearest patterns of the two classes.
    boundary = -bias / slope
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
    """The boundary is the point x = −w₁/w₂. That holds only for w₂ ≠ 0."""
    x, bias = symbols("x w₁", real=True)
    slope = Symbol("w₂", real=True, nonzero=True)
    score = bias + slope * x
    (boundary,) = solve(score, x)
    yield proof.identity("solve", boundary, -bias / slope, label="x")
    yield proof.identity("sides", score, slope * (x - boundary))

    # For w = (1, 0) the score is never 0: no x has both 0·x ≥ −1 and 0·x ≥ 1.
    flat = exactrec.solve(system_of([(0, -1), (0, 1)], free=1))
    yield counterexample.certificate("flat", flat.status == "infeasible", flat)

    # The homework is safe: no weights have both w·z ≥ 1 for every pattern and w₂ = 0.
    leads = [(*z, 1) for z in _signed_patterns()]
    never = exactrec.solve(system_of([*leads, (0, 1, 0), (0, -1, 0)], free=2))
    yield remark.certificate("trained", never.status == "infeasible", never)


@claim("perceptron-converges")
def perceptron_converges() -> Steps:
    """The rule stops. That needs separable classes, and an update at a zero score.

    The proof is Novikoff's, from any start and at any rate.
    """
    yield from _one_update()
    yield proof.prose("induction", theorem="perceptron_mistake_bound")

    # After M updates, Cauchy–Schwarz gives (u·w)² ≤ ‖u‖²‖w‖², a quadratic in M.
    least_along = head_start + rate * updates
    most_square = start_squared + updates * rate**2 * radius**2
    quadratic = Poly(least_along**2 - u_squared * most_square, updates)
    _, linear, constant = quadratic.monic().all_coeffs()

    # Written as M² − 2hM − k, it has the centre h and the spread k.
    centre = expand(-linear / 2)
    yield proof.identity(
        "centre", centre, u_squared * radius**2 / 2 - head_start / rate, label="h"
    )
    spread = (u_squared * start_squared - head_start**2) / rate**2
    yield proof.identity("square", constant, -spread, label=None, spread=spread)

    # M is at most the larger root. That holds too while u·w may still be negative.
    bound = centre + sqrt(centre**2 + spread)
    h = Symbol("h")
    yield proof.identity(
        "root",
        quadratic.as_expr().subs(updates, bound),
        0,
        label=None,
        bound=h + sqrt(h**2 + spread),
    )
    yield proof.sign("early", expand(centre + head_start / rate), ">", label="h + a/ρ")
    from_zero = bound.subs({head_start: 0, start_squared: 0})
    yield proof.identity("zero", from_zero, u_squared * radius**2, label=None)

    yield from _runs_that_never_separate()
    yield from _bound_on_the_homework(bound)
    yield from _other_starts_and_rates()


def _multiplied_out(scalar_product: Any, known: dict[Any, Any]) -> Any:
    """Expand a scalar product, and put in the known product of each two vectors."""
    terms = (term.as_coeff_mmul() for term in expand(scalar_product).doit().args)
    return sum(coefficient * known[vectors.doit()] for coefficient, vectors in terms)


def _one_update() -> Steps:
    """In any dimension, an update adds at least ρ to u·w and at most ρ²R² to ‖w‖²."""
    dimension = Symbol("n", integer=True, positive=True)
    w, u, z = (MatrixSymbol(name, dimension, 1) for name in "wuz")
    along, square = symbols("A Q", real=True)
    # Each assumption is an inequality, and α, β and δ are their slacks.
    alpha, beta, delta = symbols("α β δ", nonnegative=True)
    known = {
        u.T * z: 1 + alpha,  # u gives the pattern a lead of at least 1.
        w.T * z: -beta,  # w makes a mistake on it.
        z.T * w: -beta,
        z.T * z: radius**2 - delta,  # It is no longer than R.
        u.T * w: along,
        w.T * w: square,
    }
    after = w + rate * z
    gain = _multiplied_out(u.T * after, known) - along
    yield proof.sign("gain", expand(gain - rate), "≥", label="u·w′ − u·w − ρ")
    growth = _multiplied_out(after.T * after, known) - square
    yield proof.sign(
        "growth", expand(growth - rate**2 * radius**2), "≤", label="‖w′‖² − ‖w‖² − ρ²R²"
    )


def _runs_that_never_separate() -> Steps:
    """Each of the two conditions is needed."""
    # If a zero score is left alone, the homework itself can end at w = 0.
    literal = exactrec.train(
        homework(), at_zero="correct", start=HOMEWORK_START, rate=Rational(1, 2)
    )
    yield counterexample.certificate(
        "literal",
        literal.status == "stalled" and literal.separable and not any(literal.weights),
        literal,
        slow_rate=literal.rate,
        stuck_after=literal.updates,
        stuck_at=literal.weights,
    )

    # No line separates XOR, and the weights go round in a cycle.
    corners = table(product((0, 1), repeat=2), (False, True, True, False))
    xor = exactrec.train(replace(corners, style="decimal"))
    period = xor.cycle.updates if xor.cycle else 0
    yield counterexample.certificate(
        "xor", xor.status == "cycles" and not xor.separable, xor, period=period
    )


def _bound_on_the_homework(bound: Any) -> Steps:
    """The bound is the one that `train` reports, and the runs keep within it."""
    from_zero = exactrec.train(homework(), start=(0, 0))
    from_start = exactrec.train(homework(), start=HOMEWORK_START)
    u = from_zero.max_margin.weights
    longest = max(dot(z, z) for z in _signed_patterns())
    yield remark.exact(
        "margin",
        min(dot(u, z) for z in _signed_patterns()) == 1,
        u=u,
        gamma=1 / dot(u, u),
        radius=longest,
    )

    def most_updates(run: Any) -> int:
        given = {
            u_squared: dot(u, u),
            head_start: dot(u, run.start),
            start_squared: dot(run.start, run.start),
            rate: run.rate,
            radius: sqrt(longest),
        }
        return int(bound.subs(given))

    runs = from_zero, from_start
    yield remark.certificate(
        "applied",
        all(run.updates <= most_updates(run) == run.bound for run in runs),
        *runs,
        from_zero=from_zero.bound,
        from_start=from_start.bound,
        taken_from_zero=from_zero.updates,
        taken=from_start.updates,
        start=HOMEWORK_START,
    )


def _other_starts_and_rates() -> Steps:
    """The page invites other starts and rates. On a grid, each keeps to its bound."""
    weights = (-7, 0, 2)
    rates = (Rational(1, 2), 2)

    def keeps_to_bound(case: tuple[Any, ...]) -> bool:
        *start, step_size = case
        run = exactrec.train(homework(), start=start, rate=step_size, max_margin=True)
        return bool(run.status == "converged" and run.updates <= run.bound)

    yield remark.exhaustion(
        "grid",
        product(weights, weights, rates),
        keeps_to_bound,
        corners=weights,
        rates=rates,
    )
