"""The relations of a clause, such as `0 <= x <= 1` or `x, y >= 0`."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import gcd

from sympy import Rational

from exactrec import limits
from exactrec.errors import InputError, quoted, refuse_over
from exactrec.exact.problems import Relation, Sense
from exactrec.files.systems.clauses import SENSE
from exactrec.files.systems.expressions import (
    CONSTANT,
    ONE,
    SENSES,
    Linear,
    Parser,
    add,
    is_constant,
    is_name,
    is_number,
    number,
)

_TURNED: dict[Sense, Sense] = {">=": "<=", "<=": ">=", ">": "<", "<": ">", "=": "="}

# The commonest line, `2x - 3/4*y >= 1`, needs no parser.
_RATIO = r"[0-9]{1,200}+(?:\.[0-9]{1,200}+|/[1-9][0-9]{0,200}+)?+"
_NAME = r"(?![eE])[A-Za-z][A-Za-z0-9]*+(?:_[A-Za-z0-9]++)?+"
_TERM = re.compile(rf"([+-]? *+(?:{_RATIO})?+)[ *]*+({_NAME}) *+")
_UNSIGNED = rf" *+(?:{_RATIO} *+\*?+ *+)?+{_NAME} *+"
_PLAIN = re.compile(
    rf"([+-]?{_UNSIGNED}(?:[+-]{_UNSIGNED})*+)([<>=]=?) *+([+-]?{_RATIO})"
)

# Text that has no place in a relation, or reads in two ways there.
_FAULTS = {
    r"!=|<>|=/=": "means not equal, which is not linear; solve with < and then with >",
    r"\|\||∨|^[⎡⎢⎣]|^\[$": "offers a choice; solve each case apart",
    r"\|[^|]*+\|?": "is an absolute value; write |x| <= 1 as -1 <= x <= 1",
    r"→|⇒|⇔|->|<=>": "is an arrow; write only the relations that must all hold",
    r"∈|∀": "is not read here; write bounds, or a range such as j = 1..3",
    r"∞": "is not a number; leave out an infinite bound",
    r"√": "is a root; write a rational number in its place",
    r"[%‰]": "is not read; write 5% as 0.05, and begin a remark with #",
    r"[€£¥₽°]": "is a unit; leave it out",
    r":": "may end a label or divide; write / to divide, or a label as in 'c1: '",
    r"\.\.+": "is not filled in; write every unknown and every digit",
    r"(?<![\w.])[0-9]++ [0-9]++/[0-9]+": "may be a mixed number; write one fraction",
    r"(?<![\w.])[0-9]++[.,][0-9]*+\([0-9]+\)": (
        "may be a recurring decimal; write a fraction, or * for a product"
    ),
    r"(?<![\w.])[0-9]++\. ?(?![eE][-+]?[0-9])[^\W\d]": (
        "may hold a coefficient or end a relation; drop the point, or write ; for it"
    ),
    r"(?<=[\w)]) \([0-9]+\)|^\([a-h]\) -": (
        "may be part of the relation or its number; drop the brackets or the number"
    ),
}
_FAULT_PATTERNS = {re.compile(fault): cause for fault, cause in _FAULTS.items()}
# Where one relation may end and the next begin: `x >= 1 y <= 2` and `x>=1,2y<=3`.
_SEAM = re.compile(r"(?<![\w.])(?:[0-9.]++(?: -?[^\W\d]| -[0-9]|,[0-9])|0[^\W\d])")


def relation(
    line: int, left: Linear, sense: Sense, right: Linear, *, sign: bool = False
) -> Relation:
    """Gather the unknowns on the left and the constants on the right."""
    if is_constant(left) and not is_constant(right):
        left, sense, right = right, _TURNED[sense], left
    terms = dict(left)
    add(terms, right, negated=True)
    bound = -terms.pop(CONSTANT, Rational(0))
    terms = {name: value for name, value in terms.items() if value}
    return Relation(line, terms, sense, bound, sign)


@lru_cache(maxsize=4096)
def _signed(text: str) -> Rational:
    """The value of a `_RATIO` with its sign, or of a sign alone."""
    written, _, divisor = text.replace(" ", "").partition("/")
    whole, _, places = written.partition(".")
    top = int(whole + places if whole.strip("+-") else whole + "1")
    bottom = int(divisor or 10 ** len(places))
    # This is `Rational(top, bottom)` in a third of the time.
    common = gcd(top, bottom)
    return Rational.from_coprime_ints(top // common, bottom // common)


def plain(line: int, text: str) -> Relation | None:
    """The relation of a plain line, in which no unknown repeats or is times 0."""
    found = _PLAIN.fullmatch(text)
    if not found:
        return None
    left, sense, bound = found.groups()
    written = _TERM.findall(left)
    terms = {name: _signed(value) for value, name in written}
    if len(terms) < len(written) or not all(value.p for value in terms.values()):
        return None
    sign = sense == ">=" and left.rstrip() in terms and not _signed(bound)
    return Relation(line, terms, SENSES[sense], _signed(bound), sign)


def refuse_faults(clause: str) -> None:
    """Refuse a clause that is not plainly a chain or a list of relations."""
    for pattern, cause in _FAULT_PATTERNS.items():
        found = pattern.search(clause)
        if found:
            raise InputError(f"{quoted(found[0].strip())} {cause}")
    after_unknown = False
    for side in SENSE.split(clause)[:-1]:
        found = _SEAM.search(side)
        if found and after_unknown and ", " not in side:
            raise InputError(
                f"one relation may end inside {quoted(found[0])}; write ; between "
                "relations, * in a product, and a point in a decimal"
            )
        after_unknown = after_unknown or bool(re.search(r"[^\W\d]", side))


def _split(tokens: list[str], marks: Collection[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for token in tokens:
        if token in marks:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def is_list(side: list[str]) -> bool:
    """Whether the side is one unknown, or several with commas between them."""
    names, commas = side[::2], side[1::2]
    return len(side) % 2 == 1 and all(map(is_name, names)) and set(commas) <= {","}


def _bounds_a_list(tokens: list[str]) -> bool:
    """Whether the commas list unknowns, as in `x, y >= 0` and `0 <= x, y <= 1`."""
    sides = _split(tokens, SENSES)
    lists = [side for side in sides if "," in side]
    if len(lists) != 1 or not is_list(lists[0]):
        return False
    directions = {SENSES[token][0] for token in tokens if token in SENSES}
    bounds = [token for side in sides if "," not in side for token in side]
    between = len(sides) == 3 and directions in ({"<"}, {">"})
    return len(sides) == 2 or (between and not any(map(is_name, bounds)))


def chains(tokens: list[str]) -> Iterator[list[str]]:
    """Divide `x >= 1, y <= 2` at its comma."""
    if _bounds_a_list(tokens):
        yield tokens
        return
    chain: list[str] = []
    for piece in _split(tokens, (",",)):
        chain += [",", *piece] if chain else piece
        if not SENSES.keys().isdisjoint(piece):
            yield chain
            chain = []
    if chain:
        yield chain


def _members(side: list[str]) -> list[Linear]:
    if "," not in side:
        return [Parser(side).whole()]
    if not is_list(side):
        raise InputError(
            "a comma may list unknowns, as in x, y >= 0, or divide whole relations"
        )
    return [{name: ONE} for name in side[::2]]


def is_sign(chain: list[str]) -> bool:
    """Whether the chain is just `x >= 0`, `0 <= x` or `x, y >= 0`."""
    if len(chain) < 3:
        return False
    if SENSES.get(chain[1]) == "<=":
        zero, names = chain[0], chain[2:]
    elif SENSES.get(chain[-2]) == ">=":
        zero, names = chain[-1], chain[:-2]
    else:
        return False
    return is_number(zero) and not number(zero) and is_list(names)


def of_chain(line: int, chain: list[str], *, sign: bool) -> Iterator[Relation]:
    """A relation for each pair of neighbouring sides, and each member of a list."""
    written = [token for token in chain if token in SENSES]
    senses = [SENSES[token] for token in written]
    if not senses:
        raise InputError(
            f"there is no >=, <=, >, < or = in {quoted(' '.join(chain))}; "
            "a remark begins with #"
        )
    if "=>" in written and len(set(written)) > 1:
        raise InputError("'=>' may mean 'implies' here; write >= or divide the line")
    if {"<", ">"} <= {sense[0] for sense in senses}:
        raise InputError("the chain runs both ways; write ; between its relations")
    sides = [_members(side) for side in _split(chain, SENSES)]
    for sense, (lefts, rights) in zip(senses, pairwise(sides), strict=True):
        terms = len(lefts) * len(rights) * (len(lefts[0]) + len(rights[0]))
        refuse_over(terms, limits.RELATIONS, "the line", "terms")
        for left, right in product(lefts, rights):
            yield relation(line, left, sense, right, sign=sign)
