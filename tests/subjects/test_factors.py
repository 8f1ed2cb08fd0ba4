"""Factor reduction."""

from fractions import Fraction
from math import gcd
from random import Random

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from strategies import (
    points,
)

import exactrec
from exactrec.estimators import ExactFactors

METHODS = st.sampled_from(["principal", "diagonal"])


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_principal_factors_agree_with_pca(load):
    table = load().data
    theirs = PCA(5, whiten=True, svd_solver="full").fit(
        standard := StandardScaler().fit_transform(table)
    )
    ours = ExactFactors(factors=5).fit(table)
    assert [float(each.share) for each in ours.result_.factors] == pytest.approx(
        theirs.explained_variance_ratio_, abs=1e-9
    )
    whitened = theirs.transform(standard) * np.sqrt(len(table) / (len(table) - 1))
    assert np.abs(np.abs(ours.transform(table)) - np.abs(whitened)).max() < 1e-9


@given(points(), METHODS, st.sampled_from([None, "varimax"]))
def test_scores_are_exactly_uncorrelated_and_explain_everything(rows, method, rotate):
    assume(len(set(rows)) > 1)
    result = exactrec.factors(rows, variance=1, method=method, rotate=rotate)
    centred = sympy.Matrix(rows) - sympy.Matrix([result.means] * len(rows))
    scores = centred * sympy.Matrix([each.weights for each in result.factors]).T
    assert scores.T * scores / len(rows) == sympy.diag(
        *(each.variance for each in result.factors)
    )
    assert (result.explained, len(result.factors)) == (1, centred.rank())
    if rotate:
        assert sympy.Matrix(result.rotation).T * sympy.Matrix(
            result.rotation
        ) == sympy.eye(result.rank)


def test_loadings_and_scores_give_back_the_standardised_table():
    rows = [(0, 0, 1), (1, 0, 5), (2, 1, 2), (3, 3, 2), (7, 1, 0)]
    result = exactrec.factors(rows, factors=3, method="diagonal", rotate="varimax")
    standard = [
        [
            (x - m) / sympy.sqrt(v)
            for x, m, v in zip(row, result.means, result.variances, strict=True)
        ]
        for row in rows
    ]
    assert (
        (
            exactrec.scores(result, rows) * exactrec.loadings(result)
            - sympy.Matrix(standard)
        )
        .expand()
        .is_zero_matrix
    )


def test_varimax_is_not_bettered_by_any_turn():
    loadings = np.array(
        exactrec.factors(
            load_wine().data, factors=2, rotate="varimax"
        ).rounded_loadings,
        float,
    )
    unit = (loadings[0] + 1j * loadings[1]) / np.hypot(*loadings)
    criteria = [
        np.var(turned.real**2) + np.var(turned.imag**2)
        for turned in unit * np.exp(1j * np.linspace(0, 1.5, 200))[:, None]
    ]
    assert np.argmax(criteria) == 0


def test_constant_and_dependent_columns_are_reported():
    result = exactrec.factors(
        [(1, 7, 1, 3, 0), (2, 7, 2, 5, 1), (4, 7, 4, 9, 1)], factors=4
    )
    assert (
        result.constant,
        [each.column for each in result.dependent],
        result.rank,
    ) == ((2,), [3, 4], 2)
    assert "no more rows than features" in str(result)


def test_a_reduction_says_what_it_loses():
    result = exactrec.factors(
        [(11, 9), (-9, -11), (9, 11), (-11, -9)], list("aabb"), factors=1
    )
    assert (result.merged, result.separability[0].lost) == (((1, 3), (2, 4)), True)
    assert "Separability is lost" in str(result)


@pytest.mark.parametrize(
    ("last", "options", "features"),
    [("1 1 2 2", [], 2), ("1 1 2 2", ["--unlabelled"], 3), ("1 3 2 7", [], 3)],
)
def test_factors_take_numbered_classes_for_labels(
    run, tmp_path, last, options, features
):
    (tmp_path / "t.csv").write_text(
        "a,b,c\n"
        + "".join(f"{n * n},{n % 3},{c}\n" for n, c in enumerate(last.split()))
    )
    assert (
        len(run("factors", "t.csv", *options, "--json").json["problem"]["features"])
        == features
    )


@pytest.mark.parametrize("method", ["principal", "diagonal"])
def test_factors_of_unlike_fractions_equal_the_plain_formulas(method):
    random = Random(3)
    rows = [
        [Fraction(random.randint(-99, 99), random.randint(1, 99)) for _ in range(5)]
        for _ in range(9)
    ]
    table = sympy.Matrix(rows)
    centred = table - sympy.ones(9, 9) * table / 9
    covariance = centred.T * centred / 9
    result, residuals = exactrec.factors(rows, factors=4, method=method), []
    for factor in result.factors:
        weights = sympy.Matrix(factor.weights)
        image = covariance * weights
        length = sum(image[j] ** 2 / covariance[j, j] for j in range(5)) / image.dot(
            weights
        )
        assert (factor.covariances, factor.variance, factor.share) == (
            tuple(image),
            image.dot(weights),
            length / 5,
        )
        assert all(
            gcd(each.p, each.q) == 1 for each in (*factor.weights, *factor.mixing)
        )
        value = factor.variance / sum(
            covariance[j, j] * weights[j] ** 2 for j in range(5)
        )
        residuals.append(value * (length - value))
    if method == "principal":
        assert result.precision == max(
            p for p in range(13) if max(residuals) * 100**p <= 1
        )
