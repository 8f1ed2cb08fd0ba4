"""The worked steps of an elimination, in the paper's form."""

import re
from collections.abc import Sequence

from sympy import Rational

from exactrec.documents.document import (
    Block,
    Display,
    Equation,
    Equations,
    Heading,
    Math,
    Paragraph,
)
from exactrec.documents.notation import Notation, formula, name, series, symbol
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot
from exactrec.subjects.elimination.result import (
    Elimination,
    EliminationStep,
    Inequality,
)

_IN_TERMINAL = 6  # steps
_EPSILON = formula("ε")


def tag(line: int) -> Math:
    """The number of a line of the problem."""
    return formula("({line})", line=line)


def _row_tag(row: int) -> Math:
    return formula("[{row}]", row=row)


class WorkedSteps:
    """Names the variables as the run replaces them."""

    def __init__(
        self, result: Elimination, write: Notation, view: View, level: int = 2
    ) -> None:
        self.result, self.write, self.view, self.level = result, write, view, level
        unknowns = result.problem.variables
        letter = next(
            (
                c
                for c in "dstuvδ"
                if not any(re.fullmatch(rf"{c}_?\d+", each) for each in unknowns)
            ),
            "τ",
        )
        self.names: list[list[Math]] = [list(map(name, unknowns))]
        """The current variables before each step, and after the last."""
        made = 0
        for step in result.steps:
            names = list(self.names[-1])
            if step.column:
                names[step.column - 1] = symbol(letter, made := made + 1)
            self.names.append(names)

    def _values(self, steps: Sequence[EliminationStep]) -> list[Vector]:
        """The variables' values before each of the steps and after the last, when those left at the end are 0."""
        values = [(Rational(0),) * len(self.names[0])]
        for step in reversed(steps):
            now = list(values[-1])
            if (made := step.substitution) and step.column:
                shift = made.constant + made.epsilon * (self.result.epsilon or 0)
                now[step.column - 1] = shift + dot(made.coefficients, now)
            values.append(tuple(now))
        return values[::-1]

    def visited(self) -> list[Vector]:
        """The original unknowns at the start and after each of the first substitutions."""
        steps = [step for step in self.result.steps if step.column][:30]
        return [self._values(steps[:count])[0] for count in range(len(steps) + 1)]

    def _row(self, row: Inequality, names: Sequence[Math], label: Math) -> Equation:
        right = self.write.linear([(row.bound, None), (row.epsilon, _EPSILON)])
        return Equation(
            self.write.linear(zip(row.coefficients, names, strict=True)),
            formula(" ≥ ") + right,
            label,
        )

    def _right_side(self, index: int) -> Math:
        """Equation (9), with the new variable last."""
        step = self.result.steps[index]
        assert step.substitution and step.column
        terms: list[tuple[Rational, Math | None]] = [
            *zip(step.substitution.coefficients, self.names[index + 1], strict=True)
        ]
        terms.append(terms.pop(step.column - 1))
        return self.write.linear(
            [
                (step.substitution.constant, None),
                (step.substitution.epsilon, _EPSILON),
                *terms,
            ]
        )

    def _first_system(self) -> list[Block]:
        system, lines = self.result.problem, []
        for number, origin in enumerate(self.result.rows, 1):
            each, way = (
                system.relations[origin.relation - 1],
                -1 if origin.negated else 1,
            )
            coefficients = tuple(
                way * each.terms.get(unknown, Rational(0))
                for unknown in system.variables
            )
            row = Inequality(
                coefficients, way * each.bound, Rational(each.sense in ("<", ">"))
            )
            lines.append(
                self._row(
                    row,
                    self.names[0],
                    _row_tag(number) + formula(" ← ") + tag(each.line),
                )
            )
        return [Paragraph(self.view.say("solve.rows")), Equations(lines)]

    def _step(self, index: int, dropped: set[int]) -> list[Block]:
        step, say, origins = self.result.steps[index], self.view.say, self.result.rows
        blocks: list[Block] = [
            Heading(say("solve.step", number=index + 1), self.level),
            Paragraph(say("solve.residual", row=step.row)),
            Equations(
                [self._row(step.residual, self.names[index], _row_tag(step.row))]
            ),
        ]
        if not step.column:
            dropped.add(origins[step.row - 1].relation)
            return [
                *blocks,
                Paragraph(
                    say(
                        "solve.stuck"
                        if self.result.excluded is None
                        else "solve.dropped"
                    )
                ),
            ]
        old, new = (names[step.column - 1] for names in self.names[index : index + 2])
        blocks += [
            Paragraph(say("solve.express", old=old, new=new)),
            Display(old + formula(" = ") + self._right_side(index)),
        ]
        if step.system:
            kept = [
                (n, row)
                for n, row in enumerate(step.system, 1)
                if origins[n - 1].relation not in dropped
            ]
            rows = [
                self._row(row, self.names[index + 1], _row_tag(n)) for n, row in kept
            ]
            blocks += [Paragraph(say("solve.becomes")), Equations(rows)]
        return blocks

    def _back(self) -> list[Block]:
        steps, say, number = self.result.steps, self.view.say, self.write.number
        values = self._values(steps)
        lines = [
            Equation(
                self.names[i][step.column - 1],
                formula(" = ")
                + self._right_side(i)
                + formula(" = ")
                + number(values[i][step.column - 1]),
            )
            for i, step in reversed(list(enumerate(steps)))
            if step.column
        ]
        zero = (
            say("solve.zero", zeros=series([*self.names[-1], formula("0")], " = "))
            if self.names[-1]
            else ""
        )
        small = (
            (" ", say("solve.epsilon", value=number(self.result.epsilon)))
            if self.result.epsilon
            else ""
        )
        return [
            Heading(say("solve.back"), self.level),
            Paragraph((zero, small)),
            Equations(lines),
        ]

    def blocks(self) -> list[Block]:
        """Every recorded step, and back-substitution if they reach a solution."""
        result, view, dropped = self.result, self.view, set[int]()
        if result.rule == "fast":
            return [Paragraph(view.say("solve.no-steps"))]
        small = len(result.rows) * len(self.names[0]) <= (
            400 if view.terminal else 40_000
        )
        shown = (
            len(result.steps)
            if not view.terminal or (small and len(result.steps) <= 2 * _IN_TERMINAL)
            else _IN_TERMINAL * small
        )
        blocks = self._first_system() if small else []
        blocks += [
            block for index in range(shown) for block in self._step(index, dropped)
        ]
        if shown < len(result.steps):
            return [
                *blocks,
                Paragraph(view.say("solve.elided", count=len(result.steps) - shown)),
            ]
        if not result.complete:
            return [*blocks, Paragraph(view.say("solve.partial"))]
        if result.status in ("cycles", "stopped"):
            return [
                *blocks,
                Paragraph(
                    view.say(
                        f"solve.after.{result.status}", step=result.cycle_start or 0
                    )
                ),
            ]
        return blocks if result.solution is None else blocks + self._back()
