"""The question of separability in SMT-LIB 2."""

import json
from collections.abc import Iterator

from exactrec.exact.problems import Dataset
from exactrec.files.smtlib import declaration, linear_sum, script
from exactrec.subjects.separation.result import Separation


def _separation(data: Dataset) -> Iterator[str]:
    yield f"; The positive class is {json.dumps(data.positive)}. Each point is multiplied by its common denominator."
    symbols = [f"w{place}" for place in range(len(data.features) + 1)]
    yield from map(declaration, symbols, ("bias", *data.features))
    for place, ((row, denominator), label) in enumerate(
        zip(data.points.scaled_rows(), data.labels, strict=True), 1
    ):
        score = linear_sum(zip((denominator, *row), symbols, strict=True))
        yield f"(assert ({'>' if label == data.positive else '<'} {score} 0)) ; pattern {place}"


def separation_script(result: Separation) -> str:
    """The question whether a plane separates the classes."""
    return script(
        result.kind, result.status == "separable", _separation(result.problem)
    )
