"""`exactrec.train` and `exactrec.sweep`."""

from collections.abc import Sequence
from typing import Any, Unpack

from exactrec.certify import certified
from exactrec.files.arrays import dataset
from exactrec.subjects.perceptron import method as training
from exactrec.subjects.perceptron import options
from exactrec.subjects.perceptron.result import Sweep, Training


def train(
    points: Any,
    labels: Any,
    *,
    start: Any = None,
    rate: Any = 1,
    positive: Any = None,
    features: Sequence[str] | None = None,
    max_margin: bool | None = None,
    record: int | None = None,
    **conventions: Unpack[options.ConventionKeywords],
) -> Training:
    """Run the perceptron rule exactly, under the conventions of the command `train`.

    `max_margin` finds the margin and the bound, which is the default on small data. `record` is how many updates to
    keep in `steps`, where the default would keep only the first few.

    >>> result = train([1.2, 0.2, -0.2, -0.5, -1.0, -1.5], [1, 1, 1, 2, 2, 2], start=(2, -7))
    >>> result.weights, result.updates, result.bound
    ((1, 21/10), 17, 249)
    """
    return certified(
        training.train(
            dataset(points, labels, positive=positive, features=features),
            options.conventions(**conventions),
            start=options.weights(start),
            rate=options.rate(rate),
            max_margin=max_margin,
            steps=options.record(record),
        )
    )


def sweep(
    points: Any,
    labels: Any,
    *,
    starts: Any = None,
    start: Sequence[Any] | None = None,
    rates: Any = options.RATES,
    positive: Any = None,
    features: Sequence[str] | None = None,
    max_margin: bool | None = None,
    jobs: int | None = None,
    **conventions: Unpack[options.ConventionKeywords],
) -> Sweep:
    """Train from each start at each rate. `starts` is the values that each weight takes, or a list of whole starts.

    >>> result = sweep([1, -1], ["a", "b"], starts=[(2, -7), (0, 0)], rates=[1, 0.5])
    >>> [run.updates for run in result.runs]
    [8, 16, 2, 2]
    """
    data = dataset(points, labels, positive=positive, features=features)
    grid = options.sweep(starts, start, rates)
    workers = None if jobs is None else options.whole("jobs", jobs)
    return certified(
        training.sweep(
            data,
            options.conventions(**conventions),
            grid,
            max_margin=max_margin,
            jobs=workers,
        )
    )
