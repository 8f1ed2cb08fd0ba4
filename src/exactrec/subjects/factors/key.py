"""The document of `factors`."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from sympy import Rational

from exactrec.documents import dataset
from exactrec.documents.document import (
    Block,
    Document,
    Figure,
    Heading,
    Items,
    Math,
    Paragraph,
    Table,
    Text,
    joined,
)
from exactrec.documents.layout import key
from exactrec.documents.notation import Notation, formula, name, root, rounded, symbol
from exactrec.documents.view import View
from exactrec.exact.numbers import to_places
from exactrec.exact.problems import Dataset
from exactrec.subjects.factors.figures import scree
from exactrec.subjects.factors.method import rounded_scores
from exactrec.subjects.factors.result import PLACES, Factor, Factors, Reduction

_IN_TERMINAL = 6  # factors
_EXACT = 14  # characters of a number that is shown exactly; twice as many under a root
_SCORED = 30  # rows


def near(value: Rational, places: int = 4) -> Math:
    """`≈` and a value to some decimal places."""
    spelled = f"{Decimal(int(to_places(value * 10**places, 0))).scaleb(-places):f}"
    return formula("≈ ") + Math(spelled, spelled.replace("-", "−"))


def share(write: Notation, value: Rational) -> Math:
    """Exact if it is short."""
    exact = write.number(value)
    return exact if len(exact.text) <= _EXACT else rounded(value, 4)


def _loading(
    factor: Factor, column: int, variance: Rational, approximate: Rational
) -> Math:
    """A rational or the root of one, where that is short."""
    covariance, write = factor.covariances[column], Notation("fraction")
    if not covariance:
        return formula("0")
    if (
        covariance.denominator.bit_length() + factor.variance.denominator.bit_length()
        > 200
    ):
        return near(approximate)
    square = covariance**2 / (factor.variance * variance)
    size = Rational(abs(approximate)).limit_denominator(10**5)
    exact = write.number(size) if size**2 == square else root(write.number(square))
    return (
        formula("−" if covariance < 0 else "") + exact
        if len(exact.text) <= 2 * _EXACT
        else near(approximate)
    )


def _columns(numbers: Sequence[int], data: Dataset) -> Text:
    return joined(
        [
            *(name(data.features[j - 1]) for j in numbers[:20]),
            *["…"] * (len(numbers) > 20),
        ]
    )


def remarks(reduction: Reduction, data: Dataset, view: View) -> list[Text]:
    """What the reduction found about the columns, and what it does to the classes."""
    said = []
    if reduction.constant:
        said.append(
            view.say("factors.constant", columns=_columns(reduction.constant, data))
        )
    if reduction.dependent:
        said.append(
            view.say(
                "factors.dependent",
                columns=_columns([d.column for d in reduction.dependent], data),
            )
        )
    if len(data.points) <= len(data.features):
        said.append(view.say("factors.few-rows", most=len(data.points) - 1))
    if (reduction.asked_factors or 0) > reduction.rank:
        said.append(
            view.say(
                "factors.fewer", asked=reduction.asked_factors or 0, rank=reduction.rank
            )
        )
    if merged := reduction.merged:
        rows = "; ".join(
            ", ".join(map(str, group[:10])) for group in merged[:10]
        ) + "; …" * (len(merged) > 10)
        said.append(view.say("factors.merged", rows=rows))
    for each in reduction.separability:
        fate = "lost" if each.lost else each.before.status
        said.append(view.say(f"factors.class.{fate}", label=each.label))
    return said


def headline(reduction: Reduction, data: Dataset, write: Notation, view: View) -> Text:
    """How many factors explain how much."""
    count, explained = len(reduction.factors), share(write, reduction.explained)
    return view.say(
        "factors.answer",
        count=count,
        features=len(data.features),
        share=explained,
        rank=reduction.rank,
    )


def _tables(result: Factors, write: Notation, view: View) -> list[Block]:
    data, shown = (
        result.problem,
        range(len(result.factors))[: _IN_TERMINAL if view.terminal else None],
    )
    heads, total = [symbol("f", i + 1) for i in shown], Rational(0)
    shares: list[list[Text]] = [
        [
            symbol("g", i),
            share(write, each.variance),
            share(write, each.share),
            share(write, total := total + each.share),
        ]
        for i, each in enumerate(result.factors, 1)
    ]

    def loadings(j: int) -> list[Text]:
        cells = ((result.factors[i], result.rounded_loadings[i][j]) for i in shown)
        exact = not result.rotation
        return [
            name(data.features[j]),
            *(
                _loading(f, j, result.variances[j], a) if exact else near(a)
                for f, a in cells
            ),
        ]

    def weights(j: int) -> list[Text]:
        values = (
            result.means[j],
            result.variances[j],
            *(result.factors[i].weights[j] for i in shown),
        )
        return [name(data.features[j]), *(share(write, value) for value in values)]

    scores = rounded_scores(
        result, data.points.take(slice(_SCORED // 3 if view.terminal else _SCORED))
    )
    scored: list[list[Text]] = [
        [str(n), *map(near, row[: len(shown)]), *data.labels[n - 1 : n]]
        for n, row in enumerate(scores, 1)
    ]
    feature, every, align = (
        view.say("factors.feature"),
        range(len(data.features)),
        "l" + "r" * (len(shown) + 2),
    )
    blocks: list[Block] = [
        Table(
            [
                view.say(f"factors.column.{each}")
                for each in ("score", "variance", "share", "total")
            ],
            shares,
            "lrrr",
        ),
        *(
            [Paragraph(view.say("factors.elided", count=len(shown)))]
            if len(shown) < len(result.factors)
            else []
        ),
        Heading(view.say("factors.loadings"), 2),
        Table([feature, *heads], view.rows(every, loadings), align),
        Heading(view.say("factors.map"), 2),
        Paragraph(view.say("factors.map-says")),
        Table(
            [
                feature,
                formula("μ"),
                formula("σ²"),
                *(symbol("b", i + 1) for i in shown),
            ],
            view.rows(every, weights),
            align,
        ),
    ]
    if result.rotation:
        turn = [
            [heads[i], *(share(write, t) for t in result.rotation[i][: len(shown)])]
            for i in shown
        ]
        blocks += [Paragraph(view.say("factors.rotation")), Table([], turn, align)]
    header = [
        view.say("data.pattern"),
        *heads,
        *([view.say("data.class")] if data.labels else []),
    ]
    return [
        *blocks,
        Heading(view.say("factors.table-6", count=len(scored)), 2),
        Table(header, scored, "r" * (len(shown) + 1)),
    ]


def factors_document(result: Factors, view: View) -> Document:
    """The shares, the loadings, the map for new rows, and what the reduction loses."""
    data, write = result.problem, view.notation(result.problem.style)
    rules = [
        view.say("factors.standardised"),
        view.say(
            f"factors.method.{result.method}",
            places=PLACES,
            precision=Math(f"10^{{-{result.precision}}}", f"1e−{result.precision}"),
        ),
        *([view.say("factors.varimax")] if result.rotation else []),
    ]
    said = remarks(result, data, view)
    harmed = result.merged or any(each.lost for each in result.separability)
    answer = [
        headline(result, data, write, view),
        *([view.say("factors.harm")] if harmed else []),
    ]
    figure = Figure(
        "shares", view.say("figure.shares"), partial(scree, result, view), (5.4, 2.6)
    )
    work = [*([Items(said)] if said else []), *_tables(result, write, view), figure]
    problem = [*dataset.summary(data, view), *dataset.listing(data, view)]
    return key(
        view,
        "factors.title",
        answer,
        problem,
        rules,
        work,
        [Paragraph(view.say("factors.by-hand"))],
    )
