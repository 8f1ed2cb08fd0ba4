"""The variants as a quiz: Moodle XML, and a QTI 1.2 package for Canvas.

A question is its variant's sheet as plain HTML, with a gap for each blank.
"""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sympy import Rational

from exactrec.classroom.variants import Variant
from exactrec.core.exercise import exercise_for
from exactrec.documents.document import (
    Block,
    Equations,
    Grid,
    Heading,
    Items,
    Paragraph,
    Text,
    plain,
)
from exactrec.documents.notation import Notation, visible
from exactrec.documents.view import View
from exactrec.exact.numbers import spell

# Moodle finds its gaps by braces, and Canvas by square brackets.
_INERT = {ord(sign): f"&#{ord(sign)};" for sign in "{}[]"}
# Moodle's tolerance is absolute. Answers have at most six decimal places.
TOLERANCE = "0.0000001"
# Moodle makes a box as wide as its longest alternative, so each box has this worthless
# one, which is longer than any answer.
DECOY = "987654321.25"

_IMS = "http://www.imsglobal.org/xsd"
_FACTS = {"question_type": "fill_in_multiple_blanks_question", "points_possible": "1"}
_SCORE = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}


@dataclass(frozen=True)
class Question:
    """`text` and each gap's label are HTML."""

    name: str
    text: str
    gaps: list[tuple[str, Rational]]

    def filled(self, marks: list[str]) -> str:
        """The whole text, with each gap's mark after its label."""
        return self.text + "".join(
            f"<p>{label} {mark}</p>"
            for (label, _), mark in zip(self.gaps, marks, strict=True)
        )


def decimal(value: Rational) -> str:
    """As typed on a keyboard."""
    return Notation("decimal").number(value).tex


def _html(text: Text) -> str:
    return escape(visible(plain(text))).translate(_INERT)


def _inside(tag: str, parts: Iterable[Text]) -> str:
    """Each part in an element of its own."""
    return "".join(f"<{tag}>{_html(part)}</{tag}>" for part in parts)


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return _inside("h4", [text])
        case Paragraph(text):
            return _inside("p", [text])
        case Items(items):
            return f"<ul>{_inside('li', items)}</ul>"
        case Equations(lines):
            texts = [(line.tag or "", " ", line.left, line.right) for line in lines]
            return f"<p>{'<br>'.join(map(_html, texts))}</p>"
    assert isinstance(block, Grid)
    rows = [_inside("th", block.header)]
    rows += [_inside("td", row) for row in block.rows if isinstance(row, list)]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="4">{body}</table>'


def question(variant: Variant, view: View) -> Question:
    """It is named by the variant's number, since an LMS deals questions at random."""
    sheet = variant.key.document(view, sheet=True)
    # Leave out the line for the name, and the last section, which is the room to work.
    end = max(at for at, block in enumerate(sheet.blocks) if isinstance(block, Heading))
    blocks = [*sheet.blocks[1:end], Paragraph(view.say("assign.gap.how"))]
    blanks = exercise_for(variant.key.kind).blanks(variant.key, view)
    gaps = [(_html(blank.label), blank.value) for blank in blanks]
    name = f"{visible(sheet.title)} {variant.number:03}"
    return Question(name, "".join(map(_block, blocks)), gaps)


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
    category = _add(quiz, "question", type="category")
    _add(category, "category/text", f"$course$/top/{title.replace('/', '//')}")
    for question in questions:
        marks = [
            f"{{1:NUMERICAL:={decimal(value)}:{TOLERANCE}~%0%{DECOY}:0}}"
            for _, value in question.gaps
        ]
        cloze = _add(quiz, "question", type="cloze")
        _add(cloze, "name/text", question.name)
        _add(_add(cloze, "questiontext", format="html"), "text", question.filled(marks))
    return _bytes(quiz)


def spellings(value: Rational) -> list[str]:
    """The usual ways to type a number, since Canvas compares blanks as strings.

    >>> spellings(Rational(1, 2))[:6]
    ['0.5', '0.50', '0.500', '.5', '0,5', '0,50']
    """
    short = decimal(abs(value))
    whole, _, places = short.partition(".")
    points = [short, *(f"{whole}.{places:0<{width}}" for width in (1, 2, 3))]
    if whole == "0" and places:
        points.append(f".{places}")
    commas = [spelled.replace(".", ",") for spelled in points]
    sizes = dict.fromkeys([*points, *commas, spell(abs(value))])
    signs = ("-", "−") if value < 0 else ("", "+")
    return [sign + size for sign in signs for size in sizes]


def _item(section: Element, question: Question, ident: str) -> None:
    """One question, in which each blank lists its spellings as the right choices."""
    item = _add(section, "item", ident=ident, title=question.name)
    metadata = _add(item, "itemmetadata/qtimetadata")
    for label, entry in _FACTS.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    values = [value for _, value in question.gaps]
    shown, scoring = _add(item, "presentation"), _add(item, "resprocessing")
    text = question.filled([f"[gap{n}]" for n in range(1, len(values) + 1)])
    _add(shown, "material/mattext", f"<div>{text}</div>", texttype="text/html")
    _add(scoring, "outcomes/decvar", **_SCORE)
    for number, value in enumerate(values, 1):
        name = f"response_gap{number}"
        response = _add(shown, "response_lid", ident=name)
        _add(response, "material/mattext", f"gap{number}")
        choices = _add(response, "render_choice")
        for choice, typed in enumerate(spellings(value), 100 * number):
            option = _add(choices, "response_label", ident=str(choice))
            _add(option, "material/mattext", typed, texttype="text/plain")
        condition, points = _add(scoring, "respcondition"), f"{100 / len(values):.2f}"
        _add(condition, "conditionvar/varequal", str(100 * number), respident=name)
        _add(condition, "setvar", points, varname="SCORE", action="Add")


def canvas(title: str, questions: Sequence[Question]) -> bytes:
    """A quiz with one group, from which each student is dealt one question."""
    texts = [question.text.encode(errors="replace") for question in questions]
    idents = ["q" + sha256(text).hexdigest()[:20] for text in texts]
    quiz, file = f"quiz_{idents[0]}", "quiz.xml"
    root = Element("questestinterop", xmlns=f"{_IMS}/ims_qtiasiv1p2")
    assessment = _add(root, "assessment", ident=quiz, title=title)
    top = _add(assessment, "section", ident="root_section")
    group = _add(top, "section", ident=f"group_{idents[0]}", title=title)
    selection = _add(group, "selection_ordering/selection")
    _add(selection, "selection_number", "1")
    _add(selection, "selection_extension/points_per_item", "1")
    for question, ident in zip(questions, idents, strict=True):
        _item(group, question, ident)

    # The package is a zip file, whose manifest names the quiz.
    name = f"manifest_{idents[0]}"
    manifest = Element("manifest", xmlns=f"{_IMS}/imscp_v1p1", identifier=name)
    _add(manifest, "organizations")
    about = {"identifier": quiz, "type": "imsqti_xmlv1p2", "href": file}
    _add(_add(manifest, "resources/resource", **about), "file", href=file)
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        archive.writestr(ZipInfo("imsmanifest.xml"), _bytes(manifest), ZIP_DEFLATED)
        archive.writestr(ZipInfo(file), _bytes(root), ZIP_DEFLATED)
    return package.getvalue()
