"""The problems as they were read: a labelled table, or a system of relations."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Integers, Matrix

# How the problem wrote its numbers, and so how a key writes them.
Style = Literal["decimal", "fraction"]

Sense = Literal[">=", "<=", ">", "<", "="]


@dataclass(frozen=True)
class Note:
    """Something that the reader did and the user should know."""

    code: str  # Its message in the catalogue is `note.CODE`.
    text: str = ""


@dataclass(frozen=True)
class Dataset:
    """Points with named features. Either each has a label, or none has."""

    features: tuple[str, ...]
    points: Matrix
    labels: tuple[str, ...] = ()
    # The class that stands against the rest. With None, each class stands for itself.
    positive: str | None = None
    style: Style = "fraction"
    notes: tuple[Note, ...] = ()

    def __post_init__(self) -> None:
        size, width = self.points.numerators.shape
        if not size or not self.features:
            raise InputError("there must be at least one point and one feature")
        if width != len(self.features):
            raise InputError(
                f"the points have {width} coordinates, "
                f"for {len(self.features)} features"
            )
        if self.labels and len(self.labels) != size:
            raise InputError(f"there are {size} points but {len(self.labels)} labels")
        if self.positive is not None and self.positive not in self.classes:
            cause = f"no row has the label {quoted(self.positive)}; {self._listing()}"
            raise InputError(cause, option="positive")

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The distinct labels in order of first appearance."""
        return tuple(dict.fromkeys(self.labels))

    @cached_property
    def codes(self) -> Integers:
        """Each row's class, as an index into `classes`."""
        index = {label: code for code, label in enumerate(self.classes)}
        return np.fromiter(map(index.get, self.labels), np.int64, len(self.labels))

    @cached_property
    def signs(self) -> Integers:
        """y: +1 for each row of the positive class and −1 for the rest."""
        self.need_classes()
        if self.positive is None:
            cause = f"name the class to set against the rest; {self._listing()}"
            raise InputError(cause, option="positive")
        return np.where(self.codes == self.classes.index(self.positive), 1, -1)

    def need_classes(self) -> None:
        """Refuse data in which there is nothing to tell apart."""
        if len(self.classes) < 2:
            raise InputError(f"two classes are needed; {self._listing()}")

    def _listing(self) -> str:
        """The first few labels, for a message."""
        if not self.classes:
            return "there are no labels"
        more = ", …" if len(self.classes) > 10 else ""
        return "the labels are " + ", ".join(map(quoted, self.classes[:10])) + more


@dataclass(frozen=True)
class Relation:
    """Σ terms[name]·name `sense` bound. A line such as `0 <= x <= 1` gives two."""

    line: int
    terms: Mapping[str, Rational]  # The coefficients that are not 0.
    sense: Sense
    bound: Rational
    # True for `x >= 0` on a line that says nothing else, which makes x non-negative.
    sign: bool = False


@dataclass(frozen=True)
class System:
    """Linear relations, in the order in which they were written."""

    variables: tuple[str, ...]  # In the order of the columns.
    relations: tuple[Relation, ...]
    style: Style = "fraction"

    def __post_init__(self) -> None:
        if not self.relations:
            raise InputError("the system has no relation")
