"""`exactrec polygon`."""

from pathlib import Path
from typing import Annotated

import typer

from exactrec.certify import certified
from exactrec.cli.common import command
from exactrec.core.result import Result
from exactrec.errors import InputError, quoted


@command("exactrec polygon 10^6")
def polygon(
    points: Annotated[
        str | None,
        typer.Argument(
            metavar="N", help="The number of points, such as 1000, 1e6 or 10^100."
        ),
    ] = None,
    circle: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            help="Also build a point set that needs M inequalities in any tree.",
        ),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="FILE.csv", help="Write that point set as a table, for `tree`."
        ),
    ] = None,
) -> Result:
    """Count the sides of the paper's regular polygon around N points.

    The paper's count and the corrected one stand side by side, with rational bounds that settle the latter.
    """
    from exactrec.subjects.polygon import method
    from exactrec.subjects.polygon.counts import csv_lines, read_counts

    if table is not None and circle is None:
        raise InputError(
            "--table writes the point set of --circle M, which was not given"
        )
    if table is not None and Path(table).suffix.lower() != ".csv":
        raise InputError(f"--table: {quoted(table)} does not end in .csv")
    result = certified(method.polygon(*read_counts(points, circle)))
    if table and result.circle:
        from exactrec.files.writing import write_whole

        write_whole(Path(table), csv_lines(result.circle.problem))
        typer.echo(f"Wrote {table}", err=True)
    return result
