"""`exactrec solve`."""

from pathlib import Path
from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import Encoding
from exactrec.core.result import Result
from exactrec.subjects.elimination.result import Rule


@command("exactrec solve system.txt --rule first")
def solve(
    system: Annotated[
        Path,
        typer.Argument(metavar="SYSTEM", help="A text file with one relation a line."),
    ],
    rule: Annotated[
        Rule | None,
        typer.Option(
            help="The pivot rule.  [default: least-index up to 30 relations and 10 unknowns, else fast]"
        ),
    ] = None,
    exclude: Annotated[
        bool, typer.Option("--exclude", help="Drop each inconsistent row and go on.")
    ] = False,
    encoding: Encoding = None,
) -> Result:
    """Solve linear inequalities by residual elimination.

    The answer is a solution, or an irreducible conflict with the sum that shows it. -o FILE.smt2 writes the question
    for z3 or cvc5.
    """
    from exactrec.files.systems import read_system
    from exactrec.subjects.elimination import method as elimination

    return elimination.solve(
        read_system(system, encoding=encoding), rule=rule, exclude=exclude
    )
