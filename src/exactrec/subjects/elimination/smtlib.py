"""A system in SMT-LIB 2."""

from collections.abc import Iterator

from exactrec.exact.problems import System
from exactrec.files.smtlib import declaration, linear_sum, number, script
from exactrec.subjects.elimination.result import Elimination


def _system(system: System) -> Iterator[str]:
    symbols = {name: f"v{place}" for place, name in enumerate(system.variables, 1)}
    yield from map(declaration, symbols.values(), symbols)
    for each in system.relations:
        left = linear_sum((value, symbols[name]) for name, value in each.terms.items())
        yield f"(assert ({each.sense} {left} {number(each.bound)})) ; line {each.line}"


def system_script(result: Elimination) -> str:
    """The system as it was read."""
    satisfiable = result.solution is not None and not result.excluded
    return script(result.kind, satisfiable, _system(result.problem))
