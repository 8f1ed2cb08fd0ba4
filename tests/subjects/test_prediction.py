"""Applying a model to new rows."""

from fractions import Fraction

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from oracles import z3_separates
from strategies import (
    HOMEWORK,
    separable,
    small,
)

import exactrec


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
