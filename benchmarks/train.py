"""`train` beside a loop in `Fraction`s, and scikit-learn's loop in floats over the same passes."""

import time
from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from sklearn.linear_model import Perceptron

import exactrec
from benchmarks import problems
from benchmarks.timing import and_read, header, mean, row, shown, timed


def _cases(arguments: Namespace) -> Iterator[tuple[str, problems.Labelled, int | None]]:
    seed = arguments.seed
    yield "200×2, few updates", problems.planted(200, 2, seed, gap=0.2), None
    yield "2,000×100, few updates", problems.planted(2_000, 100, seed, gap=0.5), None
    yield "1,000×3, many", problems.planted(1_000, 3, seed), None
    yield "20,000×10, many", problems.planted(20_000, 10, seed, gap=0.002), None
    yield "2,000×100, many", problems.planted(2_000, 100, seed), None
    yield "500×10, inseparable", problems.planted(500, 10, seed, flipped=0.05), 2_000
    for name, case in problems.real(arguments.tables):
        if name in ("wdbc", "sonar"):
            yield name, case, None if name == "sonar" else 5_000


def _fractions(
    case: problems.Labelled, passes: int, limit: float
) -> tuple[float, list[Fraction] | None]:
    """Seconds, and the weights. A loop that would take over the limit is timed on its first passes and scaled."""
    began, pairs = (
        time.perf_counter(),
        zip(case[0].tolist(), case[1].tolist(), strict=True),
    )
    rows = [[Fraction(repr(x if y else -x)) for x in (1, *point)] for point, y in pairs]
    weights, ready = [Fraction(0)] * len(rows[0]), time.perf_counter()
    done, spent = 0, 0.0
    while done < passes and spent < limit:
        for z in rows:
            if sum(w * x for w, x in zip(weights, z, strict=True)) <= 0:
                weights = [w + x for w, x in zip(weights, z, strict=True)]
        done, spent = done + 1, time.perf_counter() - ready
    return ready - began + spent * passes / done, weights if done == passes else None


def run(arguments: Namespace) -> None:
    header(
        "table",
        "updates",
        "passes",
        "exactrec",
        "all read",
        "`Fraction`",
        "scikit-learn",
        "× `Fraction`",
        "all read",
        "× scikit-learn",
        "all read",
    )
    ratios = []
    for name, case, cap in _cases(arguments):
        work = partial(exactrec.train, *case, max_passes=cap, max_margin=False)
        ours = timed(work), and_read(work)
        result = ours[0].answer
        slow, weights = _fractions(case, result.passes, arguments.limit / 4)
        if weights not in (None, list(result.weights)):
            raise RuntimeError(f"{name}: the plain loop ends at other weights")
        floats = timed(
            lambda case=case, n=result.passes: Perceptron(
                max_iter=n, tol=None, shuffle=False
            ).fit(*case)
        )
        ratios.append(
            [peer / each.seconds for peer in (slow, floats.seconds) for each in ours]
        )
        plain = "≈ " * (weights is None) + shown(1000 * slow)
        row(
            name,
            f"{result.updates:,}",
            f"{result.passes:,}",
            *ours,
            plain,
            floats,
            *map(shown, ratios[-1]),
        )
    row("geometric mean", *[""] * 6, *map(mean, zip(*ratios, strict=True)))
