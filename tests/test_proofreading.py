"""The gate evaluates the equations between numbers that a page prints."""

import pytest

import exactrec
from exactrec.checker.arithmetic import false_equation
from exactrec.core.gate import proofread
from exactrec.documents import document as page
from exactrec.documents.notation import formula, name
from exactrec.documents.view import LANGUAGES, View
from exactrec.errors import CheckError

SUM, NOTHING = formula("1 + 2"), formula("")


def blocks_with(result):
    """A block of each kind, with `1 + 2` and its result in each place in turn."""
    whole = SUM + result
    split = ("So ", (SUM, ""), (result,), ".")
    return [
        page.Heading(split),
        page.Paragraph(whole),
        page.Paragraph(split),
        page.Display(whole),
        page.Equations([page.Equation(SUM, result)]),
        page.Equations(
            [
                page.Equation(name("s"), formula(" = ") + SUM),
                page.Equation(NOTHING, result),
            ]
        ),
        page.Equations([page.Equation(name("s"), formula(" ≥ 0"), whole)]),
        page.Grid([split], []),
        page.Grid(["s"], [["a", split]]),
        page.Grid(["s"], [page.Gap(split)]),
        page.Items(["a", split]),
        page.Answer(["a", split]),
        page.Figure("plane", split, print),
    ]


@pytest.mark.parametrize("block", blocks_with(formula(" = 4")))
def test_a_false_sum_is_refused_wherever_it_stands(block):
    with pytest.raises(CheckError, match=r"1 \+ 2 = 4"):
        proofread(page.Document("Key", [block]))


def test_true_sums_pass_and_separate_cells_are_not_joined():
    apart = [SUM, formula(" = 4")]
    continued = page.Paragraph((formula("1 + 2 = 1"), formula(" + 2")))
    blocks = [*blocks_with(formula(" = 3")), page.Grid([], [apart]), continued]
    document = page.Document("Key", blocks)
    assert proofread(document) is document


@pytest.mark.parametrize(
    ("tex", "right", "wrong"),
    [
        (r"s = 2\cdot 3 + (-1) = # > 0", "5", "6"),
        (r"0 \le 0.1 + 0.2 = #", "0.3", "0.30000000000000004"),
        (r"1 + 1 = 2, 2 + 2 = #", "4", "2"),
        (r"1 + 1 = x = #", "2", "3"),
        (r"w \leftarrow (1, 2) - 2\cdot (0, 1) = #", "(1, 0)", "(1, 4)"),
        (r"(1, 2) + (0, 1) = #", "(1, 3)", "(1, 3) + (0, 0, 0)"),
        (r"(1, 2)\cdot (3, 4) = #", "11", "(3, 8)"),
        (r"3^{2} + \left(-4\right)^{2} = #", "25", "-7"),
        (r"\frac{1 + 1}{6} = # \approx 0.333", r"\frac{1}{3}", "0.333"),
        (r"1 + 1 = \frac{2}{#}", "1", "0"),
    ],
)
def test_each_form_of_equation_is_evaluated(tex, right, wrong):
    assert not false_equation(tex.replace("#", right))
    assert false_equation(tex.replace("#", wrong))


@pytest.mark.parametrize("tex", ["0 = 1", r"1 - 1 \ge 2", "x + 1 = 2 + y"])
def test_a_contradiction_or_a_symbol_is_left_alone(tex):
    assert not false_equation(tex)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "names", [["1+1", "2019"], ["2019", "1+1=3"], ["}=1+1=3={", "(1, 2)"]]
)
def test_a_name_that_looks_like_arithmetic_is_never_evaluated(names, lang):
    points = [(0, 0), (0, 1), (2, 0), (3, 2)]
    labels = ["1+1=3", "1+1=3", "2*2", "2*2"]
    for solve in (exactrec.train, exactrec.separate, exactrec.tree):
        document = solve(points, labels, features=names).document(View(lang=lang))
        assert names[1] in repr(document)
