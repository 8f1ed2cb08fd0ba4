"""The gate to the checker. Nothing is shown or saved that has not passed it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from sympy import Rational

from exactrec import checker, progress
from exactrec.checker.arithmetic import false_equation
from exactrec.checker.records import Findings, Rejected, dot
from exactrec.core import compiled
from exactrec.core.options import option
from exactrec.core.record import Record, for_checker
from exactrec.documents.document import Document, formulas
from exactrec.errors import CheckError
from exactrec.exact.numbers import Vector


@dataclass(frozen=True, kw_only=True)
class Replay:
    """The option of the commands whose check repeats a run that may be long."""

    replay: bool = option(
        True, "Replay every update of a run. Without that, the answer says so."
    )


def verdict_on(record: Record, *, replay: bool = True, **lent: Any) -> checker.Check:
    """Ask the checker about a record."""
    lent |= {"compiler": compiled.for_checker, "progress": progress.tell}
    return checker.check(record, replay=replay, **lent)


def demand(record: Record, *, replay: bool = True, **lent: Any) -> checker.Check:
    """Ask the checker about a record, and raise `CheckError` unless it accepts."""
    verdict = verdict_on(record, replay=replay, **lent)
    if not verdict:
        raise CheckError(
            f"the checker rejected this {record['kind']} result "
            f"({verdict.defect}: {verdict.detail})"
        )
    return verdict


class HeadStart:
    """Lets the checker replay a long run on another core, while the method makes it.

    The checker's `begin` gets the question as plain data, and then only numbers of
    passes. It goes on from that replay if the finished result has the same question.
    """

    def __init__(self, begin: Callable[..., Any], question: object) -> None:
        self._begin, self._question = begin, question
        self._thread = ThreadPoolExecutor(1)
        self._jobs: list[Future[None]] = []
        self._begun: tuple[Record, Any] | None = None

    def _advance(self, passes: int) -> None:
        if self._begun is None:
            question = for_checker(self._question)
            findings = Findings(compiler=compiled.for_checker)
            self._begun = question, self._begin(question, findings, passes)
        self._begun[1].advance(passes)

    def follow(self, passes: int) -> None:
        """Have the replay go on to the end of a pass, without waiting for it."""
        self._jobs.append(self._thread.submit(self._advance, passes))

    def stop(self) -> tuple[Record, Any] | None:
        """End the thread. Return the question and its replay so far, if all is well."""
        self._thread.shutdown(cancel_futures=True)
        failed = any(job.exception() for job in self._jobs if not job.cancelled())
        return None if failed else self._begun


def proofread(document: Document) -> Document:
    """Have the checker evaluate every equation between numbers that a page prints."""
    for formula in formulas(document):
        if false_equation(formula):
            raise CheckError(f"the checker rejected the printed equation {formula}")
    return document


def confirm_product(left: Vector, right: Vector, value: Rational | int) -> None:
    """Have the checker test a scalar product that a page prints without its working."""
    plain = for_checker({"left": left, "right": right, "value": value})
    if dot(plain["left"], plain["right"]) != plain["value"]:
        raise CheckError("the checker rejected a score or a boundary on the page")


def confirm(test: Callable[..., None], *data: object) -> None:
    """Have a test of the checker see numbers that a page derives from its result."""
    try:
        test(*for_checker(data))
    except Rejected as rejection:
        defect, detail = rejection.args
        message = f"the checker rejected a printed number ({defect}: {detail})"
        raise CheckError(message) from None
