"""The claims about factors, equations (1) to (6). Z is k×n, F is k×m and A is m×n."""

from itertools import product
from random import Random

from sympy import (
    Identity,
    Matrix,
    MatrixSymbol,
    Rational,
    ZeroMatrix,
    diag,
    sqrt,
    symbols,
)

from exactrec.claims import samples
from exactrec.claims.form import (
    Steps,
    claim,
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    rising,
)
from exactrec.claims.formulas import decimal, listing, math
from exactrec.subjects.factors.method import factors
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.result import Factors
from exactrec.subjects.separation.method import separate

k, m, n = symbols("k m n", integer=True, positive=True)
A = MatrixSymbol("A", m, n)

_DIAGONALS = [(11, 9), (-9, -11), (9, 11), (-11, -9)]
_CORNERS = list(product((-1, 1), repeat=2))


def _reduced(count: int) -> Factors:
    return factors(
        samples.table(_DIAGONALS, (True, True, False, False)),
        FactorOptions(factors=count),
    )


def _loadings(found: Factors) -> Matrix:
    scales = diag(*(1 / sqrt(variance) for variance in found.variances))
    return (
        Matrix(
            [Matrix([each.covariances]) / sqrt(each.variance) for each in found.factors]
        )
        * scales
    )


@claim("correlation-identity", equations=(3, 4))
def correlation_identity() -> Steps:
    F = MatrixSymbol("F", k, m)
    gram = ((F * A).T * (F * A)).doit().subs(F.T * F, k * Identity(m))
    yield proof.identity("product", gram / k, A.T * A, label="ZᵀZ/k")
    both, one = _reduced(2), _reduced(1)
    Z = Matrix(_DIAGONALS) * diag(*(1 / sqrt(variance) for variance in both.variances))
    loadings = _loadings(both)
    yield proof.identity(
        "example",
        loadings.T * loadings,
        Z.T * Z / Z.rows,
        label="AᵀA = R",
        points=listing(_DIAGONALS),
    )
    printed = (Z.T * Z / Z.cols)[0, 0]
    yield counterexample.exact("divisor", printed != 1, diagonal=printed)
    kept = (_loadings(one).T * _loadings(one))[0, 0]
    yield counterexample.certificate("truncated", kept < 1, one, kept=kept)


@claim("factor-scores", equations=(5, 6))
def factor_scores() -> Steps:
    f, z, G = MatrixSymbol("f", 1, m), MatrixSymbol("z", 1, n), MatrixSymbol("G", m, m)
    fixed = A.T * G.I  # with G for AAᵀ
    yield proof.identity("row", (f * A * fixed).subs(A * A.T, G), f, label=None)
    left = ((z - z * fixed * A) * A.T).expand().subs(A * A.T, G)
    yield proof.identity("projection", left, ZeroMatrix(1, m), label=None)
    twice = Matrix([[1, 1], [1, 1]]) / 2
    yield counterexample.exact(
        "singular", (twice * twice.T).det() == 0, loadings=twice.tolist()
    )
    one = _reduced(1)
    yield counterexample.certificate(
        "lost",
        one.separability[0].lost and len(one.merged) == 2,
        one,
        first=listing(_DIAGONALS[:2]),
        second=listing(_DIAGONALS[2:]),
        share=one.explained,
    )


def _independent(values: tuple[int, ...]) -> bool:
    first, second = (sum(corner[j] == values[j] for corner in _CORNERS) for j in (0, 1))
    return _CORNERS.count(values) * len(_CORNERS) == first * second


@claim("independence-gives-linearity")
def independence_gives_linearity() -> Steps:
    labels = [a * b > 0 for a, b in _CORNERS]
    yield counterexample.exhaustion(
        "independent", product((-1, 1), repeat=2), _independent
    )
    plain = separate(samples.table(_CORNERS, labels))
    yield counterexample.certificate(
        "inseparable", plain.status == "inseparable", plain, point=plain.point or ()
    )
    richer = separate(samples.table([(a, b, a * b) for a, b in _CORNERS], labels))
    yield remark.certificate(
        "product", richer.status == "separable", richer, weights=richer.weights or ()
    )


@claim("factor-count", equations=(1,), sized=True)
def factor_count(full: bool) -> Steps:
    size, width, causes, runs = (200, 40, 6, 10) if full else (30, 10, 2, 2)
    random, asked = Random(1), FactorOptions(variance=Rational(9, 10))

    def share(noise: Rational) -> Rational:
        found = factors(
            samples.caused(random, size, width, causes, noise), asked
        ).certified()
        return Rational(len(found.factors), width)

    rows = [
        measured(
            math("σ = ") + decimal(noise),
            [share(noise) for _ in range(runs)],
            "0.1 … 0.25",
        )
        for noise in (Rational(1, 10), Rational(1, 2), Rational(2))
    ]
    yield measurement.experiment(
        "shares", *rows, features=width, rows=size, causes=causes
    )
    yield measurement.exact(
        "trend", rising(rows) and 4 * rows[0].mean <= 1 < 4 * rows[-1].mean
    )
    cube = samples.table(product((-1, 1), repeat=4))
    yield remark.exhaustion(
        "identity",
        range(1, cube.points.width + 1),
        lambda count: (
            factors(cube, FactorOptions(factors=count)).certified().explained
            * cube.points.width
            == count
        ),
    )
