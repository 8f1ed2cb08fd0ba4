"""`exactrec separate`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import TableFile
from exactrec.core.result import Result


@command("exactrec separate iris.csv --positive setosa --margin")
def separate(
    table: TableFile,
    margin: Annotated[
        bool, typer.Option("--margin", help="Also find the maximum geometric margin.")
    ] = False,
) -> Result:
    """Decide whether a plane separates two classes.

    The answer is a plane, or a point in both classes' convex hulls. -o FILE.smt2 writes the question for z3 or cvc5.
    """
    from exactrec.subjects.separation import method as separation

    return separation.separate(table.read(), margin=margin)
