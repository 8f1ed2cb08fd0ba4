"""Prints the tables of docs/benchmarks.md."""

import argparse
from importlib import import_module
from pathlib import Path

GROUPS = ("separate", "solve", "train", "start", "trees", "wide")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "groups",
        nargs="*",
        metavar="GROUP",
        help=f"any of {', '.join(GROUPS)}; by default all",
    )
    parser.add_argument(
        "--limit",
        type=float,
        default=20,
        help="seconds after which a peer is stopped (20)",
    )
    parser.add_argument(
        "--tables",
        type=Path,
        help="a folder of further CSV tables, such as UCI's sonar.csv",
    )
    parser.add_argument(
        "--systems",
        type=Path,
        help="a folder of further systems, such as Netlib's, as .txt",
    )
    parser.add_argument(
        "--seed", type=int, default=2, help="for the generated problems (2)"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    for group in arguments.groups or GROUPS:
        print(f"\n### {group}\n")
        import_module(f"benchmarks.{group}").run(arguments)


if __name__ == "__main__":
    main()
