"""The two counts that `polygon` takes, and its circle set as a table."""

import re
from collections.abc import Iterator
from typing import Any

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact, plain
from exactrec.exact.problems import Dataset

MOST_POINTS = 10**1000

MOST_ON_CIRCLE = 1_000
"""The set has up to m(m + 1)/2 points."""

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER = re.compile(
    rf"(?:([0-9.]+)\s*[*×·x]\s*)?([0-9]{{1,4}})\s*(?:(?:\^|\*\*)\s*([0-9]+)|([{_RAISED}]+))"
)
_LONGEST = 1_001
_MOST_EXPONENT = MOST_POINTS.bit_length()


def _value(text: str) -> Any:
    """A power or a long integer as a number, and other text as it is. A vast power comes out smaller, but too large."""
    if len(text) == _LONGEST and text.isascii() and text.isdigit():
        return int(text)
    if len(text) > _LONGEST or not (power := _POWER.fullmatch(text)):
        return text
    exponent = int(power[3] or power[4].translate(str.maketrans(_RAISED, "0123456789")))
    return exact(power[1] or 1) * int(power[2]) ** min(exponent, 2 * _MOST_EXPONENT)


def _whole(name: str, given: Any, least: int, most: int, spelled_most: str) -> int:
    try:
        value = exact(_value(plain(given).strip()) if isinstance(given, str) else given)
    except InputError as error:
        raise InputError(
            f"{name}: {error}; write a whole number up to {spelled_most}, as in 1000, 1e3 or 10^3"
        ) from None
    if isinstance(given, bool) or value.denominator != 1 or not least <= value <= most:
        shown = (
            quoted(given)
            if isinstance(given, str) or abs(value) < 10**60
            else "the number"
        )
        raise InputError(
            f"{name}: {shown} is not a whole number from {least} to {spelled_most}"
        )
    return int(value)


def read_counts(points: Any, circle: Any) -> tuple[int | None, int | None]:
    """N and m as integers, where they are given.

    >>> read_counts("2*10^6", None), read_counts("1e3", "12")
    ((2000000, None), (1000, 12))
    """
    return (
        None if points is None else _whole("N", points, 1, MOST_POINTS, "10^1000"),
        None
        if circle is None
        else _whole("--circle", circle, 2, MOST_ON_CIRCLE, str(MOST_ON_CIRCLE)),
    )


def csv_lines(circle: Dataset) -> Iterator[str]:
    """The circle set as CSV. Its halves are written as decimals, which a spreadsheet will not take for dates."""
    yield ",".join((*circle.features, "label")) + "\n"
    for (row, denominator), label in zip(
        circle.points.scaled_rows(), circle.labels, strict=True
    ):
        halves = (2 * value // denominator for value in row)
        yield (
            ",".join(
                (
                    *(
                        f"{'-' * (half < 0)}{abs(half) // 2}{'.5' * (half % 2)}"
                        for half in halves
                    ),
                    label,
                )
            )
            + "\n"
        )
