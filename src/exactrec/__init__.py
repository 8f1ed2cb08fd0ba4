"""Exact, checked answers for linear recognisers.

Each function mirrors the command of the same name, and is loaded when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exactrec.errors import CheckError, InputError

if TYPE_CHECKING:
    from exactrec.api.claims import verify
    from exactrec.api.classroom import assign, diagnose, mark
    from exactrec.api.demo import demo
    from exactrec.api.elimination import separate, solve
    from exactrec.api.perceptron import sweep, train
    from exactrec.api.polygon import polygon
    from exactrec.api.recogniser import factors, loadings, predict, scores, tree
    from exactrec.api.saved import check, load

__version__ = "0.1.0"

_MODULES = {
    "demo": "demo",
    "train": "perceptron",
    "sweep": "perceptron",
    "solve": "elimination",
    "separate": "elimination",
    "check": "saved",
    "load": "saved",
    "verify": "claims",
    "polygon": "polygon",
    **dict.fromkeys(("factors", "loadings", "scores", "tree", "predict"), "recogniser"),
    **dict.fromkeys(("assign", "diagnose", "mark"), "classroom"),
}

__all__ = [
    "CheckError",
    "InputError",
    "assign",
    "check",
    "demo",
    "diagnose",
    "factors",
    "load",
    "loadings",
    "mark",
    "polygon",
    "predict",
    "scores",
    "separate",
    "solve",
    "sweep",
    "train",
    "tree",
    "verify",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(
            import_module(f"{__name__}.api.{_MODULES[name]}"), name
        )
        return globals()[name]
