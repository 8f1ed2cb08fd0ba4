"""`separate` beside its peers on numbers of 17 digits, which need over 64 bits."""

from argparse import Namespace

from benchmarks import problems
from benchmarks.separate import SHAPES, table


def run(arguments: Namespace) -> None:
    cases = (
        (f"{size:,}×{width}", problems.planted(size, width, arguments.seed, places=20))
        for size, width in SHAPES
    )
    table(cases, arguments)
