"""Answers as students type and paste them, and what they earn."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest
from oracles import plain_loop
from showing import as_text
from strategies import HOMEWORK

import exactrec
from exactrec.documents.document import Figure, plain
from exactrec.documents.view import View
from exactrec.documents.writers import files_of
from exactrec.subjects.elimination.answers import read_system_answer
from exactrec.subjects.perceptron.lesson import LESSON

read_weights, read_steps = LESSON.read_answer, LESSON.read_steps

CLASS = [f"s{number}" for number in range(12)]
PLANE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
THREE = [(0, 0), (1, 1), (-1, 1), (2, 1)], ["2", "1", "3", "1"]


def key_of(problem, **options):
    return exactrec.train(*problem, **options)


def vector(text):
    return tuple(map(Fraction, text.split()))


@pytest.fixture(scope="module")
def homework():
    return key_of(HOMEWORK, start=(2, -7))


@pytest.fixture(scope="module")
def week():
    return exactrec.assign(CLASS, seed="autumn")


@pytest.fixture(scope="module")
def systems():
    return exactrec.assign(CLASS, seed="x", problem="system")


def marks(week, answer, **rubric):
    answers = {variant.student: answer(variant) for variant in week.variants}
    return exactrec.mark(week, answers, **rubric).marks


def path(variant):
    return [step.weights for step in variant.key.steps]


@pytest.mark.parametrize(
    "text",
    [
        "１；２，１",
        "1 2,1",
        "'1, 2.1.",
        "w = (1, 21/10)ᵀ",
        "[0.99999994 2.1000004 ]",
        "[1.0, 2.0999999046325684]",
        "array([1.       , 2.0999997], dtype=float32)",
        "[np.float32(1.0), np.float32(2.1000001)]",
        "[[1. ]\n [2.1]]",
        "tensor([1.0000, 2.1000], device='cuda:0', grad_fn=<AddBackward0>)",
        "(Fraction(1, 1), Fraction(21, 10))",
        "w =\n\n    1.0000\n    2.1000\n",
        "ans =\n   1.0e+02 *\n\n    0.0100    0.0210",
        "[1] 1.0 2.1",
        "coef_ = [[2.1]], intercept_ = [1.]",
        '{"w1": 2.1, "w0": 1}',
        "w1 = 2.1, w0 = 1",
        "w₁=2,1; w₀=1",
        "W2 = 2.1 W1 = 1",
        "w[1] = 2.1, w[0] = 1",
        "w = 2,1, b = 1",
        "w0 = 1, w1 = 21/10 = 2.1",
        "(w0, w1) = (1, 2.1)",
        "w = (w1, w0) = (2.1, 1)",
        "w, b = 2.1, 1",
        "w1 w0\n2.1 1",
        "<p>(1,&nbsp;2.1)</p>",
        '<p dir="ltr">w<sub>1</sub> = 2.1<br>w<sub>0</sub> = 1</p>',
        r"$\mathbf{w}^{(17)} = \left(1,\ \dfrac{21}{10}\right)^\top$",
        r"\[ \boxed{w = \begin{pmatrix} 1 \\ 2{,}1 \end{pmatrix}} \]",
        "From (2, -7) at rate 1, I got (1, 2.1) after 17 updates.",
        "The final weights are 1 and 2.1, 8 passes",
        "The weight is 2.1 and the bias is 1.",
        "Ответ — 1; 2,1",
        "вес 2,1, смещение 1",
        "重みは2.1、バイアスは1です。",
        "答えは（１、２．１）です",
        "part 1: 1; part 2: 2.1; part 3: 17",
        "part 1: 1; part 2: 2,1; part 3: ",
        "1,2.1,17",
        r"1,2\,1,17",
        "w0≈1, w1 ≈ 2.1",
        "<1, 2.1>",
        "2.1 (weight), 1 (bias)",
        "slope 2.1, intercept 1",
        "w0 — 1; w1 — 2,1",
        "1, 2⅒",
        "1. 1\n2. 2.1",
        "g(x) = 2.1x + 1",
        "a1=2.1, a0=1",
    ],
)
def test_an_answer_is_read_however_it_is_written(homework, text):
    assert read_weights(text, homework) == vector("1 2.1")


@pytest.mark.parametrize(
    "text",
    [
        "no idea",
        "(1, 2.1) or (1, 2.2)",
        "w0 = 1, w1 = 2.1 or 2.2",
        "w0 = 1, w1 = 2.1, w1 = 3",
        "w = (1, 2.1): w0 = 2.1, w1 = 1",
        "w0 = 1, w2 = 2.1",
        "w1 = 2.1",
        "-(1, 2.1)",
        "(1, 2.1)/10",
        "1, 2.1e",
        "1, 2²",
        "1, 2.1.3",
        "1, 2.1, 3",
        "1,200 3",
        "Answer - 1, 2.1",
        "2.1 (x), 1 (bias)",
        "part 1: 1; part 2: ; part 3: 17",
        "- 1\n- 2.1",
        "1, 2.1 (bias)",
        "g(x) = 1 + 2.1x + 3x",
        "g(x) = 1 + 2.1x*x",
    ],
)
def test_a_doubtful_answer_is_refused(homework, text):
    with pytest.raises(exactrec.InputError):
        read_weights(text, homework)


@pytest.mark.parametrize(
    "text",
    ["w=(2,0), b=4", "b = 4, w2 = 0, w1 = 2", "w2=0, w0=4, w1=2", "(w, b) = (2, 0, 4)"],
)
def test_a_named_bias_goes_to_its_place(text):
    assert read_weights(text, key_of(PLANE)) == (4, 2, 0)
    assert read_weights(text, key_of(PLANE, bias="last")) == (2, 0, 4)


@pytest.mark.parametrize(
    "text",
    [
        "3, -5.8; 2, -5.3",
        "(3; -5,8) -> (2; -5,3)",
        "3; -5,8\n2; -5,3",
        "1. (3, -5.8)\n2. (2, -5.3)",
        "1) 3, -5.8 2) 2, -5.3",
        "1: 3 -5.8; 2: 2 -5.3",
        "(1) 3, -5.8\n(2) 2, -5.3",
        "① 3, -5.8 ② 2, -5.3",
        "- (3, -5.8)\n- (2, -5.3)",
        "Step 1: w0 = 3, w1 = -5.8\nStep 2: w1 = -5.3, w0 = 2",
        "Шаг 1. 3; -5,8\nШаг 2. 2; -5,3",
        "w(1) = (3, -5.8), w(2) = (2, -5.3)",
        "w0 = 2 + 1 = 3, w1 = -7 + 1.2 = -5.8; w0 = 2, w1 = -5.3",
        "x = (1, 1.2): (2, -7) + (1, 1.2) = (3, -5.8)\n(3,-5.8) - (1,-.5) = (2,-5.3)",
        "<ol><li>3, -5.8</li><li>2, -5.3</li></ol>",
        "[[ 3.        -5.8      ]\n [ 2.        -5.2999997]]",
        "[3 -5.8; 2 -5.3]",
        "(3, -5.8) - first\n(2, -5.3) - second",
        "- 3, -5.8\n- 2, -5.3",
        "1\t3\t-5.8\n2\t2\t-5,3",
        "1,3,-5.8\n2,2,-5.3",
    ],
)
def test_steps_are_read_however_they_are_listed(homework, text):
    assert read_steps(text, homework) == (vector("3 -5.8"), vector("2 -5.3"))


def test_a_bias_that_counts_upwards_is_no_row_number(homework):
    assert read_steps("1, 5,8\n2, 4,7", homework) == (vector("1 5.8"), vector("2 4.7"))


@pytest.mark.parametrize(
    "text", ["- 0.7\n- -2.5", "0.7, -2½", "g(x) = 0.7 - 2.5x", "w0 — 0,7; w1 — -2,5"]
)
def test_a_dash_is_a_minus_only_where_it_is_meant_so(homework, text):
    assert read_weights(text, homework) == vector("0.7 -2.5")


def test_a_score_is_not_the_weights_if_the_bias_input_is_not_one():
    with pytest.raises(exactrec.InputError):
        read_weights("g(x) = 1 + 2.1x", key_of(HOMEWORK, bias_input=-1))


def test_the_key_settles_a_count_of_updates_or_a_decimal_comma(homework):
    for right in (vector("-1 -3"), vector("-1 -3.6")):
        assert read_weights("-1,-3,6", replace(homework, weights=right)) == right
    with pytest.raises(exactrec.InputError, match="count of updates"):
        read_weights("-1,-3,6", homework)


def test_steps_are_marked_where_the_answer_is_only_words(week):
    for mark in marks(week, lambda v: {"answer": "see photo", "steps": path(v)}):
        assert (mark.score, "the steps were marked" in mark.detail) == (1, True)
    doubtful = marks(week, lambda v: {"answer": "1, 2, 3, 4", "steps": path(v)})
    assert {mark.reason for mark in doubtful} == {"unreadable"}


def test_a_sum_of_lines_is_read_as_multipliers(systems):
    def summed(variant, spoilt=0):
        lines = enumerate(variant.multipliers or (), 1)
        terms = [f"{m + spoilt * line}*({line})" for line, m in lines if m]
        return "Infeasible: " + " + ".join(terms) if terms else ""

    assert {mark.score for mark in marks(systems, summed)} == {1, None}
    assert {mark.score for mark in marks(systems, lambda v: summed(v, 1))} == {0, None}


# In each format: the answer's box, and a table.
PARTS = {
    "md": (r"(?m)(?:^>.*\n)+", r"(?m)(?:^\|.*\n)+"),
    "tex": (r"(?s)begin\{answer\}.*?\\end\{answer\}", r"(?s)\\endfoot.*?\\end\{long"),
    "html": (r'(?s)<div class="answer">.*?</div>', r"(?s)<table.*?</table>"),
    "txt": (r"(?s)┌.*?┘", r"(?m)^  ─.*\n(?:.+\n)+"),
}


def pasted(key, lang):
    """The box and the tables of a key in each format, without drawing its figures."""
    whole = key.document(View(lang=lang))
    blocks = [block for block in whole.blocks if not isinstance(block, Figure)]
    jobs = [(replace(whole, blocks=blocks), Path(f"key.{form}")) for form in PARTS]
    texts = {
        path.suffix[1:]: b"".join(
            content for _, content in files_of([(made, path)])
        ).decode()
        for made, path in jobs[:3]
    }
    texts["txt"] = as_text(key, lang=lang, updates_only=True)  # so that no cell wraps
    for form, text in texts.items():
        box, table = PARTS[form]
        yield form, re.search(box, text)[0], re.findall(table, text)


@pytest.mark.parametrize("lang", ["en", "ja", "ru"])
@pytest.mark.parametrize(
    ("problem", "options"),
    [
        (HOMEWORK, {"start": (2, -7)}),
        (PLANE, {"bias": "last", "rate": "1/3"}),
        (([(1, 2), (2, -1), (1, 1)], [1, -1, -1]), {"bias": "none"}),
        (PLANE, {"schedule": "batch", "bias_input": -1}),
        (THREE, {"multiclass": "top-rival", "bias": "last"}),
    ],
    ids=["first", "last", "none", "batch", "classes"],
)
def test_the_keys_own_answer_and_steps_are_read(problem, options, lang):
    key = key_of(problem, **options)
    for form, box, tables in pasted(key, lang):
        assert read_weights(box, key) == key.weights, form
        assert read_steps(tables[1], key) == tuple(s.weights for s in key.steps), form


def test_float32_earns_what_exact_work_does(week):
    def in_float32(variant):
        points = [[float(x) for x in point] for point in variant.points]
        labels = list(map(int, variant.labels))
        start = list(map(float, variant.start))
        steps = plain_loop(
            points, labels, start=start, number=np.float32, max_passes=99
        )[0]
        return {"answer": str(np.array(steps[-1])), "steps": str(np.array(steps))}

    assert any("9999" in in_float32(variant)["answer"] for variant in week.variants)
    assert {mark.score for mark in marks(week, in_float32, work=0.5)} == {1}


def test_a_short_or_possible_number_is_not_noise(homework):
    assert read_weights("1, 2.10001", homework) == vector("1 2.10001")
    fine = key_of((["0.000001", "-0.000001"], [1, -1]))
    assert fine.weights == vector("0 0.000002")
    assert read_weights("0, 0.000003", fine) == vector("0 0.000003")


@pytest.mark.parametrize("steps", ["See photo", "see IMG_2041.jpg", "pages 1, 2, 3"])
def test_unread_steps_do_not_void_a_right_answer(week, steps):
    for mark in marks(week, lambda v: {"answer": v.weights, "steps": steps}):
        assert (mark.score, "marked without them" in mark.detail) == (1, True)


def test_unread_steps_that_might_earn_more_are_flagged(week):
    found = marks(week, lambda v: {"answer": "77, 5", "steps": "1, 2; 3, 4, 5"})
    assert {mark.reason for mark in found} == {"unreadable"}


def test_copying_the_first_pattern_earns_one_update_at_most():
    week = exactrec.assign([f"s{number}" for number in range(120)], seed="autumn")

    def copied(variant):
        sign = int(variant.key.problem.signs[0])
        return sign, sign * variant.points[0][0]

    found = marks(week, copied)
    assert any(mark.reason == "explained" for mark in found)
    for mark, variant in zip(found, week.variants, strict=True):
        assert mark.score <= Fraction(1, variant.updates)


def test_right_steps_keep_their_credit_when_the_answer_is_miscopied(week):
    def miscopied(variant):
        return {
            "answer": (variant.weights[0], -variant.weights[1]),
            "steps": path(variant),
        }

    for mark in marks(week, miscopied):
        assert (mark.score, mark.reason) == (1, "follow-through")
        assert "not copied rightly" in " ".join(str(mark.diagnosis).split())
    unrelated = marks(week, lambda v: {"answer": (77, 55), "steps": path(v)})
    assert max(mark.score for mark in unrelated) < 1


@pytest.mark.parametrize("bias", ["first", "last"])
def test_a_bias_that_was_never_updated_is_named(bias):
    points, signs = [3, 2, -1, -2], [1, 1, -1, -1]
    order = slice(None, None, 1 if bias == "first" else -1)
    for constant in (0, 1):
        weight, steps = -9, []
        for x, y in list(zip(points, signs, strict=True)) * 9:
            if y * (constant + weight * x) <= 0:
                weight += y * x
                steps.append((constant, weight)[order])
        rule = {"start": (constant, -9)[order], "bias": bias}
        assert (
            "bias-frozen"
            in exactrec.diagnose(points, signs, steps=steps, **rule).causes
        )
        early = exactrec.diagnose(points, signs, steps=steps[:3], **rule)
        assert "bias-frozen+stopped-early" in early.causes


@pytest.mark.parametrize(
    "text",
    [
        "x3 = 1/2, x1 = 2, x2 = 0",
        "Feasible: X₁=2; X₂=0; X₃=0,5",
        "(x2, x1, x3) = (0, 2, 0.5)",
        "x0 = 2, x1 = 0, x2 = 0.5",
        "<p>x = [2.  0.  0.5]</p>",
        r"\(x_1 = 2,\; x_{2} = 0,\; x_3 = \frac12\)",
        "After 3 substitutions all lines hold at (2, 0, 0.5).",
        "Система совместна, х1 = 2, х2 = 0, х3 = 0,5",
        "part 1: 1; part 2: 3; part 3: 2; part 4: 0; part 5: 0,5",
    ],
)
def test_a_solution_is_read_however_it_is_written(systems, text):
    answer = read_system_answer(text, systems.variants[0].key.problem)
    assert (answer.feasible, answer.solution) == (True, vector("2 0 1/2"))


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("x1 = 2, x2 = x3 = 0", "solution", (2, 0, 0)),
        ("The system has no solution.", "feasible", False),
        ("It is not feasible: lines 1, 2 and 7 conflict", "lines", (1, 2, 7)),
        ("Lines (1), (2), (7) give 0 >= 1", "lines", (1, 2, 7)),
        ("∅ (1, 2, 7)", "lines", (1, 2, 7)),
        ("infeasible: 0 0 0 0 1 2 3, so 0 ≥ 1", "multipliers", (0, 0, 0, 0, 1, 2, 3)),
        ("λ2=0, λ1=0, λ4=0, λ3=0", "multipliers", (0,) * 7),
    ],
)
def test_other_answers_to_a_system_are_read(systems, text, field, value):
    problem = systems.variants[0].key.problem
    assert getattr(read_system_answer(text, problem), field) == value


@pytest.mark.parametrize(
    "text",
    ["x1 = 2, x2 = 0", "x1=2, x2=0, x3=1, x1=3", "(2, 0, 1) or (1, 1, 1)", "lines 1-3"],
)
def test_a_doubtful_answer_to_a_system_is_refused(systems, text):
    with pytest.raises(exactrec.InputError):
        read_system_answer(text, systems.variants[0].key.problem)


@pytest.mark.parametrize("lang", ["en", "ja", "ru"])
def test_the_keys_own_answer_to_a_system_is_right(systems, lang):
    for variant in {v.status: v for v in systems.variants}.values():
        for form, box, _ in pasted(variant.key, lang):
            found = exactrec.mark(systems, {variant.student: box}).marks
            assert [m.score for m in found if m.student == variant.student] == [1], form


def test_float32_answers_to_a_system_are_right(systems):
    def in_float32(variant):
        if variant.solution:
            values = np.array(list(variant.solution.values()), dtype=np.float32)
            return str(values - np.float32(3e-7))
        return f"infeasible {np.array(variant.multipliers, dtype=np.float32) / 7}"

    assert {mark.score for mark in marks(systems, in_float32)} == {1}


def test_another_students_key_is_told_to_the_instructor_alone(tmp_path):
    made = exactrec.assign(["ann", "bob"], seed="x", output=tmp_path, format="md")
    answers = dict.fromkeys(["ann", "bob"], made.variants[1].weights)
    found = exactrec.mark(tmp_path, answers).marks
    assert [(mark.score, mark.other_key) for mark in found] == [(0, "bob"), (1, None)]
    assert "equals the key of bob" in (tmp_path / "gradebook.csv").read_text("utf-8")
    assert "bob" not in (tmp_path / "feedback/ann.txt").read_text("utf-8")


def test_another_students_solution_is_noted(systems):
    owner = next(variant for variant in systems.variants if variant.solution)
    wrong = [m for m in marks(systems, lambda v: owner.solution) if not m.score]
    assert {mark.other_key for mark in wrong} == {owner.student}


@pytest.mark.parametrize("lang", ["en", "ja", "ru"])
def test_the_form_on_a_sheet_can_be_filled_in_and_read(homework, systems, lang):
    def filled(key, *values):
        sheet = key.document(View(lang=lang), sheet=True)
        form = "".join(re.findall(r"\w\d = …,? ?", plain(sheet.blocks[-2].text)))
        return form.replace("…", "{}").format(*values)

    assert read_weights(filled(homework, 1, 2.1), homework) == homework.weights
    key = systems.variants[0].key
    assert read_system_answer(filled(key, 2, 0, 1), key.problem).solution == (2, 0, 1)


def test_two_faults_are_found_in_a_table_of_150_rows():
    """Its limit of passes allows long runs, but the runs that are made are short."""
    random = Random(1)
    labels = [random.choice((1, -1)) for _ in range(150)]
    points = [[random.randint(1, 30) + 20 * y for _ in range(4)] for y in labels]
    start = [-30, -200, 10, -20, 30]
    theirs = exactrec.train(points, labels, start=start, rate=2, bias="last")
    found = exactrec.diagnose(points, labels, start=start, answer=theirs.weights)
    assert found.pass_limit * 150 * 5 > 100_000
    assert "bias-last+doubled-step" in found.causes
