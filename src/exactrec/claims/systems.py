"""Small systems for the witnesses and the searches, written as the paper's rows."""

from collections.abc import Iterable, Sequence

from sympy import Rational

from exactrec.documents.document import Math
from exactrec.documents.notation import Notation, formula, name, series
from exactrec.exact.problems import Relation, System


def system_of(rows: Iterable[Sequence[Rational | int]], *, free: int) -> System:
    """a·x ≥ b for each row (a, b). The first `free` unknowns are free, and the rest non-negative."""
    listed = [[Rational(value) for value in row] for row in rows]
    names = tuple(f"x{index}" for index in range(1, len(listed[0])))
    relations = [
        Relation(
            line,
            {each: a for each, a in zip(names, row, strict=False) if a},
            ">=",
            row[-1],
        )
        for line, row in enumerate(listed, 1)
    ]
    signs = [
        Relation(len(listed) + 1, {each: Rational(1)}, ">=", Rational(0), sign=True)
        for each in names[free:]
    ]
    return System(names, (*relations, *signs))


def written(system: System) -> list[Math]:
    """Each line of a system of rows a·x ≥ b, and its sign rows together."""
    write = Notation("fraction")
    lines = [
        write.linear((a, name(each)) for each, a in row.terms.items())
        + formula(" ≥ ")
        + write.number(row.bound)
        for row in system.relations
        if not row.sign
    ]
    signs = [name(each) for row in system.relations if row.sign for each in row.terms]
    return lines + [series(signs) + formula(" ≥ 0")] * bool(signs)
