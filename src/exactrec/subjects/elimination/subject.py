"""The subject `solve`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from exactrec.core.options import argument
from exactrec.core.sources import TextReading
from exactrec.core.subject import Subject
from exactrec.exact.problems import System
from exactrec.files.systems import read_system
from exactrec.files.systems.symbolic import system_of
from exactrec.subjects.elimination import key, method
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.elimination.smtlib import system_script


@dataclass(frozen=True, kw_only=True)
class SystemFile(TextReading):
    """A system of linear relations."""

    system: Path = argument("SYSTEM", "A text file with one relation a line.")

    from_python: ClassVar[Any] = staticmethod(system_of)

    def read(self) -> System:
        return read_system(self.system, encoding=self.encoding)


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
