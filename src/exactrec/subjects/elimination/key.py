"""The key and the student's sheet of `solve`."""

from functools import partial

from exactrec.documents.document import (
    Block,
    Document,
    Equation,
    Equations,
    Figure,
    Grid,
    Heading,
    Paragraph,
    Text,
    joined,
)
from exactrec.documents.layout import answer_form, blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula, name, series
from exactrec.documents.view import View
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.figures import region
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.elimination.substitutions import WorkedSteps, tag
from exactrec.subjects.elimination.working import LineSum, Working
from exactrec.subjects.linear import planes

_SIGNS = {">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "="}
_FEW_RELATIONS = 30  # The most that the terminal lists, or that a figure draws.
_TERMINAL_TERMS = 8  # The most terms of a line in a sum that the terminal shows.
_TERMINAL_SUMS = 3  # The most sums that it shows.


def _equation(write: Notation, relation: Relation) -> Equation:
    left = write.linear((a, name(unknown)) for unknown, a in relation.terms.items())
    right = formula(f" {_SIGNS[relation.sense]} ") + write.number(relation.bound)
    return Equation(left, right, tag(relation.line))


def _problem(system: System, write: Notation, view: View) -> list[Block]:
    count = len(system.relations)
    size = view.say("solve.size", relations=count, unknowns=len(system.variables))
    if view.terminal and count > _FEW_RELATIONS:
        return [Paragraph((size, " ", view.say("solve.unlisted")))]
    lines = [_equation(write, relation) for relation in system.relations]
    return [Paragraph((size, " ", view.say("solve.lines"))), Equations(lines)]


def _conventions(result: Elimination, view: View) -> list[Text]:
    topics = ["form", "substitution", f"rule.{result.rule}"]
    if any(relation.sense in ("<", ">") for relation in result.problem.relations):
        topics.append("strict")
    topics.append("stop" if result.excluded is None else "exclusion")
    return [view.say(f"solve.{topic}") for topic in topics]


def solve_answer(result: Elimination, view: View) -> list[Text]:
    """The lines of the boxed answer."""
    write, step = view.notation(result.problem.style), len(result.steps)
    status = f"solve.status.{result.status}"
    said = [view.say(status, rule=result.rule, step=result.cycle_start or step)]
    if result.conflict:
        lines = ", ".join(map(str, result.conflict))
        said.append(view.say("solve.conflict", count=len(result.conflict), lines=lines))
    if result.excluded:
        lines = ", ".join(map(str, result.excluded))
        said.append(view.say("solve.excluded", lines=lines))
    if result.solution is None:
        return said
    if len(result.solution) > planes.IN_LINE:
        return [*said, view.say("solve.in-table")]
    values = joined(
        name(unknown) + formula(" = ") + write.number(value)
        for unknown, value in result.solution.items()
    )
    return [*said, view.say("solve.solution", values=values or "–")]


def _sum(added: LineSum, write: Notation, view: View) -> list[Block]:
    """Each relation times its multiplier, down to 0 ≥ 1."""

    def row(index: int) -> list[Text]:
        factor, product = added.factors[index], added.products[index]
        if view.terminal and len(product.terms) > _TERMINAL_TERMS:
            return [str(product.line), write.brief(factor), "…", ""]
        equation = _equation(write, product)
        return [str(product.line), write.number(factor), equation.left, equation.right]

    # One strict line makes the sum strict, and only equations add up to an equation.
    senses = {product.sense for product in added.products}
    sense = next(sense for sense in (">", ">=", "=") if sense in senses)
    right = formula(f" {_SIGNS[sense]} ") + write.number(added.right_side)
    total = [view.say("solve.sum"), "", formula("0"), right]
    rows = [*view.rows(range(len(added.products)), row), total]
    header = [*view.headers("solve", "line", "times", "gives"), ""]
    return [Paragraph(view.say("solve.add")), Grid(header, rows, "rrrl")]


def _plugged(working: Working, write: Notation, view: View) -> list[Block]:
    """The solution in each relation that was kept."""
    relations, solution = working.run.problem.relations, working.run.solution or {}

    def row(index: int) -> list[Text]:
        relation, value = relations[index], working.left_sides[index]
        left = write.number(value)
        if 0 < len(relation.terms) <= planes.BY_HAND:
            point = tuple(solution[unknown] for unknown in relation.terms)
            products = write.products(tuple(relation.terms.values()), point)
            left = products + formula(" = ") + left
        if relation.sign or (view.terminal and len(left.text) > 60):
            left = write.brief(value)
        needs = formula(f"{_SIGNS[relation.sense]} ") + write.number(relation.bound)
        return [str(relation.line), left, needs]

    dropped = {exclusion.relation - 1 for exclusion in working.run.exclusions}
    kept = [index for index in range(len(relations)) if index not in dropped]
    rows = view.rows(kept, row, most=_FEW_RELATIONS if view.terminal else None)
    header = view.headers("solve", "line", "left", "needs")
    return [Paragraph(view.say("solve.plug")), Grid(header, rows, "rrl")]


def _by_hand(working: Working, write: Notation, view: View) -> list[Block]:
    """The certificates, as a reader can test them with a pencil."""
    result, blocks = working.run, list[Block]()
    sums = working.sums[:_TERMINAL_SUMS] if view.terminal else working.sums
    for index, added in enumerate(sums):
        if result.exclusions:
            dropped = result.problem.relations[result.exclusions[index].relation - 1]
            blocks.append(Heading(view.say("solve.why-dropped", line=dropped.line), 2))
        blocks += _sum(added, write, view)
    if result.solution is not None:
        blocks += _plugged(working, write, view)
    return blocks


def solve_document(result: Elimination, view: View) -> Document:
    """Each substitution, and then the solution or the sum that is a contradiction."""
    system, solution = result.problem, result.solution or {}
    write = view.notation(system.style)
    worked = WorkedSteps(result, write, view)
    work = worked.blocks()
    if len(solution) > planes.IN_LINE:
        header = [view.say("solve.column.unknown"), view.say("plane.value")]
        rows = view.rows(
            list(solution), lambda x: [name(x), planes.cell(write, solution[x], view)]
        )
        work.append(Grid(header, rows, "lr"))
    if len(system.variables) == 2 and len(system.relations) <= _FEW_RELATIONS:
        draw = partial(region, worked.working, view)
        work.append(Figure("region", view.say("figure.region"), draw, (5.4, 3.6)))
    return key(
        view,
        "solve.title",
        solve_answer(result, view),
        _problem(system, write, view),
        _conventions(result, view),
        work,
        _by_hand(worked.working, write, view),
    )


def solve_rows(result: Elimination) -> int:
    """The most rows that the work can fill: the whole system after each step."""
    return len(result.steps) * len(result.rows)


def solve_sheet(result: Elimination, view: View) -> Document:
    """The system and an empty table, which does not tell whether it has a solution."""
    unknowns = [name(unknown) for unknown in result.problem.variables]
    header = view.headers("solve", "step", "residual", "substitution", "system")
    task: list[Block] = [
        Paragraph(view.say("solve.task", unknowns=series(unknowns))),
        blank_table(header, enough_rows(solve_rows(result), 42, view), [2, 3]),
        answer_form("system", unknowns, view),
    ]
    problem = _problem(result.problem, view.notation(result.problem.style), view)
    return sheet(view, "solve.title", problem, _conventions(result, view), task)
