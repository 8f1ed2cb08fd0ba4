"""The subject `separate`, and its question in SMT-LIB 2."""

import json

from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.files.smtlib import declaration, linear_sum, script
from exactrec.subjects.separation import key, method
from exactrec.subjects.separation.result import Separation, separation_model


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


SEPARATE = Subject(
    name="separate",
    about="""Decide whether a plane separates two classes.

    The answer is a plane, or a point in both classes' convex hulls. A file FILE.smt2
    holds the question for z3 or cvc5.
    """,
    example="exactrec separate iris.csv --positive setosa --margin",
    source=TableFile,
    options=method.SeparateOptions,
    result=Separation,
    solve=method.separate,
    document=key.separate_document,
    sheet=key.separate_sheet,
    exports={".smt2": separation_script},
    model=separation_model,
)
