"""The search in floats for a short tree: grow greedily, then shorten while effort lasts. It only proposes.

A tree is shortened in two ways. A node is cut out if some ancestor can be re-fitted to send the points that it served
elsewhere; and a subtree is grown again with other random choices, and kept if it is smaller.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from exactrec import progress
from exactrec.exact.matrix import Floats, Integers
from exactrec.subjects.tree.cuts import Effort, Mask, cut, separating

_EFFORT = 1.5e6
_TRIES = 3  # times that each subtree is grown again


@dataclass(eq=False)
class Sketch:
    """A plane with its children, yes first, or else a leaf with its class."""

    code: int = -1
    plane: Floats | None = None
    children: list["Sketch"] = field(default_factory=list)

    def nodes(self) -> list["Sketch"]:
        """Those with a plane, parents first."""
        found = [self] if self.children else []
        for node in found:
            found += [child for child in node.children if child.children]
        return found

    def become(self, other: "Sketch") -> None:
        self.code, self.plane, self.children = other.code, other.plane, other.children


class _Search:
    def __init__(self, points: Floats, codes: Integers) -> None:
        self.points, self.codes = points, codes
        self.random, self.effort = np.random.default_rng(0), Effort(_EFFORT)

    def _yes(self, node: Sketch, rows: Integers) -> Mask:
        assert node.plane is not None
        self.effort.spend(3, 4 * len(rows) * len(node.plane))
        return np.asarray(self.points[rows] @ node.plane[1:] + node.plane[0] >= 0)

    def grown(
        self, rows: Integers, noise: float = 0, most: float = np.inf
    ) -> Sketch | None:
        """A greedy tree, unless it needs more than `most` planes."""
        root, made = Sketch(), 0
        waiting = [(root, rows)]
        while waiting:
            node, rows = waiting.pop()
            codes = self.codes[rows]
            node.code = int(codes[0])
            if (codes == codes[0]).all():
                continue
            if (made := made + 1) > most:
                return None
            progress.tell("inequalities", made)
            node.plane = cut(self.points[rows], codes, self.random, self.effort, noise)
            if node.plane is not None and 0 < (
                yes := self._yes(node, rows)
            ).sum() < len(rows):
                node.children = [Sketch(), Sketch()]
                waiting += zip(node.children, (rows[yes], rows[~yes]), strict=True)
        return root

    def _reached(
        self, root: Sketch, rows: Integers
    ) -> Iterator[tuple[Sketch, Integers, Sketch | None]]:
        """Each node and leaf that some rows reach, with the places of those rows and its parent."""
        waiting: list[tuple[Sketch, Integers, Sketch | None]] = [
            (root, np.arange(len(rows)), None)
        ]
        while waiting:
            yield (visit := waiting.pop())
            node, places, _ = visit
            if node.children:
                yes = self._yes(node, rows[places])
                parts = zip(node.children, (places[yes], places[~yes]), strict=True)
                waiting += [(child, part, node) for child, part in parts if len(part)]

    def _right(self, root: Sketch, rows: Integers) -> Mask:
        right = np.zeros(len(rows), dtype=bool)
        for node, places, _ in self._reached(root, rows):
            if not node.children:
                right[places] = self.codes[rows[places]] == node.code
        return right

    def _refit(self, node: Sketch, rows: Integers) -> bool:
        """Give a node a plane under which all its rows come out right, heeding those for which the side matters."""
        yes, no = (self._right(child, rows) for child in node.children)
        if not (yes | no).all():
            return False
        if yes.all() or no.all():
            node.become(node.children[not yes.all()])
            return True
        plane = separating(self.points[rows[yes != no]], yes[yes != no], self.effort)
        node.plane = node.plane if plane is None else plane
        return plane is not None

    def _cut_out(
        self, node: Sketch, above: list[tuple[Sketch, Integers]], rows: Integers
    ) -> bool:
        whole = Sketch(node.code, node.plane, node.children)
        for child in whole.children:
            node.become(child)
            lost = rows[~self._right(node, rows)]
            below = node
            for ancestor, reaching in above:
                other = ancestor.children[ancestor.children[0] is below]
                if self._right(other, lost).all() and self._refit(ancestor, reaching):
                    return True
                below = ancestor
        node.become(whole)
        return False

    def _regrow(self, node: Sketch, rows: Integers) -> bool:
        size = len(node.nodes())
        if (
            size > 1
            and size * 5_000 < self.effort.left
            and (rival := self.grown(rows, 0.15, size - 1))
        ):
            node.become(rival)
            return True
        return False

    def shorten(self, root: Sketch, regrow: bool) -> None:
        """Try each node once, children before parents."""
        everyone, tried = np.arange(len(self.codes)), set[Sketch]()
        while self.effort.left > 0:
            visits = {
                node: (rows, parent)
                for node, rows, parent in self._reached(root, everyone)
                if node.children
            }
            for node in reversed([each for each in visits if each not in tried]):
                tried.add(node)
                above, (rows, parent) = list[tuple[Sketch, Integers]](), visits[node]
                while parent and len(above) < 12:
                    above.append((parent, visits[parent][0]))
                    parent = visits[parent][1]
                if (
                    self.effort.left <= 0
                    or self._cut_out(node, above, rows)
                    or (regrow and self._regrow(node, rows))
                ):
                    break
            else:
                return

    def centre(self, root: Sketch) -> None:
        """Re-fit each plane to the points for which it matters."""
        self.effort.left = _EFFORT
        for node, rows, _ in self._reached(root, np.arange(len(self.codes))):
            if node.children and self.effort.left > 0:
                self._refit(node, rows)


def sketched(points: Floats, codes: Integers) -> Sketch | None:
    """A short tree for standardised points."""
    search = _Search(points, codes)
    with np.errstate(all="ignore"):
        if root := search.grown(np.arange(len(codes))):
            search.effort.left = _EFFORT
            for attempt in range(_TRIES + 1):
                search.shorten(root, regrow=attempt > 0)
            search.centre(root)
    return root
