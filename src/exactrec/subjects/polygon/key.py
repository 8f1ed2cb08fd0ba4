"""The document of `polygon`.

Its numbers are those of the checked result. A long one is spelled more briefly, as a
power of ten or as a distance from 1 or from n, but is not rounded.
"""

from decimal import Decimal
from functools import partial

from sympy import Rational

from exactrec.documents.dataset import listing
from exactrec.documents.document import (
    Block,
    Display,
    Document,
    Figure,
    Grid,
    Heading,
    Math,
    Paragraph,
    Text,
)
from exactrec.documents.layout import key
from exactrec.documents.notation import SHORT, Notation, formula, over, root
from exactrec.documents.view import View
from exactrec.subjects.polygon import figures
from exactrec.subjects.polygon.result import CircleSet, Enclosure, Polygon

_DECIMALS = Notation("decimal")
_LONG_COUNT = 10**12  # From here on, the working calls the number of sides n.
_MOST_LISTED = 100
_FIGURE_INCHES = (6.0, 3.2)


def count_of(count: int) -> Math:
    """A count, as a power of ten where that is shorter."""
    head = str(count).rstrip("0")
    zeros = len(str(count)) - len(head)
    if zeros < 6:
        return _DECIMALS.number(count)
    power = Math(f"10^{{{zeros}}}", f"10^{zeros}")
    return power if head == "1" else formula(f"{head}·") + power


def _near_one(value: Rational) -> Math:
    """A number as 1 plus or minus its exact distance from 1.

    >>> _near_one(1 - Rational(125, 10**30)).text
    '1 − 1.25e−28'
    """
    distance = _DECIMALS.number(abs(value - 1))
    if "/" not in distance.text:
        mantissa, exponent = f"{Decimal(distance.text):e}".split("e")
        text = f"{mantissa}e{exponent}".replace("-", "−")
        distance = Math(rf"{mantissa}\cdot 10^{{{exponent}}}", text)
    return formula("1 − " if value < 1 else "1 + ") + distance


def _enclosure_row(enclosure: Enclosure, name: str, view: View) -> list[Text]:
    """The bounds on g at one number of sides, which is called `name` if it is long."""
    write = _DECIMALS.number
    sides = write(enclosure.sides) if enclosure.sides < _LONG_COUNT else formula(name)
    is_long = len(write(enclosure.decimal).text) > SHORT
    values = enclosure.lower, enclosure.upper, enclosure.decimal
    lower, upper, decimal = map(_near_one if is_long else write, values)
    enough = view.say("common.yes" if enclosure.upper < 1 else "common.no")
    return [sides, lower, upper, formula("≈ ") + decimal, enough]


def _enclosures(result: Polygon, view: View) -> Grid:
    """The bounds that settle the count."""
    named = {"n − 1": result.too_few, "n": result.enough}
    rows = [_enclosure_row(ends, name, view) for name, ends in named.items() if ends]
    header = view.headers("polygon", "sides", "lower", "upper", "decimal", "enough")
    return Grid(header, rows, "rrrrl")


def _closed_form() -> Math:
    """The two-sided bound on n, with brackets that grow around the roots."""
    shifted = formula("N + 6/5"), formula("N + 5/4")
    least, most = (root(over(top, formula("3"))) for top in shifted)
    return Math(
        rf"\left\lfloor \pi {least.tex}\right\rfloor + 1 \le n "
        rf"\le \left\lceil \pi {most.tex}\right\rceil",
        f"⌊π{least.text}⌋ + 1 ≤ n ≤ ⌈π{most.text}⌉",
    )


def _estimates(result: Polygon, view: View) -> Text:
    """The closed form's ends and mpmath's root, relative to n where n is long."""

    def shown(value: Rational | int) -> Math:
        if result.sides < _LONG_COUNT:
            return _DECIMALS.number(value)
        offset = Rational(value - result.sides)
        return _DECIMALS.linear([(Rational(1), formula("n")), (offset, None)])

    least, most, crossing = map(shown, (*result.closed_form, result.crossing))
    return view.say("polygon.estimates", least=least, most=most, crossing=crossing)


def _criteria(result: Polygon, view: View) -> Grid:
    """The count that each of the equations (16), (15) and (14) gives."""
    corrected = str(result.sides) if result.sides < 10**SHORT else formula("n")
    counts: list[tuple[int, str, Text]] = [
        (16, "tan(π/n) < 1", str(result.published_sides)),
        (15, "N(tan(π/n) − 1) < 1", str(result.equation_15_sides)),
        (14, "g(n) < 1", corrected),
    ]
    rows: list[list[Text]] = [
        [view.say(f"polygon.source.{equation}"), formula(criterion), sides]
        for equation, criterion, sides in counts
    ]
    return Grid(view.headers("polygon", "source", "criterion", "sides"), rows, "llr")


def _circle(circle: CircleSet, view: View) -> list[Block]:
    """The circle set, and why it needs so many inequalities."""
    size = circle.inequalities
    # The checker has seen that the other rows are the midpoints, each listed once.
    inner = len(circle.problem.points) - size
    radius = _DECIMALS.number(circle.radius)
    draw = partial(figures.circle_set, circle)
    blocks: list[Block] = [
        Heading(view.say("polygon.circle.heading")),
        Paragraph(view.say("polygon.circle.set", m=size, radius=radius, inner=inner)),
        Paragraph(view.say("polygon.circle.argument", m=size, leaves=size + 1)),
        Figure("circle-set", view.say("polygon.circle.caption"), draw),
    ]
    if len(circle.problem.points) > _MOST_LISTED:
        return [*blocks, Paragraph(view.say("polygon.circle.unlisted"))]
    return [*blocks, *listing(circle.problem, view)]


def _answer(result: Polygon, view: View) -> list[Text]:
    points, sides = count_of(result.points), _DECIMALS.number(result.sides)
    lines = [
        view.say("polygon.answer.corrected", points=points, sides=sides),
        view.say("polygon.answer.fitted"),
        view.say("polygon.answer.published", sides=result.published_sides),
    ]
    if result.circle:
        lines.append(view.say("polygon.answer.circle", m=result.circle.inequalities))
    return lines


def polygon_document(result: Polygon, view: View) -> Document:
    """The criterion, its enclosures, and the two counts side by side."""
    problem: list[Block] = [
        Paragraph(view.say("polygon.problem", points=count_of(result.points))),
        Display(formula("g(n) = N((n/π)·tan(π/n) − 1)")),
        Paragraph(view.say("polygon.slip")),
    ]
    work: list[Block] = [
        Paragraph(view.say("polygon.enclosures")),
        _enclosures(result, view),
        Paragraph(view.say("polygon.closed-form")),
        Display(_closed_form()),
        Paragraph(_estimates(result, view)),
        _criteria(result, view),
    ]
    for name, draw in {"polygons": figures.polygons, "sides": figures.growth}.items():
        caption = view.say(f"polygon.figure.{name}")
        work += [Figure(name, caption, partial(draw, result, view), _FIGURE_INCHES)]
    if result.circle:
        work += _circle(result.circle, view)
    return key(view, "polygon.title", _answer(result, view), problem, [], work)
