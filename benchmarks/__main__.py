"""Prints the tables of docs/benchmarks.md."""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from benchmarks.peers import PEERS

# Each group is a module with a function `run(arguments)`.
GROUPS = ("separate", "digits", "solve", "train", "start", "trees", "wide", "large")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all")
    add(
        "--peers",
        type=lambda text: text.lower().split(","),
        default=list(PEERS),
        help=f"those of {','.join(PEERS)} to run in separate and digits (all)",
    )
    add("--limit", type=float, default=10, help="seconds until a peer is stopped (10)")
    add("--tables", type=Path, help="a folder of CSV tables, such as UCI's sonar.csv")
    add("--systems", type=Path, help="a folder of systems, such as Netlib's, as .txt")
    add("--seed", type=int, default=2, help="for the generated problems (2)")
    arguments = parser.parse_args()
    for given, known in (arguments.groups, GROUPS), (arguments.peers, PEERS):
        for name in given:
            if name not in known:
                parser.error(f"{name} is not one of {', '.join(known)}")
    for group in arguments.groups or GROUPS:
        print(f"\n### {group}\n")
        import_module(f"benchmarks.{group}").run(arguments)


if __name__ == "__main__":
    main()
