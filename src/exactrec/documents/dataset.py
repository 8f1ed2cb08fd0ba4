"""How a document presents a table of points: its size, classes, notes and rows."""

from itertools import accumulate

from exactrec.documents.document import Block, Grid, Items, Paragraph, Text, joined
from exactrec.documents.notation import name
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset

# A document lists so many of a problem's patterns and features. The JSON has them all.
MOST_ROWS = 300
MOST_COLUMNS = 10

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
    notes = [view.say(f"note.{note.code}", text=note.text) for note in data.notes]
    return [Items(notes)] if notes else []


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
    # The terminal shows as many features as fit its line, and at least one.
    shown = data.features[:MOST_COLUMNS]
    if view.terminal:
        widths = accumulate(max(len(feature), 6) + 2 for feature in shown)
        shown = shown[: max(1, sum(width <= _LINE for width in widths))]
    more = ["…"] if len(shown) < len(data.features) else []

    def row(index: int) -> list[Text]:
        values = map(write.number, data.points[index][: len(shown)])
        return [str(index + 1), *values, *more, *data.labels[index : index + 1]]

    header = [
        view.say("data.pattern"),
        *(name(feature) if len(feature) <= 3 else feature for feature in shown),
        *more,
        *([view.say("data.class")] if data.labels else []),
    ]
    most = 12 if view.terminal or more else MOST_ROWS
    rows = view.rows(range(len(data.points)), row, most=most)
    return [Grid(header, rows, "r" * (1 + len(shown) + len(more)))]
