"""Questions as Moodle XML and as a QTI 1.2 package for Canvas."""

import io
from collections.abc import Sequence
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sympy import Rational

from exactrec.classroom.questions import Question, decimal
from exactrec.exact.numbers import spell

TOLERANCE = "0.0000001"
"""Moodle's tolerance is absolute. Answers have at most six decimal places."""

DECOY = "987654321.25"
"""Moodle makes a box as wide as its longest alternative, so each has this worthless one, longer than any answer."""


def _add(
    parent: Element, path: str, text: str | None = None, **attributes: str
) -> Element:
    """Add nested elements, and give the innermost the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def _bytes(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def moodle(title: str, questions: Sequence[Question]) -> bytes:
    """Cloze questions in a category of their own."""
    quiz = Element("quiz")
    _add(
        _add(quiz, "question", type="category"),
        "category/text",
        f"$course$/top/{title.replace('/', '//')}",
    )
    for each in questions:
        marks = [
            f"{{1:NUMERICAL:={decimal(value)}:{TOLERANCE}~%0%{DECOY}:0}}"
            for _, value in each.gaps
        ]
        question = _add(quiz, "question", type="cloze")
        _add(question, "name/text", each.name)
        _add(_add(question, "questiontext", format="html"), "text", each.filled(marks))
    return _bytes(quiz)


def spellings(value: Rational) -> list[str]:
    """The usual ways to type a number, since Canvas compares blanks as strings.

    >>> from sympy import Rational
    >>> spellings(Rational(1, 2))[:6]
    ['0.5', '0.50', '0.500', '.5', '0,5', '0,50']
    """
    short = decimal(abs(value))
    whole, _, places = short.partition(".")
    points = [
        short,
        *(f"{whole}.{places:0<{width}}" for width in (1, 2, 3)),
        *[f".{places}"] * (whole == "0" < places),
    ]
    sizes = dict.fromkeys(
        [*points, *(each.replace(".", ",") for each in points), spell(abs(value))]
    )
    return [
        sign + size
        for sign in (("-", "−") if value < 0 else ("", "+"))
        for size in sizes
    ]


def _item(section: Element, question: Question, ident: str) -> None:
    item = _add(section, "item", ident=ident, title=question.name)
    facts = _add(item, "itemmetadata/qtimetadata")
    for label, entry in (
        ("question_type", "fill_in_multiple_blanks_question"),
        ("points_possible", "1"),
    ):
        field = _add(facts, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    blanks = [f"gap{number}" for number in range(1, len(question.gaps) + 1)]
    shown, scoring = _add(item, "presentation"), _add(item, "resprocessing")
    text = question.filled([f"[{blank}]" for blank in blanks])
    _add(shown, "material/mattext", f"<div>{text}</div>", texttype="text/html")
    _add(
        scoring,
        "outcomes/decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    for number, (blank, (_, value)) in enumerate(
        zip(blanks, question.gaps, strict=True), 1
    ):
        response = _add(shown, "response_lid", ident=f"response_{blank}")
        _add(response, "material/mattext", blank)
        choices = _add(response, "render_choice")
        for choice, typed in enumerate(spellings(value), 100 * number):
            _add(
                _add(choices, "response_label", ident=str(choice)),
                "material/mattext",
                typed,
                texttype="text/plain",
            )
        condition = _add(scoring, "respcondition")
        _add(
            condition,
            "conditionvar/varequal",
            str(100 * number),
            respident=f"response_{blank}",
        )
        _add(
            condition,
            "setvar",
            f"{100 / len(blanks):.2f}",
            varname="SCORE",
            action="Add",
        )


def canvas(title: str, questions: Sequence[Question]) -> bytes:
    """A quiz with one group, from which each student is dealt one question."""
    idents = [
        "q" + sha256(each.text.encode(errors="replace")).hexdigest()[:20]
        for each in questions
    ]
    quiz, file = f"quiz_{idents[0]}", "quiz.xml"
    root = Element(
        "questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    )
    top = _add(
        _add(root, "assessment", ident=quiz, title=title),
        "section",
        ident="root_section",
    )
    group = _add(top, "section", ident=f"group_{idents[0]}", title=title)
    selection = _add(group, "selection_ordering/selection")
    _add(selection, "selection_number", "1")
    _add(selection, "selection_extension/points_per_item", "1")
    for question, ident in zip(questions, idents, strict=True):
        _item(group, question, ident)
    manifest = Element(
        "manifest",
        xmlns="http://www.imsglobal.org/xsd/imscp_v1p1",
        identifier=f"manifest_{idents[0]}",
    )
    _add(manifest, "organizations")
    _add(
        _add(
            manifest,
            "resources/resource",
            identifier=quiz,
            type="imsqti_xmlv1p2",
            href=file,
        ),
        "file",
        href=file,
    )
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for name, element in (("imsmanifest.xml", manifest), (file, root)):
            archive.writestr(ZipInfo(name), _bytes(element), ZIP_DEFLATED)
    return package.getvalue()
