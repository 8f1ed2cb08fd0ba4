"""The checks that every subject and every exercise of the registry must pass.

A subject joins them by its entry in the registry and its module in `samples`.
"""

import copy
import inspect
import io
import json
import pickle
import re
import zipfile
from dataclasses import asdict, replace
from fractions import Fraction
from numbers import Number
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
import sympy
from forging import forged
from pypdf import PdfReader
from samples import CERTIFIED, FORGERIES, MODULES, SAMPLES, genuine
from test_documents import japanese

import exactrec
from exactrec import checker
from exactrec.core.exercise import exercise
from exactrec.core.options import declared
from exactrec.core.subject import subject
from exactrec.documents.document import plain
from exactrec.documents.view import View
from exactrec.documents.writers import EXTENSIONS, files_of
from exactrec.errors import flag
from exactrec.registry import EXERCISES, SUBJECTS

LANGUAGES = ["en", pytest.param("ja", marks=japanese), "ru"]
SCRIPTS = {"en": "[a-z]{4}", "ja": "[ぁ-ん]", "ru": "[а-я]{4}"}

ODD = [None, True, 0, -1, 7, 10**30, 0.5, "", "x", "0", "-1", "1/3", "9" * 50]
ODD += [[], {}, [[]], ["1"], {"x": None}]


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key, (*path, key)
            yield from places(item, (*path, key))


def numbers_in(value):
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, Number) and not isinstance(value, int) else []


def words_in(content, extension):
    if extension == ".pdf":
        return "".join(
            page.extract_text() for page in PdfReader(io.BytesIO(content)).pages
        )
    if extension == ".docx":
        body = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
        return "".join(ElementTree.fromstring(body).itertext())
    return content.decode()


def letters(text):
    return re.sub(r"[\W\d_]", "", text)


# Every subject


@pytest.mark.parametrize("kind", SUBJECTS)
def test_a_subject_has_samples_and_forgeries(kind):
    own = MODULES[kind]
    assert {genuine(name).kind for name in own.SAMPLES} == {kind}
    assert own.FORGERIES
    assert subject(kind).name == subject(kind).result.kind == kind


@pytest.mark.parametrize("kind", SUBJECTS)
def test_each_option_is_a_flag_and_a_keyword(kind, run):
    help_text = run(kind, "--help").out
    keywords = inspect.signature(getattr(exactrec, kind)).parameters
    for name in declared(subject(kind).options):
        assert flag(name) in help_text and name in keywords
    assert f"exactrec {kind}" in help_text.partition("Example:")[2]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", SUBJECTS)
def test_a_key_and_a_sheet_come_in_every_format(kind, lang):
    result = genuine(next(iter(MODULES[kind].SAMPLES)))
    documents = [result.document(View(lang=lang))]
    if subject(kind).sheet:
        documents.append(result.document(View(lang=lang), sheet=True))
    wanted = [(documents, Path(f"key{extension}")) for extension in EXTENSIONS]
    files = dict(files_of(wanted))
    closing = letters(plain(View(lang=lang).say("common.checker")))
    assert re.search(SCRIPTS[lang], closing)
    for extension in EXTENSIONS:
        words = words_in(files[Path(f"key{extension}")], extension)
        assert closing in letters(words), extension


# Every sample and forgery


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


@pytest.mark.parametrize("name", SAMPLES)
def test_a_result_is_a_plain_value_of_sympy_numbers(name):
    result = genuine(name)
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result
    assert replace(result).checked is None
    assert replace(result).certified().checked == result.checked
    numbers = numbers_in(asdict(result))
    assert all(isinstance(number, sympy.Rational) for number in numbers)


# Every exercise


@pytest.mark.parametrize("problem", EXERCISES)
def test_variants_differ_and_stay_when_a_student_joins(problem, tmp_path):
    settings = {"seed": "s", "problem": problem, "output": tmp_path, "format": "md"}
    before = exactrec.assign(list("bcde"), **settings)
    after = exactrec.assign(list("abcde"), **settings)
    assert after.variants[1:] == before.variants
    assert exactrec.load(tmp_path / "assignment.json") == after
    answers = {exercise(problem).answer(variant.key) for variant in after.variants}
    assert len(answers) == len(list((tmp_path / "sheets").iterdir())) == 5
    # Each blank of a variant is a gap of its question for an LMS.
    blanks = exercise(problem).blanks(after.variants[0].key, View())
    questions = ElementTree.parse(tmp_path / "moodle.xml").findall(".//questiontext")
    gaps = ["".join(text.itertext()).count(":NUMERICAL:") for text in questions]
    assert gaps == [len(blanks)] * 5


@pytest.mark.parametrize("problem", EXERCISES)
def test_a_key_marks_right_and_anothers_key_does_not(problem):
    week = exactrec.assign(list("abcdef"), seed="s", problem=problem)
    typed = MODULES[exercise(problem).kind].typed_answer
    right = {variant.student: typed(variant.key) for variant in week.variants}
    marks = exactrec.mark(week, right).marks
    assert [(mark.score, mark.reason) for mark in marks] == [(1, "correct")] * 6
    answers = {"a": right["b"], "b": "see the photo", "z": right["c"]}
    marks = {mark.student: mark for mark in exactrec.mark(week, answers).marks}
    assert marks["a"].score != 1
    flags = [(marks[name].reason, marks[name].score) for name in "bcz"]
    assert flags == [("unreadable", None), ("missing", None), ("unknown-student", None)]
