"""The checker's table, against sums written out in fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactrec.checker.points import Table, common_denominator
from exactrec.checker.records import Rejected

numbers = st.fractions(-5, 5, max_denominator=7)
points = st.lists(st.lists(numbers, min_size=2, max_size=2), min_size=4, max_size=4)
planes = st.lists(st.lists(numbers, min_size=3, max_size=3), min_size=3, max_size=3)
LABELS = ["a", "b", "c", "a"]


def table_of(rows, positive=None):
    problem = {"features": ["u", "v"], "labels": LABELS, "positive": positive}
    return Table(problem | {"points": rows})


def score(plane, point):
    return plane[0] + plane[1] * point[0] + plane[2] * point[1]


@given(points, planes, st.integers(0, 2))
def test_excesses_have_the_signs_of_the_leads_less_the_level(rows, three, level):
    of_one, of_three = [], []
    for point, label in zip(rows, LABELS, strict=True):
        scores = {
            "abc"[place]: score(plane, point) for place, plane in enumerate(three)
        }
        of_one.append((1 if label == "b" else -1) * scores["a"] - level)
        of_three.append(scores.pop(label) - max(scores.values()) - level)
    found = table_of(rows, "b").excesses(three[:1], level)
    assert list(np.sign(found)) == list(np.sign(of_one))
    found = table_of(rows).excesses(three, level)
    assert list(np.sign(found)) == list(np.sign(of_three))


@given(points, numbers.filter(lambda weight: weight > 0))
def test_shares_are_added_with_their_signs(rows, weight):
    half = Fraction(1, 2)
    first, second = weight * np.array([1, *rows[0]]), half * np.array([1, *rows[1]])
    shares = [{"pattern": 1, "weight": weight}, {"pattern": 2, "weight": half}]
    found = table_of(rows, "b").combined(shares, several=False)
    assert found == ([list(second - first)], weight + half)
    shares = [shares[0] | {"rival": "c"}, shares[1] | {"rival": "a"}]
    sums, _ = table_of(rows).combined(shares, several=True)
    assert sums == [list(first - second), list(second), list(-first)]


@pytest.mark.parametrize("odd", [0.5, 1.0, Fraction(1, 2), np.int64(1)])
def test_points_in_memory_must_be_pythons_integers(odd):
    with pytest.raises(Rejected):
        table_of(([[0, 0], [1, 1], [2, odd], [3, 3]], [1] * 4))


def test_a_common_denominator_is_limited():
    assert common_denominator([4, 6, 4], cells=10**6) == 12
    with pytest.raises(Rejected, match="too-long"):
        common_denominator(range(1, 10**4), cells=10**6)
