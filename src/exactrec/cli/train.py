"""`exactrec train`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.cli.groups import ConventionOptions, MaxMargin, StartOptions, TableFile
from exactrec.core.result import Result
from exactrec.subjects.perceptron import options


@command("exactrec train homework.csv --start=2,-7 -o key.pdf")
def train(
    table: TableFile,
    first: StartOptions,
    rule: ConventionOptions,
    max_margin: MaxMargin = None,
    record: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help="Record the first N updates.  [default: all of a short run]",
        ),
    ] = None,
) -> Result:
    """Run the perceptron rule exactly, step by step."""
    from exactrec.subjects.perceptron import method as training

    start, rate = first.read()
    steps = options.record(record)
    return training.train(
        table.read(),
        rule.conventions(),
        start=start,
        rate=rate,
        max_margin=max_margin,
        steps=steps,
    )
