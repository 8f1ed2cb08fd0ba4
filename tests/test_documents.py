"""Every kind of result in every format and language."""

import io
import os
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES, genuine
from showing import as_text
from strategies import HOMEWORK, THREE, labelled, systems, trainings

import exactrec
from exactrec.documents.document import Document, Figure, Grid
from exactrec.documents.messages import catalogue
from exactrec.documents.view import LANGUAGES, View
from exactrec.documents.writers import files_of, typesetting
from exactrec.documents.writers.fonts import JAPANESE_SANS, JAPANESE_SERIF
from exactrec.documents.writers.terminal import Screen

HOSTILE = ["<script>alert(1)</script>", "#x_$ *a* `b`", "\\input{secret} %&^~"]


def needs(condition, what):
    """CI sets EXACTREC_REQUIRE_TOOLS, so that nothing is skipped there."""
    return pytest.mark.skipif(
        not condition and not os.environ.get("EXACTREC_REQUIRE_TOOLS"),
        reason=f"needs {what}",
    )


japanese = needs(
    {*JAPANESE_SERIF, *JAPANESE_SANS} & set(typst.Fonts().families()), "a Japanese font"
)
poppler = needs(shutil.which("pdftotext"), "pdftotext")
tex = needs(shutil.which("xelatex") and shutil.which("pdflatex"), "TeX")


def document(result, sheet=False, **options):
    return result.document(View(**options), sheet=sheet)


def everything(lang):
    """Each sample's document, with only the first figure of each name."""
    seen, documents = set(), []
    for name in SAMPLES:
        made = document(genuine(name), lang=lang)
        if lang != "ja" and "山田" in repr(made):  # it needs a Japanese font
            continue
        blocks = [
            b for b in made.blocks if not isinstance(b, Figure) or b.name not in seen
        ]
        seen.update(block.name for block in blocks if isinstance(block, Figure))
        documents.append(replace(made, blocks=blocks))
    return documents


def written(documents, name):
    return {path.name: content for path, content in files_of([(documents, Path(name))])}


def pdf_text(content):
    return subprocess.run(
        ["pdftotext", "-", "-"], input=content, capture_output=True, check=True
    ).stdout.decode()


def hostile():
    result = exactrec.train(THREE[0], [*HOSTILE, HOSTILE[1]], features=HOSTILE[1:])
    return document(result, title=" ".join(HOSTILE))


def test_every_language_has_every_message_with_its_placeholders():
    def placeholders(lang):
        return {
            key: set(re.findall(r"\{(\w+)\}", "".join(forms.values())))
            for key, forms in catalogue(lang).items()
        }

    assert placeholders("ja") == placeholders("en") == placeholders("ru")


def test_the_terms_follow_the_sources():
    assert all(
        term in as_text(genuine("homework"), lang="ja")
        for term in ("重みベクトル", "識別境界")
    )
    assert all(
        term in as_text(genuine("feasible"), lang="ru").lower()
        for term in ("невязка", "подстановка")
    )


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_terminal_has_no_markup_left(name, lang):
    assert not re.search(r"[${}\\]|\*\*|None", as_text(genuine(name), lang=lang))


@given(trainings(), systems(), labelled(), st.booleans())
def test_any_result_has_a_document(training, lines, case, flag):
    results = [
        exactrec.train(*training[:2], max_passes=3, **training[2]),
        exactrec.solve(lines, exclude=flag),
        exactrec.separate(*case, margin=True),
        exactrec.tree(*case, compact=flag),
    ]
    assert all(
        len(document(result, updates_only=flag).blocks) > 8 and "check" in str(result)
        for result in results
    )


def test_a_key_has_a_row_for_each_presentation_or_update():
    assert as_text(genuine("homework")).count("  right") == 6 * 8 - 17
    assert "  right" not in as_text(genuine("homework"), updates_only=True)
    assert "2·1 + (−7)·(6/5) = −32/5" in as_text(
        genuine("homework"), numbers="fraction"
    )


def test_the_box_says_which_of_two_planes_predicts():
    heights = [179, 165, 45, 37], list("aabb")
    plain, widest = (exactrec.separate(*heights, margin=m) for m in (False, True))
    box = as_text(widest).partition("└")[0]
    assert re.search(
        r"small integers.*= 128.*predict.*u = \(−7/4, 1/60\).*= 105", box, re.S
    )
    assert "predict" not in as_text(plain)
    predicted = exactrec.predict(widest, [104, 106])
    assert (predicted.labels, "maximum margin" in as_text(predicted)) == (
        ("b", "a"),
        True,
    )


def test_the_terminal_elides_what_a_file_has_whole(tmp_path):
    result = exactrec.train(*HOMEWORK, start=(2, -70))
    result.save(tmp_path / "key.md", updates_only=True)
    assert "not shown" in str(result)
    assert (
        len(
            re.findall(
                r"^\| +\d+ \| +\d+ \| +\d \|", (tmp_path / "key.md").read_text(), re.M
            )
        )
        == result.updates
    )


@pytest.mark.parametrize("extension", ["md", "tex", "html", "docx", "pdf"])
def test_a_sheet_does_not_depend_on_the_answer(extension):
    key = genuine("homework")
    other = replace(
        key,
        weights=(5, 5),
        updates=3,
        passes=2,
        steps=key.steps[:3],
        status="stopped",
        bound=None,
    ).accepted(key.checked)
    sheets = [
        written(document(result, sheet=True), f"sheet.{extension}")
        for result in (key, other)
    ]
    if extension == "docx":
        sheets = [
            zipfile.ZipFile(io.BytesIO(files["sheet.docx"])).read("word/document.xml")
            for files in sheets
        ]
    assert sheets[0] == sheets[1]


@pytest.mark.parametrize("name", ["feasible", "conflict", "plane", "hulls", "tree"])
def test_other_sheets_hold_no_verdict(name):
    assert not re.search(
        "[Ff]easible|Separable\\.|Not separable|Step 1|Node 1|Figure",
        as_text(genuine(name), sheet=True),
    )


def test_html_is_one_file_with_mathml():
    page = written(everything("en"), "all.html")["all.html"].decode()
    assert page.count("<math") > 1_000
    assert "\\frac" not in re.sub("<annotation.*?</annotation>", "", page, flags=re.S)
    assert {address[:5] for address in re.findall(r'(?:src|href)="([^"]*)', page)} == {
        "data:"
    }


def test_word_has_native_equations():
    package = zipfile.ZipFile(
        io.BytesIO(written(everything("ru"), "all.docx")["all.docx"])
    )
    body = ElementTree.fromstring(package.read("word/document.xml"))
    assert len(body.findall(".//{*}oMath")) > 500
    assert "$" not in "".join(body.itertext())


@poppler
@pytest.mark.parametrize("lang", ["en", pytest.param("ja", marks=japanese), "ru"])
def test_pdf(lang):
    text = pdf_text(written(everything(lang), "all.pdf")["all.pdf"])
    assert View(lang=lang).string("train.title") in text
    assert "∑" in text and "\\" not in text


@poppler
def test_a_pdf_of_several_documents_has_the_pages_of_each():
    sheets = [
        document(genuine(name), sheet=True)
        for name in ("homework", "plane", "feasible")
    ]
    files = dict(
        files_of(
            [
                (sheets, Path("all.pdf")),
                *((sheet, Path(f"{n}.pdf")) for n, sheet in enumerate(sheets)),
            ]
        )
    )
    assert pdf_text(files[Path("all.pdf")]) == "".join(
        pdf_text(files[Path(f"{n}.pdf")]) for n in range(3)
    )
    assert files[Path("all.pdf")] == written(sheets, "all.pdf")["all.pdf"]


def test_a_missing_font_is_named_and_not_drawn_as_boxes(monkeypatch):
    fonts = typst.Fonts
    monkeypatch.setattr(
        typesetting.typst,
        "Fonts",
        lambda **options: fonts(include_system_fonts=False, **options),
    )
    with pytest.raises(exactrec.InputError, match="install Noto"):
        written(document(genuine("feasible"), lang="ja"), "key.pdf")


@tex
@pytest.mark.parametrize("lang", ["en", pytest.param("ja", marks=japanese), "ru"])
def test_latex_compiles(tmp_path, lang):
    for name, content in written([*everything(lang), hostile()], "all.tex").items():
        (tmp_path / name).write_bytes(content)
    engine = (tmp_path / "all.tex").read_text().partition("\n")[0].split()[-1]
    done = subprocess.run(
        [engine, "-halt-on-error", "-interaction=nonstopmode", "all.tex"],
        cwd=tmp_path,
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]
    assert "input{secret}" in pdf_text((tmp_path / "all.pdf").read_bytes())


@poppler
def test_users_text_stays_text():
    made = hostile()
    assert "<script" not in written(made, "key.html")["key.html"].decode()
    assert not re.search(r"(?<!\\)<script", written(made, "key.md")["key.md"].decode())
    assert all(
        text in pdf_text(written(made, "key.pdf")["key.pdf"]).replace("\u200b", "")
        for text in HOSTILE
    )


@pytest.mark.parametrize(
    "points", [[0, 10**400], [(1, 1), (1, 1)], [(0, 0), (1e-300, 0)]], ids=range(3)
)
def test_figures_of_extreme_points(points):
    results = (
        exactrec.train(points, [0, 1], max_passes=2),
        exactrec.separate(points, [0, 1]),
        exactrec.tree(points, [0, 1]),
    )
    assert len(written([document(result) for result in results], "all.md")) >= 4


def test_a_notebook_shows_mathematics():
    assert "<math" in genuine("homework")._repr_html_()


def test_the_terminal_aligns_japanese_and_spells_what_a_console_lacks():
    table = Grid(["名前", "w"], [["山田太郎", "−1"], ["Ann", "≥ 20"]], "lr")
    made = Document("T", [table])
    assert Screen().render(made).splitlines()[-2:] == [
        "  山田太郎    −1",
        "  Ann       ≥ 20",
    ]
    assert Screen(encoding="cp932").render(made).endswith("Ann       >= 20")
    assert Screen(encoding="ascii").render(made).isascii()
