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
from exactrec.subjects.separation.smtlib import separation_script


@given(separable(small, tiny=False))
def test_the_margin_is_the_one_that_an_svm_finds(case):
    machine = SVC(kernel="linear", C=1e8, tol=1e-9).fit(
        np.array(case[0], float), case[1]
    )
    assert float(exactrec.separate(*case, margin=True).margin.squared) == pytest.approx(
        1 / (machine.coef_**2).sum(), rel=1e-3
    )


def test_real_data():
    iris = load_iris(return_X_y=True)
    assert [exactrec.separate(*iris, positive=each).status for each in (0, 1)] == [
        "separable",
        "inseparable",
    ]
    assert (
        exactrec.separate(
            *load_breast_cancer(return_X_y=True), margin=True
        ).margin.squared
        > 0
    )


@pytest.mark.parametrize("flipped", [False, True])
def test_a_tall_table_with_one_point_astray(flipped):
    points = np.random.default_rng(0).normal(size=(3_000, 12)).round(3)
    labels = (points.sum(axis=1) > 0.0005).astype(int)
    labels[np.abs(points.sum(axis=1) - 1).argmin()] = not flipped
    assert exactrec.separate(points, labels).status == (
        "inseparable" if flipped else "separable"
    )


def decided(text):
    solver = z3.Solver()
    solver.from_string(text)
    return solver.check() == z3.sat


@given(labelled())
def test_smtlib_asks_z3_the_same_question(case):
    assert decided(
        separation_script(
            exactrec.separate(
                *case,
                features=[f"a{j}\n(assert false)" for j in range(len(case[0][0]))],
            )
        )
    ) == z3_separates(*case)
