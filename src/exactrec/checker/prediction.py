"""Checks `predict`: each row's label under the model that the result holds."""

from operator import mul

from exactrec.checker.reading import count, listed, scaled_rows, vector
from exactrec.checker.records import Findings, Record, require
from exactrec.checker.table import Table
from exactrec.checker.tree import Nodes

_Outcome = tuple[str | None, bool]
"""A row's label, and whether it lies on a boundary."""


def _by_planes(record: Record, table: Table) -> list[_Outcome]:
    model, size = record["model"], table.width + 1
    (planes, unit), outcomes = (
        scaled_rows([vector(plane, size) for plane in model["planes"]]),
        [],
    )
    classes = listed(model["classes"], max(2, len(planes)))
    require(
        model["at_zero"] in (None, *classes) and record["last_nodes"] is None,
        "malformed",
        "not a model of planes",
    )
    stated = Table(
        {
            "features": classes[: len(planes)],
            "labels": [],
            "positive": None,
            "points": record["scores"],
        }
    )
    for (x, q), (said, scale) in zip(table.rows(), stated.rows(), strict=True):
        scores = [sum(map(mul, plane, [q, *x])) for plane in planes]
        require(
            [s * scale for s in scores] == [s * q * unit for s in said],
            "wrong-score",
            "a score is misstated",
        )
        scores += [0] * (len(planes) == 1)
        tied = scores.count(max(scores)) > 1
        outcomes.append(
            (model["at_zero"] if tied else classes[scores.index(max(scores))], tied)
        )
    return outcomes


def _by_tree(record: Record, table: Table) -> list[_Outcome]:
    tree, tied = Nodes(record["model"], table.width), set[int]()
    labels, lasts = dict[int, str](), [0] * table.size if tree.nodes else []
    for parent, branch, rows, level in tree.routes(table, [*range(table.size)]):
        tied.update(level)
        for row in rows if branch["node"] is None else ():
            labels[row], lasts[row : row + 1] = (
                branch["label"],
                [parent] if parent else [],
            )
    stated = [*map(count, record["last_nodes"] or [])]
    require(
        stated == lasts and record["scores"] is None,
        "wrong-node",
        "a row ends at another node",
    )
    return [(labels[row], row in tied) for row in range(table.size)]


def check_predict(record: Record, findings: Findings) -> None:
    """Apply the model again."""
    table, model = Table(record["problem"]), record["model"]
    require(
        len(listed(model["features"])) == table.width,
        "malformed",
        "the model has other features",
    )
    require(
        (model["root"] is not None) == (not listed(model["planes"])),
        "malformed",
        "the model is of no known kind",
    )
    outcomes = (_by_planes if model["planes"] else _by_tree)(record, table)
    require(
        record["labels"] == [label for label, _ in outcomes],
        "wrong-label",
        "a row gets another class",
    )
    ties = [row for row, (_, tied) in enumerate(outcomes, 1) if tied]
    require(
        [*map(count, listed(record["on_boundary"]))] == ties,
        "wrong-ties",
        "other rows lie on a boundary",
    )
    first = model["classes"][0]
    grouped = model["classes"] == [first, f"not {first}"]
    truth = [
        f"not {first}" if grouped and label != first else label
        for label in table.labels
    ]
    errors = (
        sum(a != b for a, b in zip(record["labels"], truth, strict=True))
        if truth
        else None
    )
    require(
        errors == (record["errors"] if errors is None else count(record["errors"])),
        "wrong-counts",
        "the errors",
    )
    findings.verified.append("labels")
    findings.unverified.append("model")
