"""A table under conventions: its augmented patterns, and their conditions on weights.

With two classes, a pattern x of class y = ±1 is right when z·w > margin + y·threshold,
where z = y·x. With more, it gives one condition for each rival, whose z holds x in the
own class's place and −x in the rival's. These are Kesler's rows.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Integers, Matrix, times
from exactrec.exact.numbers import Vector, parse
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.bias import augmented, first_weights, plane_of
from exactrec.subjects.perceptron.options import Conventions

_PRESENTATION_WORK = 20  # What a presentation costs beside its products, in products.


def _gain(data: Dataset) -> Rational:
    """t − o at a mistake on the positive class, from the values of the two labels."""
    if len(data.classes) > 2:
        cause = "error needs exactly two labels, since it uses their values"
        raise InputError(cause, option="update")
    negative = next(label for label in data.classes if label != data.positive)
    try:
        gain = parse(str(data.positive)) - parse(negative)
    except InputError as error:
        cause = f"error needs labels that are numbers: {error}"
        raise InputError(cause, option="update") from None
    if gain <= 0:
        cause = (
            "error would step the wrong way, since the positive label "
            f"{quoted(data.positive)} is not the greater; "
            f"use --positive {negative}, or --update label"
        )
        raise InputError(cause, option="update")
    return gain


def _for_several_classes(data: Dataset, conventions: Conventions) -> Conventions:
    """Fill in the multi-class rule, and refuse what is meant for two classes."""
    if data.positive is not None and len(data.classes) > 2:
        cause = (
            "this sets one class against the rest, so it cannot go with --multiclass"
        )
        raise InputError(cause, option="positive")
    for_two = {
        "threshold": conventions.threshold != 0,
        "update": conventions.update == "error",
        "at_zero": conventions.at_zero in ("positive", "negative"),
    }
    for name, is_set in for_two.items():
        if is_set:
            cause = (
                f"{getattr(conventions, name)} is for one class against another, "
                "not for a multi-class rule; see --positive"
            )
            raise InputError(cause, option=name)
    return replace(conventions, multiclass=conventions.multiclass or "top-rival")


class Patterns:
    """A table under conventions that suit it. Rows stay in the order of the file."""

    def __init__(self, data: Dataset, conventions: Conventions) -> None:
        data.need_classes()
        # Whether each class has its own weight vector.
        self.several = bool(conventions.multiclass) or data.positive is None
        if self.several:
            conventions = _for_several_classes(data, conventions)
            data = replace(data, positive=None)
        self.data, self.conventions = data, conventions
        # What the rate is multiplied by.
        self.gain = _gain(data) if conventions.update == "error" else Rational(1)
        self.points = augmented(data.points, conventions)
        self.size, self.width = len(self.points), self.points.width
        self.vectors = len(data.classes) if self.several else 1
        self.pass_work = self.size * (self.width * self.vectors + _PRESENTATION_WORK)

        order = conventions.order
        if order is not None and sorted(order) != list(range(1, self.size + 1)):
            given = quoted(",".join(map(str, order)))
            cause = f"{given} must name each of the patterns 1 to {self.size} once"
            raise InputError(cause, option="order")
        if self.size * self.width * self.vectors * (self.vectors - 1) > limits.CELLS:
            raise InputError(
                f"patterns × weights × rival classes come to more than {limits.CELLS:,}"
            )

    @property
    def classes(self) -> Integers:
        """Each pattern's y or, of several, the number of its class."""
        return self.data.codes if self.several else self.data.signs

    def shaped(self, values: Vector) -> Weights:
        """Weights from all their values in a row. This undoes `flat`."""
        if not self.several:
            return values
        firsts = range(0, len(values), self.width)
        return tuple(values[first : first + self.width] for first in firsts)

    def plane(self, weights: Vector) -> Vector:
        """One weight vector's score, as a constant and then the features' weights."""
        return plane_of(weights, self.conventions, self.conventions.threshold)

    def start(self, weights: Weights | None) -> Weights:
        """The first weights, which are zeros unless given."""
        features = len(self.data.features)
        return first_weights(weights, self.conventions, features, self.vectors)

    @cached_property
    def rows(self) -> Matrix:
        """z for each condition: by pattern and, within it, by rival."""
        if not self.several:
            signed = self.points.numerators * self.data.signs[:, None]
            return Matrix(signed, self.points.denominators)
        # For each pattern and rival: +1 in the own class's place, −1 in the rival's.
        identity = np.eye(self.vectors, dtype=np.int64)
        places = identity[self.data.codes][:, None, :] - identity
        places = places[places.any(axis=2)]
        points = self.points.take(np.arange(self.size).repeat(self.vectors - 1))
        numerators = places[:, :, None] * points.numerators[:, None, :]
        return Matrix(numerators.reshape(len(points), -1), points.denominators)

    def rows_of(self, patterns: Integers, rivals: Integers) -> list[int]:
        """Where each pattern's condition against its rival stands among `rows`."""
        past_own = rivals > self.data.codes[patterns]  # The own class has no row.
        places: list[int] = (patterns * (self.vectors - 1) + rivals - past_own).tolist()
        return places

    def name(self, row: int) -> tuple[int, str | None]:
        """The pattern, counted from 1, and the rival of a condition."""
        if not self.several:
            return row + 1, None
        pattern, rival = divmod(row, self.vectors - 1)
        if rival >= self.data.codes[pattern]:
            rival += 1
        return pattern + 1, self.data.classes[rival]

    @cached_property
    def radius_squared(self) -> Rational:
        """R²: the greatest ‖z‖². One of Kesler's rows holds its pattern twice."""
        points, denominator = self.points.common()
        lengths = times(points, points).astype(object).sum(axis=1)
        longest = Rational(lengths.max(), denominator**2)
        return 2 * longest if self.several else longest
