"""Exact, checked answers for linear recognisers.

Each command is also a function here, with the same options. It is made from the
command's subject when it is first used, so importing the package loads no subject.
"""

from pkgutil import resolve_name
from typing import Any

from exactrec.errors import CheckError, InputError
from exactrec.registry import SUBJECTS

__version__ = "0.1.0"

_OTHER_FUNCTIONS = {
    "check": "exactrec.core.saved:check",
    "load": "exactrec.core.saved:load",
    "loadings": "exactrec.subjects.factors.surds:loadings",
    "scores": "exactrec.subjects.factors.surds:scores",
}

__all__ = ["CheckError", "InputError", *SUBJECTS, *_OTHER_FUNCTIONS]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name in SUBJECTS:
        function_of = resolve_name("exactrec.core.answering:function_of")
        function = function_of(resolve_name(SUBJECTS[name]))
    elif name in _OTHER_FUNCTIONS:
        function = resolve_name(_OTHER_FUNCTIONS[name])
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = function
    return function
