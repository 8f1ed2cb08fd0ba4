"""The documents of `assign`: the table of answers, and each student's sheet and key."""

from dataclasses import replace
from math import ceil

from exactrec.classroom.variants import Assignment, Variant
from exactrec.documents.document import (
    Answer,
    Document,
    Figure,
    Grid,
    Paragraph,
    Text,
    plain,
)
from exactrec.documents.view import View

_PAGE_ROWS = 42  # The rows that fit on a page.
_LINE = 104  # The characters that fit across a page.
_SHORT_ID = 4  # An id this short takes no more room than a variant's number.


def _side_by_side(rows: list[list[Text]]) -> int:
    """How many such rows fit across a page."""
    columns = zip(*rows, strict=True)
    width = sum(2 + max(len(plain(cell)) for cell in column) for column in columns)
    return max(1, _LINE // width)


def _folded(header: list[Text], rows: list[list[Text]]) -> Grid:
    """The table in as many groups of columns as it takes to fit a page, if it can."""
    groups = min(ceil(len(rows) / _PAGE_ROWS), _side_by_side(rows))
    height = ceil(len(rows) / groups)
    lines = [
        [cell for row in rows[first::height] for cell in row] for first in range(height)
    ]
    return Grid(header * groups, lines)


def answer_table(result: Assignment, view: View) -> Document:
    """Everyone's answer."""
    variants = result.variants
    columns = {v.number: result.exercise.columns(v.key, view) for v in variants}
    cells = {number: [cell for _, cell in row] for number, row in columns.items()}
    header = [view.say("assign.student")]
    header += [heading for heading, _ in columns[variants[0].number]]
    rows = [[variant.student, *cells[variant.number]] for variant in variants]
    # Where long ids would take a second page, the variants' numbers stand for them.
    overflows = len(rows) > _PAGE_ROWS * _side_by_side(rows)
    long_ids = any(len(variant.student) > _SHORT_ID for variant in variants)
    if overflows and long_ids and not view.terminal:
        header[0] = view.say("assign.number")
        rows = [[str(number), *cells[number]] for number in sorted(cells)]
    shown = Grid(header, view.rows(rows, list))
    table = shown if view.terminal else _folded(header, rows)
    legend = Paragraph(view.say(f"assign.legend.{result.plan.problem}"))
    return Document(view.string("assign.answers"), [legend, table], view.lang)


def assign_document(result: Assignment, view: View) -> Document:
    """What the variants have in common, and the table of answers."""
    band = result.exercise.band
    least, most = result.plan.settings()[band] if band else (0, 0)
    made = f"assign.made.{result.plan.problem}"
    lines = [view.say(made, count=len(result.variants), least=least, most=most)]
    if result.withdrawn:
        lines.append(view.say("assign.withdrawn", count=len(result.withdrawn)))
    table = answer_table(result, view)
    return replace(table, blocks=[Answer(lines), *table.blocks])


def addressed(variant: Variant, view: View, *, sheet: bool) -> Document:
    """A student's sheet or key, with their name and without figures."""
    made = variant.key.document(view, sheet=sheet, closing=False)
    who = f"{variant.name} ({variant.student})" if variant.name else variant.student
    message = "assign.sheet-for" if sheet else "assign.key-for"
    line = Paragraph(view.say(message, student=who, number=variant.number))
    # A sheet begins with an empty line for the name, which this one replaces.
    blocks = made.blocks[1:] if sheet else made.blocks
    kept = [block for block in blocks if not isinstance(block, Figure)]
    return replace(made, blocks=[line, *kept])
