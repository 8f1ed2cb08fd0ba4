"""The classroom's commands as whole processes, as multiples of `import sympy`."""

import sys
import tempfile
from argparse import Namespace
from contextlib import chdir
from pathlib import Path
from shutil import copytree

from benchmarks.timing import EXACTREC, command, header, row

EXAMPLES = Path(__file__).parents[1] / "examples"

# These run in a copy of the examples, in order: `separate` writes `model.json`.
LINES = (
    "train homework.csv --start=2,-7",
    "solve system.txt",
    "diagnose homework.csv --start=2,-7 --answer=4.4,1",
    "separate heights.csv -o model.json",
    "predict model.json new-heights.csv",
    "check model.json",
)


def run(arguments: Namespace) -> None:
    header("command", "ms", "× `import sympy`")
    base = command(sys.executable, "-c", "import sympy")
    row('`python -c "import sympy"`', base, "1")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        copytree(EXAMPLES, folder, dirs_exist_ok=True)
        for words in map(str.split, LINES):
            ours = command(*EXACTREC, *words)
            row(f"`exactrec {words[0]}`", ours, f"{ours.seconds / base.seconds:.2f}")
