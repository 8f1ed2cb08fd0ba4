"""The parser of the command line, built by typer from the declared options."""

from inspect import Parameter, Signature, cleandoc
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrec import __version__
from exactrec.cli.commands import COMMANDS, command
from exactrec.cli.course import course_settings
from exactrec.core.options import REQUIRED, Declared, Settings
from exactrec.errors import flag


def _spellings(option: Declared) -> list[str]:
    """A switch that is on by default, or decided by the data, can be turned off."""
    name = flag(option.name)
    if option.switch and option.default is not False:
        return [f"{name}/--no-{name[2:]}"]
    return ["-o", name] if option.name == "output" else [name]


def parameter(option: Declared) -> Parameter:
    """The parameter that gathers an option as text, or as None if it is not given."""
    gathered: Any = bool if option.switch else str
    if option.repeated:
        gathered = list[str]
    default = None
    if option.positional:
        about = typer.Argument(metavar=option.metavar, help=option.help)
        if option.default is REQUIRED:
            default = Parameter.empty
    else:
        metavar = option.metavar or "|".join(option.choices) or None
        about = typer.Option(
            *_spellings(option), metavar=metavar, help=option.described()
        )
    annotation = Annotated[gathered | None, about]
    return Parameter(
        option.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _version(asked: bool) -> None:
    if asked:
        print(f"exactrec {__version__}")
        raise typer.Exit


_Version = typer.Option("--version", callback=_version, help="Print the version.")


def _root(version: Annotated[bool, _Version] = False) -> None:
    """Exact, checked answers for linear recognisers. Start with: exactrec demo

    Exit status: 0 for an answer ("infeasible" is one), 1 if a check or a proof
    failed, 2 for bad input, 130 after Ctrl-C, 141 for a closed pipe, 143 after SIGTERM.
    """


def _add(application: typer.Typer, name: str) -> None:
    own = command(name)

    def gathered(**given: Any) -> None:
        given = {key: value for key, value in given.items() if value not in ([], ())}
        path = given["course"]
        own.run(Settings(given, course_settings(Path(path), name) if path else {}))

    # typer reads a command's options from the signature of its function.
    parameters = [parameter(option) for option in own.options.values()]
    vars(gathered)["__signature__"] = Signature(parameters)
    gathered.__annotations__ = {part.name: part.annotation for part in parameters}
    epilog = f"\b\nExample:\n  {own.example}"
    application.command(name, help=cleandoc(own.about), epilog=epilog)(gathered)


def run(words: list[str]) -> None:
    """Parse a command line and carry it out. This ends by raising `SystemExit`."""
    application = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "max_content_width": 110,
        },
    )
    application.callback()(_root)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        _add(application, name)
    typer.main.get_command(application).main(words, "exactrec")
