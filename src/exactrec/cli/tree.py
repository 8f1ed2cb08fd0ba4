"""`exactrec tree`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import FactorOptions, TableFile
from exactrec.core.result import Result


@command("exactrec tree iris.csv --compact -o model.json")
def tree(
    table: TableFile,
    reduction: FactorOptions,
    compact: Annotated[
        bool,
        typer.Option(
            "--compact", help="Search for a short tree with small coefficients."
        ),
    ] = False,
) -> Result:
    """Build the paper's tree of inequalities.

    It works on the features themselves, unless a factor option is given.
    """
    from exactrec.subjects.factors import method as factors
    from exactrec.subjects.tree import method

    asked = factors.request(**vars(reduction))
    return method.tree(table.read(), asked, compact=compact)
