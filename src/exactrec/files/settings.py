"""A course's settings: a TOML file whose keys are the names of options."""

import re
import tomllib
from typing import Any

from exactrec import limits
from exactrec.errors import InputError, on_line, quoted
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes


def _as_options(value: Any) -> Any:
    """A TOML value with its numbers as text, and its keys spelled as options."""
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


def _parsed(lines: list[str]) -> dict[str, Any]:
    """The TOML in the lines. A decimal stays text, so that it never is a float."""
    try:
        return tomllib.loads(
            "\n".join(lines), parse_float=lambda text: text.replace("_", "")
        )
    except tomllib.TOMLDecodeError as error:
        # The message ends "(at line 3, column 8)" or "(at end of document)".
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else len(lines)
        raise on_line(
            line,
            f"{quoted(lines[line - 1].strip())} is not TOML ({cause}); set each name "
            'once, with words, fractions and vectors in quotes, as in rate = "1/2"',
        ) from None


def read_settings(path: PathName) -> dict[str, Any]:
    """Option names, with underscores, and their values."""
    with naming(path):
        content = read_bytes(path, limits.SETTINGS_BYTES)
        lines = LINE_END.split(decode(content, advice="save it as UTF-8"))
        for line, text in enumerate(lines, 1):
            # The cost of a dotted key is the square of its depth.
            if re.split("[=#]", text)[0].count(".") > limits.NESTING:
                raise on_line(line, "the settings are nested too deeply")
        try:
            return dict(_as_options(_parsed(lines)))
        except RecursionError:
            raise InputError("the settings are nested too deeply") from None
        except InputError:
            raise
        except ValueError:  # Python refuses to convert a very long integer.
            raise InputError(f"a number has more than {limits.DIGITS} digits") from None
