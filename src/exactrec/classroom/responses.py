"""What a student typed, as lists of numbers with the names that they were given.

Nothing here knows a subject. A subject decides which of the entries are its answer.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, parse

# The error allowed to a number printed from float32, as a share of its scale.
SINGLE_NOISE = Rational(1, 10**5)

_LETTER = "A-Za-zА-яα-ω"  # Japanese needs no space beside a number
_DECIMAL = r"[+-]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][+-]?\d++)?"
NUMBER = rf"{_DECIMAL}(?:/{_DECIMAL})?"
_LIST = rf"{NUMBER}(?:[\s,;|→]++{NUMBER})*+"
_ENTRY = re.compile(
    rf"\(\s*+(?P<inside>{_LIST})[\s,;]*+\)|(?<![{_LETTER}\d])(?P<bare>{_LIST})"
)
_COLUMN = re.compile(rf"\((?:[\s,;]*+\( ?{NUMBER} ?\)){{2,}}+\s*+\)")
_SCALED = re.compile(rf"(?m)^1\.0e([+-]\d+) \*\n({_LIST})")
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2},\d{3}(?!\d)")

_WORD = rf"(?<![{_LETTER}])[{_LETTER}]++\d*+|[ァ-ヶ]+|重み|(?<!実)行"
_SYMBOL = rf"\b[{_LETTER}]\d*+"
_IS = r" ?(?:[=:≈は]|(?:is|are|of|equals|рав(?:ен|на|но|ны))\b:?)\s?"
_NAMES = [
    re.compile(rf"{names}\(*\s?\Z")
    for names in (
        rf"\(((?:{_WORD})(?:[,; ]+(?:{_WORD}))+)\){_IS}",  # (w0, w1) =
        rf"({_SYMBOL}(?:[,; ]+{_SYMBOL})+)(?:{_IS}|\n)",  # w0, w1 =
        rf"({_WORD}){_IS}",  # bias =
        rf"({_WORD})(?!\n) ?",  # bias
    )
]
_CHAIN = re.compile(
    rf"(\b[a-z]\d+) ?= ?(?=(?:[a-z]\d+ ?= ?){{1,20}}({NUMBER}(?:,\d+)?))"
)
_OPERATOR_BEFORE = re.compile(r"(?:[-+*·×/^√±≥≤<>]|[<>]=) ?\(*\Z")
_OPERATOR_AFTER = re.compile(
    rf"\)* ?(?:[+*·×/^±≥≤<>%]|-(?! ?[{_LETTER}]{{3}}))"  # a dash before a word is none
    rf"|(?<=\d)(?:[{_LETTER}²³¼-¾⅐-⅞]|\.\d)"
)
_STEP_LABEL = re.compile(
    r"(?i)(?:\b(?:step|update|pass|epoch|iteration|шаг|обновление|проход|итерация)"
    r"|ステップ|手順|更新) ?[#№]?\d++(?![.,]\d)(?: ?[回:.)]| - )?|[①-⑳]"
)
_COUNT = re.compile(
    r"(?i)(?<![\w.-])\d++ ?(?:(?:update|pass|epoch|iteration|step|substitution"
    r"|обновлени|проход|итераци|шаг|эпох)\w*|回目?|巡)"
)


@dataclass(frozen=True)
class Entry:
    """Numbers that were typed together, and the word or the names just before them."""

    text: str
    names: tuple[str, ...] = ()
    bracketed: bool = False

    @property
    def name(self) -> str:
        """The one name, if there is just one."""
        return self.names[0] if len(self.names) == 1 else ""

    @property
    def single(self) -> bool:
        """Whether this can be one number, perhaps with a decimal comma."""
        pattern = NUMBER if self.bracketed else rf"{NUMBER}|[+-]?\d+,\d+"
        return bool(re.fullmatch(pattern, self.text))


def _names(before: str) -> tuple[str, ...]:
    """The names with which the text before some numbers ends."""
    for pattern in _NAMES:
        found = pattern.search(before[-120:])
        if found:
            return tuple(re.findall(r"\w+", found[1].casefold()))
    return ()


def _simplified(text: str) -> str:
    """Tidy text in which each list of numbers is written out, without its working."""
    # MATLAB prints a common factor above the numbers, and numpy a column in brackets.
    text = _SCALED.sub(lambda m: re.sub(r"(?<=\d)(?=\s|$)", f"e{m[1]}", m[2]), text)
    text = _COLUMN.sub(lambda m: f"({re.sub('[()]', ' ', m[0])})", text)
    text = _COUNT.sub(":", _STEP_LABEL.sub("\n", text))
    text = re.sub(r"(?<=\d),? ?(?:and|и|と) ?(?=[-+\d])", ", ", text)
    text = re.sub(rf"(\b[{_LETTER}]\d++ ?)≈", r"\1=", text)  # w1 ≈ 2.1
    text = re.sub(rf"(?<=\d) ?≈ ?{NUMBER}", "", text)
    text = re.sub(r"=[-+*·×/ \d.()]++(?==)", "", text)  # w1 = 2 + 1 = 3
    return _CHAIN.sub(r"\1 = \2, ", text)  # x1 = x2 = 0


def entries(text: str) -> Iterator[Entry]:
    """The lists of numbers in tidy text, less those that are terms of a formula.

    >>> [(e.names, e.text) for e in entries("w = (1, 2) + (0, 1) = (1, 3), b is 4")]
    [((), '1, 3'), (('b',), '4')]
    """
    text, end = _simplified(text), 0
    for found in _ENTRY.finditer(text):
        before = text[end : found.start()]
        touches = end > 0 and not before and not found["inside"]
        end = found.end()
        if touches or _OPERATOR_BEFORE.search(before[-9:]):
            continue
        if _OPERATOR_AFTER.match(text, end):
            continue
        bracketed = found["inside"] is not None
        entry = Entry(found["inside"] or found["bare"], _names(before), bracketed)
        if entry.single and re.search(r"(?i)(\bor|\bили|または) ?$", before[-9:]):
            raise InputError(f"{quoted(text)} offers more than one answer")
        yield entry


def numbers(text: str, *counts: int) -> Vector:
    """A list of numbers, which must be as long as one of `counts`, if any is given.

    Commas divide the numbers, unless only decimal commas give such a length.

    >>> numbers("1; -2,1", 2)
    (1, -21/10)
    """
    words = re.findall(r"[^\s,;|→]+", text)
    if counts and len(words) not in counts:
        found = f"{len(words)} number{'' if len(words) == 1 else 's'}"
        words = re.findall(r"[^\s,;|→]+", re.sub(r"(?<=\d),(?=\d)", ".", text))
        doubtful = "." in text or _THOUSANDS.search(text)
        if doubtful or len(words) not in counts:
            wanted = " or ".join(map(str, counts))
            raise InputError(f"{quoted(text.strip())} has {found}, not {wanted}")
    return tuple(map(parse, words))


def vectors(entry: Entry, width: int) -> list[Vector]:
    """The vectors of an entry, divided by semicolons, bars, arrows or line breaks."""
    # A semicolon may also divide the numbers of one vector, above all in brackets.
    dividers = ["[;|→\n]", "[|→\n]", "$"]
    errors = []
    for divider in reversed(dividers) if entry.bracketed else dividers:
        parts = [part for part in re.split(divider, entry.text) if part.strip()]
        try:
            return [numbers(part, width) for part in parts]
        except InputError as error:
            errors.append(error)
    raise errors[0]


def unnumbered(text: str) -> str:
    """A list without the labels `1.`, `2)` or `3:`, as long as they count upwards."""
    pieces, depth = [], 0
    expected: tuple[int, ...] = (0, 1)
    label = r"((?<![^\s;,])(?:#?\d{1,4}(?:[:)]|\.(?=[\s(]))|(?m:^)\(\d{1,4}\)(?= \S)))"
    for index, piece in enumerate(re.split(label, text)):
        number = int(piece.strip("#(:.)")) if index % 2 else None
        if number is not None and number in expected and depth <= 0:
            pieces.append("\n")
            expected = (number + 1,)
        else:
            pieces.append(piece)
            depth += piece.count("(") - piece.count(")")
    return "".join(pieces)


def without_counter(text: str, width: int) -> str:
    """Rows of `width` numbers, without a first column that counts them from 0 or 1."""
    lines = text.splitlines()
    # One divider must serve throughout, since "1, 5,8" is 1 and 5.8.
    for divider in (" ", ",", ", ", ";", "; "):
        rows = [line.split(divider) for line in lines]
        counts = [row[0] for row in rows]
        first = 0 if counts[:1] == ["0"] else 1
        counting = counts == [str(first + count) for count in range(len(rows))]
        cells = [Entry(cell) for row in rows if len(row) == width + 1 for cell in row]
        whole = len(cells) == (width + 1) * len(rows) and all(c.single for c in cells)
        if len(rows) > 1 and counting and whole:
            return "\n".join(" ".join(row[1:]) for row in rows)
    return text


def gaps(text: str) -> list[str]:
    r"""What was typed in each gap of an LMS's question, or nothing for other text.

    Canvas's list is known only by a decimal point or an escaped comma in it.

    >>> gaps("part 1: 1; part 2: 1,8"), gaps(r"-0\,6,3,6")
    (['1', '1,8'], ['-0.6', '3', '6'])
    """
    head, *parts = re.split(r"(?i)(?:part|часть|パート) ?\d+ ?:", text)
    if parts and not head.strip():
        return [part.strip("; \n") for part in parts]
    if re.fullmatch(r"[-\d.,\\]+", text) and re.search(r"\.|\\,", text):
        return text.replace("\\,", ".").split(",")
    return []


def denoised(
    values: Vector, nearest: Callable[[Rational], Rational], scale: Rational
) -> Vector:
    """Each number that is float32's spelling of the `nearest` exact one, made exact.

    A short number, such as 2.1001, is meant as it stands.
    """

    def meant(value: Rational) -> Rational:
        places = 5 if abs(value) < 10 else 4
        printed = 10**80 % value.denominator == 0 and 10**places % value.denominator
        exact = nearest(value) if printed else value
        return exact if abs(exact - value) <= SINGLE_NOISE * scale else value

    return tuple(map(meant, values))


def typed(value: Any) -> str:
    """Python's numbers, or lists of them, as a student would have typed them."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return ", ".join(f"{name} = {typed(part)}" for name, part in value.items())
    if not isinstance(value, Iterable):
        return "" if str(value) in ("None", "nan", "<NA>") else str(value)
    parts = [typed(part) for part in value]
    if parts and parts[0].startswith("("):
        return " ".join(parts)
    return f"({', '.join(parts)})"
