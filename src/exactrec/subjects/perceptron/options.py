"""The perceptron's options, from text or from Python values, for the commands and the API alike."""

import re
from typing import Any, TypedDict, get_args

from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, option, plain
from exactrec.limits import RUNS, STEPS
from exactrec.subjects.perceptron.result import (
    AtZero,
    Bias,
    Conventions,
    Grid,
    Multiclass,
    Schedule,
    Update,
    Weights,
)

RATES = "0.1,0.5,1,2"
"""The rates of a sweep, unless others are given."""

_BRACKETS = str.maketrans("()[]、", "    ,")
_NEXT_ROW = re.compile(r"[)\]]\s*[,;]?\s*[(\[]|;")
_NEXT_NUMBER = re.compile(r"\s*,\s*|(?<=[\d.])\s+(?=[+-]?[\d.])")


def choice(name: str, value: Any, choices: Any) -> Any:
    """The value, if it is one of a `Literal`'s."""
    if not isinstance(value, str) or value not in get_args(choices):
        raise InputError(
            f"{name}: {quoted(value)} is not one of {', '.join(get_args(choices))}"
        )
    return value


def whole(name: str, value: Any, least: int = 1) -> int:
    """A whole number that is at least `least`."""
    number = option(name, value)
    if number.denominator != 1 or number < least:
        raise InputError(
            f"{name}: {quoted(value)} is not a whole number of at least {least}"
        )
    return int(number)


def _is_list(value: Any) -> bool:
    return not isinstance(value, str) and hasattr(value, "__iter__")


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return _NEXT_NUMBER.split(plain(value).translate(_BRACKETS).strip())
    return list(value) if _is_list(value) else [value]


def weights(value: Any, name: str = "--start") -> Weights | None:
    """One vector, or one for each class.

    >>> [str(w) for w in weights("(2, −7)")], len(weights("0,0; 1,1"))
    (['2', '-7'], 2)
    """
    if value is None:
        return None
    if isinstance(value, str):
        rows = _NEXT_ROW.split(plain(value).strip().rstrip(";"))
    else:
        items = _items(value)
        rows = items if any(map(_is_list, items)) else [items]
    vectors = tuple(tuple(option(name, item) for item in _items(row)) for row in rows)
    return vectors if len(vectors) > 1 else vectors[0]


def rate(value: Any, name: str = "--rate") -> Rational:
    """A positive rate."""
    number = option(name, value)
    if number <= 0:
        raise InputError(
            f"{name}: {quoted(value)} is not positive, so the rule would not learn"
        )
    return number


def grid(name: str, value: Any) -> Vector:
    """Numbers, where `LOW:HIGH:STEP` stands for a range with both ends; the step is 1 unless given.

    >>> [str(number) for number in grid("--rates", "0.1, 1:2:1/2")]
    ['1/10', '1', '3/2', '2']
    """
    numbers: list[Rational] = []
    for item in _items(value):
        if not isinstance(item, str) or ":" not in item:
            numbers.append(option(name, item))
            continue
        low, high, *steps = (option(name, part) for part in item.split(":"))
        step = steps[0] if steps else Rational(1)
        if len(steps) > 1 or step <= 0 or high < low:
            raise InputError(
                f"{name}: {quoted(item)} is not LOW:HIGH:STEP with LOW ≤ HIGH and a positive step"
            )
        if len(numbers) + (high - low) // step >= RUNS:
            raise InputError(f"{name}: {quoted(item)} makes more than {RUNS:,} runs")
        numbers += (low + index * step for index in range((high - low) // step + 1))
    if not numbers:
        raise InputError(f"{name}: there is no value")
    return tuple(dict.fromkeys(numbers))


def record(value: Any) -> int | None:
    """How many updates to record."""
    count = None if value is None else whole("--record", value, 0)
    if count and count > STEPS:
        raise InputError(f"--record: {quoted(value)} is more than {STEPS:,}")
    return count


def sweep(starts: Any, start: Any, rates: Any) -> Grid:
    """The starts and rates of a sweep. `starts` holds values for every weight or, like `start`, whole starts."""
    listed = _items(start) if _is_list(start) else [] if start is None else [start]
    listed = (
        listed
        if all(isinstance(each, str) or _is_list(each) for each in listed)
        else [listed]
    )
    if _is_list(starts) and any(map(_is_list, starts := list(starts))):
        listed, starts = listed + starts, None
    return Grid(
        values=None if starts is None else grid("--starts", starts),
        starts=tuple(each for each in map(weights, listed) if each),
        rates=tuple(rate(each, "--rates") for each in grid("--rates", rates)),
    )


class ConventionKeywords(TypedDict, total=False):
    """The keywords of `conventions`."""

    bias: Bias
    bias_input: Any
    at_zero: AtZero
    update: Update
    threshold: Any
    margin: Any
    schedule: Schedule
    order: Any
    multiclass: Multiclass | None
    max_passes: int | None


def conventions(
    *,
    bias: Bias = "first",
    bias_input: Any = 1,
    at_zero: AtZero = "mistake",
    update: Update = "label",
    threshold: Any = 0,
    margin: Any = 0,
    schedule: Schedule = "cyclic",
    order: Any = None,
    multiclass: Multiclass | None = None,
    max_passes: Any = None,
) -> Conventions:
    """Validate each option. Whether they suit the data is for `methods.patterns` to say."""
    made = Conventions(
        bias=choice("--bias", bias, Bias),
        bias_input=option("--bias-input", bias_input),
        at_zero=choice("--at-zero", at_zero, AtZero),
        update=choice("--update", update, Update),
        threshold=option("--threshold", threshold),
        margin=option("--margin", margin),
        schedule=choice("--schedule", schedule, Schedule),
        order=None
        if order is None
        else tuple(whole("--order", item) for item in _items(order)),
        multiclass=None
        if multiclass is None
        else choice("--multiclass", multiclass, Multiclass),
        max_passes=None if max_passes is None else whole("--max-passes", max_passes),
    )
    if made.margin < 0:
        raise InputError(f"--margin: {quoted(margin)} is negative")
    if not made.bias_input:
        raise InputError("--bias-input: 0 leaves no bias; use --bias none")
    return made
