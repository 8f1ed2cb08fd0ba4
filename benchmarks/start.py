"""The classroom commands as whole processes, beside the import of sympy."""

import sys
from argparse import Namespace
from pathlib import Path

from benchmarks.timing import EXACTREC, command, header, row

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(arguments: Namespace) -> None:
    header("command", "ms", "÷ `import sympy`")
    homework = EXAMPLES / "homework.csv", "--start=2,-7"
    base = command(sys.executable, "-c", "import sympy")
    row('`python -c "import sympy"`', base, "1")
    for words in (
        ("train", *homework),
        ("solve", EXAMPLES / "system.txt"),
        ("diagnose", *homework, "--answer=4.4,1"),
    ):
        ours = command(*EXACTREC, *words)
        row(f"`exactrec {words[0]}`", ours, f"{ours.seconds / base.seconds:.2f}")
