"""What the documents about planes share: weights, a boundary, scores and a margin."""

from collections.abc import Sequence

import numpy as np
from sympy import Rational

from exactrec.core.gate import confirm_product
from exactrec.documents.document import Block, Grid, Math, Paragraph, Text, joined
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
from exactrec.exact.weights import Weights, rows_of
from exactrec.subjects.linear.certificates import Margin, Share
from exactrec.subjects.linear.options import Presenting

BY_HAND = 4  # The most weights for which a score's arithmetic is written out.
IN_LINE = 8  # The most weights that an answer lists in its box. More get a table.
CHECKED = 20  # The most patterns in a check by hand.


def expression(write: Notation, features: Sequence[str], plane: Vector) -> Math:
    """A plane's score as a formula: a constant and then a term for each feature."""
    return write.linear(zip(plane, [None, *map(name, features)], strict=True))


def listed(write: Notation, values: Vector, view: View) -> Math:
    """A vector. The terminal shows only the beginning of a long one."""
    if view.terminal and len(values) > IN_LINE:
        return bracketed(series([*map(write.brief, values[:3]), formula("…")]))
    return write.vector(values)


def vectors(write: Notation, weights: Weights, view: View) -> Math:
    """One vector, or each class's in turn."""
    return series((listed(write, row, view) for row in rows_of(weights)), "; ")


def exactly(write: Notation, value: Rational, view: View) -> Math:
    """An equals sign and a value. The terminal rounds a long one."""
    brief = write.brief(value)
    if view.terminal and brief.text.startswith("≈"):
        return formula(" ") + brief
    return write.equals(value)


def cell(write: Notation, value: Rational, view: View) -> Math:
    """A number in a table. The terminal rounds a long one."""
    return write.brief(value) if view.terminal else write.number(value)


def weight_names(
    features: Sequence[str], bias: str, view: View
) -> list[tuple[Math, Text]]:
    """Each weight's symbol, and what it multiplies."""
    own: list[tuple[Math, Text]] = [
        (symbol("w", place), name(feature)) for place, feature in enumerate(features, 1)
    ]
    constant = [(symbol("w", 0), view.say("plane.bias"))]
    return {"first": constant + own, "last": own + constant, "none": own}[bias]


def labelled(
    write: Notation, names: Sequence[tuple[Math, Text]], weights: Vector
) -> Text:
    """The weights on one line, as in "w0 = 1 (bias), w1 = 2.1 (x)"."""
    return joined(
        (letter + formula(" = ") + write.number(value), " (", role, ")")
        for (letter, role), value in zip(names, weights, strict=True)
    )


def weight_table(
    write: Notation,
    names: Sequence[tuple[Math, Text]],
    columns: Sequence[tuple[Text, Vector]],
    view: View,
) -> Grid:
    """A row for each weight, and a column for each titled vector."""
    titles = [title for title, _ in columns]
    header = [view.say("plane.weight"), view.say("plane.multiplies"), *titles]

    def row(j: int) -> list[Text]:
        return [*names[j], *(cell(write, vector[j], view) for _, vector in columns)]

    return Grid(header, view.rows(range(len(names)), row), "ll" + "r" * len(columns))


def boundary(
    write: Notation, features: Sequence[str], plane: Vector, view: View
) -> Text:
    """Where a score is 0. With one feature, the equation is solved for it."""
    if not any(plane[1:]):
        return view.say("plane.no-boundary")
    if len(features) == 1:
        root = -plane[0] / plane[1]
        confirm_product(plane, (1, root), 0)
        equation = name(features[0]) + write.equals(root)
    else:
        equation = expression(write, features, plane) + formula(" = 0")
    return view.say("plane.boundary", equation=equation)


def score(
    write: Notation, weights: Vector, point: Vector, threshold: Rational | int = 0
) -> Math:
    """The value of w·x − threshold, after its arithmetic if that is short."""
    value = dot(weights, point) - threshold
    if len(weights) > BY_HAND:
        confirm_product((*weights, threshold), (*point, -1), value)
        return write.number(value)
    arithmetic = write.products(weights, point)
    if threshold:
        arithmetic += formula(" − ") + write.factor(Rational(threshold))
    return arithmetic + formula(" = ") + write.number(value)


@np.errstate(all="ignore")
def closest(data: Dataset, plane: Vector, view: View) -> tuple[list[int], Text]:
    """The patterns for a check by hand, and a sentence to add if some are left out.

    Of many patterns, floats choose those that seem to have the least lead.
    """
    if len(data.points) <= CHECKED:
        return list(range(len(data.points))), ""
    largest = max(map(abs, plane)) or 1
    constant, *normal = (float(weight / largest) for weight in plane)
    leads = np.nan_to_num((data.points.floats() @ normal + constant) * data.signs)
    chosen = sorted(leads.argsort(kind="stable")[: CHECKED // 2].tolist())
    return chosen, (" ", view.say("plane.check-some", count=len(chosen)))


def share_table(
    write: Notation,
    shares: Sequence[Share],
    letter: str,
    view: View,
    most: int | None = None,
) -> Grid:
    """A row for each share: its pattern, any rival, and its weight under a letter."""
    header = [view.say("data.pattern"), formula(letter)]
    if shares[0].rival is not None:
        header.insert(1, view.say("plane.rival"))

    def row(share: Share) -> list[Text]:
        rival = [] if share.rival is None else [share.rival]
        return [str(share.pattern), *rival, cell(write, share.weight, view)]

    return Grid(header, view.rows(shares, row, most=most), "r" * len(header))


def margin_blocks(
    write: Notation, margin: Margin, view: View, key: str, **values: Text
) -> list[Block]:
    """A margin and the dual weights that prove it. The message `key` says which."""
    squared = exactly(write, margin.squared, view)
    size = formula("γ²") + squared + formula(", γ ") + rounded_root(margin.squared)
    u = listed(write, margin.weights, view)
    duals = share_table(write, margin.duals, "α", view, 12 if view.terminal else None)
    return [Paragraph(view.say(key, size=size, u=u, **values)), duals]


def mixture(
    write: Notation, parts: Sequence[tuple[Rational, Vector]], total: Vector
) -> Math | None:
    """A weighted sum of vectors written out, or None if it is too long to follow."""
    if max(len(parts), len(total)) > 2 * BY_HAND:
        return None
    terms = [write.factor(w) + formula("·") + write.vector(x) for w, x in parts]
    return series(terms, " + ") + formula(" = ") + write.vector(total)


def _shortened(parts: list[Math]) -> Math:
    """A vector of symbols, without its middle if it is long."""
    if len(parts) > IN_LINE:
        parts = [*parts[:2], formula("…"), *parts[-2:]]
    return bracketed(series(parts))


def bias_sentence(
    features: Sequence[str], rule: Presenting, write: Notation, view: View
) -> Text:
    """Where the bias stands in a pattern and in the weights."""
    one, inputs = [write.number(rule.bias_input)], list(map(name, features))
    inputs = {"first": one + inputs, "last": inputs + one, "none": inputs}[rule.bias]
    letters = [letter for letter, _ in weight_names(features, rule.bias, view)]
    pattern, weights = _shortened(inputs), _shortened(letters)
    return view.say(f"rule.bias.{rule.bias}", pattern=pattern, weights=weights)


def order_words(rule: Presenting, view: View) -> Text:
    """The order of the patterns, as part of a sentence."""
    if rule.order:
        return view.say("rule.order", order=", ".join(map(str, rule.order)))
    return view.say("rule.file-order")
