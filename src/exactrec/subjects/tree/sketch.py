"""The search in floats for a short tree. It only proposes.

A tree is grown greedily, and then shortened in two ways while the effort lasts. A node
is cut out if an ancestor can be re-fitted to send the points that it served elsewhere.
A subtree is grown again with other random choices, and kept if it is smaller.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from exactrec import progress
from exactrec.exact.matrix import Floats, Integers
from exactrec.subjects.tree.cuts import Effort, Mask, cut, separating

_EFFORT = 1.5e6  # The budget for shortening, and again for centring.
_EFFORT_OF_A_NODE = 5_000  # A subtree is grown again only if this is left for each.
_TRIES = 3  # The times that each subtree is grown again.
_NOISE = 0.15  # The share by which a plane's entropy may then be misjudged.
_ANCESTORS = 12  # How far up a re-fit is tried.


@dataclass(eq=False)
class Sketch:
    """A plane with its children, yes first. Without children, a leaf with its class."""

    code: int = -1
    plane: Floats = field(default_factory=lambda: np.zeros(0))
    children: tuple["Sketch", ...] = ()

    def says_yes(self, points: Floats) -> Mask:
        return np.asarray(points @ self.plane[1:] + self.plane[0] >= 0)

    def size(self) -> int:
        """The number of planes. It is counted without recursion, as trees get deep."""
        found = [self]
        for node in found:
            found += node.children
        return len(found) // 2

    def become(self, other: "Sketch") -> None:
        self.code, self.plane, self.children = other.code, other.plane, other.children


class _Visit(NamedTuple):
    """A node or a leaf that some rows reach."""

    node: Sketch
    places: Integers  # The places of those rows among all that set out.
    parent: "_Visit | None"


class _TreeSearch:
    """The search on one table. `rows` are always indices of its points."""

    def __init__(self, points: Floats, codes: Integers) -> None:
        self.points, self.codes = points, codes
        self.all_rows = np.arange(len(codes))
        self.random = np.random.default_rng(0)
        self.effort = Effort(_EFFORT)

    def _yes(self, node: Sketch, rows: Integers) -> Mask:
        self.effort.spend(3, 4 * len(rows) * len(node.plane))
        return node.says_yes(self.points[rows])

    def grow(
        self, root: Sketch, rows: Integers, noise: float = 0, most: float = np.inf
    ) -> bool:
        """Grow a leaf into a greedy tree. Give up if that needs over `most` planes."""
        made = 0
        waiting = [(root, rows)]
        while waiting:
            node, rows = waiting.pop()
            codes = self.codes[rows]
            node.code = int(codes[0])
            if (codes == codes[0]).all():
                continue
            made += 1
            if made > most:
                return False
            progress.tell("inequalities", made)
            # Points that floats cannot part stay in a leaf, for the exact method.
            plane = cut(self.points[rows], codes, self.random, self.effort, noise)
            if plane is None:
                continue
            node.plane = plane
            yes = self._yes(node, rows)
            if 0 < yes.sum() < len(rows):
                node.children = Sketch(), Sketch()
                waiting += zip(node.children, (rows[yes], rows[~yes]), strict=True)
        return True

    def _visits(self, root: Sketch, rows: Integers) -> Iterator[_Visit]:
        """Send rows down a tree. The caller may change a node before they leave it."""
        waiting = [_Visit(root, np.arange(len(rows)), None)]
        while waiting:
            visit = waiting.pop()
            yield visit
            node, places, _ = visit
            if node.children:
                yes = self._yes(node, rows[places])
                parts = zip(node.children, (places[yes], places[~yes]), strict=True)
                waiting += [_Visit(c, part, visit) for c, part in parts if len(part)]

    def _right(self, root: Sketch, rows: Integers) -> Mask:
        """Which of some rows a tree gives their own class."""
        right = np.zeros(len(rows), dtype=bool)
        for node, places, _ in self._visits(root, rows):
            if not node.children:
                right[places] = self.codes[rows[places]] == node.code
        return right

    def _refit(self, node: Sketch, rows: Integers) -> bool:
        """Try to give a node a plane under which all its rows come out right."""
        # Which rows would be right if they were sent to each side?
        yes, no = (self._right(child, rows) for child in node.children)
        if not (yes | no).all():
            return False
        if yes.all() or no.all():
            node.become(node.children[0 if yes.all() else 1])
            return True
        # The plane need heed only the rows for which the side matters.
        matters = yes != no
        plane = separating(self.points[rows[matters]], yes[matters], self.effort)
        if plane is not None:
            node.plane = plane
        return plane is not None

    def _cut_out(self, visit: _Visit) -> bool:
        """Try to replace a node by one of its children."""
        node, rows, _ = visit
        original = replace(node)
        for child in original.children:
            node.become(child)
            lost = rows[~self._right(node, rows)]
            # Look upwards for an ancestor whose other side can serve the lost rows.
            below = visit
            for _ in range(_ANCESTORS):
                if below.parent is None:
                    break
                ancestor, reaching, _ = below.parent
                yes, no = ancestor.children
                other = no if yes is below.node else yes
                if self._right(other, lost).all() and self._refit(ancestor, reaching):
                    return True
                below = below.parent
        node.become(original)
        return False

    def _regrow(self, visit: _Visit) -> bool:
        """Try to replace a subtree by a smaller one."""
        size, rival = visit.node.size(), Sketch()
        worthwhile = size > 1 and size * _EFFORT_OF_A_NODE < self.effort.left
        smaller = worthwhile and self.grow(rival, visit.places, _NOISE, size - 1)
        if smaller:
            visit.node.become(rival)
        return smaller

    def shorten(self, root: Sketch, regrow: bool) -> None:
        """Try each node once, children before parents."""
        tried: set[Sketch] = set()
        while self.effort.left > 0:
            # Every change sends rows other ways, so it is followed by a new descent.
            visits = self._visits(root, self.all_rows)
            untried = [v for v in visits if v.node.children and v.node not in tried]
            for visit in reversed(untried):
                tried.add(visit.node)
                if self.effort.left <= 0:
                    return
                if self._cut_out(visit) or (regrow and self._regrow(visit)):
                    break
            else:
                return

    def centre(self, root: Sketch) -> None:
        """Re-fit each plane to the points for which it matters."""
        for node, rows, _ in self._visits(root, self.all_rows):
            if node.children and self.effort.left > 0:
                self._refit(node, rows)


def sketched(points: Floats, codes: Integers) -> Sketch:
    """A short tree for standardised points."""
    search, root = _TreeSearch(points, codes), Sketch()
    # The first tree is grown whatever it costs. Each later stage has a budget.
    search.grow(root, search.all_rows)
    search.effort = Effort(_EFFORT)
    for attempt in range(_TRIES + 1):
        search.shorten(root, regrow=attempt > 0)
    search.effort = Effort(_EFFORT)
    search.centre(root)
    return root
