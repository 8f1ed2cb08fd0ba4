"""`exactrec train`."""

from exactrec.cli.common import command
from exactrec.cli.groups import ConventionOptions, MaxMargin, StartOptions, TableFile
from exactrec.results.base import Result


@command("exactrec train homework.csv --start=2,-7 -o key.pdf")
def train(table: TableFile, first: StartOptions, rule: ConventionOptions, max_margin: MaxMargin = None) -> Result:
    """Run the perceptron rule exactly, step by step."""
    from exactrec.methods import training

    start, rate = first.read()
    return training.train(table.read(), rule.conventions(), start=start, rate=rate, max_margin=max_margin)
