"""True results of `mark`, and forgeries of them."""

import exactrec


def _marked(problem):
    week = exactrec.assign(list("abcdef"), seed="fixture", problem=problem)
    a, b, c, d, *_ = week.variants
    if problem == "system":
        answers = {
            one.student: one.solution or f"infeasible: {one.multipliers}"
            for one in (a, b)
        }
        refuted = next(one for one in week.variants[2:] if one.key.conflict)
        rest = [one.student for one in week.variants[2:] if one is not refuted]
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


SAMPLES = {
    "marked": lambda: _marked("perceptron"),
    "judged": lambda: _marked("system"),
}

CERTIFIED = {}

FORGERIES = {
    "a score above one": ("marked", "wrong-score", {"marks.1.score": "11/10"}),
    "a flag scored zero": ("marked", "scored-flag", {"marks.3.score": "0"}),
    "a valid answer refused": (
        "judged",
        "wrong-judgement",
        {"marks.0.judgement.valid": False},
    ),
    "a negative score": ("marked", "wrong-score", {"marks.1.score": "-1/2"}),
    "a mark on a false diagnosis": (
        "marked",
        "wrong-verdict",
        {"marks.1.diagnosis.verdict": "correct"},
    ),
    "a rubric above one": ("marked", "malformed", {"rubric.separating": "2"}),
    "other broken lines": (
        "judged",
        "wrong-judgement",
        {"marks.3.judgement.broken": []},
    ),
    "zero multipliers called valid": (
        "judged",
        "wrong-judgement",
        {
            "marks.4.judgement.answer.multipliers": ["0"] * 7,
            "marks.4.judgement.valid": True,
        },
    ),
    "a conflict of other lines": (
        "judged",
        "wrong-judgement",
        {"marks.2.judgement.answer.lines": [1, 2]},
    ),
}
