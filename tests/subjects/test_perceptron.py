"""The perceptron against a plain loop, and against its theorem."""

import os
import subprocess
import sys
import threading
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest
import z3
from hypothesis import assume, find, given
from hypothesis import strategies as st
from oracles import plain_loop, real, satisfiable, z3_separates
from strategies import (
    HOMEWORK,
    THREE,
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
from exactrec import checker, parallel, progress
from exactrec.checker import perceptron as checks
from exactrec.checker.records import Findings
from exactrec.core import compiled, gate
from exactrec.core.options import Settings
from exactrec.core.record import for_checker
from exactrec.core.sources import TableFile
from exactrec.subjects.perceptron import kernel, long_run, shown
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import TrainOptions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.rule import Perceptron
from exactrec.subjects.perceptron.short_run import short_run

# Under a wide margin, the weights outgrow int64 midway.
OUTGROWING = [(10**8, 10**9), (-(10**8), -(10**8))], [1, -1]


def same_as_plain(points, labels, options, passes):
    result = exactrec.train(points, labels, max_passes=passes, record=10_000, **options)
    path, taken, ties = plain_loop(points, labels, max_passes=passes, **options)
    assert [step.weights for step in result.steps] == path
    assert (result.updates, result.passes, result.tie_count) == (len(path), taken, ties)
    assert result.weights == (path[-1] if path else options["start"])


def same_as_textbook(points, labels, options, compile_it):
    """The kernel's run is the textbook's, and the checker's loop accepts it."""
    options = Settings(options).read(TrainOptions)
    data = TableFile.from_python(points, labels)
    patterns = Patterns(data, options)
    textbook = short_run(patterns, options.start, options.rate)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "pays", lambda work: compile_it)
        run = long_run.long_run(
            long_run.WholeTable(patterns), options.start, options.rate
        )
        assert run == replace(textbook, steps=())
        assert "whole-run" in exactrec.check(train(data, options)).verified


def cancelling(digits, size, width, classes):
    """Large parts cancel exactly, so that the last digits decide."""
    random = Random(digits)

    def coordinate():
        return random.randint(-1, 1) * 10**digits + random.randint(-1, 1)

    points = [[coordinate() for _ in range(width)] for _ in range(size)]
    return points, [row % classes for row in range(size)]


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


@pytest.mark.parametrize("compile_it", [False, True])
@given(trainings(), st.integers(1, 40))
def test_the_kernel_is_the_textbook_rule(compile_it, case, passes):
    points, labels, options = case
    same_as_textbook(points, labels, options | {"max_passes": passes}, compile_it)


@pytest.mark.parametrize("compile_it", [False, True])
@given(inseparable(small), st.sampled_from(["cyclic", "batch", "restart"]))
def test_the_kernel_finds_the_textbooks_cycle(compile_it, case, schedule):
    assume(exactrec.train(*case, schedule=schedule).passes < 1_000)
    start = (0,) * (len(case[0][0]) + 1)
    same_as_textbook(*case, {"start": start, "schedule": schedule}, compile_it)


@pytest.mark.parametrize("digits", [4, 8, 9, 10, 17, 18, 19, 400])
@pytest.mark.parametrize("schedule", ["cyclic", "batch"])
@pytest.mark.parametrize("classes", [2, 3])
def test_runs_are_exact_round_the_edge_of_int64(digits, schedule, classes):
    start = (0, 1, 0, -1) if classes == 2 else ((0, 1, 0, -1),) * classes
    options = {"start": start, "schedule": schedule, "max_passes": 25}
    same_as_textbook(*cancelling(digits, 30, 3, classes), options, compile_it=True)


@pytest.mark.parametrize("schedule", ["cyclic", "batch", "restart"])
def test_weights_that_outgrow_int64_midway(schedule):
    """The margin drives the scores from 0 to well beyond 2⁶³."""
    points, labels = OUTGROWING
    options = {"start": (0, 0, 0), "margin": 4 * 10**18, "max_passes": 200}
    options["schedule"] = schedule
    same_as_textbook(points, labels, options, compile_it=True)
    weights = exactrec.train(points, labels, **options).weights
    assert dot(weights, (1, *points[0])) > 2**63


def test_one_large_column_leaves_both_loops_compiled(monkeypatch):
    """Σ|w|·max|x| is beyond int64 here, but the bound goes by column."""
    points, labels = noisy(places=6)
    points[:, 1] = (300 * points[:, 1]).round(6)
    monkeypatch.setattr(long_run.WholeTable, "lists", None)
    monkeypatch.setattr(checks.WholeProblem, "table", None)
    monkeypatch.setattr(compiled, "pays", lambda work: True)
    result = exactrec.train(points, labels, max_passes=3_000)
    assert sum(map(abs, result.weights)) * abs(points).max() * 10**12 > 2**63


def test_the_clean_pass_of_six_place_data_is_compiled(monkeypatch):
    points, _ = noisy(places=6)
    monkeypatch.setattr(checks.WholeProblem, "table", None)
    monkeypatch.setattr(compiled, "pays", lambda work: True)
    result = exactrec.train(points, points[:, 0] > 0, max_margin=False)
    assert "clean-pass" in result.checked.verified


@pytest.mark.parametrize("far", [10**15, 2**61, 2**62, 10**400])
def test_a_far_start(far):
    options = {"start": (0, far, 0), "max_passes": 30}
    same_as_textbook(*cancelling(0, 40, 2, 2), options, compile_it=True)


@pytest.mark.parametrize("schedule", ["cyclic", "batch", "restart"])
def test_a_long_run_equals_a_plain_loop(schedule):
    points = np.random.default_rng(0).integers(-99, 99, size=(200, 4)).tolist()
    labels = [1 if x[0] > x[1] ** 2 / 99 else -1 for x in points]
    options = {"start": (0,) * 5, "schedule": schedule, "max_passes": 250}
    result = exactrec.train(points, labels, **options)
    path, _, ties = plain_loop(points, labels, number=int, **options)
    assert (result.weights, result.updates, result.tie_count) == (
        path[-1],
        len(path),
        ties,
    )
    assert [step.weights for step in result.steps] == path[:20]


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
    monkeypatch.setattr(long_run, "SEPARABLE_WORK", 10**7)
    monkeypatch.setattr(long_run, "_SMALL_INSEPARABLE_WORK", 10**5)
    result = exactrec.train([1, 1 + Fraction(1, 10**30)], [0, 1])
    assert (result.status, result.separable) == ("stopped", True)
    assert result.bound > 10**60


def test_the_limit_of_work_does_not_depend_on_compiling(monkeypatch):
    monkeypatch.setattr(long_run, "_SMALL_INSEPARABLE_WORK", 10**5)
    points, results = np.random.default_rng(0).normal(size=(30, 4)).round(3), []
    for compile_it in (False, True):
        monkeypatch.setattr(compiled, "pays", lambda work, answer=compile_it: answer)
        results.append(exactrec.train(points, [0, 1] * 15))
    assert results[0] == results[1] and results[0].status == "stopped"


def test_a_late_cycle_is_found(monkeypatch):
    monkeypatch.setattr(long_run, "_EARLY_PASSES", 0)
    result = exactrec.train(*XOR, start=(0, 5_000, 0))
    assert result.status == "cycles" and result.cycle.first_pass > 2_000
    assert "cycle" in result.checked.verified


def test_a_skipped_replay_is_stated_and_the_counts_are_still_checked():
    result = exactrec.train([100, 101], [0, 1], replay=False)
    assert 0 < len(result.steps) < result.updates
    assert result.checked.unverified == ("skipped-replay",)
    assert "skipped" in str(result) and result.to_json()["replayed"] is False
    assert exactrec.check(result).unverified == ()
    record = result.to_json()
    doubled = [str(2 * weight) for weight in result.weights]
    for change, defect in [
        ({"weights": doubled}, "wrong-weights"),
        ({"weights": ["0", "1"]}, "not-converged"),
        ({"updates": result.updates + 1}, "wrong-counts"),
    ]:
        assert exactrec.check(record | change, replay=False).defect == defect


def test_several_classes_pass_without_a_replay():
    case = cancelling(1, 30, 2, 4)
    assert exactrec.train(*case, multiclass="violators", max_passes=9, replay=False)


def test_the_checker_needs_no_compiler_and_tells_its_progress():
    record, told = exactrec.train([100, 101], [0, 1]).to_json(), []
    assert "whole-run" in checker.check(record).verified
    with progress.listening(lambda *report: told.append(report)):
        assert exactrec.check(record)
    assert told[-1] == ("passes replayed", record["passes"], record["passes"])


def noisy(places=3):
    random = np.random.default_rng(0)
    points = random.normal(size=(200, 4)).round(places)
    return points, (points[:, 0] > random.normal(size=200) / 4).astype(int)


@pytest.fixture
def head_starts(monkeypatch):
    """What each head start handed over. Every run gets one, which catches up."""
    handed, stop = [], gate.HeadStart.stop

    def patient_stop(self):
        self._thread.shutdown()
        handed.append(stop(self))
        return handed[-1]

    monkeypatch.setattr(compiled, "LONG_WORK", 0)
    monkeypatch.setattr(compiled, "pays", lambda work: True)
    monkeypatch.setattr(gate.HeadStart, "stop", patient_stop)
    return handed


@pytest.mark.parametrize(
    ("case", "options", "status"),
    [
        (noisy(), {"max_passes": 500}, "stopped"),
        (noisy(), {"max_passes": 500, "schedule": "batch"}, "stopped"),
        (([100, 101], [0, 1]), {}, "converged"),
        (XOR, {"start": (0, 500, 0)}, "cycles"),
        (OUTGROWING, {"margin": 4 * 10**18}, "converged"),
    ],
)
def test_a_head_start_changes_no_result(head_starts, case, options, status):
    threads = threading.active_count()
    result = exactrec.train(*case, **options)
    assert result.status == status and "whole-run" in result.checked.verified
    assert result == exactrec.train(*case, **options, replay=False)
    assert [begun is not None for begun in head_starts] == [True, False]
    assert threading.active_count() == threads


def test_a_head_start_does_not_hide_a_false_result(head_starts, monkeypatch):
    true = long_run._KernelRun.result

    def miscounted(run, cycle):
        return replace(true(run, cycle), updates=run.tally.updates + 1)

    monkeypatch.setattr(long_run._KernelRun, "result", miscounted)
    with pytest.raises(exactrec.CheckError, match="wrong-counts"):
        exactrec.train(*noisy(), max_passes=500)
    assert head_starts[0][1].passes == 500


@pytest.mark.parametrize("field", ["problem", "conventions", "start", "rate"])
def test_a_replay_of_another_question_is_not_used(field):
    options = {"max_passes": 50, "record": 0, "max_margin": False, "start": (1,) * 5}
    record = for_checker(exactrec.train(*noisy(), **options))
    other = {"start": (0, 9, 0, 0, 0), "rate": 3, "margin": 1}
    changed = for_checker(exactrec.train(*noisy(places=1), **options | other))
    begun = checks.begin(record, Findings(), 50)
    begun.advance(50)
    assert checker.check(record, begun=(record, begun))
    assert not checker.check(record | {field: changed[field]}, begun=(record, begun))


def test_a_replay_that_went_too_far_is_not_used():
    record = for_checker(exactrec.train(*noisy(), max_passes=50))
    begun = checks.begin(record, Findings(), 60)
    begun.advance(60)
    assert checker.check(record, begun=(record, begun))


def test_a_head_start_that_fails_is_dropped(head_starts, monkeypatch):
    true = checks.Replayer.advance

    def failing(replayer, *limits, **named):
        if threading.current_thread() is not threading.main_thread():
            replayer.updates += 1
            raise MemoryError
        true(replayer, *limits, **named)

    monkeypatch.setattr(checks.Replayer, "advance", failing)
    assert exactrec.train(*noisy(), max_passes=500).checked
    assert head_starts == [None]


@pytest.mark.parametrize("replay", [False, True])
@pytest.mark.parametrize(("rate", "false"), [(0.5, "converged"), (0.3, "stalled")])
def test_a_stall_cannot_be_hidden_or_invented(replay, rate, false):
    result = exactrec.train(*HOMEWORK, start=(2, -7), rate=rate, at_zero="correct")
    verdict = exactrec.check(result.to_json() | {"status": false}, replay=replay)
    assert verdict.defect == "wrong-status"


def test_a_kernel_that_skips_patterns_is_caught(monkeypatch):
    true = kernel._next_close

    def skipping(points, classes, rule, memory, first):
        place, lead = true(points, classes, rule, memory, first)
        return (place, lead) if place != 7 else true(points, classes, rule, memory, 8)

    monkeypatch.setattr(compiled, "pays", lambda work: False)
    monkeypatch.setattr(kernel, "_next_close", skipping)
    with pytest.raises(exactrec.CheckError, match="wrong-counts"):
        exactrec.train(*cancelling(2, 30, 2, 2), max_passes=300)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda found: found._replace(scores=[2 * score for score in found.scores]),
        lambda found: found._replace(tie=not found.tie),
        lambda found: found._replace(wrong=False),
    ],
    ids=["score", "tie", "verdict"],
)
def test_a_false_presentation_does_not_reach_the_page(monkeypatch, spoil):
    result, true = exactrec.train(*THREE), Perceptron.present
    monkeypatch.setattr(Perceptron, "present", lambda *given: spoil(true(*given)))
    with pytest.raises(exactrec.CheckError, match="wrong-presentation"):
        str(result)


def test_a_missing_presentation_or_a_false_plane_is_caught(monkeypatch):
    result, true = exactrec.train(*XOR), shown.moments
    with monkeypatch.context() as patch:
        patch.setattr(shown, "moments", lambda rule: list(true(rule))[1:])
        with pytest.raises(exactrec.CheckError, match="out of order"):
            str(result)
    monkeypatch.setattr(Patterns, "plane", lambda patterns, weights: (99, *weights[1:]))
    with pytest.raises(exactrec.CheckError, match="wrong-plane"):
        str(result)


def test_a_long_run_works_where_no_cache_can_be_written():
    """numba finds no folder if it may look only for a notebook's."""
    program = (
        "import sys, exactrec; result = exactrec.train([1000, 1001], [0, 1]); "
        "print(result.status, 'numba' in sys.modules)"
    )
    setting = {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(command, env=os.environ | setting, text=True)
    assert printed.split() == ["converged", "True"]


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
