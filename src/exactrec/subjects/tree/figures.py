"""A tree's diagram, and the regions of its leaves."""

from itertools import count
from typing import TYPE_CHECKING

from exactrec.documents.drawing import (
    GREY,
    INK,
    SHADE,
    caption,
    legend,
    region_colour,
    shade,
)
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector
from exactrec.subjects.linear.figures import in_plane, stage
from exactrec.subjects.linear.model import Branch
from exactrec.subjects.tree.result import Tree

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

MOST_NODES = 24  # A larger tree gets no diagram.
MOST_REGIONS = 200  # A tree with more nodes gets no picture of its regions.


def size(result: Tree) -> tuple[float, float]:
    """Room for every leaf and level, in inches."""
    width = min(6.6, 2.0 + 0.8 * result.inequalities)
    return width, min(8.0, 0.7 + 0.55 * result.depth)


def diagram(result: Tree, view: View, canvas: "Canvas") -> None:
    """Numbered nodes, with yes to the left. Each leaf has a column of its own."""
    axes = canvas.subplots()
    columns = count(1)
    crowded = result.inequalities > 10

    def box(x: float, depth: int, text: str, shape: str, fill: str) -> float:
        frame = {"boxstyle": shape, "fc": fill, "ec": INK, "linewidth": 0.6}
        points = 6 if crowded else 8
        axes.text(x, -depth, text, ha="center", va="center", size=points, bbox=frame)
        return x

    def draw(branch: Branch, depth: int) -> float:
        """Draw a subtree, and return how far across its root lies."""
        if branch.node is None:
            label = caption(branch.label or "", 4 if crowded else 10)
            text = f"{label}\n({branch.patterns})"
            return box(next(columns), depth, text, "square", "white")
        node = result.nodes[branch.node - 1]
        yes, no = draw(node.yes, depth + 1), draw(node.no, depth + 1)
        x = (yes + no) / 2
        edges = (yes, "yes", "-", "right"), (no, "no", "--", "left")
        for end, answer, dashes, side in edges:
            axes.plot([x, end], [-depth, -depth - 1], dashes, color=GREY, linewidth=1)
            if not crowded or depth == 0:
                word = view.string(f"common.{answer}")
                axes.text((x + end) / 2, -depth - 0.45, f" {word} ", ha=side, size=7.5)
        return box(x, depth, str(branch.node), "circle", SHADE)

    draw(result.root, 0)
    leaves = result.inequalities + 1
    axes.set(xlim=(0.4, leaves + 0.6), ylim=(-result.depth - 0.5, 0.4))
    axes.set_axis_off()


def regions(result: Tree, canvas: "Canvas") -> None:
    """Each leaf's convex region, filled by its class."""
    axes, _ = stage(result.problem, canvas)
    # A region is where all the planes on the way to it, or their opposites, are ≥ 0.
    waiting: list[tuple[Branch, list[Vector]]] = [(result.root, [])]
    while waiting:
        branch, sides = waiting.pop()
        if branch.node is None:
            fill = region_colour(result.problem, branch.label)
            shade(axes, sides, facecolor=fill, edgecolor=INK, linewidth=0.6)
            continue
        node = result.nodes[branch.node - 1]
        plane = in_plane(node.weights)
        waiting += [
            (node.yes, [*sides, plane]),
            (node.no, [*sides, tuple(-w for w in plane)]),
        ]
    legend(axes)
