"""Tables that could be misread: each is read rightly, or says how to settle it."""

import io
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrec
from exactrec.errors import InputError
from exactrec.files.arrays import dataset
from exactrec.files.sheets import read_rows
from exactrec.files.tables import read_table


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table"


@pytest.fixture(scope="module")
def table(path):
    """Reads bytes, or text whose lines are divided by ` | `."""

    def read(content, **options):
        if isinstance(content, str):
            content = content.replace(" | ", "\n").encode()
        path.write_bytes(content)
        return read_table(path, **options)

    return read


def shown(data):
    """The table as `x1 x2:label | …`."""
    points = [" ".join(map(str, point)) for point in data.points]
    if not data.labels:
        return " | ".join(points)
    return " | ".join(map(":".join, zip(points, data.labels, strict=True)))


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SQUARE = "0 0:-1 | 0 1:-1 | 1 0:1 | 1 1:1"
SIGNED = "5 3:1 | 2 8:-1 | 7 4:1 | 9 6:-1"
XOR = "0 0:0 | 0 1:1 | 1 0:1 | 1 1:0"
AND = "0 0:0 | 0 1:0 | 1 0:0 | 1 1:1"
WORDED = "5 3:a | 2 8:b | 7 4:a | 9 6:b"

READ = [
    # The labels stand first or in the middle.
    *(
        (f"{name},u,v | -1,0,0 | -1,0,1 | 1,1,0 | 1,1,1", SQUARE)
        for name in ["Метка", "クラス", "教師信号", "class label", "y", "Тип"]
    ),
    ("side,x1,x2 | -1,0,0 | -1,0,1 | 1,1,0 | 1,1,1", SQUARE),
    ("p,q,c | 1,5,0 | 0,7,1 | 1,9,1", "1 5:0 | 0 7:1 | 1 9:1"),
    ("V1,V2,V3 | 1,5,3 | -1,2,8 | 1,7,4 | -1,9,6", SIGNED),
    ("x1,正解,x2 | 0,-1,0 | 0,-1,1 | 1,1,0 | 1,1,1", SQUARE),
    ("1,5,3 | -1,2,8 | 1,7,4 | -1,9,6", SIGNED),
    ("5,1,3 | 2,-1,8 | 7,1,4 | 9,-1,6", SIGNED),
    ("a,5,3 | b,2,8 | a,7,4 | b,9,6", WORDED),
    ("рост;зверь;вес | 5;a;3 | 2;b;8 | 7;a;4 | 9;b;6", WORDED),
    ("id,pet,age,mass | 1,a,5,3 | 2,b,2,8 | 3,a,7,4 | 4,b,9,6", WORDED),
    # A coordinate is named y.
    *(
        (f"{names} | 0,0,-1 | 0,1,-1 | 1,0,1 | 1,1,1", SQUARE)
        for names in ["x1,y,side", "х,у,знак", "x,y,z", "X,Y,t", "x1,x2,y", "u,v,y"]
    ),
    # Each point is a column.
    ("x1,5,2,7,9 | x2,3,8,4,6 | label,a,b,a,b", WORDED),
    ("Week 2 | класс;1;-1;1;-1 | рост;5;2;7;9 | вес;3;8;4;6", SIGNED),
    (",A,B,C,D | x,5,2,7,9 | y,3,8,4,6 | class,1,-1,1,-1", SIGNED),
    ("No.,1,2,3,4 | x,5,2,7,9 | y,3,8,4,6 | class,1,-1,1,-1", SIGNED),
    ("x1,0,0,1,1 | x2,0,1,0,1 | y,-1,-1,1,1", SQUARE),
    ("age,5,2,7,9 | mass,3,8,4,6 | pet,a,b,a,b", WORDED),
    ("5,2,7,9 | 3,8,4,6 | a,b,a,b", WORDED),
    ("a,b,a,b | 5,2,7,9 | 3,8,4,6", WORDED),
    ("0.5,2,7,1.5 | 1,1,2,2", "1/2:1 | 2:1 | 7:2 | 3/2:2"),
    ("x1,5,2,7 | x2,3,8,4 | y,1,2,3", "5 3:1 | 2 8:2 | 7 4:3"),
    ("x,4,6 | label,a,b", "4:a | 6:b"),
    # These only look as if they were.
    ("x1,0,0,1 | x2,0,1,1 | x3,1,0,-1", "0 0:1 | 0 1:1 | 1 0:-1"),
    ("1,0,1,1 | 0,1,1,-1 | 1,1,-1,-1", "1 0 1:1 | 0 1 1:-1 | 1 1 -1:-1"),
    # Thousands and decimal commas.
    ("p;label | 1 200;a | 950;b", "1200:a | 950:b"),
    ("p;label | 1.200;a | 2.500,5;b", "1200:a | 5001/2:b"),
    ('p,label | "1,200",a | "1,000,000",b', "1200:a | 1000000:b"),
    ("p;label | 1.200;a | 0.5;b", "6/5:a | 1/2:b"),
    ("p,label | 1.125,a | 2,b", "9/8:a | 2:b"),
    ("1,5 2 a | -0,5 3,25 b", "3/2 2:a | -1/2 13/4:b"),
    ("x label | 1,5 1 | 2 1 | -0,5 2", "3/2:1 | 2:1 | -1/2:2"),
    ("x,label | 1,1 200 | 2,b", "1:1 200 | 2:b"),
    (workbook(["p", "label"], [1.234, "a"], [950, "b"]), "617/500:a | 950:b"),
    # Fractions, years and row numbers.
    ("x,label | 1/2,a | 3/2000,b", "1/2:a | 3/2000:b"),
    ("2019,2020,pet | 5,3,a | 2,8,b | 7,4,a | 9,6,b", WORDED),
    ("n,u,v,pet | 1,5,3,a | 2,2,8,b | 3,7,4,a | 4,9,6,b", WORDED),
    ("No,u,v,pet | 11,5,3,a | 12,2,8,b | 13,7,4,a | 14,9,6,b", WORDED),
    ("1,a | 2,a | 3,b | 4,b", "1:a | 2:a | 3:b | 4:b"),
    ("x,label | 1,good | 2,average | 3,average", "1:good | 2:average | 3:average"),
    ("x,label | ½,a | -1¾,b | 2,a", "1/2:a | -7/4:b | 2:a"),
    ("x\tlabel | 1.125\ta | 1.250\ta | 3.100\tb", "9/8:a | 5/4:a | 31/10:b"),
    ("1,1,1 | 2,2,1 | 3,3,-1 | 4,4,-1", "1 1:1 | 2 2:1 | 3 3:-1 | 4 4:-1"),
    ("1,1,1 | 2,3,1 | 3,1,-1 | 4,2,-1", "1 1:1 | 2 3:1 | 3 1:-1 | 4 2:-1"),
    ("0,1,a | 1,0,b | 2,0,b | 3,1,a", "0 1:a | 1 0:b | 2 0:b | 3 1:a"),
    ("1,0.5,a | 2,1.2,b | 3,12,b | 4,2,a", "1 1/2:a | 2 6/5:b | 3 12:b | 4 2:a"),
    ("Y,0,1,1 | Z,1,0,1 | W,1,1,0", "0 1:1 | 1 0:1 | 1 1:0"),
    ("u,0,0,1,1 | v,0,1,0,1 | y,0,1,1,0", XOR),
    ("y,z,y xor z | 0,0,0 | 0,1,1 | 1,0,1 | 1,1,0", XOR),
    ("n,y | 1,0 | 2,0 | 3,1 | 4,1", "1:0 | 2:0 | 3:1 | 4:1"),
    # Letters name the points.
    *(
        ("{},0,0,0 | {},0,1,1 | {},1,0,1 | {},1,1,0".format(*names), XOR)
        for names in ["ABCD", "abcd", "DCBA", "PQRT", "VWXY", "АБВГ"]
    ),
    ("A,0,0,-1 | B,0,1,-1 | C,1,0,1 | D,1,1,1", SQUARE),
    ("a,1,2,1 | b,2,3,1 | c,3,1,-1 | d,1,1,-1", "1 2:1 | 2 3:1 | 3 1:-1 | 1 1:-1"),
    ("x,0,0,1,1 | y,0,1,0,1 | t,0,1,1,0", XOR),
    # A lone letter does not take the labels from the last column.
    ("t,x,z | 0,5,1 | 1,2,0 | 1,7,1", "0 5:1 | 1 2:0 | 1 7:1"),
    ("d,mass,ok | 0,5,1 | 1,2,0 | 1,7,1", "0 5:1 | 1 2:0 | 1 7:1"),
    ("u,y,v | 5,0,1 | 2,1,0 | 7,1,1", "5 0:1 | 2 1:0 | 7 1:1"),
    ("y,z,side | 0,5,1 | 1,2,-1 | 1,7,1", "0 5:1 | 1 2:-1 | 1 7:1"),
    *(
        (f"{names} | 0,0,0 | 0,0,1 | 0,1,0 | 1,1,1", AND)
        for names in [
            *("y,x1,x2", "t,x1,x2", "y,a,b", "output,input1,input2"),
            *("出力,入力1,入力2", "Выход,Вход 1,Вход 2", "Out,Input A,Input B"),
        ]
    ),
    # libsvm and ARFF.
    ("# two | 1 | -1 1:.5 3:2 # remark | 1 2:-1", "0 0 0:1 | 1/2 0 2:-1 | 0 -1 0:1"),
    ("2 0:1 1:7 | 4 1:1.200", "1 7:2 | 0 6/5:4"),
    (
        "% pets | @RELATION p | @ATTRIBUTE pet {'a b',c} | @attribute 'the age' REAL"
        " | @DATA | c, 1.200 % old | 'a b',950 | {1 3}",
        "6/5:c | 950:a b | 3:a b",
    ),
]

SETTLED = [
    # The table, words of its refusal, the option that settles it, and the values.
    (
        "-1,0,0 | -1,0,1 | 1,1,0 | 1,1,1",
        "--label 1 or --label 3",
        {"label": "1"},
        SQUARE,
    ),
    (
        "sex,age,lived | m,5,0 | f,7,1 | m,3,1",
        "--label 'sex' or --label 'lived'",
        {"ignore": ["sex"]},
        "5:0 | 7:1 | 3:1",
    ),
    (
        "x,y,z | 1,1,0.5 | 2,-1,1.5",
        "'z' looks like a feature.*--label",
        {"label": "y"},
        "1 1/2:1 | 2 3/2:-1",
    ),
    ("5,2,7,9 | 3,8,4,6 | 1,-1,1,-1", "--transpose", {"transpose": True}, SIGNED),
    (
        "p;label | 1.200;a | 2.500;b",
        "1.200.*--decimal",
        {"decimal": "comma"},
        "1200:a | 2500:b",
    ),
    ("p,label | 1.234,a | 950,b", "1.234", {"decimal": "point"}, "617/500:a | 950:b"),
    ("p;label | 1,200;a | 950;b", "1,200", {"decimal": "point"}, "1200:a | 950:b"),
    ("p;label | 1,200;a | 950;b", "1,200", {"decimal": "comma"}, "6/5:a | 950:b"),
    *(
        (
            f"{name},x,label | {first},3,a | {second},4,b",
            f"{first}.*date",
            {"ignore": [name]},
            "3:a | 4:b",
        )
        for name, first, second in [
            ("when", "2023/4", "2023/12"),
            ("when", "11/2023", "12/2023"),
            ("when", "03/04", "11/12"),
            ("when", "2023.04", "2023.11"),
            ("when", "20230401", "20231130"),
            ("日付", "4/1", "4/2"),
        ]
    ),
    (
        "x,label | 1/2000,a | 3/2000,b",
        "--feature 'x'",
        {"keep": ["x"]},
        "1/2000:a | 3/2000:b",
    ),
    (
        "1,0,0,0 | 2,0,1,1 | 3,1,0,1 | 4,1,1,0",
        "number the rows.*--ignore 1.*--feature 1",
        {"ignore": ["1"]},
        XOR,
    ),
    (
        "1,170,a | 2,165,b | 3,180,a | 4,150,b",
        "number the rows",
        {"ignore": ["1"]},
        "170:a | 165:b | 180:a | 150:b",
    ),
    *(
        (
            f"{first},{second},label | 1,5,0 | 2,7,0 | 3,1,1 | 4,2,1",
            f"number the rows.*--feature '{first}'",
            {"keep": [first]},
            "1 5:0 | 2 7:0 | 3 1:1 | 4 2:1",
        )
        for first, second in ["nm", "ij", "kx"]
    ),
    *(
        (
            f"{name},hours,absences | 1,5,0 | 1,7,1 | 0,2,1 | 0,1,0",
            f"--label '{name}' or --label 'absences'",
            {"label": name},
            "5 0:1 | 7 1:1 | 2 1:0 | 1 0:0",
        )
        for name in ["Pass", "Сдал", "spam", "Survived", "合格"]
    ),
    ("f,p,q | 0,0,0 | 0,0,1 | 0,1,0 | 1,1,1", "--label 'f'", {"label": "f"}, AND),
    (
        "p\tlabel | 1.200\ta | 2.500\tb",
        "1.200.*--decimal",
        {"decimal": "comma"},
        "1200:a | 2500:b",
    ),
    (
        "400,500,pet | 5,3,a | 2,8,b | 7,4,a | 9,6,b",
        "--header or --no-header",
        {"header": True},
        WORDED,
    ),
    ("2000,2010,a | 5,3,b", "--no-header", {"header": False}, "2000 2010:a | 5 3:b"),
]

REFUSED = [
    ("cat,1,5 | dog,3,7", "--label 1 or --label 3"),
    ("5,1,A | 2,-1,B | 7,1,C | 9,-1,D", "--label 2 or --label 3"),
    ("0,1,2 | 1.5,2,1 | 3,4,-1 | 2,2,1", "--header"),
    ("when,x,label | 1/15,1,a | 1/16,2,b | 2/17,3,a", "1/15.*date"),
    ("x,label | 1,a | 2,b | 3,Итого", "line 4.*totals"),
    ("name,x,label | A,1,a | B,2,b | 合計,3,b", "line 4.*totals"),
    ("5,3,1 | 2,8,2 | 7,4,1 | 9,6,2 | 23,21,6", "line 5.*totals"),
    ("x,1,two,3 | label,a,a,b", "columns taken as lines: line 3.*two"),
    ("1 1:2 1:3 | -1 1:4", "line 1.*index once"),
    ("1 1:2 | -1 9999999:4", "limits"),
    ("1,2 1:2 | 3 1:4", "one label"),
    ("@relation r | @attribute x real | @attribute c {a,b} | @data | ?,a", "missing"),
    (
        "@relation r | @attribute x real | @attribute c {a,b} | @data | 1,a,{2}",
        "line 5",
    ),
    (bytes(range(32)), "not text"),
]


@pytest.mark.parametrize(("content", "values"), READ, ids=range(len(READ)))
def test_a_plain_meaning_is_read(table, content, values):
    assert shown(table(content)) == values


@pytest.mark.parametrize(("content", "cause", "options", "values"), SETTLED)
def test_a_doubt_is_refused_and_can_be_settled(table, content, cause, options, values):
    with pytest.raises(InputError, match=cause):
        table(content)
    assert shown(table(content, **options)) == values


@pytest.mark.parametrize(("content", "cause"), REFUSED)
def test_a_fault_is_refused(table, content, cause):
    with pytest.raises(InputError, match=cause):
        table(content)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("city,2021,2022 | A,1,2 | B,4,7", "1 2 | 4 7"),
        ("2021,2022 | 1,2 | 4,7", "1 2 | 4 7"),
        ("x1,x2,y | 1,2,0.5 | 4,7,3", "1 2 1/2 | 4 7 3"),
        ("a,5,3 | b,2,8 | a,7,4 | b,9,6", WORDED),
        ("1,5,3 | -1,2,8 | 1,7,4 | -1,9,6", SIGNED),
    ],
)
def test_labels_may_be_optional(table, content, values):
    assert shown(table(content, labelled=None)) == values


@pytest.mark.parametrize(
    "names", ["stu", "txz", "cde", "stf", "yzw", "wyz", "pqx", "ABY", "abcdf"]
)
@pytest.mark.parametrize("gate", [all, any, lambda bits: sum(bits) % 2])
def test_a_truth_table_under_any_letters(table, names, gate):
    inputs = list(product([0, 1], repeat=len(names) - 1))
    rows = [names, *([*bits, int(gate(bits))] for bits in inputs)]
    data = table(" | ".join(",".join(map(str, row)) for row in rows))
    assert (data.features, list(data.points)) == (tuple(names[:-1]), inputs)


@pytest.mark.parametrize(
    ("content", "options", "place"),
    [
        ("Title | id,x,label | 1,2,a | 2,3,b | 3,two,a", {}, (5, 2, None)),
        ("x,label | 1,a | 2, | 3,b", {}, (3, 2, None)),
        ("x;label | 5;a | 1,200;b", {}, (3, 1, None)),
        ("x,label | 1,a | 2,b,c | 3,b", {}, (3, None, None)),
        ("x,label | 1,a | 2,b", {"label": "pet"}, (None, None, "label")),
        ("x,1,two,3 | label,a,a,b", {}, (None, None, None)),
    ],
)
def test_a_refusal_carries_its_place(table, content, options, place):
    with pytest.raises(InputError) as caught:
        table(content, **options)
    assert (caught.value.line, caught.value.column, caught.value.option) == place


def test_new_rows_for_a_model(table):
    def new(content):
        return shown(table(content, features=("x1", "x2"), labelled=False))

    assert new("1,5,3 | -1,2,8 | 1,7,4 | -1,9,6") == SIGNED
    assert new("x1,5,2 | x2,3,8") == "5 3 | 2 8"
    assert new("1 1:5 | -1 1:2") == "5 0:1 | 2 0:-1"


def test_the_options_reach_the_reader(run):
    Path("t.csv").write_text("1;2;3;4\n1.200;2.500;950;800\na;a;b;b\n")
    options = ["--transpose", "--no-header", "--decimal", "comma", "--feature", "1"]
    result = run("separate", "t.csv", *options, "--json").json
    assert result["problem"]["points"][:2] == [["1", "1200"], ["2", "2500"]]


@pytest.mark.parametrize(
    "pair",
    [
        *("negative/positive", "Neg/Pos", "FALSE/TRUE", "n/y", "F/T", "−/＋", "-2/2"),
        *("нет/да", "отрицательный/положительный", "ЛОЖЬ/ИСТИНА", "не спам/спам"),
        *("いいえ/はい", "負/正", "陰性/陽性", "×/○", "不合格/合格", "猫以外/猫"),
        *("not cat/cat", "non-spam/spam", "no/maybe", "other/setosa", "fail/pass"),
        *("tested_negative/tested_positive", "負のクラス/正のクラス", "-ve/+ve"),
        *("class -1/class +1", "class -1/class 1", "y=-1/y=+1", "class 0/class 1"),
        *("No (0)/Yes (1)", "0 (no)/1 (yes)", "нет./да.", "C0/C1", "class-0/class-1"),
    ],
)
def test_a_negative_word_is_never_the_positive_class(table, pair):
    negative, positive = pair.split("/")
    for labels in ([negative, positive], [positive, negative]):
        frame = pd.DataFrame({"x": [1, 2], "label": labels})
        assert table(frame.to_csv(index=False)).positive == positive
        assert dataset(frame, "label").positive == positive


@pytest.mark.parametrize(
    "labels",
    [
        "fm",
        "xy",
        "02",
        ["normal", "abnormal"],
        ["ω2", "ω1"],
        ["semi-final", "final"],
        ["type-2", "type-1"],
    ],
)
def test_otherwise_the_first_class_is_positive(labels):
    assert dataset([1, 2], list(labels)).positive == labels[0]


@pytest.mark.parametrize(
    ("name", "labels", "encoding"),
    [
        ("体重", ("猫", "犬"), "cp932"),
        ("вес", ("кот", "пёс"), "cp1251"),
        ("Größe", ("süß", "böse"), "cp1252"),
        ("x", ("café", "thé"), "cp1252"),
        ("x", ("ok", "ок"), "cp1251"),
        ("x", ("ok", "可"), "cp932"),
        ("身長", ("いいえ", "はい"), "euc_jp"),
        ("BMI", ("猫", "кот"), "utf-8"),
        ("вес", ("猫", "犬"), "utf-16-le"),
    ],
)
def test_an_encoding_is_detected(table, name, labels, encoding):
    data = table(f"{name};label\r\n1;{labels[0]}\r\n2;{labels[1]}\r\n".encode(encoding))
    assert (data.features, data.labels) == ((name,), labels)


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("да", "utf-8"), ("café", "utf-8"), ("да", "cp1251"), ("陽性", "cp932")],
)
def test_an_encoding_may_show_only_at_the_end(table, label, encoding):
    text = "x,label\r\n" + f"1.5,{'a' * 100}\r\n" * 2_100 + f"2.5,{label}\r\n"
    assert table(text.encode(encoding)).labels[-1] == label


def test_a_refusal_of_garbled_text_names_the_option(table):
    content = "x,y\n－1,1\n2,-1".encode("cp932")
    with pytest.raises(InputError, match=r"not a number.*--encoding"):
        table(content, encoding="cp1251")
    with pytest.raises(InputError, match=r"'пять' is not a number$"):
        table("x,y | 1,1 | пять,1 | 2,-1")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("student,weights\n1,0.4; -2.4\n2,-0.5; -0.6", ["2", "-0.5; -0.6"]),
        ("student,weights\n1,4; -2\n2,5; 6", ["2", "5; 6"]),
        ("Week 3, Monday\nstudent;weights\n1;0,4\n2;0,5", ["2", "0,5"]),
    ],
)
def test_the_header_shows_what_divides_answers(path, text, cells):
    path.write_text(text)
    assert read_rows(path)[-1].cells == cells


def test_cyrillic_capitals_are_not_taken_for_kanji(table):
    content = "x;y;label\n1;2;ЛОЖЬ\n3;5;ИСТИНА".encode("cp1251")
    with pytest.raises(InputError, match=r"EUC-JP or Cyrillic.*--encoding"):
        table(content)
    assert table(content, encoding="cp1251").positive == "ИСТИНА"


def test_a_named_encoding_overrides(table):
    assert table("1,да\n2,нет".encode("koi8-r"), encoding="koi8-r").positive == "да"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(12345678901234567, "A2.*15 digits"), ("=1+1", "A2.*no stored value")],
)
def test_a_roster_cell_that_is_not_what_was_typed_is_refused(path, cell, cause):
    path.write_bytes(workbook(["id"], [cell]))
    with pytest.raises(InputError, match=cause):
        read_rows(path)


def test_a_roster_keeps_its_ids(path):
    ids = [123456789012345, "12345678901234567", "007"]
    path.write_bytes(workbook(ids))
    assert read_rows(path)[0].cells == list(map(str, ids))


@given(st.lists(st.integers(-(10**15), 10**15), min_size=1), st.integers(0, 17))
def test_floats_of_few_places_mean_their_shortest_spellings(numerators, places):
    values = [numerator / 10**places for numerator in numerators]
    points = dataset(np.array(values)).points
    assert [x for (x,) in points] == [Fraction(repr(value)) for value in values]


@pytest.mark.parametrize("cell", ["1_000", "inf", "sNaN", "0x10", "1e", "1.2.3"])
def test_what_only_python_takes_for_a_number_is_refused(table, cell):
    with pytest.raises(InputError, match="line 3"):
        table(f"x,label | 1,a | {cell},b | 2,a")


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (["C", "C++"], "C"),
        (["minor", "18+"], "minor"),
        (["B-", "A"], "B-"),
        (["Rh-", "Rh+"], "Rh+"),
        (["class -1", "class 1"], "class 1"),
    ],
)
def test_a_sign_within_a_name_decides_only_against_the_other_sign(labels, positive):
    assert exactrec.separate([1, 2], labels).problem.positive == positive
