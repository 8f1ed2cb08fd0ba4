"""The perceptron in `diagnose`. Its faults are with the rule."""

from dataclasses import dataclass, replace
from math import lcm

from sympy import QQ, Rational

from exactrec.classroom.weights import same
from exactrec.core.learning import in_field
from exactrec.documents.document import Block, Heading, Items
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import Weights, flat
from exactrec.subjects.linear.answers import WeightForm
from exactrec.subjects.linear.lesson import LinearLesson
from exactrec.subjects.linear.options import Start
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import Conventions, TrainOptions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.presentations import steps_table
from exactrec.subjects.perceptron.remarks import conventions
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.perceptron.rule import Perceptron, perceptron


@dataclass(frozen=True, kw_only=True)
class CourseRule(Conventions, Start):
    """The options of `train` that describe the course's rule."""


class PerceptronLesson(LinearLesson[Training]):
    """Diagnosis and follow-through for a key of `train`."""

    kind = "train"
    settings = CourseRule

    def solve(self, data: Dataset, settings: CourseRule) -> Training:
        return train(data, TrainOptions.under(settings, settings.start, settings.rate))

    def rule(self, key: Training) -> Perceptron:
        return perceptron(Patterns(key.problem, key.conventions), key.start, key.rate)

    def form(self, key: Training) -> WeightForm:
        # Weights are the start plus whole steps, or half steps under a fault, so they
        # are all multiples of one unit.
        patterns = Patterns(key.problem, key.conventions)
        inputs = lcm(*set(patterns.points.denominators.tolist()))
        step = 2 * key.rate.q * patterns.gain.q * inputs
        unit = Rational(1, lcm(step, *(weight.q for weight in flat(key.start))))
        rule = key.conventions
        return WeightForm(
            start=key.start,
            end=key.weights,
            classes=key.problem.classes,
            bias=rule.bias,
            plain_bias=rule.bias_input == 1 and not rule.threshold,
            unit=unit,
        )

    def working(self, key: Training, view: View) -> list[Block]:
        patterns = Patterns(key.problem, key.conventions)
        write = view.notation(key.problem.style)
        return [
            Heading(view.say("common.conventions")),
            Items(conventions(patterns, write, view)),
            Heading(view.say("diagnose.key")),
            *steps_table(key, patterns, write, replace(view, updates_only=True)),
        ]

    def separates(self, key: Training, weights: Weights) -> bool:
        # Such weights are those with which the strictest rule would stop at once.
        strict = replace(self.rule(key), margin=QQ(0), at_zero="mistake")
        rows = in_field(weights)
        return not any(strict.present(rows, pattern).wrong for pattern in strict.order)

    def effortless(self, key: Training, weights: Weights) -> bool:
        """Whether the weights are y·x for the first pattern."""
        rule = self.rule(key)
        first = tuple(rule.classes[0] * x for x in rule.point(0))
        return not rule.multiclass and same(in_field(weights), (first,))

    def cause(self, fault: str) -> str:
        # The perceptron's two forms of the update explain a wrong size of step.
        own = fault in ("doubled-step", "halved-step")
        return f"diagnose.perceptron.{fault}" if own else super().cause(fault)


LESSON = PerceptronLesson()
