"""A subject: all that the command and the Python function know of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from exactrec.documents.document import Document
from exactrec.documents.view import View
from exactrec.registry import SUBJECTS

Problem = TypeVar("Problem")
Options = TypeVar("Options")
Answer = TypeVar("Answer")
Read = TypeVar("Read", covariant=True)


class Source(Protocol[Read]):
    """How a problem comes in: the command's arguments, declared as options are."""

    # Builds the problem from the Python function's own arguments instead.
    from_python: ClassVar[Any]

    def read(self) -> Read:
        """The problem that the command's arguments name."""


@dataclass(frozen=True, kw_only=True)
class Subject(Generic[Problem, Options, Answer]):
    """One kind of problem. `name` names its command, its function and its results."""

    name: str
    about: str  # The help of the command and of the function.
    example: str  # A command line for that help.
    source: type[Source[Problem]]
    options: type[Options]
    result: type[Answer]
    solve: Callable[[Problem, Options], Answer]
    document: Callable[[Answer, View], Document]
    # The student's version of the document, if there is one.
    sheet: Callable[[Answer, View], Document] | None = None
    # Further formats of a result by their extension, such as ".smt2".
    exports: Mapping[str, Callable[[Answer], str]] = field(default_factory=dict)
    # What `predict` applies to new rows, if the result is a classifier.
    model: Callable[[Answer], Any] | None = None
    # Derives a saved result afresh, where the checker cannot redo the work. It is told
    # whether to replay long work too, and raises `CheckError` if a verdict differs.
    rederive: Callable[[Answer, bool], Answer] | None = None
    # The files that `solve` itself writes, for the command to report.
    writes: Callable[[Problem, Options], Sequence[Path]] = lambda problem, options: ()


def subject(name: str) -> Subject[Any, Any, Any]:
    """The subject of a command, or of a kind of result."""
    found: Subject[Any, Any, Any] = resolve_name(SUBJECTS[name])
    return found


def subjects() -> Iterator[Subject[Any, Any, Any]]:
    """Every subject of the registry, in its order."""
    return map(subject, SUBJECTS)
