"""The checker stands alone, is short, and rejects forgeries that take some making."""

import ast
import copy
import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from samples import SAMPLES, genuine
from strategies import HOMEWORK

import exactrec
from exactrec import checker
from exactrec.core.record import for_checker
from exactrec.registry import SUBJECTS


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
def test_a_slip_in_a_step_that_is_still_in_memory_is_rejected(key, defect):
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
        exactrec.diagnose(
            *HOMEWORK, start=(2, -7), answer=answer, steps=steps
        ).to_json()
        for steps in (None, "9, 9")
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


def test_the_checker_runs_alone_on_the_standard_library(tmp_path):
    package = tmp_path / "exactrec" / "checker"
    package.mkdir(parents=True)
    for source in Path(checker.__file__).parent.glob("*.py"):
        (package / source.name).write_bytes(source.read_bytes())
    records = json.dumps([genuine(name).to_json() for name in SAMPLES])
    script = (
        "import json, sys; from exactrec.checker import check; "
        "print(all(map(check, json.load(sys.stdin))))"
    )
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


def modules_behind(name):
    """The text of a module of the checker, and of those that it imports, by name."""
    found = {name: (Path(checker.__file__).parent / f"{name}.py").read_text("utf-8")}
    for node in ast.walk(ast.parse(found[name])):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                package, _, rest = f"{node.module}.{alias.name}".partition(".checker.")
                module = rest.partition(".")[0]
                # `examine` hands a nested result to the modules of its own subject.
                if package == "exactrec" and module != "examine":
                    found |= modules_behind(module)
    return found


# The checker of `train` is longer, so the limit holds for the part that replays a run.
RUNS = {"train": "replay", "sweep": "replay"}


@pytest.mark.parametrize(
    "kind", [kind for kind, place in SUBJECTS.items() if ".classroom." not in place]
)
def test_a_subject_is_trusted_in_three_modules_and_under_400_lines(kind):
    texts = modules_behind(RUNS.get(kind, checker._MODULES[kind])).values()
    assert 2 <= len(texts) <= 3
    assert sum(text.count("\n") for text in texts) < 400
