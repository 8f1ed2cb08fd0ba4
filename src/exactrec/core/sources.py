"""The ways in which a problem comes in that several subjects share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from exactrec.core.options import argument, option
from exactrec.exact.problems import Dataset
from exactrec.files.arrays import dataset
from exactrec.files.cells import DecimalMark
from exactrec.files.tables import read_table


@dataclass(frozen=True, kw_only=True)
class TextReading:
    """How to read a file of text."""

    encoding: str | None = option(
        None, "The file's encoding, such as cp932 or cp1251, if it is misread.", "NAME"
    )


@dataclass(frozen=True, kw_only=True)
class SheetReading(TextReading):
    """How to read a file of rows and columns."""

    worksheet: str | None = option(None, "The worksheet of an xlsx file.", "NAME")


@dataclass(frozen=True, kw_only=True)
class TableReading(SheetReading):
    """How to read a table of points. What is left unset is judged from the table."""

    label: str | None = option(None, "The column of labels.", "NAME")
    ignore: tuple[str, ...] = option(
        (), "A column to leave out. May be repeated.", "NAME", repeated=True
    )
    feature: tuple[str, ...] = option(
        (), "A column to take as a feature. May be repeated.", "NAME", repeated=True
    )
    header: bool | None = option(None, "Whether the first row holds names.")
    transpose: bool | None = option(None, "Whether each point is a column.")
    decimal: DecimalMark | None = option(
        None, "The decimal mark, where 1.200 or 1,200 leaves it in doubt."
    )

    def points(self, path: Path, **further: Any) -> Dataset:
        """Read a table. The further keywords are those of `read_table`."""
        return read_table(
            path,
            label=self.label,
            ignore=self.ignore,
            keep=self.feature,
            header=self.header,
            transpose=self.transpose,
            decimal=self.decimal,
            encoding=self.encoding,
            worksheet=self.worksheet,
            **further,
        )


@dataclass(frozen=True, kw_only=True)
class TableFile(TableReading):
    """A table of labelled points."""

    table: Path = argument("TABLE", "A CSV, TSV, xlsx, libsvm or ARFF file of points.")
    positive: str | None = option(
        None, "The positive class. Of several, it stands against the rest.", "LABEL"
    )

    from_python: ClassVar[Any] = staticmethod(dataset)

    def read(self) -> Dataset:
        return self.points(self.table, positive=self.positive)


@dataclass(frozen=True, kw_only=True)
class Nothing:
    """The source of a command that takes no problem."""

    from_python: ClassVar[Any] = staticmethod(lambda: None)

    def read(self) -> None:
        return None
