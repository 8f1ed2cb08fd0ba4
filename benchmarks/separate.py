"""`separate` beside three exact solvers and HiGHS."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache

import exactrec
from benchmarks import problems
from benchmarks.peers import PEERS, Programme
from benchmarks.problems import Labelled
from benchmarks.timing import Timed, beside, header, mean, row, shown, timed

SHAPES = ((1_000, 20), (10_000, 50), (100_000, 10), (2_000, 200))


def _formulations(case: Labelled) -> tuple[Programme, Programme]:
    """The question as that of a point in both hulls, and as that of a plane."""
    exact = cache(lambda value: Fraction(repr(value)))
    signed = [
        [exact(x if label else -x) for x in (1, *point)]
        for point, label in zip(case[0].tolist(), case[1].tolist(), strict=True)
    ]
    size, width = len(signed), len(signed[0])

    def terms(values: Iterable[Fraction]) -> dict[int, Fraction]:
        return {place: value for place, value in enumerate(values) if value}

    one = Fraction(1)
    cancel = [(terms(column), "=", Fraction(0)) for column in zip(*signed, strict=True)]
    hulls = Programme([*cancel, (terms([one] * size), "=", one)], size, free=[])
    plane = Programme([(terms(z), ">=", one) for z in signed], width, range(width))
    return hulls, plane


def _better(
    peer: Callable[[Programme, float], Timed | None],
    hulls: Programme,
    plane: Programme,
    limit: float,
) -> Timed | None:
    """A peer's time on the formulation that suits it, and whether it finds a plane."""
    first = peer(hulls, limit)
    if first is None:
        return None
    second = peer(plane, min(limit, first.seconds + 0.05))
    if first.answer is None:
        return second
    if second.answer is not None and second.seconds < first.seconds:
        return second
    return Timed(first.seconds, not first.answer)


def _compare(name: str, case: Labelled, arguments: Namespace) -> list[float | None]:
    """Print a row. Return the times of the best exact peer and of HiGHS over ours."""
    ours = timed(lambda: exactrec.separate(*case).status == "separable")
    hulls, plane = _formulations(case)
    theirs = {
        peer: _better(PEERS[peer][1], hulls, plane, arguments.limit)
        for peer in arguments.peers
    }
    ratios = {peer: ran.seconds / ours.seconds for peer, ran in theirs.items() if ran}
    in_floats = ratios.pop("highs", None)
    both = [min(ratios.values(), default=None), in_floats]
    times = [beside(ours, ran) for ran in theirs.values()]
    verdict = "yes" if ours.answer else "no"
    row(name, verdict, ours, *times, *(shown(r) if r else "–" for r in both))
    return both


def table(cases: Iterable[tuple[str, Labelled]], arguments: Namespace) -> None:
    """Print a row for each case, and the geometric means."""
    titles = [PEERS[peer][0] for peer in arguments.peers]
    header("table", "separable", "exactrec", *titles, "× best exact", "× HiGHS")
    ratios = [_compare(name, case, arguments) for name, case in cases]
    means = [mean(filter(None, column)) for column in zip(*ratios, strict=True)]
    row("geometric mean", "", "", *("" for _ in titles), *means)


def _generated(seed: int) -> Iterator[tuple[str, Labelled]]:
    for size, width in SHAPES:
        for flipped in 0, 0.05:
            case = problems.planted(size, width, seed, flipped=flipped)
            yield f"{size:,}×{width}", case


def run(arguments: Namespace) -> None:
    table(_generated(arguments.seed), arguments)
    print()
    table(problems.real(arguments.tables), arguments)
