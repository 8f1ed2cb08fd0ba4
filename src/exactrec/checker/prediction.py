"""Checks `predict`, by applying the model that the result holds to each row again."""

from itertools import chain

from exactrec.checker.points import Table
from exactrec.checker.records import (
    Findings,
    Record,
    cleared,
    count,
    dot,
    listed,
    require,
    vector,
)

# A row's label, and whether it lies on a boundary.
Decision = tuple[str | None, bool]


def _by_planes(record: Record, table: Table) -> list[Decision]:
    """The highest score wins. A single plane competes with the score 0."""
    model = record["model"]
    planes = [vector(plane, table.width + 1) for plane in listed(model["planes"])]
    classes = listed(model["classes"], max(2, len(planes)))
    fits = model["at_zero"] in (None, *classes) and record["last_nodes"] is None
    require(fits and planes, "malformed", "this is not a model of planes")
    _, scale = cleared(list(chain(*planes)))
    columns = [table.scores([int(w * scale) for w in plane]) for plane in planes]
    # The stated scores are read as a table with a column for each plane.
    layout = {"features": classes[: len(planes)], "labels": [], "positive": None}
    stated = Table(layout | {"points": record["scores"]})
    require(stated.size == table.size, "malformed", "the scores do not fit the rows")
    decisions: list[Decision] = []
    for row, scores in enumerate(zip(*columns, strict=True)):
        # The two fractions are compared by cross-multiplying.
        ours = [score * stated.denominators[row] for score in scores]
        theirs = [s * scale * table.denominators[row] for s in stated.numerators[row]]
        require(ours == theirs, "wrong-score", "a score is misstated")
        rivals = scores if len(planes) > 1 else (*scores, 0)
        tied = rivals.count(max(rivals)) > 1
        winner = classes[rivals.index(max(rivals))]
        decisions.append((model["at_zero"] if tied else winner, tied))
    return decisions


def _check_shape(model: Record) -> None:
    """Each node is reached by one edge, from an earlier node. So every walk ends."""
    nodes, reached = listed(model["nodes"]), []
    edges = [(0, model["root"])]
    for parent, node in enumerate(nodes, 1):
        edges += [(parent, node["yes"]), (parent, node["no"])]
    for parent, branch in edges:
        labels = listed(model["classes"]) if branch["node"] is None else [None]
        require(branch["label"] in labels, "malformed", "an edge has a wrong label")
        if branch["node"] is not None:
            reached.append(count(branch["node"], parent + 1, len(nodes)))
    once = sorted(reached) == list(range(1, len(nodes) + 1))
    require(once, "not-a-tree", "a node is reached twice or never")


def _by_tree(record: Record, table: Table) -> list[Decision]:
    """Each row walks from the root to a leaf. A score of 0 follows "yes"."""
    _check_shape(record["model"])
    nodes = record["model"]["nodes"]
    planes = [cleared(vector(node["weights"], table.width + 1))[0] for node in nodes]
    decisions: list[Decision] = []
    last_nodes = []
    for x, common in zip(table.numerators, table.denominators, strict=True):
        branch, last, tied = record["model"]["root"], 0, False
        while branch["node"] is not None:
            last = branch["node"]
            score = dot(planes[last - 1], [common, *x])
            tied = tied or score == 0
            branch = nodes[last - 1]["yes" if score >= 0 else "no"]
        decisions.append((branch["label"], tied))
        last_nodes.append(last)
    stated = list(map(count, record["last_nodes"] or []))
    same = stated == (last_nodes if nodes else [])
    require(same and record["scores"] is None, "wrong-node", "a row ends elsewhere")
    return decisions


def _check_counts(record: Record, given: list[str]) -> None:
    """Count the rows of each class, and those that do not get their given label."""
    labels, classes = record["labels"], record["model"]["classes"]
    if record.get("tally") is not None:
        tally = [labels.count(label) for label in (*classes, None)]
        stated = list(map(count, listed(record["tally"])))
        require(stated == tally, "wrong-counts", "the classes are miscounted")
    # A model of one class against the rest calls all other labels "not" that class.
    first, rest = classes[0], f"not {classes[0]}"
    if classes == [first, rest]:
        given = [first if label == first else rest for label in given]
    errors = sum(a != b for a, b in zip(labels, given, strict=False))
    right = count(record["errors"]) == errors if given else record["errors"] is None
    require(right, "wrong-counts", "the errors are miscounted")


def check_predict(record: Record, findings: Findings) -> None:
    """Apply the model again. How it was trained is not tested here."""
    table, model = Table(record["problem"]), record["model"]
    listed(model["features"], table.width)
    is_tree = model["root"] is not None
    require(is_tree != bool(model["planes"]), "malformed", "it needs planes or a tree")
    decisions = _by_tree(record, table) if is_tree else _by_planes(record, table)
    labels = [label for label, _ in decisions]
    require(record["labels"] == labels, "wrong-label", "a row gets another class")
    ties = [row for row, (_, tied) in enumerate(decisions, 1) if tied]
    stated = list(map(count, listed(record["on_boundary"])))
    require(stated == ties, "wrong-ties", "other rows lie on a boundary")
    _check_counts(record, table.labels)
    findings.verified.append("labels")
    findings.unverified.append("model")
