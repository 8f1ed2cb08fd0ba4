"""`exactrec verify`."""

from typing import Annotated

import typer

from exactrec.cli.common import command
from exactrec.core.result import Result


@command("exactrec verify polygon-criterion")
def verify(
    claims: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLAIM...]",
            help="Claims to print in full, by id or by group (homework, elimination, factors, tree, polygon).",
        ),
    ] = None,
    experiments: Annotated[
        bool,
        typer.Option(
            "--experiments",
            help="Run the experiments and searches at full size (minutes).",
        ),
    ] = False,
    coq: Annotated[
        bool,
        typer.Option("--coq", help="Also build the proofs in proofs/coq; needs Coq."),
    ] = False,
) -> Result:
    """Check the published claims of the homework page and the paper.

    Each verdict is computed from a derivation. A refuted claim is an answer; the exit status is 1 only if a step of
    a derivation, or the Coq build, fails.
    """
    from exactrec.claims import audit

    return audit.verify(claims, experiments=experiments, coq=coq)
