"""`lms` in the classroom: its diagnosis, its variants and their marking."""

from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Literal

from sympy import Rational

from exactrec.classroom.credit import credited
from exactrec.classroom.plans import by_hand, size
from exactrec.core.exercise import Blank, Credit, Draw, Exercise
from exactrec.core.options import option, part_of, read_by
from exactrec.core.rubric import Rubric
from exactrec.documents.document import Block, Heading, Items
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset
from exactrec.exact.weights import flat
from exactrec.subjects.linear import drawing
from exactrec.subjects.linear.answers import WeightForm
from exactrec.subjects.linear.bias import augmented
from exactrec.subjects.linear.lesson import LinearLesson
from exactrec.subjects.linear.options import Start, read_rate
from exactrec.subjects.lms import key as pages
from exactrec.subjects.lms.method import lms
from exactrec.subjects.lms.options import LmsConventions, LmsOptions
from exactrec.subjects.lms.result import LmsRun
from exactrec.subjects.lms.rule import WidrowHoff, widrow_hoff

_OWN_CAUSES = ("other-targets", "flipped-class", "thresholded-output")


@dataclass(frozen=True, kw_only=True)
class LmsCourseRule(LmsConventions, Start):
    """The options of `lms` that describe the course's rule."""


class LmsLesson(LinearLesson[LmsRun]):
    """Diagnosis and follow-through for a key of `lms`."""

    kind = "lms"
    settings = LmsCourseRule

    def solve(self, data: Dataset, settings: LmsCourseRule) -> LmsRun:
        return lms(data, LmsOptions(**vars(settings)))

    def rule(self, key: LmsRun) -> WidrowHoff:
        inputs = augmented(key.problem.points, key.conventions)
        return widrow_hoff(inputs, key.targets, key.conventions, key.start, key.rate)

    def form(self, key: LmsRun) -> WeightForm:
        return WeightForm(
            start=key.start,
            end=key.weights,
            classes=key.owners,
            bias=key.conventions.bias,
            plain_bias=key.conventions.bias_input == 1,
            path=tuple(step.weights for step in key.steps),
        )

    def working(self, key: LmsRun, view: View) -> list[Block]:
        return [
            Heading(view.say("common.conventions")),
            Items(pages.conventions(key, view)),
            Heading(view.say("diagnose.key")),
            pages.steps_table(key, view),
        ]

    def cause(self, fault: str) -> str:
        return f"lms.cause.{fault}" if fault in _OWN_CAUSES else super().cause(fault)


LESSON = LmsLesson()


@dataclass(frozen=True, kw_only=True)
class LmsSettings(LmsConventions, drawing.PointSettings):
    """The options of `assign`, whose defaults keep the numbers of each step short."""

    rate: Annotated[Rational, read_by(read_rate)] = option(
        Rational(1, 10), "The positive size of a step.", "NUMBER"
    )
    patterns: Annotated[int, size(40)] | None = option(
        None, "The patterns of its table.  [default: 4]", "N"
    )
    features: Annotated[int, size(6)] = option(2, "Its features.", "N")
    places: Annotated[int, size(3, least=0)] = option(
        0, "Decimal places of its numbers.", "N"
    )


@dataclass(frozen=True, kw_only=True)
class LmsPlan(drawing.PointPlan):
    """What the variants of a problem of least mean squares have in common."""

    problem: Literal["lms"] = "lms"
    conventions: LmsConventions


class LmsExercise(Exercise[LmsPlan, LmsRun]):
    """Make a pass of the rule by hand, and give the last weights."""

    kind = "lms"
    settings = LmsSettings
    plan = LmsPlan
    variant = drawing.PointVariant

    def planned(self, settings: LmsSettings) -> LmsPlan:
        conventions = part_of(settings, LmsConventions)
        drawing.need_hand_work({"bias_input": conventions.bias_input})
        return LmsPlan(
            patterns=settings.patterns or max(conventions.order or [4]),
            features=settings.features,
            places=settings.places,
            labels=settings.labels or ("1", "-1"),
            start=settings.start,
            rate=settings.rate,
            conventions=replace(conventions, max_passes=conventions.max_passes or 1),
        )

    def draw(self, plan: LmsPlan, ending: str, random: Random) -> Draw:
        bias = plan.conventions.bias
        several = plan.conventions.targets == "one-hot" or len(plan.labels) > 2
        data = drawing.drawn_table(plan, bias, random, several=several)
        if data is None:
            return Draw()
        start = drawing.drawn_start(plan, bias, random, several=several, distance=2)
        key = lms(
            data, LmsOptions(**vars(plan.conventions), start=start, rate=plan.rate)
        )
        # Every step must call for work, in numbers that can be written out.
        flaw = None
        if key.updates < len(key.steps) or not any(flat(key.weights)):
            flaw = "a step that needs no work"
        if not all(by_hand(flat(step.weights)) for step in key.steps):
            flaw = "long numbers (take fewer patterns, passes or places)"
        return Draw(None if flaw else lambda: key, key.updates, flaw)

    def blanks(self, key: LmsRun, view: View) -> list[Blank]:
        return LESSON.blanks(key, view)

    def judge(
        self, key: LmsRun, answer: str, steps: str, rubric: Rubric
    ) -> Credit | None:
        return credited(LESSON, key, answer, steps, rubric)

    def sheet_rows(self, key: LmsRun, view: View) -> int:
        return pages.sheet_rows(key)


EXERCISE = LmsExercise()
