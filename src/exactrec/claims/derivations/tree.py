"""The claims about the tree of inequalities: its worst case, and three experiments."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random

from sympy import Rational, Symbol, solve, symbols

import exactrec
from exactrec.claims.derivations import samples
from exactrec.claims.derivations.systems import system_of
from exactrec.claims.formulas import decimal, math
from exactrec.claims.result import Measurement
from exactrec.claims.steps import (
    Steps,
    claim,
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    rising,
)
from exactrec.exact.problems import Dataset
from exactrec.subjects.tree.growing import eliminated, sides
from exactrec.subjects.tree.method import tree
from exactrec.subjects.tree.result import Tree


@claim("tree-worst-case", equations=(7, 10), sized=True)
def tree_worst_case(full: bool) -> Steps:
    """k points need at most k inequalities. That needs a bias, substituted first."""
    # A residual combines tight rows. Its coefficients on those of its own class add up
    # to P, and on the others to Q. Then Q < 0, so a node keeps a point of each class.
    own, other = symbols("P Q", real=True)
    shortfall = Symbol("b", positive=True)
    yield proof.prose("first")
    sums = solve([own - other - 1, own + other - 1 + shortfall], [own, other])
    yield proof.sign("share", sums[other], "<", label="Q")
    yield proof.prose("progress")
    across, up = (3, 3) if full else (3, 2)
    yield proof.exhaustion(
        "family", _labellings(across, up), _is_split, shape=f"{across}×{up}"
    )

    yield from _nodes_that_split_nothing()

    # The bound is reached by points on a line whose classes alternate.
    size = 6
    points = [(x,) for x in range(size)]
    line = exactrec.tree(samples.table(points, [x % 2 == 0 for (x,) in points]))
    yield remark.certificate(
        "alternating",
        line.inequalities == size - 1,
        line,
        size=size,
        inequalities=line.inequalities,
    )


def _labellings(across: int, up: int) -> Iterator[Dataset]:
    """Every way to leave out or label each point of a grid, with both classes there."""
    grid = list(product(range(across), range(up)))
    for states in product((None, True, False), repeat=len(grid)):
        if True in states and False in states:
            pairs = zip(grid, states, strict=True)
            labels = {point: label for point, label in pairs if label is not None}
            yield samples.table(labels.keys(), labels.values())


def _is_split(data: Dataset) -> bool:
    """Whether the first node has points strictly on each of its sides."""
    split = eliminated(data.points, data.codes, "least-index")
    signs = sides(data.points, split.plane)
    return bool(signs.min() < 0 < signs.max())


def _nodes_that_split_nothing() -> Steps:
    """The bias is needed, and it must be substituted first."""
    # Without a bias, no weight c puts the points 1 and 2 on different sides.
    apart = [exactrec.solve(["c >= 0", "2c < 0"]), exactrec.solve(["c < 0", "2c >= 0"])]
    yield counterexample.certificate(
        "no-bias", all(run.status == "infeasible" for run in apart), *apart
    )

    # With the bias last, the rows y·(cx + c₀) ≥ 1 can leave all points on one side.
    label_at = {-1: 1, 1: 1, 0: -1}
    rows = [(y * x, y, 1) for x, y in label_at.items()]
    last = exactrec.solve(system_of(rows, free=2), exclude=True)
    slope, bias = last.solution.values()
    one_side = len({slope * x + bias >= 0 for x in label_at}) == 1
    yield counterexample.certificate("bias-last", one_side, last, weights=(slope, bias))


def _grown(data: Dataset) -> Tree:
    """A tree that no float has guided, so that a seed gives the same one everywhere."""
    return tree(data, rule="least-index").certified()


@claim("tree-full-mixing", sized=True)
def tree_full_mixing(full: bool) -> Steps:
    """Fully mixed classes take about 0.3k inequalities. That depends on the width."""
    size = 60
    widths, runs = ((1, 2, 3, 5, 10), 30) if full else ((1, 2, 3, 5), 2)
    random = Random(2)
    rows = []
    for width in widths:
        trees = [_grown(samples.mixed(random, size, width)) for _ in range(runs)]
        shares = [Rational(grown.inequalities, size) for grown in trees]
        rows.append(measured(f"d = {width}", shares, "0.3"))
    yield measurement.experiment("shares", *rows, size=size)
    passes_published = rows[1].mean > Rational(3, 10) > rows[2].mean
    yield measurement.exact("trend", rising(rows[::-1]) and passes_published)


@claim("tree-bulge", sized=True)
def tree_bulge(full: bool) -> Steps:
    """A local bulge takes 4 inequalities on average. That depends on the sample."""
    sizes, runs = ((30, 100, 400), 30) if full else ((30, 100), 3)
    rows = _counts(samples.bulge, sizes, runs, "4")
    yield measurement.experiment("counts", *rows)
    yield measurement.exact("trend", rising(rows) and rows[0].mean < 4 < rows[1].mean)
    ring = _counts(samples.ring, sizes, runs if full else 1, "≤ 10")
    yield remark.experiment("ring", *ring)


def _counts(
    draw: Callable[[Random, int], Dataset],
    sizes: Iterable[int],
    runs: int,
    published: str,
) -> list[Measurement]:
    """For each size of sample, the inequalities of some trees."""
    random = Random(3)
    rows = []
    for size in sizes:
        counts = [_grown(draw(random, size)).inequalities for _ in range(runs)]
        rows.append(measured(f"k = {size}", counts, published))
    return rows


@claim("tree-overlap", sized=True)
def tree_overlap(full: bool) -> Steps:
    """The tree does well where 20–30% is mixed. On new points it is not the best."""
    size, fresh, runs = (200, 2_000, 30) if full else (60, 200, 3)
    random = Random(4)

    def accuracy(strip: Rational) -> Rational:
        grown = _grown(samples.overlap(random, size, strip))
        prediction = exactrec.predict(grown, samples.overlap(random, fresh, strip))
        return 1 - Rational(prediction.errors, fresh)

    # A coin labels the strip, so the best recogniser is wrong on half of it.
    rows = []
    below_best = []
    for strip in (Rational(2, 10), Rational(3, 10)):
        accuracies = [accuracy(strip) for _ in range(runs)]
        rows.append(measured(math("v = ") + decimal(strip), accuracies))
        below_best.append(rows[-1].mean < 1 - strip / 2)
    yield measurement.experiment("accuracy", *rows, size=size, fresh=fresh)
    yield measurement.exact("trend", all(below_best))
