"""The claims about the tree of inequalities: its worst case, and the paper's three experiments."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random

from sympy import Rational, Symbol, solve, symbols

from exactrec.claims import samples
from exactrec.claims.form import (
    Steps,
    claim,
    counterexample,
    measured,
    measurement,
    proof,
    remark,
    rising,
)
from exactrec.claims.formulas import decimal, math
from exactrec.claims.result import Measurement
from exactrec.claims.systems import system_of
from exactrec.exact.problems import Dataset
from exactrec.files.systems import parse_system
from exactrec.subjects.elimination import method as elimination
from exactrec.subjects.prediction.method import model_of, predict
from exactrec.subjects.tree.growing import eliminated, sides
from exactrec.subjects.tree.method import tree
from exactrec.subjects.tree.result import Tree


def _labellings(across: int, up: int) -> Iterator[Dataset]:
    """Every way to leave out or label each point of a grid, with both classes present."""
    grid = list(product(range(across), range(up)))
    for states in product((None, True, False), repeat=len(grid)):
        if True in states and False in states:
            yield samples.table(
                *zip(
                    *(
                        (p, y)
                        for p, y in zip(grid, states, strict=True)
                        if y is not None
                    ),
                    strict=True,
                )
            )


def _splits(data: Dataset) -> bool:
    found = sides(
        data.points, eliminated(data.points, data.codes, "least-index").weights
    )
    return bool(found.min() < 0 < found.max())


@claim("tree-worst-case", equations=(7, 10), sized=True)
def tree_worst_case(full: bool) -> Steps:
    own, other = symbols("P Q", real=True)
    yield proof.prose("first")
    shares = solve(
        [own - other - 1, own + other - 1 + Symbol("b", positive=True)], [own, other]
    )
    yield proof.sign("share", shares[other], "<", label="Q")
    yield proof.prose("progress")
    across, up = (3, 3) if full else (3, 2)
    yield proof.exhaustion(
        "family", _labellings(across, up), _splits, shape=f"{across}×{up}"
    )

    apart = [
        elimination.solve(parse_system(text))
        for text in ("c >= 0\n2c < 0", "c < 0\n2c >= 0")
    ]
    yield counterexample.certificate(
        "no-bias", all(each.status == "infeasible" for each in apart), *apart
    )
    points, labels = (-1, 1, 0), (1, 1, -1)
    last = elimination.solve(
        system_of([(y * x, y, 1) for x, y in zip(points, labels, strict=True)], free=2),
        elimination.SolveOptions(exclude=True),
    )
    slope, bias = (last.solution or {}).values()
    one_side = len({slope * x + bias >= 0 for x in points}) == 1
    yield counterexample.certificate("bias-last", one_side, last, weights=(slope, bias))
    size = 6
    line = tree(
        samples.table([(x,) for x in range(size)], [x % 2 == 0 for x in range(size)])
    )
    yield remark.certificate(
        "alternating",
        line.inequalities == size - 1,
        line,
        size=size,
        inequalities=line.inequalities,
    )


def _grown(data: Dataset) -> Tree:
    """Under a rule that no float guides, so that a seed gives the same tree everywhere."""
    return tree(data, rule="least-index").certified()


@claim("tree-full-mixing", sized=True)
def tree_full_mixing(full: bool) -> Steps:
    size, runs, widths, random = (
        60,
        30 if full else 2,
        (1, 2, 3, 5, 10) if full else (1, 2, 3, 5),
        Random(2),
    )

    def shares(width: int) -> list[Rational]:
        return [
            Rational(_grown(samples.mixed(random, size, width)).inequalities, size)
            for _ in range(runs)
        ]

    rows = [measured(f"d = {d}", shares(d), "0.3") for d in widths]
    yield measurement.experiment("shares", *rows, size=size)
    yield measurement.exact(
        "trend", rising(rows[::-1]) and rows[1].mean > Rational(3, 10) > rows[2].mean
    )


def _counts(
    draw: Callable[[Random, int], Dataset],
    sizes: Iterable[int],
    runs: int,
    published: str,
) -> list[Measurement]:
    random = Random(3)
    return [
        measured(
            f"k = {k}",
            [_grown(draw(random, k)).inequalities for _ in range(runs)],
            published,
        )
        for k in sizes
    ]


@claim("tree-bulge", sized=True)
def tree_bulge(full: bool) -> Steps:
    sizes, runs = ((30, 100, 400), 30) if full else ((30, 100), 3)
    rows = _counts(samples.bulge, sizes, runs, "4")
    yield measurement.experiment("counts", *rows)
    yield measurement.exact("trend", rising(rows) and rows[0].mean < 4 < rows[1].mean)
    yield remark.experiment(
        "ring", *_counts(samples.ring, sizes, runs if full else 1, "≤ 10")
    )


@claim("tree-overlap", sized=True)
def tree_overlap(full: bool) -> Steps:
    (size, fresh, runs), random = (200, 2_000, 30) if full else (60, 200, 3), Random(4)

    def accuracy(share: Rational) -> Rational:
        model = model_of(_grown(samples.overlap(random, size, share)))
        return 1 - Rational(
            predict(model, samples.overlap(random, fresh, share)).certified().errors
            or 0,
            fresh,
        )

    shares = Rational(2, 10), Rational(3, 10)
    rows = [
        measured(math("v = ") + decimal(share), [accuracy(share) for _ in range(runs)])
        for share in shares
    ]
    yield measurement.experiment("accuracy", *rows, size=size, fresh=fresh)
    yield measurement.exact(
        "trend",
        all(row.mean < 1 - share / 2 for row, share in zip(rows, shares, strict=True)),
    )
