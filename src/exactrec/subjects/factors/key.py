"""The document of `factors`."""

from collections.abc import Iterator, Sequence
from functools import partial

from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Document,
    Figure,
    Items,
    Math,
    Paragraph,
    Text,
    joined,
)
from exactrec.documents.layout import key
from exactrec.documents.notation import name
from exactrec.documents.view import View
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors.figures import scree
from exactrec.subjects.factors.result import PLACES, Factors, Reduction
from exactrec.subjects.factors.tables import FactorTables, brief


def _columns(numbers: Sequence[int], data: Dataset) -> Text:
    """The names of the first 20 of some columns."""
    names = [name(data.features[number - 1]) for number in numbers[:20]]
    return joined([*names, "…"] if len(numbers) > 20 else names)


def remarks(reduction: Reduction, data: Dataset, view: View) -> Iterator[Text]:
    """What the reduction found about the columns, and what it does to the classes."""
    if reduction.constant:
        yield view.say("factors.constant", columns=_columns(reduction.constant, data))
    if reduction.dependent:
        columns = [dependence.column for dependence in reduction.dependent]
        yield view.say("factors.dependent", columns=_columns(columns, data))
    if len(data.points) <= len(data.features):
        yield view.say("factors.few-rows", most=len(data.points) - 1)
    asked = reduction.asked_factors or 0
    if asked > reduction.rank:
        yield view.say("factors.fewer", asked=asked, rank=reduction.rank)
    if reduction.merged:
        groups = [", ".join(map(str, group[:10])) for group in reduction.merged[:10]]
        rows = "; ".join([*groups, "…"] if len(reduction.merged) > 10 else groups)
        yield view.say("factors.merged", rows=rows)
    for found in reduction.separability:
        fate = "lost" if found.lost else found.before.status
        yield view.say(f"factors.class.{fate}", label=found.label)


def headline(reduction: Reduction, data: Dataset, view: View) -> Text:
    """How many factors explain how much."""
    return view.say(
        "factors.answer",
        count=len(reduction.factors),
        features=len(data.features),
        share=brief(view.notation(data.style), reduction.explained),
        rank=reduction.rank,
    )


def factors_document(result: Factors, view: View) -> Document:
    """The shares, the loadings, the map for new rows, and what the reduction loses."""
    data = result.problem
    answer = [headline(result, data, view)]
    if result.merged or any(found.lost for found in result.separability):
        answer.append(view.say("factors.harm"))
    problem = [*dataset.summary(data, view), *dataset.listing(data, view)]

    precision = Math(f"10^{{-{result.precision}}}", f"1e−{result.precision}")
    conventions = [
        view.say("factors.standardised"),
        view.say(f"factors.method.{result.method}", places=PLACES, precision=precision),
    ]
    if result.rotation:
        conventions.append(view.say("factors.varimax"))

    said = list(remarks(result, data, view))
    work: list[Block] = [Items(said)] if said else []
    work += FactorTables(result, view).blocks()
    draw = partial(scree, result, view)
    work.append(Figure("shares", view.say("figure.shares"), draw, (5.4, 2.6)))
    by_hand = [Paragraph(view.say("factors.by-hand"))]
    return key(view, "factors.title", answer, problem, conventions, work, by_hand)
