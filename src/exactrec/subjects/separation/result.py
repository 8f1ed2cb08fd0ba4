"""The result of `separate`."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from exactrec.core.result import Result
from exactrec.errors import InputError
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.certificates import Margin, Weighted
from exactrec.subjects.linear.model import Model, model_of_planes


@dataclass(frozen=True, kw_only=True)
class Separation(Result):
    """A plane strictly between the classes, or a point in the convex hulls of both."""

    kind: ClassVar[str] = "separate"
    status: Literal["separable", "inseparable"]
    # The plane, bias first. It is positive on the positive class, negative on the rest.
    weights: Vector | None = None
    # The common point, and the convex weights that make it from either class.
    point: Vector | None = None
    positive_weights: tuple[Weighted, ...] | None = None
    negative_weights: tuple[Weighted, ...] | None = None
    # The plane furthest from the nearest point. Its bias is no part of ‖u‖.
    margin: Margin | None = None
    # A sheet asks for the margin whenever the user did, or it would betray the answer.
    margin_asked: bool = field(default=False, compare=False)
    problem: Dataset


def separation_model(result: Separation) -> Model:
    """The plane of maximum margin if there is one, and otherwise the first plane."""
    if result.weights is None:
        raise InputError(
            "the classes were not separable, so this result holds no plane; use `tree`"
        )
    plane = result.margin.weights if result.margin else result.weights
    return model_of_planes(result.kind, result.problem, [plane])
