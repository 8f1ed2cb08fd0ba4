"""What the perceptron's documents say of its conventions, separability and bound."""

from sympy import Rational

from exactrec.documents.document import Block, Display, Heading, Paragraph, Text
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.subjects.linear import planes
from exactrec.subjects.linear.certificates import Share
from exactrec.subjects.perceptron.bound import growth_terms
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Setting


def _correction(patterns: Patterns, write: Notation, view: View) -> list[Text]:
    """When a pattern is wrong, and how it is corrected."""
    rule = patterns.conventions
    margin = write.number(rule.margin)
    if patterns.several:
        return [
            view.say(f"rule.several.{rule.at_zero}", margin=margin),
            view.say(f"rule.lowered.{rule.multiclass}"),
        ]
    score = formula("w·x")
    if rule.threshold:
        score += formula(" − ") + write.factor(rule.threshold)
    tie = "at-margin" if rule.margin else "at-zero"
    return [
        view.say("rule.score", score=score, margin=margin),
        view.say(f"rule.{tie}.{rule.at_zero}", margin=margin),
        view.say(f"rule.update.{rule.update}", gain=write.number(patterns.gain)),
    ]


def conventions(patterns: Patterns, write: Notation, view: View) -> list[Text]:
    """One sentence for each thing that books differ on."""
    rule = patterns.conventions
    stop = view.say("rule.stop")
    if rule.max_passes:
        stop = view.say("rule.limit", count=rule.max_passes)
    return [
        planes.bias_sentence(patterns.data.features, rule, write, view),
        *_correction(patterns, write, view),
        view.say(
            f"rule.schedule.{rule.schedule}", order=planes.order_words(rule, view)
        ),
        stop,
    ]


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
    message = "train.obstruction-several" if patterns.several else "train.obstruction"
    blocks: list[Block] = [
        Heading(view.say("train.why-not")),
        Paragraph(view.say(message)),
        planes.share_table(write, shares, "λ", view),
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
