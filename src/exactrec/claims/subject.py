"""The subjects `verify` and `demo`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from exactrec.claims import audit
from exactrec.claims.demo import Demo
from exactrec.claims.demo_key import demo_document
from exactrec.claims.key import verify_document
from exactrec.claims.result import Verification
from exactrec.claims.tour import tour
from exactrec.core.options import argument, option
from exactrec.core.sources import Nothing
from exactrec.core.subject import Subject


def _names(*claims: str | Iterable[str]) -> list[str]:
    """Names that are given one by one, or in lists."""
    names: list[str] = []
    for given in claims:
        listed = isinstance(given, Iterable) and not isinstance(given, str)
        names += given if listed else [str(given)]
    return names


@dataclass(frozen=True, kw_only=True)
class ClaimNames:
    """The claims to check. None stands for all."""

    claims: tuple[str, ...] = argument(
        "[CLAIM...]",
        f"Claims to print in full, by id or by group ({', '.join(audit.GROUPS)}).",
        (),
        repeated=True,
    )

    from_python: ClassVar[Any] = staticmethod(_names)

    def read(self) -> list[str]:
        return list(self.claims)


@dataclass(frozen=True, kw_only=True)
class VerifyOptions:
    """The options of `verify`."""

    experiments: bool = option(
        False, "Run the experiments and searches at full size (minutes)."
    )
    coq: bool = option(False, "Also build the proofs in proofs/coq; needs Coq.")


VERIFY = Subject(
    name="verify",
    about="""Check the published claims of the homework page and the paper.

    Each verdict is computed from a derivation. A refuted claim is an answer. The
    exit status is 1 only if a step of a derivation, or the Coq build, fails.
    """,
    example="exactrec verify polygon-criterion",
    source=ClaimNames,
    options=VerifyOptions,
    result=Verification,
    solve=lambda names, options: audit.verify(names, **vars(options)),
    document=verify_document,
)

DEMO = Subject(
    name="demo",
    about="Show the homework's key, a worked elimination and the table of claims.",
    example="exactrec demo -o demo.pdf",
    source=Nothing,
    options=Nothing,
    result=Demo,
    solve=lambda problem, options: tour(),
    document=demo_document,
)
