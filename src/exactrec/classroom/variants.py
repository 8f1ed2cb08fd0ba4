"""The result of `assign`, which is also the frozen file of an assignment's folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from exactrec.core.exercise import Band, Exercise, Plan, exercise, exercise_for
from exactrec.core.record import SPARSE, Record
from exactrec.core.result import Result
from exactrec.exact.problems import Style


@dataclass(frozen=True, kw_only=True)
class Variant:
    """A student of the roster, with a problem and its answer, which `key` holds."""

    student: str
    name: str | None
    file: str  # The name of this student's sheet, key and feedback, without extension.
    number: int  # The variant's number, which names it in an LMS.
    # Every id that a roster gave, by kind, unless there is only `student`.
    ids: Mapping[str, str] | None = field(default=None, metadata=SPARSE)
    key: Result

    @staticmethod
    def class_for(stored: Record) -> Any:
        return exercise_for(stored["key"]["kind"]).variant

    @staticmethod
    def repeated(key: Any) -> dict[str, Any]:
        """The values of the fields that a subclass adds, which repeat the key's."""
        return {}


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How the documents are written. It is no part of a problem, so it may change."""

    lang: str = "en"
    title: str | None = None
    extension: str = "pdf"
    numbers: Style | None = None
    updates_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Assignment(Result):
    """A variant for each student, no two with the same answer."""

    kind: ClassVar[str] = "assign"
    seed: str
    plan: Plan
    passes: Band | None  # Of every variant, as settled when the folder was first made.
    layout: Layout
    variants: tuple[Variant, ...]  # In the order of the latest roster.
    withdrawn: tuple[Variant, ...] = ()  # Of students on an earlier roster only.

    @property
    def everyone(self) -> tuple[Variant, ...]:
        """The variants of the roster, and then the withdrawn ones."""
        return self.variants + self.withdrawn

    @property
    def exercise(self) -> Exercise[Any, Any]:
        return exercise(self.plan.problem)
