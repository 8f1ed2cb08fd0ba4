"""A system in `assign` and `mark`: a few inequalities in non-negative unknowns."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Literal

from sympy import Rational

from exactrec.classroom.plans import band, by_hand, size
from exactrec.classroom.variants import Variant
from exactrec.core.exercise import Band, Blank, Credit, Draw, Exercise, Plan
from exactrec.core.options import option
from exactrec.core.rubric import Rubric
from exactrec.documents.document import Text
from exactrec.documents.notation import formula
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.judging import SystemJudgement, comparable, credited
from exactrec.subjects.elimination.key import solve_rows
from exactrec.subjects.elimination.method import SolveOptions, solve
from exactrec.subjects.elimination.result import Elimination, PivotRule
from exactrec.subjects.elimination.working import working

Outcome = Literal["feasible", "infeasible", "mixed"]

_COEFFICIENTS = (-3, -2, -2, -1, -1, -1, 0, 1, 1, 1, 2, 2, 3)


@dataclass(frozen=True, kw_only=True)
class SystemSettings:
    """A system's options of `assign`."""

    outcome: Outcome = option("mixed", "How a system ends.")
    unknowns: Annotated[int, size(6)] = option(
        3, "Its unknowns, all non-negative.", "N"
    )
    relations: Annotated[int, size(12)] | None = option(
        None, "Its other relations.  [default: unknowns + 1]", "N"
    )
    substitutions: Annotated[Band, band(12)] | None = option(
        None, "The substitutions that it takes.  [default: 2-3]", "LEAST-MOST"
    )
    rule: Literal["least-index", "first", "largest"] = option(
        "least-index", "Its pivot rule."
    )


@dataclass(frozen=True, kw_only=True)
class SystemPlan(Plan):
    """What the variants of a system have in common."""

    problem: Literal["system"] = "system"
    outcome: Outcome
    unknowns: int
    relations: int  # The sign lines are not counted.
    substitutions: Band
    rule: PivotRule


@dataclass(frozen=True, kw_only=True)
class SystemVariant(Variant):
    """A student's system, which is `key.problem`, and its answer."""

    status: str
    solution: Mapping[str, Rational] | None
    multipliers: Vector | None

    @staticmethod
    def repeated(key: Elimination) -> dict[str, Any]:
        names = ("status", "solution", "multipliers")
        return {name: getattr(key, name) for name in names}


def _drawn_system(plan: SystemPlan, random: Random) -> System:
    """Relations with small whole numbers, and then a sign line for each unknown."""
    names = tuple(f"x{j}" for j in range(1, plan.unknowns + 1))
    lines: list[Relation] = []
    while len(lines) < plan.relations:
        drawn = {name: Rational(random.choice(_COEFFICIENTS)) for name in names}
        terms = {name: value for name, value in drawn.items() if value}
        if len(terms) >= min(2, plan.unknowns):
            bound = Rational(random.choice((-1, 1, 1)) * random.randint(1, 9))
            sense: Any = random.choice((">=", ">=", "<="))
            lines.append(Relation(len(lines) + 1, terms, sense, bound))
    for line, name in enumerate(names, len(lines) + 1):
        lines.append(Relation(line, {name: Rational(1)}, ">=", Rational(0), sign=True))
    return System(names, tuple(lines), "decimal")


def _flaw(key: Elimination) -> str | None:
    """What makes a run unfit for a student."""
    numbers = list(key.multipliers or ())
    for step in key.steps:
        rows = step.system or ()
        # More bounds of 0 than there are unknowns make the point degenerate.
        if sum(not row.bound for row in rows) > len(key.problem.variables):
            return "an exact tie"
        numbers += [value for row in rows for value in (*row.coefficients, row.bound)]
        numbers += step.substitution.coefficients if step.substitution else ()
    return None if by_hand(numbers, 2) else "long numbers"


def _solution(key: Elimination) -> Vector:
    return tuple((key.solution or {}).values())


class SystemExercise(Exercise[SystemPlan, Elimination]):
    """Find a solution by residual elimination, or show that there is none."""

    kind = "solve"
    settings = SystemSettings
    plan = SystemPlan
    variant = SystemVariant
    judgement = SystemJudgement
    band = "substitutions"

    def planned(self, settings: SystemSettings) -> SystemPlan:
        unknowns = settings.unknowns
        usual = min(unknowns, 2), min(unknowns, 3)
        return SystemPlan(
            outcome=settings.outcome,
            unknowns=unknowns,
            relations=settings.relations or unknowns + 1,
            substitutions=settings.substitutions or usual,
            rule=settings.rule,
        )

    def endings(self, plan: SystemPlan) -> Sequence[str]:
        return ["feasible", "infeasible"] if plan.outcome == "mixed" else [plan.outcome]

    def draw(self, plan: SystemPlan, ending: str, random: Random) -> Draw:
        key = solve(_drawn_system(plan, random), SolveOptions(rule=plan.rule))
        if key.status != ending:
            return Draw()
        steps = sum(step.column is not None for step in key.steps)
        if not plan.substitutions[0] <= steps <= plan.substitutions[1]:
            return Draw(steps=steps)
        flaw = _flaw(key)
        return Draw(steps=steps, flaw=flaw) if flaw else Draw(lambda: key, steps)

    def blanks(self, key: Elimination, view: View) -> list[Blank]:
        """An LMS cannot judge any valid answer, so it asks where the rule ends.

        The blanks are the same whether there is a solution or not.
        """
        points = working(key).visited
        blanks = [
            Blank(view.say("assign.gap.feasible"), Rational(key.status == "feasible")),
            Blank(view.say("assign.gap.substitutions"), Rational(len(points) - 1)),
        ]
        for name, value in zip(key.problem.variables, points[-1], strict=True):
            blanks.append(Blank(view.say("assign.gap.unknown", name=name), value))
        return blanks

    def answer(self, key: Elimination) -> Hashable:
        return comparable(_solution(key), key.multipliers)

    def columns(self, key: Elimination, view: View) -> list[tuple[Text, Text]]:
        cell = view.notation("decimal").vector(key.conflict or _solution(key))
        if key.conflict:
            cell = formula("∅ ") + cell
        return [(view.say("common.answer"), cell)]

    def judge(
        self, key: Elimination, answer: str, steps: str, rubric: Rubric
    ) -> Credit | None:
        return credited(key, answer, rubric) if answer else None

    def sheet_rows(self, key: Elimination, view: View) -> int:
        return solve_rows(key)


EXERCISE = SystemExercise()
