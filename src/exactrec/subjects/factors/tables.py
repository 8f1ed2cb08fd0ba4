"""The tables in the document of `factors`.

A number that is not in the result itself goes to the checker before it is printed.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from math import isqrt, prod

from sympy import Rational, sign

from exactrec.checker import derived
from exactrec.core.gate import confirm
from exactrec.documents.document import Block, Grid, Heading, Math, Paragraph, Text
from exactrec.documents.notation import Notation, formula, name, root, rounded, symbol
from exactrec.documents.view import View
from exactrec.exact.numbers import Vector, to_places
from exactrec.subjects.factors.result import Factors
from exactrec.subjects.factors.values import rounded_scores

EXACT_LENGTH = 14  # A longer number is rounded. A loading may be twice as long.


def brief(write: Notation, value: Rational) -> Math:
    """The exact value if it is short, and else four digits of it."""
    exact = write.number(value)
    return exact if len(exact.text) <= EXACT_LENGTH else rounded(value, 4)


def _four_places(value: Rational) -> Math:
    spelled = f"{Decimal(int(to_places(value * 10**4, 0))).scaleb(-4):f}"
    return formula("≈ ") + Math(spelled, spelled.replace("-", "−"))


def _exact_loading(covariance: Rational, variances: Vector) -> Math:
    """A covariance over two deviations, as a fraction or as the root of one."""
    square = covariance**2 / prod(variances) if covariance else covariance
    size = Rational(isqrt(square.p), isqrt(square.q))
    multiple, radicand = (size, 1) if size**2 == square else (1, square)
    multiple *= sign(covariance)
    confirm(derived.check_loading, covariance, variances, multiple, radicand)
    write = Notation("fraction")
    surd = None if radicand == 1 else root(write.number(radicand))
    return write.linear([(multiple, surd)])


class FactorTables:
    """The tables of a result. The terminal gets six factors and ten rows of values."""

    def __init__(self, result: Factors, view: View) -> None:
        self.result, self.view = result, view
        self.write = view.notation(result.problem.style)
        self.shown = range(len(result.factors))[: 6 if view.terminal else None]
        self.heads = [symbol("f", i + 1) for i in self.shown]

    def _shares(self) -> Grid:
        factors = self.result.factors
        shares = tuple(factor.share for factor in factors)
        totals = tuple(accumulate(shares))
        confirm(derived.check_totals, shares, totals)
        rows: list[list[Text]] = []
        for i, factor in enumerate(factors):
            values = factor.variance, factor.share, totals[i]
            rows.append([symbol("g", i + 1), *(brief(self.write, v) for v in values)])
        header = self.view.headers("factors", "score", "variance", "share", "total")
        return Grid(header, rows, "lrrr")

    def _loading(self, i: int, feature: int) -> Math:
        """Exact where it is short. After a rotation it is a sum of roots, so not."""
        result, factor = self.result, self.result.factors[i]
        covariance = factor.covariances[feature]
        promising = not covariance or covariance.q * factor.variance.q < 2**200
        if promising and not result.rotation:
            variances = factor.variance, result.variances[feature]
            exact = _exact_loading(covariance, variances)
            if len(exact.text.lstrip("−")) <= 2 * EXACT_LENGTH:
                return exact
        return _four_places(result.rounded_loadings[i][feature])

    def _loadings_row(self, feature: int) -> list[Text]:
        loadings = [self._loading(i, feature) for i in self.shown]
        return [name(self.result.problem.features[feature]), *loadings]

    def _map_row(self, feature: int) -> list[Text]:
        result = self.result
        weights = [result.factors[i].weights[feature] for i in self.shown]
        values = result.means[feature], result.variances[feature], *weights
        cells = [brief(self.write, value) for value in values]
        return [name(result.problem.features[feature]), *cells]

    def _values(self) -> Iterator[Block]:
        """The factors of the first rows."""
        view, data = self.view, self.result.problem
        points = data.points.take(slice(10 if view.terminal else 30))
        values = tuple(rounded_scores(self.result, points))
        confirm(derived.check_values, self.result, tuple(points), values)
        cells = [[_four_places(row[i]) for i in self.shown] for row in values]
        rows: list[list[Text]] = [
            [str(p + 1), *row, *data.labels[p : p + 1]] for p, row in enumerate(cells)
        ]
        last = [view.say("data.class")] if data.labels else []
        header = [view.say("data.pattern"), *self.heads, *last]
        yield Heading(view.say("factors.table-6", count=len(rows)), 2)
        yield Grid(header, rows, "r" * (len(self.shown) + 1))

    def blocks(self) -> Iterator[Block]:
        """The shares, the loadings, the map, any rotation, and the first values."""
        result, view, shown = self.result, self.view, self.shown
        yield self._shares()
        if len(shown) < len(result.factors):
            yield Paragraph(view.say("factors.elided", count=len(shown)))

        first, features = view.say("factors.feature"), range(len(result.means))
        align = "l" + "r" * (len(shown) + 2)
        yield Heading(view.say("factors.loadings"), 2)
        yield Grid([first, *self.heads], view.rows(features, self._loadings_row), align)

        yield Heading(view.say("factors.map"), 2)
        yield Paragraph(view.say("factors.map-says"))
        weights = [symbol("b", i + 1) for i in shown]
        header = [first, formula("μ"), formula("σ²"), *weights]
        yield Grid(header, view.rows(features, self._map_row), align)

        if result.rotation:
            rows = [
                [head, *(brief(self.write, row[i]) for i in shown)]
                for head, row in zip(self.heads, result.rotation, strict=False)
            ]
            yield Paragraph(view.say("factors.rotation"))
            yield Grid([], rows, align)
        yield from self._values()
