"""Variants, diagnosis, marking and the LMS files."""

import csv
import json
import re
import zipfile
from fractions import Fraction
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import plain_loop, z3_solves
from strategies import HOMEWORK, fractional, small, trainings

import exactrec
from exactrec import checker, parallel

CLASS = [f"s{number}" for number in range(12)]


@pytest.fixture(scope="module")
def week():
    return exactrec.assign(CLASS, seed="autumn")


def problem(variant):
    return [list(map(Fraction, point)) for point in variant.points], list(
        map(int, variant.labels)
    )


def solved(variant, **changes):
    """A student's steps, by a program of their own."""
    return plain_loop(
        *problem(variant), **{"start": variant.start, "max_passes": 500} | changes
    )[0]


def test_variants_are_fair_and_different(week):
    assert len({one.weights for one in week.variants}) == len(CLASS)
    for one in week.variants:
        runs = [solved(one, at_zero=rule) for rule in ("mistake", "correct")]
        assert runs[0] == runs[1]
        assert 8 <= len(runs[0]) == len(solved(one, number=float)) <= 10
        assert runs[0][-1] == one.weights
        assert all(
            10 % w.denominator == 0 and abs(w) < 100 for step in runs[0] for w in step
        )


@pytest.mark.parametrize(
    "settings",
    [
        {"bias": "last", "update": "error", "rate": 0.5, "features": 2},
        {"schedule": "batch"},
        {"schedule": "restart", "bias": "none"},
        {"multiclass": "violators"},
        {"start": (0, 0), "allow_ties": True, "updates": "4-6"},
        {"margin": 1, "max_passes": 2},
    ],
    ids=str,
)
def test_variants_under_other_conventions_mark_their_own_keys_right(settings):
    made = exactrec.assign(CLASS[:3], seed="x", **settings)
    answers = {
        v.student: {
            "weights": v.weights,
            "steps": [step.weights for step in v.key.steps],
        }
        for v in made.variants
    }
    assert [one.score for one in exactrec.mark(made, answers, work=0.5).marks] == [
        1,
        1,
        1,
    ]


def test_systems_are_a_mix():
    made = exactrec.assign(CLASS, seed="x", problem="system")
    assert [v.status == "feasible" for v in made.variants] == [
        z3_solves(v.key.problem.relations) for v in made.variants
    ]
    assert {one.status for one in made.variants} == {"feasible", "infeasible"}


def test_variants_are_the_same_on_several_cores(week, monkeypatch):
    monkeypatch.setattr(parallel, "_TRIAL", 0)
    monkeypatch.setattr(parallel, "_WORTHWHILE", 0)
    assert exactrec.assign(CLASS, seed="autumn", jobs=2) == week


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start": (0, 0)}, "exact tie"),
        ({"rate": "1/3"}, "hand work"),
        ({"max_passes": 1, "updates": "20-30"}, "cannot be met"),
        (
            {"problem": "system", "relations": 1, "outcome": "infeasible"},
            "cannot be met",
        ),
        (
            {"patterns": 2, "places": 0, "start": (1, 1), "updates": 1},
            "different answers",
        ),
    ],
)
def test_impossible_demands_are_refused(settings, cause):
    with pytest.raises(exactrec.InputError, match=cause):
        exactrec.assign(CLASS, seed="x", **settings)


def test_a_seed_keeps_its_variants_from_release_to_release():
    for name in ("assignment.json", "assignment-systems.json"):
        stored = exactrec.load(Path(__file__).parent / "format-1" / name)
        students = [variant.student for variant in stored.variants]
        again = exactrec.assign(students, seed=stored.seed, **stored.plan.settings())
        answer = stored.exercise.answer
        assert [answer(v.key) for v in again.variants] == [
            answer(v.key) for v in stored.variants
        ]


def test_settings_that_are_left_out_come_from_the_folder(tmp_path):
    where = {"seed": "x", "output": tmp_path, "format": "md"}
    first = exactrec.assign(["a"], rate=0.5, bias="last", updates="5-7", **where)
    second = exactrec.assign(["a", "b"], **where)
    assert (second.plan, second.variants[0]) == (first.plan, first.variants[0])
    with pytest.raises(exactrec.InputError, match=r"--updates: .* has 5-7, not 6-7"):
        exactrec.assign(["a"], updates="6-7", **where)


def test_another_problems_flag_is_refused_but_not_its_course_key(run):
    Path("roster.csv").write_text("student\na\n")
    Path("course.toml").write_text('bias = "last"\nupdates = "5-6"\n')
    system = ["assign", "roster.csv", "--seed", "x", "--problem", "system"]
    assert run(*system, "--course", "course.toml").status == 0
    assert run(*system, "--bias", "last").status == 2
    with pytest.raises(exactrec.InputError, match="--rule goes with --problem system"):
        exactrec.assign(["a"], seed="x", rule="first")


def test_each_key_of_a_folder_is_checked_once(tmp_path, monkeypatch):
    kinds, check = [], checker.check

    def counted(record, **options):
        kinds.append(record["kind"])
        return check(record, **options)

    monkeypatch.setattr(checker, "check", counted)
    exactrec.assign(["a", "b"], seed="x", output=tmp_path, format="md")
    assert kinds == ["assign"]


def test_a_folder_is_frozen(run):
    def assign(students, *more):
        Path("roster.csv").write_text(
            "Class list\n\nE-mail;Name\n" + "".join(f"{one};N\n" for one in students)
        )
        return run(
            "assign",
            "roster.csv",
            "-o",
            "week",
            "--format",
            "md",
            "--json",
            "--seed",
            "tangerine",
            *more,
        )

    names = ["../../x", "山田", "Иван", "CON", "a/b", "a_b"]
    before = assign(names).json["variants"]
    assert assign(["late", *names[:0:-1]]).json["variants"][1:] == before[:0:-1]
    assert assign(names).json["variants"] == before
    frozen = Path("week/assignment.json").read_bytes()
    assert [
        assign(names, *more).status
        for more in (["--rate", "2"], ["--seed", "b"], ["--problem", "system"])
    ] == [2] * 3
    assert Path("week/assignment.json").read_bytes() == frozen
    assert sorted(path.name for path in Path().iterdir()) == ["roster.csv", "week"]
    assert (
        len(list(Path("week/sheets").iterdir()))
        == len(list(Path("week/keys").iterdir()))
        == 7
    )
    assert not re.search(
        "tangerine|Converged|wrong\\*", Path("week/sheets.md").read_text()
    )


def test_a_forged_folder_cannot_write_outside_itself(tmp_path):
    exactrec.assign(["a"], seed="x", output=tmp_path, format="md")
    frozen = tmp_path / "assignment.json"
    frozen.write_text(frozen.read_text().replace('"file": "a"', '"file": "../a"'))
    with pytest.raises(exactrec.InputError, match="not a plain file name"):
        exactrec.mark(tmp_path, {"a": "1, 1"})


def test_a_folder_of_other_files_is_not_overwritten(tmp_path):
    (tmp_path / "keys.pdf").write_text("mine")
    with pytest.raises(exactrec.InputError, match="would be overwritten"):
        exactrec.assign(["a"], seed="x", output=tmp_path)


def test_the_lms_files(tmp_path):
    made = exactrec.assign(
        CLASS[:4],
        seed="x",
        output=tmp_path,
        format="md",
        title="<b> & {1:NM:=1}",
        labels="{a},[gap1]",
    )
    wanted = [[*one.weights, one.updates] for one in made.variants]
    texts = [
        one.text
        for one in ElementTree.parse(tmp_path / "moodle.xml").findall(
            "*[@type='cloze']/questiontext/text"
        )
    ]
    gaps = [
        re.findall(r"\{1:NUMERICAL:=(-?[0-9.]+):0\.0000001~%0%([0-9.]+):0\}", text)
        for text in texts
    ]
    assert [[Fraction(answer) for answer, _ in one] for one in gaps] == wanted
    assert all(len(answer) < len(decoy) for one in gaps for answer, decoy in one)
    assert [text.count("{") for text in texts] == [3] * 4

    package = zipfile.ZipFile(tmp_path / "canvas.zip")
    resource = ElementTree.fromstring(package.read("imsmanifest.xml")).find(
        ".//{*}resource"
    )
    items = ElementTree.fromstring(package.read(resource.get("href"))).findall(
        ".//{*}item"
    )
    for item, values in zip(items, wanted, strict=True):
        assert (
            item.find("{*}presentation/{*}material/{*}mattext").text.count("[gap1]")
            == 1
        )
        for blank, value in zip(
            item.findall(".//{*}render_choice"), values, strict=True
        ):
            typed = [
                one.text.replace(",", ".").replace("−", "-")
                for one in blank.findall(".//{*}mattext")
            ]
            assert set(map(Fraction, typed)) == {Fraction(value)}


def diagnosed(variant, answer=None, steps=None):
    return exactrec.diagnose(
        *problem(variant), start=variant.start, answer=answer, steps=steps
    )


def test_the_homework_with_the_bias_read_last():
    found = exactrec.diagnose(*HOMEWORK, start=(2, -7), answer="(4.4, 1)")
    assert (found.verdict, found.causes, found.divergence, found.separates) == (
        "explained",
        ("bias-last",),
        1,
        False,
    )


@pytest.mark.parametrize(
    ("answer", "verdict", "separates"),
    [
        ((1, 2.0999999999999996), "correct", True),
        ((1, 2.1001), "unexplained", True),
        ((10, 21), "unexplained", True),
    ],
)
def test_float_noise_is_accepted_and_separating_is_not_following(
    answer, verdict, separates
):
    found = exactrec.diagnose(*HOMEWORK, start=(2, -7), answer=answer)
    assert (found.verdict, found.separates, found.followed_rule) == (
        verdict,
        separates,
        verdict == "correct",
    )


PLANTED = {
    "bias-last": lambda v: solved(v, bias="last")[-1:],
    "bias-negated": lambda v: solved(v, bias_input=-1)[-1:],
    "doubled-step": lambda v: solved(v, rate=2)[-1:],
    "batch": lambda v: solved(v, schedule="batch")[-1:],
    "restart": lambda v: solved(v, schedule="restart")[-1:],
    "zero-start": lambda v: solved(v, start=(0, 0))[-1:],
    "flipped-sign": lambda v: [tuple(-w for w in v.weights)],
    "flipped-class": lambda v: plain_loop(
        problem(v)[0], [-y for y in problem(v)[1]], start=v.start, max_passes=500
    )[0][-1:],
    "flipped-update": lambda v: solved(v, rate=-1, max_passes=2)[-1:],
    "stopped-early": lambda v: solved(v)[4:5],
    "bias-last+doubled-step": lambda v: solved(v, bias="last", rate=2),
}


@pytest.mark.parametrize("cause", PLANTED)
def test_a_planted_fault_is_named(week, cause):
    plantings = [
        (one, steps)
        for one in week.variants
        if (steps := PLANTED[cause](one)) and steps[-1] != one.weights
    ]
    assert len(plantings) >= 4
    for variant, steps in plantings:
        assert (
            cause
            in diagnosed(variant, steps[-1], steps if len(steps) > 1 else None).causes
        )


@pytest.mark.parametrize(
    ("cause", "changes"),
    [("at-zero-correct", {"at_zero": "correct"}), ("float64", {"number": float})],
)
def test_a_fault_at_a_tie_is_named(cause, changes):
    found, random = 0, Random(0)
    while found < 5:
        start = (random.randint(-4, 4), Fraction(random.randint(-70, 70), 10))
        case = [[Fraction(str(x))] for x in HOMEWORK[0]], [1, 1, 1, -1, -1, -1]
        ours, theirs = (
            plain_loop(*case, start=start, max_passes=500, **one)[0]
            for one in ({}, changes)
        )
        if ours and theirs and len(ours) != len(theirs):
            found += 1
            assert (
                cause in exactrec.diagnose(*case, start=start, answer=theirs[-1]).causes
            )


def test_a_tie_with_a_lesser_rival_is_a_cause_too():
    # The first pattern loses to the second class and ties with the third.
    table = [(1, 0), (0, 1), (-1, -1)], ["a", "b", "c"]
    rule = {"start": "0,0; 1,1; 0,-2", "bias": "none", "multiclass": "violators"}
    theirs = exactrec.train(*table, at_zero="correct", **rule)
    found = exactrec.diagnose(*table, answer=theirs.weights, **rule)
    assert "at-zero-correct" in found.causes


def slipped(variant):
    """The last update has one weight wrong, and the student goes on from there."""
    steps, last = solved(variant), variant.key.steps[-1].patterns[0]
    steps[-1] = (
        steps[-1][0],
        steps[-1][1] + Fraction(37, 10) * (1 if steps[-1][1] < 0 else -1),
    )
    return steps + solved(
        variant, start=steps[-1], order=[(last + n) % 6 + 1 for n in range(6)]
    )


def test_a_slip_is_found_and_followed_through(week):
    astray = {
        one.student: one for one in week.variants if slipped(one)[-1] != one.weights
    }
    marks = exactrec.mark(
        week, {who: {"steps": slipped(one)} for who, one in astray.items()}
    ).marks
    assert len(astray) > 8
    for mark, variant in (
        (one, astray[one.student]) for one in marks if one.student in astray
    ):
        assert (
            "arithmetic-slip" in mark.diagnosis.causes,
            mark.diagnosis.divergence,
        ) == (True, variant.updates)
        assert (mark.reason, mark.score) == (
            "follow-through",
            1 - Fraction(1, len(slipped(variant))),
        )


@pytest.mark.parametrize(
    ("steps", "slip"),
    [
        ("1, -4.2", "arithmetic"),
        ("1, -4.2; 0, -2.7", "arithmetic"),
        ("3, -6.3", "sign"),
        ("3, -5.1", "pattern"),
    ],
)
def test_a_slip_in_an_unfinished_run_explains_it(steps, slip):
    found = exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps=f"3, -5.8; 2, -5.3; {steps}"
    )
    assert (found.verdict, found.causes, found.divergence) == (
        "explained",
        (f"{slip}-slip+stopped-early",),
        3,
    )
    assert "stopped early" in " ".join(str(found).split())


def test_an_unfinished_run_with_a_slip_earns_its_follow_through(week):
    variant = week.variants[0]
    first, second, (bias, weight) = solved(variant)[:3]
    mark = exactrec.mark(
        week,
        {
            variant.student: {
                "steps": [first, second, (bias, weight + Fraction(1, 100))]
            }
        },
    ).marks[0]
    assert (mark.reason, mark.score) == ("follow-through", Fraction(2, variant.updates))
    assert mark.diagnosis.causes == ("arithmetic-slip+stopped-early",)


def test_several_slips_are_not_called_unknown():
    found = exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.7; 2, -5.2; 1, -4.1"
    )
    assert (
        found.verdict,
        "names each slip" in str(found),
        "no known" in str(found),
    ) == ("unexplained", True, False)


def test_a_stored_diagnosis_that_sought_no_slip_before_a_stop_still_opens(tmp_path):
    record = exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.8; 2, -5.3; 1, -4.2"
    ).to_json()
    record |= {
        "verdict": "unexplained",
        "causes": [],
        "explanations": [],
        "tried": record["tried"][:-3],
    }
    (tmp_path / "stored.json").write_text(json.dumps(record))
    assert "names each slip" in str(exactrec.load(tmp_path / "stored.json"))


def test_random_answers_stay_unexplained(week):
    random = Random(1)
    answers = [
        (one, [Fraction(random.randint(-60, 60), 10) for _ in "ab"])
        for one in week.variants * 4
    ]
    assert sum(diagnosed(*one).verdict != "unexplained" for one in answers) <= 1


@given(trainings(small), st.data())
def test_any_answer_gets_a_diagnosis_that_the_checker_accepts(case, data):
    points, labels, options = case
    path = plain_loop(
        points, labels, max_passes=3, **options | {"rate": data.draw(fractional)}
    )[0]
    steps = data.draw(
        st.lists(st.sampled_from([options["start"], *path]), max_size=3) | st.just(path)
    )
    found = exactrec.diagnose(
        points,
        labels,
        answer=(path or [options["start"]])[-1],
        steps=steps or None,
        max_passes=3,
        **options,
    )
    assert (found.verdict == "correct") == (found.answer == found.key.weights)
    assert "Diagnosis" in str(found)


def test_trivial_answers_earn_little_or_nothing(week):
    tricks = [
        lambda v: [v.start],
        lambda v: [(0, 0)],
        lambda v: [tuple(9 * w for w in v.weights)],
        lambda v: [v.start] * 9,
    ]
    for trick in tricks:
        assert {
            m.score
            for m in exactrec.mark(
                week, {v.student: {"steps": trick(v)} for v in week.variants}
            ).marks
        } == {0}
    one = exactrec.mark(
        week, {v.student: {"steps": solved(v)[:1] * 9} for v in week.variants}
    )
    assert max(one.score for one in one.marks) <= Fraction(1, 8)


def test_marking_a_class_from_files(run):
    students = ["ann", "bob", "cy", "dee", "=cmd|x", "eve"]
    Path("roster.csv").write_text("student\n" + "\n".join(students))
    variants = run(
        "assign", "roster.csv", "--seed", "x", "-o", "week", "--format", "md", "--json"
    ).json["variants"]
    right = [", ".join(one["weights"]) for one in variants]
    wide = (
        right[0]
        .translate({ord(c): ord(c) + 0xFEE0 for c in "0123456789"})
        .replace("-", "−")
    )
    rows = [
        ("ANN ", wide),
        ("bob", "no idea"),
        ("cy", "1, 1"),
        ("cy", right[2]),
        ("=cmd|x", "77, 5"),
        ("zed", "1, 1"),
        ("eve", ""),
    ]
    Path("answers.csv").write_text(
        "Student\tWeights\n" + "".join(f"{who}\t{what}\n" for who, what in rows),
        "utf-16",
    )
    marks = run("mark", "week", "answers.csv", "--json").json["marks"]
    assert [(one["score"], one["reason"]) for one in marks] == [
        ("1", "correct"),
        (None, "unreadable"),
        ("1", "correct"),
        (None, "missing"),
        ("0", "wrong"),
        *((None, reason) for reason in ("missing", "unknown-student")),
    ]
    book = list(
        csv.DictReader(Path("week/gradebook.csv").read_text("utf-8-sig").splitlines())
    )
    assert ([row["score"] for row in book], book[4]["student"]) == (
        ["1", "", "1", "", "0", "", ""],
        "'=cmd|x",
    )
    assert "Score: 1" in Path("week/feedback/ann.txt").read_text()
    assert len(list(Path("week/feedback").iterdir())) == len(students)
    assert json.loads(Path("week/assignment.json").read_text())["variants"] == variants


def test_any_valid_answer_to_a_system_is_right():
    made = exactrec.assign(CLASS, seed="x", problem="system")

    def scores(solution, refutation):
        answers = {
            v.student: solution(v) if v.solution else refutation(v)
            for v in made.variants
        }
        return {one.score for one in exactrec.mark(made, answers).marks}

    def other(variant):
        return exactrec.solve(variant.key.problem, rule="fast").solution

    assert scores(
        other, lambda v: f"infeasible: {[7 * m for m in v.multipliers[:4]]}"
    ) == {1}

    def signed(variant):
        return [
            -m if r.sense == "<=" else m
            for m, r in zip(
                variant.multipliers, variant.key.problem.relations, strict=True
            )
        ]

    assert scores(other, lambda v: f"multipliers {signed(v)}") == {1}
    assert scores(
        lambda v: list(v.solution.values()), lambda v: f"conflict: {v.key.conflict}"
    ) == {1}
    assert scores(lambda v: "infeasible: 0 0 0 0", lambda v: "0, 0, 0") == {0}
    assert scores(lambda v: "feasible", lambda v: "conflict: 1 2 3 4 5 6 7") == {0}
