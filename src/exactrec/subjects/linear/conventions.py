"""The conventions that all rules over patterns share, in plain words."""

from collections.abc import Sequence

from exactrec.documents.document import Math, Text
from exactrec.documents.notation import Notation, bracketed, formula, name, series
from exactrec.documents.view import View
from exactrec.subjects.linear.options import Presenting
from exactrec.subjects.linear.planes import IN_LINE, weight_names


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
