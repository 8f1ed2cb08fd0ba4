"""`exactrec factors`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import FactorOptions, TableFile
from exactrec.core.result import Result


@command("exactrec factors wine.csv --variance 0.8 --rotate varimax")
def factors(
    table: TableFile,
    reduction: FactorOptions,
    unlabelled: Annotated[
        bool,
        typer.Option(
            "--unlabelled",
            help="The last column is a feature, however like classes its numbers are.",
        ),
    ] = False,
) -> Result:
    """Reduce the features to a few exactly uncorrelated factors.

    The table may have no labels. If it has some, the result says what the reduction does to the classes.
    """
    from exactrec.subjects.factors import method

    asked = method.request(**vars(reduction))
    return method.factors(table.read(labelled=False if unlabelled else None), asked)
