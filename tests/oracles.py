"""Independent answers: the perceptron as a textbook prints it, and z3."""

import operator
from fractions import Fraction

import z3
from strategies import dot

SENSES = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


def plain_loop(points, labels, *, start, max_passes, rate=1, number=Fraction, **rule):
    """The weights after each update, the passes and the ties.

    Of two classes, the greater label is positive.
    """
    one, margin, threshold = (
        number(rule.get(k, d))
        for k, d in (("bias_input", 1), ("margin", 0), ("threshold", 0))
    )
    bias, zero, schedule = (
        rule.get("bias", "first"),
        rule.get("at_zero", "mistake"),
        rule.get("schedule", "cyclic"),
    )
    rows = [
        [one] * (bias == "first") + list(map(number, x)) + [one] * (bias == "last")
        for x in points
    ]
    several, classes = rule.get("multiclass"), list(dict.fromkeys(labels))
    weights = [list(map(number, row)) for row in (start if several else [start])]
    step = number(rate) * (
        max(labels) - min(labels) if rule.get("update") == "error" else 1
    )
    path, ties = [], 0

    def update(changes):
        for row, sign, x in changes:
            weights[row] = [
                w + sign * step * value
                for w, value in zip(weights[row], x, strict=True)
            ]
        path.append(tuple(map(tuple, weights)) if several else tuple(weights[0]))

    for passes in range(1, max_passes + 1):
        before, pending = len(path), []
        for index in rule.get("order") or range(1, len(rows) + 1):
            x, label = rows[index - 1], labels[index - 1]
            if several:
                own, scores = classes.index(label), [dot(row, x) for row in weights]
                leads = {
                    rival: scores[own] - score
                    for rival, score in enumerate(scores)
                    if rival != own
                }
                lead = min(leads.values())
                close = [
                    r
                    for r, each in leads.items()
                    if each < margin or (each == margin and zero == "mistake")
                ]
                lowered = {
                    "top-rival": [min(leads, key=leads.get)],
                    "violators": close,
                    "all-others": leads,
                }[several]
                changes = (
                    [(own, 1, x), *((rival, -1, x) for rival in lowered)]
                    if close
                    else []
                )
            else:
                y = 1 if label == max(labels) else -1
                lead = y * (dot(weights[0], x) - threshold)
                tie_is_right = zero in ("correct", "positive" if y > 0 else "negative")
                changes = (
                    []
                    if lead > margin or (lead == margin and tie_is_right)
                    else [(0, y, x)]
                )
            ties += lead == margin
            if schedule == "batch":
                pending += changes
            elif changes:
                update(changes)
                if schedule == "restart":
                    break
        if pending:
            update(pending)
        if len(path) == before:
            return path, passes, ties
    return path, max_passes, ties


def satisfiable(constraints):
    solver = z3.Solver()
    solver.add(*constraints)
    return solver.check() == z3.sat


def real(value):
    return z3.RealVal(str(value))


def z3_solves(relations):
    return satisfiable(
        SENSES[each.sense](
            z3.Sum([real(0), *(real(a) * z3.Real(x) for x, a in each.terms.items())]),
            real(each.bound),
        )
        for each in relations
    )


def z3_separates(points, labels):
    weights = z3.RealVector("w", len(points[0]) + 1)
    scores = (dot(weights, map(real, (1, *point))) for point in points)
    return satisfiable(
        score > 0 if label == 1 else score < 0
        for score, label in zip(scores, labels, strict=True)
    )
