"""A system in the classroom: its variants' plan, and the judgement of an answer.

A variant has only the relations ≥ and ≤.
"""

from collections.abc import Hashable

from exactrec.checker import examine
from exactrec.checker.assignment import on_plan, repeats_key, within
from exactrec.checker.following import differing
from exactrec.checker.records import (
    Findings,
    Record,
    Vector,
    dot,
    number,
    require,
    vector,
)

PROBLEM = "system"


def check_variant(variant: Record, assignment: Record) -> Hashable:
    """Test that a variant follows the plan, and return its answer."""
    key, plan = variant["key"], assignment["plan"]
    repeats_key(variant, "status", "solution", "multipliers")
    main = sum(not relation["sign"] for relation in key["problem"]["relations"])
    shape = len(key["problem"]["variables"]), main, key["rule"]
    on_plan(shape == (plan["unknowns"], plan["relations"], plan["rule"]))
    on_plan(key["status"] in ("feasible", "infeasible"))
    on_plan(plan["outcome"] in ("mixed", key["status"]))
    within(sum(s["column"] is not None for s in key["steps"]), plan["substitutions"])
    if key["solution"]:
        return tuple(map(number, key["solution"].values()))
    # The multiples of a certificate are one answer.
    multipliers = vector(key["multipliers"])
    return "infeasible", *(value / max(multipliers) for value in multipliers)


def _inequalities(system: Record) -> list[Vector]:
    """Each relation as a·x ≥ b: the coefficients, and then the bound."""
    rows = []
    for relation in system["relations"]:
        turn = {">=": 1, "<=": -1}[relation["sense"]]
        terms = [relation["terms"].get(name, "0") for name in system["variables"]]
        rows.append([turn * value for value in vector([*terms, relation["bound"]])])
    return rows


def _broken(solution: Vector, key: Record) -> list[int]:
    """The lines that fail. The key's own solution may carry the noise of floats."""
    own = key["solution"] and vector(list(key["solution"].values()))
    if own and not differing([solution], [own]):
        return []
    pairs = zip(key["problem"]["relations"], _inequalities(key["problem"]), strict=True)
    return [given["line"] for given, row in pairs if dot(row[:-1], solution) < row[-1]]


def check_judgement(judgement: Record, findings: Findings) -> None:
    """Test the student's solution, multipliers or conflict against their system."""
    key, answer = judgement["key"], judgement["answer"]
    system, valid, broken = key["problem"], False, []
    if answer["solution"] is not None:
        broken = _broken(vector(answer["solution"], len(system["variables"])), key)
        valid = not broken
    elif answer["multipliers"] is not None:
        # Every solution would satisfy the sum, so 0 ≥ a positive number refutes them.
        multipliers = vector(answer["multipliers"], len(system["relations"]))
        columns = zip(*_inequalities(system), strict=True)
        *left, right = (dot(multipliers, column) for column in columns)
        valid = min(multipliers) >= 0 and not any(left) and right > 0
    elif answer["lines"] is not None:
        part = judgement["part"]
        examine(part, findings, "solve")
        chosen = [row for row in system["relations"] if row["line"] in answer["lines"]]
        same_lines = part["problem"]["relations"] == chosen
        require(same_lines, "wrong-judgement", "other lines were solved")
        valid = part["conflict"] == answer["lines"]
    fits = judgement["valid"] is valid and judgement["broken"] == broken
    require(fits, "wrong-judgement", "the answer is misjudged")
