"""The clauses of a line, without the numbers, labels, braces and words around them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from exactrec.errors import on_line, quoted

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
# After a dash, as in x <= 3 -(2), it could be a term.
_FACTOR_AFTER = re.compile(rf"(?<=[\w),.]) ?(?:- ?(?=.[1-9]))?[(\[]({_COUNT})[)\]]$")

_LABEL = re.compile(
    r"(\(?[0-9.]++\)?|[^\W\d]\w*+|[^\W\d]{2}[\w .()]{0,60}?) ?:(?!=)",
)
# What a Russian or Japanese reader takes for a quotient or a ratio: x : 2 and a:b.
_QUOTIENT = re.compile(
    r"(?:[A-Za-zа-я]?_?[0-9.]*+(?: : |:| :)|[xyzху]_?[0-9]*+: )"
    r"(?:[0-9.,]++ ?[-+<>=]|\()|[a-zа-я](?: : |:)[a-zа-я] ?[<>=]"
)

# Line numbers that have no mark of their own, as the first lines betray them.
_NAME = r"[^\W\d]"
_LONE_NAME = rf" -?{_NAME}(?!.*\b[0-9]+ {_NAME})"  # the only name set off from a number
_UNMARKED = re.compile(
    rf"[1-9]\.1{_LONE_NAME}.*\n[1-9]\.2{_LONE_NAME}"  # 1.1 x, 1.2 x
    rf"|1{_LONE_NAME}.*\n2{_LONE_NAME}"  # 1 x, 2 x
    r"|[0-9]+- .*\n[0-9]+- "  # 1- x, 2- x
    r"|1 - (?=.*\w[-+<>=]).*\n2 - "  # 1 - x+y, 2 - x
    r"|1 ?-.*\n2 ?-.*\n3 ?-"  # 1-x, 2-x, 3-x
    r"|(?!1\.([27]?5)\D.*\n2\.\1\D.*\n3\.\1\D)"  # 1.2x, 2.3x, 3.4x; not halves
    rf"1\.[0-9]+{_NAME}.*\n2\.[0-9]+{_NAME}.*\n3\.[0-9]+{_NAME}"
)
_SIGNS_ONLY = re.compile(r"(?:[\w ,]++>=? ?0|0 ?<=? ?\w++)(?![.,]?[0-9]| ?[-+<>]).*")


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
class _Numbering:
    """A number beside a relation, which is either the relation's own or a factor."""

    line: int
    value: str
    set_apart: bool  # whether a space divides it from the relation
    dashed: bool = False  # whether a dash leads to it


class Margins:
    """Takes away what surrounds relations, and keeps what only the whole can judge."""

    def __init__(self) -> None:
        self._numbers: list[_Numbering] = []
        self._labels: dict[str, int] = {}

    def clauses(self, line: int, text: str) -> Iterator[str]:
        """The parts of a line that should each be relations and nothing else."""
        for part in _JOINS.sub(";", text).split(";"):
            for piece in _without_alignment(part).split(";"):
                clause = _without_braces(" ".join(piece.split()))
                clause = self._without_numbers(line, _without_opening(clause))
                clause = self._without_label(line, _without_opening(clause))
                clause = _without_braces(clause)
                if clause:
                    yield clause

    def _without_numbers(self, line: int, clause: str) -> str:
        """Drop the numbering at both ends, and remember any that may be a factor."""
        marked, factor = _BEFORE.match(clause), _FACTOR_BEFORE.match(clause)
        if marked:
            clause = clause[marked.end() :].lstrip()
        elif factor:
            clause = clause[factor.end() :]
            value = factor[1] or factor[2]
            self._numbers.append(_Numbering(line, value, clause[0] == " "))
        marked, factor = _AFTER.search(clause), _FACTOR_AFTER.search(clause)
        if marked:
            clause = clause[: marked.start()].rstrip(" .*-")
        elif factor:
            clause = clause[: factor.start()]
            set_apart, dashed = factor[0].startswith(" "), "-" in factor[0]
            self._numbers.append(_Numbering(line, factor[1], set_apart, dashed))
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
                raise on_line(
                    line,
                    f"{quoted(label + ':')} may be a label or a division; "
                    "write / to divide, or choose a label that is not an unknown",
                )
        # Numbering runs from 1, or from anywhere if spaces set it all apart.
        numbers = sorted(self._numbers, key=lambda number: number.line)
        apart = all(number.set_apart and not number.dashed for number in numbers)
        expected = numbers[0].value if apart and len(numbers) > 1 else "1"
        for number in numbers:
            if number.value != expected or (number.dashed and len(numbers) == 1):
                raise on_line(
                    number.line,
                    f"{number.value} may be a term, a factor or the line's number; "
                    "write a term with no brackets, a factor with *, "
                    "and a line's number after a #",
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
    dashed = [line for line in lines if texts[line].startswith("- ")]
    # Bullets stand before every line, but perhaps not one that only gives signs.
    others = (texts[line] for line in set(lines).difference(dashed))
    if len(dashed) > 1 and all(map(_SIGNS_ONLY.fullmatch, others)):
        raise on_line(
            dashed[0],
            "the '- ' before the lines may be a bullet or a minus; "
            "delete it, or write -x with no space",
        )
    if _UNMARKED.match("\n".join(texts[line] for line in lines[:3])):
        raise on_line(
            lines[0],
            f"{quoted(texts[lines[0]])}: the lines begin with 1, 2, …, which may be "
            "their numbers or coefficients; write 1) for a number, or * after a "
            "coefficient, and move a constant to the other side",
        )
