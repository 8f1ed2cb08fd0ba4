"""The tree of inequalities."""

import inspect
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier
from strategies import THREE, XOR, dot, fractional, labelled, separable, small
from sympy import Rational

import exactrec
from exactrec.errors import CheckError
from exactrec.subjects.factors.values import in_factors
from exactrec.subjects.tree import growing, key, method

METHODS = st.sampled_from(["principal", "diagonal"])


def least_errors(rows, labels):
    """The patterns that their twins outvote."""
    votes = defaultdict(Counter)
    for row, label in zip(rows, labels, strict=True):
        votes[row][label] += 1
    return sum(tally.total() - max(tally.values()) for tally in votes.values())


@given(labelled(classes=3, most=14), st.sampled_from(["worked", "fast", "compact"]))
def test_a_tree_errs_only_on_identical_points(case, way):
    with pytest.MonkeyPatch.context() as patch:
        if way == "fast":
            patch.setattr(method, "WORKED", (0, 0))
        result = exactrec.tree(*case, compact=way == "compact")
    assert result.training_errors == least_errors(*case)
    assert result.training_errors == exactrec.predict(result, *case).errors
    assert result.inequalities <= len(set(case[0])) - 1


@given(separable(), st.booleans())
def test_separable_data_get_one_inequality(case, compact):
    assert exactrec.tree(*case, compact=compact).inequalities == 1


@given(labelled(st.one_of(small, fractional), most=12), METHODS, st.booleans())
def test_a_tree_on_factors_is_applied_in_the_features(case, extraction, compact):
    assume(len(set(case[0])) > 1)
    result = exactrec.tree(*case, factors=1, method=extraction, compact=compact)
    assert exactrec.predict(result, *case).errors == result.training_errors
    assert result.training_errors >= least_errors(*case)
    assert ("In the factors" in str(result)) == bool(result.nodes)


def test_a_split_that_floats_spoil_still_makes_progress(monkeypatch):
    one_sided = Rational(1), Rational(0), Rational(0)
    monkeypatch.setattr(method, "WORKED", (0, 0))
    monkeypatch.setattr(growing, "short_weights", lambda tableau: one_sided)
    assert exactrec.tree(*XOR).inequalities == 2


@pytest.mark.parametrize("compact", [False, True])
def test_a_deep_tree_needs_no_recursion(compact, tmp_path):
    size = 200
    case = list(range(size)), [x % 2 for x in range(size)]
    # The imports go deeper than the work, so have them done first.
    exactrec.tree(*XOR, compact=compact).save(tmp_path / "tree.json")
    limit = sys.getrecursionlimit()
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
    cart = DecisionTreeClassifier(random_state=0).fit(table, labels == 1)
    assert 2 * result.inequalities <= cart.get_n_leaves() - 1
    weights = [w for node in result.nodes for w in node.weights[1:]]
    assert all(w.is_integer and abs(w) < 100 for w in weights)
    scores = [dot(result.nodes[0].weights, (1, *row)) for row in result.problem.points]
    assert min(s for s in scores if s >= 0) == -max(s for s in scores if s < 0)


@pytest.mark.parametrize("compact", [False, True])
def test_no_tree_beats_the_circle_bound(compact):
    circle = exactrec.polygon(circle=7).circle.problem
    result = exactrec.tree(circle.points, circle.labels, compact=compact)
    assert result.inequalities >= 7


def test_a_plane_in_the_factors_does_not_depend_on_the_scale():
    def printed(scale):
        rows = [[x * scale for x in row] for row in XOR[0]]
        tree = exactrec.tree(rows, XOR[1], variance=1, method="diagonal", compact=True)
        return [in_factors(tree.reduction, n.weights).on_factors for n in tree.nodes]

    assert printed(Fraction(1, 10**20)) == printed(1) != []


@pytest.mark.parametrize("field", ["on_scores", "on_factors"])
def test_a_false_plane_in_the_factors_gives_no_key(monkeypatch, field):
    def reversed_plane(reduction, weights):
        plane = in_factors(reduction, weights)
        return replace(plane, **{field: getattr(plane, field)[::-1]})

    result = exactrec.tree(*THREE, factors=2, rotate="varimax")
    assert "In the factors" in str(result)
    monkeypatch.setattr(key, "in_factors", reversed_plane)
    with pytest.raises(CheckError, match="wrong-coefficients"):
        str(result)


def test_a_false_score_on_a_way_gives_no_key(monkeypatch):
    monkeypatch.setattr(key, "dot", lambda left, right: 2 * dot(left, right))
    with pytest.raises(CheckError, match="wrong-way"):
        str(exactrec.tree(*XOR))
