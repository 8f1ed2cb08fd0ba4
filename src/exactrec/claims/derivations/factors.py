"""The claims about factors, equations (1) to (6).

There are k objects, n features and m factors. The standardised table Z is k×n, the
factors' values F are k×m, and the loadings A are m×n.
"""

from itertools import product
from random import Random
from typing import Any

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

import exactrec
from exactrec.claims.derivations import samples
from exactrec.claims.formulas import decimal, listing, math
from exactrec.claims.steps import (
    Steps,
    claim,
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    rising,
)
from exactrec.subjects.factors.surds import loadings

k, m, n = symbols("k m n", integer=True, positive=True)
A = MatrixSymbol("A", m, n)

# Two points just below the diagonal, and two just above it.
_NEAR_DIAGONAL = [(11, 9), (-9, -11), (9, 11), (-11, -9)]
_CORNERS = list(product((-1, 1), repeat=2))


def _reduced(count: int) -> Any:
    """The first factors of those four points, whose classes the diagonal separates."""
    return exactrec.factors(
        samples.table(_NEAR_DIAGONAL, (True, True, False, False)), factors=count
    )


@claim("correlation-identity", equations=(3, 4))
def correlation_identity() -> Steps:
    """R = AᵀA. That needs Z = FA exactly, and the divisor k where n is printed."""
    F = MatrixSymbol("F", k, m)
    gram = ((F * A).T * (F * A)).doit().subs(F.T * F, k * Identity(m))
    yield proof.identity("product", gram / k, A.T * A, label="ZᵀZ/k")

    # With both factors of the four points, the identity holds.
    both = _reduced(2)
    deviations = diag(*map(sqrt, both.variances))
    Z = Matrix(_NEAR_DIAGONAL) * deviations.inv()
    yield proof.identity(
        "example",
        loadings(both).T * loadings(both),
        Z.T * Z / Z.rows,
        label="AᵀA = R",
        points=listing(_NEAR_DIAGONAL),
    )

    # R has ones on its diagonal. The printed divisor or a lost factor spoils that.
    printed = (Z.T * Z / Z.cols)[0, 0]
    yield counterexample.exact("divisor", printed != 1, diagonal=printed)
    one = _reduced(1)
    kept = (loadings(one).T * loadings(one))[0, 0]
    yield counterexample.certificate("truncated", kept < 1, one, kept=kept)


@claim("factor-scores", equations=(5, 6))
def factor_scores() -> Steps:
    """F = ZAᵀ(AAᵀ)⁻¹, row by row. That needs full rank, and may merge the classes."""
    f = MatrixSymbol("f", 1, m)
    z = MatrixSymbol("z", 1, n)
    G = MatrixSymbol("G", m, m)  # It stands for AAᵀ, and is taken to be invertible.
    scoring = A.T * G.I

    # The formula recovers f from z = fA. Of any other z it is the projection.
    yield proof.identity("row", (f * A * scoring).subs(A * A.T, G), f, label=None)
    left_over = ((z - z * scoring * A) * A.T).expand().subs(A * A.T, G)
    yield proof.identity("projection", left_over, ZeroMatrix(1, m), label=None)

    twice = Matrix([[1, 1], [1, 1]]) / 2
    yield counterexample.exact(
        "singular", (twice * twice.T).det() == 0, loadings=twice.tolist()
    )

    # The first factor runs along the diagonal, and so cannot tell its sides apart.
    one = _reduced(1)
    yield counterexample.certificate(
        "lost",
        one.separability[0].lost and len(one.merged) == 2,
        one,
        first=listing(_NEAR_DIAGONAL[:2]),
        second=listing(_NEAR_DIAGONAL[2:]),
        share=one.explained,
    )


@claim("independence-gives-linearity")
def independence_gives_linearity() -> Steps:
    """Independent inputs allow a linear recogniser. XOR refutes that."""
    yield counterexample.exhaustion(
        "independent", product((-1, 1), repeat=2), _is_independent
    )
    labels = [a * b > 0 for a, b in _CORNERS]
    plain = exactrec.separate(samples.table(_CORNERS, labels))
    yield counterexample.certificate(
        "inseparable", plain.status == "inseparable", plain, point=plain.point or ()
    )

    # With the inputs' product as a third input, a plane does separate the classes.
    with_product = [(a, b, a * b) for a, b in _CORNERS]
    richer = exactrec.separate(samples.table(with_product, labels))
    yield remark.certificate(
        "product", richer.status == "separable", richer, weights=richer.weights or ()
    )


def _is_independent(values: tuple[int, ...]) -> bool:
    """Whether P(x₁ = a, x₂ = b) = P(x₁ = a)·P(x₂ = b) over the four corners."""
    first, second = (sum(corner[j] == values[j] for corner in _CORNERS) for j in (0, 1))
    return _CORNERS.count(values) * len(_CORNERS) == first * second


@claim("factor-count", equations=(1,), sized=True)
def factor_count(full: bool) -> Steps:
    """There are about 0.1n to 0.25n factors. That depends on the noise in the data."""
    size, width, causes, runs = (200, 40, 6, 10) if full else (30, 10, 2, 2)
    random = Random(1)

    def share(noise: Rational) -> Rational:
        found = exactrec.factors(
            samples.caused(random, size, width, causes, noise), variance=Rational(9, 10)
        )
        return Rational(len(found.factors), width)

    rows = []
    for noise in (Rational(1, 10), Rational(1, 2), Rational(2)):
        shares = [share(noise) for _ in range(runs)]
        rows.append(measured(math("σ = ") + decimal(noise), shares, "0.1 … 0.25"))
    yield measurement.experiment(
        "shares", *rows, features=width, rows=size, causes=causes
    )
    leaves_range = rows[0].mean <= Rational(1, 4) < rows[-1].mean
    yield measurement.exact("trend", rising(rows) and leaves_range)

    # Uncorrelated features allow no saving: m factors explain just m/n of the variance.
    cube = samples.table(product((-1, 1), repeat=4))
    yield remark.exhaustion(
        "identity",
        range(1, 5),
        lambda m: exactrec.factors(cube, factors=m).explained == Rational(m, 4),
    )
