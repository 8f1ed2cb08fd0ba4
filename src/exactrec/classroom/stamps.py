"""The time stamps of an answers table, as forms and LMSs write them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from dateutil import parser

# A time with the month read first and with the day first. They are mostly the same.
Times = tuple[datetime, datetime]

_LONGEST = 100
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2\d\d")
_RUSSIAN_MONTHS = (
    *("янв", "фев", "мар", "апр", "ма[йя]", "июн"),
    *("июл", "авг", "сен", "окт", "ноя", "дек"),
)
# What dateutil needs to be told. It takes the sign after GMT the other way round.
_REWRITINGS = [
    (r"(?:GMT|UTC)(?=[+-])", ""),
    (r"年 *(\d+)月 *(\d+)日", r"-\1-\2 "),
    (r"(午[前後]) *(\d+:[\d:]+)", r"\2 \1"),
    ("午前", "AM"),
    ("午後", "PM"),
    *(
        (rf"(\d+) {stem}\w*\.? (\d{{4}})", rf"\2-{month}-\1")
        for month, stem in enumerate(_RUSSIAN_MONTHS, 1)
    ),
    (r"\(\w+\)|^[а-яА-Я]+,|г\.", " "),
]


def _time(stamp: str, *, day_first: bool) -> datetime:
    for pattern, replacement in _REWRITINGS:
        stamp = re.sub(pattern, replacement, stamp)
    time = parser.parse(
        stamp,
        default=datetime(2000, 1, 1, tzinfo=UTC),
        dayfirst=day_first and bool(_DAY_AND_MONTH.search(stamp)),
        tzinfos=lambda _, offset: offset or 0,
    )
    return time.astimezone(UTC)


def read_stamps(stamps: Sequence[str]) -> list[Times | None]:
    """Each stamp of a column, or None where it cannot be read.

    One date such as 25/01/2027 or 04.01.2027 settles the order for the whole column.
    """
    dates = [date for stamp in stamps for date in _DAY_AND_MONTH.findall(stamp)]
    day_first = any(int(first) > 12 or mark == "." for first, mark, _ in dates)
    month_first = any(int(second) > 12 for _, _, second in dates)

    def read(stamp: str) -> Times | None:
        if not stamp or len(stamp) > _LONGEST:
            return None
        try:
            one = _time(stamp, day_first=day_first)
            return one, _time(stamp, day_first=not month_first)
        except (ValueError, ArithmeticError):
            return None

    return [read(stamp) for stamp in stamps]
