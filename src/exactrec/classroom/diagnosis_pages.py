"""The document of `diagnose`."""

from typing import cast

from exactrec.classroom.diagnosis_result import Diagnosis, Explanation
from exactrec.classroom.following import SLIPS
from exactrec.classroom.lesson import Learned, lesson_for
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Grid,
    Items,
    Math,
    Paragraph,
    Text,
    joined,
)
from exactrec.documents.view import View
from exactrec.exact.weights import Weights


def _written(weights: Weights, result: Diagnosis, view: View) -> Math:
    return lesson_for(result.key.kind).written(weights, result.key, view)


def _yes_or_no(holds: bool, view: View) -> Text:
    return view.say("common.yes" if holds else "common.no")


def verdict(result: Diagnosis, view: View) -> list[Text]:
    """The two answers, and whether the student's follows the rule and separates."""
    key = cast(Learned, result.key)
    finding: str = result.verdict
    if finding == "unexplained" and result.miscopied:
        finding = "miscopied"
    elif finding == "unexplained" and any(r.standing in SLIPS for r in result.readings):
        finding = "slipped"
    answers = view.say(
        "diagnose.answers",
        given=_written(result.answer, result, view),
        right=_written(key.weights, result, view),
        updates=view.say("diagnose.updates", count=key.updates),
    )
    standing = view.say(
        "diagnose.followed" if result.separates is None else "diagnose.standing",
        followed=_yes_or_no(result.followed_rule, view),
        separates=_yes_or_no(bool(result.separates), view),
    )
    return [view.say(f"diagnose.verdict.{finding}"), answers, standing]


def _readings_table(result: Diagnosis, view: View) -> Grid:
    """Each of the student's steps beside the one that was due."""

    def row(index: int) -> list[Text]:
        reading = result.readings[index]
        due = view.say("diagnose.ended")
        if reading.due:
            due = _written(reading.due.weights, result, view)
        message = f"diagnose.step.{reading.standing}"
        finding = view.say(message, pattern=reading.pattern or 0)
        return [str(index + 1), _written(reading.weights, result, view), due, finding]

    header = view.headers("diagnose", "step", "given", "due", "standing")
    return Grid(header, view.rows(range(len(result.readings)), row), "rlll")


def explanation(result: Diagnosis, view: View) -> list[Block]:
    """Each cause of the answer, and where the student's run leaves the key's."""

    def cause(found: Explanation) -> Text:
        messages = map(lesson_for(result.key.kind).cause, found.faults)
        return joined((view.say(name, updates=found.updates) for name in messages), " ")

    blocks: list[Block] = []
    if result.explanations:
        opening = view.say("diagnose.causes", count=len(result.explanations))
        blocks += [Paragraph(opening), Items(list(map(cause, result.explanations)))]
    elif result.verdict == "unexplained" and not result.steps:
        blocks.append(Paragraph(view.say("diagnose.ask")))
    if result.miscopied:
        blocks.append(Paragraph(view.say("diagnose.miscopied")))
    if result.divergence:
        divergence = view.say("diagnose.divergence", update=result.divergence)
        blocks.append(Paragraph(divergence))
    if any(reading.standing != "follows" for reading in result.readings):
        blocks.append(_readings_table(result, view))
    return blocks


def diagnose_document(result: Diagnosis, view: View) -> Document:
    """The verdict and its causes, then the key's conventions and updates."""
    working = lesson_for(result.key.kind).working(result.key, view)
    blocks = [Answer(verdict(result, view)), *explanation(result, view), *working]
    return Document(view.string("diagnose.title"), blocks)
