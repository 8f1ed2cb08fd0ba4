"""The subjects `verify` and `demo`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from exactrec.claims import audit, demo
from exactrec.claims.key import verify_document
from exactrec.claims.result import Verification
from exactrec.core.options import argument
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
    """The claims to check. No name means all."""

    claims: tuple[str, ...] = argument(
        "[CLAIM...]",
        f"Claims to print in full, by id or by group ({', '.join(audit.GROUPS)}).",
        (),
        repeated=True,
    )

    from_python: ClassVar[Any] = staticmethod(_names)

    def read(self) -> list[str]:
        return list(self.claims)


VERIFY = Subject(
    name="verify",
    about="""Check the published claims of the homework page and the paper.

    Each verdict is computed from a derivation. A refuted claim is an answer. The
    exit status is 1 only if a step of a derivation, or the Coq build, fails.
    """,
    example="exactrec verify polygon-criterion",
    source=ClaimNames,
    options=audit.VerifyOptions,
    result=Verification,
    solve=audit.verify,
    document=verify_document,
    rederive=audit.rederive,
)

DEMO = Subject(
    name="demo",
    about="Show the homework's key, a worked elimination and the table of claims.",
    example="exactrec demo -o demo.pdf",
    source=Nothing,
    options=Nothing,
    result=demo.Demo,
    solve=lambda problem, options: demo.tour(audit.verify([], audit.VerifyOptions())),
    document=demo.demo_document,
    rederive=demo.rederive,
)
