"""The `exactrec` command. The subcommand K is the function K in `cli/K.py`, and only the one asked for is loaded."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from exactrec import __version__
from exactrec.cli import ending

COMMANDS = (
    *("demo", "train", "sweep", "solve", "separate", "check", "verify", "polygon"),
    *("factors", "tree", "predict", "assign", "diagnose", "mark"),
)

_HELP = """Exact, checked answers for linear recognisers. Start with: exactrec demo

Exit status: 0 for an answer ("infeasible" is one), 1 if a check or a proof failed, 2 for bad input,
130 after Ctrl-C, 141 for a closed pipe, 143 after SIGTERM."""


def _version(asked: bool) -> None:
    if asked:
        print(f"exactrec {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    """Holds the options that stand before a subcommand."""


def application(names: Sequence[str] = COMMANDS) -> Any:
    """The parser of these subcommands."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "max_content_width": 110,
        },
    )
    app.callback(help=_HELP)(_root)
    for name in names:
        function = getattr(import_module(f"{__name__}.{name}"), name)
        app.command(name, epilog=f"\b\nExample:\n  {function.example}")(function)
    return typer.main.get_command(app)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command line, and exit."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:
        gc.set_threshold(100_000)  # imports and tables make many objects and few cycles
        atexit.register(gc.freeze)  # and looking for those at exit would only delay it
        ending.prepare_process()
    names = words[:1] if words and words[0] in COMMANDS else COMMANDS
    sys.exit(ending.status_of(lambda: application(names).main(words, "exactrec")))
