"""`exactrec predict`."""

from pathlib import Path
from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import (
    DecimalMark,
    Encoding,
    Header,
    Label,
    Transpose,
    Worksheet,
)
from exactrec.core.result import Result


@command("exactrec predict model.json new.csv")
def predict(
    model: Annotated[
        Path,
        typer.Argument(
            metavar="MODEL.json", help="A saved result of train, separate or tree."
        ),
    ],
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help="New rows, with the model's features as columns."
        ),
    ],
    label: Label = None,
    header: Header = None,
    transpose: Transpose = None,
    decimal: DecimalMark = None,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
) -> Result:
    """Apply a saved model exactly to new rows.

    Columns are matched by name. If the rows have labels, the errors are counted.
    """
    from exactrec.core.saved import read_result
    from exactrec.files.labels import respelled
    from exactrec.files.tables import read_table
    from exactrec.files.text import naming
    from exactrec.subjects.prediction import method as prediction

    result = read_result(model, *prediction.SOURCES)
    with naming(model):
        made = prediction.model_of(result)
    data = read_table(
        table,
        label=label,
        header=header,
        transpose=transpose,
        decimal=decimal,
        encoding=encoding,
        worksheet=worksheet,
        features=made.features,
        labelled=False,
    )
    return prediction.predict(made, respelled(data, made.classes))
