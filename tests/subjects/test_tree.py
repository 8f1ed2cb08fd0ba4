"""The tree of inequalities."""

import inspect
import sys
from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier
from strategies import (
    XOR,
    dot,
    fractional,
    labelled,
    separable,
    small,
)

import exactrec
from exactrec.subjects.tree import growing
from exactrec.subjects.tree import method as tree

METHODS = st.sampled_from(["principal", "diagonal"])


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
