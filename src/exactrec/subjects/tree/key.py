"""The documents of `tree`.

A number that is not in the result itself goes to the checker before it is printed.
"""

from collections.abc import Iterator
from functools import partial

from sympy import Rational

from exactrec.checker import derived
from exactrec.core.gate import confirm
from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Document,
    Figure,
    Grid,
    Heading,
    Items,
    Math,
    Paragraph,
    Text,
)
from exactrec.documents.layout import blank_table, enough_rows, key, sheet
from exactrec.documents.notation import Notation, formula, rounded, series, symbol
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, dot
from exactrec.subjects.elimination.substitutions import WorkedSteps
from exactrec.subjects.factors.key import headline, remarks
from exactrec.subjects.factors.result import Reduction
from exactrec.subjects.factors.tables import EXACT_LENGTH
from exactrec.subjects.factors.values import in_factors
from exactrec.subjects.linear.figures import size
from exactrec.subjects.linear.model import Branch, Node
from exactrec.subjects.linear.planes import expression
from exactrec.subjects.tree import figures
from exactrec.subjects.tree.result import Tree

_IN_TERMINAL = 12  # The nodes that the terminal shows.
_BY_HAND = 12  # The patterns that are followed through the tree.


def _target(branch: Branch, view: View) -> Text:
    if branch.node:
        return view.say("tree.to-node", node=branch.node, patterns=branch.patterns)
    return view.say("tree.to-leaf", label=branch.label or "", patterns=branch.patterns)


def _in_factors(
    nodes: tuple[Node, ...], reduction: Reduction, write: Notation
) -> Iterator[Math]:
    """Each node's score: exact in the scores g if that is short, or else in the f."""
    planes = tuple(in_factors(reduction, node.weights) for node in nodes)
    confirm(derived.check_planes, reduction, nodes, planes)
    numbers = range(1, len(reduction.factors) + 1)
    for plane in planes:
        short = all(len(write.number(b).text) <= EXACT_LENGTH for b in plane.on_scores)
        if short and not reduction.rotation:
            yield expression(write, [f"g{i}" for i in numbers], plane.on_scores)
        else:
            names = [f"f{i}" for i in numbers]
            near = expression(Notation("decimal"), names, plane.on_factors)
            yield formula("≈ ") + near


def _nodes(result: Tree, write: Notation, view: View) -> Iterator[Block]:
    """Each node's elimination if it was recorded, its test and its branches."""
    nodes = result.nodes[: _IN_TERMINAL if view.terminal else None]
    reduced = [*_in_factors(nodes, result.reduction, write)] if result.reduction else []
    shown = {work.node: work for work in result.work[: 1 if view.terminal else None]}
    for number, node in enumerate(nodes, 1):
        yield Heading(view.say("tree.node", node=number), 2)
        if number in shown:
            work = shown[number]
            lines = ", ".join(map(str, work.patterns))
            yield Paragraph(view.say("tree.work", patterns=lines, label=work.positive))
            yield from WorkedSteps(work.elimination, write, view, level=3).blocks()
        score = expression(write, result.problem.features, node.weights)
        items = [view.say("tree.in-features", test=score + formula(" ≥ 0"))]
        if reduced:
            test = reduced[number - 1] + formula(" ≥ 0")
            items.append(view.say("tree.in-factors", test=test))
        yes, no = _target(node.yes, view), _target(node.no, view)
        yield Items([*items, view.say("tree.branches", yes=yes, no=no)])
    if len(nodes) < len(result.nodes) or len(shown) < len(result.work):
        yield Paragraph(view.say("tree.elided"))


def _way(result: Tree, point: Vector) -> tuple[dict[int, Rational], str]:
    """A point's score at each node that it meets, and the class of its leaf."""
    branch, scores = result.root, {}
    while branch.node:
        node = result.nodes[branch.node - 1]
        scores[branch.node] = dot(node.weights, (Rational(1), *point))
        branch = node.yes if scores[branch.node] >= 0 else node.no
    return scores, branch.label or ""


def _scores(scores: dict[int, Rational], write: Notation) -> Math:
    """The scores on a way, with long ones rounded and a long way's middle left out."""
    parts = []
    for node, score in scores.items():
        value = formula("= ") + write.number(score)
        short = len(value.text) < EXACT_LENGTH
        parts.append(
            symbol("s", node) + formula(" ") + (value if short else rounded(score, 3))
        )
    return series(parts if len(parts) < 7 else [*parts[:3], formula("…"), *parts[-2:]])


def _by_hand(result: Tree, write: Notation, view: View) -> list[Block]:
    """The first patterns' ways through the tree."""
    points = tuple(result.problem.points.take(slice(_BY_HAND)))
    ways = tuple(_way(result, point) for point in points)
    confirm(derived.check_ways, result.root, result.nodes, points, ways)
    rows: list[list[Text]] = [
        [str(p + 1), result.problem.labels[p], _scores(scores, write), leaf]
        for p, (scores, leaf) in enumerate(ways)
    ]
    columns = "data.pattern", "data.class", "tree.scores", "tree.leaf"
    table = Grid([view.say(column) for column in columns], rows, "rlll")
    return [Paragraph(view.say("tree.by-hand", count=len(rows))), table]


def _conventions(result: Tree, view: View) -> list[Text]:
    topics = ["test", f"method.{result.method}", "twins"]
    if result.reduction:
        topics.append("factors")
    return [view.say(f"tree.{topic}") for topic in topics]


def _answer(result: Tree, view: View) -> Iterator[Text]:
    yield view.say(
        "tree.answer",
        count=result.inequalities,
        depth=result.depth,
        errors=result.training_errors,
    )
    if result.reduction:
        yield headline(result.reduction, result.problem, view)
    if result.clashes:
        yield view.say("tree.clashes", count=len(result.clashes))
    if not result.nodes:
        yield view.say("tree.constant", label=result.root.label or "")


def _figures(result: Tree, view: View) -> Iterator[Figure]:
    if 0 < result.inequalities <= figures.MOST_NODES:
        draw = partial(figures.diagram, result, view)
        yield Figure("tree", view.say("figure.tree"), draw, figures.size(result))
    data = result.problem
    if len(data.features) <= 2 and result.inequalities <= figures.MOST_REGIONS:
        draw = partial(figures.regions, result)
        yield Figure("regions", view.say("figure.regions"), draw, size(data))


def tree_document(result: Tree, view: View) -> Document:
    """Each inequality, with its elimination if the data are small, and the pictures."""
    data, write = result.problem, view.notation(result.problem.style)
    said = list(remarks(result.reduction, data, view)) if result.reduction else []
    for clash in result.clashes[: 10 if view.terminal else None]:
        patterns = ", ".join(map(str, clash.patterns))
        said.append(view.say("tree.clash", patterns=patterns, label=clash.label))
    work: list[Block] = [Items(said)] if said else []
    work += [*_nodes(result, write, view), *_figures(result, view)]
    return key(
        view,
        "tree.title",
        list(_answer(result, view)),
        [*dataset.summary(data, view), *dataset.listing(data, view)],
        _conventions(result, view),
        work,
        _by_hand(result, write, view),
    )


def tree_sheet(result: Tree, view: View) -> Document:
    """The points, and an empty table of nodes."""
    data = result.problem
    problem = [*dataset.summary(data, view, notes=False), *dataset.listing(data, view)]
    columns = "tree.column.node", "tree.column.test", "common.yes", "common.no"
    header = [view.say(column) for column in columns]
    table = blank_table(header, enough_rows(result.inequalities, 12, view), [1])
    return sheet(view, "tree.title", problem, _conventions(result, view), [table])
