"""A lesson: what diagnosis and follow-through need to know of a learning rule.

`registry.LESSONS` names each one for `--problem`.
"""

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from exactrec.core.learning import LearningRule
from exactrec.documents.document import Block, Math
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.registry import LESSONS


class Learned(Protocol):
    """What the key of every learning rule has."""

    @property
    def start(self) -> Weights: ...
    @property
    def weights(self) -> Weights: ...
    @property
    def updates(self) -> int: ...
    @property
    def problem(self) -> Dataset: ...


Key = TypeVar("Key", bound=Learned)


class Lesson(ABC, Generic[Key]):
    """A learning rule's part of `diagnose`, on which its marking rests too."""

    kind: ClassVar[str]  # The command whose results are its keys.
    settings: ClassVar[type]  # Its options of `diagnose`.

    @abstractmethod
    def solve(self, data: Dataset, settings: Any) -> Key:
        """The key for a table."""

    @abstractmethod
    def rule(self, key: Key) -> LearningRule:
        """The textbook rule that leads from the key's start to its weights."""

    @abstractmethod
    def read_answer(self, text: str, key: Key) -> Weights | None:
        """A student's last weights in the shape of the key's, or None for no text."""

    @abstractmethod
    def read_steps(self, text: str, key: Key) -> tuple[Weights, ...]:
        """A student's weights after each update."""

    @abstractmethod
    def written(self, weights: Weights, key: Key, view: View) -> Math:
        """Weights as the key writes them."""

    @abstractmethod
    def working(self, key: Key, view: View) -> list[Block]:
        """The key's conventions and updates, with which a diagnosis ends."""

    def separates(self, key: Key, weights: Weights) -> bool | None:
        """Whether weights get every pattern strictly right, if that has a meaning."""
        return None

    def effortless(self, key: Key, weights: Weights) -> bool:
        """Whether these weights can be copied from the problem without any work."""
        return False

    def cause(self, fault: str) -> str:
        """The message that describes a fault or a slip."""
        return f"diagnose.cause.{fault}"


def lesson(name: str) -> Lesson[Any]:
    """The lesson that `--problem` names."""
    found: Lesson[Any] = resolve_name(LESSONS[name])
    return found


def lesson_for(kind: str) -> Lesson[Any]:
    """The lesson whose keys are results of some kind."""
    return next(found for found in map(lesson, LESSONS) if found.kind == kind)
