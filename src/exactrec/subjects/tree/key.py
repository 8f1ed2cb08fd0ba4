"""The document of `tree`."""

from functools import partial

from sympy import Rational

from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Document,
    Figure,
    Heading,
    Items,
    Math,
    Paragraph,
    Table,
    Text,
)
from exactrec.documents.layout import blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula, rounded, series, symbol
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot, to_places
from exactrec.subjects.elimination.substitutions import WorkedSteps
from exactrec.subjects.factors import key as factors
from exactrec.subjects.factors.method import on_factors
from exactrec.subjects.factors.result import Reduction
from exactrec.subjects.linear import figures as plane_figures
from exactrec.subjects.linear import planes
from exactrec.subjects.linear.model import Branch
from exactrec.subjects.tree import figures
from exactrec.subjects.tree.result import Tree

_IN_TERMINAL = 12  # nodes
_BY_HAND = 12  # patterns


def _target(branch: Branch, view: View) -> Text:
    if branch.node:
        return view.say("tree.to-node", node=branch.node, patterns=branch.patterns)
    return view.say("tree.to-leaf", label=branch.label or "", patterns=branch.patterns)


def _in_factors(weights: Vector, reduction: Reduction, write: Notation) -> Math:
    """Exactly in the scores g where that is short, and else rounded, in the factors f."""
    constant, exact, near = on_factors(reduction, weights)
    terms = [(constant, None), *((b, symbol("g", i)) for i, b in enumerate(exact, 1))]
    if not reduction.rotation and all(
        len(write.number(b).text) <= 14 for b, _ in terms
    ):
        return write.linear(terms) + formula(" ≥ 0")
    largest = max(map(abs, near)) or 1
    values = [to_places(Rational(value) / largest, 4) for value in (constant, *near)]
    names = [None, *(symbol("f", i) for i in range(1, len(near) + 1))]
    return (
        formula("≈ ")
        + Notation("decimal").linear(zip(values, names, strict=True))
        + formula(" ≥ 0")
    )


def _nodes(result: Tree, write: Notation, view: View) -> list[Block]:
    blocks: list[Block] = []
    works, most = (
        {work.node: work for work in result.work},
        _IN_TERMINAL if view.terminal else None,
    )
    for number, node in enumerate(result.nodes[:most], 1):
        test = planes.expression(
            write, result.problem.features, node.weights
        ) + formula(" ≥ 0")
        lines = [view.say("tree.in-features", test=test)]
        if result.reduction:
            lines.append(
                view.say(
                    "tree.in-factors",
                    test=_in_factors(node.weights, result.reduction, write),
                )
            )
        lines.append(
            view.say(
                "tree.branches", yes=_target(node.yes, view), no=_target(node.no, view)
            )
        )
        blocks.append(Heading(view.say("tree.node", node=number), 2))
        if (work := works.get(number)) and (number == 1 or not view.terminal):
            patterns = ", ".join(map(str, work.patterns))
            steps = WorkedSteps(work.elimination, write, view, level=3).blocks()
            blocks += [
                Paragraph(
                    view.say("tree.work", patterns=patterns, label=work.positive)
                ),
                *steps,
            ]
        blocks.append(Items(lines))
    if most and (len(result.nodes) > most or len(works) > 1):
        blocks.append(Paragraph(view.say("tree.elided")))
    return blocks


def _by_hand(result: Tree, write: Notation, view: View) -> list[Block]:
    data, rows = result.problem, list[list[Text]]()
    for index in range(min(len(data.points), _BY_HAND)):
        branch, way, point = result.root, [], (Rational(1), *data.points[index])
        while branch.node:
            node = result.nodes[branch.node - 1]
            score = dot(node.weights, point)
            shown = write.number(score)
            way.append(
                symbol("s", branch.node)
                + (
                    formula(" = ") + shown
                    if len(shown.text) < 12
                    else formula(" ") + rounded(score, 3)
                )
            )
            branch = node.yes if score >= 0 else node.no
        rows.append(
            [
                str(index + 1),
                data.labels[index],
                series(way if len(way) < 7 else [*way[:3], formula("…"), *way[-2:]]),
                branch.label or "",
            ]
        )
    header = [
        view.say(each)
        for each in ("data.pattern", "data.class", "tree.scores", "tree.leaf")
    ]
    return [
        Paragraph(view.say("tree.by-hand", count=len(rows))),
        Table(header, rows, "rlll"),
    ]


def _conventions(result: Tree, view: View) -> list[Text]:
    said = [
        view.say("tree.test"),
        view.say(f"tree.method.{result.method}"),
        view.say("tree.twins"),
    ]
    return said + [view.say("tree.factors")] * bool(result.reduction)


def tree_document(result: Tree, view: View) -> Document:
    """Each inequality, with its elimination if the data are small, and the tree's pictures."""
    data, write = result.problem, view.notation(result.problem.style)
    answer = [
        view.say(
            "tree.answer",
            count=result.inequalities,
            depth=result.depth,
            errors=result.training_errors,
        )
    ]
    said: list[Text] = []
    if reduction := result.reduction:
        answer.append(factors.headline(reduction, data, write, view))
        said += factors.remarks(reduction, data, view)
    for clash in result.clashes[: 10 if view.terminal else None]:
        said.append(
            view.say(
                "tree.clash",
                patterns=", ".join(map(str, clash.patterns)),
                label=clash.label,
            )
        )
    if result.clashes:
        answer.append(view.say("tree.clashes", count=len(result.clashes)))
    if not result.nodes:
        answer.append(view.say("tree.constant", label=result.root.label or ""))
    work = [*([Items(said)] if said else []), *_nodes(result, write, view)]
    if 0 < result.inequalities <= figures.MOST_NODES:
        work.append(
            Figure(
                "tree",
                view.say("figure.tree"),
                partial(figures.diagram, result, view),
                figures.size(result),
            )
        )
    if len(data.features) <= 2 and result.inequalities <= figures.MOST_REGIONS:
        work.append(
            Figure(
                "regions",
                view.say("figure.regions"),
                partial(figures.regions, result),
                plane_figures.size(data),
            )
        )
    problem = [*dataset.summary(data, view), *dataset.listing(data, view)]
    return key(
        view,
        "tree.title",
        answer,
        problem,
        _conventions(result, view),
        work,
        _by_hand(result, write, view),
    )


def tree_sheet(result: Tree, view: View) -> Document:
    """The points, and an empty table of nodes."""
    header = [
        view.say(each)
        for each in ("tree.column.node", "tree.column.test", "common.yes", "common.no")
    ]
    problem = [
        *dataset.summary(result.problem, view, notes=False),
        *dataset.listing(result.problem, view),
    ]
    return sheet(
        view,
        "tree.title",
        problem,
        _conventions(result, view),
        [blank_table(header, enough_rows(result.inequalities, 12, view), [1])],
    )
