"""The options of `train` and `sweep`, and the conventions on which books differ."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from sympy import Rational

from exactrec import limits
from exactrec.core.gate import Replay
from exactrec.core.options import Count, Number, option, part_of, read_by, whole
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, exact
from exactrec.exact.weights import Weights
from exactrec.subjects.linear.options import (
    Presenting,
    Start,
    is_list,
    items,
    read_rate,
    read_weights,
)

AtZero = Literal["mistake", "positive", "negative", "correct"]
UpdateRule = Literal["label", "error"]
Multiclass = Literal["top-rival", "violators", "all-others"]


def _read_margin(given: Any) -> Rational:
    if exact(given) < 0:
        raise InputError(f"{quoted(given)} is negative")
    return exact(given)


@dataclass(frozen=True, kw_only=True)
class Conventions(Presenting):
    """All that books differ on, apart from the start and the rate."""

    at_zero: AtZero = option("mistake", "What a score of exactly 0 is.")
    update: UpdateRule = option(
        "label", "label: w + rate*y*x. error: w + rate*(t - o)*x."
    )
    threshold: Number = option(Rational(0), "The score is w.x - threshold.", "NUMBER")
    margin: Annotated[Rational, read_by(_read_margin)] = option(
        Rational(0), "A pattern is wrong while y*score is below this.", "NUMBER"
    )
    # In a result, None means two classes and one weight vector.
    multiclass: Multiclass | None = option(
        None, "Which rivals are lowered.  [default: top-rival, for over two classes]"
    )

    def tie_is_right(self, y: int) -> bool:
        """Whether a pattern of class y = ±1 is right when its lead is the margin."""
        return self.at_zero in ("correct", "positive" if y > 0 else "negative")


@dataclass(frozen=True, kw_only=True)
class RunOptions(Replay, Conventions):
    """What `train` and `sweep` share."""

    max_margin: bool | None = option(
        None,
        "Find the margin through the origin and the bound.  [default: on small data]",
    )


@dataclass(frozen=True, kw_only=True)
class TrainOptions(RunOptions, Start):
    """The options of `train`."""

    record: Annotated[int, whole(0, limits.STEPS)] | None = option(
        None, "Record the first N updates.  [default: all of a short run]", "N"
    )

    @classmethod
    def under(
        cls, conventions: Conventions, start: Weights | None, rate: Rational
    ) -> "TrainOptions":
        """The options for one run under some conventions, and otherwise as usual."""
        return cls(**vars(part_of(conventions, Conventions)), start=start, rate=rate)


def _range(text: str) -> list[Rational]:
    """LOW:HIGH:STEP with both of its ends. The step is 1 unless it is given."""
    low, high, *steps = map(exact, text.split(":"))
    step = steps[0] if steps else 1
    if len(steps) > 1 or step <= 0 or high < low:
        raise InputError(
            f"{quoted(text)} is not LOW:HIGH:STEP with LOW ≤ HIGH and a positive step"
        )
    last = int((high - low) / step)
    if last >= limits.RUNS:
        raise InputError(f"{quoted(text)} makes more than {limits.RUNS:,} runs")
    return [low + index * step for index in range(last + 1)]


def read_grid(given: Any) -> tuple[Any, ...]:
    """Numbers and ranges, without repeats. In Python an item may be a whole start.

    >>> read_grid("0.1, 1:2:1/2")
    (1/10, 1, 3/2, 2)
    """
    values: list[Any] = []
    for item in items(given):
        if isinstance(item, str) and ":" in item:
            values += _range(item)
        else:
            values.append(read_weights(item) if is_list(item) else exact(item))
        if len(values) > limits.RUNS:
            raise InputError(f"{quoted(given)} makes more than {limits.RUNS:,} runs")
    if not values:
        raise InputError("there is no value")
    return tuple(dict.fromkeys(values))


def _read_starts(given: Any) -> tuple[Weights, ...]:
    """Several starts, or one that is given as a flat list of numbers."""
    listed = list(given) if is_list(given) else [given]
    several = all(isinstance(item, str) or is_list(item) for item in listed)
    return tuple(map(read_weights, listed if several else [listed]))


def _read_rates(given: Any) -> Vector:
    return tuple(map(read_rate, read_grid(given)))


@dataclass(frozen=True, kw_only=True)
class SweepOptions(RunOptions):
    """The options of `sweep`."""

    starts: Annotated[tuple[Any, ...], read_by(read_grid)] = option(
        (),
        "Values that each weight takes in turn, such as -2,0,2 or LOW:HIGH:STEP.  "
        "[default: a small grid]",
        "VALUES",
    )
    start: Annotated[tuple[Weights, ...], read_by(_read_starts)] = option(
        (), "One start, as for train. May be repeated.", "W", repeated=True
    )
    rates: Annotated[Vector, read_by(_read_rates)] = option(
        _read_rates("0.1,0.5,1,2"), "The rates, or LOW:HIGH:STEP.", "VALUES"
    )
    jobs: Count | None = option(None, "Processes to use.  [default: one a core]", "N")
