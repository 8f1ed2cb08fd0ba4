"""A system in the classroom: its variants' plan, and the judgement of an answer."""

from collections.abc import Hashable

from exactrec.checker import examine
from exactrec.checker.assignment import on_plan, repeats_key, within
from exactrec.checker.following import differing
from exactrec.checker.records import Findings, Record, number, require, vector
from exactrec.checker.relations import StatedSystem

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


def check_judgement(judgement: Record, findings: Findings) -> None:
    """Test the student's solution, multipliers or conflict against their system."""
    key, answer = judgement["key"], judgement["answer"]
    system, valid, broken = StatedSystem(key["problem"]), False, []
    if answer["solution"] is not None:
        # The key's own solution may carry the noise of floats.
        own = vector(list((key["solution"] or {}).values()))
        if not own or differing([vector(answer["solution"])], [own]):
            values = dict(zip(system.columns, answer["solution"], strict=True))
            broken = system.broken(values, system.relations)
        valid = not broken
    elif answer["multipliers"] is not None:
        # Every solution would satisfy the sum, so 0 ≥ a positive number refutes them.
        allowed = min(vector(answer["multipliers"])) >= 0
        valid = allowed and (system.added(answer["multipliers"])[1] or 0) > 0
    elif answer["lines"] is not None:
        part = judgement["part"]
        examine(part, findings, "solve")
        stated = key["problem"]["relations"]
        chosen = [row for row in stated if row["line"] in answer["lines"]]
        same_lines = part["problem"]["relations"] == chosen
        require(same_lines, "wrong-judgement", "other lines were solved")
        valid = part["conflict"] == answer["lines"]
    fits = judgement["valid"] is valid and judgement["broken"] == broken
    require(fits, "wrong-judgement", "the answer is misjudged")
