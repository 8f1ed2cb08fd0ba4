"""The document of `diagnose`."""

from dataclasses import replace

from exactrec.classroom.diagnosis_result import Diagnosis, Reading
from exactrec.documents.document import (
    Answer,
    Block,
    Document,
    Heading,
    Items,
    Paragraph,
    Table,
    Text,
    joined,
)
from exactrec.documents.view import View
from exactrec.subjects.perceptron.conventions import conventions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.presentations import steps_table, vectors


def verdict(result: Diagnosis, view: View) -> list[Text]:
    """The two answers, and whether the student's follows the rule and separates the data."""
    write = view.notation(result.key.problem.style)
    given, right = (
        vectors(write, each, view) for each in (result.answer, result.key.weights)
    )
    followed, separates = (
        view.say("common.yes" if each else "common.no")
        for each in (result.followed_rule, result.separates)
    )
    slipped = result.verdict == "unexplained" and any(
        each.standing.endswith("-slip") for each in result.readings
    )
    finding: str = "slipped" if slipped else result.verdict
    if result.miscopied and not result.explanations:
        finding = "miscopied"
    return [
        view.say(f"diagnose.verdict.{finding}"),
        view.say(
            "diagnose.answers",
            given=given,
            right=right,
            updates=view.say("train.updates", count=result.key.updates),
        ),
        view.say("diagnose.standing", followed=followed, separates=separates),
    ]


def explanation(result: Diagnosis, view: View) -> list[Block]:
    """Every cause that reproduces the answer, and where the student's run leaves the key's."""
    write, blocks = view.notation(result.key.problem.style), list[Block]()
    causes = [
        joined(
            (
                view.say(f"diagnose.cause.{fault}", updates=each.updates)
                for fault in each.faults
            ),
            " ",
        )
        for each in result.explanations
    ]
    if causes:
        blocks += [
            Paragraph(view.say("diagnose.causes", count=len(causes))),
            Items(causes),
        ]
    elif result.verdict == "unexplained" and not result.steps:
        blocks.append(Paragraph(view.say("diagnose.ask")))
    if result.miscopied:
        blocks.append(Paragraph(view.say("diagnose.miscopied")))
    if result.divergence:
        blocks.append(
            Paragraph(view.say("diagnose.divergence", update=result.divergence))
        )

    def row(numbered: tuple[int, Reading]) -> list[Text]:
        number, reading = numbered
        due = (
            vectors(write, reading.due.weights, view)
            if reading.due
            else view.say("diagnose.ended")
        )
        said = view.say(
            f"diagnose.step.{reading.standing}", pattern=reading.pattern or 0
        )
        return [str(number), vectors(write, reading.weights, view), due, said]

    if any(each.standing != "follows" for each in result.readings):
        header = [
            view.say(f"diagnose.column.{each}")
            for each in ("step", "given", "due", "standing")
        ]
        blocks.append(
            Table(header, view.rows(list(enumerate(result.readings, 1)), row), "rlll")
        )
    return blocks


def diagnose_document(result: Diagnosis, view: View) -> Document:
    """The verdict and its causes, then the key's conventions and updates."""
    key, write = result.key, view.notation(result.key.problem.style)
    patterns = Patterns(key.problem, key.conventions)
    blocks: list[Block] = [
        Answer(verdict(result, view)),
        *explanation(result, view),
        Heading(view.say("common.conventions")),
        Items(conventions(patterns, write, view)),
        Heading(view.say("diagnose.key")),
        *steps_table(key, patterns, write, replace(view, updates_only=True)),
    ]
    return Document(view.string("diagnose.title"), blocks)
