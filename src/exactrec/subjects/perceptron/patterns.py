"""Data under conventions: the augmented patterns, and the conditions that weights must meet.

With two classes, pattern x with label y = ±1 is right when z·w > margin + y·threshold, where z = y·x. With more, it
gives one condition for each rival, whose z holds x in the true class's place and −x in the rival's (Kesler's rows).
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.matrix import Matrix, times
from exactrec.exact.numbers import Vector, parse
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.bias import augmented, first_weights, plane_of
from exactrec.subjects.perceptron.options import Conventions


def _gain(data: Dataset) -> Rational:
    """t − o at a mistake on the positive class."""
    if len(data.classes) > 2:
        raise InputError(
            "--update error needs exactly two labels, since it uses their values"
        )
    negative = next(label for label in data.classes if label != data.positive)
    try:
        gain = parse(str(data.positive)) - parse(negative)
    except InputError as error:
        raise InputError(
            f"--update error needs labels that are numbers: {error}"
        ) from None
    if gain <= 0:
        raise InputError(
            f"--update error would step the wrong way, since the positive label {quoted(data.positive)} is not the "
            f"greater; use --positive {negative}, or --update label"
        )
    return gain


def _for_several_classes(conventions: Conventions) -> Conventions:
    for name, unfit in (
        ("--threshold", conventions.threshold),
        ("--update error", conventions.update == "error"),
        (
            f"--at-zero {conventions.at_zero}",
            conventions.at_zero in ("positive", "negative"),
        ),
    ):
        if unfit:
            raise InputError(
                f"{name} is for one class against another, not for a multi-class rule; see --positive"
            )
    return replace(conventions, multiclass=conventions.multiclass or "top-rival")


class Patterns:
    """A table under conventions that suit it. Rows stay in the order of the file."""

    def __init__(self, data: Dataset, conventions: Conventions) -> None:
        data.need_classes()
        if (
            conventions.multiclass
            and data.positive is not None
            and len(data.classes) > 2
        ):
            raise InputError(
                "--positive sets one class against the rest, so it cannot go with --multiclass"
            )
        self.several = bool(conventions.multiclass) or data.positive is None
        """Whether each class has its own weights."""
        self.data = replace(data, positive=None) if self.several else data
        self.conventions = (
            _for_several_classes(conventions) if self.several else conventions
        )
        self.gain = _gain(data) if conventions.update == "error" else Rational(1)
        """What the rate is multiplied by."""
        self.points = augmented(data.points, conventions)
        self.size, self.width = len(self.points), self.points.width
        self.vectors = len(data.classes) if self.several else 1
        if conventions.order is not None and sorted(conventions.order) != list(
            range(1, self.size + 1)
        ):
            given = quoted(",".join(map(str, conventions.order)))
            raise InputError(
                f"--order: {given} must name each of the patterns 1 to {self.size} once"
            )
        if (
            self.several
            and self.size * self.width * self.vectors * (self.vectors - 1)
            > limits.CELLS
        ):
            raise InputError(
                f"patterns × weights × rival classes come to more than {limits.CELLS:,}"
            )

    def shaped(self, values: Vector) -> Weights:
        """The inverse of `flat`."""
        if not self.several:
            return values
        return tuple(
            values[first : first + self.width]
            for first in range(0, len(values), self.width)
        )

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
            return Matrix(
                self.points.numerators * self.data.signs[:, None],
                self.points.denominators,
            )
        identity = np.eye(self.vectors, dtype=np.int64)
        places = identity[self.data.codes][:, None, :] - identity
        places = places[places.any(axis=2)]
        points = self.points.take(np.arange(self.size).repeat(self.vectors - 1))
        numerators = places[:, :, None] * points.numerators[:, None, :]
        return Matrix(numerators.reshape(len(points), -1), points.denominators)

    def name(self, row: int) -> tuple[int, str | None]:
        """The pattern, counted from 1, and the rival of a condition."""
        if not self.several:
            return row + 1, None
        pattern, rival = divmod(row, self.vectors - 1)
        return pattern + 1, self.data.classes[
            rival + int(rival >= self.data.codes[pattern])
        ]

    @cached_property
    def radius_squared(self) -> Rational:
        """R²: the largest ‖z‖²."""
        lengths = (
            times(self.points.numerators, self.points.numerators)
            .astype(object)
            .sum(axis=1)
        )
        pairs = zip(lengths.tolist(), self.points.denominators.tolist(), strict=True)
        return max(
            Rational(length, denominator**2) for length, denominator in pairs
        ) * (2 if self.several else 1)
