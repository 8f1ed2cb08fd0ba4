"""Tables and settings as people save and type them."""

import io
import math
import zipfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import genuine
from strategies import EXAMPLES

from exactrec import limits
from exactrec.claims.examples import worked_system
from exactrec.errors import InputError
from exactrec.exact.numbers import parse
from exactrec.files.arrays import dataset
from exactrec.files.cells import NumberReader
from exactrec.files.settings import read_settings
from exactrec.files.tables import read_table
from exactrec.subjects.elimination.answers import read_system_answer
from exactrec.subjects.perceptron.lesson import LESSON

CLEAN = "height,mass,label\n1.5,-2,cat\n0.25,3,dog\n-1,0.5,cat\n2,4,dog\n"
POINTS = [tuple(map(Fraction, row.split(",")[:2])) for row in CLEAN.split()[1:]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "table.csv"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


ROWS = [
    ["height", "mass", "label"],
    [1.5, -2, "cat"],
    [0.25, 3, "dog"],
    [-1, 0.5, "cat"],
    [2, 4, "dog"],
]

SAME = {
    "semicolons and decimal commas": EUROPEAN,
    "a declared separator": "sep=;\n" + EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"')
    .replace("0.25", '"0,25"')
    .replace("0.5", '"0,5"'),
    "a byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Macintosh line ends": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "titles": "Homework 3\nDue on Monday, at noon\n\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,\n" for line in CLEAN.split()),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "labels in other case": CLEAN.replace("0.5,cat", "0.5,CAT"),
    "an id column": "".join(
        f"{n or 'ID'},{line}\n" for n, line in enumerate(CLEAN.split())
    ),
    "a data frame's index": pd.read_csv(io.StringIO(CLEAN)).to_csv(),
    "full width": CLEAN.replace("1.5", "１．５").replace("-", "−"),
    "fractions and exponents": CLEAN.replace("0.25", "1/4").replace("1.5", "15E-1"),
    "a workbook": workbook(ROWS),
    "a workbook with a title and an empty sheet": workbook(
        [["Week 3"], [], *([None, *row] for row in ROWS)], []
    ),
}

REFUSED = {
    "an empty cell": (CLEAN.replace("0.25", ""), "line 3.*empty"),
    "a word": (CLEAN.replace("0.25", "n/a"), "line 3.*missing"),
    "a short row": (CLEAN.replace("0.25,3,dog", "0.25,3"), "line 3.*no label"),
    "a long row": (CLEAN.replace("0.25", "0,25"), "line 3.*4 cells"),
    "a total row": (CLEAN + "total,5.5,\n", "line 6"),
    "an ambiguous comma": ("x;label\n1,234;a\n5;b\n", "1,234.*ambiguous"),
    "two decimal marks": ("x;label\n1.234;a\n5,5;b\n", "1.234.*ambiguous"),
    "an open quotation mark": (CLEAN.replace("0.25", '"0.25'), "never closed"),
    "an error cell": (workbook([*ROWS, ["#DIV/0!", 1, "cat"]]), "line 6.*error value"),
    "a formula never calculated": (
        workbook([*ROWS, ["=1+1", 1, "cat"]]),
        "line 6.*formula",
    ),
    "two worksheets": (workbook(ROWS, ROWS), "--worksheet"),
    "a damaged workbook": (workbook(ROWS)[:400], "damaged"),
    "nothing": ("\n\n", "no rows"),
    "a huge exponent": (CLEAN.replace("0.25", "1e999999999"), "line 3.*exponent"),
    "too many digits": (CLEAN.replace("0.25", "1" * 1001), "line 3.*digits"),
    "too many columns": (("1," * 6000 + "a\n") * 2, "columns"),
    "too many classes": (
        "".join(f"{n},{n * n}\n" for n in range(500)),
        "different labels",
    ),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_gives_the_clean_table(table, variant):
    data = table(SAME[variant])
    assert (data.features, list(data.points), data.labels) == (
        ("height", "mass"),
        POINTS,
        ("cat", "dog") * 2,
    )


@pytest.mark.parametrize("variant", REFUSED)
def test_a_faulty_table_is_refused_with_its_cause(table, variant):
    content, cause = REFUSED[variant]
    with pytest.raises(InputError, match=f"table.csv: .*{cause}"):
        table(content)


@pytest.mark.parametrize(("label", "encoding"), [("猫", "cp932"), ("кот", "cp1251")])
def test_a_named_encoding(table, label, encoding):
    assert (
        table(CLEAN.replace("cat", label).encode(encoding), encoding=encoding).labels[0]
        == label
    )


def test_a_formula_gives_its_stored_value(table):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([*ROWS[:-1], ["=1+1", 4, "dog"]]))) as old,
        zipfile.ZipFile(packed, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name,
                old.read(name)
                .replace(b"<v></v>", b"<v>2</v>")
                .replace(b"<v />", b"<v>2</v>"),
            )
    assert list(table(packed.getvalue()).points) == POINTS


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("Class,x,y", ("x", "y")),
        ("y,a,b", ("a", "b")),
        ("y,x,z", ("y", "x")),
        ("a,b,c", ("a", "b")),
    ],
)
def test_the_label_column(table, header, features):
    assert table(f"{header}\n1,5,1\n2,7,2\n").features == features


@pytest.mark.parametrize(
    ("labels", "positive"),
    [("0 1", "1"), ("-1 +1", "+1"), ("No Yes", "Yes"), ("b a", "b"), ("- +", "+")],
)
def test_the_positive_class(table, labels, positive):
    assert (
        table(
            "x,label\n"
            + "".join(f"{n},{label}\n" for n, label in enumerate(labels.split(), 5))
        ).positive
        == positive
    )


NUMERALS = st.from_regex(
    r"[+-]?([0-9]{1,25}\.?[0-9]{0,25}|\.[0-9]{1,3})([eE][+-]?[0-9]{1,2})?"
    r"|-?[0-9]{1,21}/[1-9][0-9]{0,20}",
    fullmatch=True,
)


@given(st.lists(NUMERALS, min_size=1, max_size=8))
def test_the_bulk_reader_equals_fraction(cells):
    reader = NumberReader(len(cells))
    reader.add(cells, lambda index, cause: InputError(cause))
    assert (
        reader.finish()[0][0] == tuple(map(Fraction, cells)) == tuple(map(parse, cells))
    )


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8)
)
def test_a_float_means_its_shortest_spelling(values):
    assert dataset(np.array([values])).points[0] == tuple(
        Fraction(repr(value)) for value in values
    )


def test_many_floats_mean_their_shortest_spellings():
    random = np.random.default_rng(1)
    values = np.r_[
        random.normal(size=9_000) * 10.0 ** random.integers(-20, 20, 9_000),
        2.0 ** np.arange(-60, 60),
    ]
    values = np.r_[values, np.nextafter(10.0 ** np.arange(-20, 20), 0), values.round(3)]
    assert [row[0] for row in dataset(values).points] == [
        Fraction(repr(value)) for value in values.tolist()
    ]


@pytest.mark.parametrize(
    "odd", [0.123456, 1e-7, 2.5e-14, 1e-16, 123456789012.5, 1e15, 1e22, 0.1 + 0.2]
)
def test_one_long_float_among_short_ones(odd):
    values = np.insert(np.random.default_rng(2).normal(size=500).round(2), 7, odd)
    assert [row[0] for row in dataset(values).points] == [
        Fraction(repr(value)) for value in values.tolist()
    ]


@pytest.mark.parametrize(
    "points", [[[1], [2, 3]], [1, math.nan], [1, "two"], [], "12", [1j, 2]]
)
def test_bad_points_are_refused(points):
    with pytest.raises(InputError, match="points"):
        dataset(points, [0, 1])


def noise(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=16).map(
        "".join
    )


def survives(read, *arguments):
    """Whether the input is read, perhaps as empty, or refused with a message."""
    try:
        read(*arguments)
    except InputError as error:
        return bool(str(error))
    return True


@given(
    noise(*'01,;.\t\n"#-/ ab', "x,label\n", "1,a\n", "2;b\n", "id", "\r\n")
    | st.binary(max_size=20)
)
def test_fuzzed_tables(table, content):
    assert survives(
        table,
        content if isinstance(content, bytes) else content.encode(errors="replace"),
    )


@given(
    noise(
        *"012,;.()/-= \nwx", "x1=", "infeasible", "conflict", "->", "array", "Fraction("
    )
)
def test_fuzzed_answers(text):
    for name in ("homework", "classes"):
        key = genuine(name)
        assert not text or survives(LESSON.read_answer, text, key)
        assert text in ("", "()") or survives(LESSON.read_steps, text, key)
    assert survives(read_system_answer, text, worked_system())


def test_a_course_file_sets_defaults_exactly(run):
    Path("course.toml").write_text(
        '\ufeffRate = 0.1\nstart = [2, -7]\nat-zero = "positive"\n'
        '[assign]\nupdates = "5-6"\n'
    )
    result = run(
        "train",
        EXAMPLES / "homework.csv",
        "--course",
        "course.toml",
        "--at-zero",
        "mistake",
        "--json",
    ).json
    assert (result["rate"], result["start"], result["conventions"]["at_zero"]) == (
        "1/10",
        ["2", "-7"],
        "mistake",
    )
    assert run(
        "sweep", EXAMPLES / "homework.csv", "--course", "course.toml", "--json"
    ).json["starts"] == [["2", "-7"]]
    Path("course.toml").write_text("rat = 1")
    assert (
        "'rat' is not an option"
        in run("train", EXAMPLES / "homework.csv", "--course", "course.toml").err
    )


@pytest.mark.parametrize(
    "text",
    [
        "rate = 1/2",
        "a = " + "[" * 5_000,
        "a." * 99 + "b = 1",
        "#" * (limits.SETTINGS_BYTES + 1),
    ],
    ids=range(4),
)
def test_faulty_settings_are_refused(tmp_path, text):
    (tmp_path / "course.toml").write_text(text)
    with pytest.raises(InputError, match=r"course\.toml"):
        read_settings(tmp_path / "course.toml")


@given(
    st.lists(
        st.sampled_from([0, 1, -1, 127, -127, 128, 255, 2**40]), min_size=1, max_size=9
    )
)
def test_an_array_of_labels_is_its_list(labels):
    for array in (
        np.array(labels),
        np.array(labels) > 0,
        np.array(labels).astype(np.uint8),
        np.array(labels, float),
    ):
        given, listed = (
            dataset(range(len(labels)), form) for form in (array, array.tolist())
        )
        assert given == listed
        assert [given.classes[code] for code in given.codes] == list(given.labels)
        assert given.labels == tuple(
            str(x if isinstance(x, bool) else int(x)) for x in array.tolist()
        )
