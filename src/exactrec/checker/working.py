"""Checks the numbers that the key of `solve` works out from a checked result.

Each is worked out again here and compared. No answer rests on this module.
"""

from exactrec.checker.elimination import WholeSystem, back_substituted, numbers
from exactrec.checker.records import Record, Vector, require
from exactrec.checker.relations import StatedSystem


def _sum(problem: Record, multipliers: Vector) -> Record:
    """Each relation times its multiplier, which turns `<=` and `<` round."""
    factors, products = [], []
    for given, multiplier in zip(problem["relations"], multipliers, strict=True):
        if multiplier:
            factor = -multiplier if "<" in given["sense"] else multiplier
            product = {
                "line": given["line"],
                "terms": {x: factor * a for x, a in given["terms"].items()},
                "sense": given["sense"].replace("<", ">"),
                "bound": factor * given["bound"],
                "sign": False,
            }
            factors.append(factor)
            products.append(product)
    right_side = sum(product["bound"] for product in products)
    return {"factors": factors, "products": products, "right_side": right_side}


def check_working(record: Record) -> None:
    """Test each field. The record is never stored, so it holds fractions."""
    run, problem = record["run"], record["run"]["problem"]
    if record["first_system"]:
        rows = WholeSystem(StatedSystem(problem), run["rule"]).rows
        stated = [numbers(row) for row in record["first_system"]]
        require(stated == rows, "wrong-working", "first_system")

    width, epsilon = len(problem["variables"]), run["epsilon"]
    made = [step for step in run["steps"] if step["column"]]
    proofs = [dropped["multipliers"] for dropped in run["exclusions"]]
    proofs = proofs or [run["multipliers"]]
    expected = {
        "values": back_substituted(run["steps"], width, epsilon),
        "visited": [
            back_substituted(made[:count], width, epsilon)[0]
            for count in range(min(len(record["visited"]), len(made) + 1))
        ],
        "sums": [_sum(problem, proof) for proof in proofs if proof],
        "left_sides": [
            sum(a * run["solution"][x] for x, a in given["terms"].items())
            for given in problem["relations"]
            if run["solution"] is not None
        ],
    }
    for name, due in expected.items():
        require(record[name] == due, "wrong-working", name)
