"""The subject `solve`, and its question in SMT-LIB 2."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from exactrec.core.options import argument
from exactrec.core.sources import TextReading
from exactrec.core.subject import Subject
from exactrec.exact.problems import System
from exactrec.files.smtlib import declaration, linear_sum, number, script
from exactrec.files.systems import read_system
from exactrec.files.systems.symbolic import system_of
from exactrec.subjects.elimination import key, method
from exactrec.subjects.elimination.result import Elimination


@dataclass(frozen=True, kw_only=True)
class SystemFile(TextReading):
    """A system of linear relations."""

    system: Path = argument("SYSTEM", "A text file with one relation a line.")

    from_python: ClassVar[Any] = staticmethod(system_of)

    def read(self) -> System:
        return read_system(self.system, encoding=self.encoding)


def system_script(result: Elimination) -> str:
    """The system as it was read."""
    system = result.problem
    symbols = {name: f"v{place}" for place, name in enumerate(system.variables, 1)}
    lines = [declaration(symbol, name) for name, symbol in symbols.items()]
    for relation in system.relations:
        left = linear_sum((a, symbols[name]) for name, a in relation.terms.items())
        claim = f"({relation.sense} {left} {number(relation.bound)})"
        lines.append(f"(assert {claim}) ; line {relation.line}")
    satisfiable = result.solution is not None and not result.excluded
    return script(result.kind, satisfiable, lines)


SOLVE = Subject(
    name="solve",
    about="""Solve linear inequalities by residual elimination.

    The answer is a solution, or an irreducible conflict with the sum that shows it.
    A file FILE.smt2 holds the question for z3 or cvc5.
    """,
    example="exactrec solve system.txt --rule first",
    source=SystemFile,
    options=method.SolveOptions,
    result=Elimination,
    solve=method.solve,
    document=key.solve_document,
    sheet=key.solve_sheet,
    exports={".smt2": system_script},
)
