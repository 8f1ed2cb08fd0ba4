"""A system in SMT-LIB 2."""

from exactrec.files.smtlib import declaration, linear_sum, number, script
from exactrec.subjects.elimination.result import Elimination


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
