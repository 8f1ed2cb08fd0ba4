"""An exercise: how the classroom draws a subject's variants and marks the answers.

`registry.EXERCISES` names each one for `--problem`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, is_dataclass
from pkgutil import resolve_name
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from sympy import Rational

from exactrec.core.record import Record
from exactrec.core.result import Result
from exactrec.core.rubric import Earned, Rubric
from exactrec.documents.document import Block, Math, Text
from exactrec.documents.notation import series
from exactrec.documents.view import View
from exactrec.registry import EXERCISES

Band: TypeAlias = tuple[int, int]  # The least and the most, both allowed.


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the variants of an assignment share. A subject adds its settings."""

    problem: str

    @staticmethod
    def class_for(stored: Record) -> type["Plan"]:
        return exercise(stored["problem"]).plan

    def settings(self) -> dict[str, Any]:
        """Each value by its option's name. A field may hold a class of options."""
        found: dict[str, Any] = {}
        for name, value in vars(self).items():
            found |= vars(value) if is_dataclass(value) else {name: value}
        return found


class Draw(NamedTuple):
    """One random problem. It has a `key` only if it fits the plan."""

    key: Callable[[], Result] | None = None  # Most draws are never solved in full.
    steps: int | None = None  # How many it takes, if it ends as it should.
    flaw: str | None = None  # What spoils it, though its steps are within the band.
    passes: int | None = None  # If given, a class's variants are alike in these too.


class Blank(NamedTuple):
    """One number that a student fills in."""

    label: Text
    value: Rational
    vector: int = 0  # The blanks of one vector are written together.
    # The symbol of a count that goes with the answer, and is no part of it.
    aside: Math | None = None


@dataclass(frozen=True, kw_only=True)
class Judgement(ABC):
    """What is found of an answer that is not weights. A subject adds its fields."""

    valid: bool
    key: Result

    @staticmethod
    def class_for(stored: Record) -> type["Judgement"]:
        return exercise_for(stored["key"]["kind"]).judgement

    @abstractmethod
    def given(self) -> Hashable:
        """The student's answer, in the form of `Exercise.answer`."""

    @abstractmethod
    def feedback(self, view: View) -> list[Block]:
        """What the student is told."""


class Credit(NamedTuple):
    """What an answer earns, and the diagnosis or judgement on which that rests."""

    score: Rational
    reason: Earned
    finding: Result | Judgement
    detail: str | None = None  # What was passed over because it could not be read.


OwnPlan = TypeVar("OwnPlan", bound=Plan)
Key = TypeVar("Key", bound=Result)


class Exercise(ABC, Generic[OwnPlan, Key]):
    """A subject's part of `assign` and `mark`.

    Its messages are `assign.made.NAME` and `assign.legend.NAME`, where NAME is its
    name in the registry. The first may quote `count` and the band's `least` and `most`.
    """

    kind: ClassVar[str]  # The command whose results are its keys.
    settings: ClassVar[type]  # Its options of `assign`.
    plan: ClassVar[type[Plan]]
    variant: ClassVar[Any]  # `Variant`, or a subclass that repeats parts of the key.
    judgement: ClassVar[type[Judgement]]  # Needed unless answers get a diagnosis.
    band: ClassVar[str | None] = None  # The setting that bounds a variant's steps.

    @abstractmethod
    def planned(self, settings: Any) -> OwnPlan:
        """The plan for some settings. What is plainly impossible is refused here."""

    def endings(self, plan: OwnPlan) -> Sequence[str]:
        """The ways in which a variant may end. Each student is dealt one at random."""
        return ["finished"]

    @abstractmethod
    def draw(self, plan: OwnPlan, ending: str, random: Random) -> Draw:
        """Make one problem. The classroom draws again until one fits."""

    @abstractmethod
    def blanks(self, key: Key, view: View) -> Sequence[Blank]:
        """The numbers that an LMS asks for, each a terminating decimal."""

    @abstractmethod
    def judge(self, key: Key, answer: str, steps: str, rubric: Rubric) -> Credit | None:
        """Mark what was typed, or give None if it is no answer at all.

        Raise `InputError` for text that cannot be read.
        """

    @abstractmethod
    def sheet_rows(self, key: Key, view: View) -> int:
        """The most rows of its sheet's table that the work can fill."""

    def answer(self, key: Key) -> Hashable:
        """What a student hands in. No two variants may have the same."""
        blanks = self.blanks(key, View())
        return tuple(blank.value for blank in blanks if not blank.aside)

    def columns(self, key: Key, view: View) -> list[tuple[Text, Text]]:
        """The headings and cells of a variant's row in the table of answers."""
        write, blanks = view.notation("decimal"), self.blanks(key, view)
        vectors: dict[int, list[Rational]] = {}
        for blank in blanks:
            if not blank.aside:
                vectors.setdefault(blank.vector, []).append(blank.value)
        answer = series(map(write.vector, vectors.values()), "; ")
        counts = [(blank.aside, str(blank.value)) for blank in blanks if blank.aside]
        return [(view.say("common.answer"), answer), *counts]


def exercise(name: str) -> Exercise[Any, Any]:
    """The exercise that `--problem` names."""
    found: Exercise[Any, Any] = resolve_name(EXERCISES[name])
    return found


def exercise_for(kind: str) -> Exercise[Any, Any]:
    """The exercise whose keys are results of some kind."""
    return next(found for found in map(exercise, EXERCISES) if found.kind == kind)
