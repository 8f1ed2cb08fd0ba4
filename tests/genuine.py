"""One small true result for each way in which a result can be made."""

from functools import cache

from strategies import HOMEWORK, XOR

import exactrec
from exactrec.claims.examples import cycling_system, worked_system

THREE = [(0, 0), (1, 1), (-1, 1), (2, 1)], ["a", "b", "c", "b"]
COLUMNS = (
    [
        (11, 9, 7, 22),
        (-9, -11, 7, -18),
        (9, 11, 7, 18),
        (-11, -9, 7, -22),
        (0, 0, 7, 0),
    ],
    list("aabbb"),
)
TWINS = [*XOR[0], (0, 0), (0, 0)], [*XOR[1], 1, 0]


def _marked(problem):
    week = exactrec.assign(list("abcdef"), seed="fixture", problem=problem)
    a, b, c, d, *_ = week.variants
    if problem == "system":
        answers = {
            each.student: each.solution or f"infeasible: {each.multipliers}"
            for each in (a, b)
        }
        refuted = next(each for each in week.variants[2:] if each.key.conflict)
        rest = [each.student for each in week.variants[2:] if each is not refuted]
        answers |= {
            refuted.student: f"conflict: {refuted.key.conflict}",
            rest[0]: "0, 0, 0",
            rest[1]: "infeasible",
        }
        return exactrec.mark(week, answers, verdict_only=0.25)
    doubled = exactrec.train(b.points, b.labels, start=b.start, rate=2).weights
    early = {
        "answer": c.key.steps[2].weights,
        "steps": [step.weights for step in c.key.steps[:3]],
    }
    return exactrec.mark(
        week,
        {"a": a.weights, "b": doubled, "c": early, d.student: "x", "z": "1, 1"},
        work=0.25,
    )


MAKERS = {
    "homework": lambda: exactrec.train(*HOMEWORK, start=(2, -7)),
    "stalled": lambda: exactrec.train(
        *HOMEWORK, start=(2, -7), rate=0.5, at_zero="correct"
    ),
    "xor": lambda: exactrec.train(*XOR),
    "batch": lambda: exactrec.train(
        [2, 1, -1],
        [1, -1, -1],
        schedule="batch",
        update="error",
        margin=1,
        threshold=0.5,
    ),
    "capped": lambda: exactrec.train(
        *HOMEWORK,
        schedule="restart",
        order=[2, 1, 3, 6, 5, 4],
        bias="last",
        max_passes=3,
    ),
    "classes": lambda: exactrec.train(*THREE),
    "violators": lambda: exactrec.train(
        [0, 1, 2, 3], list("abca"), multiclass="violators", max_passes=2
    ),
    "long": lambda: exactrec.train([100, 101, 102, 90], [0, 1, 1, 0], max_passes=3_000),
    "tied": lambda: exactrec.train(*XOR, max_passes=30),
    "threshold": lambda: exactrec.train(
        [1, 2], [1, 0], bias="none", threshold=1, max_passes=1
    ),
    "sweep": lambda: exactrec.sweep(*HOMEWORK, starts=[(2, -7), (0, 0)], rates=[1, 2]),
    "feasible": lambda: exactrec.solve(worked_system()),
    "strict": lambda: exactrec.solve("0 < x < 1/2\nx - y = 3", rule="largest"),
    "conflict": lambda: exactrec.solve("x + y >= 4\ny >= -9\nx <= 1\n2y <= 5"),
    "chained": lambda: exactrec.solve("0 <= x <= 1\nx + y >= 3\ny <= 1"),
    "fast": lambda: exactrec.solve("x > 1\nx - y = 3", rule="fast"),
    "twice": lambda: exactrec.solve(
        "x >= 1\nx <= 0\nx >= 0.5", rule="fast", exclude=True
    ),
    "touching": lambda: exactrec.solve("x > 1\nx = 1", rule="fast"),
    "excluded": lambda: exactrec.solve("c >= 1\n-c >= 1\n-2c >= 1", exclude=True),
    "cycling": lambda: exactrec.solve(cycling_system(), rule="first"),
    "plane": lambda: exactrec.separate(
        [(0, 0), (1, 3), (2, 0), (3, 1)], list("aabb"), margin=True
    ),
    "hulls": lambda: exactrec.separate(*XOR),
    "principal": lambda: exactrec.factors(*COLUMNS, factors=1),
    "merging": lambda: exactrec.factors(
        [row[:2] for row in COLUMNS[0][:4]] + [(0, 0), (0, 0)],
        list("aabbab"),
        factors=1,
    ),
    "rotated": lambda: exactrec.factors(
        *COLUMNS, variance=1, method="diagonal", rotate="varimax"
    ),
    "tree": lambda: exactrec.tree(*TWINS),
    "compact": lambda: exactrec.tree(
        *THREE, compact=True, factors=2, method="diagonal"
    ),
    "scored": lambda: exactrec.predict(
        exactrec.train(*THREE), [(0.5, 0.5), (5, 5)], ["a", "b"]
    ),
    "routed": lambda: exactrec.predict(exactrec.tree(*XOR), [(0, 0.5), (1, 1)], [1, 1]),
    "bias": lambda: exactrec.diagnose(*HOMEWORK, start=(2, -7), answer=(4.4, 1)),
    "early": lambda: exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.8; 2, -5.3"
    ),
    "slip": lambda: exactrec.diagnose(
        [2, -1], [1, 2], start=(0, -3), steps="1, -1.5; 0, -0.5; 1, 1.5"
    ),
    "unfinished": lambda: exactrec.diagnose(
        *HOMEWORK, start=(2, -7), steps="3, -5.8; 2, -5.3; 1, -4.2"
    ),
    "perceptrons": lambda: exactrec.assign(["ann", "山田"], seed="fixture"),
    "systems": lambda: exactrec.assign(
        ["ann", "山田"], seed="fixture", problem="system"
    ),
    "marked": lambda: _marked("perceptron"),
    "judged": lambda: _marked("system"),
    "polygon": lambda: exactrec.polygon(100, circle=4),
    "claim": lambda: exactrec.verify("boundary-point", "factor-count"),
}


@cache
def genuine(name):
    return MAKERS[name]()
