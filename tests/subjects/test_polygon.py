"""The polygon count and the circle set, against mpmath and brute force."""

import csv
import json
import re
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from exactrec import polygon
from exactrec.checker import check
from exactrec.core.record import decode
from exactrec.errors import InputError
from exactrec.subjects.polygon.result import Polygon


def strays(points, sides):
    with mpmath.workdps(3 * len(str(points)) + 40):
        value = points * (sides * mpmath.tan(mpmath.pi / sides) / mpmath.pi - 1)
        return Fraction(int(value.man)) * Fraction(2) ** int(value.exp)


@pytest.mark.parametrize(
    ("points", "sides"),
    [
        (1, 3),
        (2, 4),
        (3, 4),
        (4, 5),
        (6, 5),
        (7, 6),
        (29, 10),
        (30, 11),
        (100, 19),
        (10**30, 1813799364234218),
    ],
)
def test_known_counts(points, sides):
    result = polygon(points)
    assert (result.sides, result.published_sides) == (sides, 5)
    assert result.equation_15_sides == (3 if points == 1 else 4)


def test_counts_agree_with_a_plain_search():
    sides = 3
    for points in [*range(1, 200), 951, 952, 953, 1282, 1283, 1284]:
        while strays(points, sides) >= 1:
            sides += 1
        assert polygon(points).sides == sides


@given(st.integers(2, 10**6) | st.integers(2, 10**120))
def test_enclosures_hold_the_true_value(points):
    result = polygon(points)
    assert result.enough.lower < strays(points, result.sides) < result.enough.upper < 1
    assert (
        1
        < result.too_few.lower
        < strays(points, result.sides - 1)
        < result.too_few.upper
    )
    assert result.closed_form[0] <= result.sides <= result.closed_form[1]


@pytest.mark.parametrize("sides", [1000, 10**9 + 7, 10**40, 10**499])
def test_the_last_count_that_a_polygon_serves(sides):
    most = int(10**1100 / strays(10**1100, sides))
    assert (polygon(most).sides, polygon(most + 1).sides) == (sides, sides + 1)


@pytest.mark.parametrize(
    "text",
    ["1000", "1e3", "10^3", "10**3", "10³", " １０００ ", "1000.0", "0.1×10^4", 1e3],
)
def test_spellings_of_the_count(text):
    assert polygon(text).points == 1000


@pytest.mark.parametrize(
    "text", ["1e1000", "10^1000", "1" + "0" * 1000], ids=["exponent", "power", "digits"]
)
def test_the_largest_count_saves_and_loads(text):
    record = json.loads(json.dumps(polygon(text).to_json()))
    assert check(record)
    assert decode(Polygon, record).points == 10**1000


@pytest.mark.parametrize(
    "given",
    [
        "0",
        "-5",
        "2.5",
        "1,000",
        "many",
        "",
        "10^1001",
        "2e1000",
        "9^99999999999",
        "1.2.3*10^5",
        True,
        10**5000,
    ],
    ids=range(12),
)
def test_bad_counts_are_refused(given):
    with pytest.raises(InputError, match=r"^N: "):
        polygon(given)


@pytest.mark.parametrize("size", [1, 1001, 2.5])
def test_bad_circles_are_refused(size):
    with pytest.raises(InputError, match=r"^--circle: "):
        polygon(circle=size)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 12, 13, 37, 110])
def test_circle_sets(size):
    result = polygon(circle=size)
    points, radius = list(result.circle.problem.points), result.circle.radius
    outer, inner = points[:size], points[size:]
    assert len(set(outer)) == result.circle.inequalities == size
    assert all(x * x + y * y == int(radius) ** 2 for x, y in outer)
    assert set(inner) == {
        ((x + u) / 2, (y + v) / 2)
        for x, y in outer
        for u, v in outer
        if (x, y) != (u, v)
    }
    assert result.points == len(inner)


def test_the_table_holds_the_circle_set_in_decimals(run):
    assert run("polygon", "--circle", "12", "--table", "circle.csv").status == 0
    _, *rows = csv.reader(Path("circle.csv").read_text().splitlines())
    problem = polygon(circle=12).circle.problem
    assert [(Rational(x), Rational(y)) for x, y, _ in rows] == list(problem.points)
    assert tuple(label for _, _, label in rows) == problem.labels
    assert ["4.5", "-1.5", "inner"] in rows


def test_the_checker_says_what_it_verified():
    verified = polygon(100, circle=12).checked.verified
    assert verified == ("enclosures", "side-counts", "circle-bound")


def test_long_bounds_are_printed_exactly_as_distances_from_one():
    result = polygon(10**100)
    printed = re.findall(r"1 ([+−]) ([\d.]+e−\d+)", str(result))
    values = [1 + Fraction("".join(parts).replace("−", "-")) for parts in printed]
    assert values == [
        value
        for ends in (result.too_few, result.enough)
        for value in (ends.lower, ends.upper, ends.decimal)
    ]


def test_the_count_is_said_to_be_that_of_the_papers_polygon(run):
    answer = run("polygon", "10^6").out
    assert "the paper's regular polygon has n = 1814 sides" in answer
    assert "under the stated assumptions" in answer
    derivation = " ".join(run("verify", "polygon-constant").out.split())
    assert "Under the stated assumptions" in derivation
    # (±17, ±5) and (±14, ±11), and the same with x and y exchanged.
    assert "have a convex hull of 16 sides" in derivation
