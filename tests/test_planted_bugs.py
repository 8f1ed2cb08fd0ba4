"""A bug is planted at each stage between the input and the page.

Past the reader, none may give a wrong key: the command must fail and write nothing.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from strategies import EXAMPLES
from sympy import Rational

import exactrec
from exactrec.core import compiled, record
from exactrec.documents.notation import Notation
from exactrec.exact.matrix import Matrix
from exactrec.files.cells import NumberReader
from exactrec.subjects.lms import method as lms_method
from exactrec.subjects.perceptron import kernel, short_run
from exactrec.subjects.perceptron.rule import Perceptron
from exactrec.subjects.separation import method as separation

HOMEWORK = ["train", EXAMPLES / "homework.csv", "--start=2,-7"]


@pytest.fixture
def plant(monkeypatch):
    """Pass what a function returns through a bug."""

    def planted(owner, name, bug):
        sound = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: bug(sound(*a, **k)))

    return planted


@pytest.fixture
def no_key(run):
    def refused(*words):
        ran = run(*words, "-o", "key.md")
        assert (ran.status, ran.out, Path("key.md").exists()) == (1, "", False)
        assert "the checker rejected" in ran.err
        return ran.err

    return refused


def test_reading_shows_in_the_problem_that_the_key_repeats(plant, run):
    """No checker sees the file, so a key is the right one for the table it prints."""

    def doubled(read):
        table, style = read
        return Matrix(table.numerators * 2, table.denominators), style

    plant(NumberReader, "finish", doubled)
    shown = run(*HOMEWORK, "--json").json
    assert shown["problem"]["points"][0] == ["12/5"]
    assert "2.4" in run(*HOMEWORK).out.partition("Conventions")[0]
    points = [Rational(x) for (x,) in shown["problem"]["points"]]
    labels = shown["problem"]["labels"]
    right = exactrec.train(points, labels, start=(2, -7)).to_json()
    assert shown["weights"] == right["weights"] != ["1", "21/10"]


def test_the_table_object(plant, no_key):
    plant(Matrix, "scaled_row", lambda row: (row[0][::-1], row[1]))
    no_key(*HOMEWORK)


def test_the_textbook_rule(plant, no_key):
    plant(Perceptron, "signs", lambda signs: [2 * sign for sign in signs])
    no_key(*HOMEWORK)


def test_a_search_in_floats(plant, no_key):
    plant(separation, "short_weights", lambda weights: tuple(-w for w in weights))
    assert "misplaced-pattern" in no_key("separate", EXAMPLES / "heights.csv")


def test_the_record_of_a_step(plant, no_key):
    plant(short_run, "as_weights", lambda weights: weights[::-1])
    no_key(*HOMEWORK)


def test_the_record_of_a_step_of_another_subject(plant, no_key):
    plant(lms_method, "LmsStep", lambda step: replace(step, errors=step.outputs))
    assert "wrong-step" in no_key("lms", EXAMPLES / "homework.csv")


def test_the_kernel_of_a_long_run(monkeypatch, run, no_key):
    """Late in the run, the kernel takes one wrong pattern to be right."""
    Path("t.csv").write_text("x,label\n100,a\n101,b\n")
    sound, calls = kernel._add, iter(range(10**9))

    def forgetful(weights, factor, *rest):
        return sound(weights, 0 if next(calls) == 5_000 else factor, *rest)

    assert run("train", "t.csv", "--json").json["updates"] > 20_000
    monkeypatch.setattr(compiled, "pays", lambda work: False)
    monkeypatch.setattr(kernel, "_add", forgetful)
    no_key("train", "t.csv")


def test_the_copy_for_the_checker(plant, no_key):
    plant(record, "Fraction", abs)
    no_key(*HOMEWORK)


def test_the_scores_that_a_key_derives(monkeypatch, no_key):
    """Doubled scores keep their signs, so the run itself stays right."""
    sound = Perceptron.score
    monkeypatch.setattr(Perceptron, "score", lambda *given: 2 * sound(*given))
    assert "printed number" in no_key(*HOMEWORK)


def test_the_writing_of_a_number(monkeypatch, no_key):
    sound = Notation.number
    monkeypatch.setattr(Notation, "number", lambda self, value: sound(self, abs(value)))
    assert "printed equation" in no_key(*HOMEWORK)


def test_the_spelling_of_a_saved_number_is_found_when_it_is_read(plant, run):
    plant(record, "spell", lambda text: text.replace("21/10", "12/10"))
    run(*HOMEWORK, "-o", "key.json")
    assert run("check", "key.json", "-o", "key.md").status == 1
    assert not Path("key.md").exists()


@pytest.mark.parametrize("field", ["weights", "passes", "updates"])
def test_an_edit_of_a_long_run_that_still_separates(field):
    saved = exactrec.train([100, 101], ["a", "b"]).to_json()
    assert saved["updates"] > 20_000 > len(saved["steps"])
    if field == "weights":
        saved["weights"] = [str(2 * Rational(weight)) for weight in saved["weights"]]
    else:
        saved[field] += 1
    assert not exactrec.check(saved)


def test_an_edit_of_a_verdict_and_of_the_steps_that_give_it(run):
    saved = exactrec.verify("independence-gives-linearity").to_json()
    claim = saved["claims"][0]
    assert claim["verdict"] == "refuted"
    claim["verdict"] = "proved"
    for step in claim["steps"]:
        step["role"] = "proof" if step["role"] == "counterexample" else step["role"]
    Path("edited.json").write_text(json.dumps(saved))
    ran = run("check", "edited.json", "--json")
    assert (ran.status, json.loads(ran.out)["defect"]) == (1, "wrong-verdict")


def test_only_an_option_skips_the_replay_and_the_answer_says_so(run):
    Path("t.csv").write_text("x,label\n100,a\n101,b\n")
    assert "did not verify" not in run("train", "t.csv").out
    assert "did not verify" in run("train", "t.csv", "--no-replay").out
    assert run("train", "t.csv", "--no-replay", "--json").json["replayed"] is False
