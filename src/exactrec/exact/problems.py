"""The problems as they were read: a labelled table, or a system of linear relations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Integers, Matrix

Style = Literal["decimal", "fraction"]
"""How the problem wrote its numbers, and so how a key writes them."""

Sense = Literal[">=", "<=", ">", "<", "="]


@dataclass(frozen=True)
class Note:
    """Something the reader did that the user should know. `code` is a message of the catalogue, under `note`."""

    code: str
    text: str = ""


@dataclass(frozen=True)
class Dataset:
    """Points with named features and, unless only the points matter, a label for each."""

    features: tuple[str, ...]
    points: Matrix
    labels: tuple[str, ...] = ()
    positive: str | None = None
    """The class that stands against the rest. None where each of several classes stands for itself."""
    style: Style = "fraction"
    notes: tuple[Note, ...] = ()

    def __post_init__(self) -> None:
        if not len(self.points) or not self.features:
            raise InputError("there must be at least one point and one feature")
        if self.points.width != len(self.features):
            raise InputError(
                f"the points have {self.points.width} coordinates, for {len(self.features)} features"
            )
        if self.labels and len(self.labels) != len(self.points):
            raise InputError(
                f"there are {len(self.points)} points but {len(self.labels)} labels"
            )
        if self.positive is not None and self.positive not in self.classes:
            raise InputError(
                f"--positive: no row has the label {quoted(self.positive)}; {self._listing()}"
            )

    @classmethod
    def coded(cls, classes: Sequence[str], codes: Integers, **fields: Any) -> "Dataset":
        """A table whose labels are given by `codes` into its `classes`."""
        data = cls(
            labels=tuple(np.array(classes, dtype=object).take(codes).tolist()), **fields
        )
        vars(data)["codes"] = codes
        return data

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The distinct labels in order of first appearance."""
        return tuple(dict.fromkeys(self.labels))

    @cached_property
    def codes(self) -> Integers:
        """Each row's class, as an index into `classes`."""
        index = {label: code for code, label in enumerate(self.classes)}
        return np.fromiter(
            map(index.__getitem__, self.labels), np.int64, len(self.labels)
        )

    @cached_property
    def signs(self) -> Integers:
        """y: +1 for each row of the positive class and −1 for the rest."""
        self.need_classes()
        if self.positive is None:
            raise InputError(
                f"--positive must name the class to set against the rest; {self._listing()}"
            )
        return np.where(self.codes == self.classes.index(self.positive), 1, -1)

    def need_classes(self) -> None:
        """Refuse data in which there is nothing to tell apart."""
        if len(self.classes) < 2:
            raise InputError(f"two classes are needed; {self._listing()}")

    def _listing(self) -> str:
        if not self.classes:
            return "there are no labels"
        more = ", …" if len(self.classes) > 10 else ""
        return "the labels are " + ", ".join(map(quoted, self.classes[:10])) + more


@dataclass(frozen=True)
class Relation:
    """Σ terms[name]·name `sense` bound. A line such as `0 <= x <= 1` gives several relations."""

    line: int
    terms: Mapping[str, Rational]
    """The non-zero coefficients."""
    sense: Sense
    bound: Rational
    sign: bool = False
    """True for `x >= 0` on a line that says nothing else, which makes x a non-negative variable."""


@dataclass(frozen=True)
class System:
    """Linear relations in the order written. The order of `variables` is the order of the columns."""

    variables: tuple[str, ...]
    relations: tuple[Relation, ...]
    style: Style = "fraction"

    def __post_init__(self) -> None:
        if not self.relations:
            raise InputError("the system has no relation")
