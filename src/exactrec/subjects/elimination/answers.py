"""Reading the answer to a system: a solution, multipliers, or lines in conflict."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sympy import Rational

from exactrec.classroom import responses
from exactrec.classroom.markup import tidy
from exactrec.classroom.responses import NUMBER, Entry, numbers
from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import Vector, dot, parse
from exactrec.exact.problems import System

_INFEASIBLE = re.compile(
    r"(?i)infeasible|inconsistent|unsolvable|(?:\bnot?|n’?t) (?:have )?(?:any |a )?"
    r"(?:feasible|consistent|solvable|solution)|не ?совместна|нет решени|решени[йя] нет"
    r"|не имеет решени|実行不可?能|解[はが]?(?:なし|ない|ありません|存在しない)"
    r"|∅|emptyset"
)
_FEASIBLE = re.compile(r"(?i)feasible|consistent|solution|solvable|совместна|実行可能")
_MULTIPLIERS = re.compile(r"(?i)multipl|множител|乗数|λ|lambda")
_CONFLICT = re.compile(r"(?i)(?<!no )conflict|∅|emptyset|^矛盾")
_LINE = re.compile(r"lines?|rows?|inequalities|constraints?|строк[аи]|行")
# A sum of lines, as in "1/10*(1) + (3)", and one of its terms.
_TERM = rf"(?:({NUMBER}) ?[*·×]? ?)?\((\d{{1,4}})\)"
_SUM = re.compile(rf"(?<![\d.,/])(?:- ?)?{_TERM}(?: ?[+-] ?{_TERM})++")


@dataclass(frozen=True, kw_only=True)
class SystemAnswer:
    """What a student says of a system, with at most one kind of evidence."""

    feasible: bool
    solution: Vector | None = None
    multipliers: Vector | None = None
    lines: tuple[int, ...] | None = None


def _values(entries: list[Entry], names: Sequence[str], *counts: int) -> set[Vector]:
    """Each list of values among the entries: in the order of `names`, if named."""
    found, named = set(), list[tuple[str, Rational]]()
    for entry in entries:
        given = [name.replace("х", "x") for name in entry.names]  # a Cyrillic letter
        ours = given and all(re.fullmatch(r"\D+\d+", n) or n in names for n in given)
        if ours and (entry.single or len(given) > 1):
            named += zip(given, numbers(entry.text, len(given)), strict=True)
        elif len(entries) == 1 or re.search(r"[\s,;]", entry.text):
            found.add(numbers(entry.text, *counts))

    # Values are named as in the problem, or else by one letter and a count.
    values = dict(named)
    if len(values) != len(set(named)):
        raise InputError("a name is given two values")
    stem = next(iter(values), "").rstrip("0123456789")
    first = 0 if f"{stem}0" in values else 1
    if not names or not values.keys() >= set(names):
        names = [f"{stem}{first + at}" for at in range(len(values))]
    if values and (len(names) not in counts or not values.keys() >= set(names)):
        raise InputError(f"{quoted(', '.join(values))} are not all the values needed")
    if values:
        found.add(tuple(values[name] for name in names))
    return found


def _lines(entries: list[Entry], system: System) -> tuple[int, ...]:
    """The lines of a conflict: the first list, and any later one that names lines."""
    later = [e for e in entries[1:] if e.bracketed or _LINE.fullmatch(e.name)]
    text = ", ".join(entry.text for entry in entries[:1] + later)
    lines, known = numbers(text), {relation.line for relation in system.relations}
    if not known.issuperset(lines):
        raise InputError(f"{quoted(text)} does not list lines from 1 to {max(known)}")
    return tuple(sorted(set(map(int, lines))))


def _completed(multipliers: Vector, system: System) -> Vector:
    """A multiplier for each line, taken after a line with `<=` is turned round.

    A key gives such a line a negative multiplier instead. The sign lines come last,
    and theirs may be left out, since they only cancel what remains.
    """
    lines = system.relations[: len(multipliers)]
    turns = [-1 if line.sense == "<=" else 1 for line in lines]
    pairs = list(zip(multipliers, turns, strict=True))
    if all(multiplier <= 0 for multiplier, turn in pairs if turn < 0):
        multipliers = tuple(multiplier * turn for multiplier, turn in pairs)
    if len(lines) == len(system.relations):
        return multipliers
    signed = [m * turn for m, turn in zip(multipliers, turns, strict=True)]
    return multipliers + tuple(
        -dot(signed, [line.terms.get(name, Rational(0)) for line in lines])
        for name in system.variables
    )


def _without_sum(text: str, system: System) -> str:
    """A sum of lines, if there is one, as the list of their multipliers."""
    sums = [found[0].replace(" ", "") for found in _SUM.finditer(text)]
    if len(sums) != 1 or not (_INFEASIBLE.search(text) or _SUM.match(text)):
        return text
    multipliers = {row.line: Rational(0) for row in system.relations}
    for sign, factor, line in re.findall(rf"([+-]?){_TERM}", sums[0]):
        if int(line) not in multipliers:
            raise InputError(f"{quoted(sums[0])} has a line that the system lacks")
        multipliers[int(line)] += parse(sign + (factor or "1"))
    # Where no sign line is named, they are left to cancel what remains.
    signs_named = any(multipliers[row.line] for row in system.relations if row.sign)
    lines = [row.line for row in system.relations if signs_named or not row.sign]
    return "multipliers: " + ", ".join(str(multipliers[line]) for line in lines)


def _without_gaps(text: str, system: System) -> str:
    """Our question in an LMS asks for the verdict, the substitutions and a point."""
    gaps = responses.gaps(text)
    if len(gaps) != 2 + len(system.variables) or gaps[0] not in ("0", "1"):
        return text
    if gaps[0] == "0":
        raise InputError(
            "the gaps say that there is no solution, and hold no proof to judge; "
            "take the LMS's own mark"
        )
    pairs = zip(system.variables, gaps[2:], strict=True)
    return "; ".join(f"{name} = {gap}" for name, gap in pairs)


def read_system_answer(
    text: str, system: System, meant: Callable[[Vector], Vector] = tuple
) -> SystemAnswer:
    """The verdict and its evidence. `meant` may mend the numbers as they are read."""
    text = _without_sum(tidy(_without_gaps(text, system)), system)
    entries = list(responses.entries(text))
    refuted, solved = _INFEASIBLE.search(text), _FEASIBLE.search(text)
    if not entries and (refuted or solved) and not re.search(r"\d", text):
        return SystemAnswer(feasible=not refuted)
    if not entries:
        raise InputError(f"{quoted(text)} has no solution, multipliers or lines")

    def only(found: set[Vector]) -> Vector:
        if len(found) != 1:
            raise InputError(f"{quoted(text)} does not have just one list of values")
        return meant(found.pop())

    weighted = _MULTIPLIERS.search(text)
    by_line = _LINE.fullmatch(entries[0].name) and (refuted or not solved)
    listed = by_line or _CONFLICT.search(text)
    if not (refuted or weighted or listed):
        names = [name.casefold() for name in system.variables]
        solution = only(_values(entries, names, len(names)))
        return SystemAnswer(feasible=True, solution=solution)
    if listed and not weighted:
        return SystemAnswer(feasible=False, lines=_lines(entries, system))
    main = sum(not relation.sign for relation in system.relations)
    multipliers = only(_values(entries, (), main, len(system.relations)))
    return SystemAnswer(feasible=False, multipliers=_completed(multipliers, system))
