"""A system of linear relations from text, as people type and paste it.

Text is read where one meaning is plain, and refused where it has two. `reader` takes
each line through these stages:

    keyboard, tex   the symbols of print and of TeX become those of a keyboard
    indices         `xj >= 0, j = 1..3` and `x1, ..., x4` are written out
    clauses         the line is divided at `;` and "and", and loses its numbering
    relations       each clause is parsed, with `expressions` for its sides
    unknowns        each name must be meant as an unknown

`foreign` names the file formats of other solvers, and `symbolic` reads sympy's
relations.
"""

from exactrec.files.systems.reader import parse_system, read_system

__all__ = ["parse_system", "read_system"]
