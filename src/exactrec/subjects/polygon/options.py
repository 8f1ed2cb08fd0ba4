"""What the user gives to `polygon`: the number of points N, and the options."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar

from exactrec import limits
from exactrec.core.options import argument, option, whole
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact, plain

_MOST_DIGITS = len(str(limits.POLYGON_POINTS))
# Any base above 1 passes the limit long before this exponent.
_MOST_EXPONENT = 2 * limits.POLYGON_POINTS.bit_length()
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "0123456789")
# A power with an optional factor, such as 10^6, 2*10**6 or 2×10⁶.
_POWER = re.compile(
    r"(?:(?P<factor>[0-9.]+)\s*[*×·x]\s*)?(?P<base>[0-9]{1,4})\s*"
    rf"(?:(?:\^|\*\*)\s*(?P<typed>[0-9]+)|(?P<raised>[{_RAISED}]+))"
)


def _evaluated(text: str) -> Any:
    """An integer or a power as a number. Other text is left for `exact` to read."""
    if len(text) > _MOST_DIGITS:
        return text
    if text.isascii() and text.isdigit():
        return int(text)  # The largest N has one digit more than `exact` takes.
    power = _POWER.fullmatch(text)
    if power is None:
        return text
    exponent = int(power["typed"] or power["raised"].translate(_LOWERED))
    factor = exact(power["factor"] or 1)
    return factor * int(power["base"]) ** min(exponent, _MOST_EXPONENT)


def point_count(points: Any = None) -> int | None:
    """Read N, if it is given.

    >>> point_count("2*10^6"), point_count("1e3")
    (2000000, 1000)
    """
    if points is None:
        return None
    advice = "write a whole number from 1 to 10^1000, as in 1000, 1e3 or 10^3"
    typed = isinstance(points, str)
    try:
        value = exact(_evaluated(plain(points).strip()) if typed else points)
    except InputError as error:
        raise InputError(f"N: {error}; {advice}") from None
    if (
        isinstance(points, bool)
        or not value.is_integer
        or not 0 < value <= limits.POLYGON_POINTS
    ):
        # Python refuses to spell a vast integer.
        shown = quoted(points) if typed or abs(value) < 10**60 else "the number"
        raise InputError(f"N: {shown} does not fit; {advice}")
    return int(value)


@dataclass(frozen=True, kw_only=True)
class PointCount:
    """The source of `polygon`."""

    points: str | None = argument(
        "N", "The number of points, such as 1000, 1e6 or 10^100.", None
    )

    from_python: ClassVar[Any] = staticmethod(point_count)

    def read(self) -> int | None:
        return point_count(self.points)


@dataclass(frozen=True, kw_only=True)
class PolygonOptions:
    """The options of `polygon`."""

    circle: Annotated[int, whole(2, limits.CIRCLE_POINTS)] | None = option(
        None, "Also build a point set that needs M inequalities in any tree.", "M"
    )
    table: Path | None = option(
        None, "Write that point set as a table, for `tree`.", "FILE.csv"
    )

    def __post_init__(self) -> None:
        if self.table and self.circle is None:
            cause = "it writes the point set of --circle M, which was not given"
            raise InputError(cause, option="table")
        if self.table and self.table.suffix.lower() != ".csv":
            cause = f"{quoted(self.table)} does not end in .csv"
            raise InputError(cause, option="table")
