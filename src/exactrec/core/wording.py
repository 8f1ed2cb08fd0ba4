"""The options that say how a result is put into words."""

from dataclasses import dataclass
from typing import Annotated, Any

from exactrec.core.options import option, part_of, read_by
from exactrec.documents.view import Language
from exactrec.exact.problems import Style


@dataclass(frozen=True, kw_only=True)
class Wording:
    """What the user may choose of a `View`."""

    lang: Language | None = option(None, "The language of the answer.  [default: en]")
    numbers: Style | None = option(
        None, "How to write numbers.  [default: as the problem does]"
    )
    title: Annotated[str, read_by(str)] | None = option(
        None, "The document's title.", "TEXT"
    )
    updates_only: bool = option(False, "List the updates, not every presentation.")

    def chosen(self) -> dict[str, Any]:
        """The choices that were made, as keywords of `View`."""
        choices = vars(part_of(self, Wording))
        return {name: choice for name, choice in choices.items() if choice}
