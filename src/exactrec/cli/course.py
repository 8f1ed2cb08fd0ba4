"""`--course FILE.toml`: a course's settings as the defaults of every command's options.

A key at the top applies to each command that has the option; a table such as `[assign]` applies to that command alone.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrec.errors import InputError, quoted


def _options(command: Any) -> dict[str, Any]:
    """A command's options by their names in a course file, which cannot choose where output goes."""
    named = {
        name[2:].replace("-", "_"): each
        for each in command.params
        for name in each.opts
        if name[:2] == "--"
    }
    return {
        name: each
        for name, each in named.items()
        if name not in ("course", "output", "json")
    }


def _takes(options: Mapping[str, Any], key: str, value: Any) -> bool:
    """`margin = 1` is for the option of `train`, and `margin = true` for the flag of `separate`."""
    return key in options and options[key].is_flag == isinstance(value, bool)


def _default(option: Any, value: Any) -> Any:
    """A list is several values for an option that may be repeated, though a start is one vector for `sweep` too."""
    if not option.multiple:
        return _as_typed(value)
    return list(
        map(
            _as_typed,
            value if isinstance(value, list) and option.name != "start" else [value],
        )
    )


def _as_typed(value: Any) -> Any:
    """A setting as it would be written on the command line."""
    if isinstance(value, list):
        return (";" if any(isinstance(item, list) for item in value) else ",").join(
            map(str, map(_as_typed, value))
        )
    return value if isinstance(value, bool) else str(value)


def _refuse_unknown(path: Path, settings: Mapping[str, Any]) -> None:
    from exactrec.cli import application

    known = {
        name: _options(command) for name, command in application().commands.items()
    }
    for key, value in settings.items():
        if isinstance(value, dict) and key not in known:
            raise InputError(f"{path}: the table {quoted(key)} names no command")
        for name, setting in (
            value.items() if isinstance(value, dict) else [(key, value)]
        ):
            among = [known[key]] if isinstance(value, dict) else known.values()
            if not any(_takes(options, name, setting) for options in among):
                cause = (
                    f"cannot be {quoted(setting)}"
                    if any(name in each for each in among)
                    else "is not an option"
                )
                raise InputError(f"{path}: the setting {quoted(name)} {cause}")


def _adopt(context: typer.Context, path: Path | None) -> Path | None:
    if path is None:
        return None
    from exactrec.files.settings import read_settings

    settings, options = read_settings(path), _options(context.command)
    _refuse_unknown(path, settings)
    own = settings.get(context.info_name or "")
    chosen = {
        key: value for key, value in settings.items() if not isinstance(value, dict)
    }
    context.default_map = {
        options[key].name: _default(options[key], value)
        for key, value in (chosen | (own if isinstance(own, dict) else {})).items()
        if _takes(options, key, value)
    }
    return path


Course = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE.toml",
        is_eager=True,
        callback=_adopt,
        help="Take defaults for options from this file.",
    ),
]
