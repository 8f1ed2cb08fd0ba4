"""`train`, with its replay, beside scikit-learn's float loop over the same passes."""

from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

import exactrec
from benchmarks.problems import Labelled, planted
from benchmarks.timing import header, mean, row, shown, timed

Case = tuple[str, Labelled, int | None]  # A name, a table, and its `max_passes`.

_LEAST_SECONDS = 0.02  # The mean leaves out runs that take scikit-learn less.


def _sectors(size: int, width: int, classes: int, seed: int) -> Labelled:
    """Each point has the class of the nearest of some directions."""
    random = np.random.default_rng([seed, size, width])
    points = random.normal(size=(size, width)).round(3)
    return points, (points @ random.normal(size=(width, classes))).argmax(axis=1)


def _compiled_cases(seed: int) -> Iterator[Case]:
    yield "3,000×4, 3 places", planted(3_000, 4, seed), 3_000
    yield "10,000×15, 6 places", planted(10_000, 15, seed, places=6), 2_000
    yield "3,000×60, 6 places", planted(3_000, 60, seed, places=6), None
    yield "1,500×200, 2 places", planted(1_500, 200, seed, places=2), None
    yield "800×8, inseparable", planted(800, 8, seed, flipped=0.05), 10_000
    noisy = planted(2_000, 40, seed, flipped=0.02, places=6)
    yield "2,000×40, inseparable, 6 places", noisy, 3_000
    yield "2,000×10, 4 classes", _sectors(2_000, 10, 4, seed), 2_000


def _uncompiled_cases(seed: int) -> Iterator[Case]:
    points, labels = planted(1_000, 10, seed, flipped=0.05, places=20)
    yield "1,000×10, 17 digits", (points, labels), 200
    unlike = np.frompyfunc(lambda x: Fraction(x).limit_denominator(50), 1, 1)(points)
    yield "1,000×10, unlike fractions", (unlike, labels), 200
    yield "1,000×10, thousands to 6 places", ((1_000 * points).round(6), labels), 200


def _compare(name: str, table: Labelled, max_passes: int | None) -> float | None:
    """Print a row. Return our speed over scikit-learn's, if its run is long enough."""
    points, labels = table
    ours = timed(partial(exactrec.train, points, labels, max_passes=max_passes))
    result = ours.answer
    peer = Perceptron(max_iter=result.passes, tol=None, shuffle=False)
    theirs = timed(partial(peer.fit, points.astype(float), labels))
    ratio = theirs.seconds / ours.seconds
    each_second = result.passes * len(points) / ours.seconds
    counts = f"{result.updates:,}", f"{result.passes:,}"
    row(name, *counts, ours, shown(each_second / 10**6), theirs, shown(ratio))
    return ratio if theirs.seconds > _LEAST_SECONDS else None


def run(arguments: Namespace) -> None:
    speed = "million presentations a second"
    peer = "scikit-learn"
    header("table", "updates", "passes", "exactrec", speed, peer, f"× {peer}")
    exactrec.train([1_000, 1_001], [0, 1])  # A long run, which loads numba.
    ratios = [_compare(*case) for case in _compiled_cases(arguments.seed)]
    row("geometric mean", *[""] * 5, mean(filter(None, ratios)))
    for case in _uncompiled_cases(arguments.seed):
        _compare(*case)
