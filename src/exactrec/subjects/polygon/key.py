"""The document of `polygon`."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from functools import partial

from sympy import Rational

from exactrec.documents.dataset import listing
from exactrec.documents.document import (
    Answer,
    Block,
    Display,
    Document,
    Figure,
    Heading,
    Math,
    Paragraph,
    Table,
    Text,
)
from exactrec.documents.notation import SHORT, Notation, formula, over, root
from exactrec.documents.view import View
from exactrec.subjects.polygon import figures
from exactrec.subjects.polygon.result import CircleSet, Enclosure, Polygon

_decimal = Notation("decimal").number
_MOST_LISTED = 100


def count_of(count: int) -> Math:
    """A count, as a power of ten where that is shorter."""
    spelled = str(count)
    head = spelled.rstrip("0")
    zeros = len(spelled) - len(head)
    if zeros < 6:
        return _decimal(count)
    power = Math(f"10^{{{zeros}}}", f"10^{zeros}")
    return (
        power if head == "1" else formula("{head}·{power}", head=int(head), power=power)
    )


def _near_one(value: Rational, rounding: str) -> Math:
    """1 plus or minus a small distance, which is rounded one way."""
    distance = Rational(value) - 1
    near = Context(4, rounding).divide(distance.numerator, distance.denominator)
    mantissa, exponent = f"{abs(near):e}".split("e")
    small = Math(
        rf"{mantissa}\cdot 10^{{{exponent}}}",
        f"{mantissa}e{exponent.replace('-', '−')}",
    )
    return formula("1 − " if near < 0 else "1 + ") + small


def _row(label: str, enclosure: Enclosure, view: View) -> list[Text]:
    cells = [
        _decimal(value)
        for value in (enclosure.lower, enclosure.upper, enclosure.decimal)
    ]
    if len(cells[2].text) > SHORT:
        cells = [
            _near_one(enclosure.lower, ROUND_FLOOR),
            _near_one(enclosure.upper, ROUND_CEILING),
            _near_one(enclosure.decimal, "ROUND_HALF_EVEN"),
        ]
    sides = _decimal(enclosure.sides) if enclosure.sides < 10**12 else formula(label)
    return [
        sides,
        cells[0],
        cells[1],
        formula("≈ ") + cells[2],
        view.say(f"common.{'yes' if label == 'n' else 'no'}"),
    ]


def _work(result: Polygon, view: View) -> list[Block]:
    header = [
        view.say(f"polygon.column.{key}")
        for key in ("sides", "lower", "upper", "decimal", "enough")
    ]
    ends = [("n − 1", result.too_few), ("n", result.enough)]
    least, most = (
        root(over(formula(f"N + {shift}"), formula("3"))) for shift in ("6/5", "5/4")
    )
    return [
        Heading(view.say("common.steps")),
        Paragraph(view.say("polygon.enclosures")),
        Table(
            header,
            [_row(label, enclosure, view) for label, enclosure in ends if enclosure],
            "rrrrl",
        ),
        Paragraph(view.say("polygon.closed-form")),
        Display(
            Math(
                rf"\left\lfloor \pi {least.tex}\right\rfloor + 1 \le n \le \left\lceil \pi {most.tex}\right\rceil",
                f"⌊π{least.text}⌋ + 1 ≤ n ≤ ⌈π{most.text}⌉",
            )
        ),
        Paragraph(_estimates(result, view)),
    ]


def _estimates(result: Polygon, view: View) -> Text:
    """The closed form's ends and mpmath's root, relative to n where n is long."""

    def shown(value: Rational | int) -> Math:
        if result.sides < 10**12:
            return _decimal(value)
        return Notation("decimal").linear(
            [(Rational(1), formula("n")), (Rational(value - result.sides), None)]
        )

    least, most = map(shown, result.closed_form)
    return view.say(
        "polygon.estimates", least=least, most=most, crossing=shown(result.crossing)
    )


def _circle(circle: CircleSet, view: View) -> list[Block]:
    size, data = circle.inequalities, circle.problem
    return [
        Heading(view.say("polygon.circle.heading")),
        Paragraph(
            view.say(
                "polygon.circle.set",
                m=size,
                radius=_decimal(circle.radius),
                inner=len(data.points) - size,
            )
        ),
        Paragraph(view.say("polygon.circle.argument", m=size, leaves=size + 1)),
        Figure(
            "circle-set",
            view.say("polygon.circle.caption"),
            partial(figures.circle_set, circle),
        ),
        *(
            listing(data, view)
            if len(data.points) <= _MOST_LISTED
            else [Paragraph(view.say("polygon.circle.unlisted"))]
        ),
    ]


def polygon_document(result: Polygon, view: View) -> Document:
    """The two counts side by side, the criterion and its enclosures."""
    points, sides = count_of(result.points), _decimal(result.sides)
    lines = [
        view.say("polygon.answer.corrected", points=points, sides=sides),
        view.say("polygon.answer.fitted"),
        view.say("polygon.answer.published", sides=result.published_sides),
    ]
    if result.circle:
        lines.append(view.say("polygon.answer.circle", m=result.circle.inequalities))
    criteria = Table(
        [view.say(f"polygon.column.{key}") for key in ("source", "criterion", "sides")],
        [
            [
                view.say("polygon.source.16"),
                formula("tan(π/n) < 1"),
                str(result.published_sides),
            ],
            [
                view.say("polygon.source.15"),
                formula("N(tan(π/n) − 1) < 1"),
                str(result.equation_15_sides),
            ],
            [
                view.say("polygon.source.14"),
                formula("g(n) < 1"),
                sides if result.sides < 10**SHORT else formula("n"),
            ],
        ],
        "llr",
    )
    problem: list[Block] = [
        Heading(view.say("common.problem")),
        Paragraph(view.say("polygon.problem", points=points)),
        Display(
            formula(
                "g(n) = N(({ratio})·tan({angle}) − 1)",
                ratio=formula("n/π"),
                angle=formula("π/n"),
            )
        ),
        Paragraph(view.say("polygon.slip")),
    ]
    work = [
        *_work(result, view),
        criteria,
        Figure(
            "polygons",
            view.say("polygon.figure.polygons"),
            partial(figures.polygons, result, view),
            (6.0, 3.2),
        ),
        Figure(
            "sides",
            view.say("polygon.figure.sides"),
            partial(figures.growth, result, view),
            (6.0, 3.2),
        ),
        *(_circle(result.circle, view) if result.circle else []),
    ]
    answer = Answer(lines)
    blocks = (
        [answer, *problem, *work]
        if view.terminal
        else [*problem, *work, Heading(view.say("common.answer")), answer]
    )
    return Document(view.string("polygon.title"), blocks)
