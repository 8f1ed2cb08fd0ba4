"""Checks the scores, ties and verdicts that a perceptron's key prints.

They are derived from a result that has been checked, and are worked out again here in
plain fractions. A line names the updates made before it, and so its weights.
"""

from fractions import Fraction
from typing import Any

from exactrec.checker.points import Table
from exactrec.checker.records import Record, Vector, dot, require
from exactrec.checker.replay import gain


def _rows(result: Record, weights: Any) -> list[Vector]:
    return list(weights) if result["conventions"]["multiclass"] else [weights]


def _weights_after(result: Record, updates: int) -> list[Vector]:
    if updates == result["updates"]:
        return _rows(result, result["weights"])
    if updates == 0:
        return _rows(result, result["start"])
    return _rows(result, result["steps"][updates - 1]["weights"])


def _augmented(rule: Record, point: Vector) -> Vector:
    one = rule["bias_input"]
    return {"first": [one, *point], "last": [*point, one], "none": point}[rule["bias"]]


def _check_line(line: Record, result: Record, table: Table) -> None:
    """A lead is sign·score, or the own class's score less the best rival's."""
    rule, label = result["conventions"], table.labels[line["pattern"] - 1]
    weights = _weights_after(result, line["updates"])
    point = _augmented(rule, table.point(line["pattern"] - 1))
    scores = [dot(row, point) - rule["threshold"] for row in weights]
    if rule["multiclass"]:
        sign, rivals = 1, list(scores)
        lead = rivals.pop(table.classes.index(label)) - max(rivals)
    else:
        sign = 1 if label == table.positive else -1
        lead = sign * scores[0]
    lenient = rule["at_zero"] in ("correct", "positive" if sign > 0 else "negative")
    tie = lead == rule["margin"]
    expected = {
        "weights": weights,
        "point": point,
        "scores": scores,
        "lead": lead,
        "sign": sign,
        "lenient": lenient,
        "tie": tie,
        "wrong": lead < rule["margin"] or (tie and not lenient),
    }
    for name, value in expected.items():
        place = f"the {name} at pattern {line['pattern']}"
        require(line[name] == value, "wrong-presentation", place)


def _check_sequence(lines: list[Record], result: Record, size: int) -> None:
    """The lines are all the presentations of the run, in their order."""
    rule, remaining, updates = result["conventions"], iter(lines), 0
    for pass_ in range(1, result["passes"] + 1):
        mistaken = False
        for pattern in rule["order"] or range(1, size + 1):
            line = next(remaining, {})
            stated = line.get("pass"), line.get("pattern"), line.get("updates")
            fits = stated == (pass_, pattern, updates)
            require(fits, "wrong-presentation", f"pass {pass_} is out of order")
            mistaken = mistaken or line["wrong"]
            if line["wrong"] and rule["schedule"] == "cyclic":
                updates += 1
            if line["wrong"] and rule["schedule"] == "restart":
                break
        if mistaken and rule["schedule"] != "cyclic":
            updates += 1
    require(not list(remaining), "wrong-presentation", "a line follows the last pass")


def _check_step_and_planes(shown: Record) -> None:
    """Test the step of an update, and the plane on which each last score is 0."""
    result = shown["result"]
    rule, width = result["conventions"], len(result["problem"]["features"])
    fits = shown["step"] == result["rate"] * gain(rule, result["problem"])
    require(fits, "wrong-step", "the step is not the rate times the gain")
    origin = _augmented(rule, [Fraction(0)] * width)
    first = 1 if rule["bias"] == "first" else 0
    planes = [
        [dot(row, origin) - rule["threshold"], *row[first : first + width]]
        for row in _rows(result, result["weights"])
    ]
    require(shown["planes"] == planes, "wrong-plane", "a plane is not the weights'")


def check_presentations(shown: Record) -> None:
    """Test each line and, if they claim to be the whole run, their order."""
    result = shown["result"]
    table = Table(result["problem"])
    for line in shown["lines"]:
        _check_line(line, result, table)
    if shown["whole_run"]:
        _check_sequence(shown["lines"], result, table.size)
    _check_step_and_planes(shown)
