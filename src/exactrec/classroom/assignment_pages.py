"""The documents of `assign`: the table of answers, and each student's sheet and key."""

from dataclasses import replace
from math import ceil

from exactrec.classroom.variants import (
    Assignment,
    PerceptronPlan,
    PerceptronVariant,
    Variant,
)
from exactrec.documents.document import (
    Answer,
    Document,
    Figure,
    Paragraph,
    Table,
    Text,
    plain,
)
from exactrec.documents.notation import formula
from exactrec.documents.view import View
from exactrec.subjects.perceptron.presentations import vectors

_PAGE_ROWS, _LINE = 42, 104


def _answer(variant: Variant, view: View) -> list[Text]:
    write = view.notation("decimal")
    if isinstance(variant, PerceptronVariant):
        return [vectors(write, variant.weights, view), str(variant.updates)]
    if variant.key.conflict:
        return [formula("∅ ") + write.vector(variant.key.conflict)]
    return [write.vector((variant.solution or {}).values())]


def answer_table(result: Assignment, view: View) -> Document:
    """Everyone's answer. On paper there are as many columns of students as it takes to fit a page, if they can."""
    perceptron = isinstance(result.plan, PerceptronPlan)
    header = [
        view.say("assign.student"),
        view.say("common.answer"),
        *[formula("M")] * perceptron,
    ]
    rows = [[each.student, *_answer(each, view)] for each in result.variants]
    said = [view.say("assign.legend" if perceptron else "assign.legend-system")]
    if view.terminal:
        return Document(
            view.string("assign.answers"),
            [Paragraph(said[0]), Table(header, view.rows(rows, list))],
        )

    def most() -> int:
        return max(
            1,
            _LINE
            // sum(
                2 + max(len(plain(cell)) for cell in column)
                for column in zip(*rows, strict=True)
            ),
        )

    wanted = ceil(len(rows) / _PAGE_ROWS)
    if most() < wanted and max(len(each.student) for each in result.variants) > 4:
        header[0] = view.say("assign.number")
        rows = [
            [str(each.number), *_answer(each, view)]
            for each in sorted(result.variants, key=lambda v: v.number)
        ]
    groups = min(wanted, most())
    height = ceil(len(rows) / groups)
    folded = [
        [cell for row in rows[first::height] for cell in row] for first in range(height)
    ]
    return Document(
        view.string("assign.answers"),
        [Paragraph(said[0]), Table(header * groups, folded)],
        view.lang,
    )


def assign_document(result: Assignment, view: View) -> Document:
    """What the variants have in common, and the table of answers."""
    plan = result.plan
    least, most = (
        plan.updates if isinstance(plan, PerceptronPlan) else plan.substitutions
    )
    lines = [
        view.say(
            f"assign.made.{plan.problem}",
            count=len(result.variants),
            least=least,
            most=most,
        )
    ]
    lines += [view.say("assign.withdrawn", count=len(result.withdrawn))] * bool(
        result.withdrawn
    )
    table = answer_table(result, view)
    return replace(table, blocks=[Answer(lines), *table.blocks])


def addressed(variant: Variant, view: View, *, sheet: bool) -> Document:
    """A student's sheet or key, with their name. A key for marking leaves out the figures."""
    made = variant.key.document(view, sheet=sheet, closing=False)
    who = f"{variant.name} ({variant.student})" if variant.name else variant.student
    line = Paragraph(
        view.say(
            "assign.sheet-for" if sheet else "assign.key-for",
            student=who,
            number=variant.number,
        )
    )
    return replace(
        made,
        blocks=[
            line,
            *(each for each in made.blocks[sheet:] if not isinstance(each, Figure)),
        ],
    )
