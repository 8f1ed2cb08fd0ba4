"""The perceptron's conventions in plain words."""

from exactrec.documents.document import Math, Text
from exactrec.documents.notation import Notation, bracketed, formula, name, series
from exactrec.documents.view import View
from exactrec.subjects.linear.planes import IN_LINE, weight_names
from exactrec.subjects.perceptron.patterns import Patterns


def _shortened(parts: list[Math]) -> Math:
    """A vector of symbols, without its middle if it is long."""
    if len(parts) > IN_LINE:
        parts = [*parts[:2], formula("…"), *parts[-2:]]
    return bracketed(series(parts))


def _bias(patterns: Patterns, write: Notation, view: View) -> Text:
    rule, features = patterns.conventions, patterns.data.features
    one, inputs = [write.number(rule.bias_input)], list(map(name, features))
    inputs = {"first": one + inputs, "last": inputs + one, "none": inputs}[rule.bias]
    letters = [letter for letter, _ in weight_names(features, rule.bias, view)]
    pattern, weights = _shortened(inputs), _shortened(letters)
    return view.say(f"rule.bias.{rule.bias}", pattern=pattern, weights=weights)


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
    order, stop = view.say("rule.file-order"), view.say("rule.stop")
    if rule.order:
        order = view.say("rule.order", order=", ".join(map(str, rule.order)))
    if rule.max_passes:
        stop = view.say("rule.limit", count=rule.max_passes)
    return [
        _bias(patterns, write, view),
        *_correction(patterns, write, view),
        view.say(f"rule.schedule.{rule.schedule}", order=order),
        stop,
    ]
