"""The file formats of other solvers, known by their content."""

import re

from exactrec.errors import InputError

_GOAL = r"(?:max|min)(?:imi[sz]e|imum)?\b"

# A text is in a format if each of the format's patterns begins one of its lines.
_FORMATS = {
    "an MPS file": [r"ROWS\s*$", r"COLUMNS\s*$"],
    "a CPLEX LP file": [_GOAL, r"(?:subject to|such that|st|s\.t\.)", r"end\s*$"],
    "an lp_solve LP file": [rf"{_GOAL} *+:.*;"],
    "a cdd file (.ine or .ext)": [
        r"begin\s*$",
        r"[0-9*]++[ \t]++[0-9]++[ \t]++(?:integer|rational|real)",
    ],
}


def refuse_other_formats(text: str) -> None:
    """Name the format of a text that could not be read, if it has one."""
    for name, patterns in _FORMATS.items():
        if all(re.search(rf"(?im)^[ \t]*+{start}", text) for start in patterns):
            raise InputError(
                f"this is {name}, which is not read; write one relation a line, as in "
                "2x + y <= 4, with a line for each bound that the format implies"
            ) from None
