"""`separate` beside three exact solvers and HiGHS, each with the better of two formulations."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import exactrec
from benchmarks import peers, problems
from benchmarks.peers import Programme
from benchmarks.timing import Timed, beside, header, mean, row, shown, timed

SHAPES = ((1_000, 20), (10_000, 50), (100_000, 10), (2_000, 200))


def _cases(arguments: Namespace) -> Iterator[tuple[str, problems.Labelled]]:
    for size, width in SHAPES:
        for flipped in (0, 0.05):
            yield (
                f"{size:,}×{width}",
                problems.planted(size, width, arguments.seed, flipped=flipped),
            )
    yield from problems.real(arguments.tables)


def _forms(case: problems.Labelled) -> tuple[Programme, Programme]:
    """The convex combination that exists if no plane does, and the inequalities of a plane."""
    pairs = zip(case[0].tolist(), case[1].tolist(), strict=True)
    signed = [
        [Fraction(repr(x if y else -x)) for x in (1, *point)] for point, y in pairs
    ]
    one, width = Fraction(1), len(signed[0])
    sums = [
        ({i: a for i, a in enumerate(column) if a}, "=", 0 * one)
        for column in zip(*signed, strict=True)
    ]
    hulls = Programme(
        [*sums, (dict.fromkeys(range(len(signed)), one), "=", one)], len(signed), []
    )
    return hulls, Programme(
        [({j: a for j, a in enumerate(z) if a}, ">=", one) for z in signed],
        width,
        range(width),
    )


def _best(
    peer: Callable[[Programme, float], Timed | None],
    forms: tuple[Programme, Programme],
    limit: float,
) -> Timed | None:
    if (first := peer(forms[0], limit)) is None:
        return None
    second = peer(forms[1], min(limit, first.seconds + 0.05))
    if (
        second
        and second.answer is not None
        and (first.answer is None or second.seconds < first.seconds)
    ):
        return second
    return first if first.answer is None else Timed(first.seconds, not first.answer)


def _compared(name: str, case: problems.Labelled, limit: float) -> list[float]:
    """Print a row, and return its two ratios."""
    ours, forms = (
        timed(lambda: exactrec.separate(*case).status == "separable"),
        _forms(case),
    )
    solvers = peers.qsopt, peers.soplex, partial(peers.z3_solver, ways=1), peers.highs
    theirs = [_best(peer, forms, limit) for peer in solvers]
    ratios = [
        min(each.seconds for each in some if each) / ours.seconds
        for some in (theirs[:3], theirs[3:])
    ]
    row(
        name,
        "yes" if ours.answer else "no",
        ours,
        *(beside(ours, each) for each in theirs),
        *map(shown, ratios),
    )
    return ratios


def run(arguments: Namespace) -> None:
    header(
        "table",
        "separable",
        "exactrec",
        "QSopt_ex",
        "SoPlex",
        "z3",
        "HiGHS",
        "× best exact",
        "× HiGHS",
    )
    ratios = [
        _compared(name, case, arguments.limit) for name, case in _cases(arguments)
    ]
    row("geometric mean", *[""] * 6, *map(mean, zip(*ratios, strict=True)))
    for size, width in SHAPES:
        case = problems.planted(size, width, arguments.seed, places=20)
        _compared(f"{size:,}×{width}, 17 digits", case, arguments.limit)
