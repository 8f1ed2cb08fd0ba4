"""The perceptron against a plain loop, and against its theorem."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
import z3
from hypothesis import find, given
from hypothesis import strategies as st
from oracles import plain_loop, real, satisfiable, z3_separates
from strategies import (
    HOMEWORK,
    XOR,
    dot,
    fractional,
    inseparable,
    labelled,
    rates,
    separable,
    small,
    trainings,
)

import exactrec
from exactrec import parallel
from exactrec.subjects.perceptron import perceptron, scorers


def same_as_plain(points, labels, options, passes):
    result = exactrec.train(points, labels, max_passes=passes, record=10_000, **options)
    path, taken, ties = plain_loop(points, labels, max_passes=passes, **options)
    assert [step.weights for step in result.steps] == path
    assert (result.updates, result.passes, result.tie_count) == (len(path), taken, ties)
    assert result.weights == (path[-1] if path else options["start"])


def only(scorer, patch):
    """Use one scorer from the start, with periods so short that a small run crosses several."""
    made = {
        "Blocks": scorers.Blocks,
        "Gram": lambda *given: scorers.Gram(scorers.Blocks(*given)),
    }.get(scorer)
    patch.setattr(scorers, "PERIOD", 2)
    patch.setattr(perceptron, "_GRAM_ROWS", 0)
    patch.setattr(perceptron, "_TINY_BITS", 10**6)
    patch.setattr(perceptron, "_PACKED_BITS", 0)
    if made:
        patch.setattr(
            perceptron.Perceptron,
            "scorer",
            lambda rule, levels: made(rule.integers, levels),
        )


def test_the_homework():
    result = exactrec.train(*HOMEWORK, start=(2, -7))
    assert (result.status, result.updates, result.passes) == ("converged", 17, 8)
    assert result.weights == (1, Fraction(21, 10))
    assert (result.bound, result.max_margin.squared, result.radius_squared) == (
        249,
        Fraction(9, 449),
        Fraction(13, 4),
    )
    assert exactrec.train(*HOMEWORK).bound == 162


def test_the_literal_rule_stalls():
    result = exactrec.train(*HOMEWORK, start=(2, -7), rate=0.5, at_zero="correct")
    assert (result.status, result.weights, result.updates, result.separable) == (
        "stalled",
        (0, 0),
        14,
        True,
    )


@given(trainings(), st.integers(1, 12))
def test_every_convention_equals_a_plain_loop(case, passes):
    same_as_plain(*case, passes)


@pytest.mark.parametrize("scorer", ["Blocks", "Packed", "Gram"])
@pytest.mark.parametrize("digits", [1, 5, 6, 7, 8, 9, 15, 17, 19, 40, 400])
@pytest.mark.parametrize("schedule", ["cyclic", "batch"])
def test_each_scorer_is_exact_where_floats_and_int64_are_not(
    monkeypatch, scorer, digits, schedule
):
    """Large parts cancel exactly, so that the last digits decide."""
    only(scorer, monkeypatch)
    random, size = Random(digits), 30 if scorer == "Packed" else 70
    points = [
        [random.randint(-1, 1) * 10**digits + random.randint(-1, 1) for _ in range(3)]
        for _ in range(size)
    ]
    labels = [1, -1, *(random.choice((1, -1)) for _ in points[2:])]
    same_as_plain(points, labels, {"start": (0, 1, 0, -1), "schedule": schedule}, 25)


@given(
    trainings(several=False), st.integers(1, 40), st.sampled_from(["Blocks", "Gram"])
)
def test_each_scorer_and_the_packed_replay_follow_every_convention(
    case, passes, scorer
):
    with pytest.MonkeyPatch.context() as patch:
        only(scorer, patch)
        same_as_plain(*case, passes)


@pytest.mark.parametrize("far", [10**15, 2**54, 10**17, 10**400])
def test_a_far_start_does_not_mislead_the_kept_scores(monkeypatch, far):
    only("Gram", monkeypatch)
    random = Random(far)
    points = [[random.randint(-1, 1), random.randint(-9, 9)] for _ in range(40)]
    same_as_plain(
        points, [random.choice((1, -1)) for _ in points], {"start": (0, far, 0)}, 30
    )


@pytest.mark.parametrize("digits", [1, 5, 6, 8, 20, 148, 400])
def test_several_classes_are_exact_at_any_size(digits):
    random = Random(digits)
    points = [
        [random.randint(-1, 1) * 10**digits + random.randint(-1, 1) for _ in range(2)]
        for _ in range(40)
    ]
    labels = [random.randrange(3) for _ in points]
    same_as_plain(
        points, labels, {"start": ((0, 0, 0),) * 3, "multiclass": "violators"}, 20
    )


def test_a_run_that_changes_its_scorer_midway(monkeypatch):
    used = []
    for kind in (scorers.Blocks, scorers.Gram, scorers.Packed):
        monkeypatch.setattr(
            kind,
            "scan",
            lambda self, made, scan=kind.scan: (
                used.append(type(self)) or scan(self, made)
            ),
        )
    random = Random(5)
    points = [[random.randint(-99, 99) for _ in range(4)] for _ in range(100)]
    same_as_plain(
        points, [random.choice((1, -1)) for _ in points], {"start": (0,) * 5}, 60
    )
    assert used[0] is scorers.Blocks and used[-1] is scorers.Packed


@pytest.mark.parametrize("schedule", ["cyclic", "batch", "restart"])
def test_a_long_run_ends_on_the_gram_matrix_as_it_would_in_blocks(
    monkeypatch, schedule
):
    points = np.random.default_rng(0).normal(size=(600, 4))
    case, options = (
        (points, points[:, 0] > points[:, 1] ** 2),
        {"max_passes": 300, "schedule": schedule},
    )
    tuned = exactrec.train(*case, **options)
    monkeypatch.setattr(perceptron, "_GRAM_ROWS", 0)
    assert tuned == exactrec.train(*case, **options)
    assert exactrec.check(tuned, replay=True).verified[-1] == "whole-run"


@given(
    separable(st.one_of(small, fractional), tiny=False),
    st.data(),
    rates,
    st.sampled_from(["cyclic", "batch", "restart"]),
)
def test_training_converges_within_its_bound(case, data, rate, schedule):
    points, labels = case
    start = data.draw(st.tuples(*[fractional] * (len(points[0]) + 1)))
    result = exactrec.train(points, labels, start=start, rate=rate, schedule=schedule)
    assert result.status == "converged"
    assert result.updates <= result.bound
    assert all(
        (2 * y - 1) * dot(result.weights, (1, *x)) > 0
        for x, y in zip(points, labels, strict=True)
    )


@given(st.one_of(labelled(), separable(), inseparable()))
def test_every_method_agrees_on_separability(case):
    expected = z3_separates(*case)
    trained, split = (
        exactrec.train(*case, max_passes=3),
        exactrec.separate(*case, margin=True),
    )
    assert trained.separable == (trained.max_margin is not None) == expected
    assert (split.status == "separable") == (split.margin is not None) == expected


@given(inseparable(small))
def test_inseparable_data_end_in_a_true_cycle(case):
    result = exactrec.train(*case)
    assert (result.status, result.separable) == ("cycles", False)
    path, _, _ = plain_loop(*case, start=result.weights, max_passes=result.cycle.passes)
    assert (path[-1], len(path)) == (result.weights, result.cycle.updates)


def test_a_limit_is_never_taken_for_inseparability(monkeypatch):
    monkeypatch.setattr(perceptron, "LONG_WORK", perceptron.SHORT_WORK // 100)
    monkeypatch.setattr(perceptron, "SHORT_WORK", 10**5)
    result = exactrec.train([1, 1 + Fraction(1, 10**30)], [0, 1])
    assert (result.status, result.separable) == ("stopped", True)
    assert result.bound > 10**60


def test_a_long_run_says_what_was_not_replayed():
    result = exactrec.train(
        [1000, 1001, 1002, 990], [0, 1, 1, 0], max_passes=20_000, replay=False
    )
    assert 0 < len(result.steps) < result.updates
    assert result.checked.unverified == ("later-steps",)
    assert exactrec.check(result, replay=True).unverified == ()


def test_a_sweep_is_its_runs_one_by_one():
    result = exactrec.sweep(*HOMEWORK, starts="-2:2:2", rates=[0.5, 1])
    assert len(result.runs) == 3 * 3 * 2
    for run in result.runs:
        alone = exactrec.train(*HOMEWORK, start=run.start, rate=run.rate)
        assert (run.weights, run.updates, run.bound) == (
            alone.weights,
            alone.updates,
            alone.bound,
        )


def test_a_sweep_is_the_same_on_several_cores(monkeypatch):
    alone = exactrec.sweep(*XOR, jobs=1)
    monkeypatch.setattr(parallel, "_TRIAL", 0)
    monkeypatch.setattr(parallel, "_WORTHWHILE", 0)
    assert exactrec.sweep(*XOR, jobs=2) == alone


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": (1, 2, 3)}, "needs 2 weights"),
        ({"rate": 0}, "not positive"),
        ({"order": (1, 2)}, "each of the patterns"),
        ({"bias": "middle"}, "not one of"),
        ({"update": "error"}, "the wrong way"),
        ({"max_passes": 0}, "at least 1"),
        ({"positive": 7}, "no row has the label"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(exactrec.InputError, match=cause):
        exactrec.train(*HOMEWORK, **options)


@pytest.mark.parametrize("several", [False, True])
def test_the_strategy_reaches_ties(several):
    def tied(case):
        return (
            any(case[2]["start"])
            and plain_loop(*case[:2], max_passes=3, **case[2])[2] > 1
        )

    assert tied(find(trainings(small, several), tied, random=Random(0)))


def z3_ranks(points, labels):
    weights = {
        label: z3.RealVector(f"w{label}", len(points[0]) + 1) for label in labels
    }
    scores = [
        {label: dot(row, map(real, (1, *x))) for label, row in weights.items()}
        for x in points
    ]
    return satisfiable(
        s[own] > s[rival]
        for s, own in zip(scores, labels, strict=True)
        for rival in s
        if rival != own
    )


@given(labelled(small, classes=4))
def test_separability_of_several_classes_agrees_with_z3(case):
    assert exactrec.train(
        *case, multiclass="top-rival", max_passes=1
    ).separable == z3_ranks(*case)


@pytest.mark.parametrize(
    ("points", "separable"),
    [
        ([(2, 1), (-1, -4), (0, 4), (1, 0), (4, 2), (1, 2)], True),
        ([(-3, -2), (-4, 1), (-3, -1), (4, 0), (-4, -4), (-2, -1)], False),
    ],
)
def test_classes_that_planes_separate_only_in_pairs(points, separable):
    case = [(99, 99), *points], list("daabbcc")
    assert exactrec.train(*case, max_passes=1).separable == z3_ranks(*case) == separable
