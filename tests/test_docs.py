"""The manual's examples run, its links lead somewhere, and its tables are true."""

import csv
import doctest
import json
import re
import shlex
import shutil
import unicodedata
from pathlib import Path

import pytest

import exactrec
from exactrec import limits
from exactrec.files.systems import parse_system

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    )


def commands(page):
    return [
        shlex.split(line, comments=True)
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("exactrec ")
    ]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem
)
def test_the_commands_of_a_page_run(run, page):
    shutil.copytree(ROOT / "examples", "examples")
    for words in commands(page):
        ran = run(*words[1:])
        assert ran.status == 0, (words, ran.err)
    if page.stem == "instructors":
        book = csv.DictReader(
            Path("week3/gradebook.csv").read_text("utf-8-sig").splitlines()
        )
        assert [row["reason"] for row in book] == [
            "correct",
            "explained",
            "follow-through",
            "wrong",
            "unreadable",
            "missing",
        ]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "pycon")],
    ids=lambda page: page.stem,
)
def test_the_python_of_a_page_runs(tmp_path, monkeypatch, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(test)
    assert not failed and attempted


def test_the_notebook_runs():
    names = {}
    for cell in json.loads((ROOT / "examples" / "homework.ipynb").read_text("utf-8"))[
        "cells"
    ]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert (names["key"].updates, names["stalled"].status) == (17, "stalled")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []


def test_the_readme_has_every_claim_under_its_verdict():
    rows = re.findall(
        r"^\| (proved|conditional|refuted|measured) \|(.*)",
        PAGES[0].read_text("utf-8"),
        re.M,
    )
    stated = {
        name: verdict
        for verdict, names in rows
        for name in re.findall("`([^`]+)`", names)
    }
    assert stated == {each.id: each.verdict for each in exactrec.verify().claims}


def test_the_systems_page():
    for block in blocks(ROOT / "docs" / "systems.md", "text"):
        assert parse_system(block).variables == ("x", "y", "z")


def test_the_formats_page():
    """Each row of the table of limits is one constant, and each constant one row."""
    page = (ROOT / "docs" / "formats.md").read_text("utf-8")
    table = re.findall(r"^\|.*", page.partition("## Limits")[2], re.M)
    stated = []
    for row in table[2:]:
        _, most, name = (cell.strip(" `") for cell in row.strip("|").split("|"))
        base, raised = re.fullmatch("([0-9,]+)([⁰¹²³⁴-⁹]*)", most).groups()
        exponent = int(unicodedata.normalize("NFKC", raised) or 1)
        stated.append((name, int(base.replace(",", "")) ** exponent))
    constants = [item for item in vars(limits).items() if item[0].isupper()]
    assert sorted(stated) == sorted(constants)


def test_every_limit_is_used():
    files = Path(exactrec.__file__).parent.rglob("*.py")
    source = "".join(file.read_text("utf-8") for file in files)
    used = set(re.findall(r"\blimits\.([A-Z_]+)", source))
    assert used == set(filter(str.isupper, vars(limits)))
