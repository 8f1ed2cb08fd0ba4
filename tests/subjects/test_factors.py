"""Factor reduction, against scikit-learn and against the plain formulas."""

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
from strategies import points

import exactrec
from exactrec import checker
from exactrec.errors import CheckError
from exactrec.estimators import ExactFactors
from exactrec.exact.matrix import Matrix
from exactrec.subjects.factors import tables

METHODS = ["principal", "diagonal"]
ROWS = [(0, 0, 1), (1, 0, 5), (2, 1, 2), (3, 3, 2), (7, 1, 0)]


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_principal_factors_agree_with_pca(load):
    table = load().data
    standard = StandardScaler().fit_transform(table)
    theirs = PCA(5, whiten=True, svd_solver="full").fit(standard)
    ours = ExactFactors(factors=5).fit(table)
    shares = [float(factor.share) for factor in ours.result_.factors]
    assert shares == pytest.approx(theirs.explained_variance_ratio_, abs=1e-9)
    whitened = theirs.transform(standard) * np.sqrt(len(table) / (len(table) - 1))
    assert np.abs(np.abs(ours.transform(table)) - np.abs(whitened)).max() < 1e-9


@given(points(), st.sampled_from(METHODS), st.sampled_from([None, "varimax"]))
def test_scores_are_exactly_uncorrelated_and_explain_everything(rows, method, rotate):
    assume(len(set(rows)) > 1)
    result = exactrec.factors(rows, variance=1, method=method, rotate=rotate)
    centred = sympy.Matrix(rows) - sympy.Matrix([result.means] * len(rows))
    scores = centred * sympy.Matrix([factor.weights for factor in result.factors]).T
    variances = [factor.variance for factor in result.factors]
    assert scores.T * scores / len(rows) == sympy.diag(*variances)
    assert (result.explained, len(result.factors)) == (1, centred.rank())
    assert "Table (6)" in str(result)
    if rotate:
        rotation = sympy.Matrix(result.rotation)
        assert rotation.T * rotation == sympy.eye(result.rank)


def test_loadings_and_scores_give_back_the_standardised_table():
    result = exactrec.factors(ROWS, factors=3, method="diagonal", rotate="varimax")
    centred = sympy.Matrix(ROWS) - sympy.Matrix([result.means] * len(ROWS))
    standard = centred * sympy.diag(*(1 / sympy.sqrt(v) for v in result.variances))
    made = exactrec.scores(result, ROWS) * exactrec.loadings(result)
    assert (made - standard).expand().is_zero_matrix


def test_varimax_is_not_bettered_by_any_turn():
    result = exactrec.factors(load_wine().data, factors=2, rotate="varimax")
    loadings = np.array(result.rounded_loadings, float)
    unit = (loadings[0] + 1j * loadings[1]) / np.hypot(*loadings)
    turns = unit * np.exp(1j * np.linspace(0, 1.5, 200))[:, None]
    criteria = [np.var(turned.real**2) + np.var(turned.imag**2) for turned in turns]
    assert np.argmax(criteria) == 0


def test_constant_and_dependent_columns_are_reported():
    rows = [(1, 7, 1, 3, 0), (2, 7, 2, 5, 1), (4, 7, 4, 9, 1)]
    result = exactrec.factors(rows, factors=4)
    assert (result.constant, result.rank) == ((2,), 2)
    assert [dependence.column for dependence in result.dependent] == [3, 4]
    assert "no more rows than features" in str(result)


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=2, max_size=5, unique=True),
    st.sampled_from([1, 1_073_741_789]),
)
def test_the_checker_accepts_only_the_true_rank(rows, scale):
    """The scale is a prime that the checker computes with."""
    table = scale * np.array(rows)
    record = exactrec.factors(table, factors=1).to_json()
    assert record["rank"] == sympy.Matrix(table - table[0]).rank()
    inflated = {"rank": 3 - len(record["constant"]), "dependent": []}
    defect = "wrong-rank" if record["dependent"] else None
    assert checker.check(record | inflated).defect == defect


def test_a_reduction_says_what_it_loses():
    rows = [(11, 9), (-9, -11), (9, 11), (-11, -9)]
    result = exactrec.factors(rows, list("aabb"), factors=1)
    assert (result.merged, result.separability[0].lost) == (((1, 3), (2, 4)), True)
    assert "Separability is lost" in str(result)


@pytest.mark.parametrize(
    ("last", "options", "features"),
    [("1122", [], 2), ("1122", ["--unlabelled"], 3), ("1327", [], 3)],
)
def test_numbered_classes_are_taken_for_labels(run, tmp_path, last, options, features):
    lines = [f"{n * n},{n % 3},{cell}\n" for n, cell in enumerate(last)]
    (tmp_path / "t.csv").write_text("a,b,c\n" + "".join(lines))
    record = run("factors", "t.csv", *options, "--json").json
    assert len(record["problem"]["features"]) == features


@pytest.mark.parametrize("method", METHODS)
def test_factors_of_unlike_fractions_equal_the_plain_formulas(method):
    random = Random(3)
    rows = [
        [Fraction(random.randint(-99, 99), random.randint(1, 99)) for _ in range(5)]
        for _ in range(9)
    ]
    table = sympy.Matrix(rows)
    centred = table - sympy.ones(9, 9) * table / 9
    covariance = centred.T * centred / 9
    result = exactrec.factors(rows, factors=4, method=method)
    residuals = []
    for factor in result.factors:
        weights = sympy.Matrix(factor.weights)
        image = covariance * weights
        variance = image.dot(weights)
        length = sum(image[j] ** 2 / covariance[j, j] for j in range(5)) / variance
        assert factor.covariances == tuple(image)
        assert (factor.variance, factor.share) == (variance, length / 5)
        assert all(gcd(x.p, x.q) == 1 for x in (*factor.weights, *factor.mixing))
        value = variance / sum(covariance[j, j] * weights[j] ** 2 for j in range(5))
        residuals.append(value * (length - value))
    if method == "principal":
        holding = [p for p in range(13) if max(residuals) * 100**p <= 1]
        assert result.precision == max(holding)


@pytest.mark.parametrize("exponent", [-400, 400])
@pytest.mark.parametrize("method", METHODS)
def test_the_scale_of_a_table_changes_no_loading(method, exponent):
    scaled = [[x * Fraction(10) ** exponent for x in row] for row in ROWS]
    result = exactrec.factors(scaled, variance=1, method=method)
    plain = exactrec.factors(ROWS, variance=1, method=method)
    assert result.rounded_loadings == plain.rounded_loadings
    assert str(result).split("Table (6)")[1] == str(plain).split("Table (6)")[1]


def test_a_short_loading_is_printed_exactly():
    rows = [(0, 3, 1), (1, 3, 1), (2, 2, 1), (3, 0, 1)]
    assert "−√(5/6)" in str(exactrec.factors(rows, factors=1, method="diagonal"))


@pytest.mark.parametrize(
    ("name", "bug", "defect"),
    [
        ("accumulate", iter, "wrong-share"),
        ("sign", lambda value: 1, "wrong-loading"),
        ("prod", max, "wrong-loading"),
        ("rounded_scores", lambda _, rows: Matrix.of(rows), "wrong-value"),
    ],
)
def test_a_bug_in_the_tables_gives_no_key(monkeypatch, name, bug, defect):
    result = exactrec.factors(ROWS, variance=1, method="diagonal")
    monkeypatch.setattr(tables, name, bug)
    with pytest.raises(CheckError, match=defect):
        str(result)
