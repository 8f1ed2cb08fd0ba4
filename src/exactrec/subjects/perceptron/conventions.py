"""The perceptron's conventions in plain words."""

from exactrec.documents.document import Text
from exactrec.documents.notation import Notation, formula
from exactrec.documents.view import View
from exactrec.subjects.linear.conventions import bias_sentence, order_words
from exactrec.subjects.perceptron.patterns import Patterns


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
        bias_sentence(patterns.data.features, rule, write, view),
        *_correction(patterns, write, view),
        view.say(f"rule.schedule.{rule.schedule}", order=order_words(rule, view)),
        stop,
    ]
