"""The Widrow–Hoff rule against a plain loop, numpy and scikit-learn."""

import csv
import math
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.linear_model import SGDRegressor
from strategies import HOMEWORK, THREE

import exactrec
from exactrec.subjects.lms import growth

TENTHS = st.integers(-30, 30).map(lambda tenths: Fraction(tenths, 10))
SIGNS = [1, 1, 1, -1, -1, -1]


def plain_run(rows, targets, rate, weights, batch=False, passes=1, write=lambda v: v):
    """The weights after each step."""
    path, pairs = [], list(zip(rows, targets, strict=True))
    for group in ([pairs] if batch else [[pair] for pair in pairs]) * passes:
        before = weights
        for row, target in group:
            output = write(sum(w * x for w, x in zip(before, row, strict=True)))
            error = write(target - output)
            weights = [w + rate * error * x for w, x in zip(weights, row, strict=True)]
        weights = list(map(write, weights))
        path.append(tuple(weights))
    return path


@given(
    st.lists(st.tuples(TENTHS, TENTHS), min_size=2, max_size=6),
    st.sampled_from(["first", "last", "none"]),
    st.sampled_from(["half-squared", "squared"]),
    st.sampled_from(["cyclic", "batch"]),
    st.integers(1, 2),
)
def test_a_run_equals_the_plain_loop(points, bias, loss, schedule, passes):
    labels = [1, -1, -1, 1, -1, 1][: len(points)]
    run = exactrec.lms(
        points,
        labels,
        rate="1/8",
        bias=bias,
        loss=loss,
        schedule=schedule,
        max_passes=passes,
    )
    rows = [{"first": (1, *x), "last": (*x, 1), "none": x}[bias] for x in points]
    rate = Fraction(2 if loss == "squared" else 1, 8)
    zeros = [0] * len(rows[0])
    path = plain_run(rows, labels, rate, zeros, schedule == "batch", passes)
    assert [step.weights for step in run.steps] == path[: len(run.steps)]
    assert run.weights == path[-1]


@given(
    st.lists(st.tuples(*[st.integers(-3, 3)] * 5), min_size=1, max_size=6),
    st.booleans(),
)
def test_least_squares_is_numpys_of_least_norm(rows, dependent):
    table = np.array(rows)
    if dependent:
        table[:, 2] = table[:, 0] - 2 * table[:, 1]
    run = exactrec.lms(table, features=list("abctu"), outputs=["T", "u"], rate=0.1)
    inputs = np.column_stack([np.ones(len(table)), table[:, :3]])
    best = np.linalg.pinv(inputs, rcond=1e-10) @ table[:, 3:]
    assert np.allclose(np.array(run.least_squares, dtype=float), best.T)
    least = ((inputs @ best - table[:, 3:]) ** 2).sum()
    assert math.isclose(run.squared_errors.least, least, abs_tol=1e-9)


def test_iris_agrees_with_scikit_learn():
    points, classes = load_iris(return_X_y=True)
    targets = np.where(classes == 0, 1, -1)
    run = exactrec.lms(points, targets, rate=0.01, max_passes=2)
    peer = SGDRegressor(
        penalty=None,
        learning_rate="constant",
        eta0=0.01,
        max_iter=2,
        tol=None,
        shuffle=False,
    ).fit(points, targets)
    assert np.allclose(list(map(float, run.weights)), [*peer.intercept_, *peer.coef_])


@pytest.mark.parametrize("places", [0, 1, 2, 4])
def test_rounding_is_a_calculators(places):
    def write(value):
        return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)

    rows = [(1, Decimal(str(x))) for x in np.ravel(HOMEWORK[0])]
    start = [Decimal(1), Decimal(-1)]
    path = plain_run(rows, SIGNS, Decimal("0.25"), start, passes=2, write=write)
    run = exactrec.lms(*HOMEWORK, start=(1, -1), rate=0.25, max_passes=2, round=places)
    assert run.weights == tuple(map(Fraction, path[-1]))


def test_an_order_may_repeat_and_a_run_may_stop_within_a_pass():
    run = exactrec.lms([1, -1, 5], [1, 2, 2], rate=0.25, order="2,2,1", max_updates=4)
    assert [step.patterns for step in run.steps] == [(2,), (2,), (1,), (2,)]
    rows = [(1, -1), (1, -1), (1, 1), (1, -1)]
    assert run.weights == plain_run(rows, [-1, -1, 1, -1], Fraction(1, 4), [0, 0])[-1]


def test_a_pattern_with_no_error_is_a_step_but_no_update():
    run = exactrec.lms([1, -1], [1, -1], rate=0.5, start=(0, 1), max_passes=9)
    assert (len(run.steps), run.updates, run.passes) == (2, 0, 1)
    assert exactrec.diagnose(
        [1, -1], [1, -1], problem="lms", start=(0, 1), answer=(0, 1)
    ).followed_rule


def test_several_classes_get_an_output_each_and_predict():
    run = exactrec.lms(*THREE, targets="one-hot", rate=0.1, max_passes=60, round=6)
    assert list(run.targets)[1] == (0, 1, 0)
    assert exactrec.predict(run, THREE[0]).labels == tuple(THREE[1])


def test_outputs_are_read_from_a_file_whatever_they_look_like(run):
    Path("t.csv").write_text("x;Target\n1,5;0\n2;1\n-1;1\n")
    found = run("lms", "t.csv", "--outputs", "target", "--rate", "0.1", "--json").json
    assert (found["problem"]["features"], found["targets"]) == (
        ["x"],
        [["0"], ["1"], ["1"]],
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_passes": 1_000, "rate": 0.01}, "give --round N"),
        ({"max_passes": 10**9, "round": 2}, "presentations"),
        ({"max_passes": 10_000, "round": 2, "rate": 50}, "lower the rate"),
        ({"order": [1, 7]}, "no pattern 7"),
        ({"outputs": "z"}, "'z' is not one of the columns"),
        ({"schedule": "restart"}, "is not one of"),
        ({"start": (0.25, 1), "round": 1}, "more decimal places"),
    ],
)
def test_a_run_that_cannot_be_made_is_refused(options, cause):
    with pytest.raises(exactrec.InputError, match=cause):
        exactrec.lms(*HOMEWORK, **options)


def mistaken(targets=SIGNS, rate=Fraction(1, 10), batch=False):
    rows = [(1, Fraction(str(x))) for x in np.ravel(HOMEWORK[0])]
    return plain_run(rows, targets, rate, [1, 2], batch)


@pytest.mark.parametrize(
    ("cause", "answer"),
    [
        ("doubled-step", mistaken(rate=Fraction(1, 5))[-1]),
        ("flipped-update", mistaken(rate=Fraction(-1, 10))[-1]),
        ("batch", mistaken(batch=True)[-1]),
        ("other-targets", mistaken([1, 1, 1, 0, 0, 0])[-1]),
        ("flipped-class", mistaken([-1, -1, -1, 1, 1, 1])[-1]),
        ("stopped-early", mistaken()[2]),
    ],
)
def test_a_fault_is_named(cause, answer):
    found = exactrec.diagnose(
        *HOMEWORK, problem="lms", start=(1, 2), rate=0.1, answer=answer
    )
    assert cause in found.causes


def test_an_error_taken_after_the_threshold_is_named():
    # From (1, 1) only the fourth pattern is misclassified, which adds −2ρ·(1, −0.5).
    found = exactrec.diagnose(
        *HOMEWORK, problem="lms", start=(1, 1), rate=0.1, answer=(0.8, 1.1)
    )
    assert "thresholded-output" in found.causes


def test_a_class_from_its_roster_to_its_marks(run):
    Path("roster.csv").write_text("student\na\nb\nc\n")
    words = ["--problem", "lms", "--seed", "x", "--format", "md", "-o", "week"]
    assert run("assign", "roster.csv", *words).status == 0
    right, slipped, _ = exactrec.load("week/assignment.json").variants
    # The second student's bias is 1 too high after step 1, and the rest follows.
    rows = [(1, *point) for point in slipped.points]
    targets = [int(label) for label in slipped.labels]
    bias, *rest = slipped.key.steps[0].weights
    path = [(bias + 1, *rest)]
    path += plain_run(rows[1:], targets[1:], slipped.rate, path[0])
    with open("answers.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["student", "answer", "steps"],
                ["a", right.weights, ""],
                ["b", path[-1], "; ".join(map(str, path))],
                ["c", "9, 9, 9", ""],
            ]
        )
    marks = run("mark", "week", "answers.csv", "--json").json["marks"]
    assert [(mark["score"], mark["reason"]) for mark in marks] == [
        ("1", "correct"),
        ("3/4", "follow-through"),
        ("0", "wrong"),
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"targets": "one-hot"},
        {"schedule": "batch", "max_passes": 2},
        {"bias": "none"},
    ],
    ids=str,
)
def test_variants_come_out_in_short_numbers(settings):
    week = exactrec.assign(list("abcde"), seed="x", problem="lms", **settings)
    for variant in week.variants:
        assert all(10**4 % weight.q == 0 for weight in np.ravel(variant.weights))
    answers = {variant.student: variant.weights for variant in week.variants}
    assert {mark.reason for mark in exactrec.mark(week, answers).marks} == {"correct"}


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "lms.md").read_text("utf-8")
    assert re.findall(r"^\| ([a-z ]+) \| ([\d,]+) \|$", page, re.M) == [
        ("features", f"{growth.FEATURES:,}"),
        ("presentations", f"{growth.PRESENTATIONS:,}"),
        ("digits of a weight", f"{growth.DIGITS:,}"),
        ("digits of the weights of all steps", f"{growth.ALL_DIGITS:,}"),
    ]


def test_a_wrong_sixth_place_is_no_noise():
    week = exactrec.assign(["a"], seed="x", problem="lms", patterns=6)
    bias, *rest = week.variants[0].weights
    assert max(weight.q for weight in (bias, *rest)) > 10**4
    typed = [f"{float(weight):.6f}" for weight in (bias + Fraction(7, 10**6), *rest)]
    assert exactrec.mark(week, {"a": ", ".join(typed)}).marks[0].score == 0


@pytest.mark.parametrize("form", ["%.6f", "%.8f", "%r"])
def test_a_right_program_is_right_however_it_prints(form):
    rows = [(1, x) for x in np.ravel(HOMEWORK[0]).astype(float).tolist()]
    path = plain_run(rows, SIGNS, 0.1, [1.0, 1.0])
    steps = "; ".join(", ".join(form % weight for weight in step) for step in path)
    found = exactrec.diagnose(
        *HOMEWORK, problem="lms", start=(1, 1), rate=0.1, steps=steps
    )
    assert (found.verdict, found.followed_rule) == ("correct", True)


def test_numbers_as_labels_point_to_outputs(run):
    with pytest.raises(exactrec.InputError, match="--outputs"):
        exactrec.lms([1, 2, 3], [0.5, 1.7, 2.9])
    Path("t.csv").write_text("x,t\n1,0.5\n2,1.7\n")
    assert "--outputs" in run("lms", "t.csv", "--outputs", "u").err


def test_the_help_of_assign_gives_each_problems_own_default(run):
    text = " ".join(run("assign", "--help").out.split())
    assert "For lms: The positive size of a step. [default: 1/10]" in text
    assert "For perceptron: What a score of exactly 0 is." in text
