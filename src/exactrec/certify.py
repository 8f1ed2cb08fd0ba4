"""The gate between the methods and the user: nothing passes that the checker has not accepted."""

from typing import TypeVar

from exactrec.checker import check
from exactrec.core.record import for_checker
from exactrec.core.result import Result
from exactrec.errors import CheckError

R = TypeVar("R", bound=Result)


def certified(result: R) -> R:
    """Return the result with the checker's findings, or raise `CheckError`."""
    if result.checked:
        return result
    verdict = check(for_checker(result))
    if not verdict:
        raise CheckError(
            f"the checker rejected this {result.kind} result ({verdict.defect}: {verdict.detail})"
        )
    return result.accepted(verdict)
