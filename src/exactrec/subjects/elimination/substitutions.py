"""The worked steps of an elimination, in the paper's form."""

import re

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
from exactrec.subjects.elimination.result import Elimination, Inequality
from exactrec.subjects.elimination.working import working

_TERMINAL_STEPS = 6  # The steps that the terminal shows of a long run.
_TERMINAL_CELLS = 400  # The most coefficients of a system that it shows.
_EPSILON = formula("ε")
_NOTHING = formula("")
_EQUALS = formula(" = ")


def tag(line: int) -> Math:
    """The number of a line of the problem."""
    return formula("({line})", line=line)


def _variables(result: Elimination) -> list[list[Math]]:
    """The names of the current variables before each step, and after the last."""
    # The new variables take a letter that no unknown has with an index.
    unknowns = result.problem.variables
    taken = {x[0] for x in unknowns if re.fullmatch(r"._?\d+", x)}
    letter = next((letter for letter in "dstuvδ" if letter not in taken), "τ")
    names, made = [[name(unknown) for unknown in unknowns]], 0
    for step in result.steps:
        names.append(list(names[-1]))
        if step.column:
            made += 1
            names[-1][step.column - 1] = symbol(letter, made)
    return names


class WorkedSteps:
    """Writes a run out under headings of some `level`. Steps count from 0 here."""

    def __init__(
        self, result: Elimination, write: Notation, view: View, level: int = 2
    ) -> None:
        self.result, self.write, self.view, self.level = result, write, view, level
        self.working = working(result)
        self.names = _variables(result)

    def _row(
        self, number: int, row: Inequality, index: int, note: Math = _NOTHING
    ) -> Equation:
        """A row in the variables that are current before a step."""
        left = self.write.linear(zip(row.coefficients, self.names[index], strict=True))
        right = self.write.linear([(row.bound, None), (row.epsilon, _EPSILON)])
        label = formula("[{row}]", row=number) + note
        return Equation(left, formula(" ≥ ") + right, label)

    def _right_side(self, index: int) -> Math:
        """Equation (9), with the new variable last."""
        step = self.result.steps[index]
        substitution = step.substitution
        assert substitution and step.column
        constants = [(substitution.constant, None), (substitution.epsilon, _EPSILON)]
        terms = list(zip(substitution.coefficients, self.names[index + 1], strict=True))
        terms.append(terms.pop(step.column - 1))
        return self.write.linear([*constants, *terms])

    def _first_system(self) -> list[Block]:
        lines = []
        for number, row in enumerate(self.working.first_system, 1):
            origin = self.result.rows[number - 1]
            line = self.result.problem.relations[origin.relation - 1].line
            lines.append(self._row(number, row, 0, formula(" ← ") + tag(line)))
        return [Paragraph(self.view.say("solve.rows")), Equations(lines)]

    def _step(self, index: int, dropped: set[int]) -> list[Block]:
        """One step. `dropped` collects the relations that are excluded."""
        step, say = self.result.steps[index], self.view.say
        blocks: list[Block] = [
            Heading(say("solve.step", number=index + 1), self.level),
            Paragraph(say("solve.residual", row=step.row)),
            Equations([self._row(step.row, step.residual, index)]),
        ]
        if not step.column:
            dropped.add(self.result.rows[step.row - 1].relation)
            fate = "solve.stuck" if self.result.excluded is None else "solve.dropped"
            return [*blocks, Paragraph(say(fate))]

        old, new = (names[step.column - 1] for names in self.names[index : index + 2])
        blocks.append(Paragraph(say("solve.express", old=old, new=new)))
        blocks.append(Display(old + _EQUALS + self._right_side(index)))
        if step.system:
            rows = [
                self._row(number, row, index + 1)
                for number, row in enumerate(step.system, 1)
                if self.result.rows[number - 1].relation not in dropped
            ]
            blocks += [Paragraph(say("solve.becomes")), Equations(rows)]
        return blocks

    def _back_substitution(self) -> list[Block]:
        say, number, lines = self.view.say, self.write.number, []
        for index, step in reversed(list(enumerate(self.result.steps))):
            if step.column:
                value = number(self.working.values[index][step.column - 1])
                right = _EQUALS + self._right_side(index) + _EQUALS + value
                lines.append(Equation(self.names[index][step.column - 1], right))
        zeros = series([*self.names[-1], formula("0")], " = ")
        said = say("solve.zero", zeros=zeros) if self.names[-1] else ""
        if self.result.epsilon:
            said = (said, " ", say("solve.epsilon", value=number(self.result.epsilon)))
        heading = Heading(say("solve.back"), self.level)
        return [heading, Paragraph(said), Equations(lines)]

    def _ending(self, shown: int) -> list[Block]:
        """What follows the steps that are shown."""
        result, say = self.result, self.view.say
        if shown < len(result.steps):
            return [Paragraph(say("solve.elided", count=len(result.steps) - shown))]
        if not result.complete:
            return [Paragraph(say("solve.partial"))]
        if result.status in ("cycles", "stopped"):
            step = result.cycle_start or 0
            return [Paragraph(say(f"solve.after.{result.status}", step=step))]
        return [] if result.solution is None else self._back_substitution()

    def blocks(self) -> list[Block]:
        """Every recorded step, and back-substitution if they reach a solution."""
        if self.result.rule == "fast":
            return [Paragraph(self.view.say("solve.no-steps"))]
        shown, dropped = len(self.result.steps), set[int]()
        # The terminal shows only the first of many steps, and none of a large system.
        cells = len(self.result.rows) * len(self.names[0])
        if self.view.terminal and cells > _TERMINAL_CELLS:
            return self._ending(0)
        if self.view.terminal and shown > 2 * _TERMINAL_STEPS:
            shown = _TERMINAL_STEPS
        blocks = self._first_system() if self.working.first_system else []
        for index in range(shown):
            blocks += self._step(index, dropped)
        return blocks + self._ending(shown)
