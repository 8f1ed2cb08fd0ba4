"""Factors, trees and prediction."""

import inspect
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from math import gcd
from random import Random

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import z3_separates
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks
from strategies import (
    HOMEWORK,
    XOR,
    dot,
    fractional,
    labelled,
    points,
    separable,
    small,
)

import exactrec
from exactrec.estimators import ExactFactors, ExactPerceptron, ExactTree
from exactrec.subjects.tree import growing
from exactrec.subjects.tree import method as tree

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


def least_errors(rows, labels):
    votes = defaultdict(Counter)
    for row, label in zip(rows, labels, strict=True):
        votes[row][label] += 1
    return sum(each.total() - max(each.values()) for each in votes.values())


@given(labelled(classes=3, most=14), st.sampled_from(["worked", "fast", "compact"]))
def test_a_tree_errs_only_on_identical_points(case, way):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tree, "WORKED", tree.WORKED if way == "worked" else (0, 0))
        result = exactrec.tree(*case, compact=way == "compact")
    assert (
        result.training_errors
        == least_errors(*case)
        == exactrec.predict(result, *case).errors
    )
    assert result.inequalities <= len(set(case[0])) - 1


@given(separable(), st.booleans())
def test_separable_data_get_one_inequality(case, compact):
    assert exactrec.tree(*case, compact=compact).inequalities == 1


@given(labelled(st.one_of(small, fractional), most=12), METHODS, st.booleans())
def test_a_tree_on_factors_is_applied_in_the_features(case, method, compact):
    assume(len(set(case[0])) > 1)
    result = exactrec.tree(*case, factors=1, method=method, compact=compact)
    assert (
        exactrec.predict(result, *case).errors
        == result.training_errors
        >= least_errors(*case)
    )
    assert ("In the factors" in str(result)) == bool(result.nodes)


def test_a_split_that_floats_spoil_still_makes_progress(monkeypatch):
    monkeypatch.setattr(tree, "WORKED", (0, 0))
    monkeypatch.setattr(
        growing,
        "short_weights",
        lambda tableau: (Fraction(1), Fraction(0), Fraction(0)),
    )
    assert exactrec.tree(*XOR).inequalities == 2


@pytest.mark.parametrize("compact", [False, True])
def test_a_deep_tree_needs_no_recursion(compact, tmp_path):
    size, limit = 200, sys.getrecursionlimit()
    case = list(range(size)), [x % 2 for x in range(size)]
    exactrec.tree(*XOR, compact=compact).save(
        tmp_path / "tree.json"
    )  # the imports are deeper than the work
    sys.setrecursionlimit(len(inspect.stack()) + 80)
    try:
        exactrec.tree(*case, compact=compact).save(tmp_path / "tree.json")
        loaded = exactrec.load(tmp_path / "tree.json")
        assert exactrec.predict(loaded, *case).errors == 0
    finally:
        sys.setrecursionlimit(limit)
    assert loaded.inequalities == size - 1
    assert loaded.depth > 80 or not compact


def test_a_compact_tree_is_short_small_and_centred():
    table, labels = load_iris(return_X_y=True)
    result = exactrec.tree(table, labels, positive=1, compact=True)
    assert (
        2 * result.inequalities
        <= DecisionTreeClassifier(random_state=0).fit(table, labels == 1).get_n_leaves()
        - 1
    )
    assert all(
        w.is_integer and abs(w) < 100 for node in result.nodes for w in node.weights[1:]
    )
    scores = [dot(result.nodes[0].weights, (1, *row)) for row in result.problem.points]
    assert min(s for s in scores if s >= 0) == -max(s for s in scores if s < 0)


def test_no_tree_beats_the_circle_bound():
    circle = exactrec.polygon(circle=7).circle.problem
    assert (
        min(
            exactrec.tree(circle.points, circle.labels, compact=each).inequalities
            for each in (False, True)
        )
        >= 7
    )


def test_prediction_is_exact_on_the_boundary():
    at, hair = Fraction(-10, 21), Fraction(1, 10**40)
    for rule, label in (("mistake", None), ("positive", "1"), ("negative", "2")):
        found = exactrec.predict(
            exactrec.train(*HOMEWORK, start=(2, -7), at_zero=rule),
            [at - hair, at, at + hair],
        )
        assert (found.labels, found.on_boundary) == (("2", label, "1"), (2,))


@given(
    separable(small, tiny=False),
    st.sampled_from(["first", "last"]),
    st.sampled_from([1, -1]),
    small,
)
def test_a_converged_perceptron_predicts_its_own_labels(case, bias, one, threshold):
    assert z3_separates(*case)
    model = exactrec.train(*case, bias=bias, bias_input=one, threshold=threshold)
    assert exactrec.predict(model, *case).errors == 0


def test_columns_are_matched_by_name(run, tmp_path):
    (tmp_path / "known.csv").write_text(
        "height,weight,class\n179,70,person\n170,60,person\n40,6,pet\n37,90,pet\n"
    )
    (tmp_path / "new.csv").write_text("name,Weight,height\nA,35,190\nB,190,35\n")
    assert run("separate", "known.csv", "--margin", "-o", "model.json").status == 0
    assert run("predict", "model.json", "new.csv", "--json").json["labels"] == [
        "person",
        "pet",
    ]
    frame = pd.read_csv("new.csv").rename(columns=str.lower)
    assert exactrec.predict("model.json", frame).labels == ("person", "pet")
    (tmp_path / "new.csv").write_text("height,age\n190,3\n")
    refused = run("predict", "model.json", "new.csv")
    assert refused.status == 2 and "weight" in refused.err


@parametrize_with_checks([ExactPerceptron(), ExactFactors(), ExactTree()])
def test_estimators_pass_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("last", [ExactPerceptron(), ExactTree(compact=True)])
def test_estimators_in_a_pipeline(last):
    assert (
        cross_val_score(
            make_pipeline(ExactFactors(factors=4), last),
            *load_wine(return_X_y=True),
            cv=3,
        ).mean()
        > 0.85
    )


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
