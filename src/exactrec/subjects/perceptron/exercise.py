"""The perceptron in `assign` and `mark`: a table that takes some updates to learn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random
from typing import Annotated, Literal

from sympy import Rational

from exactrec.classroom.credit import credited
from exactrec.classroom.plans import band, by_hand
from exactrec.core.exercise import Band, Blank, Credit, Draw, Exercise
from exactrec.core.iteration import steps as steps_of
from exactrec.core.learning import Update
from exactrec.core.options import option, part_of
from exactrec.core.rubric import Rubric
from exactrec.documents.notation import formula
from exactrec.documents.view import View
from exactrec.errors import InputError
from exactrec.exact.weights import flat
from exactrec.subjects.linear.drawing import (
    PointPlan,
    PointSettings,
    PointVariant,
    drawn_start,
    drawn_table,
    need_hand_work,
)
from exactrec.subjects.perceptron.key import train_rows
from exactrec.subjects.perceptron.lesson import LESSON
from exactrec.subjects.perceptron.method import train
from exactrec.subjects.perceptron.options import Conventions, TrainOptions
from exactrec.subjects.perceptron.patterns import Patterns
from exactrec.subjects.perceptron.result import Training
from exactrec.subjects.perceptron.rule import Perceptron, perceptron


@dataclass(frozen=True, kw_only=True)
class PerceptronSettings(Conventions, PointSettings):
    """The perceptron's options of `assign`."""

    updates: Annotated[Band, band(100)] | None = option(
        None, "The updates that the perceptron takes.  [default: 8-10]", "LEAST-MOST"
    )
    allow_ties: bool = option(False, "Allow a score of exactly 0.")


@dataclass(frozen=True, kw_only=True)
class PerceptronPlan(PointPlan):
    """What the variants of a perceptron problem have in common."""

    problem: Literal["perceptron"] = "perceptron"
    updates: Band
    allow_ties: bool
    conventions: Conventions


def _usual_updates(patterns: int, conventions: Conventions) -> Band:
    """A band that many random problems meet."""
    most = 5 if conventions.schedule == "batch" else 10
    if conventions.max_passes:
        a_pass = max(1, patterns // 2) if conventions.schedule == "cyclic" else 1
        most = min(most, conventions.max_passes * a_pass)
    return most - (most + 1) // 4, most


def _passes(plan: PerceptronPlan, rule: Perceptron, made: list[Update]) -> int | None:
    """The passes of a run, or None unless it converged or met the course's limit."""
    last = made[-1].pass_ if made else 0
    if last == rule.max_passes:
        return last if last == plan.conventions.max_passes else None
    # A rule that leaves ties uncorrected may stall with a pattern on its boundary.
    weights = made[-1].after.weights if made else rule.first
    lenient = rule.at_zero == "correct" and not rule.margin
    if lenient and any(rule.present(weights, pattern).tie for pattern in rule.order):
        return None
    return last + 1


def _flaw(plan: PerceptronPlan, rule: Perceptron, made: list[Update]) -> str | None:
    """What makes a run unfit for a student."""
    if not plan.allow_ties and rule.meets_tie(made):
        return "an exact tie (see --allow-ties)"
    if not all(by_hand(chain(*update.after.weights)) for update in made):
        return "long numbers"
    end = made[-1].after.weights
    if end == rule.first or not any(chain(*end)):
        return "an answer that needs no work"
    return None


class PerceptronExercise(Exercise[PerceptronPlan, Training]):
    """Run the rule by hand, and give the last weights."""

    kind = "train"
    settings = PerceptronSettings
    plan = PerceptronPlan
    variant = PointVariant
    band = "updates"

    def planned(self, settings: PerceptronSettings) -> PerceptronPlan:
        rule = part_of(settings, Conventions)
        labels = settings.labels or (
            ("1", "2", "3") if rule.multiclass else ("1", "-1")
        )
        if len(labels) > 2 and not rule.multiclass:
            rule = replace(rule, multiclass="top-rival")
        numbers = ("bias_input", "threshold", "margin")
        need_hand_work({name: getattr(rule, name) for name in numbers})
        from_zero = settings.start and not any(flat(settings.start))
        if from_zero and not (settings.allow_ties or rule.threshold or rule.margin):
            raise InputError(
                "from zero weights the first score is an exact tie; add --allow-ties "
                "or drop --start",
                option="start",
            )
        patterns = settings.patterns or len(rule.order or ()) or 6
        # One feature would leave too few different problems.
        least_features = 2 if rule.multiclass or rule.bias == "none" else 1
        return PerceptronPlan(
            patterns=patterns,
            features=settings.features or least_features,
            places=settings.places,
            labels=labels,
            start=settings.start,
            rate=settings.rate,
            updates=settings.updates or _usual_updates(patterns, rule),
            allow_ties=settings.allow_ties,
            conventions=rule,
        )

    def endings(self, plan: PerceptronPlan) -> Sequence[str]:
        return ["learnt in time"]

    def draw(self, plan: PerceptronPlan, ending: str, random: Random) -> Draw:
        conventions, (least, most) = plan.conventions, plan.updates
        bias, several = conventions.bias, bool(conventions.multiclass)
        data = drawn_table(plan, bias, random, several=several)
        if data is None:
            return Draw()
        distance = max(most, 6) * plan.rate
        start = drawn_start(plan, bias, random, several=several, distance=distance)
        # Every pass but the last has an update, so a longer run is far too long.
        enough = 3 * most + 2
        patterns = Patterns(data, conventions)
        rule = perceptron(patterns, patterns.start(start), plan.rate)
        rule = replace(rule, max_passes=min(rule.max_passes or enough, enough))
        made = list(steps_of(rule))
        passes = _passes(plan, rule, made)
        if passes is None:
            return Draw()
        if not least <= len(made) <= most:
            return Draw(steps=len(made))
        flaw = _flaw(plan, rule, made)
        if flaw:
            return Draw(steps=len(made), flaw=flaw)
        key = partial(train, data, TrainOptions.under(conventions, start, plan.rate))
        return Draw(key, len(made), passes=passes)

    def blanks(self, key: Training, view: View) -> list[Blank]:
        label = view.say("assign.gap.updates")
        updates = Blank(label, Rational(key.updates), aside=formula("M"))
        return [*LESSON.blanks(key, view), updates]

    def judge(
        self, key: Training, answer: str, steps: str, rubric: Rubric
    ) -> Credit | None:
        return credited(LESSON, key, answer, steps, rubric)

    def sheet_rows(self, key: Training, view: View) -> int:
        return train_rows(key, view)


EXERCISE = PerceptronExercise()
