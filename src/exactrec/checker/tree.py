"""Checks `tree`: its shape, and every training pattern by sending it through."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import compress
from operator import mul, not_

from exactrec.checker import examine
from exactrec.checker.factors import check_reduction, groups
from exactrec.checker.reading import count, listed, number, scaled, vector
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.table import Table


class Nodes:
    """A tree in which each node is reached by one edge, from an earlier node."""

    def __init__(self, record: Record, width: int) -> None:
        self.root, self.nodes = record["root"], listed(record["nodes"])
        self.planes = [
            scaled(vector(node["weights"], width + 1))[0] for node in self.nodes
        ]
        self.depths = [0] * (len(self.nodes) + 1)
        for parent, branch in self._branches():
            if branch["node"] is None:
                require(
                    branch["label"] in listed(record["classes"]),
                    "malformed",
                    "a leaf has no class",
                )
                continue
            child = count(branch["node"], parent + 1, len(self.nodes))
            require(
                not self.depths[child] and branch["label"] is None,
                "not-a-tree",
                f"node {child} is reached twice",
            )
            self.depths[child] = self.depths[parent] + 1
        require(all(self.depths[1:]), "not-a-tree", "a node is never reached")

    def _branches(self) -> Iterator[tuple[int, Record]]:
        """Each edge with the node that it leaves, which is 0 for the root."""
        yield 0, self.root
        for parent, node in enumerate(self.nodes, 1):
            yield from ((parent, node[side]) for side in ("yes", "no"))

    def routes(
        self, table: Table, rows: list[int]
    ) -> Iterator[tuple[int, Record, list[int], list[int]]]:
        """Each edge with the node that it leaves, the rows that take it, and those of them whose score there is 0."""
        points, reaching = [[q, *x] for x, q in table.rows()], {1: rows}
        yield 0, self.root, rows, []
        for parent, (node, plane) in enumerate(
            zip(self.nodes, self.planes, strict=True), 1
        ):
            here = reaching.pop(parent)
            scores = [sum(map(mul, plane, points[row])) for row in here]
            yes = [row for row, score in zip(here, scores, strict=True) if score >= 0]
            no = [row for row, score in zip(here, scores, strict=True) if score < 0]
            reaching |= {node["yes"]["node"]: yes, node["no"]["node"]: no}
            yield parent, node["yes"], yes, list(compress(here, map(not_, scores)))
            yield parent, node["no"], no, []


def _check_work(
    work: Record,
    inputs: Table,
    wanted: list[str],
    reaching: list[int],
    plane: list[Fraction],
) -> None:
    """The elimination is of this node's distinct points, and its solution is the node's plane."""
    run, names = work["elimination"], [f"c{j}" for j in range(inputs.width + 1)]
    require(
        [*map(count, work["patterns"])] == [row + 1 for row in reaching],
        "wrong-work",
        "it is of other patterns",
    )
    for row, relation in zip(
        reaching, listed(run["problem"]["relations"], len(reaching)), strict=True
    ):
        y = 1 if wanted[row] == work["positive"] else -1
        left = [number(relation["terms"].get(name, "0")) * y for name in names]
        stated = left, relation["sense"], number(relation["bound"])
        require(
            stated == ([1, *inputs.point(row)], ">=", Fraction(1)),
            "wrong-work",
            f"pattern {row + 1} gives another row",
        )
    found = [number(run["solution"][name]) for name in names]
    size, other = sum(map(abs, found)), sum(map(abs, plane))
    require(
        [c * other for c in found] == [c * size for c in plane],
        "wrong-work",
        "it gives another plane",
    )


def check_tree(record: Record, findings: Findings) -> None:
    """Every pattern gets its class, but for the minorities among those that the tree's inputs cannot tell apart."""
    inputs = table = Table(record["problem"])
    tree, given = Nodes(record, table.width), table.two_or_all()
    require(
        record["method"] in ("elimination", "compact"),
        "malformed",
        "the method is unknown",
    )
    require(
        sorted(record["classes"]) == sorted(set(given)),
        "malformed",
        "the classes are not the table's",
    )
    planes = [vector(node["weights"]) for node in tree.nodes]
    require(
        (record["reduction"] is None) == (record["coefficients"] is None),
        "malformed",
        "factors are half given",
    )
    if record["reduction"] is not None:
        directions, inputs = check_reduction(record["reduction"], table, findings)
        for plane, stated in zip(
            planes, listed(record["coefficients"], len(planes)), strict=True
        ):
            coefficients = vector(stated, len(directions))
            made = [
                sum(map(mul, coefficients, column))
                for column in zip(*directions, strict=True)
            ]
            require(
                made == plane[1:],
                "wrong-coefficients",
                "a node is not that function of the factors",
            )
            plane[1:] = coefficients
    wanted, points = list(given), groups(inputs)
    clashes = [group for group in points if len({given[row] for row in group}) > 1]
    for group, clash in zip(
        clashes, listed(record["clashes"], len(clashes)), strict=True
    ):
        votes = Counter(given[row] for row in group)
        fair = [*map(count, clash["patterns"])] == [row + 1 for row in group] and votes[
            clash["label"]
        ] == max(votes.values())
        require(
            fair,
            "wrong-clash",
            f"pattern {group[0] + 1} and its twins do not go to their majority",
        )
        for row in group:
            wanted[row] = clash["label"]
    works = {
        count(work["node"], 1, len(planes)): work for work in listed(record["work"])
    }
    copies, reaching = {group[0]: len(group) for group in points}, {}
    for _, branch, rows, _ in tree.routes(table, list(copies)):
        for row in rows if branch["node"] is None else ():
            require(
                branch["label"] == wanted[row],
                "misplaced-pattern",
                f"pattern {row + 1} gets another class",
            )
        require(
            count(branch["patterns"], 1) == sum(map(copies.__getitem__, rows)),
            "wrong-counts",
            "an edge's count",
        )
        if branch["node"] in works:
            reaching[branch["node"]] = rows
    stated_counts = [
        count(record[key]) for key in ("inequalities", "depth", "training_errors")
    ]
    errors = sum(a != b for a, b in zip(given, wanted, strict=True))
    require(
        stated_counts == [len(planes), max(tree.depths), errors],
        "wrong-counts",
        "a count is false",
    )
    findings.verified += ["tree", *["clashes"] * bool(clashes)]
    require(len(works) == len(record["work"]), "wrong-work", "a node is worked twice")
    for node, work in works.items():
        own = Findings()
        examine(work["elimination"], own, "solve")
        _check_work(work, inputs, wanted, reaching[node], planes[node - 1])
        findings.verified.append("node-work")
        findings.unverified += own.unverified
