"""The perceptron's conventions in plain words."""

from exactrec.documents.document import Math, Text
from exactrec.documents.notation import Notation, bracketed, formula, name, series
from exactrec.documents.view import View
from exactrec.subjects.linear.planes import IN_LINE, weight_names
from exactrec.subjects.perceptron.patterns import Patterns


def _shortened(parts: list[Math]) -> Math:
    return bracketed(
        series(
            parts if len(parts) <= IN_LINE else [*parts[:2], formula("…"), *parts[-2:]]
        )
    )


def conventions(patterns: Patterns, write: Notation, view: View) -> list[Text]:
    """One sentence for each thing that books differ on."""
    rule, data = patterns.conventions, patterns.data
    one, inputs = [write.number(rule.bias_input)], list(map(name, data.features))
    inputs = {"first": one + inputs, "last": inputs + one, "none": inputs}[rule.bias]
    weights = _shortened(
        [sign for sign, _ in weight_names(data.features, rule.bias, view)]
    )
    margin = write.number(rule.margin)
    said = [
        view.say(f"rule.bias.{rule.bias}", pattern=_shortened(inputs), weights=weights)
    ]
    if patterns.several:
        said += [
            view.say(f"rule.several.{rule.at_zero}", margin=margin),
            view.say(f"rule.lowered.{rule.multiclass}"),
        ]
    else:
        less = (
            formula(" − ") + write.factor(rule.threshold)
            if rule.threshold
            else formula("")
        )
        said += [
            view.say("rule.score", score=formula("w·x") + less, margin=margin),
            view.say(
                f"rule.{'at-margin' if rule.margin else 'at-zero'}.{rule.at_zero}",
                margin=margin,
            ),
            view.say(f"rule.update.{rule.update}", gain=write.number(patterns.gain)),
        ]
    order = (
        view.say("rule.order", order=", ".join(map(str, rule.order)))
        if rule.order
        else view.say("rule.file-order")
    )
    stop = (
        view.say("rule.limit", count=rule.max_passes)
        if rule.max_passes
        else view.say("rule.stop")
    )
    return [*said, view.say(f"rule.schedule.{rule.schedule}", order=order), stop]
