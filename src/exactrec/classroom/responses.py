"""Reading what a student typed: weights, steps, or the answer to a system."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from exactrec.classroom.weights import shape_of, shaped
from exactrec.errors import InputError, quoted
from exactrec.files.text import naming
from exactrec.problems import System
from exactrec.rational import Vector, parse, plain
from exactrec.results.marking import SystemAnswer
from exactrec.results.perceptron import Weights

LONGEST = 200_000
"""Characters in one answer."""

_TYPED = str.maketrans("ー—、[]{}「」⟨⟩", "--,()()()()")
# `w =`, `w(3) =`, `array`, `np.float64`, a transpose mark and a final full stop say nothing of the numbers.
_DECORATION = re.compile(
    r"^\s*w\w*(?:\(\d+\))?\s*[=:]|\b(?:np\.)?array|(?<=\))\s?(?:\^?[Ttᵀ'⊤])|(?<=\))\.\s*$",
    re.M,
)
_SCALAR = re.compile(r"\b(?:np\.float64|Fraction)\(([^(),]*)(?:,([^(),]*))?\)")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_BETWEEN = re.compile(r"[\s,;|()→]*")
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2},\d{3}(?!\d)")
_NAMED = re.compile(r"([^\W\d]\w*) ?= ?")
_INFEASIBLE = re.compile(
    r"(?:infeasible|inconsistent|no solutions?|несовместна|нет решений|実行不能|解なし)[\s:,;.]*",
    re.IGNORECASE,
)
_FEASIBLE = re.compile(
    r"(?:feasible|consistent|solution|совместна|実行可能)\b[\s:,;.]*", re.IGNORECASE
)
_CONFLICT = re.compile(r"(?:conflict|lines|строки|矛盾)[\s:]*", re.IGNORECASE)
_MULTIPLIERS = re.compile(r"(?:multipliers|множители|乗数)[\s:]*", re.IGNORECASE)


def _tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise InputError(f"{quoted(text)} has more than {LONGEST:,} characters")
    tidy = "\n".join(
        " ".join(line.split())
        for line in plain(text).translate(_TYPED).splitlines()
        if line.strip()
    )
    tidy = _SCALAR.sub(lambda found: f"{found[1]}/{found[2] or 1}", tidy)
    tidy = _DECORATION.sub("", re.sub("[-=]>|⇒", "→", tidy))
    return re.sub(" ?/ ?", "/", re.sub("(?<=[+-]) ", "", tidy)).strip().lstrip("'")


def _numbers(text: str, *counts: int) -> Vector:
    """The numbers of one vector. Commas separate them, unless only decimal commas give one of `counts`."""
    words = re.findall(r"[^\s,;()]+", text)
    if (
        counts
        and len(words) not in counts
        and "." not in text
        and not _THOUSANDS.search(text)
    ):
        decimal = re.findall(r"[^\s,;()]+", re.sub(r"(?<=\d),(?=\d)", ".", text))
        if len(decimal) in counts and all(word.count(".") < 2 for word in decimal):
            words = decimal
    values = tuple(map(parse, words))
    if counts and len(values) not in counts:
        wanted = " or ".join(map(str, counts))
        raise InputError(
            f"{quoted(text.strip())} has {len(values)} number{'s' * (len(values) != 1)}, not {wanted}"
        )
    return values


def _vectors(tidy: str, width: int) -> list[Vector]:
    """Vectors, each in brackets or else between semicolons, bars, arrows or line breaks."""
    parts = _BRACKETED.split(tidy)
    if len(parts) == 1 or not all(map(_BETWEEN.fullmatch, parts[::2])):
        return [
            _numbers(part, width) for part in re.split("[;|→\n]", tidy) if part.strip()
        ]
    return [_numbers(part, width) for part in parts[1::2]]


def read_weights(text: str, rows: int | None, width: int) -> Weights:
    """One vector or, if `rows` is given, one for each class.

    >>> read_weights("w = (１, − 21/10)", None, 2) == read_weights("1; -2,1", None, 2) == (1, Fraction(-21, 10))
    True
    """
    if rows is None:
        return _numbers(_tidy(text), width)
    vectors = _vectors(_tidy(text), width)
    if len(vectors) != rows:
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the {rows} classes"
        )
    return tuple(vectors)


def read_steps(text: str, rows: int | None, width: int) -> tuple[Weights, ...]:
    """The weights after each update.

    >>> len(read_steps("3, -5.8; 2, -5.3", None, 2)), len(read_steps("(3; -5,8) -> (2; -5,3)", None, 2))
    (2, 2)
    """
    vectors, size = _vectors(_tidy(text), width), rows or 1
    if len(vectors) % size:
        raise InputError(
            f"{quoted(text)} does not have a vector for each of the {rows} classes at each step"
        )
    return tuple(
        shaped(vectors[first : first + size], rows)
        for first in range(0, len(vectors), size)
    )


def read_attempt(
    answer: str | None, steps: str | None, like: Weights
) -> tuple[Weights | None, tuple[Weights, ...]]:
    """A student's last weights and steps, each if it is given, for weights of the shape of `like`."""
    with naming("answer"):
        weights = read_weights(answer, *shape_of(like)) if answer else None
    with naming("steps"):
        return weights, read_steps(steps, *shape_of(like)) if steps else ()


def typed(value: Any) -> str:
    """Python's numbers, or lists of them, as a student would have typed them."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name} = {typed(each)}" for name, each in value.items())
    if isinstance(value, str) or not isinstance(value, Iterable):
        return (
            value
            if isinstance(value, str)
            else ""
            if str(value) in ("None", "nan", "<NA>")
            else str(value)
        )
    parts = [typed(each) for each in value]
    return (
        " ".join(parts)
        if parts and parts[0].startswith("(")
        else f"({', '.join(parts)})"
    )


def read_system_answer(text: str, system: System) -> SystemAnswer:
    """A solution, `infeasible:` with multipliers, or `conflict:` with line numbers."""
    rest = _tidy(text)
    said = _INFEASIBLE.match(rest)
    rest = rest[said.end() :] if said else rest
    if found := _CONFLICT.match(rest):
        return SystemAnswer(feasible=False, lines=_lines(rest[found.end() :], system))
    if (found := _MULTIPLIERS.match(rest)) or said:
        rest = rest[found.end() :] if found else rest
        return SystemAnswer(
            feasible=False, multipliers=_multipliers(rest, system) if rest else None
        )
    if found := _FEASIBLE.match(rest):
        rest = rest[found.end() :]
        if not rest:
            return SystemAnswer(feasible=True)
    return SystemAnswer(feasible=True, solution=_solution(rest, system.variables))


def _lines(text: str, system: System) -> tuple[int, ...]:
    numbers, known = _numbers(text), {each.line for each in system.relations}
    if not numbers or not known.issuperset(numbers):
        raise InputError(f"{quoted(text)} does not list lines from 1 to {max(known)}")
    return tuple(sorted({int(number) for number in numbers}))


def _multipliers(text: str, system: System) -> Vector:
    """One for each line. Those of the sign lines, which come last, may be left out: they cancel what remains.

    A line with `<=` is turned round first, or else has a negative multiplier, as in a key.
    """
    main = [each for each in system.relations if not each.sign]
    pairs = list(
        zip(
            _numbers(text, len(main), len(system.relations)),
            system.relations,
            strict=False,
        )
    )
    if all(m <= 0 for m, each in pairs if each.sense == "<="):
        pairs = [(-m if each.sense == "<=" else m, each) for m, each in pairs]
    signed = [(m if each.sense == "<=" else -m, each) for m, each in pairs]
    rest = (
        sum((m * each.terms.get(x, 0) for m, each in signed), Fraction(0))
        for x in system.variables
    )
    return (*(m for m, _ in pairs), *(rest if len(pairs) == len(main) else ()))


def _solution(text: str, variables: tuple[str, ...]) -> Vector:
    text = text.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉Xх", "0123456789xx", "_"))
    head, *named = _NAMED.split(text)
    if not named or named[::2] == ["x"]:
        return _numbers(named[1] if named else text, len(variables))
    if head.strip("( ") or sorted(named[::2]) != sorted(variables):
        raise InputError(
            f"{quoted(text)} does not give each of {', '.join(variables)} once"
        )
    values = dict(zip(named[::2], named[1::2], strict=True))
    return tuple(_numbers(values[name], 1)[0] for name in variables)
