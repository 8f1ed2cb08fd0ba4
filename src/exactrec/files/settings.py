"""A course's settings: a TOML file whose keys are the names of options."""

import re
import tomllib
from typing import Any

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes


def _as_options(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_options(item) for item in value]
    if not isinstance(value, dict):
        return value if isinstance(value, bool) else str(value)
    options = {}
    for key, item in value.items():
        name = key.strip().lower().lstrip("-").replace("-", "_")
        if name in options:
            raise InputError(f"{quoted(key)} is set twice")
        options[name] = _as_options(item)
    return options


def read_settings(path: PathName) -> dict[str, Any]:
    """Option names, with underscores, and their values. Numbers stay text, so that none passes through a float."""
    with naming(path):
        lines = LINE_END.split(
            decode(read_bytes(path, limits.SETTINGS_BYTES), advice="save it as UTF-8")
        )
        for number, line in enumerate(lines, 1):
            # The cost of a dotted key is the square of its depth.
            if line.partition("=")[0].partition("#")[0].count(".") > limits.NESTING:
                raise InputError(f"line {number}: the settings are nested too deeply")
        try:
            settings: dict[str, Any] = _as_options(
                tomllib.loads(
                    "\n".join(lines), parse_float=lambda text: text.replace("_", "")
                )
            )
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"line (\d+)", str(error))
            number = int(place[1]) if place else len(lines)
            raise InputError(
                f"line {number}: {quoted(lines[number - 1].strip())} is not TOML ({str(error).partition(' (at ')[0]}); "
                'set each name once, with words, fractions and vectors in quotes, as in rate = "1/2"'
            ) from None
        except RecursionError:
            raise InputError("the settings are nested too deeply") from None
        except InputError:
            raise
        except ValueError:
            raise InputError(f"a number has more than {limits.DIGITS} digits") from None
        return settings
