"""What the documents of planes share: labelled weights, a boundary, scores, and a sum of patterns."""

from collections.abc import Sequence
from heapq import nsmallest

import numpy as np
from sympy import Rational

from exactrec.documents.document import Block, Math, Paragraph, Table, Text, joined
from exactrec.documents.notation import (
    Notation,
    bracketed,
    formula,
    name,
    rounded_root,
    series,
    symbol,
)
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot
from exactrec.exact.problems import Dataset
from exactrec.subjects.linear.certificates import Margin

BY_HAND = 4
"""The most weights for which a score's arithmetic is written out."""

IN_LINE = 8
"""The most weights that an answer lists in its box. More get a table."""

CHECKED = 20
"""The most patterns in a check by hand."""


def expression(write: Notation, features: Sequence[str], plane: Vector) -> Math:
    """A constant and then a term for each feature."""
    return write.linear(zip(plane, [None, *map(name, features)], strict=True))


def listed(write: Notation, values: Vector, view: View) -> Math:
    """A vector, of which the terminal shows only the beginning if it is long."""
    if view.terminal and len(values) > IN_LINE:
        return bracketed(series([*map(write.brief, values[:3]), formula("…")]))
    return write.vector(values)


def exactly(write: Notation, value: Rational, view: View) -> Math:
    """` = ` and a value. The terminal rounds a long one."""
    brief = write.brief(value)
    return (
        formula(" ") + brief
        if view.terminal and brief.text.startswith("≈")
        else write.equals(value)
    )


def cell(write: Notation, value: Rational, view: View) -> Math:
    """A number in a table. The terminal rounds a long one."""
    return write.brief(value) if view.terminal else write.number(value)


def weight_names(
    features: Sequence[str], bias: str, view: View
) -> list[tuple[Math, Text]]:
    """Each weight's symbol, and what it multiplies."""
    own: list[tuple[Math, Text]] = [
        (symbol("w", j), name(each)) for j, each in enumerate(features, 1)
    ]
    constant = [(symbol("w", 0), view.say("plane.bias"))]
    return {"first": constant + own, "last": own + constant, "none": own}[bias]


def labelled(
    write: Notation, names: Sequence[tuple[Math, Text]], weights: Vector
) -> Text:
    """w0 = 1 (bias), w1 = 2.1 (x)."""
    pairs = zip(names, weights, strict=True)
    return joined(
        (sign + formula(" = ") + write.number(value), " (", role, ")")
        for (sign, role), value in pairs
    )


def weight_table(
    write: Notation,
    names: Sequence[tuple[Math, Text]],
    columns: Sequence[tuple[Text, Vector]],
    view: View,
) -> Table:
    """A row for each weight, and a column for each titled vector."""
    header = [
        view.say("plane.weight"),
        view.say("plane.multiplies"),
        *(title for title, _ in columns),
    ]
    rows = view.rows(
        range(len(names)),
        lambda j: [*names[j], *(cell(write, each[j], view) for _, each in columns)],
    )
    return Table(header, rows, "ll" + "r" * len(columns))


def boundary(
    write: Notation, features: Sequence[str], plane: Vector, view: View
) -> Text:
    """Where a score is 0."""
    if not any(plane[1:]):
        return view.say("plane.no-boundary")
    if len(features) == 1:
        return view.say(
            "plane.boundary",
            equation=name(features[0]) + write.equals(-plane[0] / plane[1]),
        )
    return view.say(
        "plane.boundary", equation=expression(write, features, plane) + formula(" = 0")
    )


def score(
    write: Notation, weights: Vector, point: Vector, threshold: Rational | int = 0
) -> Math:
    """w·x − threshold, with its arithmetic if that is short."""
    value = write.number(dot(weights, point) - threshold)
    if len(weights) > BY_HAND:
        return value
    less = (
        formula(" − ") + write.factor(Rational(threshold)) if threshold else formula("")
    )
    return write.products(weights, point) + less + formula(" = ") + value


def closest(data: Dataset, plane: Vector, view: View) -> tuple[list[int], Text]:
    """The patterns for a check by hand, and a sentence to add if some are left out.

    Of many patterns, floats choose those that seem to have the least y·score.
    """
    if len(data.points) <= CHECKED:
        return list(range(len(data.points))), ""
    largest = max(map(abs, plane)) or 1
    with np.errstate(all="ignore"):
        rough = data.points.floats() @ [float(w / largest) for w in plane[1:]] + float(
            plane[0] / largest
        )
    leads = np.nan_to_num(rough * data.signs)
    chosen = nsmallest(CHECKED // 2, range(len(leads)), key=leads.item)
    return sorted(chosen), (" ", view.say("plane.check-some", count=len(chosen)))


def margin_blocks(
    write: Notation, margin: Margin, view: View, key: str, **values: Text
) -> list[Block]:
    """A margin and the dual weights that prove it. The message `key` says which."""
    size = (
        formula("γ²")
        + exactly(write, margin.squared, view)
        + formula(", γ ")
        + rounded_root(margin.squared)
    )
    rivals = margin.duals[0].rival is not None
    header = [
        view.say("data.pattern"),
        *[view.say("plane.rival")] * rivals,
        formula("α"),
    ]
    rows = view.rows(
        margin.duals,
        lambda dual: [
            str(dual.pattern),
            *[dual.rival or ""] * rivals,
            cell(write, dual.weight, view),
        ],
        most=12 if view.terminal else None,
    )
    return [
        Paragraph(
            view.say(key, size=size, u=listed(write, margin.weights, view), **values)
        ),
        Table(header, rows, "r" * len(header)),
    ]


def mixture(
    write: Notation, parts: Sequence[tuple[Rational, Vector]], total: Vector
) -> Math | None:
    """A weighted sum of vectors written out, if it is short enough to follow by hand."""
    if len(parts) > 2 * BY_HAND or len(total) > 2 * BY_HAND:
        return None
    terms = (
        write.factor(weight) + formula("·") + write.vector(vector)
        for weight, vector in parts
    )
    return series(terms, " + ") + formula(" = ") + write.vector(total)
