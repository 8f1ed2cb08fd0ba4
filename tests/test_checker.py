"""The checker accepts what is true, rejects each forgery for its own defect, and never crashes."""

import copy
import json
import pickle
import subprocess
import sys
from dataclasses import asdict, replace
from fractions import Fraction
from numbers import Number
from pathlib import Path
from random import Random

import numpy as np
import pytest
import sympy
from forging import forged
from samples import CERTIFIED, FORGERIES, SAMPLES, genuine
from strategies import HOMEWORK

import exactrec
from exactrec import checker
from exactrec.core.record import for_checker
from exactrec.subjects.separation import method as separation

ODD = [
    None,
    True,
    0,
    -1,
    7,
    10**30,
    0.5,
    "",
    "x",
    "0",
    "-1",
    "1/3",
    "9" * 50,
    [],
    {},
    [[]],
    ["1"],
    {"x": None},
]


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key, (*path, key)
            yield from places(item, (*path, key))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_true_result_is_accepted_and_loads_whole(name, tmp_path):
    genuine(name).save(tmp_path / "result.json")
    assert json.loads((tmp_path / "result.json").read_text()) == genuine(name).to_json()
    loaded = exactrec.load(tmp_path / "result.json")
    assert loaded == genuine(name)
    assert loaded.checked.verified == genuine(name).checked.verified != ()


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_rejected_for_its_defect(forgery):
    name, defect, changes = FORGERIES[forgery]
    verdict = exactrec.check(forged(genuine(name).to_json(), changes))
    assert (verdict.accepted, verdict.defect) == (False, defect), verdict.detail


@pytest.mark.parametrize("name", SAMPLES)
def test_odd_values_anywhere_never_crash_the_checker_or_the_report(name, run):
    random, original = Random(name), genuine(name).to_json()
    statuses = set()
    for _ in range(25):
        record = copy.deepcopy(original)
        holder, key, _ = random.choice(list(places(record)))
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = random.choice(ODD)
        Path("odd.json").write_text(json.dumps(record))
        statuses.add(run("check", "odd.json").status)
        if checker.check(record):
            statuses.add(run("check", "odd.json", "-o", "odd.md").status)
    assert 1 in statuses <= {0, 1, 2}


@pytest.mark.parametrize("name", CERTIFIED)
def test_every_number_of_an_answer_is_checked(name):
    record, tried = genuine(name).to_json(), 0
    for holder, key, path in places(record):
        old = holder[key]
        numeric = type(old) is int or (
            type(old) is str and old.lstrip("-").replace("/", "").isdigit()
        )
        if (
            numeric
            and path[0] in CERTIFIED[name].split()
            and {"separator", "label"}.isdisjoint(path)
        ):
            holder[key] = old + 1 if type(old) is int else str(Fraction(old) + 1)
            assert not checker.check(record), path
            holder[key], tried = old, tried + 1
    assert tried > 3


def numbers_in(value):
    if isinstance(value, dict | tuple):
        return [
            each
            for item in (value.values() if isinstance(value, dict) else value)
            for each in numbers_in(item)
        ]
    return [value] if isinstance(value, Number) and not isinstance(value, int) else []


@pytest.mark.parametrize(
    "name", ["homework", "classes", "feasible", "excluded", "hulls", "tree"]
)
def test_fields_that_are_built_when_read_behave_as_any_other(name):
    fresh, record = SAMPLES[name], genuine(name).to_json()
    assert (
        pickle.loads(pickle.dumps(fresh())).to_json()
        == copy.deepcopy(fresh()).to_json()
        == record
    )
    assert (
        checker.check(record)
        == exactrec.check(fresh())
        == exactrec.check(replace(fresh()))
    )
    numbers = numbers_in(asdict(fresh()))
    assert numbers and all(isinstance(each, sympy.Rational) for each in numbers)


@pytest.mark.parametrize(
    ("name", "defect"), [("homework", "wrong-step"), ("feasible", "wrong-pivot")]
)
def test_changed_steps_are_checked_as_changed(name, defect):
    result = SAMPLES[name]()
    assert exactrec.check(replace(result, steps=result.steps[::-1])).defect == defect


@pytest.mark.parametrize(
    ("key", "defect"),
    [
        ("residual", "wrong-residual"),
        ("substitution", "wrong-substitution"),
        ("system", "wrong-system"),
    ],
)
def test_a_slip_in_steps_that_were_never_spelled_is_rejected(key, defect):
    record = copy.deepcopy(for_checker(SAMPLES["feasible"]()))
    step = record["steps"][0]
    (step[key][-1] if key == "system" else step[key])["coefficients"][-1] += 1
    assert checker.check(record).defect == defect


def test_a_variant_with_a_tie_is_rejected():
    record = exactrec.assign(["a"], seed="x", start=(0, 0), allow_ties=True).to_json()
    record["plan"]["allow_ties"] = False
    assert checker.check(record).defect == "has-tie"


@pytest.mark.parametrize(
    ("answer", "cause"), [((4.4, 1), "bias-last"), ((2, -5.3), "stopped-early")]
)
def test_a_cause_must_pass_through_the_steps(answer, cause):
    bare, shown = (
        exactrec.diagnose(*HOMEWORK, start=(2, -7), answer=answer, steps=each).to_json()
        for each in (None, "9, 9")
    )
    assert cause in bare["causes"]
    assert (
        checker.check(
            shown | {key: bare[key] for key in ("verdict", "causes", "explanations")}
        ).defect
        == "false-cause"
    )


def test_a_students_negative_multipliers_prove_nothing():
    record = genuine("judged").to_json()
    judgement = record["marks"][0]["judgement"]
    first = judgement["key"]["problem"]["relations"][0]
    way = (1 if Fraction(first["bound"]) > 0 else -1) * (
        1 if first["sense"] == ">=" else -1
    )
    signs = [
        str(
            -Fraction(first["terms"].get(x, 0))
            * (1 if Fraction(first["bound"]) > 0 else -1)
        )
        for x in ("x1", "x2", "x3")
    ]
    judgement["answer"] |= {
        "feasible": False,
        "solution": None,
        "multipliers": [str(way), "0", "0", "0", *signs],
    }
    assert checker.check(record).defect == "wrong-judgement"


def test_a_wrong_method_gives_an_error_and_no_answer(run, monkeypatch):
    monkeypatch.setattr(
        separation, "short_weights", lambda tableau: (sympy.S.One, sympy.S.One)
    )
    Path("t.csv").write_text("x,label\n1,a\n2,b\n")
    ran = run("separate", "t.csv", "--json", "-o", "key.md")
    assert (ran.status, ran.out, Path("key.md").exists()) == (1, "", False)
    assert "misplaced-pattern" in ran.err


def test_the_checker_runs_alone_on_the_standard_library(tmp_path):
    package = tmp_path / "exactrec" / "checker"
    package.mkdir(parents=True)
    for source in Path(checker.__file__).parent.glob("*.py"):
        (package / source.name).write_bytes(source.read_bytes())
    records = json.dumps([genuine(name).to_json() for name in SAMPLES])
    script = "import json, sys; from exactrec.checker import check; print(all(map(check, json.load(sys.stdin))))"
    done = subprocess.run(
        [sys.executable, "-S", "-c", script],
        input=records,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == "True", done.stderr


def test_numbers_beyond_pythons_digit_limit(run):
    Path("long.txt").write_text(
        "x0 = 1\n" + "".join(f"x{j + 1} = 1e900 * x{j} / 3\n" for j in range(6))
    )
    assert run("solve", "long.txt", "-o", "long.json", "-o", "long.html").status == 0
    assert "1" + "0" * 5400 in run("solve", "long.txt").out
    assert exactrec.load("long.json").solution["x6"] * 3**6 == 10**5400


@pytest.mark.parametrize("spelled", [False, True])
def test_a_replay_of_many_patterns_misses_no_update(spelled):
    points = np.random.default_rng(0).normal(size=(300, 2)).round(2)
    result = exactrec.train(points, points.sum(axis=1) > 0.305)
    record = result.to_json() if spelled else for_checker(result)
    assert checker.check(record) and result.updates > 20
    for index, step in enumerate(steps := record["steps"]):
        later = steps[:index] + steps[index + 1 :]
        assert (
            index == len(later)
            or checker.check(record | {"steps": later}).defect == "wrong-step"
        )
        moved = [
            *steps[:index],
            step | {"weights": steps[index - 1]["weights"]},
            *steps[index + 1 :],
        ]
        assert checker.check(record | {"steps": moved}).defect == "wrong-step"
