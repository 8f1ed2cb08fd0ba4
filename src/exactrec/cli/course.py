"""`--course FILE.toml`: a course's settings as the defaults of every command's options.

A key at the top applies to each command that has the option. A table such as
`[assign]` applies to that command alone.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from exactrec.cli.commands import COMMANDS, command
from exactrec.errors import InputError, quoted
from exactrec.files.settings import read_settings

# A course file cannot choose where output goes.
_NOT_SETTINGS = ("course", "output", "json")


def _takes(name: str, key: str, value: Any) -> bool:
    """Whether a command has such an option, for a value of this type.

    `margin = 1` is for the option of `train`, and `margin = true` for the switch of
    `separate`.
    """
    option = command(name).options.get(key)
    if option is None or option.positional or key in _NOT_SETTINGS:
        return False
    return option.switch == isinstance(value, bool)


def _allows(name: str, key: str, value: Any) -> bool:
    """Whether a command takes a setting, and has its value among any choices."""
    if not _takes(name, key, value):
        return False
    choices = command(name).options[key].choices
    return not choices or value in choices


def _as_typed(value: Any) -> Any:
    """A setting as it would be written on the command line."""
    if not isinstance(value, list):
        return value
    nested = any(isinstance(item, list) for item in value)
    return (";" if nested else ",").join(str(_as_typed(item)) for item in value)


def _given(name: str, key: str, value: Any) -> Any:
    """A list repeats an option that may be repeated, but a start is one vector."""
    if not command(name).options[key].repeated:
        return _as_typed(value)
    several = isinstance(value, list) and key != "start"
    return [_as_typed(item) for item in (value if several else [value])]


def _refuse_unknown(path: Path, key: str, value: Any, names: Iterable[str]) -> None:
    if not any(_allows(name, key, value) for name in names):
        known = any(key in command(name).options for name in names)
        cause = f"cannot be {quoted(value)}" if known else "is not an option"
        raise InputError(f"{path}: the setting {quoted(key)} {cause}")


def course_settings(path: Path, name: str) -> dict[str, Any]:
    """What a course file sets for one command. A mistake anywhere in it is refused."""
    common, own = {}, {}
    for key, value in read_settings(path).items():
        if not isinstance(value, dict):
            _refuse_unknown(path, key, value, (name, *COMMANDS))
            # A kind of problem that this command does not know is meant for another.
            if key != "problem" or _allows(name, key, value):
                common[key] = value
            continue
        if key not in COMMANDS:
            raise InputError(f"{path}: the table {quoted(key)} names no command")
        for inner_key, inner_value in value.items():
            _refuse_unknown(path, inner_key, inner_value, [key])
        if key == name:
            own = value
    return {
        key: _given(name, key, value)
        for key, value in (common | own).items()
        if _takes(name, key, value)
    }
