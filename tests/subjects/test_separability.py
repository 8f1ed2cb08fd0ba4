"""Several classes: what floats propose, against elimination on Kesler's rows."""

from fractions import Fraction

import numpy as np
import pytest

import exactrec
from exactrec.subjects.perceptron import separability


def sectors(seed, noise, size=120, width=8, classes=8):
    """Each point has the class of the nearest of some directions."""
    random = np.random.default_rng(seed)
    points, directions = (
        random.normal(size=(size, width)).round(2),
        random.normal(size=(classes, width)),
    )
    directions /= np.linalg.norm(directions, axis=1)[:, None]
    return points, (
        points @ directions.T + noise * random.normal(size=(size, classes))
    ).argmax(axis=1)


def separable(monkeypatch, few, *case, **options):
    """The checked verdict, and whether each elimination had all of Kesler's rows."""
    calls, kesler = [], separability._by_kesler

    def watched(patterns, left, inside, wanted):
        calls.append(wanted.sum() == len(inside) * (len(left) - 1))
        return kesler(patterns, left, inside, wanted)

    with monkeypatch.context() as patch:
        patch.setattr(separability, "_FEW_WEIGHTS", few)
        patch.setattr(separability, "_by_kesler", watched)
        return exactrec.train(
            *case, max_passes=1, max_margin=False, **options
        ).separable, calls


def test_proposals_agree_with_the_whole_system_and_spare_it(monkeypatch):
    verdicts = set()
    for case in (sectors(seed, noise) for seed in range(10) for noise in (0, 0.4)):
        (plain, whole), (tuned, calls) = (
            separable(monkeypatch, few, *case) for few in (10**9, 0)
        )
        assert (tuned, any(calls)) == (plain, False)
        verdicts |= {plain} if whole else set()
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "powers", [(400, 0, -400), (-400, -400, -400), (400, 400, 400), (3, 0, -3)], ids=str
)
def test_columns_of_any_scale_are_decided(monkeypatch, powers):
    points, labels = sectors(0, 0, size=40, width=3, classes=6)
    scaled = [
        [Fraction(str(x)) * Fraction(10) ** p for x, p in zip(row, powers, strict=True)]
        for row in points
    ]
    assert separable(monkeypatch, 0, scaled, labels, bias="none")[0]


def test_a_false_proposal_changes_nothing(monkeypatch):
    def false(points, codes, rivals):
        return np.ones((rivals.shape[1], points.shape[1])), rivals & (
            np.arange(len(points)) < 2
        )[:, None]

    monkeypatch.setattr(separability, "least_shortfall", false)
    assert separable(monkeypatch, 0, *sectors(0, 0)) == (True, [False, True])
