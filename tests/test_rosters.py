"""Rosters and answers tables: who a row is about, and which cells hold the work."""

import json

import openpyxl
import pytest

import exactrec
from exactrec.classroom.roster import People
from exactrec.classroom.submissions import submissions

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (88)
,,,,,Manual Posting
    Points Possible,,,,,5.00
"Moss, Kim",51,u1,kmoss,A,
"Ito, Ren",52,u2,rito,A,
"Student, Test",59,,0123456789abcdef0123456789abcdef01234567,A,
"""
MOODLE = """First name,Last name,ID number,Department,Email address
Kim,Moss,1,,kim@x.test
Ren,Ito,2,,ren@x.test
Ren,Ito,3,,ito@x.test
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "table.csv").write_text(text, "utf-8")
        return tmp_path / "table.csv"

    return save


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    roster = tmp_path_factory.mktemp("roster") / "roster.csv"
    roster.write_text(MOODLE)
    return exactrec.assign(roster, seed="elm")


@pytest.fixture
def marked(week, saved):
    """Mark a table in which {0} is the first student's answer and {steps} her steps."""

    def cell(*vectors):
        return '"' + "; ".join(", ".join(map(str, v)) for v in vectors) + '"'

    def mark(text, **options):
        right = [cell(variant.weights) for variant in week.variants]
        steps = cell(*(step.weights for step in week.variants[0].key.steps))
        table = saved(text.format(*right, steps=steps))
        return exactrec.mark(week, table, **options).marks

    return mark


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (CANVAS, [("u1", "Moss, Kim"), ("u2", "Ito, Ren")]),
        (MOODLE, [("1", "Kim Moss"), ("2", "Ren Ito"), ("3", "Ren Ito")]),
        ("ID number,Email\n7,a@x.test\n,b@x.test", [("7", None), ("b@x.test", None)]),
        ("Identifier,Full name,Email address\nParticipant 4,A B,a@x", [("a@x", "A B")]),
        ("ID,Start time,Email,Name\n1,,a@x,A B", [("a@x", "A B")]),
        ('id,name\n="00123",="Kim"', [("00123", "Kim")]),
        ("id\n20270000000000011", [("20270000000000011", None)]),
        ("name\nKim Moss\nRen Ito", [("Kim Moss", None), ("Ren Ito", None)]),
        ("№;ФИО;Группа\n1;Орлов Олег;А1\n;Итого: 1;", [("Орлов Олег", None)]),
        ("姓,名\n山田,花子\n合計,1名", [("山田 花子", None)]),
        ("id,name\n1,Kim\nTotal,=COUNT(A2:A2)", [("1", "Kim")]),
        ("id,name\ntotal,Kim\nTotal,1", [("total", "Kim")]),
    ],
)
def test_a_roster_gives_its_students(saved, text, wanted):
    made = exactrec.assign(saved(text), seed="elm")
    assert [(variant.student, variant.name) for variant in made.variants] == wanted


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(20270000000000011, "as text"), ("=B2+1", "no stored value")],
)
def test_an_id_that_a_workbook_has_lost_is_refused(tmp_path, cell, cause):
    book = openpyxl.Workbook()
    book.active.append(["id", "name"])
    book.active.append([cell, "Kim"])
    book.save(tmp_path / "roster.xlsx")
    with pytest.raises(exactrec.InputError, match=cause):
        exactrec.assign(tmp_path / "roster.xlsx", seed="elm")


@pytest.mark.parametrize(
    ("before", "after", "numbers"),
    [
        ("student,name\nu1,Kim Moss\nu2,Ren Ito", CANVAS, [1, 2]),
        ("email,name\na@x,Kim Moss\nb@x,Ren Ito", CANVAS, [1, 2]),
        ("student,id\nu1,1\nu2,2", "student,id\nu0,1\nu1,2\nu2,3", [3, 1, 2]),
        ("id,name\n1,Ren Ito", "id,name\n2,Ren Ito\n1,Ren Ito", [2, 1]),
        ("id,name\n1,Ren Itto\n2,Kim", "id,name\n1,Ito Ren\n2,Kim Moss", [1, 2]),
        ("id,name\nu1,Kim Moss", "id,name\nu1,Kim Park", [1]),
        ("id\n1\n2", "id,email\n2,b@x\n1,a@x", [2, 1]),
        ("№,name\n1,Kim Moss", "№,name\n1,Al New\n2,Moss Kim", [2, 1]),
        ("email\na@x\nb@x", "id,email\n9,b@x\n8,c@x", [2, 3]),
        ("id,email\n1,a@x\n2,b@x", "id,email\n1,a@x\n2,new@x", [1, 2]),
    ],
)
def test_another_roster_keeps_the_variants(saved, tmp_path, before, after, numbers):
    options = {"seed": "elm", "output": tmp_path / "week", "format": "md"}
    exactrec.assign(saved(before), **options)
    made = exactrec.assign(saved(after), **options)
    assert [variant.number for variant in made.variants] == numbers


@pytest.mark.parametrize(
    "after",
    [
        "1,Al New\n2,Kim Moss\n3,Ren Ito",
        "1,Ren Ito",
        "1,Al Moss\n2,Ren Ito",
        "101,Kim Moss\n102,Ren Ito",
    ],
)
def test_a_renumbered_roster_is_refused(saved, tmp_path, after):
    options = {"seed": "elm", "output": tmp_path / "week", "format": "md"}
    exactrec.assign(saved("id,name\n1,Kim Moss\n2,Ren Ito"), **options)
    roster = saved(f"id,name\n{after}")
    for column in (None, "name"):
        with pytest.raises(exactrec.InputError, match="the id that they had"):
            exactrec.assign(roster, student_column=column, **options)
    made = exactrec.assign(roster, student_column="id", **options)
    assert made.variants[0].number == (1 if after.startswith("1,") else 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n=A1+1,Kim", "is a formula"),
        ("id,name\n1,=B1&C1", "is a formula"),
        ('id,email\n1,=A2&"@x"', "is a formula"),
        ("name\nKim Moss\nkim moss", "duplicate"),
    ],
)
def test_a_roster_that_is_unclear_is_refused(saved, text, cause):
    with pytest.raises(exactrec.InputError, match=cause):
        exactrec.assign(saved(text), seed="elm")


def test_a_stored_assignment_with_names_for_ids_keeps_its_variants(saved, tmp_path):
    old = exactrec.assign(["Moss, Kim", "Ito, Ren"], seed="elm", format="md")
    assert "ids" not in old.to_json()["variants"][0]
    (tmp_path / "assignment.json").write_text(json.dumps(old.to_json()))
    made = exactrec.assign(saved(CANVAS), seed="elm", output=tmp_path)
    assert [v.weights for v in made.variants] == [v.weights for v in old.variants]
    marks = exactrec.mark(tmp_path, {"rito": old.variants[1].weights}).marks
    assert [mark.score for mark in marks] == [None, 1]


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (
            "ID,Start time,Email,Name,Answer\n1,,ito@x.test,Ren Ito,{2}\n"
            "2,,other@x.test,,{1}\n3,,KIM@x.test,Kim Moss,{0}",
            "correct missing correct unknown-student",
        ),
        ("id,email,answer\n1,ren@x.test,{1}", "missing " * 3 + "unclear-student"),
        ("id,name,answer\n2,Kim Moss,{1}", "missing " * 3 + "unclear-student"),
        (
            "login,name,answer\nk1,Kim Moss,{0}\nk2,Kim Moss,{1}",
            "duplicate missing missing",
        ),
        ("id,name,answer\n1,Zed Q,{2}", "missing " * 3 + "unclear-student"),
        ("id,name,answer\n1,キム,{0}\n2,Ren,{0}", "correct wrong missing"),
        (
            "id,name,answer\n1,Kim Moss,{0}\n1,Zed Q,{2}",
            "correct missing missing unclear-student",
        ),
        ("ID,Email,Answer\n1,own@y.test,{2}", "missing " * 3 + "unclear-student"),
        ("Name,Your name,answer\n,Kim Moss,{0}", "correct missing missing"),
        ("id,email,answer\n77,kim@x.test,{0}", "correct missing missing"),
        (
            "name,answer\nMoss Kim,{0}\nRen Ito,{1}",
            "correct missing missing unclear-student",
        ),
        (
            "id,name,answer\n2,Ren Ito,{1}\n8,Kim Moss,{0}",
            "missing correct missing unknown-student",
        ),
    ],
)
def test_a_row_is_matched_on_any_identity(marked, text, reasons):
    assert [mark.reason for mark in marked(text)] == reasons.split()


@pytest.mark.parametrize(
    ("column", "later", "earlier"),
    [
        ("Timestamp", "2027/03/02 1:00:00 PM GMT+9", "2027/03/02 9:00:00 AM GMT+9"),
        ("Timestamp", "2027/03/02 1:00:00 午後 GMT+9", "2027/03/02 9:00:00 午前 GMT+9"),
        ("Completed", "2 March 2027  1:05 PM", "9 February 2027  6:00 PM"),
        ("Завершено", "2 марта 2027 13:05", "9 февраля 2027 18:00"),
        ("Completion time", "01.03.2027 10:00", "09.02.2027 10:00"),
        ("Completion time", "3/1/27 10:00", "2/19/27 10:00"),
        ("attempt", "10", "9"),
    ],
)
def test_the_latest_submission_counts(marked, column, later, earlier):
    mark = marked(f"student,{column},answer\n1,{later},{{0}}\n1,{earlier},{{1}}")[0]
    assert (mark.score, mark.lines, mark.taken) == (1, (2, 3), 2)


def test_without_a_clear_time_the_order_counts_or_nothing_does(marked):
    assert marked("id,answer\n1,{1}\n1,{0}\n1,-")[0].taken == 3
    unclear = "id,Timestamp,answer\n1,01/02/2027,{0}\n1,02/01/2027,{1}"
    assert marked(unclear)[0].reason == "duplicate"


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Weights,Steps (optional)", {}),
        ("812: Your final weights,Your steps", {}),
        ("Final weights after all steps,Steps to the final answer", {}),
        ("Response 1,Weights after each update", {}),
        ("Online text,途中経過（任意）", {}),
        ("First,Second", {"answer_column": "first", "steps_column": "Second"}),
    ],
)
def test_the_steps_are_found(marked, header, options):
    assert marked(f"id,{header}\n1,{{0}},{{steps}}", work=1, **options)[0].score == 1


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Weights,Notes", {}),
        ("Weights,Feedback", {}),
        ("Weights,Status", {}),
        ("Response 1,Response 2", {}),
        ("Response 1,Response 2", {"answer_column": "Response 1"}),
    ],
)
def test_a_column_that_may_hold_work_is_not_passed_over(marked, header, options):
    table = f"id,{header}\n1,{{0}},{{steps}}"
    with pytest.raises(exactrec.InputError, match="--steps-column"):
        marked(table, **options)
    first = header.partition(",")[0]
    assert marked(table, answer_column=first, steps_column="none")[0].score == 1


def test_the_gaps_of_a_question_dealt_at_random_are_not_marked(marked):
    with pytest.raises(exactrec.InputError, match="at random"):
        marked("id,Response 1\n1,part 1: 2; part 2: 0.5; part 3: 9")
    table = "id,7: Weights,1.0,8: w0 = [gap1] w1 = [gap2],1.0\n1,{0},0.0,{1},1.0"
    assert marked(table)[0].score == 1


def test_an_id_that_may_count_responses_gives_no_mark_until_it_is_named(saved):
    made = exactrec.assign(saved("id\n1\n2"), seed="elm")
    second = " ".join(map(str, made.variants[1].weights))
    table = saved(f"ID,Email,Name,Answer\n1,b@x.test,Ren Ito,{second}")
    assert [mark.score for mark in exactrec.mark(made, table).marks] == [None] * 3
    assert exactrec.mark(made, table, student_column="ID").marks[0].score == 0


@pytest.mark.parametrize("bias", ["first", "last"])
@pytest.mark.parametrize(
    "header", ["w,b", "weights,bias", "Final weights (w),Bias (b)", "w1,w0", "w1,b"]
)
def test_an_answer_in_several_columns_is_read_by_their_headings(saved, header, bias):
    made = exactrec.assign(["kim"], seed="elm", bias=bias)
    weights = made.variants[0].key.weights
    weight, constant = weights if bias == "last" else weights[::-1]
    table = saved(f"student,{header}\nkim,{weight},{constant}")
    assert exactrec.mark(made, table).marks[0].score == 1


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        ("id,Result\n1,4 5", "4 5"),
        ("id,Result,Answer\n1,80,4 5", "4 5"),
        ("id;Решение\n1;4 5", "4 5"),
        ("id,y,z\n1,4,5", "y = 4; z = 5"),
        ("id,α1,α2,b\n1,4,5,6", "α1 = 4; α2 = 5; b = 6"),
        ("id,N,answer,Feedback\n1,7,4 5,It is 4 6", "4 5"),
    ],
)
def test_the_answer_of_any_subject_is_found(saved, table, answer):
    (row,) = submissions(People.read(saved(table)), None, None)
    assert row.answer == answer
