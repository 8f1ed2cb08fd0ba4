"""An assignment's folder over several runs of `assign` and `mark`."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

import exactrec
from exactrec.classroom import folder, guard

CLASS = ["007", "20270000000000011", "cy"]
BOOK = Path("week/gradebook.csv")
WRONG = (77, 5)


@pytest.fixture
def right(run):
    made = exactrec.assign(CLASS, seed="oak", output="week", format="md")
    return {variant.student: variant.weights for variant in made.variants}


def rows():
    return list(csv.DictReader(BOOK.read_text("utf-8-sig").splitlines()))


def column(name):
    return [row[name] for row in rows()]


def resave(table, delimiter=",", encoding="utf-8"):
    with BOOK.open("w", newline="", encoding=encoding, errors="replace") as file:
        writer = csv.DictWriter(file, list(table[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table)


def feedback(student):
    return Path(f"week/feedback/{student}.txt").read_text("utf-8")


def test_a_late_student_leaves_the_others_as_they_were(right):
    exactrec.mark("week", {"007": right["007"]}, work="1/4")
    before = feedback("007")
    result = exactrec.mark("week", {"cy": right["cy"]})
    assert [mark.score for mark in result.marks] == [Fraction(3, 4), None, 1]
    assert column("score") == ["0.75", "", "1"]
    assert feedback("007") == before


def test_a_replaced_score_leaves_a_trace(right):
    exactrec.mark("week", {"007": WRONG})
    before = BOOK.read_bytes()
    exactrec.mark("week", right)
    assert (rows()[0]["score"], rows()[0]["note"]) == ("1", "Replaces the score 0.")
    assert Path("week/history/1/gradebook.csv").read_bytes() == before


def test_an_older_export_does_not_undo_a_resubmission(right):
    for day, answer in (("2027-03-09", right["007"]), ("2027-03-02", WRONG)):
        exactrec.mark("week", [{"id": "7", "Timestamp": day, "answer": answer}])
    assert column("score")[0] == "1"
    assert "is older" in column("note")[0]


def test_marking_an_older_table_again_does_not_undo_a_resubmission(right):
    first = {"007": WRONG, "cy": WRONG}
    for answers in (first, {"007": right["007"]}, first | {"cy": right["cy"]}, first):
        exactrec.mark("week", answers)
    assert column("score") == ["1", "", "1"]
    assert "is older" in column("note")[0]
    # A table that has both answers shows that the student went back to the first.
    exactrec.mark("week", [{"id": "7", "answer": a} for a in (right["007"], WRONG)])
    assert column("score") == ["0", "", "1"]


def test_the_same_row_is_marked_anew_under_other_options(right):
    steps = exactrec.load("week/assignment.json").variants[2].key.steps
    table = [{"id": "cy", "answer": right["cy"], "steps": [s.weights for s in steps]}]
    for steps_column, score in ((None, "1"), ("none", "0.5"), (None, "1")):
        exactrec.mark("week", table, work="1/2", steps_column=steps_column)
        assert column("score")[2] == score


@pytest.mark.parametrize(
    ("remark", "encoding"),
    [("ок", "cp1251"), ("可", "cp932"), ("ｶ", "cp932"), ("é", "cp1252")],
)
def test_a_remark_survives_the_code_page_of_a_spreadsheet(right, remark, encoding):
    exactrec.mark("week", {"007": WRONG, "cy": "ответ 不明"})
    table = rows()
    table[0] |= {"remark": remark, "score": "-1"}
    resave(table, encoding=encoding)
    exactrec.mark("week", right)
    assert column("remark") == [remark, "", ""]
    assert column("score") == ["-1", "1", "1"]
    assert list(rows()[0]) == list(table[0])


def test_edits_stand_after_a_spreadsheet_has_saved_them(right):
    exactrec.mark("week", dict.fromkeys(CLASS, WRONG))
    table = [row | {"Seen": "yes"} for row in rows()]
    table[0] |= {"student": "7", "score": "excused"}
    table[1] |= {"student": "2,027E+16", "score": "0,6", "remark": "by appeal"}
    resave(table[::-1], ";")
    for answers in (right, {"cy": right["cy"]}, right):
        exactrec.mark("week", answers)
        assert column("score") == ["excused", "0.6", "1"]
        assert column("computed") == ["1", "1", "1"]
        assert (column("Seen"), column("remark")[1]) == (["yes"] * 3, "by appeal")
        assert "Score: excused" in feedback(CLASS[0])
        assert "Score: 0.6 " in feedback(CLASS[1])
    resave([row | {"score": ""} for row in rows()])
    exactrec.mark("week", {"cy": right["cy"]})
    assert column("score") == ["1", "1", "1"]


def test_a_gradebook_with_no_record_beside_it_is_kept(right):
    BOOK.write_text(
        "student,name,score,reason,remark\n007,,0,wrong,\n"
        f"{CLASS[1]},,0.3,wrong,\ncy,,0.625,follow-through,sign-slip\n"
    )
    for _ in range(2):
        exactrec.mark("week", {"nobody": WRONG})
        assert column("score") == ["0", "0.3", "0.625", ""]
    exactrec.mark("week", right)
    assert column("score") == ["1", "0.3", "0.625"]


def test_feedback_with_no_record_is_rewritten_only_if_the_score_was_edited(right):
    exactrec.mark("week", dict.fromkeys(CLASS, WRONG))
    Path("week", guard.RECORD).unlink()
    before, table = feedback("007"), rows()
    table[2]["score"] = "0.2"
    resave(table)
    exactrec.mark("week", {CLASS[1]: WRONG})
    assert feedback("007") == before
    assert "Score: 0.2 " in feedback("cy")


def test_a_new_format_removes_our_files_alone(right):
    exactrec.mark("week", right)
    own = {Path("week/notes.md"), Path("week/keys/hints.md"), Path("week/notes.txt")}
    for path in own:
        path.write_text("mine")
    exactrec.assign(CLASS[1:], seed="oak", output="week", format="tex")
    exactrec.mark("week", {"cy": right["cy"]}, format="html")
    left = {path for path in Path("week").rglob("*") if path.suffix in (".md", ".txt")}
    assert {path for path in left if "history" not in path.parts} == own
    assert len(list(Path("week/feedback").glob("*.html"))) == len(CLASS)
    Path("week/keys.md").write_text("mine")
    with pytest.raises(exactrec.InputError, match="would be overwritten"):
        exactrec.assign(CLASS, seed="oak", output="week", format="md")


@pytest.mark.parametrize("seed", ["oak", "ash"])
def test_a_run_that_is_overtaken_builds_on_the_other_or_stops(run, monkeypatch, seed):
    locked = folder.locked

    def overtaken(path):
        monkeypatch.setattr(folder, "locked", locked)
        exactrec.assign(["a"], seed="oak", output=path, format="md")
        return locked(path)

    monkeypatch.setattr(folder, "locked", overtaken)
    Path("roster.csv").write_text("id\nb\n")
    ran = run("assign", "roster.csv", "--seed", seed, "-o", "week", "--format", "md")
    stored = exactrec.load("week/assignment.json")
    students = sorted(v.student for v in stored.variants + stored.withdrawn)
    assert (ran.status, students) == ((0, ["a", "b"]) if seed == "oak" else (2, ["a"]))
    for part in ("sheets", "keys"):
        assert sorted(path.stem for path in Path("week", part).iterdir()) == students


def test_a_locked_folder_is_not_written(right, monkeypatch):
    monkeypatch.setattr(folder, "_PATIENCE", 0)
    with folder.locked(Path("week")), pytest.raises(exactrec.InputError, match="still"):
        exactrec.mark("week", right)
    assert not BOOK.exists()


def test_an_output_cannot_replace_a_part_of_the_folder(right, run):
    Path("a.csv").write_text("id,answer\ncy,1 1\n")
    keys = Path("week/keys.md").read_bytes()
    for name in ("keys.md", "keys/../sheets/cy.md", "assignment.json", "feedback/a.md"):
        assert run("mark", "week", "a.csv", "-o", f"week/{name}").status == 2
    assert run("assign", "a.csv", "--seed", "x", "-o", "week/sheets").status == 2
    Path("points.csv").write_text("x,label\n1,a\n2,b\n")
    for name in ("keys.md", "keys/cy.md"):
        assert run("train", "points.csv", "-o", f"week/{name}").status == 2
    assert Path("week/keys.md").read_bytes() == keys
    assert run("mark", "week", "a.csv", "-o", "week/marks.md").status == 0
