"""A tree's diagram, and the regions of its leaves."""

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

MOST_NODES = 24
"""A larger tree gets no diagram."""

MOST_REGIONS = 200


def size(result: Tree) -> tuple[float, float]:
    """Room for every leaf and level."""
    return min(6.6, 2.0 + 0.8 * result.inequalities), min(
        8.0, 0.7 + 0.55 * result.depth
    )


def diagram(result: Tree, view: View, canvas: "Canvas") -> None:
    """Numbered nodes, with yes to the left. Each leaf has a column of its own."""
    axes, leaves = canvas.subplots(), list[Branch]()
    crowded = result.inequalities > 10

    def draw(branch: Branch, depth: int) -> float:
        if branch.node is None:
            leaves.append(branch)
            across, text = (
                float(len(leaves)),
                f"{caption(branch.label or '', 4 if crowded else 10)}\n({branch.patterns})",
            )
        else:
            node = result.nodes[branch.node - 1]
            ends = draw(node.yes, depth + 1), draw(node.no, depth + 1)
            across, text = sum(ends) / 2, str(branch.node)
            for end, key, dashes, side in zip(
                ends, ("yes", "no"), ("-", "--"), ("right", "left"), strict=True
            ):
                axes.plot(
                    [across, end],
                    [-depth, -depth - 1],
                    color=GREY,
                    linestyle=dashes,
                    linewidth=1,
                )
                if not crowded or not depth:
                    axes.text(
                        (across + end) / 2,
                        -depth - 0.45,
                        f" {view.string(f'common.{key}')} ",
                        ha=side,
                        size=7.5,
                    )
        shape, fill = ("circle", SHADE) if branch.node else ("square", "white")
        box = {"boxstyle": shape, "facecolor": fill, "edgecolor": INK, "linewidth": 0.6}
        axes.text(
            across,
            -depth,
            text,
            ha="center",
            va="center",
            size=6 if crowded else 8,
            bbox=box,
        )
        return across

    draw(result.root, 0)
    axes.set(xlim=(0.4, len(leaves) + 0.6), ylim=(-result.depth - 0.5, 0.4))
    axes.set_axis_off()


def regions(result: Tree, canvas: "Canvas") -> None:
    """Each leaf's convex region, filled by its class."""
    axes, _ = stage(result.problem, canvas)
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
