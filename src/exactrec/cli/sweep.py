"""`exactrec sweep`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import ConventionOptions, Jobs, MaxMargin, TableFile
from exactrec.core.result import Result
from exactrec.subjects.perceptron import options


@command("exactrec sweep homework.csv --starts=-8:8:2 --rates 0.1,0.5,1,2")
def sweep(
    table: TableFile,
    rule: ConventionOptions,
    starts: Annotated[
        str | None,
        typer.Option(
            metavar="VALUES",
            help="Values that each weight takes in turn, such as -2,0,2 or LOW:HIGH:STEP.  [default: a small grid]",
        ),
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="W", help="One start, as for train. May be repeated."),
    ] = None,
    rates: Annotated[
        str, typer.Option(metavar="VALUES", help="The rates, or LOW:HIGH:STEP.")
    ] = options.RATES,
    max_margin: MaxMargin = None,
    jobs: Jobs = None,
) -> Result:
    """Train from a grid of starts and rates, each run beside its proved bound."""
    from exactrec.subjects.perceptron import method as training

    grid = options.sweep(starts, start, rates)
    return training.sweep(
        table.read(), rule.conventions(), grid, max_margin=max_margin, jobs=jobs
    )
