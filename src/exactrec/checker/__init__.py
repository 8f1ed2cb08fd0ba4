"""The independent checker. It uses the standard library alone and shares no code with the methods.

`check` reads a result's JSON form and tests all that it says against the problem that it holds.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from exactrec.checker.records import Findings, Rejected, require

_MODULES = {
    "train": "perceptron",
    "sweep": "perceptron",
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
}


@dataclass(frozen=True)
class Check:
    """The checker's verdict. True if it accepted."""

    accepted: bool
    defect: str | None = None
    detail: str | None = None
    verified: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()
    """What the result says that the checker did not test, such as updates too many to replay."""

    def __bool__(self) -> bool:
        return self.accepted


def examine(record: Any, findings: Findings, *kinds: str) -> None:
    """Test a result, of one of `kinds` if any are given, with `check_KIND`. Raises `Rejected`."""
    kind = record["kind"]
    require(
        type(record["format"]) is int and record["format"] == 1,
        "malformed",
        "the format is not 1",
    )
    require(
        kind in (kinds or _MODULES),
        "malformed",
        f"{kind!r:.40} is not a kind of result that belongs here",
    )
    getattr(import_module(f"{__name__}.{_MODULES[kind]}"), f"check_{kind}")(
        record, findings
    )


def lesson(kind: str) -> Any:
    """The module that checks the classroom's work on keys of some kind."""
    return import_module(f"{__name__}.{_LESSONS[kind]}")


def check(record: Any, *, replay: bool = True) -> Check:
    """Accept or reject a result. With `replay`, even the longest run of the perceptron is replayed."""
    findings = Findings(replay)
    try:
        examine(record, findings)
    except Rejected as rejection:
        return Check(False, *rejection.args)
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        return Check(
            False,
            "malformed",
            f"a field is missing or of the wrong type ({error!r:.80})",
        )
    return Check(
        True,
        None,
        None,
        tuple(dict.fromkeys(findings.verified)),
        tuple(dict.fromkeys(findings.unverified)),
    )
