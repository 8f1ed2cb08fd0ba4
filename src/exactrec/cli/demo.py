"""`exactrec demo`."""

from exactrec.cli.common import command
from exactrec.core.result import Result


@command("exactrec demo -o demo.pdf")
def demo() -> Result:
    """Show the homework's key, a worked elimination and the table of claims."""
    from exactrec.claims.tour import tour

    return tour()
