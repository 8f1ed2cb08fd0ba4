"""Small systems for the witnesses and the searches, written as the paper's rows."""

from collections.abc import Iterable, Sequence

from sympy import Rational

from exactrec.claims.formulas import listing
from exactrec.documents.document import Math
from exactrec.documents.notation import Notation, name
from exactrec.exact.problems import Relation, System


def system_of(rows: Iterable[Sequence[Rational | int]], *, free: int) -> System:
    """The inequality a·x ≥ b for each row (a₁, a₂, …, b).

    The first `free` unknowns are free, and the rest are not negative.
    """
    listed = [[*map(Rational, row)] for row in rows]
    unknowns = tuple(f"x{index}" for index in range(1, len(listed[0])))
    relations = []
    for line, (*coefficients, bound) in enumerate(listed, 1):
        terms = {x: a for x, a in zip(unknowns, coefficients, strict=True) if a}
        relations.append(Relation(line, terms, ">=", bound))
    signs = [
        Relation(len(listed) + 1, {x: Rational(1)}, ">=", Rational(0), sign=True)
        for x in unknowns[free:]
    ]
    return System(unknowns, (*relations, *signs))


def written(system: System) -> Math:
    """A system of inequalities a·x ≥ b on one line, with its signs together."""
    parts = []
    for row in system.relations:
        if not row.sign:
            left = Notation("fraction").linear(
                (a, name(x)) for x, a in row.terms.items()
            )
            parts.append(listing([left, row.bound], " ≥ "))
    signed = [name(x) for row in system.relations if row.sign for x in row.terms]
    if signed:
        parts.append(listing([listing(signed), 0], " ≥ "))
    return listing(parts)
