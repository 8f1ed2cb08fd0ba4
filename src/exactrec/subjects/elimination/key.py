"""The document of `solve`."""

from collections.abc import Mapping, Sequence
from functools import partial

from sympy import Rational

from exactrec.documents.document import (
    Block,
    Document,
    Equation,
    Equations,
    Figure,
    Heading,
    Paragraph,
    Table,
    Text,
    joined,
)
from exactrec.documents.layout import answer_form, blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula, name, series
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.exact.problems import Relation, System
from exactrec.subjects.elimination.figures import region
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.elimination.substitutions import WorkedSteps, tag
from exactrec.subjects.linear import planes

_SIGNS = {">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "="}
_IN_TERMINAL = 30  # relations
_TERMS = 8


def _equation(
    write: Notation, each: Relation, factor: Rational | int = 1, sign: str | None = None
) -> Equation:
    left = write.linear(
        (factor * value, name(unknown)) for unknown, value in each.terms.items()
    )
    right = formula(f" {sign or _SIGNS[each.sense]} ") + write.number(
        factor * each.bound
    )
    return Equation(left, right, tag(each.line))


def _problem(system: System, write: Notation, view: View) -> list[Block]:
    size = view.say(
        "solve.size", relations=len(system.relations), unknowns=len(system.variables)
    )
    if view.terminal and len(system.relations) > _IN_TERMINAL:
        return [Paragraph((size, " ", view.say("solve.unlisted")))]
    return [
        Paragraph((size, " ", view.say("solve.lines"))),
        Equations([_equation(write, r) for r in system.relations]),
    ]


def _conventions(result: Elimination, view: View) -> list[Text]:
    relations = result.problem.relations
    said = [
        view.say("solve.form"),
        view.say("solve.substitution"),
        view.say(f"solve.rule.{result.rule}"),
    ]
    said += [view.say("solve.strict")] * any(
        each.sense in ("<", ">") for each in relations
    )
    return [
        *said,
        view.say("solve.stop" if result.excluded is None else "solve.exclusion"),
    ]


def _values(write: Notation, solution: Mapping[str, Rational]) -> Text:
    """x = 1, y = 2."""
    return joined(
        name(unknown) + formula(" = ") + write.number(value)
        for unknown, value in solution.items()
    )


def solve_answer(result: Elimination, view: View) -> list[Text]:
    """The lines of the boxed answer."""
    write = view.notation(result.problem.style)
    lines = [
        view.say(
            f"solve.status.{result.status}",
            rule=result.rule,
            step=result.cycle_start or len(result.steps),
        )
    ]
    if result.conflict:
        lines.append(
            view.say(
                "solve.conflict",
                count=len(result.conflict),
                lines=", ".join(map(str, result.conflict)),
            )
        )
    if result.excluded:
        lines.append(
            view.say("solve.excluded", lines=", ".join(map(str, result.excluded)))
        )
    if result.solution is not None:
        few = len(result.solution) <= planes.IN_LINE
        lines.append(
            view.say("solve.solution", values=_values(write, result.solution) or "–")
            if few
            else view.say("solve.in-table")
        )
    return lines


def _sum(
    system: System, multipliers: Vector, write: Notation, view: View
) -> list[Block]:
    """Each relation times its multiplier, down to 0 ≥ 1."""
    used = [
        (each, m) for each, m in zip(system.relations, multipliers, strict=True) if m
    ]

    def row(pair: tuple[Relation, Rational]) -> list[Text]:
        each, factor = pair[0], -pair[1] if "<" in pair[0].sense else pair[1]
        if view.terminal and len(each.terms) > _TERMS:
            return [str(each.line), write.brief(factor), "…", ""]
        scaled = _equation(write, each, factor, _SIGNS[each.sense.replace("<", ">")])
        return [str(each.line), write.number(factor), scaled.left, scaled.right]

    right = sum((-m if "<" in each.sense else m) * each.bound for each, m in used)
    strict = any(each.sense in ("<", ">") for each, _ in used)
    sign = ">" if strict else "=" if all(each.sense == "=" for each, _ in used) else "≥"
    total = [
        view.say("solve.sum"),
        "",
        formula("0"),
        formula(f" {sign} ") + write.number(Rational(right)),
    ]
    header = [
        view.say("solve.column.line"),
        view.say("solve.column.times"),
        view.say("solve.column.gives"),
        "",
    ]
    return [
        Paragraph(view.say("solve.add")),
        Table(header, [*view.rows(used, row), total], "rrrl"),
    ]


def _plugged(
    relations: Sequence[Relation],
    solution: Mapping[str, Rational],
    write: Notation,
    view: View,
) -> list[Block]:
    def row(each: Relation) -> list[Text]:
        point = tuple(solution[unknown] for unknown in each.terms)
        left = (
            planes.score(write, tuple(each.terms.values()), point)
            if each.terms
            else formula("0")
        )
        if each.sign or (view.terminal and len(left.text) > 60):
            left = write.brief(
                sum(
                    (a * solution[unknown] for unknown, a in each.terms.items()),
                    Rational(0),
                )
            )
        return [
            str(each.line),
            left,
            formula(f"{_SIGNS[each.sense]} ") + write.number(each.bound),
        ]

    header = [
        view.say("solve.column.line"),
        view.say("solve.column.left"),
        view.say("solve.column.needs"),
    ]
    rows = view.rows(relations, row, most=_IN_TERMINAL if view.terminal else None)
    return [Paragraph(view.say("solve.plug")), Table(header, rows, "rrl")]


def solve_document(result: Elimination, view: View) -> Document:
    """Each substitution with the system after it, and then back-substitution or the sum that gives a contradiction."""
    system, write, solution = (
        result.problem,
        view.notation(result.problem.style),
        result.solution,
    )
    worked = WorkedSteps(result, write, view)
    work, by_hand = worked.blocks(), list[Block]()
    if solution and len(solution) > planes.IN_LINE:
        rows = view.rows(
            list(solution),
            lambda unknown: [
                name(unknown),
                planes.cell(write, solution[unknown], view),
            ],
        )
        work.append(
            Table(
                [view.say("solve.column.unknown"), view.say("plane.value")], rows, "lr"
            )
        )
    if len(system.variables) == 2 and len(system.relations) <= _IN_TERMINAL:
        work.append(
            Figure(
                "region",
                view.say("figure.region"),
                partial(region, result, worked.visited, view),
                (5.4, 3.6),
            )
        )
    if result.multipliers and not result.exclusions:
        by_hand += _sum(system, result.multipliers, write, view)
    for each in result.exclusions[: 3 if view.terminal else None]:
        by_hand.append(
            Heading(
                view.say(
                    "solve.why-dropped", line=system.relations[each.relation - 1].line
                ),
                2,
            )
        )
        by_hand += _sum(system, each.multipliers, write, view)
    if solution is not None:
        dropped = {each.relation for each in result.exclusions}
        by_hand += _plugged(
            [r for i, r in enumerate(system.relations, 1) if i not in dropped],
            solution,
            write,
            view,
        )
    answer, rules = solve_answer(result, view), _conventions(result, view)
    return key(
        view, "solve.title", answer, _problem(system, write, view), rules, work, by_hand
    )


def solve_rows(result: Elimination, view: View) -> int:
    """The most rows that the work can fill: the whole system after each step."""
    return len(result.steps) * len(result.rows)


def solve_sheet(result: Elimination, view: View) -> Document:
    """The system and an empty table, which does not tell whether it has a solution."""
    system = result.problem
    header = [
        view.say(f"solve.column.{each}")
        for each in ("step", "residual", "substitution", "system")
    ]
    task = view.say("solve.task", unknowns=series(map(name, system.variables)))
    form = answer_form("system", list(map(name, system.variables)), view)
    problem = _problem(system, view.notation(system.style), view)
    rows = enough_rows(solve_rows(result, view), 42, view)
    return sheet(
        view,
        "solve.title",
        problem,
        _conventions(result, view),
        [Paragraph(task), blank_table(header, rows, [2, 3]), form],
    )
