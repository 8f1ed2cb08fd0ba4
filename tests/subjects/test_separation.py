"""Separation and the margin, against z3 and scikit-learn."""

import numpy as np
import pytest
import z3
from hypothesis import given
from oracles import z3_separates
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.svm import SVC
from strategies import labelled, separable, small

import exactrec
from exactrec.errors import CheckError
from exactrec.exact.numbers import dot
from exactrec.subjects.linear import planes
from exactrec.subjects.separation import margin
from exactrec.subjects.separation.subject import separation_script

# Patterns 1 and 2 are the same point.
TWINS = [(0, 0), (0, 0), (1, 3), (2, 0), (3, 1)], list("aaabb")


@given(separable(small, tiny=False))
def test_the_margin_is_the_one_that_an_svm_finds(case):
    points, labels = case
    svm = SVC(kernel="linear", C=1e8, tol=1e-9).fit(np.array(points, float), labels)
    squared = exactrec.separate(points, labels, margin=True).margin.squared
    assert float(squared) == pytest.approx(1 / (svm.coef_**2).sum(), rel=1e-3)


@pytest.mark.parametrize("guess", [[0, 3], [2, 4], [0, 1, 3], [0, 1, 2, 3, 4]])
def test_the_margin_does_not_depend_on_what_floats_guess(guess, monkeypatch):
    expected = exactrec.separate(*TWINS, margin=True).margin
    descend = margin._descend

    def misguided(polytope, support, steps):
        if isinstance(polytope, margin._ExactPolytope):
            return descend(polytope, support, steps)
        support[:] = guess
        return []

    monkeypatch.setattr(margin, "_descend", misguided)
    found = exactrec.separate(*TWINS, margin=True).margin
    assert (found.squared, found.weights) == (expected.squared, expected.weights)


def test_real_data():
    iris = load_iris(return_X_y=True)
    assert exactrec.separate(*iris, positive=0).status == "separable"
    assert exactrec.separate(*iris, positive=1).status == "inseparable"
    cancer = load_breast_cancer(return_X_y=True)
    assert exactrec.separate(*cancer, margin=True).margin.squared > 0


@pytest.mark.parametrize(("label", "status"), [(1, "separable"), (0, "inseparable")])
def test_a_tall_table_with_one_point_astray(label, status):
    points = np.random.default_rng(0).normal(size=(3_000, 12)).round(3)
    labels = (points.sum(axis=1) > 0.0005).astype(int)
    labels[np.abs(points.sum(axis=1) - 1).argmin()] = label
    assert exactrec.separate(points, labels).status == status


@pytest.mark.parametrize("width", [2, 6])
def test_a_wrong_score_is_never_printed(width, monkeypatch):
    result = exactrec.separate([[0] * width, [1] * width], ["a", "b"])
    monkeypatch.setattr(planes, "dot", lambda left, right: dot(left, right) + 1)
    with pytest.raises(CheckError):
        str(result)


@given(labelled())
def test_smtlib_asks_z3_the_same_question(case):
    hostile = [f"a{j}\n(assert false)" for j in range(len(case[0][0]))]
    solver = z3.Solver()
    solver.from_string(separation_script(exactrec.separate(*case, features=hostile)))
    assert (solver.check() == z3.sat) == z3_separates(*case)
