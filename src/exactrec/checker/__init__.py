"""The independent checker. It uses the standard library alone, and none of the methods.

`check` reads a result's record, and tests all that it says against its problem.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from exactrec.checker.records import Findings, Rejected, require

_MODULES = {
    "train": "perceptron",
    "sweep": "perceptron",
    "lms": "lms",
    "solve": "elimination",
    "separate": "separation",
    "polygon": "polygon",
    "verify": "claims",
    "factors": "factors",
    "tree": "tree",
    "predict": "prediction",
    "diagnose": "diagnosis",
    "assign": "assignment",
    "mark": "marking",
    "demo": "demo",
}

# For each kind of key that the classroom sets, the module with its `PROBLEM` and its
# `check_variant`, and either the `RULE` that diagnosis reruns or a `check_judgement`.
_LESSONS = {
    "train": "perceptron_lesson",
    "solve": "elimination_lesson",
    "lms": "lms_lesson",
}

# What Python raises on a record whose fields are missing or of the wrong type.
_MALFORMED = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


@dataclass(frozen=True)
class Check:
    """The checker's verdict. True if it accepted."""

    accepted: bool
    defect: str | None = None
    detail: str | None = None
    verified: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()  # What was not tested, such as a skipped replay.

    def __bool__(self) -> bool:
        return self.accepted


def examine(record: Any, findings: Findings, *kinds: str) -> None:
    """Test a result, which must be of one of `kinds` if any are given.

    Its module's function `check_KIND` does so, and raises `Rejected` at a defect.
    """
    kind, version = record["kind"], record["format"]
    require(type(version) is int and version == 1, "malformed", "the format is not 1")
    misplaced = f"{kind!r:.40} is not a kind of result that belongs here"
    require(kind in (kinds or _MODULES), "malformed", misplaced)
    module = import_module(f"{__name__}.{_MODULES[kind]}")
    getattr(module, f"check_{kind}")(record, findings)


def lesson(kind: str) -> Any:
    """The module that checks the classroom's work on keys of some kind."""
    return import_module(f"{__name__}.{_LESSONS[kind]}")


def check(record: Any, *, replay: bool = True, **lent: Any) -> Check:
    """Accept or reject a result. Without `replay`, a run is not repeated whole.

    A caller may lend `compiler`, `progress` and `begun`, which `Findings` describes.
    """
    findings = Findings(replay, **lent)
    try:
        examine(record, findings)
    except Rejected as rejection:
        return Check(False, *rejection.args)
    except _MALFORMED as error:
        detail = f"a field is missing or of the wrong type ({error!r:.80})"
        return Check(False, "malformed", detail)
    verified = tuple(dict.fromkeys(findings.verified))
    unverified = tuple(dict.fromkeys(findings.unverified))
    return Check(True, verified=verified, unverified=unverified)
