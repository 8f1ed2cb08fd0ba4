"""How a document presents a table of points: its size, the positive class, the reader's notes and the rows."""

from itertools import accumulate

from exactrec.documents.document import Block, Items, Paragraph, Table, Text, joined
from exactrec.documents.notation import name
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset

MOST_ROWS = 300
"""A document lists a problem's points in full up to this many. The JSON result always has them all."""

MOST_COLUMNS = 10
"""A document lists this many of a problem's features."""

_LINE = 80  # characters of features in the terminal


def size(data: Dataset, view: View) -> Text:
    """How many patterns and features there are."""
    return view.say(
        "data.size",
        patterns=view.say("data.patterns", count=len(data.points)),
        features=view.say("data.features", count=len(data.features)),
    )


def remarks(data: Dataset, view: View) -> list[Block]:
    """What the reader did that the user should know."""
    return (
        [Items([view.say(f"note.{note.code}", text=note.text) for note in data.notes])]
        if data.notes
        else []
    )


def summary(data: Dataset, view: View, *, notes: bool = True) -> list[Block]:
    """The size of the table, its classes, and the reader's notes."""
    return [
        Paragraph((size(data, view), " ", _classes(data, view))),
        *(remarks(data, view) if notes else []),
    ]


def _classes(data: Dataset, view: View) -> Text:
    if not data.labels:
        return ""
    listed = joined(
        view.say("data.label", label=label)
        for label in data.classes
        if label != data.positive
    )
    if data.positive is None:
        return view.say("data.classes", classes=listed)
    return view.say(
        "data.positive",
        positive=view.say("data.label", label=data.positive),
        negative=listed,
    )


def listing(data: Dataset, view: View) -> list[Block]:
    """The points with their numbers and labels."""
    write = view.notation(data.style)
    widths = accumulate(max(len(each), 6) + 2 for each in data.features[:MOST_COLUMNS])
    shown = data.features[
        : max(1, sum(width <= _LINE or not view.terminal for width in widths))
    ]
    more = ["…"] * (len(shown) < len(data.features))

    def row(index: int) -> list[Text]:
        values = map(write.number, data.points[index][: len(shown)])
        return [str(index + 1), *values, *more, *data.labels[index : index + 1]]

    names: list[Text] = [name(each) if len(each) <= 3 else each for each in shown]
    header = [
        view.say("data.pattern"),
        *names,
        *more,
        *([view.say("data.class")] if data.labels else []),
    ]
    rows = view.rows(
        range(len(data.points)), row, most=12 if view.terminal or more else MOST_ROWS
    )
    return [Table(header, rows, "r" * (1 + len(shown) + len(more)))]
