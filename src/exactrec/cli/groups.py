"""Options that several commands share. Each dataclass can be the type of a command's parameter."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from sympy import Rational

from exactrec.exact.problems import Dataset
from exactrec.subjects.perceptron import options
from exactrec.subjects.perceptron.result import (
    AtZero,
    Bias,
    Conventions,
    Multiclass,
    Schedule,
    Update,
    Weights,
)

Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The file's encoding, such as cp932 or cp1251.  [default: detected]",
    ),
]
Label = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The column of labels.  [default: by its name and its cells]",
    ),
]
Worksheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="The worksheet of an xlsx file.")
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the first row holds names."),
]
Transpose = Annotated[
    bool | None,
    typer.Option("--transpose/--no-transpose", help="Whether each point is a column."),
]
DecimalMark = Annotated[
    Literal["point", "comma"] | None,
    typer.Option(help="The decimal mark, where 1.200 or 1,200 leaves it in doubt."),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="Processes to use.  [default: one a core]"),
]
MaxMargin = Annotated[
    bool | None,
    typer.Option(
        "--max-margin/--no-max-margin",
        help="Find the margin through the origin and the bound.  [default: on small data]",
    ),
]


def text(metavar: str, help: str) -> Any:
    """An option that the command reads for itself, so that numbers stay exact."""
    return typer.Option(metavar=metavar, help=help)


@dataclass(frozen=True, kw_only=True)
class TableFile:
    """A table of points, and how to read it."""

    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help="A CSV, TSV, xlsx, libsvm or ARFF file of points."
        ),
    ]
    label: Label = None
    positive: Annotated[
        str | None,
        text("LABEL", "The positive class; of several, it stands against the rest."),
    ] = None
    ignore: Annotated[
        list[str] | None, text("NAME", "A column to leave out. May be repeated.")
    ] = None
    feature: Annotated[
        list[str] | None,
        text("NAME", "A column to take as a feature. May be repeated."),
    ] = None
    header: Header = None
    transpose: Transpose = None
    decimal: DecimalMark = None
    encoding: Encoding = None
    worksheet: Worksheet = None

    def read(self, **how: Any) -> Dataset:
        """The table's points; `how` goes on to `read_table`."""
        from exactrec.files.tables import read_table

        return read_table(
            self.table,
            label=self.label,
            positive=self.positive,
            ignore=tuple(self.ignore or ()),
            keep=tuple(self.feature or ()),
            header=self.header,
            transpose=self.transpose,
            decimal=self.decimal,
            encoding=self.encoding,
            worksheet=self.worksheet,
            **how,
        )


@dataclass(frozen=True, kw_only=True)
class ConventionOptions:
    """What books differ on."""

    bias: Annotated[
        Bias,
        typer.Option(help="Where the bias input stands: (1, x), (x, 1) or nowhere."),
    ] = "first"
    bias_input: Annotated[
        str, text("NUMBER", "The constant input: 1 or, in some books, -1.")
    ] = "1"
    at_zero: Annotated[AtZero, typer.Option(help="What a score of exactly 0 is.")] = (
        "mistake"
    )
    update: Annotated[
        Update, typer.Option(help="label: w + rate*y*x. error: w + rate*(t - o)*x.")
    ] = "label"
    threshold: Annotated[str, text("NUMBER", "The score is w.x - threshold.")] = "0"
    margin: Annotated[
        str, text("NUMBER", "A pattern is wrong while y*score is below this.")
    ] = "0"
    schedule: Annotated[
        Schedule,
        typer.Option(help="In turn, one update a pass, or anew after each update."),
    ] = "cyclic"
    order: Annotated[
        str | None, text("2,3,1", "The order of the patterns.  [default: the file's]")
    ] = None
    multiclass: Annotated[
        Multiclass | None,
        typer.Option(
            help="Which rivals are lowered.  [default: top-rival, for over two classes]"
        ),
    ] = None
    max_passes: Annotated[
        int | None, text("N", "Stop after N passes, unless one is clean first.")
    ] = None

    def conventions(self) -> Conventions:
        return options.conventions(**vars(self))


@dataclass(frozen=True, kw_only=True)
class StartOptions:
    """Where one run starts, and its step."""

    start: Annotated[
        str | None,
        text(
            "W",
            "The first weights: 2,-7; for classes, rows parted by ';'.  [default: 0]",
        ),
    ] = None
    rate: Annotated[str, text("NUMBER", "The positive size of a step.")] = "1"

    def read(self) -> tuple[Weights | None, Rational]:
        return options.weights(self.start), options.rate(self.rate)


@dataclass(frozen=True, kw_only=True)
class FactorOptions:
    """Which factors are wanted."""

    factors: Annotated[str | None, text("M", "The number of factors.")] = None
    variance: Annotated[
        str | None,
        text("SHARE", "Take factors until they explain this share.  [default: 0.95]"),
    ] = None
    method: Annotated[
        Literal["principal", "diagonal"] | None,
        typer.Option(help="Diagonal is wholly exact.  [default: principal]"),
    ] = None
    rotate: Annotated[
        Literal["varimax"] | None, typer.Option(help="Rotate the factors.")
    ] = None


@dataclass(frozen=True, kw_only=True)
class PeopleFile:
    """How to read a roster or an answers table."""

    student_column: Annotated[
        str | None, text("NAME", "The column of ids.  [default: student, id or e-mail]")
    ] = None
    encoding: Encoding = None
    worksheet: Worksheet = None
