"""Applying a model to new rows."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import z3_separates
from strategies import HOMEWORK, THREE, separable, small

import exactrec
from exactrec.errors import InputError
from exactrec.subjects.linear.model import model_of_planes
from exactrec.subjects.prediction.method import predict


@pytest.mark.parametrize(
    ("at_zero", "label"), [("mistake", None), ("positive", "1"), ("negative", "2")]
)
def test_prediction_is_exact_on_the_boundary(at_zero, label):
    model = exactrec.train(*HOMEWORK, start=(2, -7), at_zero=at_zero)
    boundary, hair = Fraction(-10, 21), Fraction(1, 10**40)
    found = exactrec.predict(model, [boundary - hair, boundary, boundary + hair])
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


def test_columns_are_matched_by_name(run):
    known = "height,weight,class\n179,70,person\n170,60,person\n40,6,pet\n37,90,pet\n"
    Path("known.csv").write_text(known)
    Path("new.csv").write_text("name,Weight,height\nA,35,190\nB,190,35\n")
    assert run("separate", "known.csv", "--margin", "-o", "model.json").status == 0
    found = run("predict", "model.json", "new.csv", "--json").json
    assert found["labels"] == ["person", "pet"]
    frame = pd.read_csv("new.csv").rename(columns=str.lower)
    assert exactrec.predict("model.json", frame).labels == ("person", "pet")
    Path("new.csv").write_text("height,age\n190,3\n")
    refused = run("predict", "model.json", "new.csv")
    assert refused.status == 2 and "weight" in refused.err


def test_a_model_of_any_subject_is_applied_checked_and_shown():
    trained = exactrec.train(*THREE)
    model = model_of_planes("another", trained.problem, trained.weights)
    found = predict(model, trained.problem).certified()
    assert found.labels == trained.problem.labels
    assert "highest score" in str(found)


def test_a_result_without_a_model_is_refused():
    with pytest.raises(InputError, match=r"a result of train or .* is needed"):
        exactrec.predict(exactrec.solve("x >= 1"), [0])


def test_a_stored_prediction_may_lack_its_tally():
    found = exactrec.predict(exactrec.separate([0, 1], ["a", "b"]), [-1, -2, 3])
    assert "a: 2, b: 1" in str(found)
    older = replace(found, tally=None)
    assert "tally" not in older.to_json() and "3 rows" in str(older)
