"""What the perceptron's keys say of separability, the margin and the bound."""

from sympy import Rational

from exactrec.documents.document import Block, Display, Grid, Heading, Paragraph, Text
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.subjects.linear import planes
from exactrec.subjects.linear.certificates import Share
from exactrec.subjects.perceptron.bound import growth_terms
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Setting


def separable(result: Setting, view: View) -> Text:
    """Whether the data are separable. Without a bias, fewer planes are on offer."""
    if result.separable:
        return view.say("train.separable")
    if result.conventions.bias == "none":
        return view.say("train.inseparable-unbiased")
    return view.say("train.inseparable")


def _obstruction(
    shares: tuple[Share, ...], patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """The shares under which the conditions cancel, and their sum if it is short."""
    header = [view.say("data.pattern"), formula("λ")]
    if patterns.several:
        header.insert(1, view.say("plane.rival"))

    def row(share: Share) -> list[Text]:
        rival = [share.rival or ""] if patterns.several else []
        return [str(share.pattern), *rival, planes.cell(write, share.weight, view)]

    message = "train.obstruction-several" if patterns.several else "train.obstruction"
    blocks: list[Block] = [
        Heading(view.say("train.why-not")),
        Paragraph(view.say(message)),
        Grid(header, view.rows(shares, row), "r" * len(header)),
    ]
    if patterns.several:
        return blocks
    parts = [(share.weight, patterns.rows[share.pattern - 1]) for share in shares]
    total = planes.mixture(write, parts, (Rational(0),) * patterns.width)
    return [*blocks, Display(total)] if total else blocks


def reasons(
    result: Setting, patterns: Patterns, write: Notation, view: View
) -> list[Block]:
    """The obstruction, or else the margin and the theorem on which the bound rests."""
    if result.obstruction:
        return _obstruction(result.obstruction, patterns, write, view)
    blocks: list[Block] = [Heading(view.say("train.bound-heading"))]
    margin = result.max_margin
    if margin is None or result.radius_squared is None:
        return [*blocks, Paragraph(view.say("train.no-margin"))]
    signed = view.say("train.signed-several" if patterns.several else "train.signed")
    blocks += planes.margin_blocks(write, margin, view, "train.margin", signed=signed)
    blocks.append(Paragraph(view.say("train.not-geometric")))
    if result.conventions.multiclass not in (None, "top-rival"):
        return [*blocks, Paragraph(view.say("train.no-bound"))]
    radius = formula("R²") + planes.exactly(write, result.radius_squared, view)
    together, twice_level = growth_terms(patterns)
    growth = write.linear([(together, formula("h²R²")), (twice_level, formula("h"))])
    return [*blocks, Paragraph(view.say("train.theorem", radius=radius, growth=growth))]
