"""The time and memory of the command on a million rows, and on many passes.

The memory is read from /proc, so this group needs Linux.
"""

import sys
import tempfile
from argparse import Namespace
from contextlib import chdir

from benchmarks import problems
from benchmarks.timing import command, header, row

# Runs the command, and at the end prints its greatest memory in kB.
_MEASURED = """
import atexit, sys
from exactrec.cli import main

@atexit.register
def report():
    status = open("/proc/self/status").read()
    print(status.split("VmHWM:")[1].split()[0], file=sys.stderr)

main()
"""


def _measure(title: str, line: str) -> None:
    ran = command(sys.executable, "-c", _MEASURED, *line.split())
    row(title, ran, f"{int(ran.answer.stderr.split()[-1]) / 1024:,.0f}")


def run(arguments: Namespace) -> None:
    header("command", "ms", "peak MB")
    kinds = {"3 places": problems.planted, "17 digits, badly scaled": problems.awkward}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for kind, make in kinds.items():
            problems.save("million.csv", *make(1_000_000, 10, arguments.seed))
            _measure(f"separate 1,000,000×10, {kind}", "separate million.csv")
        noisy = problems.planted(200, 5, arguments.seed, flipped=0.1)
        problems.save("noisy.csv", *noisy)
        for passes in 10**3, 10**5:
            line = f"train noisy.csv --max-passes {passes}"
            _measure(f"train 200×5, {passes:,} passes", line)
