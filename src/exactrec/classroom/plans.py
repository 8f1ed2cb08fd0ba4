"""The settings of a chosen problem, and the sizes that suit work by hand."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import PlainValidator
from sympy import Rational

from exactrec.core.exercise import Band, Plan
from exactrec.core.options import Settings, declared, read_by, whole_number
from exactrec.errors import InputError, flag, quoted
from exactrec.exact.numbers import plain, spell


def chosen_settings(
    settings: Settings,
    problem: str,
    classes: Mapping[str, type],
    fallback: Mapping[str, Any] | None = None,
) -> Any:
    """Read one problem's options, where `classes` has those of every problem.

    Another problem's flag is refused. A course file serves many problems, so its keys
    for the others are passed over.
    """
    own = declared(classes[problem])
    for other, cls in classes.items():
        for name in declared(cls):
            if name not in own and settings.given.get(name) is not None:
                raise InputError(
                    f"{flag(name)} goes with --problem {other}, and the problem here "
                    f"is {problem}"
                )
    return settings.read(classes[problem], fallback)


def by_hand(values: Iterable[Any], places: int = 6) -> bool:
    """Whether the numbers are below 1000 and end within some decimal places."""
    return all(
        10**places % value.denominator == 0 and abs(value) < 1000 for value in values
    )


def _size(given: Any, least: int, most: int) -> int:
    size = whole_number(given, least)
    if size > most:
        cause = f"{quoted(given)} is not fit for hand work; the most is {most}"
        raise InputError(cause)
    return size


def size(most: int, least: int = 1) -> PlainValidator:
    """Annotate `int` with bounds, of which `most` is far beyond hand work already."""
    return read_by(lambda given: _size(given, least, most))


def band(most: int) -> PlainValidator:
    """Annotate a `Band`, which is given as `9`, `8-10` or `(8, 10)`."""

    def read(given: Any) -> Band:
        parts = given if isinstance(given, Iterable) else [given]
        if isinstance(given, str):
            parts = re.split(r"(?<=\d)\s*(?:-|\.\.|[:,~〜])\s*", plain(given))
        ends = [_size(end, 1, most) for end in parts]
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise InputError(f"{quoted(given)} is not a number or LEAST-MOST")
        return ends[0], ends[-1]

    return read_by(read)


def as_typed(value: Any, between: str = ",") -> str:
    """A setting as the command line would give it."""
    if isinstance(value, tuple):
        between = ";" if isinstance(value[0], tuple) else between
        return between.join(map(as_typed, value))
    if isinstance(value, Rational):
        return spell(value)
    return "unset" if value is None else str(value)


def refuse_changes(old: Plan, new: Plan, band_name: str | None) -> None:
    """Refuse a plan that is not the one of the folder, and name the first change."""
    before = old.settings()
    for name, value in new.settings().items():
        if value != before[name]:
            between = "-" if name == band_name else ","
            raise InputError(
                f"the assignment in this folder has {as_typed(before[name], between)}, "
                f"not {as_typed(value, between)}; give the same settings, or another "
                "folder",
                option=name,
            )
