"""A system of linear relations from text, one relation a line, as on paper."""

import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from exactrec import limits
from exactrec.errors import InputError, quoted
from exactrec.files import expressions
from exactrec.files.expressions import (
    CONSTANT,
    SENSES,
    Linear,
    Parser,
    is_constant,
    is_name,
    is_number,
)
from exactrec.files.text import LINE_END, PathName, decode, naming, read_bytes
from exactrec.problems import Relation, Sense, Style, System

_ZERO = Fraction(0)
_TURNED: dict[Sense, Sense] = {">=": "<=", "<=": ">=", ">": "<", "<": ">", "=": "="}

_RATIO = r"[0-9]{1,200}+(?:\.[0-9]{1,200}+|/[1-9][0-9]{0,200}+)?+"
_NAME = r"(?![eE])[A-Za-z][A-Za-z0-9_]*+"
_TERM = re.compile(rf"([+-]? *+(?:{_RATIO})?+)[ *]*+({_NAME}) *+")
_UNSIGNED = rf" *+(?:{_RATIO} *+\*?+ *+)?+{_NAME} *+"
_PLAIN = re.compile(
    rf"([+-]?{_UNSIGNED}(?:[+-]{_UNSIGNED})*+)([<>=]=?) *+([+-]?{_RATIO})"
)
"""The commonest line, `2x - 3/4*y >= 1`, which needs no parser."""

_DIGITS = re.compile("([0-9]+)")
_NUMBERING = re.compile(r"(?:[0-9]+[.)](?=\s)|\w+\s*:(?!=))\s*")
_EQUATION_NUMBER = re.compile(r"^\([0-9]+\)(?=\s+[\w(+-])|(?<=[\w)])\s+\([0-9]+\)$")
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9.]+(?:([eE][0-9]+)|([eE])[+-][0-9]+)")
_LOOKALIKES = str.maketrans("асеорхуАВСЕНКМОРТХ", "aceopxyABCEHKMOPTX", "_")


def relation(
    line: int, left: Linear, sense: Sense, right: Linear, *, sign: bool = False
) -> Relation:
    """Gather the unknowns on the left, turning `0 <= x` round, and the constants on the right."""
    if is_constant(left) and not is_constant(right):
        left, sense, right = right, _TURNED[sense], left
    terms = dict(left)
    expressions.add(terms, right, negated=True)
    bound = -terms.pop(CONSTANT, _ZERO)
    return Relation(
        line,
        {name: value for name, value in terms.items() if value},
        sense,
        bound,
        sign,
    )


@lru_cache(maxsize=4096)
def _signed(text: str) -> Fraction:
    """The value of a `_RATIO` with its sign, or of a sign alone."""
    top, _, bottom = text.replace(" ", "").partition("/")
    whole, _, places = top.partition(".")
    return Fraction(
        int(whole + places + "1" * (whole in "+-")),
        int(bottom) if bottom else 10 ** len(places),
    )


def _plain(line: int, text: str) -> Relation | None:
    """The relation of a plain line in which each unknown comes once, with a coefficient other than 0."""
    if not (found := _PLAIN.fullmatch(text)):
        return None
    left, sense, bound = found.groups()
    written = _TERM.findall(left)
    terms = {name: _signed(value) for value, name in written}
    if len(terms) < len(written) or not all(terms.values()):
        return None
    sign = sense == ">=" and left.rstrip() in terms and not _signed(bound)
    return Relation(line, terms, SENSES[sense], _signed(bound), sign)


def _split(tokens: list[str], marks: Collection[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for token in tokens:
        if token in marks:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _is_list(side: list[str]) -> bool:
    """Whether the side is one unknown, or several with commas between them."""
    return (
        len(side) % 2 == 1 and all(map(is_name, side[::2])) and set(side[1::2]) <= {","}
    )


def _chains(tokens: list[str]) -> Iterator[list[str]]:
    """Divide `x >= 1, y <= 2` at its comma. In `x, y >= 0` and `0 <= x, y <= 1` a comma lists unknowns instead."""
    for part in _split(tokens, (";",)):
        sides, senses = (
            _split(part, SENSES),
            {SENSES[token][0] for token in part if token in SENSES},
        )
        lists = [side for side in sides if "," in side]
        bounds = [side for side in sides if "," not in side]
        between = (
            len(sides) == 3
            and senses in ({"<"}, {">"})
            and not any(is_name(t) for s in bounds for t in s)
        )
        if len(lists) == 1 and _is_list(lists[0]) and (len(sides) == 2 or between):
            yield part
            continue
        chain: list[str] = []
        for piece in _split(part, (",",)):
            chain += [",", *piece] if chain else piece
            if not SENSES.keys().isdisjoint(piece):
                yield chain
                chain = []
        if chain:
            yield chain


def _members(side: list[str]) -> list[Linear]:
    if "," not in side:
        return [Parser(side).whole()]
    if not _is_list(side):
        raise InputError(
            "a comma may list unknowns, as in x, y >= 0, or divide whole relations"
        )
    return [{name: expressions.ONE} for name in side[::2]]


def _is_sign(tokens: list[str]) -> bool:
    """Whether the line is just `x >= 0`, `0 <= x` or `x, y >= 0`."""
    if SENSES.get(tokens[1]) == "<=":
        zero, names = tokens[0], tokens[2:]
    elif SENSES.get(tokens[-2]) == ">=":
        zero, names = tokens[-1], tokens[:-2]
    else:
        return False
    return is_number(zero) and not expressions.number(zero) and _is_list(names)


def _parsed(line: int, text: str, names: dict[str, int]) -> Iterator[Relation]:
    """The relations of any line. Its unknowns go into `names`, even those whose coefficient is 0."""
    if found := _EQUATION_NUMBER.search(text):
        raise InputError(
            f"{found[0].strip()} may be a factor or the line's number; write * or put it after a #"
        )
    numbering = _NUMBERING.match(text)
    tokens = expressions.tokens(
        text[numbering.end() if numbering else 0 :].rstrip(",;. ")
    )
    if "!=" in tokens or "<>" in tokens:
        raise InputError(
            "'not equal' is not a linear relation; solve once with < and once with >"
        )
    if "..." in tokens:
        raise InputError("'...' is not filled in; write every unknown")
    places = [index for index, token in enumerate(tokens) if token in SENSES]
    if not places:
        raise InputError("there is no >=, <=, >, < or =; a remark begins with #")
    doubtful = [token for token in tokens[places[0] : places[-1]] if "," in token[1:]]
    if doubtful and ";" not in tokens:
        raise InputError(
            f"the comma of {quoted(doubtful[0])} may divide two relations; write a point or a space"
        )
    for chain in _chains(tokens):
        senses = [SENSES[token] for token in chain if token in SENSES]
        if not senses:
            raise InputError(f"{quoted(' '.join(chain))} has no >=, <=, >, < or =")
        sides = [_members(side) for side in _split(chain, SENSES)]
        sign = _is_sign(tokens)
        for sense, (lefts, rights) in zip(senses, pairwise(sides), strict=True):
            if (
                len(lefts) * len(rights) * (len(lefts[0]) + len(rights[0]))
                > limits.RELATIONS
            ):
                raise InputError(f"the line has more than {limits.RELATIONS:,} terms")
            yield from (
                relation(line, left, sense, right, sign=sign)
                for left in lefts
                for right in rights
            )
    for name in filter(is_name, tokens):
        names.setdefault(name, line)


def _refuse_doubtful(names: dict[str, int], lines: list[str]) -> None:
    """Refuse what reads in two ways, given the unknowns of the whole system."""
    alike: dict[str, str] = {}
    for name, line in names.items():
        if len(name) == 2 and name[0] in names and name[1] in names and name.isalpha():
            raise InputError(
                f"line {line}: {quoted(name)} reads as a product, which is not linear; or else rename it"
            )
        if name.lower() in ("inf", "infinity", "nan"):
            raise InputError(
                f"line {line}: {quoted(name)} is not a number; leave out a bound that is infinite"
            )
        look = (
            name.translate(_LOOKALIKES)
            if not name.isascii() or name.count("_") == 1
            else name
        )
        if (other := alike.setdefault(look, name)) != name:
            raise InputError(
                f"line {line}: the unknowns {name!a} and {other!a} look alike; spell them in one way"
            )
    if any(name[0] in "eE" for name in names):
        for line, text in enumerate(lines, 1):
            for found in _SCIENTIFIC.finditer(text):
                if (name := found[1] or found[2]) in names:
                    raise InputError(
                        f"line {line}: {quoted(found[0])} may be one number or a multiple of the unknown {name}; "
                        f"write *{name}, or the number in full"
                    )


def _natural(name: str) -> tuple[list[str | tuple[int, str]], str]:
    """A key that puts x2 before x10."""
    parts: list[Any] = _DIGITS.split(name.casefold())
    parts[1::2] = [(len(part), part) for part in parts[1::2]]
    return parts, name


def limit(relations: int, unknowns: int) -> None:
    """Refuse a system that has grown too large."""
    if relations > limits.RELATIONS:
        raise InputError(f"the system has more than {limits.RELATIONS:,} relations")
    if unknowns > limits.COLUMNS:
        raise InputError(f"the system has more than {limits.COLUMNS:,} unknowns")
    if relations * unknowns > limits.CELLS:
        raise InputError(
            f"the system has more than {limits.CELLS:,} coefficients, counting the zeros"
        )


def assembled(
    names: Iterable[str], relations: Iterable[Relation], style: Style
) -> System:
    """A system whose unknowns are in natural order."""
    return System(tuple(sorted(names, key=_natural)), tuple(relations), style)


def read_line(
    line: int, written: str, names: dict[str, int]
) -> tuple[str, list[Relation]]:
    """A line as it was understood, and its relations. `names` gains each new unknown, with this line."""
    if len(written) > limits.LINE:
        raise InputError(f"line {line} has more than {limits.LINE:,} characters")
    text = expressions.typed(written).partition("#")[0].strip()
    if not text:
        return text, []
    if found := _plain(line, text):
        if not found.terms.keys() <= names.keys():
            names.update({name: line for name in found.terms if name not in names})
        return text, [found]
    try:
        return text, list(_parsed(line, text, names))
    except InputError as error:
        raise InputError(f"line {line}: {quoted(written.strip())}: {error}") from None


def style_of(text: str) -> Style:
    """Decimals, if the text has some and no fraction."""
    return (
        "decimal"
        if "/" not in text
        and re.search(r"\.[0-9]|,(?<=\b[0-9],)[0-9]|e-(?<=[0-9]e-)", text)
        else "fraction"
    )


def parse_system(text: str, source: PathName | None = None) -> System:
    """Read a system. `source` names the text in messages.

    >>> system = parse_system("2x + 3(y − 1) ≥ 4\\n0 <= x <= 1/2")
    >>> system.variables, [(each.line, each.sense, str(each.bound)) for each in system.relations]
    (('x', 'y'), [(1, '>=', '7'), (2, '>=', '0'), (2, '<=', '1/2')])
    """
    names: dict[str, int] = {}
    relations: list[Relation] = []
    understood = []
    with naming(source):
        if max(text.count("\n"), text.count("\r")) > 5 * limits.RELATIONS:
            raise InputError(f"the system has more than {5 * limits.RELATIONS:,} lines")
        for line, written in enumerate(
            LINE_END.split(text) if "\r" in text else text.split("\n"), 1
        ):
            read, found = read_line(line, written, names)
            understood.append(read)
            relations += found
            limit(len(relations), len(names))
        _refuse_doubtful(names, understood)
        return assembled(names, relations, style_of("\n".join(understood)))


def read_system(path: PathName, encoding: str | None = None) -> System:
    """Read a system from a file."""
    with naming(path):
        return parse_system(decode(read_bytes(path, limits.SYSTEM_BYTES), encoding))
