"""Random problems: separable and inseparable sets, conventions, and systems."""

from fractions import Fraction
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

EXAMPLES = Path(__file__).parents[1] / "examples"
HOMEWORK = [1.2, 0.2, -0.2, -0.5, -1.0, -1.5], [1, 1, 1, 2, 2, 2]
XOR = [(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]

small = st.integers(-3, 3).map(Fraction)
fractional = st.fractions(-4, 4, max_denominator=12)
huge = st.builds(
    lambda a, b, power: Fraction(a * 10**power + b),
    *[st.integers(-9, 9)] * 2,
    st.sampled_from([7, 9, 15, 18, 30, 400]),
)
kinds_of_number = st.sampled_from([small, small, fractional, st.one_of(small, huge)])
rates = st.sampled_from([1, 1, 2, Fraction(1, 2), Fraction(3, 10)])


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


@st.composite
def points(draw, numbers=None, most=8):
    """Rows of one width, with a duplicate now and then."""
    number, width = (
        draw(kinds_of_number) if numbers is None else numbers,
        draw(st.integers(1, 3)),
    )
    rows = draw(st.lists(st.tuples(*[number] * width), min_size=2, max_size=most))
    return rows + draw(st.lists(st.sampled_from(rows), max_size=2))


@st.composite
def labelled(draw, numbers=None, classes=2, most=8):
    """Points with any labels from 0, of at least two classes."""
    rows = draw(points(numbers, most))
    rest = draw(
        st.lists(
            st.integers(0, classes - 1), min_size=len(rows) - 2, max_size=len(rows) - 2
        )
    )
    return rows, draw(st.permutations([0, 1, *rest]))


@st.composite
def separable(draw, numbers=None, tiny=True):
    """Points labelled by a planted plane, perhaps with a pair only 10⁻³⁰ across it."""
    rows = draw(points(numbers))
    normal = draw(st.tuples(*[small] * len(rows[0])))
    heights = sorted({dot(normal, row) for row in rows})
    assume(len(heights) > 1)
    level = draw(st.sampled_from(heights[:-1]))
    if tiny and draw(st.booleans()):
        nearest = next(row for row in rows if dot(normal, row) == level)
        rows.append(tuple(x + n / 10**30 for x, n in zip(nearest, normal, strict=True)))
    return rows, [int(dot(normal, row) > level) for row in rows]


@st.composite
def inseparable(draw, numbers=None):
    """Any labelled points, and in class 0 a mixture of two points of class 1."""
    rows, labels = draw(labelled(numbers))
    ones = st.sampled_from(
        [row for row, label in zip(rows, labels, strict=True) if label]
    )
    share = draw(st.fractions(0, 1, max_denominator=5))
    return [
        *rows,
        tuple(
            share * a + (1 - share) * b
            for a, b in zip(draw(ones), draw(ones), strict=True)
        ),
    ], [
        *labels,
        0,
    ]


@st.composite
def trainings(draw, numbers=None, several=None):
    """Points, labels and the keywords of `train`, under any conventions."""
    several = draw(st.booleans()) if several is None else several
    rows, labels = draw(labelled(numbers, 3 if several else 2))
    options = {
        "bias": draw(st.sampled_from(["first", "last", "none"])),
        "bias_input": draw(st.sampled_from([1, 1, -1, Fraction(1, 2)])),
        "at_zero": draw(
            st.sampled_from(
                ["mistake", "correct", *["positive", "negative"] * (not several)]
            )
        ),
        "margin": draw(st.sampled_from([0, 0, 1, Fraction(1, 3)])),
        "schedule": draw(st.sampled_from(["cyclic", "batch", "restart"])),
        "order": draw(st.none() | st.permutations(range(1, len(rows) + 1))),
        "rate": draw(rates),
    }
    vector = st.tuples(
        *[draw(st.sampled_from([small, fractional]))]
        * (len(rows[0]) + (options["bias"] != "none"))
    )
    if several:
        options["multiclass"] = draw(
            st.sampled_from(["top-rival", "violators", "all-others"])
        )
        return (
            rows,
            labels,
            options | {"start": draw(st.tuples(*[vector] * len(set(labels))))},
        )
    options["threshold"] = draw(st.sampled_from([0, 0, 1, Fraction(-1, 2)]))
    options["update"] = draw(st.sampled_from(["label", "error"]))
    return rows, [2 * label - 1 for label in labels], options | {"start": draw(vector)}


@st.composite
def systems(draw, numbers=None):
    """A system in x1, x2, …, with sign lines, equations, strictness and chains."""
    number, names = (
        draw(kinds_of_number) if numbers is None else numbers,
        [f"x{j}" for j in range(1, draw(st.integers(1, 4)) + 1)],
    )
    lines = []
    for _ in range(draw(st.integers(1, 7))):
        left = " + ".join(f"({draw(number)})*{name}" for name in names)
        sense = draw(st.sampled_from([">=", ">=", "<=", ">", "<", "=", "chain"]))
        lines.append(
            f"{draw(number)} <= {left} < {draw(number)}"
            if sense == "chain"
            else f"{left} {sense} {draw(number)}"
        )
    signs = draw(st.lists(st.sampled_from(names), max_size=3))
    return draw(st.permutations(lines + [f"{', '.join(signs)} >= 0"] * bool(signs)))


THREE = [(0, 0), (1, 1), (-1, 1), (2, 1)], ["a", "b", "c", "b"]
COLUMNS = (
    [
        (11, 9, 7, 22),
        (-9, -11, 7, -18),
        (9, 11, 7, 18),
        (-11, -9, 7, -22),
        (0, 0, 7, 0),
    ],
    list("aabbb"),
)
TWINS = [*XOR[0], (0, 0), (0, 0)], [*XOR[1], 1, 0]
