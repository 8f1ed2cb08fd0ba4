"""Checks `tree`: its shape, and every training pattern by sending it through.

The tree's *inputs* are the features or, with factors, the values u·x. Patterns with the
same inputs are *twins*. No tree on those inputs can part them, so giving twins their
majority's class and every other pattern its own makes the fewest errors possible.
"""

from collections import Counter, defaultdict
from math import gcd, lcm

from exactrec.checker import examine
from exactrec.checker.points import Table
from exactrec.checker.records import (
    Findings,
    Record,
    Vector,
    cleared,
    count,
    dot,
    listed,
    number,
    require,
    vector,
)

Groups = list[list[int]]  # Each group of twins. Patterns count from 0.


def _depth(record: Record) -> int:
    """Each node is reached by one edge, from an earlier node. So every walk ends."""
    nodes = record["nodes"]
    edges = [(0, record["root"])]
    for parent, node in enumerate(nodes, 1):
        edges += [(parent, node["yes"]), (parent, node["no"])]
    depths = {0: 0}
    for parent, branch in edges:
        require(parent in depths, "not-a-tree", f"node {parent} is never reached")
        if branch["node"] is None:
            known = branch["label"] in listed(record["classes"])
            require(known, "malformed", "a leaf has no class")
            continue
        child = count(branch["node"], parent + 1, len(nodes))
        fresh = child not in depths and branch["label"] is None
        require(fresh, "not-a-tree", f"node {child} is reached twice")
        depths[child] = depths[parent] + 1
    return max(depths.values())


def _on_factors(
    record: Record, table: Table, planes: list[Vector], findings: Findings
) -> tuple[Table, list[Vector]]:
    """Test the reduction. Return the table of the u·x, and the planes in them."""
    problem = record["problem"] | {"points": (table.numerators, table.denominators)}
    rest = {"format": 1, "kind": "factors", "problem": problem}
    examine(record["reduction"] | rest, findings)
    directions = [vector(f["direction"]) for f in record["reduction"]["factors"]]

    # A node whose weights are a combination of the directions sees only the u·x.
    reduced = []
    for plane, stated in zip(planes, listed(record["coefficients"]), strict=True):
        coefficients = vector(stated, len(directions))
        made = [dot(coefficients, column) for column in zip(*directions, strict=True)]
        require(made == plane[1:], "wrong-coefficients", "a node has other weights")
        reduced.append([plane[0], *coefficients])

    scale = lcm(*(entry.denominator for u in directions for entry in u))
    whole = [[int(entry * scale) for entry in u] for u in directions]
    tops = [[dot(u, x) for u in whole] for x in table.numerators]
    bottoms = [common * scale for common in table.denominators]
    inputs = {"points": (tops, bottoms), "features": ["u"] * len(whole)}
    return Table(problem | inputs), reduced


def _twins(inputs: Table) -> Groups:
    """The patterns gathered by their point in lowest terms, in order of appearance."""
    groups = defaultdict(list)
    for pattern, common in enumerate(inputs.denominators):
        point = [common, *inputs.numerators[pattern]]
        divisor = gcd(*point)
        groups[tuple(x // divisor for x in point)].append(pattern)
    return list(groups.values())


def _wanted(record: Record, given: list[str], twins: Groups) -> list[str]:
    """The class that each pattern must get: its own, or its twins' majority's."""
    wanted = list(given)
    mixed = [group for group in twins if len({given[p] for p in group}) > 1]
    for group, clash in zip(mixed, listed(record["clashes"], len(mixed)), strict=True):
        votes = Counter(given[p] for p in group)
        same = [count(p) - 1 for p in clash["patterns"]] == group
        fair = votes[clash["label"]] == max(votes.values())
        detail = f"pattern {group[0] + 1} and its twins do not go to their majority"
        require(same and fair, "wrong-clash", detail)
        for pattern in group:
            wanted[pattern] = clash["label"]
    return wanted


def _send_through(
    record: Record, table: Table, twins: Groups, wanted: list[str]
) -> dict[int, list[int]]:
    """Walk with the first of each group of twins. Return those that reach each node."""
    copies = {group[0]: len(group) for group in twins}
    points = {p: [table.denominators[p], *table.numerators[p]] for p in copies}
    reaching = {}
    waiting = [(record["root"], list(copies))]
    while waiting:
        branch, patterns = waiting.pop()
        if branch["node"] is None:
            right = all(wanted[p] == branch["label"] for p in patterns)
            require(right, "misplaced-pattern", "a leaf has a pattern of another class")
        else:
            reaching[branch["node"]] = patterns
            node = record["nodes"][branch["node"] - 1]
            plane, _ = cleared(vector(node["weights"]))
            yes = {p for p in patterns if dot(plane, points[p]) >= 0}
            waiting.append((node["no"], [p for p in patterns if p not in yes]))
            waiting.append((node["yes"], sorted(yes)))
        right = count(branch["patterns"], 1) == sum(copies[p] for p in patterns)
        require(right, "wrong-counts", "an edge's patterns are miscounted")
    return reaching


def _check_work(
    work: Record, inputs: Table, wanted: list[str], patterns: list[int], plane: Vector
) -> None:
    """The elimination is of y·(c₀ + c·x) ≥ 1 at a node, and gives the node's plane."""
    right = [count(p) - 1 for p in work["patterns"]] == patterns
    require(right, "wrong-work", "an elimination is of other patterns")
    names = [f"c{j}" for j in range(inputs.width + 1)]
    relations = listed(work["elimination"]["problem"]["relations"], len(patterns))
    for p, relation in zip(patterns, relations, strict=True):
        y = 1 if wanted[p] == work["positive"] else -1
        left = [y * number(relation["terms"].get(name, "0")) for name in names]
        right = relation["sense"] == ">=" and number(relation["bound"]) == 1
        right &= left == [1, *inputs.point(p)]
        require(right, "wrong-work", f"pattern {p + 1} gives another inequality")
    # The two must be positive multiples of each other.
    solution = [number(work["elimination"]["solution"][name]) for name in names]
    size, other = sum(map(abs, solution)), sum(map(abs, plane))
    right = [c * other for c in solution] == [c * size for c in plane]
    require(right, "wrong-work", "an elimination gives another plane")


def _classes(record: Record, table: Table) -> list[str]:
    """Each pattern's class. Several that stand against a class P are all "not P"."""
    given, positive = table.labels, table.positive
    if positive is not None and len(table.classes) > 2:
        given = [c if c == positive else f"not {positive}" for c in given]
    right = sorted(record["classes"]) == sorted(set(given))
    require(right, "malformed", "the classes are not the table's")
    return given


def check_tree(record: Record, findings: Findings) -> None:
    """Every pattern gets its own class, but for the minorities among twins."""
    table = Table(record["problem"])
    nodes = listed(record["nodes"])
    planes = [vector(node["weights"], table.width + 1) for node in nodes]
    depth = _depth(record)
    given = _classes(record, table)
    known = record["method"] in ("elimination", "compact")
    whole = (record["reduction"] is None) == (record["coefficients"] is None)
    require(known and whole, "malformed", "the method or the factors are misstated")
    inputs = table
    if record["reduction"] is not None:
        inputs, planes = _on_factors(record, table, planes, findings)

    twins = _twins(inputs)
    wanted = _wanted(record, given, twins)
    reaching = _send_through(record, table, twins, wanted)
    errors = sum(a != b for a, b in zip(given, wanted, strict=True))
    stated = [count(record[k]) for k in ("inequalities", "depth", "training_errors")]
    require(stated == [len(nodes), depth, errors], "wrong-counts", "a count is false")
    findings.verified += ["tree", "clashes"] if record["clashes"] else ["tree"]

    worked = {count(w["node"], 1, len(nodes)): w for w in listed(record["work"])}
    require(len(worked) == len(record["work"]), "wrong-work", "a node is worked twice")
    for node, work in worked.items():
        own = Findings()
        examine(work["elimination"], own, "solve")
        _check_work(work, inputs, wanted, reaching[node], planes[node - 1])
        findings.verified.append("node-work")
        findings.unverified += own.unverified
