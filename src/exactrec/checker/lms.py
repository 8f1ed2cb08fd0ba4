"""Checks `lms`: every step by replay, and the weights of least squares.

Let X have a row for each pattern with its bias input, let t hold one output's targets,
and put G = XᵀX. If G·w = Xᵀt, then for any other weights w + d the squared error is
larger by ‖X·d‖², so w has the least. If also w = G·z, then w is orthogonal to every d
with X·d = 0, so no weights that are as good are shorter.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, zip_longest
from math import floor
from typing import Any

from exactrec.checker.points import Table, common_denominator
from exactrec.checker.records import (
    Findings,
    Record,
    Vector,
    count,
    dot,
    listed,
    number,
    require,
    vector,
)

GAINS = {"half-squared": 1, "squared": 2}
LOW_TARGETS = {"signs": -1, "one-hot": 0}


def _vectors(given: Any, outputs: int, width: int) -> list[Vector]:
    """Weights are one vector for a single output, and else a list of them."""
    rows = [given] if outputs == 1 else listed(given, outputs)
    return [vector(row, width) for row in rows]


def _inputs(table: Table, conventions: Record) -> list[Vector]:
    """Each pattern with its bias input."""
    one = [number(conventions["bias_input"])]
    before, after = {"first": (one, []), "last": ([], one), "none": ([], [])}[
        conventions["bias"]
    ]
    return [before + table.point(pattern) + after for pattern in range(table.size)]


def targets_of(record: Record, table: Table) -> list[Vector]:
    """Each pattern's targets. Unless they were given, they must code its label."""
    owners = table.classes if table.positive is None else [table.positive]
    names = listed(record["outputs"]) or owners
    unlabelled = {"features": names, "labels": [], "positive": None}
    stated = Table(unlabelled | {"points": record["targets"]})
    targets = listed(list(map(stated.point, range(stated.size))), table.size)
    low = LOW_TARGETS[record["conventions"]["targets"]]
    coded = [
        [1 if label == owner else low for owner in owners] for label in table.labels
    ]
    right = not table.labels if record["outputs"] else targets == coded
    require(right, "wrong-targets", "the targets are not those of the labels")
    return targets


def _written(value: Fraction, places: int | None) -> Fraction:
    """The value to some decimal places, with a half going away from zero."""
    if places is None:
        return value
    size = Fraction(floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return size if value >= 0 else -size


def _replayed(
    record: Record, inputs: list[Vector], targets: list[Vector], weights: list[Vector]
) -> Iterator[Record]:
    """Each step that the rule makes from some weights."""
    conventions, places = record["conventions"], record["round"]
    step = number(record["rate"]) * GAINS[conventions["loss"]]
    given = conventions["order"] or list(range(1, len(inputs) + 1))
    order = [count(pattern, 1, len(inputs)) for pattern in given]
    in_turn = [[pattern] for pattern in order]
    groups = {"cyclic": in_turn, "batch": [order]}[conventions["schedule"]]
    for pass_ in range(1, count(conventions["max_passes"], 1) + 1):
        changed = False
        for patterns in groups:
            # All the patterns of a step are scored by the weights before it.
            outputs, errors, moved = [], [], weights
            for pattern in patterns:
                x, wanted = inputs[pattern - 1], targets[pattern - 1]
                outputs.append([_written(dot(row, x), places) for row in weights])
                misses = zip(wanted, outputs[-1], strict=True)
                errors.append([_written(t - y, places) for t, y in misses])
                moved = [
                    [w + step * e * value for w, value in zip(row, x, strict=True)]
                    for row, e in zip(moved, errors[-1], strict=True)
                ]
            moved = [[_written(w, places) for w in row] for row in moved]
            changed |= moved != weights
            weights = moved
            yield {
                "pass": pass_,
                "patterns": patterns,
                "outputs": outputs,
                "errors": errors,
                "weights": weights,
            }
        if not changed:
            return


def _check_run(record: Record, inputs: list[Vector], targets: list[Vector]) -> None:
    shape = len(targets[0]), len(inputs[0])
    require(number(record["rate"]) > 0, "malformed", "the rate is not positive")
    if record["round"] is not None:
        count(record["round"], 0, 100)
    most = None if record["max_updates"] is None else count(record["max_updates"], 1)
    weights, updates = _vectors(record["start"], *shape), 0
    replay = islice(_replayed(record, inputs, targets, weights), most)
    for stated, made in zip_longest(listed(record["steps"]), replay):
        require(stated and made, "wrong-counts", "the rule makes more or fewer steps")
        read = {
            "pass": count(stated["pass"]),
            "patterns": list(map(count, listed(stated["patterns"]))),
            "outputs": list(map(vector, listed(stated["outputs"]))),
            "errors": list(map(vector, listed(stated["errors"]))),
            "weights": _vectors(stated["weights"], *shape),
        }
        require(read == made, "wrong-step", f"a step of pass {made['pass']} is wrong")
        updates += made["weights"] != weights
        weights = made["weights"]
    last = _vectors(record["weights"], *shape)
    require(last == weights, "wrong-weights", "the rule ends at other weights")
    counts = count(record["updates"]), count(record["passes"])
    require(counts == (updates, made["pass"]), "wrong-counts", "the counts are wrong")


def _moments(rows: list[Vector]) -> list[Vector]:
    """The scalar product of every two columns, summed in integers."""
    denominators = (value.denominator for row in rows for value in row)
    common = common_denominator(denominators, len(rows) * len(rows[0]))
    columns = [
        [int(value * common) for value in column] for column in zip(*rows, strict=True)
    ]
    return [[Fraction(dot(a, b), common**2) for b in columns] for a in columns]


def _check_least_squares(
    record: Record, inputs: list[Vector], targets: list[Vector]
) -> None:
    outputs, width = len(targets[0]), len(inputs[0])
    moments = _moments([x + t for x, t in zip(inputs, targets, strict=True)])
    gram = [row[:width] for row in moments[:width]]
    sides = [row[:width] for row in moments[width:]]  # Xᵀt for each output.
    squares = sum(moments[place][place] for place in range(width, width + outputs))

    def by_gram(field: str) -> list[Vector]:
        weights = _vectors(record[field], outputs, width)
        return [[dot(row, w) for row in gram] for w in weights]

    solved = by_gram("least_squares") == sides
    require(solved, "not-least-squares", "the normal equations do not hold")
    shortest = by_gram("preimage") == _vectors(record["least_squares"], outputs, width)
    require(shortest, "not-shortest", "nothing shows that no solution is shorter")
    # Each sum of squared errors is tᵀt − 2·w·Xᵀt + w·G·w, added over the outputs.
    fields = {"start": "start", "last": "weights", "least": "least_squares"}
    for moment, field in fields.items():
        weights = _vectors(record[field], outputs, width)
        parts = zip(weights, by_gram(field), sides, strict=True)
        total = squares + sum(dot(w, g) - 2 * dot(w, side) for w, g, side in parts)
        stated = number(record["squared_errors"][moment])
        require(stated == total, "wrong-error", "a sum of squared errors is wrong")


def check_lms(record: Record, findings: Findings) -> None:
    """Test the targets, the run, and then the weights of least squares."""
    table = Table(record["problem"])
    inputs, targets = _inputs(table, record["conventions"]), targets_of(record, table)
    _check_run(record, inputs, targets)
    _check_least_squares(record, inputs, targets)
    findings.verified += ["lms-steps", "least-squares"]
