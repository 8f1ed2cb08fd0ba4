"""The clauses of a line, without the numbers, labels, braces and words around them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile

from exactrec.errors import InputError, quoted

SENSE = re.compile("[<>=]+")

_JOINS = re.compile(
    r"(?<!\w)(?:and|where|subject to|such that|s\. ?t\.?|и|где)(?!\w)(?: ?:)?"
    r"|かつ|且つ|および|及び|ただし|但し|/\\"
    r"|,(?= ?\([0-9]+\) )|(?<=\([0-9]\)),",  # a comma beside a relation's number
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:(?:st(?= \w|$)|with|given|solve|constraints|дано|ограничения"
    r"|при(?: услови[ияхй]+| ограничени[ияхй]+)?)(?!\w)|制約条件|制約|条件)"
    r"(?: ?:|(?![0-9]| [0-9]+ ?:| ?[<>=+*/,]| - )|(?<=[条約件])(?= ))|\* ",
    re.IGNORECASE,
)

_COUNT = r"[0-9]{1,6}(?:\.[0-9]{1,3})?"
_LETTER = r"(?i:[a-hа-еア-オ]|i{1,3}|iv|vi{0,3}|ix|[0-9]{1,3}[a-fа-е'])"
# Numbering that can be nothing else: 1) 1. a) (a) *, and after the relation ... (1).
_BEFORE = re.compile(
    rf"(?:{_COUNT}|{_LETTER})(?:\.?\)|\.(?= ))|{_LETTER}\.(?=[^\W\d])|\*(?!\*)"
    rf"|[0-9]+,(?= [^\W\d])|\({_LETTER}\)(?= ?[\w({{]| ?-[^ ])"
)
_AFTER = re.compile(
    rf"(?:\.\.\.|--|\*\*\*?) ?\((?:{_COUNT}|{_LETTER})\)$"
    rf"|(?<=[\w),]) \((?:{_LETTER}|\*+)\)$"
)
# Numbering that could also be a factor: (2) x, 2.x, and x <= 3 (2).
_FACTOR_BEFORE = re.compile(
    r"[(\[]([0-9]{1,6}|[1-9]\.[0-9]{1,3}(?=. ))[)\]](?= ?[-\w({])(?!.*\([0-9]+\) ?\w)"
    r"|([0-9]{1,6})\.(?=[^\W\d]|[-({])(?![eE][-+]?[0-9])"
)
_FACTOR_AFTER = re.compile(rf"(?<=[\w),.]) ?[(\[]({_COUNT})[)\]]$")

_LABEL = re.compile(
    r"(\(?[0-9.]++\)?|[^\W\d]\w*+|[^\W\d]{2}[\w .()]{0,60}?) ?:(?!=)",
)
# What a Russian or Japanese reader takes for a quotient or a ratio: x : 2 and a:b.
_QUOTIENT = re.compile(
    r"(?:[A-Za-zа-я]?_?[0-9.]*+(?: : |:| :)|[xyzху]_?[0-9]*+: )"
    r"(?:[0-9.,]++ ?[-+<>=]|\()|[a-zа-я](?: : |:)[a-zа-я] ?[<>=]"
)

# Line numbers with no mark of their own, and how many lines in a row betray them.
_UNMARKED = [
    (re.compile(r"[1-9]\.([0-9]) -?[^\W\d](?!.*[0-9] [^\W\d])"), 2),
    (re.compile(r"([0-9]+)\.[0-9]+[^\W\d]"), 3),
    (re.compile(r"([0-9]+) -?[^\W\d](?!.*\b[0-9]+ [^\W\d])"), 2),
]


def _without_alignment(clause: str) -> str:
    """Drop each & that aligns columns, and turn each that joins relations into `;`."""
    clause = re.sub("&[ &]*+", "&", clause).strip("& ")
    clause = re.sub(r"&(?=[<>=]|[(\[][0-9.]+[)\]]$)|(?<=[<>=]) ?&", " ", clause)
    if len(SENSE.findall(clause)) > 1:
        return clause.replace("&", ";")
    # To the right of the only sense, `3 & y` is no product.
    clause = re.sub(r"(?<=[0-9]) ?&(?=[^\W\d][^<>=&]*+$)", ";", clause)
    return clause.replace("&", " ")


def _without_braces(clause: str) -> str:
    """Drop the brace of a system, and brackets around whole relations."""
    clause = clause.strip(" ,")
    if not clause.endswith(".."):
        clause = clause.removesuffix(".").rstrip()
    if re.match(r"\{[^{}<>=]*+(?:\{[^{}]*+\}[^{}<>=]*+)*+(?:[<>=]|$)", clause):
        clause = clause[1:]
    if clause.count("}") > clause.count("{"):
        clause = clause.removesuffix("}")
    if re.fullmatch(r"\([^()]*+\)|\[[^][]*+\]", clause) and SENSE.search(clause):
        clause = clause[1:-1]
    return clause.strip(" ,")


@dataclass(frozen=True)
class _Number:
    """A number beside a relation, which is either the relation's own or a factor."""

    line: int
    text: str
    value: str
    set_apart: bool


class Margins:
    """Takes away what surrounds relations, and keeps what only the whole can judge."""

    def __init__(self) -> None:
        self._numbers: list[_Number] = []
        self._labels: dict[str, int] = {}

    def clauses(self, line: int, text: str) -> Iterator[str]:
        """The parts of a line that should each be relations and nothing else."""
        for part in _JOINS.sub(";", text).split(";"):
            for piece in _without_alignment(part).split(";"):
                clause = _without_braces(" ".join(piece.split()))
                clause = self._without_numbers(line, _without_opening(clause))
                clause = self._without_label(line, _without_opening(clause))
                if clause := _without_braces(clause):
                    yield clause

    def _without_numbers(self, line: int, clause: str) -> str:
        if found := _BEFORE.match(clause):
            clause = clause[found.end() :].lstrip()
        elif found := _FACTOR_BEFORE.match(clause):
            clause = clause[found.end() :]
            value = found[1] or found[2]
            self._numbers.append(_Number(line, found[0], value, clause[0] == " "))
        if found := _AFTER.search(clause):
            clause = clause[: found.start()].rstrip(" .*-")
        elif found := _FACTOR_AFTER.search(clause):
            clause = clause[: found.start()]
            self._numbers.append(_Number(line, found[0], found[1], found[0][0] == " "))
        return clause.strip()

    def _without_label(self, line: int, clause: str) -> str:
        found = _LABEL.match(clause)
        if not found or _QUOTIENT.match(clause):
            return clause
        label, rest = found[1], clause[found.end() :]
        # `max:` and `integer:` say something, so they stay and are refused as words.
        if re.match("(?i)(?:max|min)(?:imi[sz]e)?$|int$|integer|bin$|binary", label):
            return clause
        if label not in re.findall(r"[^\W\d]\w*", rest):
            self._labels.setdefault(label, line)
        return rest

    def refuse_doubtful(self, unknowns: Collection[str]) -> None:
        """Refuse a label that is an unknown, and numbers that do not count lines."""
        for label, line in self._labels.items():
            if label in unknowns:
                raise InputError(
                    f"line {line}: {quoted(label + ':')} may be a label or a division; "
                    "write / to divide, or choose a label that is not an unknown"
                )
        numbers = sorted(self._numbers, key=lambda number: number.line)
        expected = "1"
        if len(numbers) > 1 and all(number.set_apart for number in numbers):
            expected = numbers[0].value
        for number in numbers:
            if number.value != expected:
                raise InputError(
                    f"line {number.line}: {quoted(number.text.strip())} may be a "
                    "factor or the line's number; write * or put it after a #"
                )
            section, point, count = expected.rpartition(".")
            expected = f"{section}{point}{int(count) + 1}"


def has_words(text: str) -> bool:
    """Whether a word such as "where" opens or joins the relations of a line."""
    return bool(_OPENING.match(text) or _JOINS.search(text))


def _without_opening(clause: str) -> str:
    found = _OPENING.match(clause)
    return clause[found.end() :].lstrip(" :") if found else clause


def refuse_unmarked_lists(texts: dict[int, str]) -> None:
    """Refuse lines whose first coefficients or signs look like the marks of a list."""
    lines = [line for line, text in texts.items() if SENSE.search(text)]
    if len(lines) > 1 and all(texts[line].startswith("- ") for line in lines):
        raise InputError(
            f"line {lines[0]}: the '- ' before every line may be a bullet or a minus; "
            "delete it, or write -x with no space"
        )
    for pattern, enough in _UNMARKED:
        starts = (pattern.match(texts[line]) for line in lines[:enough])
        counts = [found[1] for found in takewhile(bool, starts) if found]
        if counts == [str(count) for count in range(1, enough + 1)]:
            raise InputError(
                f"line {lines[0]}: {quoted(texts[lines[0]])}: the lines begin with 1, "
                "2, …, which may be their numbers or coefficients; "
                "write 1) for a number, or * after a coefficient"
            )
