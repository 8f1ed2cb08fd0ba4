"""The question of separability in SMT-LIB 2."""

import json

from exactrec.files.smtlib import declaration, linear_sum, script
from exactrec.subjects.separation.result import Separation


def separation_script(result: Separation) -> str:
    """The question whether a plane separates the classes."""
    data = result.problem
    symbols = [f"w{place}" for place in range(len(data.features) + 1)]
    lines = [
        f"; The positive class is {json.dumps(data.positive)}. "
        "Each point is multiplied by its common denominator.",
        *map(declaration, symbols, ("bias", *data.features)),
    ]
    for row, point in enumerate(data.points.with_ones()):
        sense = ">" if data.signs[row] > 0 else "<"
        score = linear_sum(zip(point.tolist(), symbols, strict=True))
        lines.append(f"(assert ({sense} {score} 0)) ; pattern {row + 1}")
    return script(result.kind, result.status == "separable", lines)
