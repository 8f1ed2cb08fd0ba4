"""One column of a table: what its name says, and what its cells look like."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import plain
from exactrec.files.cells import DATE, complaint, is_numeral
from exactrec.files.labels import folded, spelling

# Names are matched whole, once they are `folded`.
LABEL = re.compile(r"labels?|class|target|класс|метка|метка класса|クラス|ラベル")
PERHAPS_LABEL = re.compile(
    r"(?:.*[ _.-])?(?:class(?:es)?|labels?|targets?)(?:[ _.(-].*|\d)?"
    r"|[ytdу]|y_?(?:true|i)|category|type|kind|group|species|variety|outcome|output"
    r"|result|response|answer|diagnosis|decision|sign|teacher|desired"
    r"|pass(?:ed)?|fail(?:ed)?|spam|surviv(?:ed|al)|died|churn(?:ed)?|default(?:ed)?"
    r"|admit(?:ted)?|approved|accepted|hired|sick|disease|malignant|fraud|success"
    r"|w[io]n|buys?|bought|purchased?|clicked|out|verdict"
    r"|сдала?|сдали|зач[её]т|спам|выжила?|болен|болезнь|одобрен[оа]?|принята?|купила?"
    r"|успех|победа|合格|不合格|可否|成否|勝敗|生存|スパム|購入|陽性|採用"
    r"|.*(?:класс|метк).*|категория|тип|вид|сорт|группа|цель|ответ|выход|результат"
    r"|исход|диагноз|целевая переменная"
    r"|.*(?:クラス|ラベル|正解|教師|カテゴリ).*|分類|種類|種別|品種|区分|判定|結果|合否"
    r"|出力|目的変数|目標値?|グループ|群|診断"
)
WEAK_LABEL = re.compile("[ytdу]")  # as often a coordinate, or a point's name
NUMBERED = re.compile(
    r"(?:[a-zх]|feature|feat|attr|var|input|in|признак|вход|特徴量?|入力)[ _]?\d+"
    r"|(?:input|вход|入力)[ _]?[a-zа-я]"
)
COORDINATE = re.compile(rf"[abcuvwxzх]|{NUMBERED.pattern}")
ABSCISSA = re.compile(r"[xх](?:[ _]?\d+)?")
ORDINATE = re.compile(r"[yу]")
PERHAPS_IDENTIFIER = re.compile(
    r"|no|nr\.?|num|number|index|idx|row|name|case|obs|item|example|instance|serial"
    r"|(?:sample|pattern|point|student|patient|subject|row)(?:[ _]?(?:no\.?|number|#))?"
    r"|パターン|サンプル|名前|氏名|連番|通番|項番|образ|объект|имя|точка|пример|индекс"
)
COUNTER = re.compile(r"[nijkp]")
_IDENTIFIER = re.compile(
    r"(?:.*[ _.-])?(?:id|uuid)|id[ _.-].*|#|no\.|s/n|unnamed: 0|rownames|.*番号"
    r"|номер(?: .*)?|(?:no? ?)?п/п"
)
_CAMEL_IDENTIFIER = re.compile(r".*[a-z]I[Dd]|№.*")
_CALENDAR = re.compile(
    r"(?:.*[ _])?(?:date|month|day|period)|дата.*|месяц|день|период|.*日付|年?月日?|日"
)

_YEAR, _MONTH = r"(?:19|20)\d\d", r"(?:0[1-9]|1[0-2])"
_DAY = r"(?:0[1-9]|[12]\d|3[01])"
_DATE_AS_NUMBER = re.compile(
    rf"{_YEAR}/\d\d?|\d\d?/{_YEAR}|{_YEAR}/{_YEAR}|{_YEAR}\.{_MONTH}|{_MONTH}\.{_YEAR}"
    rf"|{_YEAR}{_MONTH}{_DAY}?"
)
_PADDED_DATE = re.compile(rf"0[1-9]/\d+|\d+/0[1-9]|0[1-9]\.{_MONTH}")
_DAY_AND_MONTH = re.compile(rf"\d\d?/\d\d?|{_DAY}\.{_MONTH}")
_MONTH_AND_LATE_DAY = re.compile(r"(?:[1-9]|1[0-2])/(?:1[3-9]|2\d|3[01])")
_WHOLE = re.compile(r"[+-]?\d{1,18}")


class Likeness(IntEnum):
    """How much some cells look like labels."""

    MEASUREMENTS = 0
    POSSIBLE = 1
    CODES = 2  # 0, 1, 2 or 1, 2, 3, or two numbers that each recur
    BITS = 3  # 0 and 1, or 1 and 2
    SIGNS = 4  # −1 and +1
    WORDS = 5


def likeness(cells: Sequence[str]) -> Likeness:
    """How much the cells look like labels."""
    cells = [cell for cell in cells if not complaint(cell)]
    numerals = [spelling(cell) for cell in cells if is_numeral(cell)]
    if not cells or all(map(DATE.fullmatch, cells)):
        return Likeness.MEASUREMENTS
    if 2 * len(numerals) < len(cells):
        return Likeness.WORDS
    if not all(map(_WHOLE.fullmatch, numerals)):
        few = len(set(numerals)) <= 2 < len(numerals)
        return Likeness.POSSIBLE if few else Likeness.MEASUREMENTS
    counts = Counter(map(int, numerals))
    values = sorted(counts)
    numbered = values[0] in (-1, 0, 1) and values[-1] - values[0] == len(values) - 1
    few = len(values) <= max(3, min(len(numerals) // 2, limits.CLASSES))
    if values == [-1, 1]:
        return Likeness.SIGNS
    if values in ([0, 1], [1, 2]):
        return Likeness.BITS
    two_that_recur = len(values) == 2 and min(counts.values()) > 1
    if two_that_recur or (numbered and few and len(values) > 1):
        return Likeness.CODES
    return Likeness.POSSIBLE if numbered or few else Likeness.MEASUREMENTS


def names_identifier(name: str) -> bool:
    """Whether a column's name says that it identifies the rows."""
    return bool(
        _IDENTIFIER.fullmatch(folded(name)) or _CAMEL_IDENTIFIER.fullmatch(name)
    )


def default_names(count: int) -> tuple[str, ...]:
    """The names of features that have none."""
    return ("x",) if count == 1 else tuple(f"x{at + 1}" for at in range(count))


@dataclass(frozen=True, eq=False)
class Column:
    """A column's place from 0, its name if any, and its cells in the first rows."""

    index: int
    name: str
    cells: Sequence[str]

    def __str__(self) -> str:
        return f"column {self.argument}"

    @property
    def title(self) -> str:
        return self.name or str(self.index + 1)

    @property
    def argument(self) -> str:
        """The column as an option would name it."""
        return quoted(self.name) if self.name else self.title

    def refusal(self, line: int, cause: str) -> InputError:
        """The error about its cell on a line."""
        message = f"line {line}, {self}: {cause}"
        return InputError(message, line=line, column=self.index + 1)

    def is_named(self, names: re.Pattern[str]) -> bool:
        """Whether its name is one of these."""
        return bool(names.fullmatch(folded(self.name)))

    @cached_property
    def likeness(self) -> Likeness:
        return likeness(self.cells)

    @property
    def is_text(self) -> bool:
        return not any(map(is_numeral, self.cells))

    @property
    def is_coded(self) -> bool:
        """Whether it holds a few small whole numbers, each several times over."""
        counts = Counter(self.cells)
        small = all(re.fullmatch(r"[+-]?[0-9]|10", cell) for cell in counts)
        return small and len(counts) > 1 and min(counts.values()) > 1

    @property
    def is_two_valued(self) -> bool:
        """Whether it plainly holds two classes: 0 and 1, 1 and 2, or −1 and +1."""
        return self.likeness in (Likeness.BITS, Likeness.SIGNS)

    @property
    def is_distinct(self) -> bool:
        return len(set(self.cells)) == len(self.cells) > 1

    @property
    def counts_from(self) -> int | None:
        """Its first number, if each of the others is one more than the last."""
        cells = (plain(cell).rstrip(".)") for cell in self.cells)
        numbers = [int(cell) for cell in cells if _WHOLE.fullmatch(cell)]
        start = numbers[0] if numbers else 0
        return start if numbers == [*range(start, start + len(self.cells))] else None

    @property
    def date(self) -> str | None:
        """A date that would be taken for a number, such as 2024/04, if it has one."""
        cells = [plain(cell) for cell in self.cells]

        def all_like(form: re.Pattern[str]) -> bool:
            return all(map(form.fullmatch, cells))

        if (
            all_like(_DATE_AS_NUMBER)
            or (all_like(_DAY_AND_MONTH) and self.is_named(_CALENDAR))
            or (all_like(_MONTH_AND_LATE_DAY) and len(cells) > 2)
        ):
            return self.cells[0]
        return next(filter(_PADDED_DATE.fullmatch, cells), None)


def listing(items: Iterable[str], most: int) -> str:
    """The first few items, with dots for any more."""
    listed = list(items)
    return ", ".join(listed if len(listed) <= most else [*listed[:most], "…"])


def find(columns: Sequence[Column], name: str, option: str | None) -> Column:
    """A column by its name, in any letter case, or by its number."""
    named = [column for column in columns if column.name]
    found = (
        [column for column in named if column.name == name]
        or [column for column in named if folded(column.name) == folded(name)]
        or [column for column in columns if str(column.index + 1) == name]
    )
    if len(found) > 1:
        raise InputError(
            f"{len(found)} columns are named {quoted(name)}", option=option
        )
    if not found:
        listed = listing((quoted(column.title) for column in columns), 12)
        raise InputError(
            f"there is no column {quoted(name)}; the columns are {listed}",
            option=option,
        )
    return found[0]
