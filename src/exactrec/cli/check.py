"""`exactrec check`."""

from pathlib import Path
from typing import Annotated

import typer

from exactrec.cli.common import Output, command
from exactrec.cli.meter import metered


@command("exactrec check key.json")
def check(
    result: Annotated[
        Path,
        typer.Argument(
            metavar="RESULT.json", help="A result saved by -o FILE.json or --json."
        ),
    ],
    delivery: Output,
    replay: Annotated[
        bool,
        typer.Option("--replay", help="Replay every update, however long the run."),
    ] = False,
) -> None:
    """Test a saved result with the independent checker.

    The exit status is 0 if it is accepted and 1 if it is rejected. With -o, an accepted result is also written as a
    document.
    """
    from exactrec import checker
    from exactrec.core.saved import read_record, result_of
    from exactrec.output import show_verdict

    with metered():
        record = read_record(result)
        verdict = checker.check(record, replay=replay)
    if verdict and delivery.output:
        delivery.save(result_of(record, verdict, result))
    show_verdict(verdict, str(result), json=delivery.json, lang=delivery.lang or "en")
    if not verdict:
        raise typer.Exit(1)
