"""The reader's language and options, and the words of every document.

A message of the catalogue may hold markup:

    "If $y·s ≤ {margin}$, class {label} is **wrong**: see `--at-zero`."

Between dollars stands a `notation.formula`; `**` marks bold and backquotes code. A
placeholder takes any `Text` or an int (inside dollars: a `Math`, an int or a string),
and what it takes is never read as markup.

>>> plain(View().say("common.omitted", count=3))
'… 3 rows are not shown …'
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from exactrec.documents.document import Code, Gap, Strong, TableRow, Text, plain
from exactrec.documents.messages import message
from exactrec.documents.notation import Notation, formula
from exactrec.errors import InputError, quoted
from exactrec.exact.problems import Style

T = TypeVar("T")

Language = Literal["en", "ja", "ru"]
LANGUAGES = get_args(Language)

# A longer table is elided in the terminal.
TERMINAL_ROWS = 60

_MARKUP = re.compile(r"(\$[^$]+\$|\*\*[^*]+\*\*|`[^`]+`|\{\w+\})")


def _span(piece: str, values: dict[str, Any]) -> Text:
    """What one piece of markup stands for."""
    if piece.startswith("$"):
        return formula(piece[1:-1], **values)
    if piece.startswith("{"):
        value = values[piece[1:-1]]
        return str(value) if isinstance(value, int) else value
    inner = plain(_filled(piece.strip("*`"), values))
    return Code(inner) if piece.startswith("`") else Strong(inner)


def _filled(text: str, values: dict[str, Any]) -> Text:
    # Splitting leaves the markup at the odd places.
    pieces = enumerate(_MARKUP.split(text))
    return tuple(_span(part, values) if at % 2 else part for at, part in pieces if part)


@dataclass(frozen=True, kw_only=True)
class View:
    """How a result is to be shown."""

    lang: str = "en"
    # None follows the problem.
    numbers: Style | None = None
    # Whether a learning rule's table leaves out the presentations that change nothing.
    updates_only: bool = False
    # Replaces the document's own title.
    title: str | None = None
    # The rows of a class's longest work, so that all its sheets are alike.
    class_rows: int = 0
    # In the terminal or a notebook, the answer comes first and long tables are elided.
    terminal: bool = False

    def __post_init__(self) -> None:
        if self.lang not in LANGUAGES:
            raise InputError(
                f"{quoted(self.lang)} is not one of {', '.join(LANGUAGES)}",
                option="lang",
            )
        if self.numbers not in (None, "decimal", "fraction"):
            raise InputError(
                f"{quoted(self.numbers)} is not decimal or fraction", option="numbers"
            )

    def say(self, key: str, /, **values: "Text | int") -> Text:
        """A message with its placeholders filled."""
        return _filled(message(key, self.lang, values.get("count")), values)

    def string(self, key: str, /, **values: "Text | int") -> str:
        """A message as a string, for a title or a figure."""
        return plain(self.say(key, **values))

    def headers(self, subject: str, *columns: str) -> list[Text]:
        """The header of a table: the message `SUBJECT.column.NAME` for each name."""
        return [self.say(f"{subject}.column.{column}") for column in columns]

    def notation(self, style: Style = "fraction") -> Notation:
        """How to write the numbers of a problem that is written in `style`."""
        return Notation(self.numbers or style)

    def rows(
        self,
        items: Sequence[T],
        row: Callable[[T], Sequence[Text]],
        *,
        most: int | None = None,
    ) -> list[TableRow]:
        """A table's rows. `row` is called only for the items that are shown.

        The terminal elides the middle of a long table. A file has every row, unless
        there are more than `most`. `items` may be a `range`.
        """
        limit = min(TERMINAL_ROWS, most or TERMINAL_ROWS) if self.terminal else most
        if limit is None or len(items) <= limit:
            return [row(item) for item in items]
        head, tail = limit // 2, max(1, limit // 6)
        gap = Gap(self.say("common.omitted", count=len(items) - head - tail))
        return [*map(row, items[:head]), gap, *map(row, items[-tail:])]
