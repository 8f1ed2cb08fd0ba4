"""The subject `separate`."""

from exactrec.core.sources import TableFile
from exactrec.core.subject import Subject
from exactrec.subjects.separation import key, method
from exactrec.subjects.separation.result import Separation, separation_model
from exactrec.subjects.separation.smtlib import separation_script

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
