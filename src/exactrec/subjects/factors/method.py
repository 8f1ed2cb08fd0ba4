"""`factors`: reduce a table to its factors, and find what that does to its classes."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import Rational

from exactrec import progress
from exactrec.errors import InputError
from exactrec.exact.matrix import Matrix
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors.extraction import Extraction
from exactrec.subjects.factors.moments import Moments
from exactrec.subjects.factors.options import FactorOptions
from exactrec.subjects.factors.result import Evidence, Factors, Reduction, Separability
from exactrec.subjects.factors.rotation import varimax
from exactrec.subjects.factors.values import GUARD, guarded_loadings, products, rotated
from exactrec.subjects.linear.classes import class_codes, first_twins, mixed_groups
from exactrec.subjects.separation.method import separate


def _evidence(data: Dataset) -> Evidence:
    found = separate(data)
    return Evidence(
        found.status,
        found.weights,
        found.point,
        found.positive_weights,
        found.negative_weights,
    )


def _separability(data: Dataset, reduced: Matrix | None) -> Iterator[Separability]:
    """Set each class against the rest, in the features and in any reduced points."""
    for label in data.classes if data.positive is None else [data.positive]:
        whole = replace(data, positive=label)
        before = _evidence(whole)
        after = None
        if reduced is not None and before.status == "separable":
            names = ("u",) * reduced.width
            after = _evidence(replace(whole, features=names, points=reduced))
        yield Separability(label, before, after)


def _merged(data: Dataset, reduced: Matrix) -> Iterator[tuple[int, ...]]:
    """The groups of rows of several classes that only the reduction makes one point."""
    for group in mixed_groups(first_twins(reduced), class_codes(data)):
        if first_twins(data.points.take(group)).any():
            yield tuple(row + 1 for row in group)


def _extracted(points: Matrix, options: FactorOptions) -> tuple[Extraction, Rational]:
    """Take as many factors as were asked for. Also give the share that they explain."""
    if (options.factors or 0) > points.width:
        cause = f"{options.factors} is more than the number of features, {points.width}"
        raise InputError(cause, option="factors")
    moments = Moments(points)
    if not moments.varying:
        raise InputError("every feature is constant, so there is no factor to find")
    extraction = Extraction(moments)
    take = extraction.diagonal if options.method == "diagonal" else extraction.principal
    explained = Rational(0)
    for taken, factor in enumerate(take(), 1):
        explained += factor.share
        progress.tell("factors", taken, options.factors)
        if taken == options.factors or explained >= (options.share or 1):
            break
    return extraction, explained


def reduce(data: Dataset, options: FactorOptions) -> Reduction:
    """Find the factors, and what they do to the classes if there are any."""
    extraction, explained = _extracted(data.points, options)
    moments, found = extraction.moments, tuple(extraction.factors)
    dependent = moments.dependences()
    loadings = guarded_loadings(found, moments.variances)
    rotation = varimax((loadings.T / GUARD).astype(float)) if options.rotate else None

    # The classes can suffer only if some variance is left out. The short numbers u·x
    # stand in for the scores, since each set is an affine function of the other.
    labelled = len(data.classes) > 1
    reduced = None
    if labelled and explained < 1:
        reduced = products(data.points, [factor.direction for factor in found])
    return Reduction(
        method=options.method or "principal",
        asked_factors=options.factors,
        asked_share=options.share,
        rank=len(moments.varying) - len(dependent),
        explained=explained,
        precision=None if options.method == "diagonal" else extraction.precision(),
        rounded_loadings=tuple(zip(*rotated(loadings, rotation), strict=True)),
        rotate=options.rotate,
        rotation=rotation,
        constant=tuple(j for j, v in enumerate(moments.variances, 1) if not v),
        dependent=dependent,
        merged=() if reduced is None else tuple(_merged(data, reduced)),
        separability=tuple(_separability(data, reduced)) if labelled else (),
        means=moments.means,
        variances=moments.variances,
        factors=found,
    )


def factors(data: Dataset, options: FactorOptions) -> Factors:
    """The reduction of a table, as a result."""
    return Factors(**vars(reduce(data, options)), problem=data)
